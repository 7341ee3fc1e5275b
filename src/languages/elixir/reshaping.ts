// Elixir's grammar knows only calls and operators. This gives definitions, directives and control flow nodes of their
// own, and puts the clauses of one function under one node.

import { become, type Draft, group, inField, ofType, type Reshaping, rulesIn } from "../../facts/reshape.ts";
import { words } from "../common/text.ts";

/** By node type: the calls that become one. */
const FORMS: Readonly<Record<string, string>> = {
  module_definition: "defmodule defprotocol",
  implementation: "defimpl",
  clause: "def defp defmacro defmacrop defguard defguardp defdelegate defn defnp",
  directive: "alias import require use",
  conditional: "if unless",
  selection: "case cond receive with",
  comprehension: "for",
  attempt: "try",
  quotation: "quote",
};
const FORM_OF = new Map(Object.entries(FORMS).flatMap(([type, names]) => names.split(" ").map((name) => [name, type])));

/** Attributes that describe the definition below them. */
const ANNOTATIONS = words("doc typedoc spec impl deprecated tag");

const textOf = (node: Draft | undefined, source: string) => node ? source.slice(node.start, node.end) : "";

/** Gives the last part of `A.B.C` a node, since that is where the module is named. */
function splitAlias(node: Draft, source: string): void {
  const { start, end } = node;
  const last = start + textOf(node, source).search(/\w*$/);
  const leaf = (type: string, start: number, end: number) => ({ type, named: 1, field: "", start, end, children: [] });
  node.children = [...last > start ? [leaf("module_label", start, last)] : [], leaf("module_name", last, end)];
}

/** Makes the first argument of a `def`, before any guards, its head. */
function markHead(clause: Draft): void {
  let head: Draft | undefined = rulesIn(ofType(clause, "arguments"))[0];
  while (inField(head, "operator")?.type === "when") head = inField(head, "left");
  if (!head) return;
  if (head.type === "identifier") become(head, group("head", [{ ...head, field: "target" }]));
  else if (head.type !== "binary_operator" && head.type !== "unary_operator") {
    head.type = "head";
    const [target] = head.children;
    // A function may be named like a special form.
    if (target?.type === "form") Object.assign(target, { type: "identifier", named: 1 });
  } else {
    head.type = "head";
    inField(head, "operator")!.field = "target";
  }
  const list = ofType(head, "arguments");
  if (list) list.field = "parameters";
}

function headOf(node: Draft | undefined): Draft | undefined {
  while (node && node.type !== "head") node = rulesIn(node)[0];
  return node;
}

/** A clause's name and arity; undefined when a macro computes the name. */
function signatureOf(clause: Draft, source: string): string | undefined {
  const head = headOf(clause);
  const name = inField(head, "target");
  return name?.children.length === 0
    ? `${textOf(name, source)}/${rulesIn(ofType(head, "arguments")).length}`
    : undefined;
}

function groupClauses(parent: Draft, source: string): void {
  const children: Draft[] = [];
  let open: { at: number; signature: string } | undefined;
  for (const child of parent.children) {
    const signature = child.type === "clause" ? signatureOf(child, source) : undefined;
    if (signature !== undefined && signature === open?.signature) {
      const whole = children[open.at];
      child.type = "further_clause";
      whole.children.push(...children.splice(open.at + 1), child);
      whole.end = child.end;
    } else if (signature !== undefined) {
      open = { at: children.push(group("function", [{ ...child, field: "" }], child.field)) - 1, signature };
    } else {
      if (child.named === 1 && child.type !== "annotation") open = undefined;
      children.push(child);
    }
  }
  parent.children = children;
}

/** Puts an `else` beside the `do` block that the grammar has it in. */
function hoistElse(conditional: Draft): void {
  const block = ofType(conditional, "do_block");
  const at = block?.children.findIndex(({ type }) => type === "else_block") ?? -1;
  if (!block || at < 1) return;
  conditional.children.push(...block.children.splice(at));
  block.end = block.children[at - 1].end;
}

/** Whether a node is between the `&` and the `/` of a capture. */
function isCaptured({ start, end }: Draft, source: string): boolean {
  return source[start - 1] === "&" && source[end] === "/";
}

function rewriteCall(node: Draft, source: string): void {
  const [target] = node.children;
  if (target.type === "dot" && node.children.length === 1) {
    // Without parentheses, a dot reads a field unless a module is before it.
    const owner = inField(target, "left");
    const isModule = owner?.type === "alias" || owner?.type === "symbol" || textOf(owner, source) === "__MODULE__" ||
      inField(owner, "right")?.type === "alias";
    const name = inField(target, "right");
    if (!isModule && name?.type === "identifier" && !isCaptured(node, source)) name.type = "field_label";
    if (!isModule) become(node, target);
  }
  const form = target.type === "identifier" ? FORM_OF.get(textOf(target, source)) : undefined;
  if (!form) return;
  node.type = form;
  Object.assign(target, { type: "form", named: 0 });
  if (form === "clause") markHead(node);
  else if (form === "conditional") hoistElse(node);
}

function rewriteAttribute(node: Draft, source: string): void {
  const operand = inField(node, "operand");
  const isSet = operand !== undefined && inField(operand, "target") !== undefined && operand.children.length > 1;
  if (isSet) node.children = [node.children[0], ...operand.children];
  else if (operand) operand.field = "target";
  const name = inField(node, "target");
  if (name?.children.length !== 0) return;
  Object.assign(name, { type: "identifier", named: 1 });
  node.type = !isSet ? "attribute_read" : ANNOTATIONS.has(textOf(name, source)) ? "annotation" : "attribute";
}

export const reshaping: Reshaping = {
  types: [
    ...Object.keys(FORMS),
    ...words("function further_clause head attribute attribute_read annotation module_label module_name symbol"),
    "field_label",
    "only_clause",
    "default_clause",
  ],
  tokens: ["form"],
  fields: ["parameters"],
  rewrite(node, source) {
    for (const child of node.children) {
      if (child.type === "alias" && child.children.length === 0) splitAlias(child, source);
      else if (child.type === "atom") child.type = "symbol";
    }
    if (ofType(node, "clause")) groupClauses(node, source);
    if (node.type === "call") rewriteCall(node, source);
    else if (node.type === "unary_operator" && node.children[0].type === "@") rewriteAttribute(node, source);
    else if (node.type === "stab_clause" && /^(?:_|true)$/.test(textOf(inField(node, "left"), source))) {
      node.type = "default_clause";
    } else if (node.type === "anonymous_function" && rulesIn(node).length === 1) {
      const [clause] = rulesIn(node);
      if (clause.type === "stab_clause") clause.type = "only_clause";
    }
  },
};
