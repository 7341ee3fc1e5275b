// Calls that mean more than a call: tests, `require`, `super(…)`, `.call`, and JSX elements.

import { Flag } from "../../base/model.ts";
import { Namespace } from "../../facts/expr.ts";
import type { Extractor } from "../../facts/extractor.ts";
import type { Declarers } from "../language.ts";
import type { Node } from "../../facts/tree.ts";
import { operations } from "./operations.ts";
import { ifOwn, isClosure, keyed, requiredBy, statementOf, stringOf } from "./values.ts";

/** Its groups are a case, a group of cases, and a hook. */
const TEST =
  /^(?:Deno\.|t\.)?(?:[xf]?(it|test|specify|step)|[xf]?(describe|suite|context)|(before|after)(?:Each|All)?)(?=$|[.(<`])/;

function declareTest(x: Extractor, node: Node, callee: Node): void {
  const { tree } = x;
  const start = tree.start(callee);
  const head = tree.source.slice(start, Math.min(tree.end(callee), start + 40));
  const match = TEST.exec(head);
  if (!match) return;
  const [word, , group, hook] = match;
  const args = tree.children(tree.child(node, "arguments"));
  const closure = args.findLast((arg) => isClosure(tree, arg));
  const title = hook ? word : stringOf(tree, args[0]) ?? (args[0] !== closure && tree.text(args[0]));
  const binding = x.bindingOf(head.split(/\W/)[0], node);
  // `before.find(…)` and `context.on(…)` call methods of a variable that has a runner's name.
  const isVariable = head[word.length] === "." && (hook || (binding && !binding.imported && !word.includes(".")));
  if (!closure || !title || binding?.def || isVariable) return;
  const grouped = group || /^test\.describe/.test(head);
  const flags = Flag.Test | (hook ? Flag.Fixture : grouped ? 0 : Flag.TestCase);
  const outer = statementOf(tree, node);
  x.define({
    kind: "test",
    name: title.replace(/\\(['"`\\])/g, "$1").replace(/\s+/g, " "),
    node,
    outer,
    body: tree.child(closure, "body"),
    flags,
  });
}

/** `f.call(…)` and `f.apply(…)` call `f`, unless it is an object with such a method. */
function markBorrowed(x: Extractor, callee: Node): void {
  const { tree, exprs } = x;
  const target = tree.child(callee, "object");
  const binding = tree.type(target) === "identifier" ? x.bindingOf(tree.text(target), target) : undefined;
  const isFree = tree.type(target) === "identifier" && (!binding || binding.def || binding.imported);
  const isField = tree.type(tree.child(target, "object")) === "this" && tree.type(target) === "member_expression";
  if (!isFree && !isField) return x.mark(target, "call");
  const method = tree.text(tree.child(callee, "property"));
  const name = isField ? tree.child(target, "property") : target;
  x.skip(target);
  x.refer(name, "call", () => ifOwn(x, x.value(target), method, exprs.external(), x.value(target)));
  x.refer(name, "read", () => ifOwn(x, x.value(target), method, x.value(target), exprs.external()));
}

function visitCall(x: Extractor, node: Node): void {
  const { tree, exprs } = x;
  const callee = tree.child(node, "function");
  const args = tree.child(node, "arguments");
  const specifier = requiredBy(tree, node);
  if (specifier !== undefined) x.refer(tree.child(args, 0), "import", () => exprs.module(specifier));
  // The grammar takes `await f<T>(x)` for a call of `await f`.
  else if (tree.type(callee) === "await_expression") x.mark(tree.child(callee, 0), "call", args);
  else if (tree.type(callee) === "subscript_expression") {
    x.refer(tree.child(callee, "index"), "call", () => keyed(x, callee), args);
  } else if (tree.type(callee) === "super") {
    x.refer(callee, "call", () => exprs.member(x.value(callee), "constructor", Namespace.Call), args);
    x.refer(callee, "call", () => exprs.custom(operations.base, [x.value(callee)]));
  } else if (/^(?:call|apply)$/.test(tree.text(tree.child(callee, "property")))) {
    markBorrowed(x, callee);
  } else declareTest(x, node, callee);
}

/** Rendering a component calls it; a lower-case tag is markup. */
function visitElement(x: Extractor, node: Node): void {
  const name = x.tree.child(node, "name");
  if (x.tree.type(name) === "identifier" && /^[a-z]/.test(x.tree.text(name))) x.skip(name);
  else x.mark(name, "call");
}

export const calls: Declarers = {
  call_expression: visitCall,
  jsx_opening_element: visitElement,
  jsx_self_closing_element: visitElement,
};
