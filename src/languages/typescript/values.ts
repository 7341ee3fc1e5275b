// What JavaScript's expressions and TypeScript's types stand for.

import { anyOf, selfAt, superAt, typeAt } from "../common/values.ts";
import type { DefinitionBuilder } from "../../facts/builders.ts";
import { type Expr, INDEXED, indexedBy, UNKNOWN } from "../../facts/expr.ts";
import type { Extractor } from "../../facts/extractor.ts";
import type { Evaluators } from "../language.ts";
import type { Node, Tree } from "../../facts/tree.ts";
import { operations } from "./operations.ts";
import { CAPS } from "../../facts/caps.ts";
import { computedMember } from "../common/implicit.ts";
import { unwrapped } from "./wrappers.ts";

/** Utility types that keep the members of their first argument. */
const SAME_MEMBERS = new Set([
  "Partial",
  "Required",
  "Readonly",
  "NonNullable",
  "Pick",
  "Omit",
  "Exclude",
  "Extract",
  "InstanceType",
]);

/** The functions that have a `this` of their own. */
const OWN_THIS = /^(?:function_(?:expression|declaration)|generator_function(?:_declaration)?|method_definition)$/;

export function isClosure(tree: Tree, node: Node): boolean {
  const type = tree.type(node);
  return type === "arrow_function" || type === "function_expression" || type === "generator_function";
}

/** An expression without the parentheses and type assertions around it. */
export function bare(tree: Tree, node: Node): Node {
  while (/^(?:parenthesized|as|satisfies)_expression$/.test(tree.type(node))) node = tree.child(node, 0);
  return node;
}

/** The statement that an expression is the whole of, or else the expression. */
export function statementOf(tree: Tree, node: Node): Node {
  return tree.type(tree.parent(node)) === "expression_statement" ? tree.parent(node) : node;
}

/** The text of a string literal; undefined for anything else. */
export function stringOf(tree: Tree, node: Node): string | undefined {
  return /^(?:template_)?string$/.test(tree.type(node)) ? tree.text(node).slice(1, -1) : undefined;
}

/** The specifier of `require("x")` or `import("x")`. */
export function requiredBy(tree: Tree, call: Node): string | undefined {
  const callee = tree.child(call, "function");
  if (tree.type(call) !== "call_expression" || tree.end(callee) - tree.start(callee) > 7) return undefined;
  return /^(?:require|import)$/.test(tree.text(callee))
    ? stringOf(tree, tree.child(tree.child(call, "arguments"), 0))
    : undefined;
}

/** The `import("x")` in `import("x").then(…)`. */
export function loadedBefore(tree: Tree, call: Node): Node {
  const callee = tree.child(call, "function");
  const loaded = tree.text(tree.child(callee, "property")) === "then" ? tree.child(callee, "object") : 0;
  return requiredBy(tree, loaded) === undefined ? 0 : loaded;
}

/** The member that `owner[key]` means, where the key is a text or starts or ends with one. */
export function keyed(x: Extractor, node: Node): Expr {
  const { tree } = x;
  const piecesOf = (key: Node): string[] => {
    if (tree.type(key) !== "binary_expression") return stringOf(tree, key)?.split(/\$\{[^}]*\}/) ?? ["", ""];
    return [piecesOf(tree.child(key, "left"))[0], piecesOf(tree.child(key, "right")).at(-1)!];
  };
  return computedMember(x, x.value(tree.child(node, "object")), piecesOf(tree.child(node, "index")));
}

/** The definition whose `this` a node sees: a class, an object, or a method added to a prototype. */
export function thisHolder(x: Extractor, node: Node): DefinitionBuilder | undefined {
  const { tree } = x;
  const declared = (at: Node) => OWN_THIS.test(tree.type(at));
  // An arrow that is given to some object sees the `this` around it.
  const isGivenArrow = ({ spec }: DefinitionBuilder) =>
    (spec.owner || spec.unbound) && tree.type(tree.parent(spec.body ?? 0)) === "arrow_function";
  let scope = x.scopeAt(node);
  while (
    scope.outer &&
    !(scope === scope.def.scope && /^(?:method|field|cls)$/.test(scope.def.kind) && !isGivenArrow(scope.def)) &&
    !declared(scope.node)
  ) {
    scope = scope.outer;
  }
  const { def } = scope;
  if (scope !== def.scope || (def.spec.unbound && !/^(?:var|field)$/.test(def.parent?.kind ?? ""))) {
    return undefined;
  }
  if (def.kind === "cls" || def.spec.owner) return def;
  if (def.kind === "fn") return /^[A-Z]/.test(def.name) ? def : undefined;
  return def.parent;
}

function instances(x: Extractor, nodes: readonly Node[]): Expr[] {
  return nodes.map((node) => typeAt(x, node));
}

function parameterTypes(x: Extractor, node: Node): Expr[] {
  return instances(
    x,
    x.tree.children(x.tree.child(node, "parameters")).map((parameter) => x.tree.child(parameter, "type")),
  );
}

function closure(x: Extractor, node: Node): Expr {
  const { tree, exprs } = x;
  const scope = x.scopeAt(node);
  if (scope === scope.def.scope) return exprs.defined(scope.def);
  const declared = typeAt(x, tree.child(node, "return_type"));
  return exprs.function(
    parameterTypes(x, node),
    declared || x.anyOf(scope.results ?? []),
  );
}

function sides(x: Extractor, node: Node): Expr {
  return x.exprs.union(instances(x, x.tree.children(node)));
}

function asserted(x: Extractor, type: Node, value: Node): Expr {
  return type && x.tree.text(type) !== "const" ? typeAt(x, type) : x.value(value);
}

/** An object literal or an object type, as far as its members can lead to our code. */
function record(x: Extractor, node: Node): Expr {
  const { tree, exprs } = x;
  return exprs.record(
    tree.children(node).slice(0, CAPS.members).flatMap((member): [string, Expr][] => {
      const type = tree.type(member);
      if (type === "shorthand_property_identifier") return [[tree.text(member), x.value(member)]];
      const name = tree.text(tree.child(member, "key") || tree.child(member, "name"));
      if (type === "method_definition") return [[name, exprs.defined(x.scopeAt(member).def)]];
      const value = tree.child(member, "value");
      if (type === "pair") return x.rule(value).literal === undefined ? [[name, x.value(value)]] : [];
      return type === "property_signature" ? [[name, typeAt(x, tree.child(member, "type"))]] : [];
    }),
  );
}

/** `own` where the owner is an object with a member of that name, and `otherwise` where it may be a function. */
export function ifOwn(x: Extractor, owner: Expr, name: string, own: Expr, otherwise: Expr): Expr {
  return x.exprs.custom(operations.own, [owner, own, otherwise], name);
}

/** `f.bind(…)` is as good as `f`. */
function bound(x: Extractor, call: Node): Expr {
  const { tree } = x;
  const target = tree.child(tree.child(call, "function"), "object");
  const args = tree.child(call, "arguments");
  const receiver = tree.text(tree.child(args, 0));
  const value = x.value(target);
  if (receiver !== "" && receiver === tree.text(tree.child(target, "object"))) return value;
  return ifOwn(x, value, "bind", x.call(x.calleeOf(call), args), value);
}

export const evaluate: Evaluators = {
  object: record,
  object_type: record,
  this: (x, node) => x.exprs.self(thisHolder(x, node)),
  super: superAt,
  this_type: (x, node) => x.exprs.typeParameter("Self", selfAt(x, node)),
  arrow_function: closure,
  function_expression: closure,
  class: (x, node) => x.exprs.defined(x.scopeAt(node).def),
  array: (x, node) => x.exprs.external("Array", [anyOf(x, x.tree.children(node))]),
  spread_element: (x, node) => x.exprs.part(x.value(x.tree.child(node, 0)), INDEXED),
  await_expression: (x, node) => x.exprs.awaited(x.value(x.tree.child(node, 0))),
  as_expression: (x, node) => asserted(x, x.tree.child(node, 1), x.tree.child(node, 0)),
  type_assertion: (x, node) => asserted(x, x.tree.child(x.tree.child(node, 0), 0), x.tree.child(node, 1)),
  ternary_expression: (x, node) =>
    x.exprs.union(["consequence", "alternative"].map((side) => x.value(x.tree.child(node, side)))),
  binary_expression(x, node) {
    const operator = x.tree.text(x.tree.child(node, "operator"));
    const [left, right] = ["left", "right"].map((side) => x.tree.child(node, side));
    if (operator === "&&") return x.value(right);
    return operator === "||" || operator === "??" ? x.exprs.union([x.value(left), x.value(right)]) : x.exprs.external();
  },
  subscript_expression(x, node) {
    const owner = x.value(x.tree.child(node, "object"));
    const index = x.tree.child(node, "index");
    const key = stringOf(x.tree, index);
    return key === undefined ? x.exprs.part(owner, indexedBy(x.tree.text(index))) : x.exprs.member(owner, key);
  },
  new_expression(x, node) {
    const args = x.tree.children(x.tree.child(node, "type_arguments"));
    return x.exprs.instance(x.value(x.tree.child(node, "constructor")), instances(x, args));
  },
  call_expression(x, node) {
    const { tree } = x;
    const specifier = requiredBy(tree, node);
    if (specifier !== undefined) return x.exprs.module(specifier);
    const callee = tree.child(node, "function");
    if (tree.type(callee) === "await_expression") {
      return x.exprs.awaited(x.call(x.value(tree.child(callee, 0)), tree.child(node, "arguments")));
    }
    if (tree.text(callee) === "Object.values") {
      return x.exprs.external("Array", [x.exprs.part(x.value(tree.child(tree.child(node, "arguments"), 0)), INDEXED)]);
    }
    if (tree.text(tree.child(callee, "property")) === "map") {
      return x.exprs.call(x.calleeOf(node), [x.value(tree.child(tree.child(node, "arguments"), 0))]);
    }
    if (tree.text(tree.child(callee, "property")) === "bind") return bound(x, node);
    const first = tree.child(tree.child(node, "arguments"), 0);
    if (loadedBefore(tree, node)) return x.exprs.call(x.value(first), [], -1);
    if (tree.type(first) === "array" && tree.text(callee) === "Promise.all") {
      const items = tree.children(first).map((item) => x.exprs.awaited(x.value(item)));
      const hasPlaces = !tree.find(first, "spread_element");
      if (hasPlaces) return x.exprs.external("Promise", [x.exprs.external("tuple", items)]);
    }
    const result = () => x.call(x.calleeOf(node), tree.child(node, "arguments"));
    return unwrapped(x, node, result) || result();
  },

  predefined_type: (x, node) =>
    /^(?:string|number|boolean|symbol|bigint)$/.test(x.tree.text(node)) ? x.exprs.external(x.tree.text(node)) : UNKNOWN,
  type_predicate_annotation: (x, node) =>
    x.exprs.external("boolean", [typeAt(x, x.tree.child(x.tree.child(node, 0), "type"))]),
  literal_type: (x, node) => x.value(x.tree.child(node, 0)),
  template_literal_type: (x) => x.exprs.external("string"),
  array_type: (x, node) => x.exprs.external("Array", instances(x, x.tree.children(node))),
  tuple_type: (x, node) => x.exprs.external("tuple", instances(x, x.tree.children(node))),
  union_type: sides,
  intersection_type: sides,
  conditional_type: (x, node) =>
    x.exprs.union(instances(x, ["consequence", "alternative"].map((side) => x.tree.child(node, side)))),
  function_type: (x, node) => x.exprs.function(parameterTypes(x, node), typeAt(x, x.tree.child(node, "return_type"))),
  type_query: (x, node) => x.exprs.custom(operations.typeof, [x.value(x.tree.child(node, 0))]),
  lookup_type(x, node) {
    const owner = typeAt(x, x.tree.child(node, 0));
    const key = stringOf(x.tree, x.tree.child(x.tree.child(node, 1), 0));
    return key === undefined
      ? x.exprs.part(owner, INDEXED)
      : x.exprs.custom(operations.typeof, [x.exprs.member(owner, key)]);
  },
  generic_type(x, node) {
    const name = x.tree.child(node, "name");
    const args = instances(x, x.tree.children(x.tree.child(node, "type_arguments")));
    if (SAME_MEMBERS.has(x.tree.text(name))) return args[0] ?? UNKNOWN;
    if (x.tree.text(name) === "ReturnType") return x.exprs.call(args[0] ?? UNKNOWN, [], -1);
    if (x.tree.text(name) === "Awaited") return x.exprs.awaited(args[0] ?? UNKNOWN);
    return x.exprs.instance(x.value(name), args);
  },
};
