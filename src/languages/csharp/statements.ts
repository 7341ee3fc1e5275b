// C#'s local variables and directives, and the references that its syntax tables cannot describe.

import { AliasFlag, type Lazy, WILDCARD } from "../../facts/builders.ts";
import { type Expr, ITERATED, Namespace } from "../../facts/expr.ts";
import type { Extractor } from "../../facts/extractor.ts";
import type { Declarers } from "../language.ts";
import type { Node } from "../../facts/tree.ts";
import { importAs, qualified, relative, segmentsOf } from "../managed/packages.ts";
import { constructorsFor, firstDefined, markOperand, parameterOf, passedTo } from "../managed/values.ts";
import { formalsOf } from "./definitions.ts";
import { argumentsOf } from "./extensions.ts";
import { identifierOf } from "./names.ts";
import { operations } from "./operations.ts";
import { declaredType, expectedType, ofArity, operand } from "./values.ts";

function bindTarget(x: Extractor, target: Node, type: Lazy): void {
  const { tree } = x;
  if (tree.type(target) === "identifier") x.bind(target, { type, after: target });
  else tree.children(target).forEach((item, i) => bindTarget(x, item, () => x.exprs.part(x.value(type), i)));
}

function bindTyped(x: Extractor, node: Node): void {
  bindTarget(x, x.tree.child(node, "name"), declaredType(x, x.tree.child(node, "type")));
}

/** What a call or a `new` calls, and its arguments. */
function callAround(x: Extractor, argument: Node): { callee: Expr; args: Node[] } {
  const { tree } = x;
  const list = tree.parent(argument);
  const call = tree.parent(list);
  return tree.type(call) === "invocation_expression"
    ? { callee: x.calleeOf(call), args: argumentsOf(x, call) }
    : { callee: constructorsFor(x, x.value(call)), args: tree.children(list) };
}

function bindClosure(x: Extractor, node: Node): void {
  const { tree } = x;
  const list = tree.child(node, "parameters");
  const formals = tree.type(list) === "implicit_parameter" ? [{ nameNode: list, type: 0 }] : formalsOf(x, list);
  const argument = tree.parent(node);
  formals.forEach(({ nameNode, type }, i) => {
    const inferred = () => {
      if (tree.type(argument) !== "argument") return parameterOf(x, expectedType(x, node), i);
      const { callee, args } = callAround(x, argument);
      return passedTo(x, { callee, args, position: Math.max(args.indexOf(argument), 0) }, i, formals.length);
    };
    x.bind(nameNode, { type: type || inferred });
  });
}

/** Names stand for types and for values alike, and only their place tells which. */
function markName(x: Extractor, node: Node): void {
  const { tree } = x;
  const field = tree.fieldName(node);
  const parent = tree.type(tree.parent(node));
  if (field === "type" || field === "returns" || (field === "right" && /^[ai]s_expression$/.test(parent))) {
    x.mark(node, "type");
  } else if (parent === "labeled_statement" || parent === "goto_statement") x.skip(node);
  else if (parent === "tuple_element" && field === "name") x.skip(node);
  else if (parent === "anonymous_object_creation_expression" && tree.type(tree.next(node)) === "=") x.skip(node);
}

/** The name after a dot is part of the access, even when it has type arguments. */
function skipMemberName(x: Extractor, node: Node): void {
  markName(x, node);
  x.skip(identifierOf(x, node));
}

function bindRangeVariable(x: Extractor, node: Node): void {
  const { tree } = x;
  const keyword = tree.find(node, "in");
  const name = keyword ? tree.previous(keyword) : tree.child(node, 0);
  const source = keyword ? tree.next(keyword) : tree.child(node, -1);
  const given = () => keyword ? x.exprs.part(x.value(source), ITERATED) : x.value(source);
  bindTarget(x, name, declaredType(x, tree.child(node, "type")) || given);
}

function usingDirective(x: Extractor, node: Node): void {
  const { tree } = x;
  const path = tree.child(node, -1);
  // Type arguments are no part of the path.
  const segments = segmentsOf(x, path).filter((segment) => segment <= identifierOf(x, path));
  const alias = tree.child(node, "name");
  const name = alias && alias !== path ? tree.text(alias) : WILDCARD;
  x.skip(node);
  if (segments.length === 0) return;
  const value = () => relative(x, segments);
  importAs(x, name, segments.at(-1)!, value);
  if (tree.find(node, "global")) x.alias(name, value, AliasFlag.Exported);
}

/** What binds a variable or makes a reference. */
export const statements: Declarers = {
  using_directive: usingDirective,
  identifier: markName,
  generic_name: markName,
  nullable_type: markName,
  qualified_name: skipMemberName,
  member_access_expression: skipMemberName,
  member_binding_expression: skipMemberName,
  alias_qualified_name(x, node) {
    skipMemberName(x, node);
    x.skip(x.tree.child(node, "alias"));
  },
  variable_declaration(x, node) {
    const { tree } = x;
    if (/field_declaration$/.test(tree.type(tree.parent(node)))) return;
    for (const declarator of tree.findAll(node, "variable_declarator")) {
      const value = () => operand(x, tree.find(declarator, "this") || tree.children(declarator)[1] || 0);
      bindTarget(x, tree.child(declarator, 0), declaredType(x, tree.child(node, "type")) || value);
    }
  },
  foreach_statement(x, node) {
    const item = () => x.exprs.part(x.value(x.tree.child(node, "right")), ITERATED);
    bindTarget(x, x.tree.child(node, "left"), declaredType(x, x.tree.child(node, "type")) || item);
  },
  declaration_expression(x, node) {
    const argument = x.tree.parent(node);
    const written = () => {
      const { callee, args } = callAround(x, argument);
      return x.exprs.custom(operations.out, [callee], args.indexOf(argument), args.length);
    };
    const isOut = x.tree.find(argument, "out") !== 0;
    bindTarget(x, x.tree.child(node, "name"), declaredType(x, x.tree.child(node, "type")) || (isOut ? written : 0));
  },
  catch_declaration: bindTyped,
  declaration_pattern: bindTyped,
  recursive_pattern: bindTyped,
  var_pattern: bindTyped,
  from_clause: bindRangeVariable,
  join_clause: bindRangeVariable,
  let_clause: bindRangeVariable,
  lambda_expression: bindClosure,
  anonymous_method_expression: bindClosure,
  postfix_unary_expression: markOperand,
  prefix_unary_expression: markOperand,
  with_initializer: (x, node) => x.mark(x.tree.child(node, 0), "write"),
  return_statement(x, node) {
    if (x.scope.home !== x.scope.def.scope) x.returns(x.tree.child(node, 0));
  },
  invocation_expression(x, node) {
    x.mark(x.tree.child(node, "function"), "call", argumentsOf(x, node));
  },
  object_creation_expression(x, node) {
    const { tree } = x;
    const type = tree.child(node, "type");
    const name = identifierOf(x, type);
    const path = segmentsOf(x, type).filter((segment) => segment <= name);
    const made = () => ofArity(x, qualified(x, path), type);
    if (path.length > 0) x.refer(name, "call", made, tree.child(node, "arguments") || []);
  },
  implicit_object_creation_expression(x, node) {
    x.refer(
      node + 1,
      "call",
      () => x.exprs.custom(operations.typeof, [x.value(node)]),
      x.tree.find(node, "argument_list"),
    );
  },
  constructor_initializer(x, node) {
    const keyword = x.tree.find(node, "base") || x.tree.find(node, "this");
    x.refer(keyword, "call", () => constructorsFor(x, operand(x, keyword)), x.tree.child(node, 0));
  },
  argument_list(x, node) {
    if (!/^(?:base_list|primary_constructor_base_type)$/.test(x.tree.type(x.tree.parent(node)))) return;
    const holder = x.scope.def;
    x.refer(node, "call", () => constructorsFor(x, x.exprs.super(holder)), node);
  },
  attribute(x, node) {
    const { tree, exprs } = x;
    const written = tree.child(node, "name");
    const name = identifierOf(x, written);
    const path = segmentsOf(x, written).filter((segment) => segment < name);
    const named = (text: string) =>
      path.length > 0 ? exprs.member(qualified(x, path), text, Namespace.Type) : x.lookup(text, name, Namespace.Type);
    const args = tree.children(tree.find(node, "attribute_argument_list")).filter((arg) => !tree.find(arg, "="));
    x.skip(written);
    x.refer(name, "call", () => firstDefined(x, [named(`${tree.text(name)}Attribute`), named(tree.text(name))]), args);
  },
};
