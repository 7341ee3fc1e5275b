// Ruby's classes, modules, methods and blocks.

import { Flag, type Parameter } from "../../base/model.ts";
import type { Lazy, ParameterSpec, Scope } from "../../facts/builders.ts";
import { UNKNOWN } from "../../facts/expr.ts";
import type { Extractor } from "../../facts/extractor.ts";
import type { Declarers } from "../language.ts";
import type { Node } from "../../facts/tree.ts";
import { calleeOf, methodAt } from "./values.ts";

/** Operators, and the methods that the language calls. */
const CALLED_IMPLICITLY = /^\W|^(?:to_s|each|inspect|method_missing|included|extended|inherited)$/;

/** The scopes in which a bare `private` or `protected` is in force. */
const hidden = new WeakSet<Scope>();

/** The flags that its place gives a method. Ruby's private methods can be called from subclasses, so none is Private. */
export function placeFlags(x: Extractor, node: Node): number {
  const { tree } = x;
  const singleton = tree.type(node) === "singleton_method" ||
    tree.type(tree.parent(tree.parent(node))) === "singleton_class";
  const marked = /^(?:private|protected)/.test(tree.text(tree.child(tree.parent(tree.parent(node)), "method")));
  return (singleton ? Flag.Static : 0) | (marked || (hidden.has(x.scope) && !singleton) ? 0 : Flag.Public);
}

function declareType(x: Extractor, node: Node): void {
  const { tree } = x;
  const names: Node[] = [];
  for (let name = tree.child(node, "name"); name; name = tree.child(name, "scope")) {
    names.unshift(tree.child(name, "name") || name);
  }
  x.skip(tree.child(node, "name"));
  const base = tree.child(tree.child(node, "superclass"), 0);
  const body = tree.child(node, "body") || tree.find(node, "end");
  const testFlag = /Test(?:Case)?$|Spec$/.test(tree.text(base)) ? Flag.Test : 0;
  for (const name of names) {
    // `class A::B` reopens A in passing.
    const flags = name === names.at(-1) ? testFlag : Flag.Declaration;
    x.define({ kind: "cls", name, node, body, flags: flags | Flag.Public });
  }
  if (!base) return;
  x.scope.def.bases.push(base);
  x.mark(base, "extends");
}

function passingOf(type: string): Parameter["passing"] {
  if (type === "hash_splat_parameter") return "keywords";
  if (/splat|forward/.test(type)) return "rest";
  return type === "keyword_parameter" ? "keyword" : "position";
}

function bindParameters(x: Extractor, list: Node, implied: (position: number) => Lazy): ParameterSpec[] {
  const { tree } = x;
  return tree.children(list).flatMap((item, position): ParameterSpec | [] => {
    const type = tree.type(item);
    if (type === "destructured_parameter") bindParameters(x, item, () => 0);
    const name = type === "identifier" ? item : tree.child(item, "name");
    const value = tree.child(item, "value");
    if (name) x.bind(name, { value: value || implied(position) });
    if (type === "block_parameter") return [];
    const passing = passingOf(type);
    return { name: tree.text(name || item), optional: value !== 0 || /splat|forward/.test(type), passing };
  });
}

function testFlags(name: string): number {
  if (name.startsWith("test_")) return Flag.TestCase;
  return name === "setup" || name === "teardown" ? Flag.Fixture : 0;
}

function declareMethod(x: Extractor, node: Node): void {
  const { tree } = x;
  const name = tree.child(node, "name");
  const text = tree.text(name);
  const holder = x.scope.def;
  const tested = holder.flags & Flag.Test ? testFlags(text) : 0;
  const special = text === "initialize" ? Flag.Constructor : CALLED_IMPLICITLY.test(text) ? Flag.Implicit : 0;
  const body = tree.child(node, "body");
  const flags = placeFlags(x, node) | tested | special;
  const def = x.define({
    kind: holder.kind === "cls" ? "method" : "fn",
    name,
    node,
    body: body || tree.find(node, "end"),
    flags,
  });
  def.parameters = bindParameters(x, tree.child(node, "parameters"), () => 0);
  if (!special) x.returns(tree.type(body) === "body_statement" ? tree.child(body, -1) : body);
}

function declareBlock(x: Extractor, node: Node): void {
  const call = x.tree.parent(node);
  bindParameters(
    x,
    x.tree.child(node, "parameters"),
    (position) => () =>
      x.tree.type(call) === "call" ? x.exprs.callbackParameter(calleeOf(x, call), 0, 1, position) : UNKNOWN,
  );
  if (x.scope === x.scope.def.scope) x.returns(x.tree.child(x.tree.child(node, "body"), -1));
}

export const definitions: Declarers = {
  class: declareType,
  module: declareType,
  method: declareMethod,
  singleton_method: declareMethod,
  block: declareBlock,
  do_block: declareBlock,
  lambda: declareBlock,
  return: (x, node) => x.returns(x.tree.child(x.tree.child(node, 0), 0)),
  identifier(x, node) {
    const name = x.tree.text(node);
    const binding = x.bindingOf(name, node);
    if (binding && !binding.def) return;
    x.skip(node);
    if (name === "private" || name === "protected") hidden.add(x.scope);
    else if (name === "public") hidden.delete(x.scope);
    else x.refer(node, "call", () => methodAt(x, node, 0, name), []);
  },
};
