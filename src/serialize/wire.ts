// Verbs return results with whole names. Printed answers, and the `data` of `ask`, use the short names of `names.ts`.
// This is the one place that turns the first into the second, for values and for their types.

import type { NestedAnswer } from "../base/answer.ts";
import { remember } from "../base/collections.ts";
import { estimateTokens } from "../base/tokens.ts";
import { BY_VERB, type Names, SHARED } from "./names.ts";

type Lookup = ReadonlyMap<string, string>;

const lookups = new Map<string, Lookup>();

function lookupFor(verb: string): Lookup {
  const tables: Readonly<Record<string, Names>> = BY_VERB;
  return remember(lookups, verb, () => new Map(Object.entries({ ...SHARED, ...tables[verb] })));
}

function shorten(value: unknown, names: Lookup, parent: string): unknown {
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map((row) => shorten(row, names, parent));
  const row = value as Record<string, unknown>;
  const entry = (key: string) => names.get(`${parent}.${key}`) ?? names.get(key);
  const joined = "path" in row && entry("line") === undefined;
  const wire: Record<string, unknown> = {};
  for (const [key, field] of Object.entries(row)) {
    if (key === "line" && entry(key) === undefined) {
      if (!joined) wire.l = field;
    } else if (key === "path" && joined && row.line !== undefined) wire[entry(key) ?? key] = `${field}:${row.line}`;
    else if (key === "answer" && typeof field === "object") {
      const { verb, tag, data } = field as NestedAnswer;
      wire[tag] = toWire(verb, data);
    } else wire[entry(key) ?? key] = shorten(field, names, key);
  }
  return wire;
}

/** A copy of a verb's result under the wire's names, with its keys in the same order. */
export function toWire(verb: string, result: object): object {
  return shorten(result, lookupFor(verb), "") as object;
}

/**
 * The tokens that text, or a part of a result, will cost once printed. The names of lists cost nothing, so `verb` is
 * needed only when its own table renames an attribute.
 */
export function printedTokens(part: string | object, verb = ""): number {
  return estimateTokens(typeof part === "string" ? part : toWire(verb, part));
}

type Entry<Table, Parent extends string, Key extends string, Otherwise> = `${Parent}.${Key}` extends keyof Table
  ? Table[`${Parent}.${Key}`]
  : Key extends keyof Table ? Table[Key]
  : Otherwise;

type WireKey<Row, Table, Parent extends string, Key> = Key extends "answer" ? never
  : Key extends "line" ? Entry<Table, Parent, Key, "path" extends keyof Row ? never : "l">
  : Key extends string ? Entry<Table, Parent, Key, Key>
  : never;

type Shortened<Value, Table, Parent extends string> = Value extends readonly unknown[]
  ? { [At in keyof Value]: Shortened<Value[At], Table, Parent> }
  : Value extends object ?
      & {
        [Key in keyof Value as WireKey<Value, Table, Parent, Key> & string]: Shortened<Value[Key], Table, Key & string>;
      }
      & ("answer" extends keyof Value ? { [tag: string]: unknown } : unknown)
  : Value;

type TableOf<Verb> = Verb extends keyof typeof BY_VERB
  ? Omit<typeof SHARED, keyof typeof BY_VERB[Verb]> & typeof BY_VERB[Verb]
  : typeof SHARED;

/** The type of what `toWire` makes of a verb's result. */
export type Wire<Verb, Result> = Shortened<Result, TableOf<Verb>, "">;
