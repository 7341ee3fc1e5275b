// From the words of a command line to what they ask for.

import { nearest } from "../base/nearest.ts";
import { Refusal } from "../base/refusal.ts";
import { type Format, FORMATS } from "../serialize/mod.ts";
import { paramsOf, validate } from "../verbs/arguments.ts";
import { table } from "../verbs/ask.ts";
import type { Param, Verb } from "../verbs/verb.ts";
import type { WorkspaceOptions } from "../workspace/workspace.ts";
import { OPTIONS, spelling, verbOptions } from "./options.ts";
import type { Given } from "./compat.ts";
import { convert, splitWords, TOLERATED } from "./words.ts";

/** A verb to run. An `input` argument still holds the name of its file. */
export interface Question {
  kind: "ask";
  name: string;
  args: Record<string, unknown>;
  workspace: WorkspaceOptions;
  format: Format | undefined;
  redact: boolean;
  notices: string[];
}

/** A server to start. It has no roots when none was named. */
export interface Service {
  kind: "serve";
  workspace: WorkspaceOptions;
  redact: boolean;
  stable: boolean;
  core: boolean;
  listen: string | undefined;
  token: string | undefined;
  remoteEdits: boolean;
}

/** What a command line asks for. */
export type Command =
  | Question
  | Service
  | { kind: "help"; topic: string | undefined }
  | { kind: "version" }
  | { kind: "completions"; shell: string };

type Typed = { boolean: boolean; string: string; integer: number; list: string[] };
type General = { [Flag in keyof typeof OPTIONS]?: Typed[typeof OPTIONS[Flag]["type"]] };

/** Where a verb lacks a flag but has its near equivalent, that is what was meant. */
const EQUIVALENT: Record<string, string> = {
  "top-k": "limit",
  "limit": "top-k",
  "max-tokens": "token-budget",
  "token-budget": "max-tokens",
};

function isGeneral(flag: string): flag is keyof typeof OPTIONS {
  return Object.hasOwn(OPTIONS, flag);
}

function generalOf(given: readonly Given[]): General {
  const raw: Record<string, unknown> = {};
  const exclude: unknown[] = [];
  for (const { flag, value } of given) {
    if (flag === "exclude") exclude.push(convert({ flag, value }, OPTIONS.exclude));
    else if (isGeneral(flag)) raw[flag] = convert({ flag, value }, OPTIONS[flag]);
  }
  return validate(OPTIONS, { ...raw, exclude: exclude.length > 0 ? exclude : undefined }, (flag) => `--${flag}`);
}

function takesOption(verb: Verb, flag: string): boolean {
  return verbOptions(verb).some((option) => option.flag === flag);
}

/** The verb that was named, if any. Of two, it is the one that has the other's flag as an option. */
function namedVerb(given: readonly Given[], first: string | undefined): string | undefined {
  const rows = Object.entries(table);
  const command = rows.find(([, verb]) => verb.command !== undefined && verb.command === first);
  if (command) return command[0];
  const named = rows.filter(([, verb]) => given.some(({ flag }) => flag === verb.flag));
  const leader = named.find(([, verb]) =>
    named.every(([, { flag = "" }]) => flag === verb.flag || takesOption(verb, flag) || TOLERATED.includes(flag))
  );
  if (leader || named.length === 0) return leader?.[0];
  const flags = named.map(([, verb]) => spelling(verb)).join(" and ");
  throw new Refusal("argument", `${flags} are separate questions; ask one at a time, or use --batch`);
}

function misplaced(flag: string, verb: Verb): Refusal {
  const owners = Object.values(table).filter((other) => takesOption(other, flag)).map(spelling);
  const belongs = owners.length > 0 ? `; it goes with ${owners.join(", ")}` : "";
  return new Refusal("argument", `--${flag} does not apply to ${spelling(verb)}${belongs}`);
}

/** Puts a flag's value among the arguments. A list that is given twice grows. */
function fill(args: Record<string, unknown>, key: string, param: Param, one: Given): void {
  const value = convert(one, param);
  if (param.repeatable) args[key] = [args[key] ?? [], value].flat();
  else args[key] = param.type === "list" && key in args ? `${args[key]},${value}` : value;
}

/** Reads the flag that picked the verb, whose value, if it takes one, fills `key`. */
function fillSubject(args: Record<string, unknown>, key: string | undefined, verb: Verb, one: Given): void {
  if (key === undefined) {
    if (one.value === undefined) return;
    throw new Refusal("argument", `--${one.flag} takes no value`);
  }
  const param = paramsOf(verb)[key];
  if (one.value === undefined && !param.required && param.type !== "boolean") return;
  const repeated = key in args && param.type !== "list";
  fill(args, key, param, one);
  if (repeated) throw new Refusal("argument", `--${one.flag} was given twice; ask one at a time, or use --batch`);
}

function argumentsOf(verb: Verb, given: readonly Given[], notices: string[]): Record<string, unknown> {
  const params = paramsOf(verb);
  const keyOf = (flag: string | undefined) => flag && Object.keys(params).find((key) => params[key].flag === flag);
  const args: Record<string, unknown> = {};
  for (const one of given) {
    const { flag, value } = one;
    if (flag === verb.flag) {
      fillSubject(args, verb.subject ?? keyOf(flag), verb, one);
      continue;
    }
    if (flag === "format" || (isGeneral(flag) && !keyOf(flag))) continue;
    const twin = EQUIVALENT[flag];
    const key = keyOf(flag) ?? (given.some((other) => other.flag === twin) ? undefined : keyOf(twin));
    if (key) fill(args, key, params[key], one);
    else if (!TOLERATED.includes(flag)) throw misplaced(flag, verb);
    else if (flag !== "stable" && value !== "0") notices.push(`--${flag} has no effect on ${spelling(verb)}`);
  }
  return args;
}

/** Sends `--format` to the verb when it is one of the verb's own, and otherwise returns it. */
function routeFormat(verb: Verb, general: General, args: Record<string, unknown>): Format | undefined {
  const { format, json } = general;
  const common = FORMATS.find((known) => known === format);
  const own = verb.params.format;
  if (format !== undefined && own && (own.choices?.includes(format) ?? !common)) args.format = format;
  else if (format !== undefined && !common) {
    const known = [...new Set([...FORMATS, ...own?.choices ?? []])];
    const message = `${spelling(verb)} has the formats ${known.join(", ")}, not "${format}"`;
    throw new Refusal("argument", message, { retry: nearest(format, known, 1) });
  }
  if (json && common && common !== "json") throw new Refusal("argument", `--json contradicts --format=${common}`);
  return json ? "json" : common;
}

function workspaceOf(roots: string[], general: General): WorkspaceOptions {
  if (general["no-cache"] && general.cache) throw new Refusal("argument", "--no-cache contradicts --cache");
  const { exclude, encoding, scip, workers } = general;
  return { roots, exclude, encoding, scip, workers, cache: general["no-cache"] ? false : general.cache };
}

function service(given: readonly Given[], roots: string[], general: General): Service {
  const stray = given.find(({ flag }) => !isGeneral(flag) && !TOLERATED.includes(flag));
  if (stray) throw new Refusal("argument", `--${stray.flag} does not apply to a server; its clients pick the verbs`);
  return {
    kind: "serve",
    workspace: workspaceOf(roots, general),
    redact: !general["no-redact"],
    stable: !general["no-stable"],
    core: general["mcp-tools"] === "core",
    listen: general.listen,
    token: general["mcp-token"],
    remoteEdits: general["allow-remote-edits"] === true,
  };
}

/** How the command line spells a verb's parameter. */
function labelOf(verb: Verb, key: string): string {
  const { flag } = paramsOf(verb)[key];
  return key === verb.subject || flag === undefined ? spelling(verb) : `--${flag}`;
}

/** Reads a command line. Refuses one that is wrong, with the cause and the nearest match. */
export function parseCommand(words: readonly string[]): Command {
  const { given, positional, notices } = splitWords(words);
  // `install AGENT --doctor` checks what that command did.
  if (positional[0] === "install" && given.some(({ flag }) => flag === "doctor")) {
    given.push({ flag: "agent", value: positional.splice(0, 2)[1] });
  }
  const help = given.find(({ flag }) => flag === "help");
  if (help) return { kind: "help", topic: help.value || namedVerb(given, positional[0]) };
  const general = generalOf(given);
  if (general.version) return { kind: "version" };
  if (general.completions) return { kind: "completions", shell: general.completions };
  const serving = ["mcp-token", "allow-remote-edits"].find((flag) => flag in general);
  if (serving && !general.listen) throw new Refusal("argument", `--${serving} goes with --listen`);
  if (general.mcp || general.listen || general["mcp-tools"]) return service(given, positional, general);

  const name = namedVerb(given, positional[0]) ?? Object.keys(table).find((key) => table[key].flag === "");
  if (name === undefined) return { kind: "help", topic: undefined };
  const verb = table[name];
  const raw = argumentsOf(verb, given, notices);
  if (verb.command !== undefined && positional[0] === verb.command) {
    positional.shift();
    if (verb.subject && positional.length > 0) raw[verb.subject] = positional.shift();
  }
  const format = routeFormat(verb, general, raw);
  const input = Object.entries(verb.params).find(([key, { type, required }]) =>
    type === "input" && required && !(key in raw)
  );
  if (input) {
    throw new Refusal("argument", `${spelling(verb)} needs ${labelOf(verb, input[0])}=FILE, or - for stdin`);
  }
  const args = validate(paramsOf(verb), raw, (key) => labelOf(verb, key));
  const workspace = workspaceOf(positional.length > 0 ? positional : ["."], general);
  return { kind: "ask", name, args, workspace, format, redact: !general["no-redact"], notices };
}
