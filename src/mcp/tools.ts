// The tool list, from the verb table. Agents pay for it on every turn, so it is terse, and it keeps to the part of JSON
// Schema that every client takes: no unions, references or formats.

import type { JSONObject, Tool } from "@modelcontextprotocol/server";
import { servedParams, writes } from "../verbs/arguments.ts";
import { table } from "../verbs/ask.ts";
import type { Param, Verb } from "../verbs/verb.ts";
import { MAX_ROOTS } from "../workspace/roots.ts";
import { CORE_TOOLS } from "./core.ts";

/** The arguments that choose a tool's workspace. */
export const ROOT_PARAMS = {
  path: { type: "string", summary: "" },
  paths: { type: "list", min: 1, max: MAX_ROOTS, summary: "" },
} as const satisfies Record<string, Param>;

/** The verb behind each tool name, aliases included. */
export const VERB_OF_TOOL: ReadonlyMap<string, string> = new Map(
  Object.entries(table).flatMap(([name, verb]) => (verb.mcp ?? []).map((tool) => [tool, name] as const)),
);

type Schema = JSONObject;

function querySchema(): Schema {
  const verbs = Object.entries(table).filter(([, verb]) => verb.batchable);
  const required = verbs.flatMap(([, verb]) =>
    Object.entries(servedParams(verb)).filter(([, param]) => param.required)
  );
  const properties = Object.fromEntries(required.map(([key, param]) => [key, typeSchema(param)]));
  const verb = { type: "string", enum: verbs.map(([name, row]) => row.mcp?.[0] ?? name) };
  return { type: "object", properties: { verb, ...properties }, required: ["verb"] };
}

function typeSchema({ type, choices }: Param): Schema {
  const listed: Schema = choices ? { enum: [...choices] } : {};
  if (type === "list") return { type: "array", items: { type: "string", ...listed } };
  if (type === "integers") return { type: "array", items: { type: "integer" } };
  if (type === "queries") return { type: "array", items: querySchema() };
  return { type: type === "input" ? "string" : type === "scores" ? "object" : type, ...listed };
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

function propertySchema(key: string, param: Param): Schema {
  return SELF_EXPLAINING.has(key) ? typeSchema(param) : { ...typeSchema(param), description: param.summary };
}

/** What decides the list. A pinned server has no use for `path`. */
interface Listing {
  pinned: boolean;
  edits: boolean;
  core?: boolean;
}

function toolOf(key: string, name: string, { pinned, core }: Listing): Tool {
  const verb = table[key];
  const plain = CORE_TOOLS.get(key);
  const roots: Verb["params"] = pinned ? {} : verb.oneRoot || core ? { path: ROOT_PARAMS.path } : ROOT_PARAMS;
  const own = Object.entries(servedParams(verb)).filter(([key]) => !core || plain?.shown.includes(key));
  const params = [...Object.entries(roots), ...own];
  const required = params.filter(([, param]) => param.required || param.type === "queries").map(([key]) => key);
  const properties = Object.fromEntries(params.map(([key, param]) => [key, propertySchema(key, param)]));
  const hints = writes(verb)
    ? { readOnlyHint: false, destructiveHint: verb.effects?.includes("destructive") }
    : { readOnlyHint: true };
  return {
    name,
    description: plain?.description ?? verb.summary,
    inputSchema: { type: "object", properties, required: required.length > 0 ? required : undefined },
    annotations: { ...hints, openWorldHint: false },
  };
}

/** The tools that a server lists, the core ones first. */
export function listTools(listing: Listing): Tool[] {
  const keys = new Set([...CORE_TOOLS.keys(), ...listing.core ? [] : Object.keys(table)]);
  return [...keys].flatMap((key) => {
    const verb = table[key];
    return verb.mcp && (listing.edits || !writes(verb)) ? toolOf(key, verb.mcp[0], listing) : [];
  });
}
