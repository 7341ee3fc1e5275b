// Dart's grammar leaves `a.b(c)`, a type with its arguments, and a signature with its body as runs of siblings. This
// gives each a node.

import { become, type Draft, group, ofType, type Reshaping, rulesIn } from "../../facts/reshape.ts";
import { restore } from "./prepare.ts";

const SIGNATURE = /^(?!method_)\w+_signature$/;
const HOLDS_DEFINITIONS = /^(?:program|class_body|extension_body|enum_body)$/;
const CONSTRUCTION = /^(?:new_expression|const_object_expression|constructor_invocation)$/;
const VARIABLES = /^(?:static_final_declaration_list|initialized_identifier_list)$/;
/** An operator with its operands, as opposed to something in brackets. */
const OPERATION = /^(?:unary|await|additive|multiplicative|shift|bitwise_\w+|postfix|type_cast|type_test)_expression$/;

const placed = (node: Draft, field: string): Draft => ({ ...node, field });

/** `owner` followed by one selector; undefined when `next` is none. */
function select(owner: Draft, next: Draft, comments: Draft[]): Draft | undefined {
  const selector = next.type === "selector" ? next.children[0] : next;
  const around = (type: string, rest: Draft[]) => group(type, [placed(owner, ""), ...comments, ...rest], owner.field);
  if (next.type === "selector" && selector.type === "!") return around("null_check", [selector]);
  if (next.type === "selector" && selector.type === "type_arguments") return around("instantiation", [selector]);
  if (selector.type === "argument_part") {
    const types = ofType(selector, "type_arguments");
    if (!types) return around("invocation", selector.children);
    const callee = placed(around("instantiation", [types]), "");
    return group("invocation", [callee, ...selector.children.filter((child) => child !== types)], owner.field);
  }
  if (!/^(?:un)?conditional_assignable_selector$/.test(selector.type)) return undefined;
  const index = ofType(selector, "index_selector");
  return index ? around("index_access", index.children) : around("member_access", selector.children);
}

function foldSelectors(children: Draft[]): Draft[] {
  const folded: Draft[] = [];
  let last = -1;
  for (const child of children) {
    const owner = folded[last];
    const between = owner ? folded.slice(last + 1) : [];
    let whole = owner?.named === 1 ? select(owner, child, between) : undefined;
    if (owner && child.type === "cascade_section") {
      const before = owner.type === "cascade" ? owner.children : [placed(owner, "")];
      whole = group("cascade", [...before, ...between, placed(child, "")], owner.field);
    }
    if (whole) folded.splice(last, Infinity, whole);
    else if (child.named === 2) folded.push(child);
    else last = folded.push(child) - 1;
  }
  return folded;
}

/** Groups `prefix.Name<Arguments>?`. */
function foldTypes(children: Draft[]): Draft[] {
  const folded: Draft[] = [];
  for (const child of children) {
    const [before, last] = [folded.at(-2), folded.at(-1)];
    if (child.type === "type_identifier" && last?.type === "." && before?.type === "type_identifier") {
      folded.splice(-2, 2, group("qualified_type", [{ ...before, type: "identifier" }, last, child], before.field));
    } else if (child.type === "type_arguments" && /^(?:type_identifier|qualified_type)$/.test(last?.type ?? "")) {
      folded.splice(-1, 1, group("generic_type", [last!, child], last!.field));
    } else if (child.type !== "nullable_type") folded.push(child);
  }
  return folded;
}

/** `A<T>.name` as the expression that it would be without `new`. */
function calleeOf(parts: readonly Draft[]): Draft {
  const name = (node: Draft): Draft => ({ ...node, type: "identifier", field: "" });
  let callee = name(parts[0]);
  for (let at = 1; at < parts.length; at++) {
    if (parts[at].type === "type_arguments") callee = group("instantiation", [callee, parts[at]]);
    else if (parts[at + 1]) callee = group("member_access", [callee, parts[at], name(parts[++at])]);
  }
  return callee;
}

function rewriteConstruction(node: Draft): void {
  const first = node.children.findIndex(({ type }) => type === "type_identifier");
  const list = node.children.findIndex(({ type }) => type === "arguments");
  if (first < 0 || list < first) return;
  const keywords = node.children.slice(0, first).map((keyword) => ({
    ...keyword,
    type: "new",
    named: 0,
    children: [],
  }));
  become(node, group("invocation", [...keywords, calleeOf(node.children.slice(first, list)), node.children[list]]));
}

/** The grammar reads `f<T>(a)` as two comparisons. Nobody writes those without spaces. */
function rewriteGenericCall(node: Draft): void {
  const [inner, close, right] = node.children;
  const [left, open, type] = inner.children;
  if (inner.type !== "relational_expression" || !right || !type || left.end !== open.start) return;
  const starts = [right];
  while (!/^(?:parenthesized_expression|record_literal)$/.test(starts.at(-1)!.type)) {
    if (starts.at(-1)!.children.length === 0) return;
    starts.push(starts.at(-1)!.children[0]);
  }
  if (open.children[0]?.type !== "<" || close.children[0]?.type !== ">" || close.end !== right.start) return;
  const ends = [left];
  while (OPERATION.test(ends.at(-1)!.type) && ends.at(-1)!.children.length > 0) {
    ends.push(ends.at(-1)!.children.at(-1)!);
  }
  const [callee, list] = [ends.pop()!, starts.pop()!];
  const args = list.children.map((item): Draft =>
    item.type !== "record_field" ? item : ofType(item, "label") ? { ...item, type: "named_argument" } : item.children[0]
  );
  const types = group("type_arguments", [open.children[0], type, close.children[0]]);
  const applied = group("instantiation", [placed(callee, ""), types]);
  become(list, group("invocation", [applied, { ...list, type: "arguments", field: "", children: args }]));
  for (const outer of starts) outer.start = callee.start;
  become(callee, { ...right });
  for (const outer of ends) outer.end = right.end;
  become(node, left);
}

/** Puts each function, and each list of variables, under one node with its modifiers and its body. */
function foldDefinitions(children: Draft[]): Draft[] {
  const folded: Draft[] = [];
  let run: Draft[] = [];
  for (const child of children) {
    const ends = child.type === "function_body" || child.type === ";";
    const stands = child.named === 2 ||
      /^(?:annotation|enum_constant|ERROR|[{},]|import_or_export|library_name|script_tag|type_alias)$|_(?:directive|definition)$|^(?:mixin|extension|enum)_declaration$/
        .test(child.type);
    if (stands && (child.named !== 2 || run.length === 0)) {
      folded.push(...run, child);
      run = [];
      continue;
    }
    run.push(...child.type === "method_signature" || child.type === "declaration" ? child.children : [child]);
    if (!ends) continue;
    const isFunction = run.some(({ type }) => SIGNATURE.test(type));
    const parts = run.flatMap((part) => VARIABLES.test(part.type) ? part.children : part);
    if (isFunction) folded.push(group("function", run));
    else folded.push(...run.some(({ type }) => VARIABLES.test(type)) ? [group("variables", parts)] : run);
    run = [];
  }
  return [...folded, ...run];
}

export const reshaping: Reshaping = {
  types: [
    "member_access",
    "index_access",
    "invocation",
    "instantiation",
    "null_check",
    "cascade",
    "qualified_type",
    "generic_type",
    "function",
    "variables",
  ],
  restore,
  rewrite(node) {
    const { type } = node;
    if (CONSTRUCTION.test(type)) return rewriteConstruction(node);
    if (type === "redirecting_factory_constructor_signature") {
      const target = node.children.splice(node.children.findIndex((child) => child.type === "=") + 1);
      if (target.length > 0) node.children.push(calleeOf(target));
    }
    if (node.children.length > 1 && type !== "enum_constant") node.children = foldSelectors(foldTypes(node.children));
    if (HOLDS_DEFINITIONS.test(type)) node.children = foldDefinitions(node.children);
    else if (type === "relational_expression") rewriteGenericCall(node);
    else if (type === "lambda_expression") node.type = "function";
    else if (type === "qualified") node.type = "member_access";
    else if (type === "cascade_section" && rulesIn(node).length > 1) {
      node.children = [node.children[0], group("assignment_expression", node.children.slice(1))];
    } else if (/^(?:argument|assignable_expression|postfix_expression)$/.test(type) && node.children.length === 1) {
      become(node, node.children[0]);
    }
  },
};
