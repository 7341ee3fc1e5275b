// PHP's namespaces, imports, types and functions.

import { Flag, type Kind } from "../../base/model.ts";
import type { Lazy, ParameterSpec } from "../../facts/builders.ts";
import type { Extractor } from "../../facts/extractor.ts";
import type { Declarers } from "../language.ts";
import { type Node, ROOT } from "../../facts/tree.ts";
import { absolute, documented } from "./values.ts";
import { guardedBy } from "../common/guards.ts";

function docOf(x: Extractor, node: Node): string {
  const above = x.tree.previous(node);
  return x.tree.isComment(above) ? x.tree.text(above) : "";
}

/** The declared type, unless that says little and the doc comment has one. */
function typeOf(x: Extractor, declared: Node, written: string | undefined, at: Node): Lazy {
  const vague = !declared || /^\??(?:array|iterable|mixed|object)$/.test(x.tree.text(declared));
  return vague && written ? () => documented(x, written, at) : x.typed(declared);
}

function modifiers(x: Extractor, node: Node): number {
  const visibility = x.tree.text(x.tree.find(node, "visibility_modifier"));
  return (visibility === "private" ? Flag.Private : visibility === "protected" ? 0 : Flag.Public) |
    (x.tree.find(node, "static_modifier") ? Flag.Static : 0);
}

function declareNamespace(x: Extractor, node: Node): void {
  const { tree } = x;
  const body = tree.child(node, "body");
  x.flatten(body);
  x.scope = x.module.scope;
  const span = { start: tree.start(node), end: tree.end(body || ROOT) };
  for (const name of tree.children(tree.child(node, "name"))) {
    x.scope = x.define({ kind: "package", name, node: body ? node : ROOT, span }).scope;
  }
}

function declareUse(x: Extractor, node: Node): void {
  const { tree } = x;
  const prefix = tree.text(tree.find(node, "namespace_name"));
  for (const clause of tree.findAll(tree.child(node, "body") || node, "namespace_use_clause")) {
    const path = tree.child(clause, 0);
    const value = () => absolute(x, `${prefix}\\${tree.text(path)}`);
    x.refer(path, "import", value);
    x.alias(tree.text(tree.child(clause, "alias") || tree.child(path, -1) || path), value);
  }
  x.skip(node);
}

function addBases(x: Extractor, clause: Node): void {
  for (const base of x.tree.children(clause).filter((child) => /name$/.test(x.tree.type(child)))) {
    x.mark(base, "extends");
    // A trait's methods come before a parent's.
    if (x.tree.type(clause) === "use_declaration") x.scope.def.bases.unshift(base);
    else x.scope.def.bases.push(base);
  }
}

function declareType(kind: Kind): Declarers[string] {
  return (x, node) => {
    const { tree } = x;
    const flags = Flag.Public | (/TestCase$/.test(tree.text(tree.find(node, "base_clause"))) ? Flag.Test : 0);
    x.define({
      kind,
      name: tree.child(node, "name") || "class@anonymous",
      node,
      body: tree.child(node, "body"),
      flags,
    });
  };
}

function bindParameters(x: Extractor, node: Node, doc: string): ParameterSpec[] {
  const { tree } = x;
  const holder = x.typeAround(node);
  const written = new Map(
    Array.from(doc.matchAll(/@param +(\S+(?: \S+>)?) +[.&]*(\$\w+)/g), (match) => [match[2], match[1]]),
  );
  return tree.children(tree.child(node, "parameters")).map((item) => {
    const name = tree.find(tree.find(item, "by_ref") || item, "variable_name");
    const rest = tree.type(item) === "variadic_parameter";
    const each = typeOf(x, tree.child(item, "type"), written.get(tree.text(name)), node);
    const type = rest ? () => x.exprs.external("array", [x.value(each)]) : each;
    x.bind(name, { type });
    const text = tree.text(name).slice(1);
    if (tree.type(item) === "property_promotion_parameter") {
      x.later(() =>
        x.define({ kind: "field", name: text, node: item, parent: holder, type, flags: modifiers(x, item) })
      );
    }
    return {
      name: text,
      optional: rest || tree.child(item, "default_value") !== 0,
      passing: rest ? "rest" : "either",
      type,
    };
  });
}

/** PHPUnit finds tests by a mark or by their names. */
function testFlags(x: Extractor, node: Node, name: string): number {
  const marked = /@test\b|#\[Test\]/.test(docOf(x, node) + x.tree.text(x.tree.child(node, "attributes")));
  const inSuite = x.scope.def.flags & Flag.Test || x.scope.def.name.endsWith("Test");
  if (marked || (inSuite && name.startsWith("test"))) return Flag.Test | Flag.TestCase;
  return inSuite && /^(?:setUp|tearDown)/.test(name) ? Flag.Fixture : 0;
}

function declareFunction(x: Extractor, node: Node): void {
  const { tree } = x;
  const name = tree.child(node, "name");
  const text = tree.text(name);
  const body = tree.child(node, "body");
  const doc = docOf(x, node);
  const flags = modifiers(x, node) | (body ? 0 : Flag.Declaration) | testFlags(x, node, text) |
    (text === "__construct" ? Flag.Constructor : text.startsWith("__") ? Flag.Implicit : 0);
  const type = typeOf(x, tree.child(node, "return_type"), /@return +(\S+(?: \S+>)?)/.exec(doc)?.[1], node);
  const def = x.define({
    kind: tree.type(node) === "method_declaration" ? "method" : "fn",
    name,
    node,
    body,
    flags,
    type,
  });
  def.parameters = bindParameters(x, node, doc);
}

function declareProperties(x: Extractor, node: Node): void {
  const { tree } = x;
  const type = typeOf(x, tree.child(node, "type"), /@var +(\S+(?: \S+>)?)/.exec(docOf(x, node))?.[1], node);
  const elements = tree.children(node).filter((child) => tree.type(child).endsWith("_element"));
  for (const element of elements) {
    const constant = tree.type(element) === "const_element";
    const name = constant ? tree.child(element, 0) : tree.child(tree.child(element, "name"), 0);
    const kind = x.scope.def.kind === "module" || x.scope.def.kind === "package" ? "var" : "field";
    const flags = modifiers(x, node) | (constant ? Flag.Constant | Flag.Static : 0);
    x.skip(tree.child(element, "name"));
    x.define({ kind, name, node: element, outer: elements.length === 1 ? node : element, type, flags });
  }
}

function declareRequire(x: Extractor, node: Node): void {
  const path = /['"]([^'"]+\.php)['"]\W*$/.exec(x.tree.text(node))?.[1];
  if (path) x.refer(node, "import", () => x.exprs.module(path));
}

/** Pest's tests. */
function declareCall(x: Extractor, node: Node): void {
  const { tree } = x;
  const callee = tree.text(tree.child(node, "function"));
  const [title, closure] = tree.children(tree.child(node, "arguments")).map((arg) => tree.child(arg, -1));
  if (!/^(?:it|test|describe)$/.test(callee)) return;
  if (!/string$/.test(tree.type(title)) || !/function$/.test(tree.type(closure))) return;
  const flags = Flag.Test | (callee === "describe" ? 0 : Flag.TestCase);
  x.define({
    kind: "test",
    name: tree.text(title).slice(1, -1).trim() || callee,
    node,
    body: tree.child(closure, "body"),
    flags,
  });
}

export const definitions: Declarers = {
  namespace_definition: declareNamespace,
  namespace_use_declaration: declareUse,
  class_declaration: declareType("cls"),
  anonymous_class: declareType("cls"),
  interface_declaration: declareType("iface"),
  trait_declaration: declareType("iface"),
  enum_declaration: declareType("enum"),
  base_clause: addBases,
  class_interface_clause: addBases,
  use_declaration: addBases,
  function_definition: declareFunction,
  method_declaration: declareFunction,
  anonymous_function: (x, node) => void bindParameters(x, node, ""),
  arrow_function: (x, node) => void bindParameters(x, node, ""),
  property_declaration: declareProperties,
  const_declaration: declareProperties,
  enum_case: (x, node) =>
    void x.define({ kind: "field", name: x.tree.child(node, "name"), node, flags: Flag.Public | Flag.Constant }),
  function_call_expression: declareCall,
  object_creation_expression(x, node) {
    const type = x.tree.child(node, 0);
    const args = x.tree.find(node, "arguments") || [];
    if (!/^(?:self|static)$/.test(x.tree.text(type))) return x.mark(type, "call", args);
    const holder = x.typeAround(node);
    if (holder) x.refer(type, "call", () => x.exprs.defined(holder), args);
  },
  attribute: (x, node) => x.mark(x.tree.child(node, 0), "call", x.tree.child(node, "parameters")),
  // Its parts are not names of their own.
  qualified_name: (x, node) => x.tree.children(node).forEach((part) => x.skip(part)),
  scoped_call_expression: (x, node) => x.mark(x.tree.child(node, "scope"), "type"),
  class_constant_access_expression: (x, node) => x.mark(x.tree.child(node, 0), "type"),
  binary_expression(x, node) {
    if (!x.tree.find(node, "instanceof")) return;
    const type = x.tree.child(node, "right");
    x.mark(type, "type");
    for (const within of guardedBy(x.tree, node)) x.narrow(x.tree.child(node, "left"), x.typed(type), within);
  },
  require_expression: declareRequire,
  require_once_expression: declareRequire,
  include_expression: declareRequire,
  include_once_expression: declareRequire,
};
