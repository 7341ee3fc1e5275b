// Zig's containers, functions, declarations and tests.

import { Flag, type Kind } from "../../base/model.ts";
import { AliasFlag, type ParameterSpec, WILDCARD } from "../../facts/builders.ts";
import type { Extractor } from "../../facts/extractor.ts";
import type { Node, Tree } from "../../facts/tree.ts";
import type { Declarers } from "../language.ts";
import { containerAround, CONTAINERS, initializerOf, stringAt, typedAt } from "./values.ts";

function flagsOf(tree: Tree, node: Node): number {
  const isExported = tree.find(node, "export");
  return (isExported ? Flag.Entry : 0) | (isExported || tree.find(node, "pub") ? Flag.Public : Flag.Private);
}

function kindOf(tree: Tree, container: Node): Kind {
  return tree.type(container) === "enum_declaration" ? "enum" : "struct";
}

/** The container that a function gives, as a generic type is written. */
function returnedContainer(tree: Tree, body: Node): Node {
  const last = tree.child(tree.child(body, -1), 0);
  return tree.type(last) === "return_expression" && CONTAINERS.includes(tree.type(tree.child(last, 0)))
    ? tree.child(last, 0)
    : 0;
}

/** Whether a container's members are those of the definition around it. */
function isDefined(x: Extractor, container: Node): boolean {
  const { body = 0 } = containerAround(x, container).spec;
  return x.tree.parent(body) === container || returnedContainer(x.tree, body) === container;
}

/** Whether a function's first parameter is of its container's type, so that a value before the dot fills it. */
function takesReceiver(x: Extractor, first: Node): boolean {
  const { tree } = x;
  const written = tree.text(tree.child(first, "type")).replace(/^[?*]*(?:const )?/, "");
  const holder = containerAround(x, first);
  const declared = x.bindingOf(written, first, true)?.declared?.value;
  return tree.text(tree.child(first, "name")) === "self" || written === "@This()" ||
    written.split("(")[0] === holder.name ||
    (typeof declared === "number" && tree.text(declared) === "@This()");
}

function declareFunction(x: Extractor, node: Node): void {
  const { tree } = x;
  const [name, body, result] = ["name", "body", "type"].map((field) => tree.child(node, field));
  const written = tree.findAll(tree.find(node, "parameters"), "parameter");
  const nameOf = (parameter: Node) => tree.text(tree.child(parameter, "name"));
  const isType = (parameter: Node) => tree.text(tree.child(parameter, "type")) === "type";
  const container = returnedContainer(tree, body);
  const isTop = x.scope.def.index === 0;
  const isMain = isTop && /^(?:main|build|panic)$/.test(tree.text(name)) && tree.find(node, "pub");
  const passed = written[0] && takesReceiver(x, written[0]) ? written.slice(1) : written;
  x.define({
    kind: container ? kindOf(tree, container) : isTop ? "fn" : "method",
    name,
    node,
    body,
    flags: flagsOf(tree, node) | (isMain ? Flag.Entry : 0) | (body ? 0 : Flag.Declaration) |
      (passed === written && !isTop && !container ? Flag.Static : 0),
    type: typedAt(x, result),
    generics: passed.some(isType) ? passed.map(nameOf) : [],
    parameters: passed.map((parameter): ParameterSpec => ({
      name: nameOf(parameter),
      optional: false,
      passing: tree.text(parameter) === "..." ? "rest" : "position",
      type: typedAt(x, tree.child(parameter, "type")),
    })),
  });
}

/** Whether an expression only names something that is declared elsewhere. */
function isPath(tree: Tree, node: Node): boolean {
  while (tree.type(node) === "field_expression") node = tree.child(node, "object");
  return tree.type(node) === "identifier" ||
    /^@(?:import|cImport|This)$/.test(tree.text(tree.find(node, "builtin_identifier")));
}

function declareAlias(x: Extractor, name: Node, value: Node): void {
  const { tree } = x;
  const text = tree.text(name);
  x.skip(name);
  x.scope.add({ name: text, node: 0, from: 0, imported: true, declared: { node: 0, value }, assignments: [] });
  if (x.scope.home.kind === "container") x.alias(text, value, AliasFlag.Exported);
  x.mark(value, "import");
  // An alias that keeps the name of its target must be renamed with it.
  if (tree.text(tree.child(value, "member")) === text) x.refer(name, "import", () => x.value(value));
  else x.variables.push({ name: text, node: name, from: 0, assignments: [] });
}

function declareVariable(x: Extractor, node: Node): void {
  const { tree } = x;
  const [name, type, value] = [tree.find(node, "identifier"), tree.child(node, "type"), initializerOf(tree, node)];
  const isMember = x.scope.home.kind === "container";
  const flags = flagsOf(tree, node);
  x.mark(type, "type");
  if (CONTAINERS.includes(tree.type(value))) {
    x.define({ kind: kindOf(tree, value), name, node, body: tree.find(value, "{"), flags });
  } else if (tree.type(value) === "error_set_declaration") x.define({ kind: "enum", name, node, body: value, flags });
  else if (!type && tree.find(node, "const") && isPath(tree, value) && (isMember || tree.text(value)[0] === "@")) {
    declareAlias(x, name, value);
  } else if (isMember) {
    const constant = tree.find(node, "const") ? Flag.Constant : 0;
    x.define({ kind: "var", name, node, body: value, flags: flags | constant, type: typedAt(x, type) || value });
  } else {
    const names = tree.findAll(node, "identifier").filter((one) =>
      /^(?:const|var)$/.test(tree.type(tree.previous(one)))
    );
    for (const one of names) x.bind(one, names.length === 1 ? { type: typedAt(x, type), value } : {});
  }
}

/** A container without a name is a definition only where it holds functions or declarations. */
function declareContainer(x: Extractor, node: Node): void {
  const { tree } = x;
  if (isDefined(x, node) || !(tree.find(node, "function_declaration") || tree.find(node, "variable_declaration"))) {
    return;
  }
  x.define({ kind: kindOf(tree, node), name: "", node, body: tree.find(node, "{"), unbound: true });
}

function declareField(x: Extractor, node: Node): void {
  const { tree } = x;
  const [name, type, parent] = [tree.child(node, "name"), tree.child(node, "type"), tree.parent(node)];
  // A tuple's fields have only types.
  if (tree.type(name) !== "identifier" || (!type && tree.type(parent) === "struct_declaration")) return;
  x.mark(type, "type");
  if (CONTAINERS.includes(tree.type(parent)) && !isDefined(x, parent)) x.skip(name);
  else x.define({ kind: "field", name, node, type: typedAt(x, type), flags: Flag.Public, unbound: true });
}

export const definitions: Declarers = {
  ...Object.fromEntries(CONTAINERS.map((type) => [type, declareContainer])),
  function_declaration: declareFunction,
  variable_declaration: declareVariable,
  container_field: declareField,
  parameter(x, node) {
    const [name, type] = [x.tree.child(node, "name"), x.tree.child(node, "type")];
    x.mark(type, "type");
    if (name && x.tree.text(type) === "type") x.bindTypeParameter(name);
    else if (name) x.bind(name, { type: typedAt(x, type) });
  },
  test_declaration(x, node) {
    const { tree } = x;
    const name = stringAt(tree, tree.find(node, "string")) || tree.text(tree.find(node, "identifier")) || "test";
    x.define({ kind: "test", name, node, body: tree.find(node, "block"), flags: Flag.Test | Flag.TestCase });
  },
  using_namespace_declaration: (x, node) =>
    x.alias(WILDCARD, x.tree.child(node, 0), AliasFlag.Inside | AliasFlag.Exported),
};
