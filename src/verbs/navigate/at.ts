// `--at`: from a line in a diff or an error message to the id that other verbs take.

import type { Answer } from "../../base/answer.ts";
import type { Kind } from "../../base/model.ts";
import { enclosing, selectLine } from "../../graph/select.ts";
import type { Workspace } from "../../workspace/workspace.ts";

/** The definitions around a line, outermost first. */
export interface AtResult {
  path: string;
  line: number;
  /** The name of the innermost. */
  symbol_name: string;
  /** How many there are. */
  chain: number;
  /** The id of the innermost. */
  id: string;
  enclosing: { name: string; kind: Kind; line: number; end_line: number }[];
}

/** Which definitions hold a line. */
export async function run(workspace: Workspace, args: { location: string }): Promise<Answer<AtResult>> {
  const index = await workspace.index();
  const { file, line } = selectLine(index, args.location.trim());
  const around = enclosing(index, file, line);
  const { name, id } = around[around.length - 1];
  const rows = around.map((symbol) => ({
    name: symbol.name,
    kind: symbol.kind,
    line: symbol.line,
    end_line: symbol.endLine,
  }));
  return { tag: "at", data: { path: file.path, line, symbol_name: name, chain: rows.length, id, enclosing: rows } };
}
