// The indexed files as a tree of folders, with the measures that pictures are drawn from.

import { basename, dirname } from "../../base/path.ts";
import type { History } from "../../history/history.ts";
import type { Index, IndexedFile } from "../../store/index.ts";
import { isFunction } from "../scope.ts";

export interface Measured {
  readonly loc: number;
  readonly symbols: number;
  readonly cx: number;
  readonly cognitive_cx: number;
  readonly churn: number;
}

export interface FileNode extends Measured {
  readonly name: string;
  readonly path: string;
  readonly file: IndexedFile;
}

export interface FolderNode {
  readonly name: string;
  readonly path: string;
  readonly children: (FolderNode | FileNode)[];
}

/** The top folder. Children are in path order. */
export function treeOf(index: Index, files: readonly IndexedFile[], histories: readonly History[]): FolderNode {
  const folders = new Map<string, FolderNode>([["", { name: "", path: "", children: [] }]]);
  const folderAt = (path: string): FolderNode => {
    if (!folders.has(path)) {
      folders.set(path, { name: basename(path), path, children: [] });
      folderAt(dirname(path)).children.push(folders.get(path)!);
    }
    return folders.get(path)!;
  };
  const [cx, ccx] = [index.column("cx"), index.column("ccx")];
  for (const file of files) {
    const { path, lines: loc, firstSymbol, symbolCount } = file;
    const sum = (column: Int32Array) =>
      column.subarray(firstSymbol, firstSymbol + symbolCount).reduce((a, b) => a + b, 0);
    // Every definition has a cyclomatic complexity of at least 1, but that base counts only for functions.
    const paths = sum(cx) - index.symbolsIn(file.number).filter((symbol) => !isFunction(symbol)).length;
    const churn = histories.reduce((all, history) => all + history.churn(path), 0);
    const measured = { loc, symbols: symbolCount - 1, cx: Math.max(0, paths), cognitive_cx: sum(ccx), churn };
    folderAt(dirname(path)).children.push({ name: basename(path), path, file, ...measured });
  }
  return folders.get("")!;
}
