// Validates a verb's arguments, whether they come from the command line, MCP or the library.

import { nearest } from "../base/nearest.ts";
import { Refusal } from "../base/refusal.ts";
import { PAGING } from "./page.ts";
import type { Param, Verb } from "./verb.ts";

/** The most characters in a `string` argument, and in an `input` one. */
export const ARGUMENT_LIMITS = { string: 1_000_000, input: 16_000_000 } as const;

/** A verb's parameters, with those that paging adds. */
export function paramsOf(verb: Verb): Readonly<Record<string, Param>> {
  return verb.paged ? { ...verb.params, ...PAGING } : verb.params;
}

/** The parameters that MCP clients may pass. */
export function servedParams(verb: Verb): Readonly<Record<string, Param>> {
  return Object.fromEntries(Object.entries(paramsOf(verb)).filter(([, param]) => !param.cliOnly));
}

/** Whether a verb writes files other than the cache. */
export function writes(verb: Verb): boolean {
  return verb.effects?.some((effect) => effect !== "git") ?? false;
}

function checkInteger(label: string, param: Param, value: unknown): number {
  if (typeof value !== "number" || !Number.isSafeInteger(value)) {
    throw new Refusal("argument", `${label} takes a whole number`);
  }
  const { min = 0, max } = param;
  if (value < min || (max !== undefined && value > max)) {
    const range = max === undefined ? `at least ${min}` : `from ${min} to ${max}`;
    throw new Refusal("argument", `${label} must be ${range}, not ${value}`);
  }
  return value;
}

function checkText(label: string, param: Param, value: unknown): string {
  if (typeof value !== "string") throw new Refusal("argument", `${label} takes text`);
  const most = param.type === "input" ? ARGUMENT_LIMITS.input : ARGUMENT_LIMITS.string;
  if (value.length > most) throw new Refusal("argument", `${label} is longer than the limit of ${most} characters`);
  if (param.choices && !param.choices.includes(value)) {
    const message = `${label} takes one of ${param.choices.join(", ")}, not "${value.slice(0, 80)}"`;
    throw new Refusal("argument", message, { retry: nearest(value, param.choices, 1) });
  }
  return value;
}

function checkList(label: string, param: Param, value: unknown): string[] {
  const given = typeof value === "string" ? value.split(",").map((item) => item.trim()) : value;
  if (!Array.isArray(given)) throw new Refusal("argument", `${label} takes a list of text`);
  const items = given.filter((item) => item !== "").map((item) => checkText(label, param, item));
  const { min = param.required ? 1 : 0, max } = param;
  if (items.length < min || (max !== undefined && items.length > max)) {
    const range = max === undefined ? `at least ${min}` : `${min} to ${max}`;
    throw new Refusal("argument", `${label} takes ${range} comma-separated values, not ${items.length}`);
  }
  return items;
}

function checkIntegers(label: string, value: unknown): number[] {
  const items = typeof value === "string" ? value.split(",").filter((item) => item.trim() !== "").map(Number) : value;
  if (Array.isArray(items) && items.every(Number.isSafeInteger)) return items;
  throw new Refusal("argument", `${label} takes a list of whole numbers, such as 1,3`);
}

function checkScores(label: string, value: unknown): Record<string, number> {
  const pairs = typeof value === "string"
    ? value.split(",").filter((pair) => pair.trim() !== "").map((pair) => pair.split(":"))
      .map(([key, score]): [string, unknown] => [key.trim(), parseFloat(score)])
    : typeof value === "object" && value !== null && !Array.isArray(value) && Object.entries(value);
  if (pairs && pairs.every(([, score]) => Number.isFinite(score))) return Object.fromEntries(pairs);
  throw new Refusal("argument", `${label} takes a number for each key, such as 1:9,2:3`);
}

function checkQueries(label: string, value: unknown): unknown {
  if (Array.isArray(value) && value.every((query) => typeof query?.verb === "string")) return value;
  throw new Refusal("argument", `${label} takes a list of objects, each with a "verb" and that verb's arguments`);
}

function check(label: string, param: Param, value: unknown): unknown {
  if (param.type === "integer") return checkInteger(label, param, value);
  if (param.type === "list") return checkList(label, param, value);
  if (param.type === "integers") return checkIntegers(label, value);
  if (param.type === "scores") return checkScores(label, value);
  if (param.type === "queries") return checkQueries(label, value);
  if (param.type === "boolean") {
    if (typeof value !== "boolean") throw new Refusal("argument", `${label} takes true or false`);
    return value;
  }
  if (param.required && param.type === "string" && param.min !== 0 && value === "") {
    throw new Refusal("argument", `${label} cannot be empty`);
  }
  return checkText(label, param, value);
}

/** Checks arguments against parameters. `label` spells a parameter as the user would have written it. */
export function validate(
  params: Readonly<Record<string, Param>>,
  raw: Readonly<Record<string, unknown>>,
  label: (name: string) => string = (name) => `"${name}"`,
): Record<string, unknown> {
  const args: Record<string, unknown> = {};
  for (const [name, value] of Object.entries(raw)) {
    if (value === undefined || value === null) continue;
    if (!Object.hasOwn(params, name)) {
      const known = Object.keys(params);
      const message = `unknown argument "${name.slice(0, 80)}"; there is ${known.join(", ") || "none"}`;
      throw new Refusal("argument", message, { retry: nearest(name, known, 1) });
    }
    args[name] = check(label(name), params[name], value);
  }
  for (const [name, param] of Object.entries(params)) {
    if (param.required && !(name in args)) throw new Refusal("argument", `${label(name)} needs a value`);
  }
  return args;
}
