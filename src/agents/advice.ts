// What the hooks say. They read no index and never block, so they cost an agent one start of ripwire and no more.

import { basename } from "../base/path.ts";
import type { Moment } from "./agents.ts";
import { valueAt } from "./settings.ts";
import { shellWords } from "./shell.ts";

/** A remark for the agent. Each topic is raised once a session. */
export interface Advice {
  topic: string;
  text: string;
}

const LONGEST_INPUT = 20_000;

const PROMPTS: readonly { topic: string; pattern: RegExp; flag: string; gives: string }[] = [
  {
    topic: "trace",
    pattern: /^Traceback \(most recent|^[ \t]+at .{1,300}:\d+(?::\d+)?\)?\r?$|panicked at |^goroutine \d+ \[/m,
    flag: "--from-trace=-",
    gives: "reads a stack trace on stdin and gives the definitions in it, with the innermost body",
  },
  {
    topic: "impact",
    pattern: /\b(?:who calls|callers of|call sites|what (?:\w+ )?breaks?|blast radius|rename|change the signature)\b/i,
    flag: "--impact=SYM",
    gives: "lists what a change to a definition can reach (--callers=SYM for one hop)",
  },
  {
    topic: "review",
    pattern: /\breview (?:\w+ ){0,2}(?:diff|changes?|branch|PR|pull request)\b|\bwhich tests\b/i,
    flag: "--pr-context",
    gives: "gives what the current changes reach and the tests to run",
  },
  {
    topic: "find",
    pattern: /\bwhere (?:is|are|does|do)\b|\bhow does\b/i,
    flag: '--find="<task>"',
    gives: "shows the lines that bear on a task, and what changes with them",
  },
];

const TAKES_VALUE = /^(?:-[ABCmtTgf]|--(?:type|glob|include|exclude|exclude-dir|max-count))$/;

/** The pattern of a search through a tree, from a search tool's input or a shell command. */
function searchedFor(input: unknown): string | undefined {
  const [pattern, command] = [valueAt(input, "pattern"), valueAt(input, "command")];
  if (typeof pattern === "string") return pattern;
  if (typeof command !== "string") return undefined;
  const words = shellWords(command.slice(0, LONGEST_INPUT));
  const start = words.findIndex((word, i) =>
    /^(?:rg|ag|e?grep)$/.test(basename(word)) && (i === 0 || ["&&", ";", "git"].includes(words[i - 1]))
  );
  if (start < 0) return undefined;
  const rest = words.slice(start + 1);
  const plainGrep = words[start].endsWith("grep") && words[start - 1] !== "git";
  if (plainGrep && !rest.some((word) => /^-[a-zA-Z]*$/.test(word) && /r/i.test(word))) return undefined;
  return rest.find((word, i) => !word.startsWith("-") && !TAKES_VALUE.test(rest[i - 1] ?? ""));
}

function onSearch(input: unknown, ripwire: string): Advice | undefined {
  const name = /^(?:\\b)?([A-Za-z_]\w{2,80})(?:\\b|\\?\()?$/.exec(searchedFor(input) ?? "")?.[1];
  // A plain word is as likely prose, for which a text search is the right tool.
  if (!name || !/[a-z][A-Z]|[A-Za-z]_[A-Za-z]/.test(name)) return undefined;
  const text = `If ${name} is a definition, \`${ripwire} . --uses=${name}\` lists its real uses, without comments ` +
    `or namesakes, and \`--expand=${name}\` prints its body.`;
  return { topic: "search", text };
}

/** What to tell an agent at one moment, given its hook's input and the command that starts ripwire. */
export function advise(moment: Moment, input: Record<string, unknown>, ripwire: string): Advice | undefined {
  if (moment === "search") return onSearch(input.tool_input, ripwire);
  if (moment === "session") {
    const text = `ripwire answers questions about this repository's code in a few hundred tokens. Before reading ` +
      `files, run \`${ripwire} . --find="<task>"\`. Other flags: --expand=SYM (a body), --callers=SYM, --impact=SYM ` +
      `(before a change), --test-gate (after one), --help.`;
    return { topic: "session", text };
  }
  const prompt = typeof input.prompt === "string" ? input.prompt.slice(0, LONGEST_INPUT) : "";
  const route = PROMPTS.find(({ pattern }) => pattern.test(prompt));
  return route && { topic: route.topic, text: `\`${ripwire} . ${route.flag}\` ${route.gives}.` };
}
