// `--deps`: the import graph, for questions about files and not definitions: cycles, hubs and how much each pulls in.

import type { Answer } from "../../base/answer.ts";
import { closureSizes, components } from "../../graph/components.ts";
import { fileImports } from "../../graph/imports.ts";
import { selectFile } from "../../graph/select.ts";
import { isCode } from "../../graph/symbols.ts";
import { FileFlag } from "../../store/index.ts";
import type { Workspace } from "../../workspace/workspace.ts";

const MOST = { godfiles: 10, cycles: 8, members: 12 } as const;

/** A file with how many import it, how many it imports, and how many it needs in all. */
export interface FileRow {
  path: string;
  afferent: number;
  efferent: number;
  transitive: number;
  /** With a file asked about: this one `imports` it or is `imported` by it, on line `import_line` of the importer. */
  relation?: "imports" | "imported";
  import_line?: number;
}

/** The import graph's shape, or the neighbours of one file in it. */
export interface DepsResult {
  of?: string;
  file_count: number;
  counts_floor: true;
  health?: { ccd: number; acd: number; nccd: number };
  godfiles?: { files: { path: string; afferent: number }[] };
  cycles: { total: number; rows: { size: number; files: { path: string }[] }[] };
  files: FileRow[];
}

/** Lakos's measures: the sum of closures, its mean, and its ratio to that of a balanced binary tree. */
function healthOf(sizes: readonly number[]): NonNullable<DepsResult["health"]> {
  const count = sizes.length;
  const ccd = sizes.reduce((sum, size) => sum + size, 0);
  const ratio = (base: number) => count === 0 ? 0 : Math.round(ccd / base * 100) / 100;
  return { ccd, acd: ratio(count), nccd: ratio((count + 1) * Math.log2(count + 1) - count) };
}

/** Which files import which. */
export async function run(workspace: Workspace, args: { file?: string }): Promise<Answer<DepsResult>> {
  const index = await workspace.index();
  const subject = args.file ? selectFile(index, args.file).number : undefined;
  const imports = fileImports(index);
  const next = imports.map((list) => list.map(({ to }) => to));
  const afferent = new Int32Array(next.length);
  for (const to of next.flat()) afferent[to]++;
  const groups = components(next);
  const sizes = closureSizes(next, groups);
  const rowOf = (file: number): FileRow => ({
    path: index.file(file).path,
    afferent: afferent[file],
    efferent: next[file].length,
    transitive: sizes[file] - 1,
  });
  const loops = groups.filter((members) => members.length > 1 && (subject === undefined || members.includes(subject)))
    .sort((a, b) => b.length - a.length || a[0] - b[0]);
  const cycle = loops.slice(0, MOST.cycles).map((members) => ({
    size: members.length,
    files: members.slice(0, MOST.members).map((file) => ({ path: index.file(file).path })),
  }));
  const cycles = { total: loops.length, rows: cycle };

  if (subject !== undefined) {
    const rows = [
      ...imports[subject].map(({ to, line }): FileRow => ({ ...rowOf(to), relation: "imported", import_line: line })),
      ...imports.flatMap((list, from) =>
        list.filter(({ to }) => to === subject).map(({ line }): FileRow => ({
          ...rowOf(from),
          relation: "imports",
          import_line: line,
        }))
      ),
    ];
    return {
      tag: "deps",
      data: { of: index.file(subject).path, file_count: rows.length, counts_floor: true, cycles, files: rows },
    };
  }
  const code = index.files().filter(isCode).map(({ number }) => number);
  const aside = (file: number) =>
    Number((index.file(file).flags & (FileFlag.Test | FileFlag.Example | FileFlag.Vendored)) !== 0);
  const linked = code.filter((file) => afferent[file] > 0 || next[file].length > 0);
  const gods = linked.filter((file) => afferent[file] > 0).sort((a, b) => afferent[b] - afferent[a] || a - b);
  return {
    tag: "deps",
    data: {
      file_count: linked.length,
      counts_floor: true,
      health: healthOf(code.map((file) => sizes[file])),
      godfiles: {
        files: gods.slice(0, MOST.godfiles).map((file) => ({ path: index.file(file).path, afferent: afferent[file] })),
      },
      cycles,
      files: linked.sort((a, b) => aside(a) - aside(b) || next[b].length - next[a].length || a - b).map(rowOf),
    },
  };
}
