// What PHP's names, types and expressions stand for.

import { anyOf, selfAt, superAt, typeAt } from "../common/values.ts";
import { type Expr, INDEXED, Namespace, UNKNOWN } from "../../facts/expr.ts";
import type { Extractor } from "../../facts/extractor.ts";
import type { Evaluators } from "../language.ts";
import type { Node } from "../../facts/tree.ts";

const BUILT_IN = /^(?:string|int|float|bool|array|iterable|list|callable|void|resource)$/;

/** A name that starts at the global namespace. */
export function absolute(x: Extractor, text: string, namespace: Namespace = Namespace.Any): Expr {
  const parts = text.split("\\").filter(Boolean);
  return x.exprs.member(x.exprs.package(parts.slice(0, -1).join(".")), parts.at(-1) ?? "", namespace);
}

/** A name, qualified or not, as it is written at a node. */
function named(x: Extractor, text: string, at: Node, namespace: Namespace): Expr {
  if (/^(?:self|static|\$this)$/.test(text)) return x.exprs.typeParameter("Self", selfAt(x, at));
  if (text === "parent") return superAt(x, at);
  if (text.startsWith("\\")) return absolute(x, text, namespace);
  const [first, ...rest] = text.split("\\");
  if (rest.length === 0) return x.lookup(first, at, namespace);
  // The first part is an alias, or else a namespace below the current one.
  return rest.reduce(
    (owner, part, i) => x.exprs.member(owner, part, i === rest.length - 1 ? namespace : Namespace.Any),
    x.lookup(first, at, Namespace.Type),
  );
}

/** A value of a type as a doc comment writes it: `?A`, `A|null`, `A[]`, `array<int, A>`. */
export function documented(x: Extractor, text: string, at: Node): Expr {
  const item = /^\??([\w\\]+)\[\]|^\??(?:array|list|iterable)<(?:\w+, ?)?([\w\\]+)>/.exec(text);
  if (item) return x.exprs.external("array", [documented(x, item[1] ?? item[2], at)]);
  return x.exprs.union(
    text.replace(/^\?|[<{(].*/gs, "").split("|").map((name) => {
      if (BUILT_IN.test(name)) return x.exprs.external(name);
      return /^(?:null|false|true|mixed|object|)$/.test(name)
        ? UNKNOWN
        : x.exprs.instance(named(x, name, at, Namespace.Type));
    }),
  );
}

function union(x: Extractor, node: Node): Expr {
  return x.exprs.union(x.tree.children(node).map((side) => typeAt(x, side)));
}

function name(x: Extractor, node: Node): Expr {
  const scoping = x.tree.fieldName(node) === "scope" ||
    x.tree.type(x.tree.parent(node)) === "class_constant_access_expression";
  return named(x, x.tree.text(node), node, scoping ? Namespace.Type : x.namespaceAt(node));
}

export const evaluate: Evaluators = {
  name,
  qualified_name: name,
  relative_scope: name,
  variable_name(x, node) {
    const text = x.tree.text(node);
    if (text === "$this") return selfAt(x, node);
    return x.bindingOf(text, node) ? x.lookup(text, node) : UNKNOWN;
  },
  scoped_property_access_expression: (x, node) =>
    x.exprs.member(
      x.value(x.tree.child(node, "scope")),
      x.tree.text(x.tree.child(node, "name")).slice(1),
      Namespace.Value,
    ),
  primitive_type: (x, node) => documented(x, x.tree.text(node), node),
  union_type: union,
  intersection_type: union,
  type_list: union,
  object_creation_expression: (x, node) => typeAt(x, x.tree.child(node, 0)),
  anonymous_class: (x, node) => x.exprs.defined(x.scopeAt(node).def),
  array_creation_expression: (x, node) =>
    x.exprs.external("array", [anyOf(x, x.tree.children(node).map((item) => x.tree.child(item, -1)))]),
  subscript_expression: (x, node) => x.exprs.part(x.value(x.tree.child(node, 0)), INDEXED),
  conditional_expression: (x, node) => x.exprs.union([-2, -1].map((side) => x.value(x.tree.child(node, side)))),
  binary_expression: (x, node) => x.tree.find(node, "??") ? anyOf(x, x.tree.children(node)) : UNKNOWN,
};
