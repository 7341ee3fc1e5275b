// What a symbol or a file is, and what it is called, for the many verbs that filter, sort and print them.

import { Flag } from "../base/model.ts";
import { FileFlag, type IndexedFile, type Sym } from "../store/index.ts";

/** Whether a file holds code that can call other code. */
export function isCode({ flags }: IndexedFile): boolean {
  return (flags & (FileFlag.Doc | FileFlag.Data)) === 0;
}

/** Whether a symbol is a test or serves one, by its own marking or its file's. */
export function isTestCode({ file, flags, kind }: Sym): boolean {
  return kind === "test" || (flags & Flag.Test) !== 0 || (file.flags & FileFlag.Test) !== 0;
}

/** A name behind its scope, in a form that is a selector too. */
export function qualified({ scope, name }: Sym): string {
  return scope ? `${scope}::${name}` : name;
}

/** The last part of a symbol's scope: the type or function that holds it. Empty at the top level. */
export function holderName({ scope }: Sym): string {
  return scope.split("::").at(-1) ?? "";
}

/** `path:line`. */
export function locationOf({ file, line }: Sym): string {
  return `${file.path}:${line}`;
}
