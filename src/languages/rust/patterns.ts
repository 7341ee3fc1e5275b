// Rust's patterns, and the places that bind names with them.

import type { Lazy, ParameterSpec } from "../../facts/builders.ts";
import { type Expr, Namespace, UNKNOWN } from "../../facts/expr.ts";
import type { Extractor } from "../../facts/extractor.ts";
import type { Declarers } from "../language.ts";
import type { Node } from "../../facts/tree.ts";
import { isLowerCase, selfType } from "./paths.ts";
import { fieldAt, itemOf, lastName } from "./values.ts";

const MAX_NESTING = 40;

function shapeOf(x: Extractor, pattern: Node): Expr {
  const type = x.tree.child(pattern, "type");
  return x.tree.text(type) === "Self" ? selfType(x, pattern) : x.value(type);
}

/** Binds the names of a pattern that matches `value`, from the end of `after` on. */
function bindPattern(x: Extractor, pattern: Node, value: Lazy, after: Node, depth = 0): void {
  const { tree } = x;
  const inner = (node: Node, part: Lazy) => depth < MAX_NESTING && bindPattern(x, node, part, after, depth + 1);
  const kind = tree.type(pattern);
  if (kind === "identifier") {
    // A capital letter marks a constant or a variant, which is compared and not bound.
    if (isLowerCase(x, pattern)) x.bind(pattern, { value, after });
    else x.mark(pattern, "read");
  } else if (kind === "tuple_pattern" || kind === "tuple_struct_pattern") {
    const type = tree.child(pattern, "type");
    const name = tree.text(type);
    let position = name === "Err" ? -1 : 0;
    for (let item = tree.next(type || pattern + 1); item; item = tree.next(item)) {
      const at = position;
      if (tree.type(item) === "remaining_field_pattern") position = -1;
      else if (tree.type(item) === ",") position += position < 0 ? 0 : 1;
      else if (tree.isNamed(item)) {
        const isOurs = type && name !== "Some" && name !== "Ok";
        inner(item, at < 0 ? 0 : () => fieldAt(x, x.value(value), at, isOurs ? shapeOf(x, pattern) : UNKNOWN));
      }
    }
  } else if (kind === "struct_pattern") {
    for (const field of tree.findAll(pattern, "field_pattern")) {
      const name = tree.child(field, "name");
      const member = () => x.exprs.member(shapeOf(x, pattern), tree.text(name), Namespace.Value);
      x.refer(name, "read", member);
      if (tree.child(field, "pattern")) inner(tree.child(field, "pattern"), member);
      else x.bind(name, { value: member, after });
    }
  } else if (kind === "slice_pattern") {
    for (const item of tree.children(pattern)) {
      inner(item, tree.text(item).endsWith("..") ? value : () => itemOf(x, x.value(value)));
    }
  } else if (/^(?:ref|mut|reference|captured|or)_pattern$/.test(kind)) {
    for (const item of tree.children(pattern)) inner(item, value);
  } else if (kind === "scoped_identifier") x.mark(pattern, "read");
}

/** Binds a function's parameters, and returns them without `self`. */
export function bindParameters(x: Extractor, list: Node): ParameterSpec[] {
  const { tree } = x;
  return tree.children(list).flatMap((node): ParameterSpec | [] => {
    if (tree.type(node) === "variadic_parameter") return { name: "...", optional: true, passing: "rest" };
    const pattern = tree.child(node, "pattern");
    if (!pattern || tree.type(pattern) === "self") return [];
    const type = x.typed(tree.child(node, "type"));
    bindPattern(x, pattern, type, node);
    return { name: tree.text(pattern), optional: false, passing: "position", type };
  });
}

function closureParameter(x: Extractor, closure: Node, position: number): Lazy {
  const { tree } = x;
  const list = tree.parent(closure);
  if (tree.type(list) !== "arguments") return 0;
  const callee = tree.child(tree.parent(list), "function");
  const name = tree.text(lastName(tree, callee));
  if (/_err$|or_else$/.test(name) && !(name === "map_or_else" && closure !== tree.child(list, 0))) return 0;
  const fromItems = /^(?:sort|sort_unstable|sorted|max|min|dedup)_by$|^reduce$/.test(name) ||
    (position === 1 && /^(?:try_)?r?fold$/.test(name));
  const receiver = tree.child(callee, "value");
  return fromItems && receiver ? () => itemOf(x, x.value(receiver)) : x.callbackParameter(closure, position);
}

function bindLet(x: Extractor, node: Node): void {
  const { tree } = x;
  const type = tree.child(node, "type");
  const value = tree.child(node, "value");
  bindPattern(x, tree.child(node, "pattern"), type && !/\b_\b/.test(tree.text(type)) ? x.typed(type) : value, node);
}

function writeField(x: Extractor, node: Node): void {
  const { tree } = x;
  const name = tree.child(node, "field") || tree.child(node, -1);
  const type = tree.child(tree.parent(tree.parent(node)), "name");
  x.refer(name, "write", () => x.exprs.member(x.value(type), tree.text(name), Namespace.Value));
}

/** The handlers that bind names. */
export const bindings: Declarers = {
  let_declaration: bindLet,
  let_condition: bindLet,
  for_expression(x, node) {
    const source = x.tree.child(node, "value");
    bindPattern(x, x.tree.child(node, "pattern"), () => itemOf(x, x.value(source)), source);
  },
  match_arm(x, node) {
    const { tree } = x;
    const pattern = tree.child(node, "pattern") + 1;
    bindPattern(x, pattern, tree.child(tree.parent(tree.parent(node)), "value"), pattern);
  },
  closure_parameters(x, node) {
    const { tree } = x;
    for (let item = node + 1, position = 0; item; item = tree.next(item)) {
      if (tree.type(item) === ",") position++;
      if (!tree.isNamed(item)) continue;
      const type = tree.type(item) === "parameter" ? tree.child(item, "type") : 0;
      const value = x.typed(type) || closureParameter(x, tree.parent(node), position);
      bindPattern(x, type ? tree.child(item, "pattern") : item, value, node);
    }
  },
  field_initializer: writeField,
  shorthand_field_initializer: writeField,
};
