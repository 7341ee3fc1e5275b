// Callables that are written as data: `[$this, 'name']`, `'Type::name'`, and a function's name where one is expected.

import { type Expr, Namespace, UNKNOWN } from "../../facts/expr.ts";
import type { Extractor } from "../../facts/extractor.ts";
import type { Node } from "../../facts/tree.ts";
import { callImplicitly, computedMember, protocol } from "../common/implicit.ts";
import type { Declarers } from "../language.ts";
import { absolute } from "./values.ts";

/** Library functions that take a callable, by its position. */
const TAKES_CALLABLE = [
  /^(?:array_map|call_user_func(?:_array)?|forward_static_call(?:_array)?|register_(?:shutdown|tick)_function|set_(?:error|exception)_handler|spl_autoload_register|ob_start)$/,
  /^(?:u[ak]?sort|array_(?:filter|reduce|walk|walk_recursive|find|any|all)|preg_replace_callback|iterator_apply)$/,
];

function textOf({ tree }: Extractor, node: Node): string | undefined {
  return /^(?:encapsed_)?string$/.test(tree.type(node)) ? tree.text(node).slice(1, -1) : undefined;
}

/** `[$object, 'name']` or `[Type::class, 'name']`. Any pair looks like that, so the method must be found by type. */
function visitArray(x: Extractor, node: Node): void {
  const { tree } = x;
  if (tree.child(node, 2)) return;
  const [owner = 0, key = 0] = tree.children(node).map((item) => tree.child(item, 1) ? 0 : tree.child(item, 0));
  const name = textOf(x, key);
  if (!owner || !name || !/^\w+$/.test(name)) return;
  const isClass = tree.type(owner) === "class_constant_access_expression" &&
    tree.text(tree.child(owner, 1)) === "class";
  x.refer(
    key,
    "read",
    () => protocol(x, isClass ? x.exprs.instance(x.value(tree.child(owner, 0))) : x.value(owner), [name]),
  );
}

function namedCallable(x: Extractor, text: string): Expr {
  const [head, method] = text.split("::");
  return method
    ? x.exprs.member(absolute(x, head, Namespace.Type), method, Namespace.Call)
    : absolute(x, head, Namespace.Call);
}

function visitFunctionCall(x: Extractor, node: Node): void {
  const { tree } = x;
  const callee = tree.text(tree.child(node, "function")).replace(/^\\/, "");
  const position = TAKES_CALLABLE.findIndex((names) => names.test(callee));
  const argument = position < 0 ? 0 : tree.child(tree.child(tree.child(node, "arguments"), position), -1);
  const text = textOf(x, argument);
  if (text && /^[\w\\]+(?:::\w+)?$/.test(text)) x.refer(argument, "read", () => namedCallable(x, text));
}

/** `$this->{"get$name"}()` and `$this->{'get' . $name}()`. */
function visitMethodCall(x: Extractor, node: Node): void {
  const { tree } = x;
  const name = tree.child(node, "name");
  const piecesOf = (key: Node): string[] =>
    tree.type(key) === "binary_expression"
      ? [piecesOf(tree.child(key, "left"))[0], piecesOf(tree.child(key, "right")).at(-1)!]
      : textOf(x, key)?.split(/\{\$[^}]*\}|\$\w+/) ?? ["", ""];
  if (tree.type(name) === "name") return;
  const method = () => {
    // The name is often built in a variable first.
    const [given] = tree.type(name) === "variable_name" ? x.bindingOf(tree.text(name), node)?.assignments ?? [] : [];
    const key = given ? given.value : name;
    return typeof key === "number" ? computedMember(x, x.value(tree.child(node, "object")), piecesOf(key)) : UNKNOWN;
  };
  x.refer(name, "call", method, tree.child(node, "arguments"));
}

export const callables: Declarers = {
  array_creation_expression: visitArray,
  function_call_expression: visitFunctionCall,
  member_call_expression: visitMethodCall,
  subscript_expression(x, node) {
    const isTarget = x.tree.fieldName(node) === "left" && x.tree.type(x.tree.parent(node)) === "assignment_expression";
    callImplicitly(x, x.tree.find(node, "["), x.tree.child(node, 0), isTarget ? "offsetSet" : "offsetGet");
  },
  foreach_statement: (x, node) =>
    callImplicitly(x, x.tree.find(node, "as"), x.tree.child(node, 0), ["getIterator", "current"]),
};
