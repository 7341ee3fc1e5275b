// The tool list, from the verb table. Agents pay for it on every turn, so it is terse, and it keeps to the part of JSON
// Schema that every client takes: no unions, references or formats.

import { servedParams, writes } from "../verbs/arguments.ts";
import { table } from "../verbs/ask.ts";
import type { Param, Verb } from "../verbs/verb.ts";
import { MAX_ROOTS } from "../workspace/roots.ts";
import type { Tool } from "./sdk.ts";

/** The arguments that choose a tool's workspace. */
export const ROOT_PARAMS = {
  path: { type: "string", summary: "" },
  paths: { type: "list", min: 1, max: MAX_ROOTS, summary: "" },
} as const satisfies Record<string, Param>;

/** The verb behind each tool name, aliases included. */
export const VERB_OF_TOOL: ReadonlyMap<string, string> = new Map(
  Object.entries(table).flatMap(([name, verb]) => (verb.mcp ?? []).map((tool) => [tool, name] as const)),
);

function querySchema(): object {
  const verbs = Object.entries(table).filter(([, verb]) => verb.batchable);
  const required = verbs.flatMap(([, verb]) =>
    Object.entries(servedParams(verb)).filter(([, param]) => param.required)
  );
  const properties = Object.fromEntries(required.map(([key, param]) => [key, typeSchema(param)]));
  const verb = { type: "string", enum: verbs.map(([name, row]) => row.mcp?.[0] ?? name) };
  return { type: "object", properties: { verb, ...properties }, required: ["verb"] };
}

function typeSchema({ type, choices }: Param): object {
  if (type === "list") return { type: "array", items: { type: "string", enum: choices } };
  if (type === "integers") return { type: "array", items: { type: "integer" } };
  if (type === "queries") return { type: "array", items: querySchema() };
  return { type: type === "input" ? "string" : type === "scores" ? "object" : type, enum: choices };
}

/** Arguments that get no description, since the server's instructions explain them once. */
const SELF_EXPLAINING = new Set([
  "path",
  "paths",
  "limit",
  "offset",
  "symbol",
  "task",
  "top_k",
  "max_tokens",
  "budget_tokens",
]);

function propertySchema(key: string, param: Param): object {
  return { ...typeSchema(param), description: SELF_EXPLAINING.has(key) ? undefined : param.summary };
}

function toolOf(verb: Verb, name: string, pinned: boolean): Tool {
  const roots: Verb["params"] = pinned ? {} : verb.oneRoot ? { path: ROOT_PARAMS.path } : ROOT_PARAMS;
  const params = Object.entries<Param>({ ...roots, ...servedParams(verb) });
  const required = params.filter(([, param]) => param.required || param.type === "queries").map(([key]) => key);
  const properties = Object.fromEntries(params.map(([key, param]) => [key, propertySchema(key, param)]));
  return {
    name,
    description: verb.summary,
    inputSchema: { type: "object", properties, required: required.length > 0 ? required : undefined },
    annotations: writes(verb)
      ? { readOnlyHint: false, destructiveHint: verb.effects?.includes("destructive") }
      : { readOnlyHint: true },
  };
}

/** The tools that a server lists. A pinned one has no use for `path`. */
export function listTools({ pinned, edits }: { pinned: boolean; edits: boolean }): Tool[] {
  return Object.values(table).flatMap((verb) =>
    verb.mcp && (edits || !writes(verb)) ? toolOf(verb, verb.mcp[0], pinned) : []
  );
}
