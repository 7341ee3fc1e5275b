// The entry point to every verb, for the command line, the MCP server and the library.

import type { Answer } from "../base/answer.ts";
import { nearest } from "../base/nearest.ts";
import { Refusal } from "../base/refusal.ts";
import { toWire, type Wire } from "../serialize/wire.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { paramsOf, validate } from "./arguments.ts";
import { withCaveats } from "./caveats.ts";
import { page, type PageArgs, type PageInfo } from "./page.ts";
import { redact, redactText } from "./redact.ts";
import { verbs } from "./table.ts";
import type { Loaded, Param, Query, Verb } from "./verb.ts";

type Table = typeof verbs;

/** The name of a verb in the library. */
export type VerbName = keyof Table;

type Choice<P> = P extends { choices: readonly (infer One)[] } ? One : string;
type Value<P extends Param> = P["type"] extends "integer" ? number
  : P["type"] extends "boolean" ? boolean
  : P["type"] extends "list" ? readonly Choice<P>[]
  : P["type"] extends "integers" ? readonly number[]
  : P["type"] extends "scores" ? Readonly<Record<string, number>>
  : P["type"] extends "queries" ? readonly Query[]
  : Choice<P>;
type ArgsFrom<Params extends Verb["params"]> =
  & { [Key in keyof Params as Params[Key] extends { required: true } ? Key : never]: Value<Params[Key]> }
  & { [Key in keyof Params]?: Value<Params[Key]> };
type WhenPaged<Name extends VerbName, Extra> = Table[Name] extends { paged: object } ? Extra : unknown;

/** The arguments of a verb. */
export type ArgsOf<Name extends VerbName> = ArgsFrom<Table[Name]["params"]> & WhenPaged<Name, PageArgs>;

/** A verb's result, with whole names. */
export type ResultOf<Name extends VerbName> = Table[Name] extends { load(): Loaded<infer Result> }
  ? Result & WhenPaged<Name, PageInfo>
  : never;

/** A verb's result under the short names that XML and JSON use. */
export type DataOf<Name extends VerbName> = Name extends unknown ? Wire<Name, ResultOf<Name>> : never;

/** How to ask. */
export interface AskOptions {
  /** `false` leaves credentials unmasked. */
  redact?: boolean;
}

/** The table, for callers that learn a verb's name at run time. */
export const table: Readonly<Record<string, Verb>> = verbs;

function paged(answer: Answer, { key, rows: usual }: NonNullable<Verb["paged"]>, args: PageArgs): Answer {
  const data: Record<string, unknown> = { ...answer.data };
  const all = data[key];
  if (!Array.isArray(all)) return answer;
  const { rows, info } = page(all, args, usual);
  return { ...answer, data: { ...data, ...info, capped: info.capped || data.capped === true, [key]: rows } };
}

async function run(
  workspace: Workspace,
  options: AskOptions,
  name: string,
  raw: Readonly<Record<string, unknown>>,
): Promise<Answer> {
  if (!Object.hasOwn(table, name)) {
    throw new Refusal("argument", `there is no verb "${name}"`, { retry: nearest(name, Object.keys(table)) });
  }
  const verb = table[name];
  if (verb.oneRoot && workspace.roots.length > 1) throw new Refusal("argument", `${name} works on one root at a time`);
  const args = validate(paramsOf(verb), raw);
  const peers = { verbs: table, redacts: options.redact !== false, ask: run.bind(undefined, workspace, options) };
  const subject = verb.repositoryWide && workspace.enclosing() || workspace;
  const answer = await (await verb.load()).run(subject, args as never, peers);
  return verb.paged ? paged(answer, verb.paged, args) : answer;
}

function masked(answer: Answer, options: AskOptions = {}): Answer {
  if (options.redact === false) return answer;
  const copy = { ...answer, data: redact(answer.data) };
  if (answer.document !== undefined) copy.document = redactText(answer.document);
  return copy;
}

/** Validates the arguments against the verb's row, runs it, pages its rows and masks credentials. */
export async function query<Name extends VerbName>(
  workspace: Workspace,
  name: Name,
  args: ArgsOf<Name>,
  options?: AskOptions,
): Promise<Answer<ResultOf<Name>>> {
  return masked(await withCaveats(workspace, await run(workspace, options ?? {}, name, args)), options) as Answer<
    ResultOf<Name>
  >;
}

/** `ask` for a name and arguments that are known only at run time. */
export async function askByName(
  workspace: Workspace,
  name: string,
  args: Readonly<Record<string, unknown>>,
  options: AskOptions = {},
): Promise<Answer> {
  const answer = await withCaveats(workspace, await run(workspace, options, name, args));
  return masked({ ...answer, data: toWire(name, answer.data) }, options);
}

/** `query`, with the result under the wire's names, ready for `serialize`. */
export function ask<Name extends VerbName>(
  workspace: Workspace,
  name: Name,
  args: ArgsOf<Name>,
  options?: AskOptions,
): Promise<Answer<DataOf<Name>>> {
  return askByName(workspace, name, args, options) as Promise<Answer<DataOf<Name>>>;
}
