// What Kotlin's expressions stand for.

import { superAt, typeAt } from "../common/values.ts";
import { type Expr, Namespace, Op, UNKNOWN } from "../../facts/expr.ts";
import type { Extractor } from "../../facts/extractor.ts";
import type { Evaluators } from "../language.ts";
import type { Node } from "../../facts/tree.ts";
import { anonymousValue } from "../managed/anonymous.ts";
import { binary, firstKnown, indexed, methodOf, numberLiteral } from "../managed/values.ts";
import { callAt, callValue, isHead, receiversAt, thisAt } from "./calls.ts";
import { operations } from "./operations.ts";
import { types, typesIn, unquoted } from "./types.ts";

/** The grammar reads these as names. */
export const KEYWORDS: ReadonlyMap<string, string> = new Map(
  Object.entries({ true: "boolean", false: "boolean", null: "null", break: "", continue: "" }),
);
/** How far out from a name a test of its type is looked for. */
const MAX_CLIMB = 24;

/** What a bare name means: a local, a member of a receiver around it, or what the scopes have. */
export function bareName(x: Extractor, name: string, at: Node, namespace: Namespace): Expr {
  if (namespace === Namespace.Call) name = unquoted(name);
  const plain = x.lookup(name, at, namespace);
  const receivers = x.exprs.op(plain) === Op.Name ? receiversAt(x, at) : [];
  return receivers.length > 0 ? x.exprs.custom(operations.implicit, [plain, ...receivers], name, namespace) : plain;
}

/** The type that a condition proves a name to have. */
function provedType(x: Extractor, condition: Node, name: string, depth = 0): Node {
  const { tree } = x;
  const [left, right] = [tree.child(condition, "left"), tree.child(condition, "right")];
  if (tree.type(condition) === "is_expression") {
    return tree.find(condition, "is") && tree.text(left) === name ? right : 0;
  }
  if (!tree.find(condition, "&&") || depth > MAX_CLIMB) return 0;
  return provedType(x, right, name, depth + 1) || provedType(x, left, name, depth + 1);
}

/** The type that an `is` around a name has narrowed it to. */
function smartCast(x: Extractor, node: Node): Node {
  const { tree } = x;
  const name = tree.text(node);
  for (let at = node, climbed = 0; at && climbed < MAX_CLIMB; at = tree.parent(at), climbed++) {
    const parent = tree.parent(at);
    let type = 0;
    if (tree.type(parent) === "when_entry" && tree.fieldName(at) !== "condition") {
      const conditions = tree.children(parent, "condition");
      const subject = tree.child(tree.find(tree.parent(parent), "when_subject"), 0);
      const tested = tree.text(tree.type(subject) === "variable_declaration" ? subject + 1 : subject) === name;
      if (conditions.length !== 1) continue;
      type = tested && tree.find(conditions[0], "is")
        ? tree.child(conditions[0], 0)
        : provedType(x, conditions[0], name);
    } else if (tree.type(parent) === "if_expression" && tree.child(parent, 1) === at) {
      type = provedType(x, tree.child(parent, "condition"), name);
    } else if (tree.fieldName(at) === "right" && tree.find(parent, "&&")) type = provedType(x, parent + 1, name);
    // A variable that is declared inside the branch is not the one that was tested.
    if (type) return x.bindingOf(name, type) === x.bindingOf(name, node) ? type : 0;
  }
  return 0;
}

/** A value where it is a receiver or an argument. */
function narrowed(x: Extractor, node: Node): Expr {
  const cast = /^(?:identifier|this_expression)$/.test(x.tree.type(node)) ? smartCast(x, node) : 0;
  return x.value(x.typed(cast) || node);
}

const lastOf = ({ tree }: Extractor, branch: Node) => tree.type(branch) === "block" ? tree.child(branch, -1) : branch;

/** What each kind of node stands for. */
export const evaluate: Evaluators = {
  ...types,
  number_literal: numberLiteral,
  float_literal: numberLiteral,
  binary_expression: binary,
  call_expression: callValue,
  object_literal: anonymousValue,
  identifier(x, node) {
    const name = x.tree.text(node);
    return KEYWORDS.has(name) ? x.exprs.external(KEYWORDS.get(name)) : bareName(x, name, node, x.namespaceAt(node));
  },
  navigation_expression(x, node) {
    const { tree, exprs } = x;
    const name = tree.text(tree.child(node, -1));
    const owner = narrowed(x, node + 1);
    if (name === "class") return exprs.external("KClass", [exprs.instance(owner)]);
    if (name === "java" && tree.text(tree.child(node + 1, -1)) === "class") {
      return exprs.external("Class", [exprs.part(owner, 0)]);
    }
    const namespace = tree.find(node, "::") ? Namespace.Any : x.namespaceAt(node);
    if (namespace !== Namespace.Call) return exprs.member(owner, name, namespace);
    const call = tree.enclosing(node, "call_expression");
    return methodOf(x, owner, unquoted(name), callAt(x, isHead(x, call) ? tree.parent(call) : call).args.length);
  },
  callable_reference(x, node) {
    const [type] = typesIn(x, node);
    const name = x.tree.text(x.tree.find(node, "identifier"));
    return type ? x.exprs.member(x.value(type), name) : bareName(x, name, node, Namespace.Any);
  },
  this_expression(x, node) {
    const label = x.tree.text(x.tree.child(node, 0));
    let def = label ? x.scopeAt(node).def : undefined;
    while (def && def.name !== label) def = def.parent;
    if (!def) return thisAt(x, node);
    return def.scope.kind === "container" ? x.exprs.self(def) : x.value(def.bases[0]);
  },
  super_expression: (x, node) => x.value(x.typed(typesIn(x, node)[0])) || superAt(x, node),
  value_argument(x, node) {
    const value = narrowed(x, x.tree.child(node, -1));
    return x.tree.find(node, "=") ? x.exprs.named(x.tree.text(node + 1), value) : value;
  },
  unary_expression(x, node) {
    // The grammar binds a prefix tighter than a dot, reading `!a.f()` as `(!a).f()`.
    const parent = x.tree.parent(node);
    const leads = parent + 1 === node && /^(?:navigation|call|index)_expression$/.test(x.tree.type(parent));
    return !leads && x.tree.find(node, "!") ? x.exprs.external("boolean") : x.value(x.tree.child(node, "argument"));
  },
  as_expression: (x, node) => typeAt(x, x.tree.child(node, "right")),
  index_expression: (x, node) => indexed(x, x.value(node + 1), "get"),
  infix_expression(x, node) {
    const [left, name, right] = x.tree.children(node);
    if (x.tree.text(name) === "to") return x.exprs.external("Pair", [x.value(left), x.value(right)]);
    return x.call(x.exprs.member(x.value(left), x.tree.text(name), Namespace.Call), [right]);
  },
  range_expression: (x) => x.exprs.external("Range", [x.exprs.external("int")]),
  if_expression: (x, node) => firstKnown(x, x.tree.children(node).slice(1).map((branch) => lastOf(x, branch))),
  try_expression: (x, node) => x.value(lastOf(x, x.tree.child(node, 0))),
  when_expression: (x, node) =>
    firstKnown(x, x.tree.findAll(node, "when_entry").slice(0, 4).map((entry) => lastOf(x, x.tree.child(entry, -1)))),
  lambda_literal: (x, node) => x.exprs.function([], x.value(x.tree.child(node, -1))),
  anonymous_function: (x, node) => x.exprs.function([], x.value(x.tree.find(node, "function_body"))),
  property_delegate(x, node) {
    const delegate = x.tree.child(node, 0);
    const lambda = x.tree.find(delegate, "annotated_lambda");
    return lambda && /^lazy\b/.test(x.tree.text(delegate + 1)) ? x.exprs.call(x.value(lambda), [], -1) : UNKNOWN;
  },
};
