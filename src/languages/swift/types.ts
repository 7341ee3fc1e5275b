// What Swift's written types stand for. An optional is the same as what it holds.

import { selfAt, typeAt } from "../common/values.ts";
import { type Expr, Namespace, UNKNOWN } from "../../facts/expr.ts";
import type { Extractor } from "../../facts/extractor.ts";
import type { Node, Tree } from "../../facts/tree.ts";

/** A name without the backticks that let a keyword be one. */
export function nameAt(tree: Tree, node: Node): string {
  return tree.text(node).replaceAll("`", "");
}

/** The first child of a node that is a type. */
export function typeIn(tree: Tree, node: Node): Node {
  return tree.children(node).find((child) => /_type$|^metatype$/.test(tree.type(child))) ?? 0;
}

function firstName(x: Extractor, type: Node, name: string): Expr {
  const { tree, exprs } = x;
  if (name === "Self") return exprs.typeParameter(name, selfAt(x, type));
  const binding = x.bindingOf(name, type);
  const { def } = x.scopeAt(type);
  // Looking among a type's members would need the very bases that are being looked up.
  const inHeading = tree.type(tree.parent(type)) === "inheritance_specifier" ||
    (def.kind === "ext" && tree.parent(type) === def.spec.node);
  if (inHeading && !binding) return exprs.free(name, def.parent?.index ?? 0, Namespace.Type);
  return binding?.node && !binding.def
    ? exprs.free(name, def.index, Namespace.Type)
    : x.lookup(name, type, Namespace.Type);
}

/** What one of the dotted names of a type means. */
export function typeNamed(x: Extractor, name: Node): Expr {
  const { tree } = x;
  const type = tree.parent(name);
  const [first, ...rest] = tree.findAll(type, "type_identifier").filter((part) => part <= name);
  const head = firstName(x, type, tree.text(first));
  return rest.reduce<Expr>((owner, part) => x.exprs.member(owner, tree.text(part), Namespace.Type), head);
}

/** What a dotted type with arguments stands for. */
export function userType(x: Extractor, node: Node): Expr {
  const { tree } = x;
  const last = tree.findAll(node, "type_identifier").at(-1);
  if (!last) return UNKNOWN;
  if (tree.text(last) === "Type" && last > node + 1) return typeNamed(x, tree.previous(tree.previous(last)));
  const args = tree.children(tree.next(last)).map((argument) => typeAt(x, argument));
  if (tree.text(last) === "Optional" && args.length === 1) return args[0];
  // Two arguments would read as a dictionary's pairs.
  const held = tree.text(last) === "Result" ? args.slice(0, 1) : args;
  return held.length > 0 ? x.exprs.instance(typeNamed(x, last), held) : typeNamed(x, last);
}
