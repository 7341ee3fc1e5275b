// `--help`, from the verb table: an overview that fits a screen, and a page for each verb.

import { nearest } from "../base/nearest.ts";
import { Refusal } from "../base/refusal.ts";
import { table } from "../verbs/ask.ts";
import type { Group, Verb } from "../verbs/verb.ts";
import { type FlagUse, generalOptions, subjectOf, verbFlag, verbOptions } from "./options.ts";

/** The question that each group of verbs answers. */
export const QUESTIONS: Readonly<Record<Group, string>> = {
  orient: "What should I read?",
  navigate: "How is this connected?",
  change: "What will my change break?",
  memory: "What has the team learned?",
  quality: "Is the code getting worse?",
  edit: "How do I change it?",
  setup: "How do I set it up?",
};

const WIDTH = 120;
const LARGE_FAMILY = 6;
/** The verbs that lead the overview, in the order of a day's work. */
const EVERYDAY = ["find", "expand", "callers", "uses", "impact", "grep", "edit_check", "test_gate"].map((name) =>
  table[name]
);

/** A flag with its placeholder, as in `--owners[=SYM]`. */
export function synopsis({ flag, param, takes }: FlagUse): string {
  const value = param?.value ?? param?.choices?.join("|") ?? (param?.type === "integer" ? "N" : "VALUE");
  return { nothing: `--${flag}`, optional: `--${flag}[=${value}]`, required: `--${flag}=${value}` }[takes];
}

/** The words that pick a verb; empty for the map. */
export function invocation(verb: Verb): string {
  const flag = verbFlag(verb);
  if (flag) return synopsis(flag);
  if (verb.command === undefined) return "";
  const subject = subjectOf(verb);
  if (!subject) return verb.command;
  const value = subject.value ?? "VALUE";
  return `${verb.command} ${subject.required ? value : `[${value}]`}`;
}

/** An option's summary, with its range or choices. */
export function explain({ param, summary }: FlagUse): string {
  if (param?.choices && param.value) return `${summary} (${param.choices.join(", ")})`;
  return param?.type === "integer" && param.max !== undefined
    ? `${summary} (${param.min ?? 0} to ${param.max})`
    : summary;
}

/** The verbs of a group that the command line offers. */
function verbsOf(group: Group): Verb[] {
  return Object.values(table).filter((verb) => verb.group === group && (verb.flag ?? verb.command) !== undefined);
}

function wrap(text: string, width = WIDTH): string[] {
  return text.trim().split("\n").flatMap((line) =>
    line.match(new RegExp(`.{1,${width}}(?: |$)|\\S+`, "g"))?.map((part) => part.trimEnd()) ?? [""]
  );
}

function row(left: string, right: string): string {
  return `  ${left.padEnd(27)}  ${right}`;
}

function indented(words: readonly string[], indent: string): string[] {
  return wrap(words.join(" "), WIDTH - indent.length).map((line) => indent + line);
}

/** One row for each verb. Of a large family such as `--decision-…`, only the first has a summary. */
function groupLines(group: Group): string[] {
  const verbs = verbsOf(group).filter((verb) => !EVERYDAY.includes(verb));
  const families = Map.groupBy(verbs, ({ flag = "" }) => flag.split("-")[0].replace(/s$/, ""));
  return verbs.flatMap((verb) => {
    const family = [...families.values()].find((members) => members.length >= LARGE_FAMILY && members.includes(verb));
    if (family && family[0] !== verb) return [];
    const others = family ? indented(family.slice(1).map(invocation), "    ") : [];
    return [row(invocation(verb) || "(no flag)", verb.summary), ...others];
  });
}

function overview(): string[] {
  const groups = (Object.keys(QUESTIONS) as Group[]).flatMap((group) => [QUESTIONS[group], ...groupLines(group)]);
  return [
    "Usage: ripwire [ROOT...] [--VERB[=VALUE]] [OPTION...]    --help=VERB has one verb's options and attributes",
    "SYM is NAME, Class.method, FILE:NAME, FILE:LINE:NAME, path::scope::name or @FILE:LINE.",
    "Every day",
    ...EVERYDAY.map((verb) => row(invocation(verb), verb.summary)),
    ...groups,
    "Options, explained by --help=options",
    ...indented(generalOptions().map(synopsis), "  "),
    "Exit: 0 answered, 1 refused, 2 a policy gate failed, 3 over budget, 4 tests to run.",
  ];
}

function verbPage(verb: Verb): string[] {
  const words = verb.command !== undefined && !verb.flag ? [invocation(verb)] : ["[ROOT...]", invocation(verb)];
  const usage = (verb.flag ?? verb.command) === undefined ? [] : [`Usage: ripwire ${words.join(" ")}`.trimEnd(), ""];
  const subject = subjectOf(verb);
  const options = verbOptions(verb).map((option) => row(synopsis(option), explain(option)));
  if (subject) options.unshift(row(subject.value ?? "VALUE", subject.summary));
  return [
    ...usage,
    verb.summary,
    ...options.length > 0 ? ["", ...options] : [],
    "",
    ...wrap(verb.details),
    ...verb.mcp ? ["", `Over MCP: ${verb.mcp[0]}`] : [],
  ];
}

function topicPage(topic: string): string[] {
  const name = topic.replace(/^--/, "");
  if (name === "all") return overview();
  const rows = Object.entries(table);
  const namesOf = ([key, verb]: [string, Verb]) => [verb.flag || key, key, verb.command ?? key, ...verb.mcp ?? []];
  const found = rows.find((entry) => namesOf(entry)[0] === name) ?? rows.find((entry) => namesOf(entry).includes(name));
  if (found) return verbPage(found[1]);
  const general = generalOptions();
  if (name === "options" || general.some(({ flag }) => flag === name)) {
    return general.map((option) => row(synopsis(option), explain(option)));
  }
  const owner = rows.find(([, verb]) => verbOptions(verb).some(({ flag }) => flag === name));
  if (owner) return verbPage(owner[1]);
  const retry = nearest(name, ["options", ...rows.map((entry) => namesOf(entry)[0])], 3);
  throw new Refusal("argument", `there is no verb "${name}"`, { retry: retry.map((known) => `--help=${known}`) });
}

/** The overview, or the page of one verb. */
export function help(topic: string | undefined): string {
  return `${(topic === undefined ? overview() : topicPage(topic)).join("\n")}\n`;
}
