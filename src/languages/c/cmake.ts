// CMake's options, and the `if` blocks that they guard.

import { Lines } from "../../base/text.ts";
import { blank } from "../common/text.ts";
import { filledLines, type Guard } from "../common/switches.ts";

export interface CmakeOption {
  readonly name: string;
  readonly value: string;
  readonly line: number;
}

/** A variable in a condition. */
export interface CmakeTest extends Guard {
  /** The words of the commands that it guards, among them the macros and sources that they add. */
  readonly words: readonly string[];
}

const COMMAND = /^[ \t]*(\w+)[ \t]*\(((?:"(?:\\[^]|[^"\\])*"|[^()"]|\([^()]*\))*)\)/gm;
const ARGUMENT = /"((?:\\[^]|[^"\\])*)"?|[^\s"]+/g;
const TESTED = /(\bNOT\s+)?(?:"?\$\{)?([\w-]+)/g;

/** Whether a file is a CMake script. */
export function isCmake(path: string): boolean {
  return /(?:^|\/)CMakeLists\.txt$|\.cmake$/.test(path);
}

function optionOf(command: string, [name, second, third, fourth]: string[]): Omit<CmakeOption, "line"> | undefined {
  if (!/^[\w-]+$/.test(name ?? "")) return undefined;
  if (command === "option" || command === "cmake_dependent_option") return { name, value: third ?? "OFF" };
  return command === "set" && third === "CACHE" && fourth === "BOOL" ? { name, value: second } : undefined;
}

/** The options that a script declares, and the variables that it tests. */
export function readCmake(text: string): { options: CmakeOption[]; tests: CmakeTest[] } {
  const code = text.replace(
    /"(?:\\[^]|[^"\\])*"?|#\[(=*)\[[^]*?(?:\]\1\]|$)|#.*/g,
    (found) => found[0] === "#" ? blank(found) : found,
  );
  const [lines, rows] = [new Lines(code), code.split("\n")];
  const options: CmakeOption[] = [];
  const tests: { name: string; line: number; lines: number; words: string[] }[] = [];
  const stack: { gaining: typeof tests; later: typeof tests; line: number }[] = [];
  for (const { 1: word, 2: inner, index } of code.matchAll(COMMAND)) {
    const [command, line] = [word.toLowerCase(), lines.lineAt(index)];
    const args = Array.from(inner.matchAll(ARGUMENT), ([all, quoted]) => quoted ?? all);
    const option = optionOf(command, args);
    if (option) options.push({ ...option, line });
    if (command === "if") stack.push({ gaining: [], later: [], line });
    const open = stack.at(-1);
    if (!open) continue;
    if (!/^(?:if|elseif|else|endif)$/.test(command)) {
      if (/definitions|sources|^set$|^list$|^add_/.test(command)) {
        for (const test of open.gaining) test.words.push(...args);
      }
      continue;
    }
    for (const test of open.gaining) test.lines += filledLines(rows, open.line, line - 1);
    open.gaining = [...open.later];
    open.line = line;
    if (command === "endif") stack.pop();
    if (command !== "if" && command !== "elseif") continue;
    for (const [, not, name] of inner.matchAll(TESTED)) {
      tests.push({ name, line, lines: 0, words: [] });
      (not ? open.later : open.gaining).push(tests.at(-1)!);
    }
  }
  return { options, tests };
}
