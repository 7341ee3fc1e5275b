// Which language a file is in, without loading any of them.

import { type LanguageEntry, LANGUAGES } from "../../grammars/manifest.ts";
import { basename, extname } from "../base/path.ts";

export { type LanguageEntry, LANGUAGES };

const byId = new Map(LANGUAGES.map((entry) => [entry.id, entry]));
const byFile = new Map(LANGUAGES.flatMap((entry) => entry.files.map((file) => [file, entry] as const)));

/** Lock files are large, machine-written and full of names that nobody looks for. */
const LOCK_FILE = /^(?:package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|packages\.lock\.json)$/;

export function languageById(id: string): LanguageEntry | undefined {
  return byId.get(id);
}

/** What a text file is indexed as when no language claims it. */
export const OTHER: LanguageEntry = languageById("other")!;

/** The language that a file's name says it is in. */
export function languageOfPath(path: string): LanguageEntry | undefined {
  const name = basename(path);
  if (LOCK_FILE.test(name)) return undefined;
  // A file may be known by its last two endings.
  const endings = name.slice(name.lastIndexOf(".", name.lastIndexOf(".") - 1));
  return (/^[.#]/.test(name) ? undefined : byFile.get(name)) ?? byFile.get(endings) ??
    byFile.get(extname(name).toLowerCase());
}

/** Whether only a look inside can tell a file's language. */
export function mayBeScript(path: string): boolean {
  return !basename(path).includes(".");
}

/** The language that a file's name or else its shebang says it is in. */
export function languageOf(path: string, text: string): LanguageEntry | undefined {
  const named = languageOfPath(path);
  if (named || !mayBeScript(path) || !text.startsWith("#!")) return named;
  const words = text.slice(2, 200).split("\n")[0].trim().split(/\s+/).map(basename);
  const program = words.find((word) => word !== "env" && !word.startsWith("-") && !word.includes("="));
  return byFile.get(`#!${program?.replace(/[\d.]+$/, "")}`);
}
