// `--at`: from a line in a diff or an error message to the id that other verbs take.

import type { Answer } from "../../base/answer.ts";
import type { Kind } from "../../base/model.ts";
import { enclosing, selectLine } from "../../graph/select.ts";
import type { Workspace } from "../../workspace/workspace.ts";

/** The definitions around a line, outermost first. */
export interface At {
  p: string;
  l: number;
  /** The name of the innermost. */
  sym: string;
  /** How many there are. */
  chain: number;
  /** The id of the innermost. */
  id: string;
  s: { n: string; t: Kind; l: number; el: number }[];
}

/** Which definitions hold a line. */
export async function run(workspace: Workspace, args: { location: string }): Promise<Answer<At>> {
  const index = await workspace.index();
  const { file, line } = selectLine(index, args.location.trim());
  const around = enclosing(index, file, line);
  const { name, id } = around[around.length - 1];
  const s = around.map((symbol) => ({ n: symbol.name, t: symbol.kind, l: symbol.line, el: symbol.endLine }));
  return { tag: "at", data: { p: file.path, l: line, sym: name, chain: s.length, id, s } };
}
