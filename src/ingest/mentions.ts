// Finds a source file's mentions. It starts from the words of the text, not from the tree, so a construct that a
// language's handlers overlook is kept rather than lost. A word is dropped only for a reason that is written here.

import { IntList } from "../base/collections.ts";
import { hashText, hashUnits } from "../base/hash.ts";
import { isWordPart, offsetsOfName } from "../base/identifiers.ts";
import { ROLES } from "../base/model.ts";
import { codeUnits, type Lines } from "../base/text.ts";
import { type Expr, EXPR_WIDTH, Op } from "../facts/expr.ts";
import type { Extractor } from "../facts/extractor.ts";
import { MENTION_KINDS, MentionBit, MOST_LEAD, withKind, withLead } from "../facts/mentions.ts";
import { byType, type Node, ROOT } from "../facts/tree.ts";
import { R, RefBit } from "../facts/unit.ts";
import { stringFlags } from "./string_mentions.ts";

/** What is known of a node, and so of all that is inside it. */
enum Mark {
  /** A comment, a docstring, a title, a module's specifier, or the name of a definition or of a variable. */
  Explained = 1,
  Error = 2,
  Variable = 4,
}

/** What a node's type says of it, beside the first two Marks. */
enum Trait {
  String = 8,
  Inert = 16,
  Declares = 32,
  Statement = 64,
  Shorthand = 128,
  Primitive = 256,
}

const STRING = /string|heredoc|nowdoc|symbol|^word$|^attribute_value$|^quoted/;
/** Literals and labels that name nothing. */
const INERT =
  /regex|escape|number|integer|float|^(?:int|char|character|rune|real)_literal|jsx_(?:text|closing|opening|self_closing)|label|statement_identifier|lifetime|^metavariable$|shebang|hash_bang|heredoc_(?:beginning|start|end)/;
/** The name in one of these declares something, even where it makes no definition, as an overload's signature does. */
const DECLARES = /signature|parameter|declarator|declaration|definition/;
const CALL = ROLES.indexOf("call");
const UNBOUND = MENTION_KINDS.indexOf("unbound");
const MEMBER_BEFORE = /(?:[^.]\.|->|::)\s*$/;
/** The name of an attribute, as in `#[test]`, is never a member's. */
const ATTRIBUTE_BEFORE = /#!?\[$/;
const ASSIGNED_AFTER = /[ \t]*[-+*|&]{0,2}=(?![=~>])/y;
const KEY_AFTER = /\??[ \t]*(?::(?!:)|=(?!=))/y;
const PATH_AFTER = /::[\w{*]/y;
/** What may stand between the start of a reference and its name: a sigil, a quote, or namespaces with backslashes. */
const LEAD = /^(?:[@$:#"'`]{1,2}|\\?(?:\w+\\)*)$/;
/** How far into a definition its name is looked for. */
const HEAD_CHARS = 500;
/** In place of a word's info. */
const EXPLAINED = -1;

const traitsOf = byType((type, named) =>
  (named === 2 ? Mark.Explained : type === "ERROR" ? Mark.Error : 0) |
  (named === 1 && STRING.test(type) ? Trait.String : 0) | (INERT.test(type) ? Trait.Inert : 0) |
  (DECLARES.test(type) ? Trait.Declares : 0) | (type === "expression_statement" ? Trait.Statement : 0) |
  (type.includes("shorthand") ? Trait.Shorthand : 0) | (type === "primitive_type" ? Trait.Primitive : 0)
);

/** Tests one UTF-16 unit for being among some ASCII characters, which spares most calls of a regular expression. */
function among(chars: string): Uint8Array {
  return new Uint8Array(128).map((_, code) => Number(chars.includes(String.fromCharCode(code))));
}

const [STARTS_ASSIGNMENT, STARTS_KEY, ENDS_NAME, ENDS_LEAD] = [" \t-+*|&=", "? \t:=", "?!$", "@$:#\"'`\\"].map(among);
const [BANG, OPEN, QUESTION] = [..."!(?"].map((char) => char.charCodeAt(0));

function follows(pattern: RegExp, text: string, at: number): boolean {
  pattern.lastIndex = at;
  return pattern.test(text);
}

function markNames(x: Extractor, marks: Uint8Array, traits: readonly number[]): void {
  const { tree } = x;
  const { types } = tree.columns;
  const firstString = (node: Node) => {
    for (let at = node; at < tree.after(node); at++) if (traits[types[at]] & Trait.String) return at;
    return 0;
  };
  for (const { spec, kind } of x.defs) {
    if (typeof spec.name === "number") marks[spec.name] = Mark.Explained;
    else if (kind === "test") marks[firstString(spec.node)] = Mark.Explained;
    marks[spec.doc ?? 0] = Mark.Explained;
  }
  for (const { node } of x.variables) marks[node] |= Mark.Variable;
}

function markReferences(x: Extractor, marks: Uint8Array, traits: readonly number[]): void {
  const { types } = x.tree.columns;
  for (const { name, role, value, offset } of x.references) {
    if (offset !== undefined) continue;
    if (role === "import" && traits[types[name]] & Trait.String) marks[name] = Mark.Explained;
    if (value === name && x.rule(name).name && x.isVariable(name)) marks[name] |= Mark.Variable;
  }
}

function marksOf(x: Extractor, traits: readonly number[]): Uint8Array {
  const { size, types, parents } = x.tree.columns;
  const marks = new Uint8Array(size);
  markNames(x, marks, traits);
  markReferences(x, marks, traits);
  marks[0] = 0;
  for (let node = ROOT; node < size; node++) {
    const own = traits[types[node]];
    // A string that is a statement of its own is documentation.
    const isDoc = own & Trait.String && traits[types[parents[node]]] & Trait.Statement;
    marks[node] |= marks[parents[node]] | own & (Mark.Explained | Mark.Error) | (isDoc ? Mark.Explained : 0);
  }
  return marks;
}

/** Where the first word of a name first stands in a range of a text. */
function offsetIn(text: string, name: string, from: number, to: number): number | [] {
  const word = /[\p{L}\p{M}\p{N}_]+/u.exec(name)?.[0] ?? "";
  const [at] = offsetsOfName(text.slice(from, Math.min(to, from + HEAD_CHARS)), word);
  return at === undefined ? [] : from + at;
}

class MentionFinder {
  readonly #x: Extractor;
  readonly #text: string;
  readonly #units: Uint16Array;
  readonly #references: Int32Array;
  readonly #lines: Lines;
  readonly #traits: readonly number[];
  readonly #marks: Uint8Array;
  /** Some definitions have no node for their name, which is then its first occurrence in them. */
  readonly #named: Set<number>;
  readonly #rows: IntList;
  #line = 1;
  /** The first reference that starts after the last word. */
  #next = 0;

  constructor(x: Extractor, references: Int32Array, lines: Lines) {
    const { starts, ends } = x.tree.columns;
    const text = this.#text = x.original;
    this.#x = x;
    this.#units = codeUnits(text);
    this.#references = references;
    this.#lines = lines;
    this.#traits = traitsOf(x.tree);
    this.#marks = marksOf(x, this.#traits);
    this.#named = new Set(
      x.defs.flatMap(({ name, spec }) =>
        typeof spec.name === "string" && spec.node !== ROOT
          ? offsetIn(text, name, spec.span?.start ?? starts[spec.node], spec.body ? starts[spec.body] : ends[spec.node])
          : []
      ),
    );
    this.#rows = new IntList(references.length);
  }

  /** Whether a reference is really one to a member of a name, as that to a variable is after `const { name } = value`. */
  #standsForMember(reference: number, word: string): boolean {
    const { exprs } = this.#x;
    const rows = exprs.rows.data;
    let expr = this.#references[reference + R.expr] as Expr;
    if ((this.#references[reference + R.info] & RefBit.role) === CALL) expr = rows[expr * EXPR_WIDTH + 1] as Expr;
    return exprs.op(expr) === Op.Member && exprs.texts[rows[expr * EXPR_WIDTH + 2]] === word;
  }

  /** Whether what follows a word calls it or assigns to it. */
  #shapeAfter(end: number): number {
    const next = this.#units[end];
    if (next === OPEN || ((next === QUESTION || next === BANG) && this.#units[end + 1] === OPEN)) {
      return MentionBit.called;
    }
    return STARTS_ASSIGNMENT[next & 127] && follows(ASSIGNED_AFTER, this.#text, end) ? MentionBit.assigned : 0;
  }

  #referenced(node: Node, start: number, end: number, reference: number): number {
    const mark = this.#marks[node];
    if (mark & Mark.Variable && !this.#standsForMember(reference, this.#text.slice(start, end))) return EXPLAINED;
    const info = this.#shapeAfter(end) | MentionBit.referenced |
      ((this.#references[reference + R.info] & RefBit.role) === CALL ? MentionBit.called : 0);
    if (mark & Mark.Error) return withKind(info, "syntax");
    return this.#traits[this.#x.tree.columns.types[node]] & Trait.String ? withKind(info, "string") : info | UNBOUND;
  }

  #unreferenced(node: Node, start: number, end: number): number {
    const { tree } = this.#x;
    const { types, starts, ends, parents } = tree.columns;
    const text = this.#text;
    const mark = this.#marks[node];
    const own = this.#traits[types[node]];
    const outer = this.#traits[types[parents[node]]];
    // A shorthand pattern both binds a variable and reads a member.
    if (mark & Mark.Variable) return own & Trait.Shorthand ? withKind(0, "receiver") : EXPLAINED;
    const isLeaf = tree.after(node) === node + 1;
    const isKey = starts[node] === start && ends[node] <= end + 1 && STARTS_KEY[this.#units[end] & 127] === 1 &&
      follows(KEY_AFTER, text, end);
    const inString = own & Trait.String || (outer & Trait.String && !this.#x.rule(node).name);
    if (inString && !isKey && !(own & Trait.Inert)) {
      const flags = stringFlags(text, { start, end }, { start: starts[node], end: ends[node] });
      if (flags === undefined) return EXPLAINED;
      return withKind(tree.type(node) === "word" ? flags | MentionBit.weak : flags, "string");
    }
    if (mark & Mark.Error) return withKind(this.#shapeAfter(end), "syntax");
    const isKeyword = isLeaf && !tree.isNamed(node) && starts[node] >= start - 1 && ends[node] <= end + 1;
    if (isKeyword || (!isKey && (own | outer) & Trait.Inert)) return EXPLAINED;
    // The name behind a `&` has no field of its own.
    const field = tree.fieldName(tree.type(parents[node]) === "reference_declarator" ? parents[node] : node);
    const declares = outer & Trait.Declares && (field === "name" || field === "pattern" || field === "declarator");
    if (field === "alias" || (declares && isLeaf)) return EXPLAINED;
    const before = text.slice(Math.max(0, start - 3), start);
    // Among a macro's tokens, the grammar takes any `str` for the type.
    const isType = own & Trait.Primitive && !tree.type(parents[node]).startsWith("token_");
    const shape = isType || follows(PATH_AFTER, text, end) ? MentionBit.qualifier : this.#shapeAfter(end);
    if (ATTRIBUTE_BEFORE.test(before)) return withKind(shape | MentionBit.strict, "unparsed");
    return withKind(shape, MEMBER_BEFORE.test(before) ? "receiver" : isKey ? "key" : "unparsed");
  }

  /** How far before a word its reference starts; -1 when it has none. */
  #leadOf(start: number): number {
    const references = this.#references;
    let next = this.#next;
    while (next < references.length && references[next + R.offset] <= start) next += R.width;
    this.#next = next;
    if (next === 0) return -1;
    const lead = start - references[next - R.width + R.offset];
    if (lead === 0) return 0;
    const leads = lead <= MOST_LEAD && ENDS_LEAD[this.#units[start - 1] & 127] === 1;
    return leads && LEAD.test(this.#text.slice(start - lead, start)) ? lead : -1;
  }

  #keyOf(node: Node, start: number, end: number, isReferenced: boolean): number {
    const x = this.#x;
    // A `super` that is itself the call names the method around it.
    if (isReferenced && end - start === 5 && this.#text.startsWith("super", start)) {
      const { name } = x.scopeAt(node).def;
      if (this.#standsForMember(this.#next - R.width, name)) return hashText(name);
    }
    // The marks that can end a name belong to it when its token includes them.
    const after = this.#units[end];
    const marked = after < 128 && ENDS_NAME[after] === 1 && x.tree.end(node) > end && x.tree.after(node) === node + 1;
    return hashUnits(this.#units, start, marked ? end + 1 : end);
  }

  /** Adds a word that lies in no explained node. `blanked` says that `Language.prepare` hid it from the grammar. */
  #addWord(node: Node, start: number, end: number, blanked: boolean): void {
    const lead = this.#leadOf(start);
    let info = EXPLAINED;
    if (lead >= 0) info = this.#referenced(node, start, end, this.#next - R.width);
    else if (this.#named.has(start)) return;
    else info = blanked ? withKind(this.#shapeAfter(end), "unparsed") : this.#unreferenced(node, start, end);
    if (info === EXPLAINED) return;
    const rows = this.#rows;
    rows.push(this.#keyOf(node, start, end, lead >= 0));
    rows.push(withLead(start, Math.max(lead, 0)));
    rows.push(info | (this.#line = this.#lines.lineFrom(this.#line, start)) << MentionBit.lineShift);
  }

  find(): Int32Array<ArrayBuffer> {
    const { columns: { size, starts, ends, parents }, units: parsed } = this.#x.tree;
    const units = this.#units;
    const marks = this.#marks;
    const length = units.length - 1;
    for (let start = 0, end = 0, reached = ROOT; start < length; start = end) {
      end = start + 1;
      const first = units[start];
      if (!isWordPart(first)) continue;
      while (isWordPart(units[end])) end++;
      if (first >= 48 && first <= 57) continue;
      while (reached + 1 < size && starts[reached + 1] <= start) reached++;
      let node = reached;
      while (node > ROOT && ends[node] <= start) node = parents[node];
      const blanked = parsed[start] !== first;
      if (blanked || !(marks[node] & Mark.Explained)) this.#addWord(node, start, end, blanked);
    }
    return this.#rows.toArray();
  }
}

/** Rows of `M`, in order of offset. `references` are the file's rows of `R`. */
export function mentionsOf(x: Extractor, references: Int32Array, lines: Lines): Int32Array<ArrayBuffer> {
  return new MentionFinder(x, references, lines).find();
}
