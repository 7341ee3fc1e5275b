// Java's local variables, and the references that its syntax tables cannot describe.

import { nodesIn } from "../common/nodes.ts";
import type { Lazy } from "../../facts/builders.ts";
import { type Expr, ITERATED, Namespace } from "../../facts/expr.ts";
import type { Extractor } from "../../facts/extractor.ts";
import type { Declarers } from "../language.ts";
import type { Node } from "../../facts/tree.ts";
import { defineAnonymous } from "../managed/anonymous.ts";
import { constructorsFor, firstDefined, parameterOf, passedTo } from "../managed/values.ts";
import { bindParameters } from "./definitions.ts";
import { calleeOf, created, declaredType, headOf, lambdaParameters, referenced } from "./values.ts";

function bindVariable(x: Extractor, declarator: Node, type: Node): void {
  const name = x.tree.child(declarator, "name");
  const value = x.tree.child(declarator, "value");
  if (name) x.bind(name, { type: declaredType(x, type, declarator) || value, after: name });
}

function bindPattern(x: Extractor, node: Node): void {
  const name = x.tree.child(node, -1);
  if (x.tree.type(name) === "identifier") x.bind(name, { type: declaredType(x, x.tree.child(node, -2)), after: name });
}

/** The type that the place where a lambda stands declares for it. */
function expectedOf(x: Extractor, lambda: Node): Lazy {
  const { tree } = x;
  const parent = tree.parent(lambda);
  switch (tree.type(parent)) {
    case "return_statement":
      return x.scopeAt(parent).def.type;
    case "assignment_expression":
      return tree.child(parent, "left");
    case "cast_expression":
      return declaredType(x, tree.child(parent, "type"));
    default:
      return declaredType(x, tree.child(tree.parent(parent), "type"));
  }
}

/** What an untyped parameter of a lambda holds: what its call passes, or what the type declared for it says. */
function lambdaParameter(x: Extractor, lambda: Node, parameter: number, arity: number): Expr {
  const { tree } = x;
  const list = tree.parent(lambda);
  if (tree.type(list) !== "argument_list") return parameterOf(x, x.value(expectedOf(x, lambda)), parameter);
  const args = tree.children(list);
  return passedTo(
    x,
    { callee: calleeOf(x, tree.parent(list)), args, position: args.indexOf(lambda) },
    parameter,
    arity,
  );
}

function markAnnotation(x: Extractor, node: Node): void {
  const { tree } = x;
  const name = tree.child(node, "name");
  x.mark(name, "type");
  for (const pair of tree.findAll(tree.child(node, "arguments"), "element_value_pair")) {
    const key = tree.child(pair, "key");
    x.refer(key, "write", () => x.exprs.member(x.value(name), tree.text(key)));
  }
}

/** A pattern's variable outlives its `if` or `while` only where the test is negated. */
function confinePatterns(x: Extractor, node: Node): void {
  const { tree } = x;
  const condition = tree.child(node, "condition");
  const tests = nodesIn(tree, condition, "instanceof_expression");
  const isNegated = (test: Node) => tree.enclosing(test, "unary_expression") > condition;
  if (tests.length > 0 && !tests.some(isNegated)) x.open("block");
}

function skipLabel(x: Extractor, node: Node): void {
  x.skip(x.tree.find(node, "identifier"));
}

/** What binds a variable or makes a reference. */
export const statements: Declarers = {
  local_variable_declaration(x, node) {
    for (const declarator of x.tree.children(node, "declarator")) {
      bindVariable(x, declarator, x.tree.child(node, "type"));
    }
  },
  resource: (x, node) => bindVariable(x, node, x.tree.child(node, "type")),
  catch_formal_parameter: (x, node) => bindVariable(x, node, x.tree.child(x.tree.find(node, "catch_type"), 0)),
  enhanced_for_statement(x, node) {
    const source = x.tree.child(node, "value");
    const type = declaredType(x, x.tree.child(node, "type"), node) || (() => x.exprs.part(x.value(source), ITERATED));
    x.bind(x.tree.child(node, "name"), { type, after: source });
  },
  if_statement: confinePatterns,
  while_statement: confinePatterns,
  instanceof_expression: (x, node) => bindVariable(x, node, x.tree.child(node, "right")),
  type_pattern: bindPattern,
  record_pattern_component: bindPattern,
  record_pattern: (x, node) => x.mark(x.tree.child(node, 0), "type"),
  lambda_expression(x, node) {
    const list = x.tree.child(node, "parameters");
    if (x.tree.type(list) === "formal_parameters") return void bindParameters(x, list);
    const names = lambdaParameters(x, node);
    names.forEach((name, i) => x.bind(name, { type: () => lambdaParameter(x, node, i, names.length) }));
  },
  return_statement(x, node) {
    if (x.scope.home !== x.scope.def.scope) x.returns(x.tree.child(node, 0));
  },
  object_creation_expression(x, node) {
    const { tree } = x;
    const type = tree.child(node, "type");
    const body = tree.find(node, "class_body");
    const head = headOf(x, type);
    const name = tree.type(head) === "scoped_type_identifier" ? tree.child(head, -1) : head;
    x.refer(name, "call", () => created(x, node), tree.child(node, "arguments"));
    if (body) {
      x.mark(type, "extends");
      defineAnonymous(x, node, body, tree.text(type), [x.typed(type)]);
    } else x.skip(head);
  },
  explicit_constructor_invocation(x, node) {
    const target = x.tree.child(node, "constructor");
    x.refer(target, "call", () => constructorsFor(x, x.value(target)), x.tree.child(node, "arguments"));
  },
  method_reference(x, node) {
    if (x.tree.find(node, "new")) return;
    const name = x.tree.child(node, -1);
    x.skip(name);
    x.refer(name, "read", () => referenced(x, node));
  },
  switch_label(x, node) {
    // A bare label is a constant of the enumeration that is switched on.
    const subject = x.tree.child(x.tree.enclosing(node, "switch_expression"), "condition");
    for (const label of x.tree.findAll(node, "identifier")) {
      const name = x.tree.text(label);
      x.skip(label);
      x.refer(
        label,
        "read",
        () =>
          firstDefined(x, [
            x.exprs.member(x.value(subject), name, Namespace.Value),
            x.lookup(name, label, Namespace.Value),
          ]),
      );
    }
  },
  annotation: markAnnotation,
  marker_annotation: markAnnotation,
  labeled_statement: skipLabel,
  break_statement: skipLabel,
  continue_statement: skipLabel,
};
