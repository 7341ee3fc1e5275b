// Interfaces, protocols, implementations and categories, and what they hold.

import { Flag } from "../../base/model.ts";
import { declaratorOf } from "../c/declarator.ts";
import type { DefinitionBuilder, Lazy, ParameterSpec } from "../../facts/builders.ts";
import { Namespace } from "../../facts/expr.ts";
import type { Extractor } from "../../facts/extractor.ts";
import type { Declarers } from "../language.ts";
import type { Node, Tree } from "../../facts/tree.ts";
import { typeOf } from "./values.ts";

const TEST_CASE = /Tests?(?:Case)?$/;
const SET_UP = /^(?:setUp|tearDown)(?:WithError)?$/;
/** The runtime and the frameworks call these, and delegates' methods, which say when something did or will happen. */
const CALLED_FROM_OUTSIDE =
  /^(?:init(?:WithCoder|WithFrame)?|load|initialize|dealloc|description|debugDescription|hash|isEqual|copyWithZone|encodeWithCoder|supportsSecureCoding|observeValueForKeyPath|awakeFromNib|layoutSubviews|drawRect|main)$|(?:\b(?:did|will|should)|Did|Will|Should)[A-Z]/;

/** The first of what a class holds, where its head ends. */
function bodyOf(tree: Tree, node: Node): Node {
  const head = /^(?:identifier|parameterized_arguments|protocol_reference_list|generic_arguments)$/;
  return tree.children(node).find((child) => !head.test(tree.type(child))) ?? tree.find(node, "@end");
}

function addBases(x: Extractor, def: DefinitionBuilder, node: Node): void {
  const { tree } = x;
  const superclass = tree.child(node, "superclass");
  const list = tree.children(node).findLast((child) =>
    child > superclass && /_arguments$|_list$/.test(tree.type(child))
  );
  const protocols = tree.children(list ?? 0).map((item) => tree.child(item, 0) || item);
  for (const base of superclass ? [superclass, ...protocols] : protocols) {
    x.mark(base, "extends");
    def.bases.push(() => x.exprs.instance(x.exprs.free(tree.text(base), 0, Namespace.Type)));
  }
}

function defineClass(x: Extractor, node: Node): void {
  const { tree } = x;
  const name = tree.find(node, "identifier");
  if (!tree.text(name)) return;
  const category = tree.child(node, "category");
  const isImplementation = tree.type(node) === "class_implementation";
  const adds = isImplementation || tree.find(node, "(") !== 0;
  const isTest = TEST_CASE.test(tree.text(isImplementation ? name : tree.child(node, "superclass")));
  const type = () => x.exprs.free(tree.text(name), 0, Namespace.Type);
  x.skip(category);
  const def = x.define({
    kind: adds ? "ext" : tree.type(node) === "protocol_declaration" ? "iface" : "cls",
    name,
    node,
    body: bodyOf(tree, node),
    owner: adds ? { name: tree.text(name), type } : undefined,
    tag: tree.text(category),
    flags: Flag.Public | (isTest ? Flag.Test : 0),
  });
  if (adds) x.refer(name, "type", type);
  addBases(x, def, node);
}

/** A class extension's members are its file's own business. */
function visibility({ tree, scope: { def: { spec } } }: Extractor): number {
  const hidden = tree.type(spec.node) === "class_implementation" || (spec.owner && !spec.tag);
  return hidden ? 0 : Flag.Public;
}

function methodFlags(x: Extractor, node: Node, name: string, labels: readonly string[]): number {
  const { tree } = x;
  const inTest = x.scope.def.flags & Flag.Test && tree.type(node) === "method_definition";
  return visibility(x) | (tree.type(node) === "method_declaration" ? Flag.Declaration : 0) |
    (tree.find(node, "+") ? Flag.Static : 0) |
    // A method that takes nothing and gives something can be written `object.name`.
    (labels.length === 0 && !/void|IBAction/.test(tree.text(tree.find(node, "method_type"))) ? Flag.Property : 0) |
    (inTest && name.startsWith("test") && labels.length === 0 ? Flag.TestCase : 0) |
    (inTest && SET_UP.test(name) ? Flag.Fixture : 0) |
    (tree.text(tree.find(node, "method_type")).includes("IBAction") ? Flag.Entry : 0) |
    ([name, ...labels.slice(1)].some((word) => CALLED_FROM_OUTSIDE.test(word)) ? Flag.Implicit : 0);
}

/** A method is named by the first word of its selector, and its parameters by their labels, as a caller writes them. */
function defineMethod(x: Extractor, node: Node): void {
  const { tree } = x;
  const name = tree.find(node, "identifier");
  if (!tree.text(name)) return;
  const written = tree.findAll(node, "method_parameter");
  const labels = written.map((at) => tree.type(tree.previous(at)) === "identifier" ? tree.text(tree.previous(at)) : "");
  const typed = (holder: Node): Lazy => () => typeOf(x, tree.child(tree.find(holder, "method_type"), -1));
  const body = tree.find(node, "compound_statement");
  const parameters = labels.map((name): ParameterSpec => ({ name, optional: false, passing: "position" }));
  if (tree.find(node, "...")) parameters.push({ name: "...", optional: true, passing: "rest" });
  for (const label of tree.findAll(node, "identifier")) x.skip(label);
  x.define({
    kind: "method",
    name,
    node,
    body,
    parameters,
    tag: (tree.find(node, "+") ? "+" : "") + labels.join("-"),
    type: typed(node),
    flags: methodFlags(x, node, tree.text(name), labels),
  });
  for (const parameter of written) {
    const variable = tree.find(parameter, "identifier");
    if (body && variable) x.bind(variable, { type: typed(parameter) });
    else x.skip(variable);
  }
}

/** A property or an instance variable. */
function defineFields(x: Extractor, node: Node): void {
  const { tree } = x;
  const declaration = tree.find(node, "struct_declaration");
  const declarators = tree.findAll(declaration, "struct_declarator");
  const attributes = tree.find(node, "property_attributes_declaration");
  // A class extension repeats a property to make it writable.
  const repeats = visibility(x) === 0 && tree.text(attributes).includes("readwrite");
  const flags = repeats ? Flag.Declaration : visibility(x);
  x.skip(attributes);
  for (const declarator of declarators) {
    const { name, callable } = declaratorOf(tree, declarator);
    const type = callable ? 0 : () => typeOf(x, declaration);
    const own = declarators.length === 1 ? node : declarator;
    if (tree.text(name)) x.define({ kind: "field", name, node: own, type, flags });
  }
}

export const classes: Declarers = {
  class_interface: defineClass,
  class_implementation: defineClass,
  protocol_declaration: defineClass,
  method_declaration: defineMethod,
  method_definition: defineMethod,
  property_declaration: defineFields,
  instance_variable: defineFields,
};
