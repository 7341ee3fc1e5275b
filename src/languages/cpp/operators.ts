// The overloaded operators that expressions call. The resolver takes a pointer for what it points to, so an operator
// that pointers have too is a guess, unless its operand is declared as no pointer.

import { type Expr, Namespace, Op, UNKNOWN } from "../../facts/expr.ts";
import type { Extractor } from "../../facts/extractor.ts";
import type { Node } from "../../facts/tree.ts";
import type { Def } from "../../facts/unit.ts";
import { ancestry } from "../common/implicit.ts";
import type { Declarers } from "../language.ts";
import { defineOperations } from "../operations.ts";
import { derived, EXTERNAL, found, type Resolver, type Value } from "../rules.ts";
import { overloadSet } from "./lookup.ts";

const ON_POINTERS = /^(?:[-+]=?|[=!<>]=|[<>!]|<=>|\+\+|--|\[\])$/;

/** Whether a function's parameters take the operands: ours by their class, and one of them is ours. */
function accepts(r: Resolver, def: Def, operands: readonly Value[]): boolean {
  const matches = operands.map((operand, i) => {
    const wanted = r.evaluate(def.unit, def.parameters[i]?.type ?? UNKNOWN);
    if (operand.is !== "instance") return undefined;
    return wanted.is !== "instance"
      ? undefined
      : ancestry(r, operand).some((base) => base.is === "instance" && base.type === wanted.type);
  });
  return def.parameters.length === operands.length && matches.includes(true) && !matches.includes(false);
}

const operations = defineOperations("cpp.operators", {
  member(r, [operand]: [Value], name: string, isSure: boolean) {
    const type = r.typeOf(operand);
    const method = type.is === "instance" ? r.member(type, name, Namespace.Call) : undefined;
    return method?.is === "defs" ? derived(method, { evidence: isSure ? "type" : "name" }) : EXTERNAL;
  },
  free(r, written: Value[], scope: Def, name: string, isSure: boolean) {
    const operands = written.map((operand) => r.typeOf(operand));
    if (!operands.some(({ is }) => is === "instance")) return EXTERNAL;
    const all = overloadSet(r, name, r.lookup(scope, name, Namespace.Call), operands);
    const defs = all.is === "defs" ? all.defs.filter((def) => def.kind === "fn" && accepts(r, def, operands)) : [];
    return found(defs, isSure ? "type" : "name") ?? EXTERNAL;
  },
});

/** Whether an operand is a pointer; undefined where its own file does not say. */
function isPointer(x: Extractor, operand: Node): boolean | undefined {
  const { tree } = x;
  const type = tree.type(operand);
  if (type === "this" || type === "null" || type === "new_expression") return true;
  if (type === "pointer_expression") return tree.type(operand + 1) === "&";
  const declared = type === "identifier" ? x.bindingOf(tree.text(operand), operand, true)?.node : 0;
  if (!declared) return undefined;
  if (/^(?:pointer|array)_declarator$/.test(tree.type(tree.parent(declared)))) return true;
  return /\bauto\b[\s&]*$/.test(tree.source.slice(Math.max(tree.start(declared) - 12, 0), tree.start(declared)))
    ? undefined
    : false;
}

function callOperator(x: Extractor, token: Node, symbol: string, operands: readonly Node[]): void {
  const { exprs } = x;
  if (!token || /^(?:=|&&|\|\||and|or)$/.test(symbol)) return;
  const name = `operator${symbol}`;
  const mayBeOurs = (node: Node) => x.value(node) !== UNKNOWN && exprs.op(x.value(node)) !== Op.External;
  const unlessBuiltIn = (make: (isSure: boolean) => Expr) => () => {
    const pointers = ON_POINTERS.test(symbol) ? operands.map((operand) => isPointer(x, operand)) : [false];
    const isBuiltIn = pointers[0] ?? (symbol !== "[]" && pointers[1]);
    return isBuiltIn ? UNKNOWN : make(pointers[0] === false);
  };
  const member = (isSure: boolean) =>
    mayBeOurs(operands[0]) ? exprs.custom(operations.member, [x.value(operands[0])], name, isSure) : UNKNOWN;
  const free = (isSure: boolean) =>
    operands.some(mayBeOurs)
      ? exprs.custom(operations.free, operands.map((operand) => x.value(operand)), x.scopeAt(token).def, name, isSure)
      : UNKNOWN;
  x.refer(token, "call", unlessBuiltIn(member), operands.slice(1));
  if (symbol !== "[]") x.refer(token, "call", unlessBuiltIn(free), operands);
}

function byFields(...fields: string[]): Declarers[string] {
  return (x, node) => {
    const token = x.tree.child(node, "operator");
    callOperator(x, token, x.tree.type(token), fields.map((field) => x.tree.child(node, field)));
  };
}

export const operators: Declarers = {
  binary_expression: byFields("left", "right"),
  assignment_expression: byFields("left", "right"),
  unary_expression: byFields("argument"),
  update_expression: byFields("argument"),
  subscript_expression(x, node) {
    const list = x.tree.child(node, "indices");
    callOperator(x, list, "[]", [x.tree.child(node, "argument"), ...x.tree.children(list)]);
  },
};
