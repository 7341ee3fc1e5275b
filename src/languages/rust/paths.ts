// Rust's paths, `mod` declarations and `use` trees, as one file states them.

import { basename } from "../../base/path.ts";
import { AliasFlag, WILDCARD } from "../../facts/builders.ts";
import { type Expr, Namespace } from "../../facts/expr.ts";
import type { Extractor } from "../../facts/extractor.ts";
import type { Node } from "../../facts/tree.ts";
import { declarationOf, MACRO_USE } from "./modules.ts";
import { operations } from "./operations.ts";

/** A module's children see its private imports too, so all count as exported. */
const VISIBLE = AliasFlag.Inside | AliasFlag.Exported;

/** Whether a name is written as those of modules, functions and variables are. */
export function isLowerCase(x: Extractor, node: Node): boolean {
  const code = x.tree.source.charCodeAt(x.tree.start(node));
  return code < 65 || code > 90;
}

/** What `Self` means at a node. In a trait it is whatever the method is called on. */
export function selfType(x: Extractor, at: Node): Expr {
  const around = x.typeAround(at);
  return around?.kind === "iface" ? x.exprs.typeParameter("Self", x.exprs.self(around)) : x.exprs.self(around);
}

/** What the first name of a longer path means. A variable never hides it. */
export function headOf(x: Extractor, node: Node): Expr {
  const name = x.tree.text(node);
  if (name === "Self") return selfType(x, node);
  const binding = x.bindingOf(name, node);
  if (!isLowerCase(x, node) || binding?.imported || binding?.def?.kind === "ns") {
    return x.lookup(name, node, Namespace.Type);
  }
  let scope = x.scopeAt(node).def;
  while (scope.parent && scope.kind !== "ns") scope = scope.parent;
  return x.exprs.custom(operations.head, [], scope, name === "$crate" ? "crate" : name);
}

/** A name behind `owner::`. */
export function segment(x: Extractor, owner: Expr, name: string, namespace: Namespace): Expr {
  return name === "super" ? x.exprs.custom(operations.super, [owner]) : x.exprs.member(owner, name, namespace);
}

/** What a path means. `namespace` applies to its last name. */
export function pathValue(x: Extractor, node: Node, namespace: Namespace): Expr {
  const { tree } = x;
  if (tree.after(node) === node + 1) return tree.type(node) === "primitive_type" ? x.value(node) : headOf(x, node);
  if (!tree.type(node).startsWith("scoped_")) return x.value(node);
  const path = tree.child(node, "path");
  const name = tree.text(tree.child(node, "name"));
  return path
    ? segment(x, pathValue(x, path, Namespace.Type), name, namespace)
    : x.exprs.custom(operations.crate, [], x.module, name);
}

/** Declares `mod name;`. `attributes` are those above it. */
export function declareModule(x: Extractor, name: Node, attributes = ""): void {
  const path = /\bpath\s*=\s*"([^"]+)"/.exec(attributes)?.[1];
  const text = x.tree.text(name);
  const scope = x.scope.def;
  const file = path ?? `${text.replace(/^r#/, "")}.rs`;
  const value = () => x.exprs.module(path === undefined ? file.slice(0, -3) : `=${path}`, scope);
  x.refer(name, "import", value);
  x.alias(text, value, VISIBLE);
  if (attributes.includes("macro_use")) x.alias(MACRO_USE, value);
  x.alias(declarationOf(basename(file)), value, AliasFlag.Inside, x.module.scope);
  x.alias(
    declarationOf(basename(file)),
    () => x.exprs.custom(operations.head, [], scope, "self"),
    AliasFlag.Inside,
    x.module.scope,
  );
}

/** The names of a path, first to last. */
function namesOf(x: Extractor, path: Node): Node[] {
  const names: Node[] = [];
  for (; x.tree.type(path) === "scoped_identifier"; path = x.tree.child(path, "path")) {
    names.push(x.tree.child(path, "name"));
  }
  return (path ? [...names, path] : names).reverse();
}

function importPath(x: Extractor, names: readonly Node[], alias: string | undefined, named: Set<Node>): void {
  const { tree, exprs } = x;
  const isModule = names.length > 1 && tree.type(names.at(-1)!) === "self";
  const [head, ...rest] = isModule ? names.slice(0, -1) : names;
  if (!head) return;
  const last = rest.at(-1) ?? head;
  const name = alias ?? tree.text(last);
  const scope = x.scope.def;
  const valueOf = (path: readonly Node[]) => {
    const first = tree.text(head);
    // In `use parse::parse` the first name cannot be the one being imported.
    const start = first === name ? exprs.custom(operations.hidden, [], scope, first) : headOf(x, head);
    const namespaceOf = (node: Node) =>
      node === last && !isModule && name !== WILDCARD ? Namespace.Any : Namespace.Type;
    // Nor can the module in `use self::parse::parse`.
    const step = (owner: Expr, node: Node) =>
      node !== last && tree.text(node) === name
        ? exprs.custom(operations.child, [owner], name)
        : segment(x, owner, tree.text(node), namespaceOf(node));
    return path.reduce(step, start);
  };
  const value = () => valueOf(rest);
  x.refer(last, "import", value);
  // The module that a name comes from is imported too, once for all the names of a list.
  const from = rest.at(-2) ?? head;
  if (from !== last && !named.has(from)) x.refer(from, "import", () => valueOf(rest.slice(0, -1)));
  named.add(from);
  if (name !== "_") x.alias(name, value, VISIBLE);
}

/** Imports a `use` tree whose outer names are `prefix`. */
export function importTree(x: Extractor, node: Node, prefix: readonly Node[] = [], named = new Set<Node>()): void {
  const { tree } = x;
  if (prefix.length > 64) return;
  const extended = (path: Node) => [...prefix, ...namesOf(x, path)];
  switch (tree.type(node)) {
    case "use_list":
      return tree.children(node).forEach((item) => importTree(x, item, prefix, named));
    case "scoped_use_list":
      return importTree(x, tree.child(node, "list"), extended(tree.child(node, "path")), named);
    case "use_wildcard":
      return importPath(x, extended(tree.child(node, 0)), WILDCARD, named);
    case "use_as_clause":
      return importPath(x, extended(tree.child(node, "path")), tree.text(tree.child(node, "alias")), named);
    default:
      return importPath(x, extended(node), undefined, named);
  }
}

/** Handles `extern crate name as alias`. */
export function importCrate(x: Extractor, node: Node): void {
  const name = x.tree.child(node, "name");
  const text = x.tree.text(name);
  const value = () =>
    text === "self"
      ? x.exprs.custom(operations.head, [], x.module, "crate")
      : x.exprs.custom(operations.crate, [], x.module, text);
  x.refer(name, "import", value);
  x.alias(x.tree.text(x.tree.child(node, "alias") || name), value, VISIBLE);
  x.skip(node);
}
