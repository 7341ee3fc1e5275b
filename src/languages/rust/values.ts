// What Rust's expressions and types stand for. A reference or a smart pointer is the same as what it points to.

import { type Expr, ITERATED, Namespace, UNKNOWN } from "../../facts/expr.ts";
import type { Extractor } from "../../facts/extractor.ts";
import type { Evaluators } from "../language.ts";
import type { Node, Tree } from "../../facts/tree.ts";
import { FLATTENS, TAKES_VALUES } from "./library.ts";
import { operations } from "./operations.ts";
import { isLowerCase, pathValue, selfType } from "./paths.ts";

const POINTERS = new Set(["Box", "Rc", "Arc", "Pin", "Cow"]);
/** Bounds that bring no method worth following. */
const MARKERS = /^(?:Send|Sync|Sized|Copy|Clone|Unpin|Debug|(?:Partial)?(?:Eq|Ord)|Hash|(?:Ref)?UnwindSafe)$/;

/** The last name of a type or path: `Vec` in `&std::vec::Vec<T>`. */
export function lastName(tree: Tree, node: Node): Node {
  while (node && tree.after(node) > node + 1) {
    node = tree.child(node, "name") || tree.child(node, "field") || tree.child(node, "type") ||
      tree.child(node, "trait") ||
      tree.child(node, "function");
  }
  return node;
}

/** A value of the type at a node. */
export function typeAt(x: Extractor, node: Node): Expr {
  return x.exprs.instance(x.value(node));
}

/** What a loop over a value gives. */
export function itemOf(x: Extractor, whole: Expr): Expr {
  return whole === UNKNOWN ? UNKNOWN : x.exprs.custom(operations.item, [whole, x.exprs.part(whole, ITERATED)]);
}

/** What a tuple, an option or a result holds at a position; or a tuple struct or variant, when `shape` names one. */
export function fieldAt(x: Extractor, whole: Expr, position: number, shape: Expr = UNKNOWN): Expr {
  return whole === UNKNOWN && shape === UNKNOWN ? UNKNOWN : x.exprs.custom(operations.field, [whole, shape], position);
}

/** A value that meets all the bounds in these lists. */
export function boundOf(x: Extractor, lists: readonly Node[]): Expr {
  const bounds = lists.flatMap((list) => x.tree.children(list));
  const telling = bounds.filter((bound) => !MARKERS.test(x.tree.text(lastName(x.tree, bound))));
  return x.exprs.union(telling.map((bound) => typeAt(x, bound)));
}

function typeArguments(x: Extractor, node: Node): Expr[] {
  const { tree } = x;
  return tree.children(tree.child(node, "type_arguments")).filter((argument) => tree.type(argument) !== "lifetime")
    .map((argument) => tree.text(argument) === "_" ? UNKNOWN : typeAt(x, argument));
}

function genericType(x: Extractor, node: Node): Expr {
  const type = x.tree.child(node, "type");
  const name = x.tree.text(lastName(x.tree, type));
  const args = typeArguments(x, node);
  if (POINTERS.has(name) && args.length === 1) return args[0];
  // Two arguments would read as a map's pairs.
  return x.exprs.instance(x.value(type), name === "Result" ? args.slice(0, 1) : args);
}

function tuple(x: Extractor, node: Node, valueOf: (node: Node) => Expr): Expr {
  return x.exprs.external("tuple", x.tree.children(node).slice(0, 8).map(valueOf));
}

function branches(x: Extractor, nodes: readonly Node[]): Expr {
  // All branches have one type, so the first few that tell it will do.
  const values = nodes.slice(0, 6).map((node) => x.value(node)).filter((value) => value !== UNKNOWN).slice(0, 3);
  return values.length > 1 ? x.exprs.custom(operations.branches, values) : values[0] ?? UNKNOWN;
}

function call(x: Extractor, node: Node): Expr {
  const { tree, exprs } = x;
  const callee = tree.child(node, "function");
  const list = tree.child(node, "arguments");
  const name = tree.text(lastName(tree, callee));
  if (name === "Self") return selfType(x, node);
  if (/^(?:new|pin|clone|from|Borrowed|Owned)$/.test(name)) {
    const isPointer = POINTERS.has(tree.text(lastName(tree, tree.child(callee, "path"))));
    if (isPointer) return x.value(tree.child(list, 0));
  }
  const args = tree.children(list);
  const isMethod = tree.type(callee) === "field_expression";
  const values = !isMethod || TAKES_VALUES.has(name) ? args.slice(0, 2).map((argument) => x.value(argument)) : [];
  const result = exprs.call(x.value(callee), values, isMethod ? args.length : -1);
  if (isMethod && values[0] && (name === "map" || FLATTENS.has(name))) {
    // The closure tells what these give, even where their receiver is unknown.
    return exprs.custom(operations.otherwise, [result, exprs.call(exprs.external(name), values)]);
  }
  if (tree.type(callee) !== "generic_function") return result;
  return exprs.custom(operations.given, [result, typeArguments(x, callee)[0] ?? UNKNOWN], name);
}

/** How a type's name is looked up. Before braces it may be a variant's. */
function namespaceOfType({ tree }: Extractor, node: Node): Namespace {
  return /^struct_(?:expression|pattern)$/.test(tree.type(tree.parent(node))) ? Namespace.Any : Namespace.Type;
}

function scoped(x: Extractor, node: Node): Expr {
  const { tree } = x;
  const namespace = tree.type(node) === "scoped_identifier" ? x.namespaceAt(node) : namespaceOfType(x, node);
  // `Type::name` is a method, never the field of that name.
  const value = pathValue(
    x,
    node,
    namespace === Namespace.Value && isLowerCase(x, tree.child(node, "name")) ? Namespace.Call : namespace,
  );
  if (namespace !== Namespace.Call || !/^(?:try_)?from$/.test(tree.text(tree.child(node, "name")))) return value;
  // A type has many `from` functions, and only the argument tells them apart.
  return x.exprs.custom(operations.conversion, [
    value,
    x.value(tree.child(tree.child(tree.parent(node), "arguments"), 0)),
  ]);
}

/** What each kind of node stands for. */
export const evaluate: Evaluators = {
  self: (x, node) => selfType(x, node),
  type_identifier(x, node) {
    const name = x.tree.text(node);
    return name === "Self" ? selfType(x, node) : x.lookup(name, node, namespaceOfType(x, node));
  },
  primitive_type: (x, node) => x.exprs.external(x.tree.text(node)),
  scoped_identifier: scoped,
  scoped_type_identifier: scoped,
  generic_type: genericType,
  generic_type_with_turbofish: genericType,
  qualified_type: (x, node) => typeAt(x, x.tree.child(node, "type")),
  bounded_type: (x, node) => boundOf(x, [node]),
  array_type: (x, node) => x.exprs.external("slice", [typeAt(x, x.tree.child(node, "element"))]),
  tuple_type: (x, node) => tuple(x, node, (item) => typeAt(x, item)),
  function_type(x, node) {
    const { tree } = x;
    const parameters = tree.children(tree.child(node, "parameters"));
    return x.exprs.function(
      parameters.map((parameter) =>
        typeAt(x, tree.type(parameter) === "parameter" ? tree.child(parameter, "type") : parameter)
      ),
      typeAt(x, tree.child(node, "return_type")),
    );
  },
  call_expression: call,
  field_expression(x, node) {
    const field = x.tree.child(node, "field");
    const owner = x.value(x.tree.child(node, "value"));
    const name = x.tree.text(field);
    return x.tree.type(field) === "integer_literal"
      ? fieldAt(x, owner, Number(name))
      : x.exprs.member(owner, name, x.namespaceAt(node));
  },
  struct_expression: (x, node) => x.exprs.custom(operations.built, [x.value(x.tree.child(node, "name"))]),
  type_cast_expression: (x, node) => typeAt(x, x.tree.child(node, "type")),
  tuple_expression: (x, node) => tuple(x, node, (item) => x.value(item)),
  array_expression: (x, node) => x.exprs.external("slice", [x.value(x.tree.child(node, 0))]),
  try_expression: (x, node) => fieldAt(x, x.value(x.tree.child(node, 0)), 0),
  await_expression: (x, node) => x.exprs.awaited(x.value(x.tree.child(node, 0))),
  index_expression(x, node) {
    const [whole, index] = x.tree.children(node);
    if (x.tree.type(index) === "range_expression") return x.exprs.custom(operations.sliced, [x.value(whole)]);
    return x.exprs.custom(operations.indexed, [x.value(whole), x.value(index)]);
  },
  binary_expression(x, node) {
    const isTest = /^(?:[<>]=?|[=!]=|&&|\|\|)$/.test(x.tree.type(x.tree.child(node, "operator")));
    return isTest ? x.exprs.external("bool") : x.value(x.tree.child(node, "left"));
  },
  block(x, node) {
    const last = x.tree.child(node, -1);
    return x.tree.source[x.tree.end(last) - 1] === ";" ? UNKNOWN : x.value(last);
  },
  if_expression: (x, node) => branches(x, [x.tree.child(node, "consequence"), x.tree.child(node, "alternative")]),
  match_expression: (x, node) =>
    branches(x, x.tree.children(x.tree.child(node, "body")).slice(0, 6).map((arm) => x.tree.child(arm, "value"))),
  closure_expression(x, node) {
    const result = x.tree.child(node, "return_type");
    return x.exprs.function([], result ? typeAt(x, result) : x.value(x.tree.child(node, "body")));
  },
  macro_invocation(x, node) {
    const name = x.tree.text(x.tree.child(node, "macro"));
    if (name === "vec") return x.exprs.external("Vec", [UNKNOWN]);
    return /^(?:format|concat|env|stringify|include_str|matches|write|writeln)$/.test(name)
      ? x.exprs.external()
      : UNKNOWN;
  },
};
