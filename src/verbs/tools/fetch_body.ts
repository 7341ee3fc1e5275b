import type { Answer } from "../../base/answer.ts";
import { Refusal } from "../../base/refusal.ts";
import { Lines } from "../../base/text.ts";
import { selectOne } from "../../graph/select.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { type Item, itemOf, resolveHandle } from "./handle.ts";

/** A definition's text, or some of its lines, which count from 1 at its first. */
export interface FetchBodyResult extends Item {
  start_line: number;
  end_line: number;
  total_lines: number;
  partial: boolean;
  bytes: number;
  body: string;
}

/** Serves the text that `replace_symbol_body` would replace. */
export async function run(
  workspace: Workspace,
  args: { symbol?: string; handle?: string; start_line?: number; end_line?: number },
): Promise<Answer<FetchBodyResult>> {
  const index = await workspace.index();
  const given = args.handle || args.symbol;
  if (!given) throw new Refusal("argument", '"symbol" needs a value: a name, Class.method, FILE:NAME or @FILE:LINE');
  const symbol = given.startsWith("sym#") ? resolveHandle(workspace, index, given) : selectOne(index, given);
  const { span } = index.definition(symbol.number);
  const lines = new Lines(workspace.source(symbol.file).text.slice(span.start, span.end));
  const total_lines = Math.max(1, lines.count);
  const { start_line = 1 } = args;
  const end_line = Math.min(args.end_line ?? total_lines, total_lines);
  if (start_line > end_line) {
    const cause = start_line > total_lines ? `the body has ${total_lines} lines` : `end_line is ${end_line}`;
    throw new Refusal("argument", `start_line is ${start_line}, but ${cause}; lines count from the body's first`);
  }
  const body = lines.text(start_line, end_line);
  const partial = start_line > 1 || end_line < total_lines;
  const bytes = new TextEncoder().encode(body).length;
  return {
    tag: "body",
    data: { ...itemOf(workspace, symbol), start_line, end_line, total_lines, partial, bytes, body },
  };
}
