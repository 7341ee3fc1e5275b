// A function reduced to its control-flow lines.

import { Flag, isCallable } from "../../base/model.ts";
import type { Lines } from "../../base/text.ts";
import { within } from "../../graph/walk.ts";
import type { Parsed } from "../../ingest/parsed.ts";
import type { Node } from "../../facts/tree.ts";
import type { Index, Sym } from "../../store/index.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { clip, oneLine, signatureOf } from "../signature.ts";
import { parsedOf } from "./syntax.ts";

const WIDTH = 120;

/** Whether a node starts a line of the skeleton. */
function isControlFlow({ tree, syntax, lines }: Parsed, node: Node): boolean {
  const type = tree.type(node);
  // Some grammars have no rule for an `else`, only its keyword.
  if (!tree.isNamed(node)) return type === "else" && syntax.flow?.[tree.type(tree.parent(node))] === "if";
  const flow = syntax.flow?.[type];
  if (flow) return flow !== "logic" && flow !== "ternary";
  return syntax.closures?.includes(type) === true && lines.lineAt(tree.end(node) - 1) > lines.lineAt(tree.start(node));
}

/** The line of a node, below any attributes that it starts with. */
function firstLine({ tree, syntax, lines }: Parsed, node: Node): number {
  let first = tree.after(node) > node + 1 ? node + 1 : node;
  while (syntax.decorators?.includes(tree.type(first)) && tree.next(first)) first = tree.next(first);
  return lines.lineAt(tree.start(first));
}

/** A line without its braces, joined to the next few where it plainly goes on. */
function headline(lines: Lines, line: number, kept: ReadonlySet<number>): string {
  let text = lines.text(line).trim();
  for (let next = line + 1; /(?:\(|&&|\|\|)$/.test(text) && next < line + 4 && !kept.has(next); next++) {
    text += ` ${lines.text(next).trim()}`;
  }
  return clip(oneLine(text.replace(/^\}|\{$/g, "")), WIDTH);
}

/** Each line starts with its number. The code between two control-flow lines is summarized by its calls. */
export async function skeletonOf(workspace: Workspace, index: Index, symbol: Sym): Promise<string[]> {
  const parsed = await parsedOf(workspace, symbol.file);
  const { tree, lines } = parsed;
  const root = parsed.nodes[symbol.number - symbol.file.firstSymbol];
  const inner = within(index, symbol.number).map((number) => index.symbol(number));
  const kept = new Set(inner.filter(({ kind }) => isCallable(kind) || kind === "test").map(({ line }) => line));
  for (let node = root; node < tree.after(root); node++) {
    if (isControlFlow(parsed, node)) kept.add(firstLine(parsed, node));
  }
  const calls = Map.groupBy(
    inner.flatMap(({ number }) => index.edgesFrom(number)).filter(({ role, evidence, to }) =>
      role === "call" && evidence !== "name" && !(index.symbol(to).flags & Flag.Constructor)
    ),
    ({ line }) => line,
  );

  const indents: number[] = [];
  const depthOf = (line: number) => {
    const width = lines.text(line).search(/\S/);
    while (indents.length > 0 && indents[indents.length - 1] >= width) indents.pop();
    return indents.push(width);
  };
  const rows: { line: number; depth: number; text?: string; names: Set<string> }[] = [];
  for (let line = symbol.line + 1; line <= symbol.endLine; line++) {
    if (!kept.has(line) && !calls.has(line)) continue;
    const depth = depthOf(line);
    const last = rows.at(-1);
    if (kept.has(line)) rows.push({ line, depth, text: headline(lines, line, kept), names: new Set() });
    else {
      if (!last || last.text !== undefined || depth < last.depth) rows.push({ line, depth, names: new Set() });
      for (const { to } of calls.get(line)!) rows[rows.length - 1].names.add(`${index.symbol(to).name}()`);
    }
  }
  return [
    `${symbol.line} ${signatureOf(workspace, index, symbol)}`,
    ...rows.map(({ line, depth, text, names }) =>
      `${line} ${" ".repeat(depth)}${text ?? `… ${clip([...names].join(", "), WIDTH)}`}`
    ),
  ];
}
