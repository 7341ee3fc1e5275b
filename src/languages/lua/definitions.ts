// What Lua's statements define. A table is its own type: what is assigned into it are its members.

import { Flag } from "../../base/model.ts";
import {
  AliasFlag,
  type DefinitionBuilder,
  type DefinitionSpec,
  type Lazy,
  MODULE_VALUE,
  type ParameterSpec,
} from "../../facts/builders.ts";
import { INDEXED } from "../../facts/expr.ts";
import type { Extractor } from "../../facts/extractor.ts";
import type { Declarers } from "../language.ts";
import type { Node, Tree } from "../../facts/tree.ts";
import { operations } from "./operations.ts";
import { metatable, requiredBy } from "./values.ts";

/** A case, a group of cases, or a hook. */
const BUSTED = /^(?:(it|test)|(describe|context)|before_each|after_each|setup|teardown)$/;

function isRequired(tree: Tree, value: Node): boolean {
  while (tree.type(value) === "dot_index_expression") value = tree.child(value, "table");
  return requiredBy(tree, value) !== undefined;
}

/** Where a function's signature ends: an empty function has no body node. */
function bodyOf(tree: Tree, node: Node): Node {
  return tree.child(node, "body") || tree.next(tree.child(node, "parameters"));
}

/** The name and owner of `table.name` or `table:name`. */
function memberSpec(x: Extractor, target: Node): Pick<DefinitionSpec, "name" | "owner" | "flags"> {
  const { tree } = x;
  const table = tree.child(target, "table");
  const name = tree.child(target, -1);
  x.skip(target);
  const flags = tree.text(name).startsWith("__") ? Flag.Implicit : tree.text(name).startsWith("_") ? 0 : Flag.Public;
  return { name, flags, owner: { name: tree.text(tree.child(table, -1) || table), type: table } };
}

function bindParameters(x: Extractor, node: Node, receives: boolean): void {
  const { tree, scope } = x;
  const own = scope === scope.def.scope && scope.def.kind === "method" ? scope.def : undefined;
  const self: Lazy = own ? () => x.exprs.self(own.spec.owner ? own : own.parent) : 0;
  if (receives) x.bind("self", { value: self });
  const parameters = tree.children(tree.child(node, "parameters")).flatMap((item): ParameterSpec | [] => {
    const name = tree.text(item);
    if (name !== "...") x.bind(item, { value: name === "self" ? self : 0 });
    // Lua fills a missing argument with nil.
    return name === "self" ? [] : { name, optional: true, passing: name === "..." ? "rest" : "position" };
  });
  if (scope === scope.def.scope) scope.def.parameters = parameters;
}

function declareFunction(x: Extractor, node: Node): void {
  const { tree } = x;
  const name = tree.child(node, "name");
  const shared = { node, body: bodyOf(tree, node) };
  if (tree.type(name) !== "identifier") x.define({ ...shared, kind: "method", ...memberSpec(x, name) });
  else {
    const local = tree.find(node, "local") || x.bindingOf(tree.text(name), node, true);
    x.define({ ...shared, kind: "fn", name, flags: local ? Flag.Private : Flag.Public });
  }
  bindParameters(x, node, tree.type(name) === "method_index_expression");
}

/** The table that a value is, and what `setmetatable` makes it fall back to. */
function tableOf(x: Extractor, value: Node): { table: Node; base: Lazy } {
  const { tree } = x;
  const wrapped = tree.text(tree.child(value, "name")) === "setmetatable"
    ? tree.children(tree.child(value, "arguments"))
    : [value];
  const table = tree.type(wrapped[0]) === "table_constructor" ? wrapped[0] : 0;
  return { table, base: wrapped[1] ? () => metatable(x, wrapped[1]) : 0 };
}

function defineValue(x: Extractor, spec: DefinitionSpec, value: Node): void {
  const { table, base } = tableOf(x, value);
  const def: DefinitionBuilder = x.define({ ...spec, body: table || value });
  def.type = table ? () => x.exprs.custom(operations.table, [x.exprs.defined(def)]) : value;
  if (base) def.bases.push(base);
}

function assignOne(x: Extractor, statement: Node, target: Node, value: Node, alone: boolean): void {
  const { tree } = x;
  const local = tree.type(tree.parent(statement)) === "variable_declaration" ||
    tree.type(statement) === "variable_declaration";
  const outer = local && tree.type(statement) !== "variable_declaration" ? tree.parent(statement) : statement;
  const place = alone ? { node: statement, outer } : { node: value || target };
  const atTop = x.scope.home.kind === "container";
  const isFunction = tree.type(value) === "function_definition";
  if (tree.type(target) === "dot_index_expression") {
    const onSelf = tree.text(tree.child(target, "table")) === "self";
    if (isFunction && !onSelf) {
      x.define({ ...place, kind: "method", body: bodyOf(tree, value), ...memberSpec(x, target) });
    } else if (atTop) defineValue(x, { ...place, kind: "field", ...memberSpec(x, target) }, value);
    else x.mark(target, "write");
  } else if (tree.type(target) === "identifier") {
    const known = !local && x.bindingOf(tree.text(target), statement, true);
    const flags = local || known ? Flag.Private : Flag.Public;
    if (isFunction) x.define({ ...place, kind: "fn", name: target, body: bodyOf(tree, value), flags });
    else if (local && isRequired(tree, value)) {
      x.skip(target);
      x.alias(tree.text(target), value);
    } else if (known || (!local && !atTop)) {
      x.mark(target, "write");
      x.assign(target, value);
    } else if (!atTop) x.bind(target, { value, after: statement });
    else defineValue(x, { ...place, kind: "var", name: target, flags }, value);
  }
}

function declareAssignment(x: Extractor, node: Node): void {
  const { tree } = x;
  const targets = tree.children(tree.find(node, "variable_list"), "name");
  const values = tree.children(tree.find(node, "expression_list"));
  targets.forEach((target, i) => assignOne(x, node, target, values[i] ?? 0, targets.length === 1));
}

function declareField(x: Extractor, node: Node): void {
  const { tree } = x;
  const name = tree.child(node, "name");
  if (tree.type(name) !== "identifier" || tree.find(node, "[")) return;
  x.skip(name);
  const value = tree.child(node, "value");
  const table = tree.parent(node);
  const exported = x.scope === x.module.scope && tree.type(tree.parent(tree.parent(table))) === "return_statement";
  if (tree.type(value) === "function_definition") {
    const flags = tree.text(name).startsWith("__") ? Flag.Implicit : Flag.Public;
    x.define({ kind: exported ? "fn" : "method", name, node, body: bodyOf(tree, value), flags, unbound: true });
  } else if (exported) x.alias(tree.text(name), value, AliasFlag.Exported);
  else if (x.scope.def.spec.body === table && /identifier|index_expression/.test(tree.type(value))) {
    x.define({ kind: "field", name, node, type: value, unbound: true });
  }
}

/** A `require`, or one of busted's tests. */
function declareCall(x: Extractor, node: Node): void {
  const { tree } = x;
  const args = tree.child(node, "arguments");
  const specifier = requiredBy(tree, node);
  if (specifier) x.refer(args, "import", () => x.exprs.module(specifier));
  const [word, isCase, isGroup] = BUSTED.exec(tree.text(tree.child(node, "name"))) ?? [];
  const closure = tree.child(args, -1);
  const title = isCase || isGroup ? tree.text(tree.child(tree.child(args, 0), "content")).trim() : word;
  if (!title || tree.type(closure) !== "function_definition") return;
  const flags = Flag.Test | (isCase ? Flag.TestCase : isGroup ? 0 : Flag.Fixture);
  x.define({ kind: "test", name: title, node, body: bodyOf(tree, closure), flags });
}

export const definitions: Declarers = {
  function_declaration: declareFunction,
  function_definition: (x, node) => bindParameters(x, node, false),
  assignment_statement: declareAssignment,
  variable_declaration: declareAssignment,
  field: declareField,
  function_call: declareCall,
  for_numeric_clause: (x, node) => void x.bind(x.tree.child(node, "name")),
  for_generic_clause(x, node) {
    const source = x.tree.child(x.tree.child(x.tree.child(x.tree.find(node, "expression_list"), 0), "arguments"), 0);
    x.tree.children(x.tree.find(node, "variable_list")).forEach((name, i) => {
      x.bind(name, { value: i === 1 ? () => x.exprs.part(x.value(source), INDEXED) : 0, after: node });
    });
  },
  return_statement(x, node) {
    const value = x.tree.child(x.tree.child(node, 0), 0);
    if (x.scope === x.module.scope) x.alias(MODULE_VALUE, value, AliasFlag.Exported);
    else x.returns(value);
  },
};
