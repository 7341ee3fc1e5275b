// Where a definition's text, decorators and doc comment start and end.

import type { Span } from "../base/model.ts";
import type { DefinitionBuilder } from "./builders.ts";
import type { Extractor } from "./extractor.ts";
import type { Node, Tree } from "./tree.ts";

export interface Extent extends Span {
  leadStart: number;
  bodyStart: number;
  doc: Span;
  /** Where its name is. */
  nameStart: number;
}

/** The end of a node without the white space that some grammars include in it. */
function trimmedEnd(text: string, start: number, end: number): number {
  while (end > start && text.charCodeAt(end - 1) <= 32) end--;
  return end;
}

function startsLine(text: string, offset: number): boolean {
  while (text[offset - 1] === " " || text[offset - 1] === "\t") offset--;
  return offset === 0 || text[offset - 1] === "\n";
}

/** The previous sibling, also where the node opens a block that has no opening token. */
function before(tree: Tree, node: Node): Node {
  while (node && node - 1 === tree.parent(node)) node--;
  return node && tree.previous(node);
}

/** The first token inside a node that is not part of a decorator or a comment. */
function firstToken(x: Extractor, node: Node): Node {
  const { tree } = x;
  for (let at = node + 1; at < tree.after(node);) {
    if (x.rule(at).decorator || tree.isComment(at)) at = tree.after(at);
    else if (tree.after(at) === at + 1 || tree.start(at + 1) > tree.start(at)) return at;
    else at++;
  }
  return node;
}

/** Walks up from a definition over decorators, and over comments that no blank line parts from it. */
function lead(x: Extractor, outer: Node): { start: number; doc: Span } {
  const { tree } = x;
  const text = tree.source;
  let start = tree.start(outer);
  let doc: Span | undefined;
  let docOpen = true;
  for (let node = before(tree, outer); node; node = before(tree, node)) {
    if (tree.isComment(node)) {
      const end = trimmedEnd(text, tree.start(node), tree.end(node));
      const apart = /\n[ \t\r]*\n/.test(x.original.slice(end, start));
      if (
        apart || !startsLine(text, tree.start(node)) || /^(?:#|\/\/|\/\*)!(?!<)/.test(text.substr(tree.start(node), 4))
      ) break;
      if (docOpen) doc = { start: tree.start(node), end: doc?.end ?? end };
    } else if (x.rule(node).decorator) docOpen = !doc;
    else break;
    start = tree.start(node);
  }
  return { start, doc: doc ?? { start, end: start } };
}

/** Moves a start back over what `Language.prepare` blanked before it on its line, such as an export macro. */
function withBlanked({ tree: { source }, original }: Extractor, start: number): number {
  for (let at = start - 1; source[at] === " " || source[at] === "\t"; at--) {
    if (original[at] !== source[at]) start = at;
  }
  return start;
}

/** A block with no opening token starts at its first statement, which would leave its first comments to the signature. */
function bodyStartOf(tree: Tree, body: Node): number {
  if (tree.source[tree.start(body)] === "{") return tree.start(body);
  while (tree.isComment(tree.previous(body))) body = tree.previous(body);
  return tree.start(body);
}

export function extentOf(x: Extractor, { spec }: DefinitionBuilder): Extent {
  const { tree } = x;
  if (spec.span && spec.offsets) {
    const { span: { start, end }, offsets: { name, body, doc = start } } = spec;
    const docEnd = trimmedEnd(x.original, doc, start);
    return { start, end, leadStart: doc, bodyStart: body, doc: { start: doc, end: docEnd }, nameStart: name };
  }
  const text = tree.source;
  const ownDoc = spec.doc ? { start: tree.start(spec.doc), end: tree.end(spec.doc) } : undefined;
  const outer = spec.outer || spec.node;
  const first = spec.span?.start ?? tree.start(outer);
  const end = trimmedEnd(x.original, first, spec.span?.end ?? tree.end(outer));
  const decorated = !spec.span && tree.start(outer + 1) === first;
  const start = withBlanked(x, decorated ? Math.min(tree.start(firstToken(x, outer)), end) : first);
  const above = spec.span && first !== tree.start(outer) || outer === 1 ? undefined : lead(x, outer);
  const lineEnd = () => Math.min(end, trimmedEnd(text, start, text.indexOf("\n", start) + 1 || end));
  return {
    start,
    end,
    leadStart: Math.min(start, above?.start ?? first),
    bodyStart: spec.body ? Math.max(start, bodyStartOf(tree, spec.body)) : spec.kind === "sec" ? lineEnd() : end,
    doc: ownDoc ?? above?.doc ?? { start, end: start },
    nameStart: typeof spec.name === "number" && spec.name ? tree.start(spec.name) : start,
  };
}
