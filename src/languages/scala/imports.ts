// Scala's imports, whose paths may start at a variable or in what an earlier import opened.

import { tokensOf } from "../common/nodes.ts";
import { WILDCARD } from "../../facts/builders.ts";
import { Namespace } from "../../facts/expr.ts";
import type { Extractor } from "../../facts/extractor.ts";
import type { Node } from "../../facts/tree.ts";
import { importAs, qualified, relative } from "../managed/packages.ts";

/** How many of the imports before it an import can start from. */
const RECENT_IMPORTS = 12;

function importSelector(x: Extractor, prefix: readonly Node[], selector: Node): void {
  const { tree } = x;
  const all = /wildcard$/.test(tree.type(selector));
  const name = tree.child(selector, "name") || selector;
  const path = all ? prefix : [...prefix, name];
  const alias = tree.text(tree.child(selector, "alias") || name);
  if (path.length === 0 || (!all && alias === "_")) return;
  const local = x.bindingOf(tree.text(path[0]), path[0]);
  const opened = x.aliases.slice(-RECENT_IMPORTS).reverse()
    .filter(({ name, scope }) => name === WILDCARD && tree.contains(scope.spec.node, selector)).map(({ value }) =>
      value
    );
  importAs(
    x,
    all ? WILDCARD : alias,
    path.at(-1)!,
    () => local ? qualified(x, path, Namespace.Any) : relative(x, path, opened),
  );
}

/** One declaration lists several paths, each a run of names that may end in selectors. */
export function importPaths(x: Extractor, node: Node): void {
  const { tree } = x;
  const paths: Node[][] = [[]];
  for (const token of tokensOf(x.tree, node)) {
    if (tree.type(token) === ",") paths.push([]);
    else if (tree.isNamed(token)) paths.at(-1)!.push(token);
  }
  for (const path of paths.filter(({ length }) => length > 0)) {
    const last = path.pop()!;
    for (const selector of tree.type(last) === "namespace_selectors" ? tree.children(last) : [last]) {
      importSelector(x, path, selector);
    }
  }
  x.skip(node);
}
