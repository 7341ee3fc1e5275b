// Imports and exports.

import { Flag } from "../../base/model.ts";
import { AliasFlag, type Lazy, MODULE_VALUE, WILDCARD } from "../../facts/builders.ts";
import type { Extractor } from "../../facts/extractor.ts";
import type { Declarers } from "../language.ts";
import type { Node } from "../../facts/tree.ts";
import { operations } from "./operations.ts";
import { bare, isClosure, stringOf } from "./values.ts";

/** Refers to a statement's source, and returns its module. */
function sourceOf(x: Extractor, statement: Node): Lazy {
  const source = x.tree.child(statement, "source");
  const module: Lazy = source && (() => x.exprs.module(stringOf(x.tree, source) ?? ""));
  x.refer(source, "import", module);
  return module;
}

function nameOf(x: Extractor, node: Node): string {
  return stringOf(x.tree, node) ?? x.tree.text(node);
}

function memberOf(x: Extractor, module: Lazy, name: string): Lazy {
  return () =>
    name === "default" ? x.exprs.custom(operations.default, [x.value(module)]) : x.exprs.member(x.value(module), name);
}

function declareImport(x: Extractor, node: Node): void {
  const { tree } = x;
  const required = tree.find(node, "import_require_clause");
  const module = sourceOf(x, required || node);
  const bring = (written: Node, local: Node, value: Lazy) => {
    x.refer(written, "import", value);
    x.alias(tree.text(local), value);
  };
  if (required) x.alias(tree.text(tree.child(required, 0)), module);
  for (const part of tree.children(tree.find(node, "import_clause"))) {
    if (tree.type(part) === "identifier") bring(part, part, memberOf(x, module, "default"));
    else if (tree.type(part) === "namespace_import") x.alias(tree.text(tree.child(part, 0)), module);
    else {
      for (const item of tree.children(part)) {
        const name = tree.child(item, "name");
        bring(name, tree.child(item, "alias") || name, memberOf(x, module, nameOf(x, name)));
      }
    }
  }
  x.skip(node);
}

/** A local name that is exported is public, whatever its declaration says. */
function publish(x: Extractor, name: Node): void {
  x.later(() => {
    const def = x.bindingOf(x.tree.text(name), name, true)?.def;
    if (def) def.flags |= Flag.Public;
  });
}

/** Whether a value is a call that is handed a name, or another such call, as `connect(mapState)(memo(Panel))` is. */
function wrapsName(x: Extractor, value: Node): boolean {
  const { tree } = x;
  const first = tree.type(value) === "call_expression" ? tree.child(tree.child(value, "arguments"), 0) : 0;
  return first !== 0 && (tree.type(first) === "identifier" || wrapsName(x, first));
}

function declareDefault(x: Extractor, node: Node, exported: string): void {
  const { tree } = x;
  const declared = tree.child(tree.child(node, "declaration"), "name");
  const value = bare(tree, tree.child(node, "value") || tree.child(node, -1));
  const { scope } = x;
  let held: Lazy = declared ? () => x.lookup(tree.text(declared), node) : value;
  if (!declared && (isClosure(tree, value) || tree.type(value) === "object")) {
    const shared = { name: tree.child(value, "name") || "default", node, flags: Flag.Public };
    const def = x.define(
      isClosure(tree, value)
        ? { ...shared, kind: "fn", body: tree.child(value, "body") }
        : { ...shared, kind: "var", body: value },
    );
    held = () => x.exprs.defined(def);
  }
  if (!declared && wrapsName(x, value)) {
    // Whatever the wrapper does, those who use the export depend on what it was handed.
    const def = x.define({ kind: "var", name: "default", node, body: value, type: value, flags: Flag.Public });
    held = () => x.exprs.defined(def);
  }
  if (tree.type(value) === "identifier") publish(x, value);
  x.alias(exported, held, AliasFlag.Exported, scope);
}

function declareExport(x: Extractor, node: Node): void {
  const { tree } = x;
  if (tree.find(node, "default")) return declareDefault(x, node, "default");
  if (tree.find(node, "=")) return declareDefault(x, node, MODULE_VALUE);
  if (tree.child(node, "declaration")) return;
  const module = sourceOf(x, node);
  const namespace = tree.find(node, "namespace_export");
  if (namespace) x.alias(nameOf(x, tree.child(namespace, 0)), module, AliasFlag.Exported);
  else if (tree.find(node, "*")) x.alias(WILDCARD, module, AliasFlag.Exported);
  for (const item of tree.children(tree.find(node, "export_clause"))) {
    const name = tree.child(item, "name");
    const value = module ? memberOf(x, module, nameOf(x, name)) : () => x.lookup(tree.text(name), node);
    if (!module) publish(x, name);
    x.refer(name, "import", value);
    x.alias(nameOf(x, tree.child(item, "alias") || name), value, AliasFlag.Exported);
  }
  x.skip(node);
}

/** In a module, what is not exported is private. In a plain script it is global. */
export function hideUnexported(x: Extractor): void {
  const exported = x.aliases.filter((alias) => alias.flags & AliasFlag.Exported);
  for (const { value } of exported) if (typeof value === "number" && x.rule(value).name) publish(x, value);
  const top = x.defs.filter((def) => def.parent === x.module);
  if (x.aliases.every(({ name }) => name.includes(" ")) && !top.some((def) => def.flags & Flag.Public)) return;
  x.later(() => top.forEach((def) => def.flags |= def.flags & Flag.Public ? 0 : Flag.Private));
}

export const modules: Declarers = { import_statement: declareImport, export_statement: declareExport };
