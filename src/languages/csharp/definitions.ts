// C#'s types and their members.

import { Flag, type Kind } from "../../base/model.ts";
import { tokensOf } from "../common/nodes.ts";
import type { DefinitionBuilder } from "../../facts/builders.ts";
import type { Extractor } from "../../facts/extractor.ts";
import type { Declarers } from "../language.ts";
import type { Node } from "../../facts/tree.ts";
import { bindFormals, type Formal, tagOf } from "../managed/formals.ts";
import { flagsOf, type Marks, readMarks } from "../managed/marks.ts";
import { isExtension } from "./extensions.ts";
import { declaredType, INDEXER } from "./values.ts";

/** The language calls these for `using`, `foreach`, `await` and deconstruction. */
const PATTERN_METHOD = /^(?:Dispose(?:Async)?|Get(?:Async)?Enumerator|MoveNext|GetAwaiter|Deconstruct)$/;

function marksOf(x: Extractor, node: Node): Marks {
  const { tree } = x;
  const attributes = tree.findAll(node, "attribute_list").flatMap((list) => tree.findAll(list, "attribute"));
  return readMarks(x, [...attributes, ...tree.findAll(node, "modifier")]);
}

function memberFlags(x: Extractor, node: Node): number {
  const { def } = x.scope;
  const flags = flagsOf(x, marksOf(x, node), def.kind === "iface") |
    (x.tree.find(node, "explicit_interface_specifier") ? Flag.Override : 0);
  // The other parts of a partial type see what is private.
  return flags & Flag.Private && marksOf(x, def.spec.node).words.has("partial") ? flags & ~Flag.Private : flags;
}

function bindTypeParameters(x: Extractor, node: Node): string[] {
  const { tree } = x;
  const clauses = tree.findAll(node, "type_parameter_constraints_clause");
  return tree.children(tree.find(node, "type_parameter_list")).map((parameter) => {
    const name = tree.child(parameter, "name");
    const clause = clauses.find((each) => tree.text(tree.child(each, 0)) === tree.text(name)) ?? 0;
    x.bindTypeParameter(name, tree.children(clause).map((each) => tree.child(each, "type")).find(Boolean));
    return tree.text(name);
  });
}

/** A `params` parameter has no node of its own: its type and name lie in the list. */
export function formalsOf(x: Extractor, list: Node): Formal[] {
  const { tree } = x;
  return [...tree.findAll(list, "parameter"), ...tree.child(list, "name") ? [list] : []].map((node) => {
    const nameNode = tree.child(node, "name");
    const type = tree.child(node, "type");
    const rest = node === list || tree.text(tree.find(node, "modifier")) === "params";
    return {
      node,
      nameNode,
      name: tree.text(nameNode),
      written: tree.text(type),
      optional: rest || tree.find(node, "=") !== 0,
      passing: rest ? "rest" : "either",
      type: declaredType(x, type),
    };
  });
}

function setParameters(def: DefinitionBuilder, formals: Formal[]): void {
  def.parameters = formals;
  def.spec.tag = tagOf(formals);
}

function definePrimaryConstructor(x: Extractor, type: DefinitionBuilder, list: Node, isRecord: boolean): void {
  const formals = formalsOf(x, list);
  const flags = type.flags & Flag.Public | Flag.Implicit;
  setParameters(x.define({ kind: "method", name: type.name, node: list, flags: flags | Flag.Constructor }), formals);
  for (const { node, nameNode: name, type: value } of formals) {
    if (isRecord && node !== list) x.define({ kind: "field", name, node, type: value, flags });
    else x.bind(name, { type: value });
  }
}

function typeOfKind(usual: Kind): Declarers[string] {
  return (x, node) => {
    const { tree } = x;
    const kind = tree.find(node, "struct") ? "struct" : usual;
    const bases = tree.children(kind === "enum" ? 0 : tree.find(node, "base_list"))
      .filter((base) => tree.type(base) !== "argument_list")
      .map((base) => tree.type(base) === "primary_constructor_base_type" ? tree.child(base, 0) : base);
    const def = x.define({
      kind,
      name: tree.child(node, "name"),
      node,
      body: tree.child(node, "body"),
      flags: memberFlags(x, node),
      bases: bases.map((base) => x.typed(base)),
    });
    def.spec.generics = bindTypeParameters(x, node);
    if (def.spec.generics.length > 0) def.spec.tag = def.spec.generics.join();
    for (const base of bases) x.mark(base, "extends");
    const list = tree.find(node, "parameter_list");
    if (list) definePrimaryConstructor(x, def, list, tree.type(node) === "record_declaration");
  };
}

/** The name of anything with parameters, and the flags that come with its form. */
function formOf(x: Extractor, node: Node, flags: number): [name: Node | string, flags: number] {
  const { tree } = x;
  const name = tree.child(node, "name");
  switch (tree.type(node)) {
    case "constructor_declaration":
      return flags & Flag.Static ? [`static ${tree.text(name)}`, Flag.Implicit] : [name, Flag.Constructor];
    case "destructor_declaration":
      return [`~${tree.text(name)}`, Flag.Implicit];
    case "operator_declaration":
      return [`operator${tree.text(tree.child(node, "operator"))}`, Flag.Implicit];
    case "conversion_operator_declaration":
      return [`operator ${tree.text(tree.child(node, "type"))}`, Flag.Implicit];
    case "indexer_declaration":
      return [INDEXER, Flag.Implicit];
    default:
      if (tree.text(name) === "Main" && flags & Flag.Static) return [name, Flag.Entry];
      return [name, PATTERN_METHOD.test(tree.text(name)) ? Flag.Implicit : 0];
  }
}

function bodyOf({ tree }: Extractor, node: Node): Node {
  return tree.child(node, "body") || tree.child(node, "accessors") || tree.child(node, "value");
}

function defineMethod(x: Extractor, node: Node): void {
  const { tree } = x;
  const local = tree.type(node) === "local_function_statement";
  const marked = local ? Flag.Private : memberFlags(x, node);
  const [name, formFlags] = formOf(x, node, marked);
  const body = bodyOf(x, node);
  x.skip(tree.child(node, "name"));
  const def = x.define({
    kind: local ? "fn" : "method",
    name,
    node,
    body,
    flags: marked | formFlags | (body ? 0 : Flag.Declaration),
    type: declaredType(x, tree.child(node, "returns") || tree.child(node, "type")),
  });
  def.spec.generics = bindTypeParameters(x, node);
  const formals = formalsOf(x, tree.child(node, "parameters"));
  bindFormals(x, formals);
  setParameters(def, formals);
  if (!isExtension(x, node)) return;
  def.bases.push(formals[0].type ?? 0);
  def.parameters = formals.slice(1);
}

function defineProperty(x: Extractor, node: Node): void {
  const { tree } = x;
  const type = declaredType(x, tree.child(node, "type"));
  const declared = x.scope.def.kind === "iface" || marksOf(x, node).words.has("abstract");
  const flags = memberFlags(x, node) | Flag.Property | (declared && !tree.child(node, "value") ? Flag.Declaration : 0);
  x.define({ kind: "method", name: tree.child(node, "name"), node, body: bodyOf(x, node), type, flags });
}

function defineFields(x: Extractor, node: Node): void {
  const { tree } = x;
  const declaration = tree.find(node, "variable_declaration");
  const declarators = tree.findAll(declaration, "variable_declarator");
  const { words } = marksOf(x, node);
  const flags = memberFlags(x, node) | (words.has("static") && words.has("readonly") ? Flag.Constant : 0);
  declarators.forEach((declarator, i) =>
    x.define({
      kind: "field",
      name: tree.child(declarator, "name"),
      node: declarators.length === 1 ? node : declarator,
      outer: i === 0 ? node : 0,
      body: tree.find(declarator, "="),
      flags,
      type: declaredType(x, tree.child(declaration, "type")),
    })
  );
}

/** What declares a type or a member. */
export const definitions: Declarers = {
  class_declaration: typeOfKind("cls"),
  record_declaration: typeOfKind("cls"),
  struct_declaration: typeOfKind("struct"),
  interface_declaration: typeOfKind("iface"),
  enum_declaration: typeOfKind("enum"),
  method_declaration: defineMethod,
  constructor_declaration: defineMethod,
  destructor_declaration: defineMethod,
  operator_declaration: defineMethod,
  conversion_operator_declaration: defineMethod,
  indexer_declaration: defineMethod,
  local_function_statement: defineMethod,
  property_declaration: defineProperty,
  event_declaration: defineProperty,
  field_declaration: defineFields,
  event_field_declaration: defineFields,
  accessor_declaration(x, node) {
    const keywords = tokensOf(x.tree, node).map((token) => x.tree.type(token));
    if (!keywords.includes("get")) x.bind("value", { type: x.scope.def.type });
  },
  enum_member_declaration(x, node) {
    const flags = x.scope.def.flags & Flag.Public | Flag.Static | Flag.Constant;
    x.define({ kind: "field", name: x.tree.child(node, "name"), node, flags });
  },
  delegate_declaration(x, node) {
    const { tree } = x;
    const formals = formalsOf(x, tree.child(node, "parameters"));
    const result = declaredType(x, tree.child(node, "type"));
    const type = () => x.exprs.function(formals.map((formal) => x.value(formal.type)), x.value(result));
    const def = x.define({ kind: "type", name: tree.child(node, "name"), node, type, flags: memberFlags(x, node) });
    def.spec.generics = bindTypeParameters(x, node);
    for (const { nameNode } of formals) x.skip(nameNode);
  },
};
