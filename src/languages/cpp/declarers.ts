// Namespaces, using-declarations, local variables and the places where an object is constructed.

import { Flag, type Role } from "../../base/model.ts";
import { declarations } from "../c/declarations.ts";
import { type Declarator, declaratorOf } from "../c/declarator.ts";
import { declaredType, type Flavor } from "../c/flavor.ts";
import { defineFunction, parametersOf } from "../c/functions.ts";
import { preprocessor } from "../c/preprocessor.ts";
import { describedType, designators } from "../c/values.ts";
import { AliasFlag, type DefinitionBuilder, type DefinitionSpec, type Lazy, WILDCARD } from "../../facts/builders.ts";
import { Namespace } from "../../facts/expr.ts";
import type { Extractor } from "../../facts/extractor.ts";
import type { Declarers } from "../language.ts";
import type { Node } from "../../facts/tree.ts";
import { accessSpecifier, bindTemplateParameters, define, signatureOf } from "./definitions.ts";
import { named, pathOf, typeOf } from "./names.ts";
import { operations } from "./operations.ts";
import { madeType } from "./values.ts";

const VISIBLE = AliasFlag.Inside | AliasFlag.Exported;

/** Notes a call of the constructor of a type's value. */
function construct(x: Extractor, at: Node, type: Lazy, args: Node | readonly Node[]): void {
  x.refer(at, "call", () => x.exprs.custom(operations.new, [x.value(type)]), args);
}

/** `new Type(…)` and `Type{…}`. */
function constructWritten(x: Extractor, node: Node, args: Node | readonly Node[]): void {
  construct(x, pathOf(x.tree, x.tree.child(node, "type")).segments.at(-1)!.name, node, args);
}

function bindVariable(x: Extractor, declaration: Node, declarator: Declarator, value: Lazy): void {
  const { tree } = x;
  const { name } = declarator;
  if (tree.type(name) === "structured_binding_declarator") {
    tree.children(name).forEach((part, i) => x.bind(part, { value: () => x.exprs.part(x.value(value), i) }));
  } else if (tree.type(tree.child(declaration, "type")) === "placeholder_type_specifier") {
    x.bind(name, { type: value, after: name });
  } else if (value && tree.text(tree.child(declaration, "type")).endsWith("iterator")) {
    const type = () =>
      x.exprs.custom(operations.iterator, [x.value(declaredType(x, flavor, declaration)), x.value(value)]);
    x.bind(name, { type, after: name });
  } else x.bind(name, { type: declaredType(x, flavor, declaration, declarator), after: name });
}

/** The arguments of `Type name(a, f(b))`, which the grammar reads as the parameters of a function. */
function markArguments(x: Extractor, list: Node): Node[] {
  const { tree } = x;
  return tree.children(list).map((parameter) => {
    const head = tree.child(parameter, "type");
    const declarator = tree.child(parameter, "declarator");
    const called = /function|parenthesized/.test(tree.type(declarator));
    x.mark(head, called ? "call" : "read");
    if (called) markArguments(x, tree.child(declarator, "parameters"));
    return declarator ? 0 : head;
  });
}

function local(x: Extractor, declaration: Node, declarator: Declarator): boolean {
  const { tree } = x;
  const type = tree.child(declaration, "type");
  const value = declarator.value || tree.child(declaration, "value");
  const isObject = /^(?:type_identifier|qualified_identifier|template_type)$/.test(tree.type(type)) &&
    !declarator.indirect;
  if (declarator.callable && !(isObject && declarator.signature)) return false;
  bindVariable(x, declaration, declarator, value);
  const args = declarator.signature ? markArguments(x, tree.child(declarator.signature, "parameters")) : value || [];
  if (isObject && (!value || /^(?:argument|initializer)_list$/.test(tree.type(value)))) {
    construct(x, pathOf(tree, type).segments.at(-1)!.name, () => typeOf(x, type), args);
  }
  return true;
}

/** How C++ declares things. */
export const flavor: Flavor = { typeOf, define, local, overloads: true };

function namespace(x: Extractor, node: Node): void {
  const { tree } = x;
  const name = tree.child(node, "name");
  x.skip(name);
  // What an unnamed or inline namespace holds is known in the one around it.
  if (!name || tree.find(node, "inline")) return;
  let parent: DefinitionBuilder | undefined;
  for (const word of tree.text(name).match(/\w+/g) ?? []) {
    parent = x.define({
      kind: "package",
      name: word,
      node,
      body: tree.child(node, "body"),
      parent,
      flags: Flag.Public,
    });
  }
}

function usingDeclaration(x: Extractor, node: Node): void {
  const { tree } = x;
  const path = pathOf(tree, tree.child(node, -1));
  const { name } = path.segments.at(-1)!;
  const whole = tree.find(node, "namespace") || tree.find(node, "enum");
  const value = () => named(x, path, whole ? Namespace.Type : Namespace.Any);
  x.skip(node);
  if (whole) return x.alias(WILDCARD, value, VISIBLE);
  x.refer(name, "import", value);
  // A class sees its bases' members anyway, and `using std::swap` does not hide our own overloads.
  const inClass = x.scope.home.kind === "container" && x.scope.def.parent && x.scope.def.kind !== "package";
  if (!inClass && tree.text(name) !== "swap") x.alias(tree.text(name), value, VISIBLE);
}

function roleOf(x: Extractor, node: Node, last: Node): Role {
  const { tree } = x;
  const parent = tree.type(tree.parent(node));
  const namespace = x.namespaceAt(node);
  if (namespace === Namespace.Call) return "call";
  if (parent === "base_class_clause") return "extends";
  if (namespace === Namespace.Value) return parent === "parameter_declaration" ? "read" : "write";
  return tree.type(last) === "type_identifier" ? "type" : "read";
}

function qualifiedName(x: Extractor, node: Node): void {
  const { tree } = x;
  const parent = tree.parent(node);
  if (tree.type(parent) === "qualified_identifier") return;
  const { rooted, segments } = pathOf(tree, node);
  for (const { name } of segments) x.skip(name);
  if (tree.fieldName(node) === "field") return;
  const { name } = segments.at(-1)!;
  const role = roleOf(x, node, name);
  const namespace = role === "call"
    ? Namespace.Call
    : role === "type" || role === "extends"
    ? Namespace.Type
    : Namespace.Any;
  const qualifier = segments.slice(0, -1);
  if (qualifier.length > 0) {
    x.refer(segments.at(-2)!.name, "type", () => named(x, { rooted, segments: qualifier }, Namespace.Type));
  }
  x.refer(
    name,
    role,
    () => named(x, { rooted, segments }, namespace),
    role === "call" ? tree.child(parent, "arguments") : 0,
  );
}

function fieldInitializer(x: Extractor, node: Node): void {
  const { tree, exprs } = x;
  const target = tree.child(node, 0);
  const path = pathOf(tree, target);
  const { name } = path.segments.at(-1)!;
  // A parameter of the same name does not hide the field here.
  const value = () =>
    path.segments.length > 1
      ? named(x, path, Namespace.Type)
      : exprs.free(tree.text(name), x.scopeAt(node).def.index, Namespace.Any);
  x.skip(target);
  x.refer(name, "write", () => exprs.custom(operations.field, [value()]));
  x.refer(name, "call", () => exprs.custom(operations.base, [value()]), tree.child(node, -1));
}

function defineNamed(x: Extractor, spec: Omit<DefinitionSpec, "name">): void {
  const name = x.tree.child(spec.node, "name");
  if (x.tree.text(name)) define(x, { ...spec, name, flags: Flag.Public }, spec.node);
}

const c = declarations(flavor);

/** `operator bool()` holds its own parameter list, so C's reading finds no function in it. */
function withConversions(handler: Declarers[string]): Declarers[string] {
  return (x, node) => {
    const declarator = declaratorOf(x.tree, x.tree.child(node, "declarator"));
    const signature = declarator.signature ? 0 : signatureOf(x.tree, node);
    if (signature) defineFunction(x, flavor, node, { ...declarator, signature }, node);
    else handler(x, node);
  };
}

export const declarers: Declarers = {
  ...c,
  ...preprocessor,
  ...designators,
  function_definition: withConversions(c.function_definition),
  declaration: withConversions(c.declaration),
  optional_parameter_declaration: c.parameter_declaration,
  variadic_parameter_declaration: c.parameter_declaration,
  access_specifier: accessSpecifier,
  namespace_definition: namespace,
  using_declaration: usingDeclaration,
  qualified_identifier: qualifiedName,
  field_initializer: fieldInitializer,
  friend_declaration(x, node) {
    // Only a friend with a body defines anything.
    if (!x.tree.find(node, "function_definition")) x.skip(node);
  },
  namespace_alias_definition(x, node) {
    const words = x.tree.text(x.tree.child(node, -1)).match(/\w+/g) ?? [""];
    const { def } = x.scope;
    const value = () =>
      words.slice(1).reduce(
        (owner, word) => x.exprs.member(owner, word, Namespace.Type),
        x.exprs.free(words[0], def.index, Namespace.Type),
      );
    x.alias(x.tree.text(x.tree.child(node, "name")), value, VISIBLE);
  },
  alias_declaration(x, node) {
    const type = () => describedType(x, flavor, x.tree.child(node, "type"));
    defineNamed(x, { kind: "type", node, type });
  },
  concept_definition: (x, node) => defineNamed(x, { kind: "iface", node }),
  for_range_loop(x, node) {
    const item = () => x.exprs.custom(operations.operator, [x.value(x.tree.child(node, "right"))], "each");
    bindVariable(x, node, declaratorOf(x.tree, x.tree.child(node, "declarator")), item);
  },
  catch_clause: (x, node) => void parametersOf(x, flavor, x.tree.child(node, "parameters"), x.scope),
  lambda_expression(x, node) {
    bindTemplateParameters(x, x.tree.child(node, "template_parameters"));
    parametersOf(x, flavor, x.tree.child(x.tree.child(node, "declarator"), "parameters"), x.scope);
  },
  lambda_capture_initializer: (x, node) =>
    void x.bind(x.tree.child(node, "left"), { value: x.tree.child(node, "right"), after: node }),
  return_statement(x, node) {
    const { home } = x.scope;
    // A declared type wins, so only a lambda's or an `auto` function's values are worth keeping.
    const declared = x.tree.type(x.tree.child(home.node, "type"));
    if (declared === "" || declared === "placeholder_type_specifier") x.returns(x.tree.child(node, 0));
  },
  new_expression: (x, node) => constructWritten(x, node, x.tree.child(node, "arguments") || []),
  compound_literal_expression: (x, node) => constructWritten(x, node, x.tree.child(node, "value")),
  call_expression(x, node) {
    const type = madeType(x.tree, x.tree.child(node, "function"));
    if (type) construct(x, type, () => describedType(x, flavor, type), x.tree.child(node, "arguments"));
  },
};
