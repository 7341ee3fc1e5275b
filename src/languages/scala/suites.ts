// The test cases of ScalaTest, munit and their like, which are calls with a title and a body.

import { Flag } from "../../base/model.ts";
import type { Extractor } from "../../facts/extractor.ts";
import type { Node } from "../../facts/tree.ts";

const CASE = /^(?:test|it|they|property|[sS]cenario|ignore|in)$/;
const GROUP = /^(?:describe|[fF]eature|suite|should|must|can|when|which|-)$/;
const SUITE = /(?:Suite|Spec|Specification|Tests?)(?:Like|Base)?\b/;

/** Whether the class around the node being visited is a suite, by its own name or its bases'. */
function inSuite(x: Extractor, node: Node): boolean {
  const type = x.typeAround(node);
  return type !== undefined && SUITE.test(`${type.name} ${x.tree.text(x.tree.child(type.spec.node, "extend"))}`);
}

/** The last title in the words before a test's body: `"a" should "b"`, `"b".ignore`. */
function titleIn({ tree }: Extractor, words: Node): string {
  let title = tree.child(words, "right") || words;
  while (/^(?:field|call)_expression$/.test(tree.type(title))) title++;
  return /^(?:string|interpolated_string_expression)$/.test(tree.type(title))
    ? tree.text(title).replace(/^\w*"+|"+$/g, "")
    : "";
}

function defineTest(x: Extractor, node: Node, keyword: string, words: Node, body: Node): void {
  const isCase = CASE.test(keyword);
  const name = isCase || GROUP.test(keyword) ? titleIn(x, words) : "";
  if (!name || !inSuite(x, node)) return;
  x.define({ kind: "test", name, node, body, flags: Flag.Test | (isCase ? Flag.TestCase : 0) });
}

/** Defines the test that `test("title") { … }` is. */
export function defineCalledTest(x: Extractor, call: Node): void {
  const { tree } = x;
  const head = tree.child(call, "function");
  if (tree.type(head) !== "call_expression") return;
  const callee = tree.child(head, "function");
  const keyword = tree.child(callee, "field") || (tree.type(callee) === "identifier" ? callee : 0);
  defineTest(x, call, tree.text(keyword), tree.child(tree.child(head, "arguments"), 0), tree.child(call, "arguments"));
}

/** Defines the test that `"title" in { … }` is. */
export function defineInfixTest(x: Extractor, node: Node): void {
  const { tree } = x;
  const body = tree.child(node, "right");
  const keyword = tree.text(tree.child(node, "operator"));
  if (keyword === "in" || tree.type(body) === "block") defineTest(x, node, keyword, tree.child(node, "left"), body);
}
