// Finds a source file's mentions. It starts from the words of the text, not from the tree, so a construct that a
// language's handlers overlook is kept rather than lost. A word is dropped only for a reason that is written here.

import { IntList } from "../base/collections.ts";
import { hashSlice, hashText } from "../base/hash.ts";
import { isWordPart, offsetsOfName } from "../base/identifiers.ts";
import { ROLES } from "../base/model.ts";
import type { Lines } from "../base/text.ts";
import { type Expr, EXPR_WIDTH, Op } from "../facts/expr.ts";
import type { Extractor } from "../facts/extractor.ts";
import { MentionBit, MOST_LEAD, withKind, withLead } from "../facts/mentions.ts";
import { type Node, ROOT } from "../facts/tree.ts";
import { R, RefBit } from "../facts/unit.ts";
import { stringFlags } from "./string_mentions.ts";

/** What is known of a node, and so of all that is inside it. */
enum Mark {
  /** A comment, a docstring, a title, a module's specifier, or the name of a definition or of a variable. */
  Explained = 1,
  Error = 2,
  Variable = 4,
}

const STRING = /string|heredoc|nowdoc|symbol|^word$|^attribute_value$|^quoted/;
/** Literals and labels that name nothing. */
const INERT =
  /regex|escape|number|integer|float|^(?:int|char|character|rune|real)_literal|jsx_(?:text|closing|opening|self_closing)|label|statement_identifier|lifetime|shebang|hash_bang|heredoc_(?:beginning|start|end)/;
/** The name in one of these declares something, even where it makes no definition, as an overload's signature does. */
const DECLARES = /signature|parameter|declarator|declaration|definition/;
const CALL = ROLES.indexOf("call");
const MEMBER_BEFORE = /(?:[^.]\.|->|::)\s*$/;
const CALL_AFTER = /[?!]?\(/y;
const ASSIGNED_AFTER = /[ \t]*[-+*|&]{0,2}=(?![=~>])/y;
const KEY_AFTER = /\??[ \t]*(?::(?!:)|=(?!=))/y;
/** What may stand between the start of a reference and its name: a sigil, a quote, or namespaces with backslashes. */
const LEAD = /^(?:[@$:#"'`]{1,2}|\\?(?:\w+\\)*)$/;
/** How far into a definition its name is looked for. */
const HEAD_CHARS = 500;

function follows(pattern: RegExp, text: string, at: number): boolean {
  pattern.lastIndex = at;
  return pattern.test(text);
}

function marksOf(x: Extractor, isString: readonly boolean[]): Uint8Array {
  const { tree } = x;
  const { size, types, parents } = tree.columns;
  const marks = new Uint8Array(size);
  const firstString = (node: Node) => {
    for (let at = node; at < tree.after(node); at++) if (isString[types[at]]) return at;
    return 0;
  };
  for (const { spec, kind } of x.defs) {
    if (typeof spec.name === "number") marks[spec.name] = Mark.Explained;
    else if (kind === "test") marks[firstString(spec.node)] = Mark.Explained;
    marks[spec.doc ?? 0] = Mark.Explained;
  }
  for (const { node } of x.variables) marks[node] |= Mark.Variable;
  for (const { name, role, value, offset } of x.references) {
    if (offset !== undefined) continue;
    if (role === "import" && isString[types[name]]) marks[name] = Mark.Explained;
    if (value !== name || !x.rule(name).name) continue;
    const binding = x.bindingOf(tree.text(name), name);
    if (binding && !binding.def && !binding.imported) marks[name] |= Mark.Variable;
  }
  marks[0] = 0;
  const byType = tree.vocabulary.types.map((type, id) =>
    tree.vocabulary.named[id] === 2 ? Mark.Explained : type === "ERROR" ? Mark.Error : 0
  );
  for (let node = ROOT; node < size; node++) {
    marks[node] |= marks[parents[node]] | byType[types[node]];
    // A string that is a statement of its own is documentation.
    if (isString[types[node]] && tree.type(parents[node]) === "expression_statement") marks[node] |= Mark.Explained;
  }
  return marks;
}

/** Whether a reference is really one to a member of a name, as that to a variable is after `const { name } = value`. */
function standsForMember({ exprs }: Extractor, references: Int32Array, at: number, word: string): boolean {
  const rows = exprs.rows.data;
  let expr = references[at + R.expr] as Expr;
  if ((references[at + R.info] & RefBit.role) === CALL) expr = rows[expr * EXPR_WIDTH + 1] as Expr;
  return exprs.op(expr) === Op.Member && exprs.texts[rows[expr * EXPR_WIDTH + 2]] === word;
}

/** Rows of `M`, in order of offset. `references` are the file's rows of `R`. */
export function mentionsOf(x: Extractor, references: Int32Array, lines: Lines): Int32Array<ArrayBuffer> {
  const { tree, original: text } = x;
  const { size, types, starts, ends, parents } = tree.columns;
  const isString = tree.vocabulary.types.map((type, id) => tree.vocabulary.named[id] === 1 && STRING.test(type));
  const isInert = tree.vocabulary.types.map((type) => INERT.test(type));
  const marks = marksOf(x, isString);
  // Some definitions have no node for their name, which is then its first occurrence in them.
  const named = new Set(
    x.defs.flatMap(({ name, spec }) =>
      typeof spec.name === "string" && spec.node !== ROOT
        ? offsetIn(text, name, spec.span?.start ?? starts[spec.node], spec.body ? starts[spec.body] : ends[spec.node])
        : []
    ),
  );
  const rows = new IntList(references.length);
  let reached = ROOT;
  let next = 0;

  /** The word's info without its line, or undefined when it is explained. */
  const classify = (node: Node, start: number, end: number, reference: number): number | undefined => {
    const mark = marks[node];
    const blanked = tree.source.charCodeAt(start) !== text.charCodeAt(start);
    if ((mark & Mark.Explained && !blanked) || (reference < 0 && named.has(start))) return undefined;
    const shape = (follows(CALL_AFTER, text, end) ? MentionBit.called : 0) |
      (follows(ASSIGNED_AFTER, text, end) ? MentionBit.assigned : 0);
    if (reference >= 0) {
      if (mark & Mark.Variable && !standsForMember(x, references, reference, text.slice(start, end))) return undefined;
      const info = shape | MentionBit.referenced |
        ((references[reference + R.info] & RefBit.role) === CALL ? MentionBit.called : 0);
      return withKind(info, mark & Mark.Error ? "syntax" : isString[types[node]] ? "string" : "unbound");
    }
    if (blanked) return withKind(shape, "unparsed");
    // A shorthand pattern both binds a variable and reads a member.
    if (mark & Mark.Variable) return /shorthand/.test(tree.type(node)) ? withKind(0, "receiver") : undefined;
    const isLeaf = tree.after(node) === node + 1;
    const isKey = follows(KEY_AFTER, text, end) && starts[node] === start && ends[node] <= end + 1;
    const inString = isString[types[node]] || (isString[types[parents[node]]] && !x.rule(node).name);
    if (inString && !isKey && !isInert[types[node]]) {
      const flags = stringFlags(text, { start, end }, { start: starts[node], end: ends[node] });
      return flags === undefined
        ? undefined
        : withKind(tree.type(node) === "word" ? flags | MentionBit.weak : flags, "string");
    }
    if (mark & Mark.Error) return withKind(shape, "syntax");
    const isKeyword = isLeaf && !tree.isNamed(node) && starts[node] >= start - 1 && ends[node] <= end + 1;
    if (isKeyword || (!isKey && (isInert[types[node]] || isInert[types[parents[node]]]))) return undefined;
    const declares = /^(?:name|pattern|declarator)$/.test(tree.fieldName(node)) &&
      DECLARES.test(tree.type(parents[node]));
    if (tree.fieldName(node) === "alias" || (declares && isLeaf)) return undefined;
    if (MEMBER_BEFORE.test(text.slice(Math.max(0, start - 3), start))) return withKind(shape, "receiver");
    return withKind(shape, isKey ? "key" : "unparsed");
  };

  for (let start = 0, end = 0, line = 1; start < text.length; start = end) {
    end = start + 1;
    const first = text.charCodeAt(start);
    if (!isWordPart(first)) continue;
    while (isWordPart(text.charCodeAt(end))) end++;
    while (reached + 1 < size && starts[reached + 1] <= start) reached++;
    let node = reached;
    while (node > ROOT && ends[node] <= start) node = parents[node];
    while (next < references.length && references[next + R.offset] <= start) next += R.width;
    if (first >= 48 && first <= 57) continue;
    const lead = next > 0 ? start - references[next - R.width + R.offset] : Infinity;
    const isReferenced = lead === 0 ||
      (lead <= MOST_LEAD && "@$:#\"'`\\".includes(text[start - 1]) && LEAD.test(text.slice(start - lead, start)));
    const info = classify(node, start, end, isReferenced ? next - R.width : -1);
    if (info === undefined) continue;
    while (line < lines.count && lines.start(line + 1) <= start) line++;
    // The marks that can end a name belong to it when its token includes them.
    const marked = "?!$".includes(text[end] ?? " ") && ends[node] > end && tree.after(node) === node + 1;
    // A `super` that is itself the call names the method around it.
    const isSuperCall = isReferenced && end - start === 5 && text.startsWith("super", start) &&
      standsForMember(x, references, next - R.width, x.scopeAt(node).def.name);
    rows.push(isSuperCall ? hashText(x.scopeAt(node).def.name) : hashSlice(text, start, marked ? end + 1 : end));
    rows.push(withLead(start, isReferenced ? lead : 0));
    rows.push(info | line << MentionBit.lineShift);
  }
  return rows.toArray();
}

/** Where the first word of a name first stands in a range of a text. */
function offsetIn(text: string, name: string, from: number, to: number): number | [] {
  const word = /[\p{L}\p{M}\p{N}_]+/u.exec(name)?.[0] ?? "";
  const [at] = offsetsOfName(text.slice(from, Math.min(to, from + HEAD_CHARS)), word);
  return at === undefined ? [] : from + at;
}
