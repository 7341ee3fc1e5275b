// Expressions that the four languages build alike.

import type { DefinitionBuilder, Lazy } from "../../facts/builders.ts";
import { type Expr, INDEXED, Namespace, UNKNOWN } from "../../facts/expr.ts";
import type { Extractor } from "../../facts/extractor.ts";
import type { Node } from "../../facts/tree.ts";
import { ARRAY, CLOSURE, numberType } from "./builtins.ts";
import { operations } from "./operations.ts";

const COMPARISON = /^(?:[=!<>]=|[<>]|[=!]==|&&|\|\|)$/;

/** An array of a value. */
export function arrayOf(x: Extractor, element: Expr): Expr {
  return x.exprs.external(ARRAY, [element]);
}

/** The value of a number's node. */
export function numberLiteral(x: Extractor, node: Node): Expr {
  return x.exprs.external(numberType(x.tree.text(node)));
}

/** The first of several values that is not null or unknown, as the branches of a condition give. */
export function firstKnown(x: Extractor, values: readonly Lazy[]): Expr {
  return x.exprs.custom(operations.known, values.map((value) => x.value(value)));
}

/** The first of several meanings of a name that is a definition, or else the last. */
export function firstDefined(x: Extractor, meanings: readonly Expr[]): Expr {
  return x.exprs.custom(operations.defined, meanings);
}

/** The constructors that `this(…)`, `super(…)` or `new` can call to make a value. */
export function constructorsFor(x: Extractor, value: Expr): Expr {
  return x.exprs.custom(operations.constructors, [value]);
}

/** A node with the fields `left`, `operator` and `right`. */
export function binary(x: Extractor, node: Node): Expr {
  const { tree, exprs } = x;
  const operator = tree.text(tree.child(node, "operator"));
  const sides = [tree.child(node, "left"), tree.child(node, "right")];
  if (COMPARISON.test(operator)) return exprs.external("boolean");
  if (operator === "??" || operator === "?:") return firstKnown(x, sides);
  // The right side first: a long run of concatenations nests to the left.
  const right = x.value(sides[1]);
  return right === exprs.external("String") ? right : exprs.custom(operations.arithmetic, [x.value(sides[0]), right]);
}

/** What indexing gives: the result of a type's own method for it, or a container's item. */
export function indexed({ exprs }: Extractor, whole: Expr, method: string): Expr {
  return whole &&
    exprs.custom(operations.indexed, [exprs.member(whole, method, Namespace.Call), exprs.part(whole, INDEXED)]);
}

/** A closure with `arity` parameters that gives what its body is, or else what it returns. */
export function closureValue(x: Extractor, closure: Node, body: Node, arity: number): Expr {
  const returned = x.scopeAt(closure).results ?? [];
  return x.exprs.function(
    [x.exprs.external(`${CLOSURE}${arity}`)],
    x.value(body) || (returned.length > 0 ? firstKnown(x, returned.slice(0, 4)) : UNKNOWN),
  );
}

/** The method `name` of `owner`, where an extension may take a number of arguments that no member does. */
export function methodOf({ exprs }: Extractor, owner: Expr, name: string, count: number): Expr {
  return exprs.member(owner && exprs.custom(operations.taking, [owner], name, count), name, Namespace.Call);
}

/** Of the unary operators, which share one kind of node, `++` and `--` write their operand. */
export function markOperand(x: Extractor, node: Node): void {
  if (x.tree.find(node, "++") || x.tree.find(node, "--")) x.mark(x.tree.child(node, 0), "write");
}

/** Where a closure is passed. */
export interface Passing {
  callee: Expr;
  /** The call's arguments, and the closure's position among them. */
  args: readonly Node[];
  position: number;
}

/** What a closure with `arity` parameters is given for one of them. */
export function passedTo(x: Extractor, { callee, args, position }: Passing, parameter: number, arity: number): Expr {
  // Arguments before the closure may fix the type parameters in its type.
  const earlier = args.slice(0, Math.min(position, 3)).map((arg) => x.value(arg));
  const declared = x.exprs.callbackParameter(callee, position, args.length, parameter);
  return callee && x.exprs.custom(operations.passed, [callee, declared, ...earlier], parameter, arity);
}

/** A parameter of a closure that has a declared type. */
export function parameterOf({ exprs }: Extractor, type: Expr, parameter: number): Expr {
  return type && exprs.callbackParameter(exprs.function([type], UNKNOWN), 0, 1, parameter);
}

/** The result of a call that spells out its type arguments. */
export function specialised(x: Extractor, result: Expr, callee: Expr, types: readonly Expr[]): Expr {
  return types.length > 0 && result ? x.exprs.custom(operations.specialised, [result, callee, ...types]) : result;
}

/** The type of a name around a node, as in `Outer.this`. */
export function enclosingType(x: Extractor, node: Node, name: string): DefinitionBuilder | undefined {
  let def = x.typeAround(node);
  while (def && def.name !== name) def = def.parent;
  return def;
}
