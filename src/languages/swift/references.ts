// Swift's calls, member accesses and mentions of types, which its syntax tables cannot describe.

import { AliasFlag, type Lazy } from "../../facts/builders.ts";
import { Namespace } from "../../facts/expr.ts";
import type { Extractor } from "../../facts/extractor.ts";
import type { Declarers } from "../language.ts";
import type { Node } from "../../facts/tree.ts";
import { calledName, calleeOf, isImplicitMember } from "./callees.ts";
import { IMPORTED, TARGET } from "./modules.ts";
import { operations } from "./operations.ts";
import { typeNamed } from "./types.ts";

/** Notes `.target(name: "Core", path: "Source")` in a package's manifest. */
function noteTarget(x: Extractor, list: Node): void {
  const { tree } = x;
  const [name, path = ""] = ["name", "path"].map((label) => {
    const argument = tree.children(list).find((each) => tree.text(tree.child(each, "name")) === label);
    return argument ? /^"(.*)"$/.exec(tree.text(tree.child(argument, "value")))?.[1] : undefined;
  });
  if (name) x.alias(TARGET, () => x.exprs.external(`${name}\n${path}`), AliasFlag.Inside, x.module.scope);
}

function visitCall(x: Extractor, node: Node): void {
  const { tree } = x;
  const name = calledName(tree, node);
  const suffix = tree.child(node, -1);
  const list = tree.find(suffix, "value_arguments");
  if (/^(?:target|executableTarget|testTarget|macro)$/.test(tree.text(name))) noteTarget(x, list);
  if (name) {
    const isMember = tree.type(tree.parent(name)) === "navigation_suffix";
    x.skip(isMember ? tree.parent(name) : name);
    if (/^[A-Z]/.test(tree.text(name)) && tree.type(name) === "simple_identifier" && !isMember) {
      useFileOf(x, name, name);
    }
    // A trailing closure fills a labelled parameter without its label, so such a call has no shape to check.
    x.refer(name, "call", () => calleeOf(x, node), tree.find(suffix, "lambda_literal") ? 0 : list);
  } else if (tree.type(list + 1) === "[") {
    x.mark(tree.child(node, 0), tree.type(tree.parent(node)) === "directly_assignable_expression" ? "write" : "read");
    x.refer(list, "call", () => calleeOf(x, node));
  }
}

const usedTypes = new WeakMap<Extractor, Set<string>>();

/** Swift imports no files, so a file depends on those whose types it names. */
function useFileOf(x: Extractor, name: Node, type: Lazy): void {
  if (!usedTypes.has(x)) usedTypes.set(x, new Set());
  const used = usedTypes.get(x)!;
  if (used.has(x.tree.text(name))) return;
  used.add(x.tree.text(name));
  const value = () => x.exprs.custom(operations.file, [x.value(type)]);
  x.references.push({ name, role: "import", value, args: 0, from: x.module });
}

/** The handlers that use names. */
export const references: Declarers = {
  import_declaration(x, node) {
    const name = x.tree.text(x.tree.child(x.tree.find(node, "identifier"), 0));
    x.alias(IMPORTED + name, 0);
    x.skip(node);
  },
  call_expression: visitCall,
  constructor_expression: visitCall,
  call_suffix: (x, node) => x.tree.children(node, "name").forEach((label) => x.skip(label)),
  tuple_expression: (x, node) => x.tree.children(node, "name").forEach((label) => x.skip(label)),
  tuple_type_item: (x, node) => x.tree.findAll(node, "simple_identifier").forEach((label) => x.skip(label)),
  macro_invocation(x, node) {
    const name = x.tree.child(node, 0);
    x.refer(name, "call", () => x.lookup(x.tree.text(name), name, Namespace.Macro));
    x.skip(name);
  },
  navigation_suffix(x, node) {
    const { tree } = x;
    const access = tree.parent(node);
    const isWritten = tree.type(tree.parent(access)) === "directly_assignable_expression";
    if (tree.text(node) !== ".self") x.refer(tree.child(node, 0), isWritten ? "write" : "read", access);
    x.skip(node);
  },
  prefix_expression(x, node) {
    const name = x.tree.child(node, "target");
    const outer = x.tree.parent(node);
    if (!isImplicitMember(x.tree, node) || x.tree.type(name) !== "simple_identifier") return;
    if (x.tree.type(outer) !== "call_expression") x.refer(name, "read", node);
    x.skip(name);
  },
  type_identifier(x, node) {
    const { tree } = x;
    const type = tree.parent(node);
    const isBase = tree.type(tree.parent(type)) === "inheritance_specifier" && tree.type(tree.next(node)) !== ".";
    if (tree.text(node) === "Self") return;
    x.refer(node, isBase ? "extends" : "type", () => typeNamed(x, node));
    if (tree.child(type, 0) === node) useFileOf(x, node, () => typeNamed(x, node));
  },
};
