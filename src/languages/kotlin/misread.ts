// Recovers the types whose declarations Kotlin's grammar takes for expressions.

import { Flag } from "../../base/model.ts";
import type { Extractor } from "../../facts/extractor.ts";
import type { Node } from "../../facts/tree.ts";
import { flagsOf, readMarks } from "../managed/marks.ts";
import { SINGLETON } from "../managed/members.ts";

/** What starts a type's declaration. */
export const TYPE_KEYWORD = /^(?:class|object|interface)$/;

/** The grammar can read `@Mark open class Name { … }` as the infix call of `class` with a lambda. */
export function defineMisreadType(x: Extractor, node: Node): void {
  const { tree } = x;
  const [modifier, keyword, right] = tree.children(node);
  if (TYPE_KEYWORD.test(tree.text(modifier))) {
    // With no modifier, the name is read as the operator, and its body or else the next declaration as the argument.
    const body = tree.type(right) === "lambda_literal" ? right : 0;
    const span = { start: tree.start(node), end: tree.end(body || keyword) };
    return void x.define({ kind: "cls", name: keyword, node: body ? node : keyword, body, span, flags: Flag.Public });
  }
  const marks = [modifier];
  let outer = node;
  while (tree.type(tree.parent(outer)) === "annotated_expression") {
    marks.push(tree.child(outer = tree.parent(outer), 0));
  }
  const body = tree.child(tree.find(right, "annotated_lambda"), -1);
  const flags = flagsOf(x, readMarks(x, marks), true) | (tree.text(keyword) === "object" ? SINGLETON : 0);
  const kind = tree.text(keyword) === "interface" ? "iface" : tree.text(modifier) === "enum" ? "enum" : "cls";
  x.skip(keyword);
  x.define({ kind, name: tree.find(right, "identifier") || right, node, outer, body, flags });
}
