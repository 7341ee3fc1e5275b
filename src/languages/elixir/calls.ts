// Elixir's calls: local, remote, piped and captured, and those that a template or `apply` spells.

import type { Role } from "../../base/model.ts";
import type { Lazy } from "../../facts/builders.ts";
import { type Expr, UNKNOWN } from "../../facts/expr.ts";
import type { Extractor } from "../../facts/extractor.ts";
import type { Node } from "../../facts/tree.ts";
import type { Declarers, Evaluators } from "../language.ts";
import { callAtom, functionAt } from "./callees.ts";
import { declareTest } from "./exunit.ts";
import { Directive } from "./lookup.ts";
import { direct, expandAlias, lookupScope, moduleAt, moduleNameAt } from "./modules.ts";
import { argumentsOf, bindPattern, operatorOf, withoutGuards } from "./nodes.ts";
import { operations } from "./operations.ts";

/** A component's tag in a HEEx template: `<.name` or `<Module.name`. */
const COMPONENT = /<\/?((?:[A-Z]\w*\.)+|\.)([a-z_]\w*)/g;

/** Adds a reference to the function that `name` or `owner.name` spells. */
function referTo(x: Extractor, target: Node, role: Role, arity: number, args: Node[] | 0): void {
  const { tree } = x;
  const [owner, name] = tree.type(target) === "dot"
    ? [tree.child(target, "left"), tree.child(target, "right")]
    : [0, target];
  if (tree.type(name) !== "identifier") return;
  x.skip(name);
  x.refer(name, role, () => functionAt(x, target, owner, tree.text(name), arity), args);
}

/** `module, :name, [arguments]`, as `apply` and supervisors take them. */
function referToTriple(x: Extractor, items: readonly Node[]): void {
  const { tree } = x;
  items.forEach((module, at) => {
    const [name, list = 0] = [items[at + 1], items[at + 2]];
    if (tree.type(list) !== "list" || !moduleNameAt(x, module)) return;
    const isOpen = operatorOf(tree, tree.child(list, -1)) === "|";
    const arity = isOpen ? -1 : tree.children(list).length;
    callAtom(x, name, module, arity);
  });
}

function declareCall(x: Extractor, node: Node): void {
  const { tree } = x;
  const target = tree.child(node, "target");
  const args = argumentsOf(tree, node);
  if (tree.text(target) === "unquote") {
    x.skip(target);
    // A quote takes in the quotes that it unquotes.
    const [inner = 0] = args;
    if (tree.type(inner) === "call" && /^(?:do_block|block)$/.test(tree.type(tree.parent(node)))) {
      direct(x, Directive.Use, () => calleeAt(x, inner));
    }
    return;
  }
  if (declareTest(x, node) || isCaptured(x, node)) return;
  const isSpliced = args.some((given) => tree.text(tree.child(given, "target")) === "unquote_splicing");
  referTo(x, target, "call", isSpliced ? -1 : args.length, isSpliced ? 0 : args);
  referToTriple(x, args);
}

function calleeAt(x: Extractor, call: Node): Expr {
  const { tree } = x;
  const target = tree.child(call, "target");
  const name = tree.text(tree.child(target, "right") || target);
  return functionAt(x, call, tree.child(target, "left"), name, argumentsOf(tree, call).length);
}

/** Whether a node is the function in `&name/2`. */
function isCaptured({ tree }: Extractor, node: Node): boolean {
  const slash = tree.parent(node);
  return operatorOf(tree, slash) === "/" && operatorOf(tree, tree.parent(slash)) === "&" &&
    tree.fieldName(node) === "left" && !tree.find(node, "arguments") && operatorOf(tree, node) !== "&" &&
    tree.type(tree.child(slash, "right")) === "integer" && !tree.text(node).startsWith("&");
}

function declareOperator(x: Extractor, node: Node): void {
  const { tree } = x;
  const [left, right] = [tree.child(node, "left"), tree.child(node, "right")];
  const operator = operatorOf(tree, node);
  if (operator === "=" || operator === "<-") {
    // In a head or a pattern, both sides are bound already.
    if (isInPattern(x, node)) return;
    const value: Lazy = operator === "=" && tree.type(left) === "identifier" ? right : 0;
    bindPattern(x, left, { value, after: operatorOf(tree, left) === "when" ? undefined : node });
  } else if (operator === "|>") referTo(x, right, "call", 1, [left]);
  else if (isCaptured(x, left)) {
    const arity = Math.min(Number(tree.text(right)), 255);
    referTo(x, tree.child(left, "target") || left, "call", arity, new Array<Node>(arity).fill(right));
  }
}

function isInPattern({ tree, scope }: Extractor, node: Node): boolean {
  for (let at = node; at > scope.node; at = tree.parent(at)) {
    if (tree.type(at) === "head") return true;
    if (tree.fieldName(at) === "left" && /^(?:=|<-|->)$/.test(operatorOf(tree, tree.parent(at)))) return true;
  }
  return false;
}

function declareArrow(x: Extractor, node: Node): void {
  const { tree } = x;
  const block = tree.parent(node);
  const isCondition = tree.type(block) === "after_block" ||
    tree.text(tree.child(tree.parent(block), "target")) === "cond";
  const patterns = withoutGuards(tree, tree.child(node, "left"));
  if (patterns && !isCondition) bindPattern(x, patterns);
}

function declareSigil(x: Extractor, node: Node): void {
  const { tree, exprs } = x;
  const letter = tree.find(node, "sigil_name");
  const name = `sigil_${tree.text(letter)}`;
  x.refer(letter, "call", () => functionAt(x, node, 0, name, 2));
  if (name !== "sigil_H") return;
  for (const text of tree.findAll(node, "quoted_content")) {
    for (const { 0: tag, 1: prefix, 2: component, index } of tree.text(text).matchAll(COMPONENT)) {
      const module = () => exprs.module(expandAlias(x, node, prefix.slice(0, -1)), lookupScope(x, node));
      const value = () =>
        prefix === "."
          ? functionAt(x, node, 0, component, 1)
          : exprs.custom(operations.remote, [module()], 1, component);
      const offset = tree.start(text) + index + tag.length - component.length;
      const role = tag[1] === "/" ? "read" : "call";
      x.references.push({ name: text, role, value, args: 0, from: x.scope.def, offset });
    }
  }
}

export const calls: Declarers = {
  call: declareCall,
  binary_operator: declareOperator,
  stab_clause: declareArrow,
  only_clause: declareArrow,
  default_clause: declareArrow,
  sigil: declareSigil,
  tuple: (x, node) => referToTriple(x, x.tree.children(node)),
};

export const evaluate: Evaluators = {
  identifier(x, node) {
    const name = x.tree.text(node);
    return x.bindingOf(name, node) ? x.lookup(name, node) : UNKNOWN;
  },
  alias: (x, node) => moduleNameAt(x, node) ? x.value(moduleAt(x, node)) : UNKNOWN,
  symbol: (x, node) => x.exprs.module(x.tree.text(node)),
  call: () => UNKNOWN,
  attribute_read(x, node) {
    const binding = x.bindingOf(x.tree.text(node), node, true);
    return binding?.def ? x.exprs.defined(binding.def) : UNKNOWN;
  },
};
