// Dart's types, functions and fields.

import { Flag, type Kind } from "../../base/model.ts";
import type { Lazy, ParameterSpec } from "../../facts/builders.ts";
import { Namespace } from "../../facts/expr.ts";
import type { Extractor } from "../../facts/extractor.ts";
import { type Node, ROOT, type Tree } from "../../facts/tree.ts";
import { selfAt } from "../common/values.ts";
import type { Declarers } from "../language.ts";
import { declaredIn, typesIn } from "./values.ts";

function isMember({ scope }: Extractor): boolean {
  return scope.kind === "container" && scope.def.index !== 0;
}

/** A name with an underscore is private to its library, which may have several files. */
function flagsOf(x: Extractor, node: Node, name: Node): number {
  const { tree } = x;
  let flags = tree.find(node, "static") ? Flag.Static : 0;
  for (let at = tree.previous(node); tree.isComment(at) || tree.type(at) === "annotation"; at = tree.previous(at)) {
    if (tree.text(at) === "@override") flags |= Flag.Override;
  }
  if (!tree.text(name).startsWith("_")) return flags | Flag.Public;
  const isAlone = !isMember(x) && !tree.find(ROOT, "part_directive") && !tree.find(ROOT, "part_of_directive");
  return flags | (isAlone ? Flag.Private : 0);
}

function typeParametersOf(tree: Tree, node: Node): Node[] {
  return tree.findAll(tree.find(node, "type_parameters"), "type_parameter");
}

function genericsOf(tree: Tree, node: Node): string[] {
  return typeParametersOf(tree, node).map((parameter) => tree.text(tree.find(parameter, "type_identifier")));
}

function bindGenerics(x: Extractor, node: Node): void {
  for (const parameter of typeParametersOf(x.tree, node)) {
    const [bound = 0] = typesIn(x.tree, x.tree.find(parameter, "type_bound"));
    x.bindTypeParameter(x.tree.find(parameter, "type_identifier"), bound);
  }
}

/** The class that a class extends. */
function superclassOf(tree: Tree, type: Node): Node {
  return typesIn(tree, tree.find(type, "superclass"))[0] ?? 0;
}

function declareType(x: Extractor, node: Node, kind: Kind): void {
  const { tree } = x;
  const head = tree.find(node, "mixin_application_class") || node;
  const name = tree.find(head, "identifier");
  const extended = tree.find(head, "superclass") || tree.find(head, "mixin_application") || head;
  // The last mixin is searched first.
  const bases = [
    ...typesIn(tree, tree.find(extended, "mixins")).reverse(),
    ...typesIn(tree, extended),
    ...[extended, head].slice(extended === head ? 1 : 0).flatMap((part) =>
      typesIn(tree, tree.find(part, "interfaces"))
    ),
  ];
  for (const base of bases) x.mark(base, "extends");
  const body = tree.child(node, "body") || tree.find(node, "class_body");
  x.define({ kind, name, node, body, bases, generics: genericsOf(tree, head), flags: flagsOf(x, node, name) });
  bindGenerics(x, head);
}

function declareExtension(x: Extractor, node: Node): void {
  const { tree } = x;
  const [type = 0] = typesIn(tree, node);
  const name = /\w*$/.exec(tree.text(tree.type(type) === "generic_type" ? tree.child(type, 0) : type))![0] ||
    "Function";
  const own = tree.child(node, "name");
  x.skip(own);
  const [body, generics] = [tree.child(node, "body"), genericsOf(tree, node)];
  x.define({ kind: "ext", name, node, body, generics, tag: tree.text(own), owner: { name, type }, flags: Flag.Public });
  bindGenerics(x, node);
}

/** The field of the type around a node. */
function fieldAt(x: Extractor, name: Node): Lazy {
  return () => x.exprs.member(selfAt(x, name), x.tree.text(name), Namespace.Value);
}

function bindParameter(x: Extractor, node: Node, passed: Lazy): ParameterSpec {
  const { tree } = x;
  const list = tree.parent(node);
  const isNamed = tree.type(list + 1) === "{";
  const optional = tree.type(list) === "optional_formal_parameters" && tree.type(tree.previous(node)) !== "required";
  const field = tree.find(node, "constructor_param") || tree.find(node, "super_formal_parameter");
  const name = tree.find(field || node, "identifier");
  const inner = tree.find(node, "formal_parameter_list");
  const takes = () => tree.findAll(inner, "formal_parameter").map((one) => x.value(declaredIn(x, one)));
  const type = field
    ? fieldAt(x, name)
    : inner
    ? () => x.exprs.function(takes(), x.value(declaredIn(x, node)))
    : declaredIn(x, node);
  for (const one of tree.findAll(inner, "formal_parameter")) x.skip(tree.find(one, "identifier"));
  if (field) {
    x.skip(name);
    x.refer(name, "write", type);
  } else x.bind(name, { type, value: passed });
  return { name: tree.text(name), optional, passing: isNamed ? "keyword" : "position", type };
}

/** Declares the parameters in a list. `passed` gives what a closure's caller hands to each. */
export function bindParameters(
  x: Extractor,
  list: Node,
  passed: (position: number) => Lazy = () => 0,
): ParameterSpec[] {
  const { tree } = x;
  return [list, tree.find(list, "optional_formal_parameters")].flatMap((part) => tree.findAll(part, "formal_parameter"))
    .map((parameter, position) => bindParameter(x, parameter, passed(position)));
}

function nameIn(tree: Tree, signature: Node): Node {
  return tree.type(signature) === "operator_signature"
    ? tree.next(tree.find(signature, "operator"))
    : tree.findAll(signature, "identifier").findLast((name) => name < tree.find(signature, "formal_parameter_list")) ??
      tree.child(signature, "name");
}

function declareFunction(x: Extractor, node: Node): void {
  const { tree } = x;
  const signature = tree.children(node).find((child) => tree.type(child).endsWith("_signature")) ?? 0;
  const sort = tree.type(signature);
  const [name, body] = [nameIn(tree, signature), tree.find(node, "function_body")];
  if (!name) return;
  const isConstructor = sort.includes("constructor");
  const isMain = !isMember(x) && tree.text(name) === "main";
  const flags = flagsOf(x, node, name) | (isMain ? Flag.Entry : 0) |
    (isConstructor ? Flag.Constructor | Flag.Static : body || !isMember(x) ? 0 : Flag.Declaration) |
    (/^[gs]etter/.test(sort) ? Flag.Property : sort === "operator_signature" ? Flag.Implicit : 0);
  const def = x.define({
    kind: isMember(x) ? "method" : "fn",
    name,
    node,
    body: tree.find(node, "initializers") || body,
    flags,
    type: declaredIn(x, signature),
    generics: genericsOf(tree, signature),
    tag: /^[gs]et/.exec(sort)?.[0],
  });
  bindGenerics(x, signature);
  def.parameters = bindParameters(x, tree.find(signature, "formal_parameter_list"));
  if (sort.startsWith("redirecting")) x.mark(tree.child(signature, -1), "call");
}

/** `super(…)`, `this.named(…)` and their like, after a constructor's colon. */
function declareDelegation(x: Extractor, node: Node): void {
  const { tree, exprs } = x;
  const [keyword, name, args] = [tree.child(node, 0), tree.find(node, "identifier"), tree.find(node, "arguments")];
  const own = x.typeAround(node);
  if (!args || !own) return;
  const base = superclassOf(tree, own.spec.node);
  const named = tree.type(base) === "generic_type" ? tree.child(base, 0) : base;
  const type = () => tree.type(keyword) === "this" ? exprs.defined(own) : x.value(named);
  x.skip(name);
  x.refer(name || keyword, "call", () => name ? exprs.member(type(), tree.text(name), Namespace.Call) : type(), args);
}

function declareVariables(x: Extractor, node: Node): void {
  const { tree } = x;
  const all = tree.children(node).filter((one) =>
    /^(?:static_final_declaration|initialized_identifier)$/.test(tree.type(one))
  );
  const kind = isMember(x) ? "field" : "var";
  const { scope } = x;
  for (const one of all) {
    const [name, value] = [tree.child(one, 0), tree.child(one, 1)];
    const flags = flagsOf(x, node, name) | (tree.find(node, "const_builtin") ? Flag.Constant : 0);
    x.define({ kind, name, node: all.length > 1 ? one : node, body: value, flags, type: declaredIn(x, node) || value });
    if (all.length > 1) x.scope = scope;
  }
}

export const definitions: Declarers = {
  class_definition: (x, node) => declareType(x, node, "cls"),
  mixin_declaration: (x, node) => declareType(x, node, "iface"),
  enum_declaration: (x, node) => declareType(x, node, "enum"),
  extension_declaration: declareExtension,
  function: declareFunction,
  variables: declareVariables,
  initializer_list_entry: declareDelegation,
  redirection: declareDelegation,
  field_initializer(x, node) {
    const name = x.tree.find(node, "identifier");
    x.skip(name);
    x.refer(name, "write", fieldAt(x, name));
  },
  enum_constant(x, node) {
    const name = x.tree.child(node, "name");
    x.define({ kind: "field", name, node, flags: flagsOf(x, node, name) | Flag.Static | Flag.Constant });
  },
  type_alias(x, node) {
    const { tree } = x;
    const [types, equals] = [typesIn(tree, node), tree.find(node, "=")];
    const name = (equals ? types[0] : types.at(-1)) ?? 0;
    const type = equals ? types[1] : 0;
    x.define({ kind: "type", name, node, type, generics: genericsOf(tree, node), flags: flagsOf(x, node, name) });
    bindGenerics(x, node);
    bindParameters(x, tree.find(node, "formal_parameter_list"));
  },
};
