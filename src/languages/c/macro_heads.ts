// `TEST(suite, name) { … }`, `TEST_CASE("title") { … }`, `HANDLER(name) { … }`: a macro writes the head of a function,
// and its arguments give the name.

import { Flag } from "../../base/model.ts";
import type { DefinitionBuilder, DefinitionSpec } from "../../facts/builders.ts";
import { Namespace } from "../../facts/expr.ts";
import type { Extractor } from "../../facts/extractor.ts";
import type { Node } from "../../facts/tree.ts";

const TEST = /^(?:\w+_)?(?:TEST|Test|TESTCASE|CTEST2?|ZTEST|SCENARIO)(?:_[FP]|_BEGIN|_CASE\w*|_METHOD)?$/;
const WITH_FIXTURE = /_(?:F|P|METHOD|FIXTURE)$|^TYPED_/;

/** Whether a name is spelled as a macro's. */
export function isMacroHead(name: string): boolean {
  return /^(?:[A-Z][A-Z\d_]+|Test)$/.test(name);
}

/** Defines the function that `macro` heads, with the arguments in `list`. */
export function defineByMacro(
  x: Extractor,
  macro: Node,
  list: Node,
  place: Pick<DefinitionSpec, "node" | "body" | "outer" | "span">,
): DefinitionBuilder {
  const { tree, exprs } = x;
  const word = tree.text(macro);
  const [, before, title] = /^([^"]*)(?:"((?:[^"\\]|\\.)*)")?/.exec(tree.text(list))!;
  const [first = "", second] = before.match(/\w+/g) ?? [];
  // It may well be named after a function that it wraps, which it must not hide.
  if (!TEST.test(word)) return x.define({ ...place, kind: "fn", name: `${word}(${first})`, flags: Flag.Entry });
  const name = title || second || first || word;
  const [suite, written] = word.startsWith("BOOST_") ? [second, first] : [name === first ? "" : first, name];
  // The body of a test with a fixture is a method of that class.
  const { def } = x.scope;
  const type = () =>
    WITH_FIXTURE.test(word) || word.includes("FIXTURE")
      ? exprs.free(suite, def.index, Namespace.Type)
      : exprs.external();
  const owner = suite ? { name: suite, type } : undefined;
  return x.define({ ...place, kind: "test", name: written, owner, flags: Flag.Test | Flag.TestCase });
}

/** A block outside any function, which the grammar has parted from the macro that heads it. */
export function blockAfterMacro(x: Extractor, node: Node): void {
  const { tree } = x;
  if (x.scope.home.kind === "function") return;
  const outer = tree.previous(node);
  const call = tree.child(outer, 0);
  const macro = tree.child(call, "function");
  if (!isMacroHead(tree.text(macro))) return void x.open("function");
  const span = { start: tree.start(outer), end: tree.end(node) };
  defineByMacro(x, macro, tree.child(call, "arguments"), { node, body: node, outer, span });
}
