// Dependencies between files, as their import statements and other references make them.

import { KINDS } from "../base/model.ts";
import type { Edge, Index, IndexedFile } from "../store/index.ts";

const PACKAGE = KINDS.indexOf("package");

/** One file that another imports. */
export interface FileImport {
  /** The number of the imported file. */
  readonly to: number;
  /** The first line that imports it. */
  readonly line: number;
}

/** An import of a folder names every file in it. Those that are used stand for it, if any is. */
function narrowed(index: Index, modules: readonly Edge[], edges: readonly Edge[]): Edge[] {
  const statements = [...Map.groupBy(modules, ({ offset }) => offset).values()];
  if (statements.length === modules.length) return [...modules];
  const used = new Set(
    edges.filter(({ role, evidence }) => role !== "import" && evidence !== "name").map(({ to }) => index.fileOf(to)),
  );
  return statements.flatMap((named) => {
    const some = named.filter(({ to }) => used.has(index.fileOf(to)));
    return some.length > 0 ? some : named;
  });
}

/**
 * The files that one file's import statements name, in order of line. The file that defines a re-exported name is not
 * one of them. Where packages span files and imports name none, they are the files whose definitions it reaches through
 * a package.
 */
export function importsOf(index: Index, file: IndexedFile): FileImport[] {
  const edges = Array.from({ length: file.symbolCount }, (_, at) => index.edgesFrom(file.firstSymbol + at)).flat();
  const imports = edges.filter(({ role }) => role === "import");
  const modules = imports.filter(({ to }) => index.file(index.fileOf(to)).firstSymbol === to);
  const kinds = () => index.column("kind").subarray(file.firstSymbol, file.firstSymbol + file.symbolCount);
  let named = imports;
  if (modules.length > 0) named = narrowed(index, modules, edges);
  else if (kinds().includes(PACKAGE)) {
    named = edges.filter((edge) => edge.role === "import" || edge.evidence === "import");
  }
  named.sort((a, b) => a.offset - b.offset || a.to - b.to);
  const lines = new Map<number, number>();
  for (const { to, line } of named) if (!lines.has(index.fileOf(to))) lines.set(index.fileOf(to), line);
  lines.delete(file.number);
  return Array.from(lines, ([to, line]) => ({ to, line }));
}

/** `importsOf` for every file, by file number. */
export function fileImports(index: Index): FileImport[][] {
  return index.files().map((file) => importsOf(index, file));
}

/** The files that refer to anything in a file. */
export function filesUsing(index: Index, file: IndexedFile): Set<number> {
  const users = new Set<number>();
  for (let symbol = file.firstSymbol; symbol < file.firstSymbol + file.symbolCount; symbol++) {
    for (const { from, evidence } of index.edgesInto(symbol)) if (evidence !== "name") users.add(index.fileOf(from));
  }
  return users;
}
