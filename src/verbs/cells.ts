// Names the cell of every place in a notebook that an answer gives, whatever its verb.

import { languageOfPath } from "../languages/registry.ts";
import type { Index } from "../store/index.ts";
import type { Workspace } from "../workspace/workspace.ts";

interface Row {
  path?: unknown;
  line?: unknown;
  sites?: unknown;
  cell?: number;
}

function rowsIn(data: unknown, above: string, found: [Row, string][]): [Row, string][] {
  if (typeof data !== "object" || data === null || ArrayBuffer.isView(data)) return found;
  const row: Row = data;
  // A row without a path is in the file of the row around it.
  const path = typeof row.path !== "string" ? above : languageOfPath(row.path)?.cells ? row.path : "";
  if (path && !Array.isArray(data)) found.push([row, path]);
  for (const value of Object.values(data)) rowsIn(value, path, found);
  return found;
}

/** Adds `cell` to each row that has a line in a notebook. For a file's top level, that is the line of its first site. */
export async function addCells(workspace: Workspace, data: object): Promise<void> {
  let index: Index | undefined;
  for (const [row, path] of rowsIn(data, "", [])) {
    const line = row.line ?? (Array.isArray(row.sites) ? row.sites[0] : undefined);
    const file = typeof line === "number" && (index ??= await workspace.index()).fileAt(path);
    if (!file || line > file.lines) continue;
    const { text, lines } = workspace.source(file);
    row.cell = languageOfPath(path)!.cells!.numberAt(text, lines.start(line));
  }
}
