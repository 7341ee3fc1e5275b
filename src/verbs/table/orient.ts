import type * as results from "../results.ts";
import type { Loaded, Param, Verb } from "../verb.ts";

const MAP_PARAMS = {
  top_k: { type: "integer", flag: "top-k", value: "N", min: 0, summary: "Rows to show (200)" },
  max_tokens: { type: "integer", flag: "max-tokens", value: "N", min: 1, summary: "Trim the map to fit" },
  token_budget: {
    type: "integer",
    flag: "token-budget",
    value: "N",
    min: 1,
    cliOnly: true,
    summary: "Withhold a larger map, and exit 3",
  },
  stable: { type: "boolean", flag: "stable", summary: "Path order, without ranks" },
} as const satisfies Record<string, Param>;

const TASK = {
  type: "string",
  value: "TASK",
  required: true,
  stdin: true,
  summary: "What to do, or the text of an issue",
} as const satisfies Param;

const BUDGET = { type: "integer", flag: "token-budget", value: "N", min: 1 } as const;

export const orient = {
  map: {
    group: "orient",
    flag: "",
    mcp: ["analyze"],
    summary: "Map of the symbols that the rest of the repository depends on",
    details: "<s t n> is a symbol's kind and name, under its file <f p>. id is left out where it is path::name. k is " +
      "its share of a PageRank over references, weighted by size; examples, vendored code, documents and tests come " +
      "after the product's code. The first 30 rows of a long map are grouped apart, so a file can appear twice. <c n> " +
      "are its proven callees, at most 4 of calls. amb counts its calls that were split among candidates, and " +
      "overloads the definitions that the row stands for. capped means that a larger --top-k shows more. In the " +
      "comment, edges are calls, ambiguous the split ones, and unresolved those that found no target. changed counts the files that " +
      "differ from HEAD, towards which the map leans unless it is --stable.",
    params: MAP_PARAMS,
    effects: ["git"],
    batchable: true,
    load: (): Loaded<results.MapResult> => import("../orient/map.ts"),
  },
  find: {
    group: "orient",
    flag: "find",
    subject: "task",
    mcp: ["find"],
    summary: "Start here: the lines to read for a task, and what else may change with them",
    details: "The task is a sentence, a few keywords, a name or a whole issue. The answer is plain text. Files come " +
      "likeliest first, each with its numbered lines as they are in the file; … marks a gap, and `… to N` a " +
      "definition that goes on to line N. Brackets say what ties a file to those above it. Then come the files that " +
      "may change too, the other lines that have the task's rare words, the nearest tests, and decisions. A list of " +
      "lines covers indexed files only, and says whether it is complete. `how does X reach Y` gives the chain of " +
      "calls. A weak match is said to be one. A larger budget shows more, and --json gives the same as data.",
    params: {
      task: TASK,
      budget_tokens: { ...BUDGET, min: 200, summary: "Most tokens to spend (2550)" },
      brief: { type: "boolean", flag: "brief", summary: "Only which files: a line and a chance for each" },
    },
    effects: ["git"],
    batchable: true,
    load: (): Loaded<results.FindResult> => import("../orient/find.ts"),
  },
  for: {
    group: "orient",
    flag: "for",
    subject: "task",
    mcp: ["for"],
    summary: "The definitions to read for a task: a name, a few words or a whole issue",
    details:
      "Files come best first, each with its best definitions <d>: l is the line, and id is left out where it is " +
      "path::name. cx and ccx are cyclomatic and cognitive complexity, in the known callers or users, churn the file's " +
      "commits in 12 months, and amp is in plus the files that change with it. tested means that a test was found to " +
      "reach it; its absence proves nothing. route says whether the task was a symbol's exact name. confidence " +
      "estimates the chance that one of the first five files is one to change, and advice appears when that is low. " +
      "Tests, docs and examples rank low unless the first line asks for them. capped means that a larger budget shows " +
      "more. --format=candidates is a flat list of --top-k rows (50): r is the rank, s the score and k the kind.",
    params: {
      task: TASK,
      budget_tokens: { ...BUDGET, summary: "Most tokens to spend (2000)" },
      top_k: { type: "integer", flag: "top-k", value: "N", min: 0, cliOnly: true, summary: "Most rows to show" },
      format: {
        type: "string",
        choices: ["candidates"],
        cliOnly: true,
        summary: "candidates: a flat list with scores",
      },
    },
    effects: ["git"],
    batchable: true,
    load: (): Loaded<results.ForResult> => import("../orient/for.ts"),
  },
  pack_task: {
    group: "orient",
    flag: "pack-task",
    subject: "task",
    mcp: ["explore", "pack_task"],
    summary: "A work packet for a task: signatures, bodies, callers, notes and tests",
    details:
      "<sigs> is as in --for, with the types that the best functions take and return. The sections take 40, 30, " +
      "15, 5 and 10% of the budget, and what one leaves goes to the next; decisions come off the top. A cut section has " +
      "capped and total, and a cut body has next, for --expand. <callers> holds call sites outside tests, of the " +
      'symbol in of; prov="name" marks a guess. <tests> holds the test files nearest to the best symbols, by hops, or ' +
      'with why="words" those that match the task; --test-gate is the complete answer. --partition=N gives a core ' +
      "for all agents and a slice for each, and the budget holds the core and one slice. split counts the files whose " +
      "symbols went to several slices, and overlap_max is the largest share of files that two slices have in common.",
    params: {
      task: TASK,
      budget_tokens: { ...BUDGET, summary: "Most tokens to spend (6000)" },
      partition: {
        type: "integer",
        flag: "partition",
        value: "N",
        min: 2,
        max: 16,
        summary: "Split it among N agents",
      },
    },
    effects: ["git"],
    load: (): Loaded<results.PackTaskResult> => import("../orient/pack_task.ts"),
  },
  metrics: {
    group: "orient",
    flag: "metrics",
    summary: "The map with each row's size, complexity and coupling",
    details: "in counts the symbols that call a function or use anything else, and out its callees; both are floors. " +
      "cx and ccx are cyclomatic and cognitive complexity, loc lines, params parameters, nest the deepest nesting. " +
      "cbo counts the other types and files that it refers to. churn is its file's commits in 12 months, and amp is " +
      "in plus the files that change with its file. tested means that a test was found to reach it; its absence " +
      'proves nothing. role="hub" marks 8 users or more.',
    params: MAP_PARAMS,
    effects: ["git"],
    load: (): Loaded<results.MetricsResult> => import("../orient/metrics.ts"),
  },
} as const satisfies Record<string, Verb>;
