// The flags that belong to no verb. With the verb table, they are all that the parser, help and completions know.

import { table } from "../verbs/ask.ts";
import { paramsOf } from "../verbs/arguments.ts";
import type { Param, Verb } from "../verbs/verb.ts";

/** Options of the command line itself, by flag. */
export const OPTIONS = {
  "json": { type: "boolean", summary: "Answer in JSON" },
  "format": { type: "string", value: "FORMAT", summary: "xml, json, or text for people; some verbs have more" },
  "exclude": { type: "list", value: "GLOB", summary: "Leave out paths, in .gitignore syntax; repeatable" },
  "encoding": { type: "string", value: "LABEL", summary: "Read a legacy tree, such as shift_jis or windows-1252" },
  "scip": { type: "string", value: "FILE", summary: "Take precise edges from a SCIP index" },
  "cache": { type: "string", value: "PATH", summary: "Start from an index written by --index-out" },
  "no-cache": { type: "boolean", summary: "Keep no index on disk" },
  "workers": {
    type: "integer",
    value: "N",
    min: 1,
    max: 64,
    summary: "Threads that parse and resolve; one a core by default",
  },
  "no-redact": { type: "boolean", summary: "Leave credentials unmasked" },
  "mcp": { type: "boolean", summary: "Serve the verbs over MCP on stdio" },
  "mcp-tools": {
    type: "string",
    value: "SET",
    choices: ["all", "core"],
    summary: "The tools that a server lists; the others stay callable",
  },
  "listen": { type: "string", value: "[HOST:]PORT", summary: "Serve MCP over HTTP, pinned to the roots" },
  "mcp-token": { type: "string", value: "TOKEN", summary: "The bearer token of --listen; or set RIPWIRE_MCP_TOKEN" },
  "allow-remote-edits": { type: "boolean", summary: "Let --listen write files; needs a token" },
  "no-stable": { type: "boolean", summary: "Serve the map in rank order instead of path order" },
  "completions": {
    type: "string",
    value: "SHELL",
    choices: ["bash", "zsh", "fish"],
    summary: "Print shell completions",
  },
  "version": { type: "boolean", summary: "Print the version" },
  "help": { type: "string", value: "VERB", summary: "This page, or one verb's options and attributes" },
} as const satisfies Record<string, Param>;

/** One meaning of a flag. */
export interface FlagUse {
  flag: string;
  /** What its value fills; a verb's flag may take none. */
  param: Param | undefined;
  takes: "nothing" | "optional" | "required";
  summary: string;
}

function optionUse(flag: string, param: Param): FlagUse {
  const takes = param.type === "boolean" ? "nothing" : flag === "help" ? "optional" : "required";
  return { flag, param, takes, summary: param.summary };
}

/** The parameter that the value of a verb's own flag, or the word after its command, fills. */
export function subjectOf({ subject, params }: Verb): Param | undefined {
  return subject === undefined ? undefined : params[subject];
}

/** The flag that picks a verb, if it has one. */
export function verbFlag(verb: Verb): FlagUse | undefined {
  if (!verb.flag) return undefined;
  const param = subjectOf(verb);
  const takes = !param || param.type === "boolean" ? "nothing" : param.required ? "required" : "optional";
  return { flag: verb.flag, param, takes, summary: verb.summary };
}

/** The flags of a verb's own options. */
export function verbOptions(verb: Verb): FlagUse[] {
  return Object.values(paramsOf(verb)).flatMap((param) =>
    param.flag && param.flag !== verb.flag ? optionUse(param.flag, param) : []
  );
}

/** The flags that every verb takes. */
export function generalOptions(): FlagUse[] {
  return Object.entries<Param>(OPTIONS).map(([flag, param]) => optionUse(flag, param));
}

/** Every meaning of every flag: verbs first, then general options, then the verbs' options. */
export function allFlags(): FlagUse[] {
  const all = Object.values(table);
  return [...all.flatMap((verb) => verbFlag(verb) ?? []), ...generalOptions(), ...all.flatMap(verbOptions)];
}

/** How a verb is named on the command line. */
export function spelling(verb: Verb): string {
  return verb.flag ? `--${verb.flag}` : verb.command ?? "the map";
}
