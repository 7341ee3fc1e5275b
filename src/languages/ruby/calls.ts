// Calls, and those among them that declare: requires, mixins, attributes, aliases and tests.

import { Flag } from "../../base/model.ts";
import { selfAt } from "../common/values.ts";
import type { Extractor } from "../../facts/extractor.ts";
import { type Expr, Namespace } from "../../facts/expr.ts";
import type { Declarers } from "../language.ts";
import type { Node } from "../../facts/tree.ts";
import { placeFlags } from "./definitions.ts";
import { LOADS } from "./operations.ts";
import { argumentsOf, calleeOf, methodAt, namedMethod, SENDS, superMethod } from "./values.ts";
import { callImplicitly } from "../common/implicit.ts";

/** A case, a group of cases, or a hook. */
const TEST = /^(?:[xf]?(it|specify|test|scenario)|[xf]?(describe|context|feature)|before|after|around|setup|teardown)$/;
/** Class-level calls whose symbols name methods that the framework will call. */
const CALLBACK = /^(?:(?:before|after|around)_\w+|validate|helper_method)$/;

/** The operators that `Object` and `Comparable` define by another. */
const IMPLIED_BY = new Map([["!=", "=="], ["<", "<=>"], ["<=", "<=>"], [">", "<=>"], [">=", "<=>"]]);

/** The text of a symbol or a string. */
function literal(x: Extractor, node: Node): string {
  return x.tree.text(node).replace(/^:/, "").replace(/^(["'])(.*)\1$/s, "$2");
}

function ownMethod(x: Extractor, at: Node, name: string): () => Expr {
  return () => x.exprs.member(selfAt(x, at), name, Namespace.Call);
}

function defineAlias(x: Extractor, node: Node, name: Node, old: Node): void {
  const target = ownMethod(x, node, literal(x, old));
  const parameters = [{ name: "args", optional: true, passing: "rest" as const }];
  x.define({
    kind: "method",
    name: literal(x, name),
    node,
    flags: placeFlags(x, node),
    parameters,
    bases: [target],
    type: () => x.exprs.call(target(), [], -1),
  });
  x.refer(old, "call", target);
}

function declareInClass(x: Extractor, node: Node, name: string, args: readonly Node[]): void {
  const { tree, exprs } = x;
  const holder = x.scope.def;
  const symbols = args.filter((arg) => tree.type(arg) === "simple_symbol");
  if (/^(?:include|prepend|extend)$/.test(name)) {
    for (const mixin of args.filter((arg) => tree.type(arg) !== "self")) {
      x.mark(mixin, "extends");
      holder.bases.unshift(mixin);
    }
  } else if (/^[cm]?attr_(?:reader|writer|accessor)$/.test(name)) {
    for (const symbol of symbols) {
      const attribute = x.define({
        kind: "method",
        name: literal(x, symbol),
        node: symbol,
        flags: placeFlags(x, node),
      });
      attribute.values.push(() => exprs.member(exprs.self(holder), `@${literal(x, symbol)}`));
    }
  } else if (name === "alias_method" && symbols.length === 2) defineAlias(x, node, symbols[0], symbols[1]);
  else if (name === "define_method" && symbols.length === 1) {
    x.define({
      kind: "method",
      name: literal(x, symbols[0]),
      node,
      body: tree.child(node, "block"),
      flags: Flag.Public,
    });
  } else if (CALLBACK.test(name)) {
    for (const symbol of symbols) x.refer(symbol, "call", ownMethod(x, node, literal(x, symbol)));
  }
}

function declareTest(x: Extractor, node: Node, name: string, first: Node): void {
  const block = x.tree.child(node, "block");
  const body = x.tree.child(block, "body") || x.tree.after(block) - 1;
  const inTest = x.scope.def.flags & Flag.Test;
  if (inTest && /^(?:let!?|subject)$/.test(name)) {
    return void x.define({ kind: "fn", name: literal(x, first) || name, node, body, flags: Flag.Fixture });
  }
  const [known, isCase, isGroup] = TEST.exec(name) ?? [];
  if (!known || !(inTest || (isGroup && x.scope.def.kind !== "method"))) return;
  const title = isCase || isGroup ? literal(x, first).replace(/\s+/g, " ").trim() : "";
  x.define({
    kind: "test",
    name: title || name,
    node,
    body,
    flags: Flag.Test | (isCase ? Flag.TestCase : isGroup ? 0 : Flag.Fixture),
  });
}

function visitCall(x: Extractor, node: Node): void {
  const { tree } = x;
  const method = tree.child(node, "method");
  const receiver = tree.child(node, "receiver");
  const name = tree.text(method);
  const args = argumentsOf(x, node);
  const assigned = /assignment$/.test(tree.type(tree.parent(node))) && tree.fieldName(node) === "left";
  x.skip(method);
  if (!receiver && LOADS.test(name) && tree.type(args[0] ?? 0) === "string") {
    x.refer(args[0], "import", () => x.exprs.module((name === "require_relative" ? "./" : "") + literal(x, args[0])));
  }
  if (name === "new" && /constant|scope_resolution/.test(tree.type(receiver))) x.mark(receiver, "call", args);
  else if (SENDS.test(name) && /symbol$|^string$/.test(tree.type(args[0] ?? 0))) {
    // A socket's `send` takes a text too, so the method of that name is still looked for.
    x.refer(method, "call", () => methodAt(x, node, receiver, name), args);
    x.refer(args[0], "call", () => namedMethod(x, node), args.slice(1));
  } else if (!assigned) x.refer(method, "call", () => calleeOf(x, node), args);
  if (/^(?:public_)?method$/.test(name) && args.length === 1) x.refer(args[0], "read", () => namedMethod(x, node));
  if (!receiver && x.scope.def.kind === "cls") declareInClass(x, node, name, args);
  if (tree.child(node, "block") && (!receiver || tree.text(receiver) === "RSpec")) {
    declareTest(x, node, name, args[0] ?? 0);
  }
}

export const calls: Declarers = {
  call: visitCall,
  element_reference(x, node) {
    const { tree } = x;
    const assignment = tree.fieldName(node) === "left" ? tree.type(tree.parent(node)) : "";
    const [object, bracket] = [tree.child(node, "object"), tree.find(node, "[")];
    if (assignment !== "assignment") callImplicitly(x, bracket, object, "[]");
    if (assignment.endsWith("assignment")) callImplicitly(x, bracket, object, "[]=");
  },
  binary(x, node) {
    const operator = x.tree.child(node, "operator");
    const name = x.tree.text(operator);
    if (/^(?:&&|\|\||and|or)$/.test(name)) return;
    callImplicitly(x, operator, x.tree.child(node, "left"), [name, IMPLIED_BY.get(name) ?? []].flat());
  },
  // `&:name` calls that method of each item.
  block_argument(x, node) {
    const { tree, exprs } = x;
    const symbol = tree.child(node, 0);
    if (tree.type(symbol) !== "simple_symbol") return;
    const item = () => exprs.callbackParameter(calleeOf(x, tree.parent(tree.parent(node))), 0, 1, 0);
    x.refer(symbol, "call", () => exprs.member(item(), literal(x, symbol), Namespace.Call), []);
  },
  super: (x, node) => x.refer(node, "call", () => superMethod(x, node)),
  alias(x, node) {
    if (x.scope.def.kind === "cls") defineAlias(x, node, x.tree.child(node, "name"), x.tree.child(node, "alias"));
    x.skip(node);
  },
};
