import type { Node, Tree } from "../../facts/tree.ts";

/** The code that runs only when a test holds: a branch, and what `&&` puts after the test. */
export function guardedBy(tree: Tree, test: Node): Node[] {
  const guarded: Node[] = [];
  let condition = test;
  for (let outer = tree.parent(test);; condition = outer, outer = tree.parent(outer)) {
    if (tree.type(outer) === "parenthesized_expression") continue;
    if (!/^(?:&&|and)$/.test(tree.type(tree.child(outer, "operator")))) break;
    if (tree.child(outer, "left") === condition) guarded.push(tree.child(outer, "right"));
  }
  return tree.fieldName(condition) === "condition"
    ? [...guarded, tree.child(tree.parent(condition), "consequence") || tree.child(tree.parent(condition), "body")]
    : guarded;
}
