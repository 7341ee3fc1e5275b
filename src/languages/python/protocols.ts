// The special methods that Python's statements, operators and built-in functions call.

import type { Extractor } from "../../facts/extractor.ts";
import type { Node } from "../../facts/tree.ts";
import { callImplicitly, storeInField } from "../common/implicit.ts";
import type { Declarers } from "../language.ts";
import { attributeNamed } from "./values.ts";

const ARITHMETIC = new Map(Object.entries({
  "+": "add",
  "-": "sub",
  "*": "mul",
  "/": "truediv",
  "//": "floordiv",
  "%": "mod",
  "**": "pow",
  "@": "matmul",
  "&": "and",
  "|": "or",
  "^": "xor",
  "<<": "lshift",
  ">>": "rshift",
}));
const COMPARISONS = new Map(Object.entries({
  "==": ["__eq__"],
  "!=": ["__ne__", "__eq__"],
  "<": ["__lt__"],
  "<=": ["__le__"],
  ">": ["__gt__"],
  ">=": ["__ge__"],
}));
const UNARY = new Map([["-", "__neg__"], ["+", "__pos__"], ["~", "__invert__"]]);
/** `len(x)` calls `x.__len__`, and so on. */
const BUILT_IN = /^(?:len|str|repr|iter|next|hash|bool|int|float|bytes|abs|format|reversed)$/;

function iterate(x: Extractor, loop: Node): void {
  const method = x.tree.find(loop, "async") ? "__aiter__" : "__iter__";
  callImplicitly(x, x.tree.find(loop, "in"), x.tree.child(loop, "right"), method);
}

/** A call of the first parameter of a function further out, as a decorator's wrapper makes, links to that function. */
function linkWrapper(x: Extractor, callee: Node, list: Node): void {
  const { def } = x.scope;
  const name = x.tree.text(callee);
  for (let taker = def.parent; def.kind === "fn" && taker?.kind === "fn"; taker = taker.parent) {
    const outer = taker;
    if (outer.parameters[0]?.name === name) return x.refer(list, "link", () => x.exprs.defined(outer));
  }
}

function visitCall(x: Extractor, node: Node): void {
  const { tree } = x;
  const callee = tree.child(node, "function");
  const list = tree.child(node, "arguments");
  // In `getattr(a, "b")(c)`, this is the outer call.
  if (tree.type(callee) === "call") {
    return x.refer(attributeKey(x, callee), "call", () => attributeNamed(x, callee), list);
  }
  if (tree.type(callee) !== "identifier") return;
  const name = tree.text(callee);
  linkWrapper(x, callee, list);
  if (BUILT_IN.test(name)) {
    callImplicitly(x, list, tree.child(list, 0), name === "str" ? ["__str__", "__repr__"] : `__${name}__`);
  } else if (tree.fieldName(node) !== "function") x.refer(attributeKey(x, node), "read", () => attributeNamed(x, node));
}

/** The second argument of `getattr`. */
function attributeKey({ tree }: Extractor, call: Node): Node {
  return tree.text(tree.child(call, "function")) === "getattr" ? tree.child(tree.child(call, "arguments"), 1) : 0;
}

export const protocols: Declarers = {
  call: visitCall,
  for_statement: iterate,
  for_in_clause: iterate,
  with_item(x, node) {
    const { tree } = x;
    const value = tree.child(node, "value");
    const statement = tree.enclosing(node, "with_statement");
    const a = tree.find(statement, "async") ? "a" : "";
    for (const method of [`__${a}enter__`, `__${a}exit__`]) {
      callImplicitly(
        x,
        tree.find(statement, "with"),
        tree.type(value) === "as_pattern" ? tree.child(value, 0) : value,
        method,
      );
    }
  },
  subscript(x, node) {
    const { tree } = x;
    const parent = tree.type(tree.parent(node));
    const isTarget = tree.fieldName(node) === "left" && parent.endsWith("assignment");
    const call = (method: string) => callImplicitly(x, tree.find(node, "["), tree.child(node, "value"), method);
    if (isTarget) call("__setitem__");
    if (!isTarget || parent !== "assignment") call(parent === "delete_statement" ? "__delitem__" : "__getitem__");
  },
  binary_operator(x, node) {
    const operator = x.tree.child(node, "operator");
    const name = ARITHMETIC.get(x.tree.type(operator));
    // In an annotation, `A | B` is a union.
    if (name && !(name === "or" && x.tree.enclosing(node, "type"))) {
      callImplicitly(x, operator, x.tree.child(node, "left"), `__${name}__`);
    }
  },
  augmented_assignment(x, node) {
    const operator = x.tree.child(node, "operator");
    const name = ARITHMETIC.get(x.tree.type(operator).slice(0, -1));
    callImplicitly(x, operator, x.tree.child(node, "left"), name && [`__i${name}__`, `__${name}__`]);
  },
  unary_operator: (x, node) =>
    callImplicitly(x, node + 1, x.tree.child(node, "argument"), UNARY.get(x.tree.type(node + 1))),
  comparison_operator(x, node) {
    const { tree } = x;
    const operator = tree.child(node, "operators");
    if (tree.type(operator).endsWith("in")) {
      callImplicitly(x, operator, tree.child(node, 1), ["__contains__", "__iter__"]);
    } else callImplicitly(x, operator, tree.child(node, 0), COMPARISONS.get(tree.type(operator)));
  },
  assignment(x, node) {
    const target = x.tree.child(node, "left");
    if (x.tree.type(target) === "attribute") storeInField(x, x.tree.child(node, "right"), target);
  },
};
