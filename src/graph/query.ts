// The set queries of `--graph-query`: a parser, and an evaluator over one byte a symbol.

import { type Kind, KINDS } from "../base/model.ts";
import { nearest } from "../base/nearest.ts";
import { messageOf, Refusal } from "../base/refusal.ts";
import type { Index } from "../store/index.ts";
import { select } from "./select.ts";
import { calleesOf, callersOf } from "./walk.ts";

/** The confidence that a symbol is in a set. Intersection takes the lesser and union the greater. */
export const Member = { No: 0, ByName: 1, Yes: 2 } as const;

/** A parsed query. */
export type Query =
  | { op: "all" }
  | { op: "name"; text: string }
  | { op: "kind"; of: Query; kind: Kind }
  | { op: "file"; of: Query; text: string; at: number }
  | { op: "cx" | "fanin" | "callers" | "callees"; of: Query; count: number }
  | { op: "and" | "or" | "not"; of: Query; other: Query };

const OPERATORS = ["all", "name", "kind", "cx", "fanin", "file", "callers", "callees", "and", "or", "not"] as const;
const MOST_OPERATORS = 200;
const SPELLED_OUT = new Map<string, Kind>([["class", "cls"], ["function", "fn"], ["interface", "iface"]]);

/** The kind that a word names, in the short form that answers use or spelled out. */
export function kindNamed(word: string): Kind | undefined {
  return SPELLED_OUT.get(word) ?? KINDS.find((kind) => kind === word);
}

function malformed(at: number, reason: string, retry?: readonly string[]): Refusal {
  return new Refusal("argument", `the query is wrong at column ${at + 1}: ${reason}`, { retry });
}

class Parser {
  readonly #text: string;
  #at = 0;
  #operators = 0;

  constructor(text: string) {
    this.#text = text;
  }

  /** Takes what a sticky pattern matches after any blanks. */
  #take(pattern: RegExp): string | undefined {
    while (/\s/.test(this.#text[this.#at] ?? "")) this.#at++;
    pattern.lastIndex = this.#at;
    const found = pattern.exec(this.#text)?.[0];
    this.#at += found?.length ?? 0;
    return found;
  }

  #expect(pattern: RegExp, what: string): string {
    const found = this.#take(pattern);
    if (found !== undefined) return found;
    const rest = this.#text.slice(this.#at, this.#at + 12);
    throw malformed(this.#at, `expected ${what}, but ${rest ? `found ${rest}` : "it ends"}`);
  }

  /** Only the quote is escaped, so that a regular expression is written as it is anywhere else. */
  #string(): string {
    const quoted = this.#expect(/"(?:\\.|[^"\\]){0,2000}"|'(?:\\.|[^'\\]){0,2000}'/y, "text between two quotes");
    return quoted.slice(1, -1).replaceAll(`\\${quoted[0]}`, quoted[0]);
  }

  #word<Word extends string>(what: string, known: readonly Word[], aliases = new Map<string, Word>()): Word {
    const written = this.#expect(/\w+|"\w+"/y, what);
    const word = written.replaceAll('"', "");
    const found = aliases.get(word) ?? known.find((one) => one === word);
    if (found) return found;
    const reason = `${word.slice(0, 40)} is not ${what}; there is ${known.join(", ")}`;
    throw malformed(this.#at - written.length, reason, nearest(word, known, 1));
  }

  #operands(op: Exclude<typeof OPERATORS[number], "all">): Query {
    if (op === "name") return { op, text: this.#string() };
    const of = this.#query();
    if ((op === "callers" || op === "callees") && this.#take(/(?=\))/y) !== undefined) return { op, of, count: 1 };
    this.#expect(/,/y, "a comma");
    if (op === "and" || op === "or" || op === "not") return { op, of, other: this.#query() };
    if (op === "kind") return { op, of, kind: this.#word("a kind", KINDS, SPELLED_OUT) };
    if (op === "file") return { op, of, at: this.#at, text: this.#string() };
    if (op === "callers" || op === "callees") this.#take(/depth\s*=/y);
    return { op, of, count: Number(this.#expect(/\d+/y, "a whole number")) };
  }

  #query(): Query {
    if (++this.#operators > MOST_OPERATORS) throw malformed(this.#at, `it has over ${MOST_OPERATORS} operators`);
    const op = this.#word("an operator", OPERATORS);
    if (op === "all") return { op };
    this.#expect(/\(/y, "an opening parenthesis");
    const query = this.#operands(op);
    this.#expect(/\)/y, "a closing parenthesis");
    return query;
  }

  whole(): Query {
    const query = this.#query();
    this.#expect(/$/y, "the end");
    return query;
  }
}

/** Refuses a malformed query with the column and the reason. */
export function parseQuery(text: string): Query {
  return new Parser(text).whole();
}

async function pathsMatching(index: Index, pattern: string, at: number): Promise<boolean[]> {
  const { RE2JS } = await import("re2js");
  let compiled: InstanceType<typeof RE2JS>;
  try {
    compiled = RE2JS.compile(pattern);
  } catch (error) {
    throw malformed(at, messageOf(error));
  }
  return index.files().map(({ path }) => compiled.matcher(path).find());
}

/** What lies from one to `depth` calls away from a set. */
function closure(index: Index, seeds: Uint8Array, op: "callers" | "callees", depth: number): Uint8Array {
  const found = new Uint8Array(seeds.length);
  let ring = new Map<number, number>();
  seeds.forEach((member, symbol) => member && ring.set(symbol, member));
  for (let left = depth; left > 0 && ring.size > 0; left--) {
    const next = new Map<number, number>();
    for (const [symbol, member] of ring) {
      for (const step of op === "callers" ? callersOf(index, symbol) : calleesOf(index, symbol)) {
        const other = op === "callers" ? step.from : step.to;
        const sureness = step.evidence === "name" ? Member.ByName : member;
        if (sureness > found[other]) next.set(other, found[other] = sureness);
      }
    }
    ring = next;
  }
  return found;
}

/** The `Member` value of each symbol. */
export async function evaluate(index: Index, query: Query): Promise<Uint8Array> {
  if (query.op === "all") {
    return Uint8Array.from(index.column("kind"), (kind) => KINDS[kind] === "module" ? Member.No : Member.Yes);
  }
  if (query.op === "name") {
    const named = new Uint8Array(index.symbolCount);
    for (const { number } of select(index, query.text)) named[number] = Member.Yes;
    return named;
  }
  const set = await evaluate(index, query.of);
  const where = (test: (symbol: number) => boolean) => set.map((member, at) => member && test(at) ? member : Member.No);
  switch (query.op) {
    case "kind": {
      const kinds = index.column("kind");
      return where((symbol) => KINDS[kinds[symbol]] === query.kind);
    }
    case "cx": {
      const cx = index.column("cx");
      return where((symbol) => cx[symbol] >= query.count);
    }
    case "fanin":
      return where((symbol) => {
        const proven = callersOf(index, symbol).filter(({ evidence }) => evidence !== "name");
        return new Set(proven.map(({ from }) => from)).size >= query.count;
      });
    case "file": {
      const matches = await pathsMatching(index, query.text, query.at);
      return where((symbol) => matches[index.fileOf(symbol)]);
    }
    case "callers":
    case "callees":
      return closure(index, set, query.op, query.count);
    default: {
      const other = await evaluate(index, query.other);
      if (query.op === "not") return set.map((member, at) => Math.min(member, Member.Yes - other[at]));
      return set.map((member, at) => Math[query.op === "and" ? "min" : "max"](member, other[at]));
    }
  }
}
