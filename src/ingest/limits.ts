// What ripwire will not read. Limits count work, so that answers are deterministic. The result of the one timeout is
// never cached.

import { type LanguageEntry, OTHER } from "../languages/registry.ts";

/** Files in one workspace, indexed or not. */
export const MAX_FILES = 1_000_000;

/** Levels of syntax inside one another. */
export const MAX_DEPTH = 10_000;

/** The largest file that is read, in bytes. */
export function sizeLimit(language: LanguageEntry | undefined): number {
  // Most of a notebook is its outputs, which are not parsed.
  if (language?.cells) return 32 * 1024 * 1024;
  if (language?.content === "markup" || language === OTHER) return 1024 * 1024;
  return language?.content === "data" ? 256 * 1024 : 4 * 1024 * 1024;
}

/** How many progress reports, each about a hundred parser operations, a text of this length may take. */
export function parseSteps(length: number): number {
  return 2000 + Math.ceil(length / 8);
}

/** How many code points the lexers may step over in a text of this length, counting each time that they look at one. */
export function lexerSteps(length: number): number {
  return 20_000_000 + length * 100;
}

/**
 * Seconds to parse a text of this length. One step of recovery from a syntax error can take any time, and has no count.
 */
export function parsePatience(length: number): number {
  return 10 + Math.floor(length / 100_000);
}

/** A grammar trapped or ran out of time. Another try may succeed. */
export class ParserFailed extends Error {
  override readonly name = "ParserFailed";
}

/** A file passed a limit on depth or on parse work. */
export class TooComplex extends Error {
  override readonly name = "TooComplex";
}

/** Whether an error only says that one text has no tree. */
export function isUnparsed(error: unknown): error is Error {
  return error instanceof TooComplex || error instanceof ParserFailed;
}

/** Whether most of a text is very long lines of statements. A long string or table among real code does not count. */
export function isMinified(path: string, text: string): boolean {
  if (/[.-]min\.\w+$/.test(path) && /[^\n]{500}/.test(text.slice(0, 20_000))) return true;
  let dense = 0;
  let lines = 0;
  for (let start = 0; start < text.length;) {
    const end = (text.indexOf("\n", start) + 1) || text.length;
    if (end - start > 1000) {
      const statements = text.slice(start, end).match(/[;}]\S/g)?.length ?? 0;
      if (statements * 120 > end - start) dense += end - start;
    }
    start = end;
    lines++;
  }
  return dense * 2 > text.length && text.length > lines * 200;
}
