// How TypeScript and JavaScript write strings, collections and decorators.

import type { LiteralSyntax } from "../../facts/literals/collect.ts";
import { collection, concatenation, conditional, decorator, inner, pair, quoted } from "../../facts/literals/forms.ts";
import type { Node, Tree } from "../../facts/tree.ts";

/** The list in `for (const item of list)` and in `list.forEach((item) => …)`. */
function iterated(tree: Tree, name: Node): Node {
  let holder = tree.parent(name);
  if (tree.type(holder) === "for_in_statement") return tree.find(holder, "of") && tree.child(holder, "right");
  for (let at = name; /parameters?$/.test(tree.type(holder)); at = holder, holder = tree.parent(at)) {
    if (tree.child(holder, 0) !== at) return 0;
  }
  const callee = tree.type(tree.parent(holder)) === "arguments" ? tree.child(tree.parent(tree.parent(holder)), 0) : 0;
  return /^(?:forEach|map)$/.test(tree.text(tree.child(callee, "property"))) ? tree.child(callee, "object") : 0;
}

export const literals: LiteralSyntax = {
  iterated,
  forms: {
    string: quoted,
    template_string: quoted,
    binary_expression: concatenation("+"),
    ternary_expression: conditional,
    array: collection,
    object: collection,
    pair,
    shorthand_property_identifier: (_, node) => ({ is: "pair", key: node, value: node }),
    method_definition: (tree, node) =>
      tree.type(tree.parent(node)) === "object"
        ? { is: "pair", key: tree.child(node, "name"), value: node }
        : undefined,
    as_expression: inner(0),
    await_expression: inner(0),
    decorator,
  },
};
