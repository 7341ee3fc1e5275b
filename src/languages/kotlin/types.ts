// What Kotlin's written types stand for.

import { typeAt } from "../common/values.ts";
import type { Lazy } from "../../facts/builders.ts";
import { type Expr, Namespace, UNKNOWN } from "../../facts/expr.ts";
import type { Extractor } from "../../facts/extractor.ts";
import type { Evaluators } from "../language.ts";
import type { Node } from "../../facts/tree.ts";
import { builtinName } from "../managed/builtins.ts";
import { arrayOf } from "../managed/values.ts";
import { writtenName } from "./prepare.ts";

/** A function type keeps its receiver, if it has one, as the parameter in this position. */
export const RECEIVER = 8;

/** A function's name without the backticks that let it hold spaces. */
export function unquoted(name: string): string {
  return name.replaceAll("`", "");
}

/** The types among a node's children. */
export function typesIn({ tree }: Extractor, node: Node): Node[] {
  return tree.children(node).filter((child) => tree.type(child).endsWith("_type"));
}

/** The value that the type written in a declaration gives it. */
export function declaredType(x: Extractor, declaration: Node): Lazy {
  return x.typed(typesIn(x, declaration).at(-1) ?? 0);
}

/** The type that a `user_type` names, without its arguments, or that its first segments name. */
export function namedType(x: Extractor, node: Node, segments?: number): Expr {
  const [first, ...rest] = x.tree.findAll(node, "identifier").slice(0, segments).map((name) => writtenName(x, name));
  return rest.reduce(
    (owner, name) => x.exprs.member(owner, name, Namespace.Type),
    x.lookup(first ?? "", node, Namespace.Type),
  );
}

/** The values of the type arguments among a node's children. */
export function typeArguments(x: Extractor, node: Node): Expr[] {
  return x.tree.children(x.tree.find(node, "type_arguments")).map((arg) => typeAt(x, arg));
}

/** What each kind of type stands for. */
export const types: Evaluators = {
  user_type(x, node) {
    const { exprs } = x;
    const name = writtenName(x, node);
    const builtin = builtinName(name);
    if (builtin) return exprs.external(builtin);
    const element = name.endsWith("Array") ? builtinName(name.slice(0, -"Array".length)) : undefined;
    if (element) return arrayOf(x, exprs.external(element));
    const args = typeArguments(x, node);
    return args.length > 0 ? exprs.instance(namedType(x, node), args) : namedType(x, node);
  },
  function_type(x, node) {
    const { tree } = x;
    const list = tree.find(node, "function_type_parameters");
    const parameters = tree.children(list).map((item) =>
      x.value(tree.type(item) === "parameter" ? declaredType(x, item) : x.typed(item))
    );
    const receiver = typesIn(x, node).find((type) => type < list);
    if (receiver) {
      while (parameters.length < RECEIVER) parameters.push(UNKNOWN);
      parameters[RECEIVER] = typeAt(x, receiver);
    }
    return x.exprs.function(parameters, x.value(declaredType(x, node)));
  },
};
