// Which code the quality verbs judge.

import { type Definition, Flag, isCallable } from "../base/model.ts";
import { lexiconOf } from "../languages/profiles.ts";
import { FileFlag, type Index, type IndexedFile } from "../store/index.ts";

/** Whether people of this project wrote the file. */
export function isOwn({ flags }: IndexedFile): boolean {
  return !(flags & (FileFlag.Generated | FileFlag.Vendored));
}

/** Whether a file is the project's own code, tests included. */
export function isOwnCode(file: IndexedFile): boolean {
  return isOwn(file) && lexiconOf(file.language) !== undefined;
}

/** Whether a file is the project's own code, and no test. */
export function isProduct(file: IndexedFile): boolean {
  return isOwnCode(file) && !(file.flags & FileFlag.Test);
}

/** Whether a definition is a function with a body. */
export function isFunction({ kind, flags }: Pick<Definition, "kind" | "flags">): boolean {
  return isCallable(kind) && !(flags & Flag.Declaration);
}

/** The other symbols that call or name a symbol. */
export function usersOf(index: Index, symbol: number): Set<number> {
  const edges = index.edgesInto(symbol).filter(({ from, role }) => from !== symbol && role !== "declares");
  return new Set(edges.map(({ from }) => from));
}
