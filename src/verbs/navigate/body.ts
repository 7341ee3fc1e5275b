// The text of one definition, cut at a line where it must fit a budget.

import type { Kind } from "../../base/model.ts";
import { Refusal } from "../../base/refusal.ts";
import { Lines } from "../../base/text.ts";
import { printedTokens } from "../../serialize/wire.ts";
import type { Index, Sym } from "../../store/index.ts";
import type { Workspace } from "../../workspace/workspace.ts";

/** Lines of a body, which count from 1 at its first. */
export interface Range {
  first: number;
  last: number;
}

/** A definition from its first token to its end, or some of those lines. */
export interface BodyRow {
  kind: Kind;
  /** The line of the file on which the definition starts. */
  start_line: number;
  path: string;
  name: string;
  /** The part that is shown, when that is not all. */
  lines?: string;
  total_lines?: number;
  /** What `--expand` takes to go on where a budget cut the text. */
  next?: string;
  text: string;
}

/** A definition's text. It costs about `budget` tokens at most, and `range` picks its lines. */
export function bodyOf(workspace: Workspace, index: Index, symbol: Sym, budget: number, range?: Range): BodyRow {
  const source = workspace.source(symbol.file);
  const { span } = index.definition(symbol.number);
  const whole = symbol.kind === "module";
  const lines = whole ? source.lines : new Lines(source.text.slice(span.start, span.end));
  const total = Math.max(1, lines.count);
  const { first = 1, last: wanted = total } = range ?? {};
  if (first < 1 || first > total || wanted < first) {
    const message = `${symbol.name} has no lines ${first}-${wanted}: its ${total} lines count from 1 at its first`;
    throw new Refusal("argument", message, { retry: [`${symbol.id}:1-${total}`] });
  }
  const last = Math.min(wanted, total);
  const row = {
    kind: symbol.kind,
    start_line: whole ? 1 : source.lines.lineAt(span.start),
    path: symbol.file.path,
    name: symbol.name,
  };
  const upTo = (end: number): BodyRow => ({
    ...row,
    ...first > 1 || end < total ? { lines: end < first ? undefined : `${first}-${end}`, total_lines: total } : {},
    next: end < last ? `${symbol.id}:${end + 1}-${last}` : undefined,
    text: end < first ? "" : lines.text(first, end),
  });
  if (printedTokens(upTo(last)) <= budget) return upTo(last);
  let end = first - 1;
  for (let left = budget - printedTokens(upTo(end)) - 15; end < last; end++) {
    left -= printedTokens(`\n${lines.text(end + 1)}`);
    if (left < 0) break;
  }
  return upTo(end);
}
