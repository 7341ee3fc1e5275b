// The C++ ripwire's flags that are no flags of ours, so that its recipes run, or say what to run instead.

import { Refusal } from "../base/refusal.ts";

/** A flag as it was typed, without its dashes. */
export interface Given {
  flag: string;
  value: string | undefined;
}

/** Answers here have no legend, so these ask for nothing and need no remark. */
const LEGEND = ["legend", "legend-have"];

/** These only shape or tune an answer, which is as valid without them. */
const SHAPING = [
  ...["adaptive", "auto-bodies", "cochange-boost", "color-by", "compress", "deadline-ms", "detail", "handles"],
  ...["most-important-last", "no-cluster", "no-doc-mention", "no-mention-boost", "no-route", "order"],
  ...["pack-budget-bytes", "pack-signatures", "pack-top-n", "signatures-only", "tree", "with-graph", "with-history"],
];

/** Other spellings of our flags. */
const ALIASES: Readonly<Record<string, (value: string | undefined) => Given>> = {
  "html": (file) => ({ flag: "export", value: file === undefined ? "html" : `html:${file}` }),
  "mermaid": () => ({ flag: "export", value: "mermaid" }),
  "sarif": () => ({ flag: "format", value: "sarif" }),
  "query": (value) => ({ flag: "for", value }),
  "community": (value) => ({ flag: "communities", value }),
};

/** Flags whose value picks a spelling of ours, or with `undefined` what is done anyway. */
const VALUES: Readonly<Record<string, Given | undefined>> = {
  "format=lines": { flag: "format", value: "text" },
  "format=columnar": undefined,
  "format=rows": undefined,
  "order=stable": { flag: "stable", value: undefined },
  "rank-by=pagerank": undefined,
};

/** Our way to do a job, and the flags that do it there. */
const INSTEAD: readonly (readonly [way: string, flags: string])[] = [
  ["--find=TASK is the first call for any task", "help-task"],
  ["--help=VERB explains an answer's attributes", "legend-dict"],
  ["--hotspots ranks by churn, and --metrics gives each symbol's fan-in and fan-out", "rank-by"],
  ["the map leans towards changed files, and --situ shows what they reach", "map-diff"],
  ["--situ and --notes say where the work stands", "handoff"],
  ["--communities gives the modules, and --communities=ID one of them", "zoom"],
  ["--deps lists imports, and --grep finds the uses of a library", "external-surface"],
  ["--path=A,B, --uses=SYM or --graph-query=EXPR checks a claim", "verify"],
  ["--outline=FILE lists a file's definitions, and --expand=SYM shows one", "defs layout"],
  ["--lint-rules=DIR runs tree-sitter queries, and --regex=PAT searches text", "match pattern"],
  [
    "--quality-panel has the built-in checks, and --lint-rules=DIR runs yours",
    "lint lint-catalog lint-select lint-ignore",
  ],
  ["--quality-panel weighs structure, names, idioms and state", "ensemble readability nonlocal-state context-ratio"],
  ["--quality-panel has a lens for names", "naming-calibration naming-consistency naming-locals comment-coherence"],
  ["--quality-delta=BASE..HEAD judges a range of commits", "dmm"],
  ["--quality-baseline accepts the present findings until HEAD moves", "quality-ack ack-only"],
  ["--cochange[=FILE] lists the pairs, and --since narrows their window", "cochange-recur cochange-groups"],
  ["--merge-scout=REF,… orders branches and finds changed contracts", "plan abi"],
  ["--pack-task=TASK --partition=N splits work among agents", "plan-lanes task"],
  ["--flags=NAME shows what a gate turns on", "flip"],
  ["--uses=Type.field lists the code that touches a field", "field-affinity"],
  ["--doc-drift=FILE checks a document's claims", "plan-lint gateability"],
  ["--replace-symbol-body and the two inserts make one edit each", "edit-plan"],
  ["ripwire runs no program: pipe the command's output to --from-trace=-", "run-trace run-timeout"],
  ["--impact=SYM and --callers=SYM follow a profile's hot functions", "with-profile"],
  ["--skipped lists what is left out and why, and --exclude leaves out more", "max-file-size no-ignore"],
  ["clone the repository, and name its folder", "refetch"],
  ["the benchmarks are in the source's bench folder", "eval eval-stray eval-retrieval eval-mined eval-skills"],
];

/** What a flag of the C++ tool stands for here: another flag, or none. Undefined for any other flag. */
export function translated(given: Given, isOurs: boolean, notices: string[]): Given[] | undefined {
  const { flag, value } = given;
  if (Object.hasOwn(VALUES, `${flag}=${value}`)) return [VALUES[`${flag}=${value}`] ?? []].flat();
  if (isOurs) return undefined;
  if (Object.hasOwn(ALIASES, flag)) return [ALIASES[flag](value)];
  if (SHAPING.includes(flag)) notices.push(`--${flag} has no effect in this ripwire`);
  if (SHAPING.includes(flag) || LEGEND.includes(flag)) return [];
  const [way] = INSTEAD.find(([, flags]) => flags.split(" ").includes(flag)) ?? [];
  if (way) throw new Refusal("argument", `--${flag} is the C++ ripwire's; here, ${way}`);
}
