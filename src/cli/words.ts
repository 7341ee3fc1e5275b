// Stands in for @std/cli's parseArgs: splits the command line into flags and other words.

import { nearest } from "../base/nearest.ts";
import { Refusal } from "../base/refusal.ts";
import type { Param } from "../verbs/verb.ts";
import { type Given, translated } from "./compat.ts";
import { allFlags } from "./options.ts";

/** Flags that the C++ tool takes beside any verb. One that a verb has no use for gives a notice, not an error. */
export const TOLERATED: readonly string[] = ["limit", "offset", "top-k", "max-tokens", "token-budget", "stable"];

const SHORT: Record<string, string> = { "-h": "--help", "-V": "--version", "-v": "--version" };
const SCALE: Record<string, number> = { "": 1, k: 1e3, m: 1e6, g: 1e9 };

/** Splits words. A flag that must have a value takes the next word when it has no `=`. */
export function splitWords(words: readonly string[]): { given: Given[]; positional: string[]; notices: string[] } {
  const needsValue = new Map(TOLERATED.map((flag) => [flag, flag !== "stable"]));
  for (const { flag, takes } of allFlags()) {
    needsValue.set(flag, takes === "required" && (needsValue.get(flag) ?? true));
  }
  const given: Given[] = [];
  const positional: string[] = [];
  const notices: string[] = [];
  for (let at = 0; at < words.length; at++) {
    const word = Object.hasOwn(SHORT, words[at]) ? SHORT[words[at]] : words[at];
    if (word === "--") return { given, positional: [...positional, ...words.slice(at + 1)], notices };
    if (!word.startsWith("-") || word === "-") {
      positional.push(word);
      continue;
    }
    const equals = word.indexOf("=");
    const name = equals < 0 ? word : word.slice(0, equals);
    const flag = name.replace(/^--?/, "");
    const valueFollows = equals < 0 && needsValue.get(flag) && at + 1 < words.length && !words[at + 1].startsWith("--");
    const one = { flag, value: equals >= 0 ? word.slice(equals + 1) : valueFollows ? words[++at] : undefined };
    const ours = translated(one, needsValue.has(flag), notices) ?? (needsValue.has(flag) ? [one] : undefined);
    if (!ours || !name.startsWith("--")) {
      const retry = nearest(flag, needsValue.keys(), 3).map((known) => `--${known}`);
      throw new Refusal("argument", `unknown flag ${name}; --help lists them`, { retry });
    }
    given.push(...ours);
  }
  return { given, positional, notices };
}

/** A flag's value as its parameter's type. Numbers may end in K, M or G. */
export function convert({ flag, value }: Given, param: Param): string | number | boolean {
  if (param.type === "boolean") {
    if (value !== undefined) throw new Refusal("argument", `--${flag} takes no value`);
    return true;
  }
  if (value === undefined || (value === "" && param.min !== 0)) {
    throw new Refusal("argument", `--${flag} needs a value, as in --${flag}=${param.value ?? "VALUE"}`);
  }
  if (param.type !== "integer") return value;
  const number = /^(-?\d+)([kmg]?)$/.exec(value.toLowerCase());
  if (!number) throw new Refusal("argument", `--${flag} takes a whole number, not "${value}"`);
  return Number(number[1]) * SCALE[number[2]];
}
