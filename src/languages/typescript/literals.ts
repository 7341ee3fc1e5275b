// How TypeScript and JavaScript write strings, collections and decorators.

import type { LiteralSyntax } from "../../facts/literals/collect.ts";
import {
  collection,
  concatenation,
  conditional,
  decorator,
  type FormReader,
  inner,
  pair,
  quoted,
} from "../../facts/literals/forms.ts";
import type { Iterated } from "../../facts/literals/table.ts";
import type { Node, Tree } from "../../facts/tree.ts";

/** The list in `for (const item of list)` and in `list.forEach((item) => …)`. */
function listOf(tree: Tree, name: Node): Node {
  let holder = tree.parent(name);
  if (tree.type(holder) === "for_in_statement") return tree.find(holder, "of") && tree.child(holder, "right");
  for (let at = name; /parameters?$/.test(tree.type(holder)); at = holder, holder = tree.parent(at)) {
    if (tree.child(holder, 0) !== at) return 0;
  }
  const callee = tree.type(tree.parent(holder)) === "arguments" ? tree.child(tree.parent(tree.parent(holder)), 0) : 0;
  return /^(?:forEach|map)$/.test(tree.text(tree.child(callee, "property"))) ? tree.child(callee, "object") : 0;
}

/** The list behind a loop's variable, which may be a part of a pattern or come from `Object.entries` and its kin. */
const iterated: Iterated = (tree, name) => {
  const renamed = tree.type(tree.parent(name)) === "pair_pattern";
  const member = renamed ? tree.parent(name) : name;
  const pattern = tree.parent(member);
  const part = tree.type(pattern) === "array_pattern"
    ? tree.children(pattern).indexOf(name)
    : tree.type(pattern) === "object_pattern"
    ? tree.text(renamed ? tree.child(member, "key") : name)
    : undefined;
  const list = listOf(tree, part === undefined ? name : pattern);
  if (!list) return undefined;
  const view = ["Object.keys", "Object.values", "Object.entries"].indexOf(tree.text(tree.child(list, "function")));
  return view < 0
    ? { list, part }
    : { list: tree.child(tree.child(list, "arguments"), 0), part: view < 2 ? view : part };
};

/** A map or a set stands for the list that it is made from. */
const construction: FormReader = (tree, node) => {
  const args = tree.children(tree.child(node, "arguments"));
  const callee = tree.child(node, "constructor");
  const copies = tree.type(args[0] ?? 0) === "array" && /^(?:Map|Set)$/.test(tree.text(callee));
  return copies ? { is: "inner", node: args[0] } : { is: "call", callee, args };
};

export const literals: LiteralSyntax = {
  iterated,
  forms: {
    string: quoted,
    template_string: quoted,
    binary_expression: concatenation("+"),
    ternary_expression: conditional,
    new_expression: construction,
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
