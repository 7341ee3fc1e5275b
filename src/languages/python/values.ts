// What Python's expressions and annotations stand for.

import { anyOf, MAX_ITEMS, selfAt, superAt, typeAt } from "../common/values.ts";
import { type Expr, indexedBy, ITERATED, Namespace, UNKNOWN } from "../../facts/expr.ts";
import type { Extractor } from "../../facts/extractor.ts";
import type { Evaluators } from "../language.ts";
import type { Node } from "../../facts/tree.ts";
import { operations } from "./operations.ts";
import { computedMember } from "../common/implicit.ts";

/** Annotations that stand for their first argument. */
const QUALIFIERS = new Set(["Annotated", "ClassVar", "Final", "Required", "NotRequired", "type", "Type"]);

function inAnnotation(x: Extractor, node: Node): boolean {
  const { tree } = x;
  let outer = tree.parent(node);
  while (/^(?:subscript|binary_operator|list|tuple|parenthesized_expression)$/.test(tree.type(outer))) {
    outer = tree.parent(outer);
  }
  return tree.type(outer) === "type";
}

/** A value of the type that an annotation names. */
export function annotation(x: Extractor, node: Node): Expr {
  const { tree, exprs } = x;
  const type = tree.type(node);
  if (type === "type" || type === "parenthesized_expression") return annotation(x, tree.child(node, 0));
  if (type === "binary_operator" || type === "union_type") {
    return exprs.union(tree.children(node).map((side) => annotation(x, side)));
  }
  if (type === "string") {
    const names = /^(?:Optional\[)?([\w.]+)/.exec(tree.text(tree.find(node, "string_content")))?.[1].split(".");
    return names
      ? exprs.instance(
        names.slice(1).reduce((owner, name) => exprs.member(owner, name), x.lookup(names[0], node, Namespace.Type)),
      )
      : UNKNOWN;
  }
  const generic = type === "subscript" || type === "generic_type";
  const head = generic ? tree.child(node, 0) : node;
  const name = tree.text(head).replace(/^.*\./s, "");
  if (name === "Self") return exprs.typeParameter("Self", selfAt(x, node));
  if (name === "Any" || name === "object" || type === "none") return UNKNOWN;
  if (!generic) return typeAt(x, node);
  const items = type === "subscript" ? tree.children(node, "subscript") : tree.children(tree.child(node, 1));
  if (name === "Callable") {
    const list = tree.type(items[0]) === "type" ? tree.child(items[0], 0) : items[0];
    return exprs.function(tree.children(list).map((item) => annotation(x, item)), annotation(x, items[1] ?? 0));
  }
  if (name === "type" || name === "Type") return x.value(items[0]);
  const args = items.filter((item) => tree.text(item) !== "...").map((item) => annotation(x, item));
  if (name === "Optional" || name === "Union") return exprs.union(args);
  if (name === "Tuple" || name === "tuple") return exprs.external("tuple", args);
  return QUALIFIERS.has(name) ? args[0] ?? UNKNOWN : exprs.instance(x.value(head), args);
}

/** The fixed pieces of a text that is a literal, a format or a sum. */
function piecesOf(x: Extractor, node: Node): string[] {
  const { tree } = x;
  const type = tree.type(node);
  if (type === "string") return tree.text(node).replace(/^\w*["']+|["']+$/g, "").split(/\{[^}]*\}|%[sd]/);
  if (type === "call" && tree.text(tree.child(node + 1, "attribute")) === "format") return piecesOf(x, node + 2);
  if (type !== "binary_operator") return ["", ""];
  const left = piecesOf(x, tree.child(node, "left"));
  return tree.find(node, "%") ? left : [left[0], piecesOf(x, tree.child(node, "right")).at(-1)!];
}

/** What a call of `getattr` may give, as far as its second argument is written out. */
export function attributeNamed(x: Extractor, call: Node): Expr {
  const [owner = 0, key = 0] = x.tree.children(x.tree.child(call, "arguments"));
  return computedMember(x, x.receiver(owner), piecesOf(x, key));
}

function literal(name: string): Evaluators[string] {
  return (x, node) => x.exprs.external(name, [anyOf(x, x.tree.children(node))]);
}

function comprehension(name: string): Evaluators[string] {
  return (x, node) => x.exprs.external(name, [x.value(x.tree.child(node, 0))]);
}

function tuple(x: Extractor, node: Node): Expr {
  const items = x.tree.children(node);
  const hasPlaces = items.length <= MAX_ITEMS && !items.some((item) => x.rule(item).spread);
  return x.exprs.external("tuple", hasPlaces ? items.map((item) => x.value(item)) : [anyOf(x, items)]);
}

function dictionary(x: Extractor, node: Node): Expr {
  const values = x.tree.children(node).map((pair) => x.tree.child(pair, "value"));
  return x.exprs.external("dict", [UNKNOWN, anyOf(x, values)]);
}

export const evaluate: Evaluators = {
  string: (x) => x.exprs.external("str"),
  list: literal("list"),
  set: literal("set"),
  list_comprehension: comprehension("list"),
  set_comprehension: comprehension("set"),
  generator_expression: comprehension("generator"),
  dictionary,
  dictionary_comprehension: (x) => x.exprs.external("dict"),
  tuple,
  expression_list: tuple,
  await: (x, node) => x.exprs.awaited(x.value(x.tree.child(node, 0))),
  conditional_expression: (x, node) => x.exprs.union([0, 2].map((side) => x.value(x.tree.child(node, side)))),
  boolean_operator: (x, node) => anyOf(x, x.tree.children(node)),
  lambda: (x, node) => x.exprs.function([], x.value(x.tree.child(node, "body"))),
  subscript(x, node) {
    if (inAnnotation(x, node)) return annotation(x, node);
    // Outside an annotation, `Annotated[T, …]` is another name for `T`.
    if (/^(?:\w+\.)?Annotated$/.test(x.tree.text(x.tree.child(node, "value")))) {
      return x.value(x.tree.child(node, "subscript"));
    }
    const whole = x.value(x.tree.child(node, "value"));
    const index = x.tree.child(node, "subscript");
    return x.tree.type(index) === "slice" ? whole : x.exprs.part(whole, indexedBy(x.tree.text(index)));
  },
  call(x, node) {
    const { tree, exprs } = x;
    const callee = tree.text(tree.child(node, "function"));
    const list = tree.child(node, "arguments");
    const first = tree.child(list, 0);
    if (callee === "super") return superAt(x, node);
    if (callee === "getattr") return attributeNamed(x, node);
    if (/^(?:importlib\.)?import_module$/.test(callee)) {
      const [name, ...more] = piecesOf(x, first);
      if (more.length === 0) return exprs.module(name);
    }
    if (/^(?:\w+\.)?cast$/.test(callee)) return annotation(x, first);
    if (/^(?:\w+\.)?TypeVar$/.test(callee)) {
      const bound = tree.children(list).find((item) => tree.text(tree.child(item, "name")) === "bound") ?? 0;
      return exprs.typeParameter(tree.text(first).slice(1, -1), annotation(x, tree.child(bound, "value")));
    }
    if (first && /^(?:(?:copy\.)?(?:deep)?copy|type)$/.test(callee)) return x.value(first);
    if (first && /^(?:sorted|list|set|tuple|reversed|iter)$/.test(callee)) {
      return exprs.custom(operations.collected, [x.value(first), exprs.part(x.value(first), ITERATED)]);
    }
    if (callee === "enumerate") {
      return exprs.external("iterator", [exprs.external("tuple", [UNKNOWN, exprs.part(x.value(first), ITERATED)])]);
    }
    return x.call(x.calleeOf(node), tree.type(list) === "argument_list" ? list : [list]);
  },
};
