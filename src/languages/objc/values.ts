// Objective-C's types and messages.

import { typeOf as plainType } from "../c/values.ts";
import { selfAt, superAt } from "../common/values.ts";
import { type Expr, Namespace, UNKNOWN } from "../../facts/expr.ts";
import type { Extractor } from "../../facts/extractor.ts";
import type { Evaluators } from "../language.ts";
import type { Node, Tree } from "../../facts/tree.ts";
import { operations } from "./operations.ts";

const HOLDS_TYPE = /^(?:type_name|type_descriptor|struct_declaration)$/;

function protocolsOf(x: Extractor, list: Node): Expr {
  const names = x.tree.text(list).match(/\w+/g) ?? [];
  return x.exprs.union(names.map((name) => x.exprs.instance(x.exprs.free(name, 0, Namespace.Type))));
}

/** A value of a written type. `id` says nothing but the protocols that it lists. */
export function typeOf(x: Extractor, type: Node): Expr {
  const { tree, exprs } = x;
  const kind = tree.type(type);
  if (HOLDS_TYPE.test(kind)) {
    return typeOf(
      x,
      tree.children(type).find((child) => !/qualifier$|attribute|class_specifier$/.test(tree.type(child))) ?? 0,
    );
  }
  const text = tree.text(type);
  if (text === "instancetype") return exprs.typeParameter("Self", selfAt(x, type));
  if (/^(?:id|Class)\b/.test(text)) return protocolsOf(x, tree.child(type, -1));
  if (kind === "typeof_specifier") return x.value(tree.child(type, 0)) || typeOf(x, tree.child(type, 0));
  if (kind === "generic_specifier") {
    const [head, ...args] = tree.children(type).map((child) => typeOf(x, child));
    return exprs.instance(head, args);
  }
  return text === "self" ? selfAt(x, type) : plainType(x, type);
}

/** The labels and arguments of `[receiver label:argument …]`. */
export function partsOf(tree: Tree, message: Node): { labels: Node[]; args: Node[] } {
  const labels = tree.children(message, "method");
  return { labels, args: tree.children(message).filter((child) => tree.fieldName(child) === "") };
}

/** The method that a selector names on a receiver. */
export function sent(x: Extractor, selector: string, receiver: Expr): Expr {
  return x.exprs.custom(operations.send, [receiver], selector);
}

/** The method that a message calls. */
export function methodOf(x: Extractor, message: Node): Expr {
  const { tree } = x;
  const { labels, args } = partsOf(tree, message);
  const selector = labels.map((label) => tree.text(label) + (args.length > 0 ? ":" : "")).join("");
  return selector ? sent(x, selector, x.value(tree.child(message, "receiver"))) : UNKNOWN;
}

/** A name, which may be the receiver. */
function identifier(x: Extractor, node: Node): Expr {
  const name = x.tree.text(node);
  if (name === "super") return superAt(x, node);
  return name === "self" ? selfAt(x, node) : x.lookup(name, node);
}

/** What each kind of node stands for, beyond C's. */
export const evaluate: Evaluators = {
  identifier,
  string_literal: (x) => x.exprs.external("NSString"),
  array_literal: (x) => x.exprs.external("NSArray"),
  dictionary_literal: (x) => x.exprs.external("NSDictionary"),
  message_expression: (x, node) => x.exprs.custom(operations.result, [methodOf(x, node)]),
  subscript_expression: (x, node) => x.exprs.custom(operations.item, [x.value(x.tree.child(node, "argument"))]),
};
