// Kotlin's classes, objects, functions and properties.

import { Flag, isType } from "../../base/model.ts";
import type { DefinitionBuilder, Lazy } from "../../facts/builders.ts";
import type { Extractor } from "../../facts/extractor.ts";
import type { Declarers } from "../language.ts";
import type { Node } from "../../facts/tree.ts";
import { defineAnonymous, defineEnumConstant } from "../managed/anonymous.ts";
import { bindFormals, type Formal, tagOf } from "../managed/formals.ts";
import { flagsOf, type Marks, readMarks } from "../managed/marks.ts";
import { COMPANION, SINGLETON } from "../managed/members.ts";
import { arrayOf, constructorsFor } from "../managed/values.ts";
import { operations } from "./operations.ts";
import { declaredType, namedType, typesIn, unquoted } from "./types.ts";

function marksOf(x: Extractor, node: Node): Marks {
  return readMarks(x, x.tree.children(x.tree.find(node, "modifiers")));
}

function bindTypeParameters(x: Extractor, node: Node): string[] {
  const { tree } = x;
  const constraints = tree.children(tree.find(node, "type_constraints"));
  for (const constraint of constraints) x.skip(tree.find(constraint, "identifier"));
  return tree.children(tree.find(node, "type_parameters")).map((parameter) => {
    const name = tree.find(parameter, "identifier");
    const constraint = constraints.find((each) => tree.text(tree.find(each, "identifier")) === tree.text(name));
    x.bindTypeParameter(name, typesIn(x, constraint ?? parameter)[0]);
    return tree.text(name);
  });
}

/** A function's parameter has its modifiers and default beside it, and a class's has them inside. */
export function formalsOf(x: Extractor, list: Node): Formal[] {
  const { tree } = x;
  return tree.children(list).filter((node) => /^(?:class_)?parameter$/.test(tree.type(node))).map((node) => {
    const nameNode = tree.find(node, "identifier");
    const before = tree.previous(node);
    const modifiers = tree.type(before) === "parameter_modifiers" ? before : tree.find(node, "modifiers");
    const rest = /\bvararg\b/.test(tree.text(modifiers));
    const each = declaredType(x, node);
    return {
      node,
      nameNode,
      name: tree.text(nameNode),
      written: tree.text(typesIn(x, node)[0] ?? 0) + (rest ? "..." : ""),
      optional: rest || tree.find(node, "=") !== 0 || tree.type(tree.next(node)) === "=",
      passing: rest ? "rest" : "either",
      type: rest ? () => arrayOf(x, x.value(each)) : each,
    };
  });
}

function definePrimaryConstructor(x: Extractor, type: DefinitionBuilder, node: Node): void {
  const formals = formalsOf(x, x.tree.find(node, "class_parameters"));
  const tag = tagOf(formals);
  const flags = flagsOf(x, marksOf(x, node), true) | Flag.Constructor | Flag.Implicit;
  x.define({ kind: "method", name: "constructor", node, flags, tag, parameters: formals });
  const generated = marksOf(x, type.spec.node).words.has("data") ? Flag.Implicit : 0;
  for (const { node, nameNode: name, type } of formals) {
    if (x.tree.find(node, "val") || x.tree.find(node, "var")) {
      const marked = flagsOf(x, marksOf(x, node), true);
      const kind = marked & Flag.Override ? "method" : "field";
      x.define({ kind, name, node, type, flags: marked | generated | (kind === "method" ? Flag.Property : 0) });
    } else x.bind(name, { type });
  }
}

/** The types that a class or object derives from. */
function basesOf(x: Extractor, node: Node): Node[] {
  const { tree } = x;
  return tree.children(tree.find(node, "delegation_specifiers")).flatMap((specifier) => {
    return typesIn(x, specifier)[0] ?? typesIn(x, tree.child(specifier, -1))[0] ?? [];
  });
}

function defineType(x: Extractor, node: Node): void {
  const { tree } = x;
  const marks = marksOf(x, node);
  const form = tree.type(node);
  const def = x.define({
    kind: tree.find(node, "interface") ? "iface" : marks.words.has("enum") ? "enum" : "cls",
    name: tree.child(node, "name") || "Companion",
    node,
    body: tree.find(node, "class_body") || tree.find(node, "enum_class_body"),
    flags: flagsOf(x, marks, true) |
      (form === "companion_object" ? COMPANION : form === "object_declaration" ? SINGLETON : 0),
    bases: basesOf(x, node).map((base) => x.typed(base)),
  });
  def.spec.generics = bindTypeParameters(x, node);
  const constructor = tree.find(node, "primary_constructor");
  if (constructor) definePrimaryConstructor(x, def, constructor);
}

/** The type before the name of an extension. */
function receiverOf(x: Extractor, node: Node, name: Node): Node {
  return typesIn(x, node).find((type) => type < name) ?? 0;
}

function defineFunction(x: Extractor, node: Node): void {
  const { tree } = x;
  const name = tree.child(node, "name");
  const list = tree.find(node, "function_value_parameters");
  const body = tree.find(node, "function_body") || tree.find(node, "block");
  const receiver = receiverOf(x, node, name);
  const result = typesIn(x, node).find((type) => type > list) ?? 0;
  const member = isType(x.scope.def.kind);
  const quoted = tree.text(name).startsWith("`");
  x.skip(name);
  const formals = formalsOf(x, list);
  const def = x.define({
    kind: member ? "method" : "fn",
    name: quoted ? unquoted(tree.text(name)) : name || "constructor",
    node,
    body,
    flags: flagsOf(x, marksOf(x, node), true) | (!name ? Flag.Constructor : body ? 0 : Flag.Declaration) |
      (tree.text(name) === "main" ? Flag.Entry : 0),
    type: x.typed(result) || (tree.find(body, "=") && body),
    bases: receiver ? [x.typed(receiver)] : [],
    parameters: formals,
    tag: tagOf([...receiver ? [{ written: tree.text(receiver) }] : [], ...formals]),
  });
  def.spec.generics = bindTypeParameters(x, node);
  bindFormals(x, formals);
}

/** Binds a variable, or each of those that a value is taken apart into. */
export function bindVariables(x: Extractor, target: Node, value: Lazy, after: Node = 0): void {
  const { tree } = x;
  if (tree.type(target) === "variable_declaration") {
    x.bind(tree.find(target, "identifier"), { type: declaredType(x, target) || value, after });
  } else {
    tree.children(target).forEach((item, i) =>
      bindVariables(x, item, () => x.exprs.custom(operations.component, [x.value(value)], i), after)
    );
  }
}

function defineProperty(x: Extractor, node: Node): void {
  const { tree } = x;
  const target = tree.find(node, "variable_declaration") || tree.find(node, "multi_variable_declaration");
  const equals = tree.find(node, "=");
  const value = tree.find(node, "property_delegate") ||
    (equals && tree.children(node).find((child) => child > equals)) || 0;
  if (x.scope.kind !== "container" || tree.type(target) !== "variable_declaration") {
    return bindVariables(x, target, value, node);
  }
  const marks = marksOf(x, node);
  const holder = x.scope.def;
  const member = isType(holder.kind);
  const getter = tree.find(node, "getter");
  const receiver = receiverOf(x, node, target);
  const abstract = !getter && (holder.kind === "iface" || marks.words.has("abstract"));
  // What has code of its own, or takes part in overriding, is a function that is read.
  const computed = getter || abstract || tree.find(tree.find(node, "setter"), "function_body") ||
    marks.words.has("override") || marks.words.has("open");
  const [callableKind, storedKind] = member ? ["method", "field"] as const : ["fn", "var"] as const;
  const def = x.define({
    kind: computed ? callableKind : storedKind,
    name: tree.find(target, "identifier"),
    node,
    body: equals || value || getter,
    flags: flagsOf(x, marks, true) | (computed ? Flag.Property : 0) | (abstract ? Flag.Declaration : 0),
    type: declaredType(x, target) || value || tree.find(getter, "function_body"),
    bases: receiver ? [x.typed(receiver)] : [],
    tag: receiver ? tagOf([{ written: tree.text(receiver) }]) : undefined,
  });
  def.spec.generics = bindTypeParameters(x, node);
  if (computed) x.bind("field", { type: def.type });
}

/** What declares a type or a member. */
export const definitions: Declarers = {
  class_declaration: defineType,
  object_declaration: defineType,
  companion_object: defineType,
  function_declaration: defineFunction,
  secondary_constructor: defineFunction,
  property_declaration: defineProperty,
  setter(x, node) {
    const name = x.tree.find(node, "identifier");
    if (name) x.bind(name, { type: x.scope.def.type });
  },
  type_alias(x, node) {
    const flags = flagsOf(x, marksOf(x, node), true);
    const def = x.define({
      kind: "type",
      name: x.tree.child(node, "type"),
      node,
      flags,
      type: declaredType(x, node),
    });
    def.spec.generics = bindTypeParameters(x, node);
  },
  enum_entry(x, node) {
    const [name, args, body] = ["identifier", "value_arguments", "class_body"].map((type) => x.tree.find(node, type));
    defineEnumConstant(x, node, name, args, body);
  },
  object_literal(x, node) {
    const bases = basesOf(x, node);
    const body = x.tree.find(node, "class_body");
    if (body) defineAnonymous(x, node, body, x.tree.text(bases[0] ?? 0), bases.map((base) => x.typed(base)));
  },
  constructor_invocation(x, node) {
    const { tree } = x;
    const type = tree.child(node, 0);
    if (tree.type(tree.parent(node)) !== "delegation_specifier") return;
    const constructors = () => constructorsFor(x, x.exprs.instance(namedType(x, type)));
    x.refer(type, "call", constructors, tree.find(node, "value_arguments"));
  },
};
