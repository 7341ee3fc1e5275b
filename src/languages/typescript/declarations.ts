// Functions, classes and TypeScript's types.

import { Flag } from "../../base/model.ts";
import type { DefinitionBuilder } from "../../facts/builders.ts";
import type { Extractor } from "../../facts/extractor.ts";
import type { Declarers } from "../language.ts";
import type { Node, Tree } from "../../facts/tree.ts";
import {
  bindParameters,
  bindTypeParameters,
  defineFunction,
  implemented,
  usedAsValue,
  visitClosure,
} from "./functions.ts";
import { bare, isClosure, statementOf, stringOf } from "./values.ts";
import { exposure, isExportsObject, objectHolder } from "./variables.ts";
import { documentedType } from "./jsdoc.ts";
import { prototypeOwner } from "./prototypes.ts";

/** The name of an interface's call signatures. */
export const CALL_SIGNATURE = "()";
const MAX_CALL_SIGNATURES = 6;

function memberFlags(tree: Tree, node: Node, name: Node): number {
  const access = tree.text(tree.find(node, "accessibility_modifier"));
  const hidden = access === "private" || tree.type(name) === "private_property_identifier";
  return (hidden ? Flag.Private : access === "protected" ? 0 : Flag.Public) |
    (tree.find(node, "static") ? Flag.Static : 0) |
    (tree.find(node, "override_modifier") ? Flag.Override : 0) |
    (tree.find(node, "get") || tree.find(node, "set") ? Flag.Property : 0) |
    (tree.type(name) === "computed_property_name" ? Flag.Implicit : 0);
}

/** Binds the parameters of a signature that defines nothing, so that they are not taken for references. */
function passOver(x: Extractor, node: Node): void {
  x.skip(x.tree.child(node, "name"));
  x.open("function");
  bindTypeParameters(x, node);
  bindParameters(x, node);
}

/** Whether a signature only types an overload of the definition that follows it. */
function isOverload(x: Extractor, node: Node): boolean {
  const { tree } = x;
  let next = tree.next(exposure(x, node).outer);
  while (next && (!tree.isNamed(next) || x.rule(next).decorator)) next = tree.next(next);
  next = tree.child(next, "declaration") || next;
  if (tree.type(next) === "ambient_declaration") next = tree.child(next, 0);
  return /function|method/.test(tree.type(next)) &&
    tree.text(tree.child(next, "name")) === tree.text(tree.child(node, "name"));
}

/** Whether a member is written directly in the definition being visited, not in a type nested in it. */
function isOwnMember(x: Extractor, node: Node): boolean {
  const { tree } = x;
  let holder = tree.parent(tree.parent(node));
  while (/^(?:intersection|union|parenthesized)_type$/.test(tree.type(holder))) holder = tree.parent(holder);
  return holder === x.scope.def.spec.node && x.scope.def !== x.module;
}

function declareFunction(x: Extractor, node: Node): void {
  const { outer, flags } = exposure(x, node);
  const bodiless = x.tree.type(node) === "function_signature";
  if (bodiless && isOverload(x, node)) return passOver(x, node);
  defineFunction(x, {
    kind: "fn",
    name: x.tree.child(node, "name"),
    node,
    outer,
    flags: flags | (bodiless ? Flag.Declaration : 0),
  });
}

function declareMethod(x: Extractor, node: Node): void {
  const { tree } = x;
  const name = tree.child(node, "name");
  const bodiless = tree.type(node) !== "method_definition";
  if (bodiless && (isOverload(x, node) || !isOwnMember(x, node))) return passOver(x, node);
  const inObject = tree.type(tree.parent(node)) === "object";
  const exported = inObject && isExportsObject(tree, tree.parent(node));
  const holder = x.scope.def;
  const constructs = !inObject && tree.text(name) === "constructor";
  const flags = memberFlags(tree, node, name) | (constructs ? Flag.Constructor : 0) | (bodiless ? Flag.Declaration : 0);
  const owner = inObject ? prototypeOwner(x, tree.parent(node)) : undefined;
  const anonymous = inObject && !owner && !objectHolder(x, tree.parent(node));
  if (anonymous && !exported) usedAsValue(x, name, node);
  const def = defineFunction(x, {
    kind: exported ? "fn" : "method",
    name: stringOf(tree, name) ?? name,
    node,
    flags,
    owner,
    unbound: anonymous,
    bases: anonymous ? implemented(x, tree.parent(node)) : [],
  });
  if (inObject && !anonymous && !owner) holder.scope.bindings?.delete(def.name);
  if (constructs) defineParameterProperties(x, node, holder);
}

/** A constructor's parameter with a modifier is a field too. */
function defineParameterProperties(x: Extractor, node: Node, holder: DefinitionBuilder): void {
  const { tree } = x;
  for (const parameter of tree.children(tree.child(node, "parameters"))) {
    if (!tree.find(parameter, "accessibility_modifier") && !tree.find(parameter, "readonly")) continue;
    const pattern = tree.child(parameter, "pattern");
    const span = { start: tree.start(parameter), end: tree.end(parameter) };
    const type = x.typed(tree.child(parameter, "type")) || tree.child(parameter, "value");
    x.later(() =>
      x.define({
        kind: "field",
        name: tree.text(pattern),
        node: pattern,
        span,
        parent: holder,
        type,
        flags: memberFlags(tree, parameter, pattern),
      })
    );
  }
}

function declareField(x: Extractor, node: Node): void {
  const { tree } = x;
  if (!isOwnMember(x, node)) return;
  const key = tree.child(node, "name") || tree.child(node, "property");
  const name = stringOf(tree, key) ?? key;
  const value = tree.child(node, "value");
  const flags = memberFlags(tree, node, key);
  const closure = bare(tree, value);
  const span = tree.type(tree.next(node)) === ";"
    ? { start: tree.start(node), end: tree.end(tree.next(node)) }
    : undefined;
  if (isClosure(tree, closure)) {
    x.define({ kind: "method", name, node, span, body: tree.child(closure, "body"), flags });
  } else {
    const field = x.define({
      kind: "field",
      name,
      node,
      span,
      body: value,
      flags,
      type: x.typed(tree.child(node, "type")) || documentedType(x, node, "type"),
    });
    field.values.push(value);
  }
}

function addBases(x: Extractor, def: DefinitionBuilder, clause: Node): void {
  const { tree } = x;
  for (const base of tree.children(clause)) {
    if (tree.type(base).endsWith("_clause")) addBases(x, def, base);
    else if (tree.type(base) !== "type_arguments") {
      x.mark(tree.type(base) === "generic_type" ? tree.child(base, "name") : base, "extends");
      const args = tree.type(tree.next(base)) === "type_arguments" ? tree.children(tree.next(base)) : [];
      def.bases.push(() => x.exprs.instance(x.value(base), args.map((arg) => x.value(arg))));
      addMixedIn(x, def, base);
    }
  }
}

/** A mixin function gives a subclass of the class that it is passed. */
function addMixedIn(x: Extractor, def: DefinitionBuilder, base: Node): void {
  const { tree } = x;
  for (const argument of tree.type(base) === "call_expression" ? tree.children(tree.child(base, "arguments")) : []) {
    const isCall = tree.type(argument) === "call_expression";
    if (isCall || /(?:^|\.)[A-Z][\w$]*$/.test(tree.text(argument))) def.bases.push(x.typed(argument));
    addMixedIn(x, def, argument);
  }
}

function declareType(kind: "cls" | "iface" | "enum" | "ns"): Declarers[string] {
  return (x, node) => {
    const { tree } = x;
    const name = tree.child(node, "name");
    const named = x.scope.def.spec.node === node;
    if (named) x.skip(name);
    const def = named ? x.scope.def : x.define({
      ...exposure(x, statementOf(tree, node)),
      kind,
      name: stringOf(tree, name) ?? (name || "default"),
      node,
      body: tree.child(node, "body"),
    });
    def.spec.generics = bindTypeParameters(x, node);
    addBases(x, def, tree.find(node, "class_heritage") || tree.find(node, "extends_type_clause"));
    // A namespace's body is its own scope, not a block.
    if (kind === "ns") x.flatten(tree.child(node, "body"));
    if (kind !== "enum") return;
    for (const item of tree.children(tree.child(node, "body"))) {
      const key = tree.child(item, "name") || item;
      x.define({
        kind: "field",
        name: stringOf(tree, key) ?? key,
        node: item,
        flags: Flag.Public | Flag.Constant | Flag.Static,
      });
    }
  };
}

function declareAlias(x: Extractor, node: Node): void {
  const { tree } = x;
  const value = tree.child(node, "value");
  const def = x.define({ ...exposure(x, node), kind: "type", name: tree.child(node, "name"), node, body: value });
  def.spec.generics = bindTypeParameters(x, node);
  const partsOf = (type: Node): Node[] =>
    /^(?:intersection|union|parenthesized)_type$/.test(tree.type(type)) ? tree.children(type).flatMap(partsOf) : [type];
  const parts = partsOf(value);
  // With members of its own it is a type that extends the other parts; otherwise it only names them.
  if (!parts.some((part) => tree.type(part) === "object_type")) def.type = x.typed(value);
  else for (const part of parts) if (tree.type(part) !== "object_type") def.bases.push(x.typed(part));
}

/** Whether a call signature is among the first few of its type. */
function isEarlySignature(tree: Tree, node: Node): boolean {
  let earlier = 0;
  for (let at = tree.previous(node); at && earlier < MAX_CALL_SIGNATURES; at = tree.previous(at)) {
    if (tree.type(at) === "call_signature") earlier++;
  }
  return earlier < MAX_CALL_SIGNATURES;
}

export const declarations: Declarers = {
  function_declaration: declareFunction,
  generator_function_declaration: declareFunction,
  function_signature: declareFunction,
  arrow_function: visitClosure,
  function_expression: visitClosure,
  generator_function: visitClosure,
  method_definition: declareMethod,
  method_signature: declareMethod,
  abstract_method_signature: declareMethod,
  public_field_definition: declareField,
  field_definition: declareField,
  property_signature: declareField,
  class_declaration: declareType("cls"),
  abstract_class_declaration: declareType("cls"),
  class: declareType("cls"),
  interface_declaration: declareType("iface"),
  enum_declaration: declareType("enum"),
  internal_module: declareType("ns"),
  module: declareType("ns"),
  type_alias_declaration: declareAlias,
  function_type: passOver,
  constructor_type: passOver,
  construct_signature: passOver,
  call_signature(x, node) {
    if (!isOwnMember(x, node) || !isEarlySignature(x.tree, node)) return passOver(x, node);
    defineFunction(x, { kind: "method", name: CALL_SIGNATURE, node, flags: Flag.Declaration | Flag.Implicit });
  },
  index_signature: (x, node) => x.skip(x.tree.child(node, "name")),
  mapped_type_clause: (x, node) => x.bindTypeParameter(x.tree.child(node, "name")),
  infer_type: (x, node) => x.bindTypeParameter(x.tree.child(node, 0)),
  decorator: (x, node) => x.mark(x.tree.child(node, 0), "call"),
};
