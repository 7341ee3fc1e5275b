// Lowers the expressions of every template language. They agree on what matters here: chains of names, members,
// calls and indexes, with strings, maps and filters. Operators only separate those, so no precedence is needed.

import { type Expr, INDEXED, Namespace } from "../../facts/expr.ts";
import { HOLE } from "../../facts/literals/model.ts";
import { type Later, type Markup, once, OPAQUE } from "./markup.ts";
import { operations } from "./operations.ts";

/** How a language's expressions differ from the others'. */
export interface Dialect {
  /** Names that are not variables. */
  readonly keywords: ReadonlySet<string>;
  /** What a name that no local has means. */
  free(m: Markup, name: string, namespace: Namespace, offset: number): Later | undefined;
  /** What `|` applies. */
  readonly pipes?: "filter" | "pipe";
  /** `a = b` assigns, and is no named argument. */
  readonly assigns?: boolean;
  /** Members follow `->` and `::`, and a dot joins strings. */
  readonly arrows?: boolean;
  /** A method that is named without arguments is not called, and a variable's name is no hint of its type. */
  readonly typed?: boolean;
  /** What a leading dot stands for. */
  dot?(m: Markup, offset: number): Later;
  /** Sees each call, by the last name of its callee. */
  called?(m: Markup, name: string, offset: number, args: readonly Item[]): void;
}

export interface Operand {
  readonly offset: number;
  readonly value: Later;
  /** Its last name. */
  readonly name?: string;
  /** For a string. */
  readonly text?: string;
  /** For what is in brackets. */
  readonly items?: readonly Item[];
}

/** One of a list's expressions, which may have a name. */
export interface Item {
  key?: string;
  readonly operands: Operand[];
}

interface Token {
  readonly text: string;
  readonly offset: number;
  readonly kind: "string" | "name" | "other";
}

const TOKEN =
  /("(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|`[^`]*`)|([$@#\\]?[\p{L}_$][\p{L}\d_$\\]*)|\d\w*|\/\*[^]*?\*\/|\?->|[?!&]\.|->|::|=>|\|\||\.\.+|[=!<>:]=+|\S/gu;
const CLOSERS: Readonly<Record<string, string>> = { "(": ")", "[": "]", "{": "}" };
const MOST = { depth: 24, chain: 24 } as const;

class Parser {
  readonly #m: Markup;
  readonly #dialect: Dialect;
  readonly #tokens: Token[];
  #at = 0;

  constructor(m: Markup, dialect: Dialect, start: number, end: number) {
    this.#m = m;
    this.#dialect = dialect;
    this.#tokens = Array.from(m.text.slice(start, end).matchAll(TOKEN), (match) => ({
      text: match[0],
      offset: start + match.index,
      kind: match[1] ? "string" : match[2] ? "name" : "other",
    }));
  }

  #peek(ahead = 0): string {
    return this.#tokens[this.#at + ahead]?.text ?? "";
  }

  /** Whether the next token touches the one before it. */
  #touches(): boolean {
    const [before, next] = [this.#tokens[this.#at - 1], this.#tokens[this.#at]];
    return next !== undefined && before.offset + before.text.length === next.offset;
  }

  #opensCall(): boolean {
    return this.#peek() === "(" && this.#touches();
  }

  list(closer = "", depth = 0): Item[] {
    const items: Item[] = [{ operands: [] }];
    while (this.#at < this.#tokens.length) {
      const token = this.#tokens[this.#at++];
      const item = items[items.length - 1];
      const fresh = item.operands.length === 0 && item.key === undefined;
      const after = this.#peek();
      if (token.text === closer) break;
      if (token.text === "," || token.text === ";") items.push({ operands: [] });
      else if (token.kind === "name" && after === "=>" && !this.#dialect.arrows) {
        this.#m.bind(token.text, OPAQUE, this.#tokens[this.#tokens.length - 1].offset + 1);
      } else if (token.kind === "name" && after === "=" && (!this.#dialect.assigns || closer === "}")) {
        if (fresh) item.key = token.text;
        else items.push({ key: token.text, operands: [] });
      } else if (
        fresh && (after === ":" && closer && token.kind !== "other" || after === "=>" && token.kind === "string")
      ) {
        item.key = token.kind === "string" ? token.text.slice(1, -1) : token.text;
      } else if (token.text === "|" && this.#dialect.pipes && this.#tokens[this.#at]?.kind === "name") {
        item.operands.push(this.#filter(item.operands.pop()));
      } else {
        const operand = this.#primary(token, depth);
        if (operand) item.operands.push(this.#chain(operand, depth));
      }
    }
    return items.filter(({ operands }) => operands.length > 0);
  }

  #filter(input: Operand | undefined): Operand {
    const m = this.#m;
    const { text, offset } = this.#tokens[this.#at++];
    const filter = m.offered(this.#dialect.pipes!, text);
    m.refer(offset, "call", filter);
    const value = once(() => m.x.exprs.custom(operations.filtered, [(input?.value ?? OPAQUE)(), filter()], text));
    return { offset: input?.offset ?? offset, value };
  }

  #use(offset: number, value: Later): void {
    if (this.#opensCall()) this.#m.refer(offset, "call", value);
    else if (this.#dialect.assigns && this.#peek() === "=") this.#m.refer(offset, "write", value);
    else if (this.#dialect.typed) this.#m.refer(offset, "read", value);
    else this.#m.mention(offset, value);
  }

  #namespace(): Namespace {
    return this.#opensCall() ? Namespace.Call : this.#peek() === "::" ? Namespace.Type : Namespace.Value;
  }

  #primary({ text, offset, kind }: Token, depth: number): Operand | undefined {
    const m = this.#m;
    if (kind === "string") return { offset: offset + 1, value: OPAQUE, text: text.slice(1, -1) };
    if (Object.hasOwn(CLOSERS, text) && depth < MOST.depth) {
      const items = this.list(CLOSERS[text], depth + 1);
      return { offset, items, value: text === "(" ? items[0]?.operands[0].value ?? OPAQUE : mapOf(m, items) };
    }
    if (text === "." && this.#dialect.dot) {
      // The dot is also the start of its first member.
      if (this.#touches() && this.#tokens[this.#at].kind === "name") this.#at--;
      return { offset, value: this.#dialect.dot(m, offset) };
    }
    if (kind !== "name" || this.#dialect.keywords.has(text)) return undefined;
    const local = m.local(text, offset);
    const value = local ?? this.#dialect.free(m, text, this.#namespace(), offset);
    if (value && (!local || this.#opensCall())) this.#use(offset + text.lastIndexOf("\\") + 1, value);
    return { offset, value: value ?? OPAQUE, name: text };
  }

  #chain(first: Operand, depth: number): Operand {
    const m = this.#m;
    const { arrows, typed, dot } = this.#dialect;
    const accessor = arrows ? /^(?:\??->|::)$/ : /^[?!&]?\.$/;
    let operand = first;
    for (let length = 0; length < MOST.chain && depth < MOST.depth; length++) {
      const { value: owner, name } = operand;
      const next = this.#tokens[this.#at + 1];
      const joined = !dot || this.#tokens[this.#at]?.offset === first.offset || this.#touches();
      if (accessor.test(this.#peek()) && next && joined && /^[\p{L}\d_]/u.test(next.text)) {
        this.#at += 2;
        const value = next.kind === "name"
          ? m.member(owner, next.text, this.#namespace(), typed ? "" : name)
          : m.itemOf(owner, INDEXED);
        if (next.kind === "name") this.#use(next.offset, value);
        operand = { offset: first.offset, value, name: next.text };
      } else if (this.#opensCall()) {
        const { offset } = this.#tokens[this.#at++ - 1];
        const items = this.list(")", depth + 1);
        if (name) this.#dialect.called?.(m, name, offset, items);
        operand = { offset: first.offset, value: once(() => m.x.exprs.call(owner(), [], -1)) };
      } else if (this.#peek() === "[" && this.#touches()) {
        this.#at++;
        this.list("]", depth + 1);
        operand = { offset: first.offset, value: m.itemOf(owner, INDEXED) };
      } else break;
    }
    return operand;
  }
}

/** Records the references of the code between two offsets, and returns its expressions. */
export function lower(m: Markup, dialect: Dialect, start: number, end: number): Item[] {
  return new Parser(m, dialect, start, end).list();
}

/** The value of the first expression. */
export function valueOf(items: readonly Item[]): Later {
  return items[0]?.operands[0].value ?? OPAQUE;
}

/** The named ones among some expressions, as the members of one value. */
export function mapOf(m: Markup, items: readonly Item[]): () => Expr {
  return m.record(items.flatMap(({ key, operands }) => key ? [[key, operands[0].value] as const] : []));
}

/** An expression as a text, with a HOLE for what is not a string. Undefined unless it starts with one. */
export function textOf(item: Item | undefined): string | undefined {
  return item?.operands[0].text === undefined ? undefined : item.operands.map(({ text }) => text ?? HOLE).join("");
}
