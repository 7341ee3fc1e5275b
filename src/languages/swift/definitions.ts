// Swift's declarations.

import { Flag, isType, type Kind } from "../../base/model.ts";
import { tokensOf } from "../common/nodes.ts";
import { typeAt } from "../common/values.ts";
import type { ParameterSpec } from "../../facts/builders.ts";
import type { Extractor } from "../../facts/extractor.ts";
import type { Declarers } from "../language.ts";
import type { Node } from "../../facts/tree.ts";
import { bindPattern } from "./bindings.ts";
import { IMPORTED } from "./modules.ts";
import { nameAt, typeIn } from "./types.ts";

const KINDS: Record<string, Kind> = { struct: "struct", enum: "enum", protocol: "iface", extension: "ext" };
/** Members that the standard library's protocols and the language itself call. */
const IMPLICIT =
  /^(?:deinit|subscript|callAsFunction|hash|encode|makeIterator|next|body|wrappedValue|projectedValue|(?:debug|error)?[dD]escription|build(?:Block|Expression|Either|Optional|Array|PartialBlock)|[^\p{L}_`].*)$/u;

function modifiersOf({ tree }: Extractor, node: Node): string {
  return tree.children(tree.find(node, "modifiers")).map((modifier) =>
    tree.text(modifier).replace(/(?<=^@\w+)\(.*/s, "")
  ).join(" ");
}

/** What to define a name by: its node, unless that has backticks. */
function spelled(x: Extractor, name: Node): Node | string {
  if (x.tree.source[x.tree.start(name)] !== "`") return name;
  x.skip(name);
  return nameAt(x.tree, name);
}

function holdsMembers(x: Extractor): boolean {
  return x.scope === x.scope.def.scope && (isType(x.scope.def.kind) || x.scope.def.kind === "ext");
}

function flagsOf(x: Extractor, node: Node, name = ""): number {
  const words = modifiersOf(x, node).split(" ");
  const has = (...expected: string[]) => expected.some((word) => words.includes(word));
  const holder = x.scope.def;
  const inherits = holder.kind === "ext" || holder.kind === "iface" || x.tree.type(node) === "enum_entry";
  const inherited = inherits && !has("internal") ? holder.flags & (Flag.Public | Flag.Private) : 0;
  return (has("public", "open") ? Flag.Public : has("private", "fileprivate") ? Flag.Private : inherited) |
    (has("static", "class") ? Flag.Static : 0) |
    (has("override") ? Flag.Override : 0) |
    (has("@main", "@UIApplicationMain", "@NSApplicationMain", "@objc", "@IBAction", "@_cdecl") ? Flag.Entry : 0) |
    (has("@Test") ? Flag.Test | Flag.TestCase : has("@Suite") ? Flag.Test : 0) |
    (holder.kind === "iface" ? Flag.Declaration : 0) |
    (name && IMPLICIT.test(name) && (holdsMembers(x) || /^\W/.test(name)) ? Flag.Implicit : 0);
}

function bindGenerics(x: Extractor, node: Node): string[] {
  const { tree } = x;
  const constraints = tree.children(tree.find(node, "type_constraints")).map((constraint) => tree.child(constraint, 0));
  for (const constraint of constraints) x.skip(tree.child(constraint, "constrained_type"));
  return tree.findAll(tree.find(node, "type_parameters"), "type_parameter").flatMap((parameter) => {
    const name = tree.find(parameter, "type_identifier");
    if (!name) return [];
    const own = constraints.filter((each) => tree.text(tree.child(each, "constrained_type")) === tree.text(name));
    x.bindTypeParameter(name, () => x.exprs.union([parameter, ...own].map((each) => typeAt(x, typeIn(tree, each)))));
    return tree.text(name);
  });
}

function usesXCTest(x: Extractor): boolean {
  return x.aliases.some(({ name }) => name === `${IMPORTED}XCTest`);
}

function defineType(x: Extractor, node: Node): void {
  const { tree } = x;
  const kind = KINDS[tree.text(tree.child(node, "declaration_kind"))] ?? "cls";
  const written = tree.child(node, "name");
  const bases = tree.findAll(node, "inheritance_specifier").map((specifier) => tree.child(specifier, 0));
  const isSuite = kind === "cls" && /Test(?:Case|s)\b/.test(tree.text(bases[0] ?? 0));
  const flags = flagsOf(x, node) | (isSuite ? Flag.Test : 0);
  const spec = { kind, node, body: tree.child(node, "body"), flags, bases };
  if (kind !== "ext") return void (x.define({ ...spec, name: written }).spec.generics = bindGenerics(x, node));
  const name = tree.text(tree.findAll(written, "type_identifier").at(-1) ?? written);
  const tag = bases.map((base) => tree.text(base)).join();
  x.define({ ...spec, name, tag, owner: { name, type: written } });
  bindGenerics(x, node);
}

/** Binds parameters. Each one's type is wrapped in its label, since labels are what tell functions apart. */
function bindParameters(x: Extractor, node: Node): ParameterSpec[] {
  const { tree } = x;
  return tree.findAll(node, "parameter").map((parameter) => {
    const [first, name = first] = tree.findAll(parameter, "simple_identifier");
    // Operators and subscripts take no labels unless they say so.
    const isBare = first === name && /^(?:subscript$|[^\p{L}_`])/u.test(x.scope.def.name);
    const label = isBare ? "_" : nameAt(tree, first ?? 0);
    const written = typeIn(tree, parameter);
    const rest = tree.text(parameter).endsWith("...");
    x.skip(first);
    const type = rest ? () => x.exprs.external("Array", [typeAt(x, written)]) : x.typed(written);
    if (name) x.bind(name, { type, after: parameter });
    return {
      name: label === "_" ? tree.text(name) : label,
      optional: rest || tree.type(tree.next(parameter)) === "=",
      passing: rest ? "rest" : label === "_" ? "position" : "keyword",
      type: () => x.exprs.external(label, [typeAt(x, written)]),
    };
  });
}

function testFlags(x: Extractor, node: Node, name: string): number {
  if (!holdsMembers(x) || !(x.scope.def.flags & Flag.Test || usesXCTest(x))) return 0;
  if (/^(?:setUp|tearDown)(?:WithError)?$/.test(name)) return Flag.Test | Flag.Fixture;
  return name.startsWith("test") && !x.tree.find(node, "parameter") ? Flag.Test | Flag.TestCase : 0;
}

function defineFunction(x: Extractor, node: Node): void {
  const { tree } = x;
  const keyword = tree.type(node).replace("_declaration", "");
  const isNamed = keyword.endsWith("function") || keyword === "macro";
  const name = !isNamed ? tree.find(node, keyword) : tree.child(node, "name") || tree.find(node, "simple_identifier");
  const text = tree.text(name);
  const isMain = text === "main" && (x.scope.def.flags & Flag.Entry) !== 0;
  const def = x.define({
    kind: keyword === "macro" ? "macro" : holdsMembers(x) ? "method" : "fn",
    name: spelled(x, name),
    node,
    body: tree.child(node, "body") || tree.find(node, "computed_property"),
    flags: flagsOf(x, node, text) | testFlags(x, node, text) | (keyword === "init" ? Flag.Constructor : 0) |
      (isMain ? Flag.Entry : 0),
    type: x.typed(typeIn(tree, node)),
  });
  def.spec.generics = bindGenerics(x, node);
  def.parameters = bindParameters(x, node);
  def.spec.tag = def.parameters.map(({ name, passing }) => passing === "keyword" ? name : "_").join();
}

function declareProperties(x: Extractor, node: Node): void {
  const { tree } = x;
  const patterns = tree.findAll(node, "pattern");
  const isConstant = tree.text(tree.find(node, "value_binding_pattern")) === "let";
  const tokens = tokensOf(tree, node);
  patterns.forEach((pattern, i) => {
    const own = tokens.filter((token) => token > pattern && token < (patterns[i + 1] ?? Infinity));
    const type = x.typed(own.find((token) => tree.type(token) === "type_annotation") ?? 0);
    const value = own.find((token) => tree.fieldName(token) === "value") ?? 0;
    const name = tree.child(pattern, "bound_identifier");
    if (x.scope.kind !== "container" || !name) {
      return bindPattern(x, [pattern], type || value, own.at(-1) ?? pattern, true);
    }
    x.define({
      kind: holdsMembers(x) ? "field" : "var",
      name: spelled(x, name),
      node: patterns.length > 1 ? pattern : node,
      outer: node,
      body: value || own.find((token) => /^(?:computed_property|willset_didset_block)$/.test(tree.type(token))),
      type: type || value,
      flags: flagsOf(x, node, tree.text(name)) | (isConstant ? Flag.Constant : 0),
    });
  });
}

/** One of the values that an enum's case carries. */
function payloadParameter(x: Extractor, type: Node): ParameterSpec {
  const { tree } = x;
  const label = tree.type(tree.previous(type)) === ":" ? tree.text(tree.previous(tree.previous(type))) : "_";
  return {
    name: label,
    optional: tree.type(tree.next(type)) === "=",
    passing: label === "_" ? "position" : "keyword",
    type: () => x.exprs.external(label, [typeAt(x, type)]),
  };
}

function defineCases(x: Extractor, node: Node): void {
  const { tree } = x;
  const flags = flagsOf(x, node) | Flag.Static | Flag.Constant;
  tree.children(node, "name").forEach((name, _, names) => {
    const list = tree.type(tree.next(name)) === "enum_type_parameters" ? tree.next(name) : 0;
    for (const label of tree.findAll(list, "simple_identifier")) x.skip(label);
    const types = tree.children(list).filter((item) => tree.type(item).endsWith("_type"));
    const parameters = types.map((type) => payloadParameter(x, type));
    x.define({
      kind: "field",
      name: spelled(x, name),
      node: names.length > 1 ? name : node,
      outer: node,
      flags,
      parameters,
    });
  });
}

function defineAlias(x: Extractor, node: Node): void {
  const name = x.tree.child(node, "name");
  const written = typeIn(x.tree, node);
  const isOpen = x.tree.type(node) === "associatedtype_declaration";
  const type = isOpen ? () => x.exprs.typeParameter(x.tree.text(name), x.value(written)) : x.typed(written);
  x.define({ kind: "type", name, node, type, flags: flagsOf(x, node) }).spec.generics = bindGenerics(x, node);
}

function bindAccessor(implicit: string): Declarers[string] {
  return (x, node) => void x.bind(x.tree.find(node, "simple_identifier") || implicit, { type: x.scope.def.type });
}

/** The handlers for declarations. */
export const definitions: Declarers = {
  class_declaration: defineType,
  protocol_declaration: defineType,
  function_declaration: defineFunction,
  protocol_function_declaration: defineFunction,
  init_declaration: defineFunction,
  deinit_declaration: defineFunction,
  subscript_declaration: defineFunction,
  macro_declaration: defineFunction,
  property_declaration: declareProperties,
  protocol_property_declaration: declareProperties,
  enum_entry: defineCases,
  typealias_declaration: defineAlias,
  associatedtype_declaration: defineAlias,
  computed_setter: bindAccessor("newValue"),
  willset_clause: bindAccessor("newValue"),
  didset_clause: bindAccessor("oldValue"),
};
