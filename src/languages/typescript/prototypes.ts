// Classes made without `class`: an object of methods given to a prototype, and one prototype derived from another.

import type { DefinitionSpec } from "../../facts/builders.ts";
import type { Extractor } from "../../facts/extractor.ts";
import type { Node, Tree } from "../../facts/tree.ts";
import type { Declarers } from "../language.ts";

/** `A` in `A.prototype`. */
function constructorIn(tree: Tree, node: Node): Node {
  return tree.text(tree.child(node, "property")) === "prototype" ? tree.child(node, "object") : 0;
}

function calls(tree: Tree, call: Node, callee: RegExp): boolean {
  const name = tree.child(call, "function");
  return tree.end(name) - tree.start(name) < 24 && callee.test(tree.text(name));
}

/** The type that an object's functions are methods of: `A.prototype = {…}` or `Object.assign(A.prototype, {…})`. */
export function prototypeOwner({ tree }: Extractor, object: Node): DefinitionSpec["owner"] {
  const parent = tree.parent(object);
  const isMerged = tree.type(parent) === "arguments" && calls(tree, tree.parent(parent), /(?:assign|extend)$/);
  const type = isMerged || tree.type(parent) === "assignment_expression"
    ? constructorIn(tree, tree.child(parent, 0))
    : 0;
  return type ? { name: tree.text(tree.child(type, "property") || type), type } : undefined;
}

function derive(x: Extractor, type: Node, base: Node): void {
  if (!type || !base) return;
  x.later(() => x.bindingOf(x.tree.text(type), type, true)?.def?.bases.push(x.typed(base)));
}

/** The ways to give a constructor function a base. */
export const inheritance: Declarers = {
  assignment_expression(x, node) {
    const { tree } = x;
    const type = constructorIn(tree, tree.child(node, "left"));
    const value = tree.child(node, "right");
    if (!type) return;
    const created = calls(tree, value, /^Object\.create$/) ? tree.child(tree.child(value, "arguments"), 0) : 0;
    derive(x, type, constructorIn(tree, created) || tree.child(value, "constructor"));
  },
  call_expression(x, node) {
    const { tree } = x;
    if (!calls(tree, node, /(?:^|\.)inherits$|^Object\.setPrototypeOf$/)) return;
    const [type = 0, base = 0] = tree.children(tree.child(node, "arguments"));
    derive(x, constructorIn(tree, type) || type, constructorIn(tree, base) || base);
  },
};
