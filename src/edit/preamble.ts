// What stands above a definition and must stay with it, beyond its decorators and doc comment.

import type { Definition } from "../base/model.ts";
import { type Node, ROOT, type Tree } from "../facts/tree.ts";
import type { Parsed } from "../ingest/parsed.ts";
import { profileOf } from "../languages/profiles.ts";
import { indentAt } from "./splice.ts";

/** The name that a statement declares, through a wrapper such as `export` or a decorator. */
function declaredName(tree: Tree, node: Node): string {
  for (let depth = 0; node && depth < 3; depth++, node = tree.child(node, -1)) {
    if (tree.child(node, "name")) return tree.text(tree.child(node, "name"));
  }
  return "";
}

/** The whole statement of a definition, with a word before it such as Ruby's `private`. */
function statementOf({ tree, nodes, lines }: Parsed, { index, parent, span, leadStart }: Definition): Node {
  const line = lines.lineAt(span.start);
  let node = nodes[index];
  for (let outer = tree.parent(node); outer > ROOT && outer !== nodes[parent]; outer = tree.parent(node)) {
    const starts = tree.start(outer) >= leadStart || lines.lineAt(tree.start(outer)) === line;
    if (!starts || tree.end(outer) > Math.max(span.end, tree.end(node))) break;
    node = outer;
  }
  return node;
}

/** Where a definition starts, with its overload signatures, its type signature and their comments. */
export function preambleStart(parsed: Parsed, definition: Definition): number {
  const { tree, nodes, lines } = parsed;
  const signature = profileOf(parsed.language)?.statements.signature;
  // An overload with a body of its own is a definition, and may stand anywhere.
  const isOverload = (node: Node) =>
    declaredName(tree, node) === definition.name && !nodes.some((other) => tree.contains(node, other));
  const statement = statementOf(parsed, definition);
  let start = Math.min(definition.leadStart, tree.start(statement));
  const own = start;
  const previous = (node: Node): Node => {
    // The comments above a block's first statement lie outside a block that has no opening token.
    const outer = tree.parent(node);
    return tree.previous(node) || (outer > ROOT && tree.start(outer) === tree.start(node) ? previous(outer) : 0);
  };
  for (let node = previous(statement); node; node = previous(node)) {
    if (tree.start(node) >= start || tree.type(node) === ";") continue;
    if (tree.isComment(node)) {
      const touches = lines.lineAt(start) - lines.lineAt(tree.end(node) - 1) <= 1;
      const alone = indentAt(tree.source, tree.start(node)) !== undefined && !tree.text(node).startsWith("#!");
      if (start < own && touches && alone) start = tree.start(node);
    } else if (signature?.test(tree.text(node)) || isOverload(node)) start = tree.start(node);
    else break;
  }
  return start;
}
