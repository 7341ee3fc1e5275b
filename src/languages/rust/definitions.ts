// Rust's items.

import { Flag, type Kind } from "../../base/model.ts";
import type { DefinitionBuilder, DefinitionSpec, Lazy, ParameterSpec } from "../../facts/builders.ts";
import type { Extractor } from "../../facts/extractor.ts";
import type { Declarers } from "../language.ts";
import type { Node, Tree } from "../../facts/tree.ts";
import { operations } from "./operations.ts";
import { declareModule, importCrate, importTree, isLowerCase } from "./paths.ts";
import { bindParameters } from "./patterns.ts";
import { boundOf, lastName, typeAt } from "./values.ts";

const ONLY_IN_TESTS = /^cfg\((?:test\)|all\((?:[^()]*, ?)?test\b)/m;
const TEST_CASE = /^(?:\w+::)*(?:\w+_)?(?:test|bench|rstest|test_case|quickcheck)\b/m;
const CALLED_FROM_OUTSIDE =
  /^(?:unsafe\()?(?:\w+::)*(?:no_mangle|export_name|proc_macro\w*|wasm_bindgen|pyfunction|pymodule|napi|command|ctor|entry|interrupt|panic_handler|get|post|put|patch|delete|route)\b/m;

/** What the attributes above an item say, one a line. */
function attributesOf(tree: Tree, node: Node): string {
  let text = "";
  for (let at = tree.previous(node); tree.isComment(at) || tree.type(at) === "attribute_item"; at = tree.previous(at)) {
    if (!tree.isComment(at)) text += `${tree.text(tree.child(at, 0))}\n`;
  }
  return text;
}

/** The flags that an item has by its visibility, its attributes and what holds it. */
function flagsOf(x: Extractor, node: Node, attributes = attributesOf(x.tree, node)): number {
  const holder = x.scope.def;
  const inherits = holder.kind === "iface" || holder.kind === "enum" || holder.kind === "field";
  return (x.tree.type(node + 1) === "visibility_modifier" ? Flag.Public : inherits ? holder.flags & Flag.Public : 0) |
    (holder.kind === "ext" && holder.spec.tag ? Flag.Public | Flag.Override : 0) |
    (attributes && ONLY_IN_TESTS.test(attributes) ? Flag.Test : 0);
}

/**
 * Binds an item's type parameters with their bounds, and returns their names. Those of functions and impl blocks get a
 * prime, so that their bounds replace the bare parameter of the same name in a type's own definition.
 */
function bindGenerics(x: Extractor, node: Node, prime = ""): string[] {
  const { tree, exprs } = x;
  const parameters = tree.children(tree.child(node, "type_parameters"));
  const predicates = tree.children(tree.find(node, "where_clause"));
  if (parameters.length + predicates.length === 0) return [];
  const bounds = new Map<string, Node[]>();
  const own: string[] = [];
  for (const parameter of parameters) {
    const name = tree.child(parameter, "name");
    if (!name || tree.type(name) === "lifetime") continue;
    x.skip(name);
    own.push(tree.text(name));
    bounds.set(tree.text(name), [tree.child(parameter, "bounds")]);
  }
  for (const predicate of predicates) {
    const name = tree.text(tree.child(predicate, "left"));
    const outer = x.scope.outer?.own(name, 0)?.declared;
    if (outer || bounds.has(name)) bounds.set(name, [...bounds.get(name) ?? [], tree.child(predicate, "bounds")]);
  }
  for (const [name, lists] of bounds) {
    const outer = own.includes(name) ? 0 : x.scope.outer?.own(name, 0)?.declared?.value;
    const value = () => exprs.typeParameter(name + prime, exprs.union([boundOf(x, lists), x.value(outer)]));
    x.scope.add({ name, node: 0, from: 0, declared: { node: 0, value }, assignments: [] });
  }
  return own.map((name) => name + prime);
}

function define(
  x: Extractor,
  node: Node,
  kind: Kind,
  flags = 0,
  more: Partial<DefinitionSpec> = {},
): DefinitionBuilder {
  const name = x.tree.child(node, "name");
  const body = x.tree.child(node, "body");
  const tag = x.scope.def.kind === "ext" ? x.scope.def.spec.tag : undefined;
  return x.define({ kind, name, node, body, tag, flags: flags | flagsOf(x, node), ...more });
}

function defineFunction(x: Extractor, node: Node): void {
  const { tree } = x;
  const holder = x.scope.def;
  const isMethod = holder.kind === "ext" || holder.kind === "iface";
  const list = tree.child(node, "parameters");
  const first = tree.child(list, 0);
  const receives = tree.type(first) === "self_parameter" || tree.type(tree.child(first, "pattern")) === "self";
  const attributes = attributesOf(tree, node);
  const isMain = holder.kind === "module" && tree.text(tree.child(node, "name")) === "main";
  const flags = (isMethod && !receives ? Flag.Static : 0) |
    (tree.type(node) === "function_signature_item" ? Flag.Declaration : 0) |
    (TEST_CASE.test(attributes) ? Flag.Test | Flag.TestCase : /^fixture\b/m.test(attributes) ? Flag.Fixture : 0) |
    (isMain || CALLED_FROM_OUTSIDE.test(attributes) ? Flag.Entry : 0);
  const def = define(x, node, isMethod ? "method" : "fn", flags, { type: x.typed(tree.child(node, "return_type")) });
  def.spec.generics = bindGenerics(x, node, "'");
  def.parameters = bindParameters(x, list);
}

/** The fields of a tuple struct or variant, which is called like a function. */
function positionalFields(x: Extractor, node: Node): ParameterSpec[] {
  const body = x.tree.child(node, "body");
  if (x.tree.type(body) !== "ordered_field_declaration_list") return [];
  return x.tree.children(body, "type").map((type, i) => (
    { name: String(i), optional: false, passing: "position", type: x.typed(type) }
  ));
}

function defineData(kind: Kind): Declarers[string] {
  return (x, node) => {
    const parameters = positionalFields(x, node);
    const def = define(x, node, kind, 0, parameters.length > 0 ? { parameters, body: 0 } : {});
    def.spec.generics = bindGenerics(x, node);
  };
}

function defineTrait(x: Extractor, node: Node): void {
  const def = define(x, node, "iface");
  def.spec.generics = bindGenerics(x, node);
  for (const bound of x.tree.children(x.tree.child(node, "bounds"))) {
    x.mark(bound, "extends");
    def.bases.push(() => x.exprs.custom(operations.trait, [typeAt(x, bound)]));
  }
}

/** What an impl block adds to its type's bases. One that adds none says so, lest its methods be taken to override. */
function baseOf(x: Extractor, trait: Node, body: Node): Lazy {
  const { tree, exprs } = x;
  if (!trait) return 0;
  if (!/^(?:Into)?Iterator$/.test(tree.text(lastName(tree, trait)))) {
    return () => exprs.custom(operations.trait, [typeAt(x, trait)]);
  }
  const item = tree.findAll(body, "type_item").find((alias) => tree.text(tree.child(alias, "name")) === "Item") ?? 0;
  return () => exprs.external("Iterator", [typeAt(x, tree.child(item, "type"))]);
}

function defineImpl(x: Extractor, node: Node): void {
  const { tree } = x;
  const type = tree.child(node, "type");
  const trait = tree.child(node, "trait");
  const body = tree.child(node, "body");
  const name = tree.text(lastName(tree, type) || type).replace(/\s+/g, " ");
  const flags = flagsOf(x, node);
  const tag = tree.text(trait).replace(/\b\w+::/g, "");
  const bases = [baseOf(x, trait, body)];
  // A raw pointer has none of the methods of what it points to.
  const owner = { name, type: tree.type(type) === "pointer_type" ? () => x.exprs.external("pointer") : x.typed(type) };
  const def = x.define({ kind: "ext", name, node, body, flags, tag, bases, owner });
  def.spec.generics = bindGenerics(x, node, "'");
  if (tree.type(tree.previous(trait)) !== "!") x.mark(trait, "extends");
}

function defineConstant(x: Extractor, node: Node): void {
  const { tree } = x;
  if (tree.text(tree.child(node, "name")) === "_") return;
  const isMember = x.scope.def.kind === "ext" || x.scope.def.kind === "iface";
  const flags = (tree.find(node, "mutable_specifier") ? 0 : Flag.Constant) | (isMember ? Flag.Static : 0);
  const more = { body: tree.child(node, "value"), type: x.typed(tree.child(node, "type")) };
  define(x, node, isMember ? "field" : "var", flags, more);
}

function defineModule(x: Extractor, node: Node): void {
  if (x.tree.child(node, "body")) return void define(x, node, "ns");
  declareModule(x, x.tree.child(node, "name"), attributesOf(x.tree, node));
  x.skip(node);
}

function visitPath(x: Extractor, node: Node): void {
  const { tree } = x;
  const path = tree.child(node, "path");
  if (tree.type(node) === "scoped_type_identifier") x.mark(node, "type");
  const last = tree.type(path) === "scoped_identifier" ? tree.after(path) - 1 : path;
  // The modules on the way to a name are no references of their own.
  if (tree.after(last) === last + 1 && (isLowerCase(x, last) || tree.text(last) === "Self")) x.skip(path);
  else x.mark(path, "type");
}

/** The handlers for items. */
export const definitions: Declarers = {
  source_file(x, node) {
    const { tree } = x;
    for (let at = node + 1; at < tree.after(node) && tree.isComment(at) && !x.module.spec.doc; at = tree.after(at)) {
      if (/^\/[/*]!/.test(tree.source.substr(tree.start(at), 3))) x.module.spec.doc = at;
    }
  },
  attribute_item: (x, node) => x.skip(node),
  inner_attribute_item(x, node) {
    if (ONLY_IN_TESTS.test(x.tree.text(x.tree.child(node, 0)))) x.scope.def.flags |= Flag.Test;
    x.skip(node);
  },
  function_item: defineFunction,
  function_signature_item: defineFunction,
  struct_item: defineData("struct"),
  union_item: defineData("struct"),
  enum_item: defineData("enum"),
  enum_variant: (x, node) =>
    void define(x, node, "field", Flag.Static | Flag.Constant, { parameters: positionalFields(x, node), body: 0 }),
  field_declaration: (x, node) => void define(x, node, "field", 0, { type: x.typed(x.tree.child(node, "type")) }),
  trait_item: defineTrait,
  impl_item: defineImpl,
  const_item: defineConstant,
  static_item: defineConstant,
  type_item(x, node) {
    define(x, node, "type", 0, { type: x.typed(x.tree.child(node, "type")) }).spec.generics = bindGenerics(x, node);
  },
  associated_type(x, node) {
    const type = () => x.exprs.typeParameter("", boundOf(x, [x.tree.child(node, "bounds")]));
    define(x, node, "type", Flag.Declaration, { type });
  },
  macro_definition(x, node) {
    const exported = /^macro_export/m.test(attributesOf(x.tree, node));
    define(x, node, "macro", exported ? Flag.Public : 0, { body: x.tree.next(x.tree.child(node, "name")) });
  },
  mod_item: defineModule,
  use_declaration(x, node) {
    importTree(x, x.tree.child(node, "argument"));
    x.skip(node);
  },
  extern_crate_declaration: importCrate,
  scoped_identifier: visitPath,
  scoped_type_identifier: visitPath,
  type_binding: (x, node) => x.skip(x.tree.child(node, "name")),
};
