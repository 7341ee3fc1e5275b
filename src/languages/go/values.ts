// What Go's expressions and types stand for. A pointer is the same as what it points to.

import { typeAt } from "../common/values.ts";
import { type Expr, INDEXED, UNKNOWN } from "../../facts/expr.ts";
import type { Extractor } from "../../facts/extractor.ts";
import type { Evaluators } from "../language.ts";
import type { Node, Tree } from "../../facts/tree.ts";
import { operations } from "./operations.ts";

/** Its index is listed too, so that a `range` reads slices and maps alike. */
export function sliceOf(x: Extractor, element: Expr): Expr {
  return x.exprs.external("slice", [x.exprs.external("int"), element]);
}

/** An item of a container or one of several results. That of a library's value is the library's too. */
export function partOf(x: Extractor, whole: Expr, position: number): Expr {
  return whole === UNKNOWN ? UNKNOWN : x.exprs.custom(operations.part, [whole, x.exprs.part(whole, position)]);
}

/** Each name that a list of parameters or fields declares, with its declaration. The name is 0 where there is none. */
export function declaredIn(tree: Tree, list: Node): { name: Node; declaration: Node }[] {
  return tree.children(list).flatMap((declaration) => {
    const names = tree.children(declaration, "name");
    return (names.length > 0 ? names : [0]).map((name) => ({ name, declaration }));
  });
}

function typesIn(x: Extractor, list: Node): Expr[] {
  return declaredIn(x.tree, list).map(({ declaration }) => typeAt(x, x.tree.child(declaration, "type")));
}

/** What the function, method or function type at a node returns. */
export function resultOf(x: Extractor, node: Node): Expr {
  const result = x.tree.child(node, "result");
  if (x.tree.type(result) !== "parameter_list") return typeAt(x, result);
  const types = typesIn(x, result);
  return types.length > 1 ? x.exprs.external("tuple", types) : types[0] ?? UNKNOWN;
}

function signature(x: Extractor, node: Node): Expr {
  return x.exprs.function(typesIn(x, x.tree.child(node, "parameters")), resultOf(x, node));
}

function sequence(x: Extractor, node: Node): Expr {
  return sliceOf(x, typeAt(x, x.tree.child(node, "element")));
}

function written(x: Extractor, node: Node): Expr {
  return typeAt(x, x.tree.child(node, "type"));
}

function typeArguments(x: Extractor, node: Node): Expr[] {
  return x.tree.children(x.tree.child(node, "type_arguments")).map((argument) => typeAt(x, argument));
}

function instantiated(x: Extractor, result: Expr, given: readonly Expr[]): Expr {
  return given.length > 0 ? x.exprs.custom(operations.instantiated, [result, ...given]) : result;
}

/** The content of a string literal; undefined for any other node. */
export function stringOf(tree: Tree, node: Node): string | undefined {
  return tree.type(node).endsWith("string_literal") ? tree.text(node).slice(1, -1) : undefined;
}

/** What each kind of node stands for. */
export const evaluate: Evaluators = {
  slice_type: sequence,
  array_type: sequence,
  implicit_length_array_type: sequence,
  map_type: (x, node) => x.exprs.external("map", ["key", "value"].map((field) => typeAt(x, x.tree.child(node, field)))),
  channel_type: (x, node) => x.exprs.external("chan", [typeAt(x, x.tree.child(node, "value"))]),
  generic_type: (x, node) => x.exprs.instance(x.value(x.tree.child(node, "type")), typeArguments(x, node)),
  interface_type: (x, node) => x.tree.child(node, 0) ? UNKNOWN : x.exprs.external("any"),
  function_type: signature,
  func_literal: signature,
  // A struct with no name has no definition, so its fields travel in the value.
  struct_type(x, node) {
    const list = x.tree.child(node, 0);
    const names = declaredIn(x.tree, list).map(({ name }) => x.tree.text(name));
    return x.exprs.external(`struct ${names.join(" ")}`, typesIn(x, list));
  },
  composite_literal: written,
  type_assertion_expression: written,
  type_conversion_expression(x, node) {
    const type = x.tree.child(node, "type");
    if (x.tree.type(type) !== "generic_type") return written(x, node);
    return instantiated(x, x.exprs.call(x.value(x.tree.child(type, "type")), [], -1), typeArguments(x, type));
  },
  literal_value(x, node) {
    const { tree } = x;
    const outer = tree.parent(node);
    if (tree.type(outer) === "composite_literal") return x.value(outer);
    const keyed = tree.type(tree.parent(outer)) === "keyed_element";
    const container = x.value(keyed ? tree.parent(tree.parent(outer)) : tree.parent(outer));
    return partOf(x, container, tree.fieldName(outer) === "key" ? 0 : INDEXED);
  },
  index_expression: (x, node) => partOf(x, x.value(x.tree.child(node, "operand")), INDEXED),
  unary_expression(x, node) {
    const operand = x.value(x.tree.child(node, "operand"));
    return x.tree.type(node + 1) === "<-" ? partOf(x, operand, 0) : operand;
  },
  binary_expression(x, node) {
    const left = x.tree.child(node, "left");
    return x.value(x.tree.type(left).endsWith("_literal") ? x.tree.child(node, "right") : left);
  },
  call_expression(x, node) {
    const { tree, exprs } = x;
    const callee = tree.child(node, "function");
    const args = tree.children(tree.child(node, "arguments"));
    const name = tree.end(callee) - tree.start(callee) < 16 ? tree.text(callee) : "";
    if (name === "new" || name === "make") return typeAt(x, args[0] ?? 0);
    if (/^(?:append|(?:slices|maps)\.(?:Clone|Concat|Delete|Insert|Compact))$/.test(name)) return x.value(args[0]);
    const result = exprs.call(x.value(callee), args.slice(0, 3).map((argument) => x.value(argument)), -1);
    return instantiated(x, result, typeArguments(x, node));
  },
};
