// Java's types and their members.

import { Flag, type Kind } from "../../base/model.ts";
import { tokensOf } from "../common/nodes.ts";
import type { DefinitionBuilder } from "../../facts/builders.ts";
import type { Extractor } from "../../facts/extractor.ts";
import type { Declarers } from "../language.ts";
import type { Node } from "../../facts/tree.ts";
import { defineEnumConstant } from "../managed/anonymous.ts";
import { bindFormals, type Formal, tagOf } from "../managed/formals.ts";
import { flagsOf, type Marks, readMarks } from "../managed/marks.ts";
import { arrayOf } from "../managed/values.ts";
import { declaredType } from "./values.ts";

/** Serialization finds these by reflection. */
const REFLECTED = /^(?:serialVersionUID|(?:read|write)Object|readResolve|writeReplace|readObjectNoData|finalize)$/;

function marksOf(x: Extractor, node: Node): Marks {
  return readMarks(x, tokensOf(x.tree, x.tree.find(node, "modifiers")));
}

function memberFlags(x: Extractor, node: Node, name: Node): number {
  const implicit = REFLECTED.test(x.tree.text(name)) ? Flag.Implicit : 0;
  return flagsOf(x, marksOf(x, node), x.scope.def.kind === "iface") | implicit;
}

function bindTypeParameters(x: Extractor, node: Node): string[] {
  const { tree } = x;
  return tree.children(tree.child(node, "type_parameters")).map((parameter) => {
    const name = tree.find(parameter, "type_identifier");
    x.bindTypeParameter(name, tree.child(tree.find(parameter, "type_bound"), 0));
    return tree.text(name);
  });
}

function formalsOf(x: Extractor, list: Node): Formal[] {
  const { tree } = x;
  return tree.children(list).filter((node) => /^(?:formal|spread)_parameter$/.test(tree.type(node))).map((node) => {
    const declarator = tree.find(node, "variable_declarator");
    const nameNode = tree.child(declarator || node, "name");
    const written = tree.child(node, declarator ? Number(tree.type(node + 1) === "modifiers") : "type");
    const each = declaredType(x, written, node);
    return {
      node,
      nameNode,
      name: tree.text(nameNode),
      written: tree.text(written) + tree.text(tree.child(node, "dimensions")) + (declarator ? "..." : ""),
      optional: Boolean(declarator),
      passing: declarator ? "rest" : "position",
      type: declarator ? () => arrayOf(x, x.value(each)) : each,
    };
  });
}

/** Binds a list of parameters with declared types. */
export function bindParameters(x: Extractor, list: Node): Formal[] {
  const formals = formalsOf(x, list);
  bindFormals(x, formals);
  return formals;
}

/** A record's components are its accessors and, unless it writes that out, its canonical constructor. */
function defineComponents(x: Extractor, record: DefinitionBuilder, list: Node, body: Node): void {
  const { tree } = x;
  const components = bindParameters(x, list);
  const flags = record.flags & Flag.Public | Flag.Implicit;
  const methods = tree.findAll(body, "method_declaration").filter((node) =>
    !tree.child(tree.child(node, "parameters"), 0)
  );
  const written = new Set(methods.map((node) => tree.text(tree.child(node, "name"))));
  for (const { node, nameNode, name, type } of components) {
    if (!written.has(name)) x.define({ kind: "method", name: nameNode, node, type, flags, unbound: true });
  }
  const tag = tagOf(components);
  const others = tree.findAll(body, "constructor_declaration").map((node) =>
    tagOf(formalsOf(x, tree.child(node, "parameters")))
  );
  if (others.length > 0 && !others.includes(tag) && !tree.find(body, "compact_constructor_declaration")) {
    const { name } = record;
    x.define({ kind: "method", name, node: list, tag, parameters: components, flags: flags | Flag.Constructor });
  }
}

function typeOfKind(kind: Kind): Declarers[string] {
  return (x, node) => {
    const { tree } = x;
    const name = tree.child(node, "name");
    const body = tree.child(node, "body");
    const superclass = tree.child(tree.child(node, "superclass"), 0);
    const interfaces = tree.child(tree.child(node, "interfaces") || tree.find(node, "extends_interfaces"), 0);
    const bases = [superclass, ...tree.children(interfaces)].filter(Boolean);
    const flags = memberFlags(x, node, name) | (/\bTestCase$/.test(tree.text(superclass)) ? Flag.Test : 0);
    const def = x.define({ kind, name, node, body, flags, bases: bases.map((base) => x.typed(base)) });
    def.spec.generics = bindTypeParameters(x, node);
    for (const base of bases) x.mark(base, "extends");
    if (tree.child(node, "parameters")) defineComponents(x, def, tree.child(node, "parameters"), body);
  };
}

/** JUnit 3 finds tests by their names, and TestNG runs every public method of an annotated class. */
function conventionalFlags(x: Extractor, node: Node, name: string): number {
  const { words, annotations } = marksOf(x, node);
  const holder = x.scope.def;
  if (name === "main" && words.has("static")) return Flag.Entry;
  if (!(holder.flags & Flag.Test) || holder.flags & Flag.Local || words.has("static")) return 0;
  if (/^(?:setUp|tearDown)$/.test(name)) return Flag.Fixture;
  const runnable = words.has("public") && annotations.length === 0;
  const named = name.startsWith("test") && !x.tree.child(x.tree.child(node, "parameters"), 0);
  return runnable && (named || holder.flags & Flag.TestCase) ? Flag.TestCase : 0;
}

function defineMethod(x: Extractor, node: Node): void {
  const { tree } = x;
  const name = tree.child(node, "name");
  const body = tree.child(node, "body");
  const result = tree.child(node, "type");
  const flags = memberFlags(x, node, name) | (body ? 0 : Flag.Declaration) |
    (result ? conventionalFlags(x, node, tree.text(name)) : Flag.Constructor);
  const def = x.define({ kind: "method", name, node, body, flags, type: declaredType(x, result, node) });
  def.spec.generics = bindTypeParameters(x, node);
  const compact = tree.type(node) === "compact_constructor_declaration";
  const formals = compact
    ? formalsOf(x, tree.child(tree.parent(tree.parent(node)), "parameters"))
    : bindParameters(x, tree.child(node, "parameters"));
  def.parameters = formals;
  def.spec.tag = tagOf(formals);
}

function defineFields(x: Extractor, node: Node): void {
  const { tree } = x;
  const declarators = tree.children(node, "declarator");
  const { words } = marksOf(x, node);
  const constant = x.scope.def.kind === "iface" || (words.has("static") && words.has("final"));
  declarators.forEach((declarator, i) => {
    const name = tree.child(declarator, "name");
    x.define({
      kind: "field",
      name,
      node: declarators.length === 1 ? node : declarator,
      outer: i === 0 ? node : 0,
      body: tree.find(declarator, "="),
      flags: memberFlags(x, node, name) | (constant ? Flag.Static | Flag.Constant : 0),
      type: declaredType(x, tree.child(node, "type"), declarator),
    });
  });
}

/** What declares a type or a member. */
export const definitions: Declarers = {
  class_declaration: typeOfKind("cls"),
  record_declaration: typeOfKind("cls"),
  interface_declaration: typeOfKind("iface"),
  annotation_type_declaration: typeOfKind("iface"),
  enum_declaration: typeOfKind("enum"),
  method_declaration: defineMethod,
  constructor_declaration: defineMethod,
  compact_constructor_declaration: defineMethod,
  annotation_type_element_declaration: defineMethod,
  field_declaration: defineFields,
  constant_declaration: defineFields,
  enum_constant(x, node) {
    const [name, args, body] = ["name", "arguments", "body"].map((field) => x.tree.child(node, field));
    defineEnumConstant(x, node, name, args, body);
  },
};
