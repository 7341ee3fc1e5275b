// What C's types and expressions stand for.

import { type Expr, Namespace, UNKNOWN } from "../../facts/expr.ts";
import type { Extractor } from "../../facts/extractor.ts";
import type { Declarers, Evaluators } from "../language.ts";
import type { Node } from "../../facts/tree.ts";
import { recordName } from "./declarations.ts";
import { type Declarator, declaratorOf } from "./declarator.ts";
import type { Flavor } from "./flavor.ts";

/** A value of the type that a specifier names. */
export function typeOf(x: Extractor, type: Node): Expr {
  const kind = x.tree.type(type);
  const name = kind === "type_identifier" ? type : kind.endsWith("_specifier") ? recordName(x.tree, type) : 0;
  if (name) return x.exprs.instance(x.lookup(x.tree.text(name), name, Namespace.Type));
  return kind === "primitive_type" || kind === "sized_type_specifier" ? x.exprs.external() : UNKNOWN;
}

/** A value of the type in a cast or a template's argument. */
export function describedType(x: Extractor, flavor: Flavor, descriptor: Node): Expr {
  const { tree } = x;
  if (tree.type(descriptor) !== "type_descriptor") return flavor.typeOf(x, descriptor);
  const declarator: Declarator = declaratorOf(tree, tree.child(descriptor, "declarator"));
  return flavor.typeOf(x, tree.child(descriptor, "type"), declarator);
}

/** The record that a list in braces fills. An array is taken for its items. */
export function filledBy(x: Extractor, flavor: Flavor, list: Node): Expr {
  const { tree } = x;
  let parent = tree.parent(list);
  while (tree.type(parent) === "initializer_list") parent = tree.parent(parent);
  const kind = tree.type(parent);
  if (kind === "init_declarator") return flavor.typeOf(x, tree.child(tree.parent(parent), "type"));
  if (kind === "initializer_pair") return x.value(tree.children(parent, "designator").at(-1));
  return kind === "compound_literal_expression" ? x.value(parent) : UNKNOWN;
}

/** The evaluators of C's expressions, in a language's flavor. */
export function values(flavor: Flavor): Evaluators {
  const cast = (x: Extractor, node: Node) => describedType(x, flavor, x.tree.child(node, "type"));
  const designated = (x: Extractor, node: Node) => {
    const previous = x.tree.previous(node);
    return previous ? x.value(previous) : filledBy(x, flavor, x.tree.parent(x.tree.parent(node)));
  };
  return {
    cast_expression: cast,
    compound_literal_expression: cast,
    conditional_expression: (x, node) =>
      x.exprs.union(["consequence", "alternative"].map((side) => x.value(x.tree.child(node, side)))),
    subscript_designator: designated,
    field_designator: (x, node) =>
      x.exprs.member(designated(x, node), x.tree.text(x.tree.child(node, 0)), Namespace.Value),
  };
}

/** `.name = value` in braces writes a field. */
export const designators: Declarers = {
  field_designator: (x, node) => x.refer(x.tree.child(node, 0), "write", node),
};
