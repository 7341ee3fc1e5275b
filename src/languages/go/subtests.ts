// Tests that are calls with a title and a closure: `t.Run`, and Ginkgo's specs.

import { Flag } from "../../base/model.ts";
import type { Extractor } from "../../facts/extractor.ts";
import type { Node } from "../../facts/tree.ts";
import { stringOf } from "./values.ts";

/** Its group is a case, as opposed to a group of them. */
const SPEC = /^(?:[FPX]?(It|Specify)|[FPX]?(?:Describe|Context|When))$/;

/** Defines the test that a call is, if it is one. */
export function defineSubtest(x: Extractor, node: Node): void {
  const { tree } = x;
  const list = tree.child(node, "arguments");
  const closure = tree.child(list, 1);
  if (tree.type(closure) !== "func_literal") return;
  const title = stringOf(tree, tree.child(list, 0));
  if (!title?.trim()) return;
  const callee = tree.child(node, "function");
  const name = tree.text(tree.child(callee, "field") || callee);
  const parameters = tree.text(tree.child(closure, "parameters"));
  const isRun = name === "Run" && (/\*testing\.[TB]\)$/.test(parameters) || (x.scope.def.flags & Flag.Test) !== 0);
  const spec = /^\((?:\w+ SpecContext)?\)$/.test(parameters) ? SPEC.exec(name) : null;
  if (!isRun && !spec) return;
  x.define({
    kind: "test",
    name: title.replace(/\\(["\\])/g, "$1").replace(/\s+/g, " ").trim(),
    node,
    body: tree.child(closure, "body"),
    flags: Flag.Test | (isRun || spec?.[1] ? Flag.TestCase : 0),
  });
}
