// What Ruby's expressions stand for. Nearly all of them are calls.

import { Flag } from "../../base/model.ts";
import { anyOf, selfAt, superAt } from "../common/values.ts";
import { type Expr, INDEXED, Namespace, UNKNOWN } from "../../facts/expr.ts";
import type { Extractor } from "../../facts/extractor.ts";
import type { Evaluators } from "../language.ts";
import type { Node } from "../../facts/tree.ts";
import { operations } from "./operations.ts";
import { computedMember, ownClass } from "../common/implicit.ts";

/** `self` at a node: the class itself in its body and its singleton methods, and otherwise an instance. */
function ownerAt(x: Extractor, node: Node): Expr {
  const type = x.typeAround(node);
  const { def, kind } = x.scopeAt(node).home;
  const onClass = (def === type && kind === "container") || def.flags & Flag.Static;
  return type && onClass ? ownClass(x, type) : x.exprs.self(type);
}

/** The method that a name means at a node, on a receiver or on `self`. */
export function methodAt(x: Extractor, node: Node, receiver: Node, name: string): Expr {
  const local = !receiver && x.bindingOf(name, node)?.def;
  if (local || (!receiver && !x.typeAround(node))) return x.lookup(name, node, Namespace.Call);
  const owner = receiver ? x.receiver(receiver) : ownerAt(x, node);
  if (name === "new") return receiver ? x.value(receiver) : owner;
  return receiver
    ? x.exprs.member(owner, name, Namespace.Call)
    : x.exprs.custom(operations.own, [owner], x.module, name);
}

/** A call's arguments, less the block that `&` passes. */
export function argumentsOf(x: Extractor, call: Node): Node[] {
  return x.tree.children(x.tree.child(call, "arguments")).filter((arg) => x.tree.type(arg) !== "block_argument");
}

/** Calls of the method that their first argument names. */
export const SENDS = /^(?:send|public_send|__send__|try!?)$/;

/** The method that the first argument of a call such as `send` or `method` names, by a symbol or a string. */
export function namedMethod(x: Extractor, call: Node): Expr {
  const { tree } = x;
  const [first = 0] = argumentsOf(x, call);
  if (!/^(?:simple_symbol|delimited_symbol|string)$/.test(tree.type(first))) return UNKNOWN;
  const pieces = tree.text(first).replace(/^:?["']?|["']$/g, "").split(/#\{[^}]*\}/);
  const receiver = tree.child(call, "receiver");
  return pieces.length === 1
    ? methodAt(x, call, receiver, pieces[0])
    : computedMember(x, receiver ? x.value(receiver) : ownerAt(x, call), pieces);
}

/** Bare calls that are the language's own by their first argument, with what holds them. `load` is also common in DSLs. */
const CORE_CALLS = [
  { name: /^require(?:_relative)?$/, first: /^string$/, holder: "Kernel" },
  { name: /^(?:include|prepend|extend)$/, first: /^(?:constant|scope_resolution)$/, holder: "Module", inBody: true },
];

/** The callee of one of those, which no unrelated class's method of that name can be. */
function coreCallee(x: Extractor, call: Node, name: string): Expr | undefined {
  const { tree } = x;
  const core = !tree.child(call, "receiver") && CORE_CALLS.find((one) => one.name.test(name));
  if (!core || !core.first.test(tree.type(argumentsOf(x, call)[0] ?? 0))) return;
  if (core.inBody && !/^(?:class|module)$/.test(tree.type(tree.parent(tree.parent(call))))) return;
  return x.exprs.custom(operations.core, [x.typeAround(call) ? ownerAt(x, call) : UNKNOWN], core.holder, name);
}

export function calleeOf(x: Extractor, call: Node): Expr {
  const { tree } = x;
  const method = tree.child(call, "method");
  const core = coreCallee(x, call, tree.text(method));
  if (core) return core;
  if (SENDS.test(tree.text(method))) {
    return namedMethod(x, call) || methodAt(x, call, tree.child(call, "receiver"), tree.text(method));
  }
  return tree.type(method) === "super"
    ? superMethod(x, call)
    : methodAt(x, call, tree.child(call, "receiver"), tree.text(method) || "call");
}

export function superMethod(x: Extractor, node: Node): Expr {
  return x.exprs.member(superAt(x, node), x.scopeAt(node).def.name, Namespace.Call);
}

function field(x: Extractor, node: Node): Expr {
  return x.exprs.member(selfAt(x, node), x.tree.text(node));
}

function either(...fields: string[]): Evaluators[string] {
  return (x, node) => x.exprs.union(fields.map((name) => x.value(x.tree.child(node, name))));
}

export const evaluate: Evaluators = {
  self: ownerAt,
  instance_variable: field,
  class_variable: field,
  identifier(x, node) {
    const name = x.tree.text(node);
    const binding = x.bindingOf(name, node);
    return binding && !binding.def ? x.lookup(name, node) : x.call(methodAt(x, node, 0, name), []);
  },
  call(x, node) {
    const { tree } = x;
    if (/^(?:dup|clone|freeze|tap|class)$/.test(tree.text(tree.child(node, "method")))) {
      return x.value(tree.child(node, "receiver"));
    }
    return x.call(calleeOf(x, node), argumentsOf(x, node));
  },
  scope_resolution(x, node) {
    const scope = x.tree.child(node, "scope");
    const name = x.tree.text(x.tree.child(node, "name"));
    return scope ? x.exprs.member(x.value(scope), name) : x.exprs.free(name, 0, Namespace.Any);
  },
  array: (x, node) => x.exprs.external("Array", [anyOf(x, x.tree.children(node))]),
  element_reference: (x, node) => x.exprs.part(x.value(x.tree.child(node, "object")), INDEXED),
  conditional: either("consequence", "alternative"),
  binary: (x, node) => x.tree.find(node, "||") ? either("left", "right")(x, node) : UNKNOWN,
};
