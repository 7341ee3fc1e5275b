// What Zig's expressions bind, import and call, and the modules that a `build.zig` names.

import { AliasFlag, type Lazy } from "../../facts/builders.ts";
import { ITERATED } from "../../facts/expr.ts";
import type { Extractor } from "../../facts/extractor.ts";
import type { Node } from "../../facts/tree.ts";
import type { Declarers } from "../language.ts";
import { operations } from "./operations.ts";
import { MODULE_ALIAS } from "./rules.ts";
import { stringAt } from "./values.ts";

/** What a capture at a position takes: an optional's value, an item, or a union's field. */
function captured(x: Extractor, payload: Node, position: number): Lazy {
  const { tree, exprs } = x;
  const owner = tree.parent(payload);
  const type = tree.type(owner);
  if (tree.type(tree.previous(payload)) === "else") return 0;
  if (/^(?:if|while)_/.test(type)) return tree.child(owner, 0);
  if (type.startsWith("for_")) return () => exprs.part(x.value(tree.child(owner, position)), ITERATED);
  const tags = tree.children(owner).filter((tag) => tag < payload);
  if (type !== "switch_case" || position > 0) return 0;
  if (tags.length > 0) return () => x.anyOf(tags);
  // `inline else` takes any field.
  const subject = tree.child(tree.parent(owner), 0);
  return tree.find(owner, "inline") ? () => exprs.custom(operations.anyField, [x.value(subject)]) : subject;
}

/** Notes that a build script gives a name to the module at a node, or to the one that a variable there holds. */
function nameModule(x: Extractor, name: string, module: Node): void {
  const { tree } = x;
  const declared = tree.type(module) === "identifier" && x.bindingOf(tree.text(module), module)?.node;
  const [, path] =
    /\.root_source_file\s*=[^",]{0,80}"([^"]+\.zig)"/.exec(tree.text(declared ? tree.parent(declared) : module)) ?? [];
  if (name && path) x.alias(MODULE_ALIAS + name, () => x.exprs.module(path), AliasFlag.Exported, x.module.scope);
}

function declareCall(x: Extractor, node: Node): void {
  const { tree } = x;
  const [callee, list] = [tree.child(node, "function"), tree.child(node, 1)];
  if (/^add(?:Module|Import|AnonymousImport)$/.test(tree.text(tree.child(callee, "member")))) {
    nameModule(x, stringAt(tree, tree.child(list, 0)), tree.child(list, 1));
  }
}

function declareLiteral(x: Extractor, node: Node): void {
  const { tree } = x;
  const [name, parent] = [tree.child(node, "member"), tree.parent(node)];
  const isCalled = tree.fieldName(node) === "function";
  const isWritten = tree.type(parent) === "assignment_expression" && node === parent + 1;
  x.skip(name);
  x.refer(name, isCalled ? "call" : isWritten ? "write" : "read", node, isCalled ? tree.child(parent, 1) : 0);
  if (isWritten && tree.text(name) === "module") {
    const [, imported = ""] = /\.name\s*=\s*"([^"]+)"/.exec(tree.text(tree.parent(parent))) ?? [];
    nameModule(x, imported, tree.child(parent, 1));
  }
}

export const statements: Declarers = {
  call_expression: declareCall,
  enum_literal: declareLiteral,
  payload(x, node) {
    x.tree.children(node).forEach((name, at) => x.bind(name, { value: captured(x, node, at), after: node }));
  },
  struct_initializer: (x, node) => x.mark(x.tree.child(node, 0), "type"),
  builtin_function(x, node) {
    const { tree } = x;
    const [first = 0, second = 0] = tree.children(tree.find(node, "arguments"));
    const name = tree.text(tree.child(node, 0));
    if (name === "@import") x.refer(first, "import", node);
    else if (name === "@call") x.mark(second, "call");
    else if (name === "@field" && stringAt(tree, second)) x.refer(second, "read", node);
  },
  return_expression: (x, node) => x.returns(x.tree.child(node, 0)),
};
