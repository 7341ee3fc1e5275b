import { PAGING } from "../page.ts";
import type * as results from "../results.ts";
import type { Loaded, Param, Verb } from "../verb.ts";

const format = {
  type: "string",
  flag: "format",
  choices: ["sarif"],
  summary: "SARIF 2.1.0, for code scanning",
  cliOnly: true,
} as const satisfies Param;

const count = { type: "integer", value: "N", min: 1 } as const;

export const quality = {
  quality_delta: {
    group: "quality",
    flag: "quality-delta",
    subject: "range",
    mcp: ["quality_delta"],
    mcpJson: true,
    summary: "Before calling work done: only what the change made worse",
    details:
      "Compares the work tree with the pinned baseline, or else with HEAD. A range compares two commits, A...B from their merge base, and one revision is compared with its parent; short-horizon-churn is then left out. Kinds: complexity (cognitive, above " +
      "15), verbosity (above 60 lines of code), nesting (above 4), params (above 5), duplication, " +
      "new-clone-of-reused-helper (`now` is the helper's users), dead-code, api-surface, error-masking and " +
      "short-horizon-churn (`commits` are the last two that changed the function). Definitions are followed through " +
      "moves and renames. Exit 2 when a row is `gating`: not sev=minor, and not origin=new-symbol. Tests, generated " +
      "and vendored code are not judged. `baseline_ignored` says why a baseline file was not used, and " +
      "`parse_errors` counts changed files whose measures may be off.",
    params: {
      range: { type: "string", value: "A..B", summary: "Commits to judge instead; A.. ends at the work tree" },
      format,
    },
    effects: ["git"],
    oneRoot: true,
    paged: { key: "regressions", rows: 60 },
    load: (): Loaded<results.QualityDeltaResult> => import("../quality/quality_delta.ts"),
  },
  quality_baseline: {
    group: "quality",
    flag: "quality-baseline",
    mcp: ["quality_baseline"],
    mcpJson: true,
    summary: "Pin the work tree as the floor of --quality-delta, until HEAD moves",
    details: "Writes .ripwire_quality_baseline in the root, in place of any that is there. It works without git.",
    params: {},
    effects: ["git", "write"],
    oneRoot: true,
    load: (): Loaded<results.QualityBaselineResult> => import("../quality/quality_baseline.ts"),
  },
  quality_panel: {
    group: "quality",
    flag: "quality-panel",
    subject: "preset",
    summary: "Where to look first: functions that several independent lenses point at",
    details:
      "Lenses: structural (over a bar of --quality-delta), lexical (short, vague or numbered names), confusion " +
      "(idioms that are misread, with their lines), historical (the file is in the first tenth by churn), colocation " +
      "(8 or more definitions in 4 or more other files) and state (it touches a variable outside it that some " +
      "function changes). `fam` of the `of` counted lenses fired, and <e> is the evidence of each. default needs 2, " +
      "lenient 1, and strict 2 without historical and colocation. Tests, generated and vendored code are left out.",
    params: {
      preset: {
        type: "string",
        value: "PRESET",
        choices: ["strict", "default", "lenient"],
        summary: "How much must agree",
      },
    },
    effects: ["git"],
    paged: { key: "functions", rows: 40 },
    load: (): Loaded<results.QualityPanelResult> => import("../quality/quality_panel.ts"),
  },
  clones: {
    group: "quality",
    flag: "clones",
    summary: "Functions that copy each other: exact, renamed or nearly",
    details: "Compares function bodies of 18 or more tokens. type=1 is exact but for layout and comments, 2 differs " +
      "in names and literals, and 3 has a `similarity` of 0.8 or more (0.9 in tests) to the group's first member. `groups` counts " +
      "types 1 and 2, and `type3` the rest. Groups that would save the most come first, and those within tests or " +
      "examples (`test`) last. A group shows 12 members, or as many as --limit. Generated and vendored files are " +
      "`excluded_files`. A block copied into an otherwise different function is not found.",
    params: {},
    paged: { key: "groups", rows: 40 },
    load: (): Loaded<results.ClonesResult> => import("../quality/clones.ts"),
  },
  arch: {
    group: "quality",
    flag: "arch",
    subject: "file",
    summary: "Imports that break your layer rules; exit 2 when there is one",
    details: "FILE holds `layer NAME = SUBSTRING…`, `deny|allow FROM -> TO` and `deny|allow path REGEX -> REGEX`. " +
      "A row's `l` is the line of the import, and `rule` the line of FILE that forbids it. `imports` counts those " +
      "that were checked: an import that resolves to no file of the repository is not. --baseline accepts today's " +
      "violations in .ripwire_arch_baseline, after which only `new_violations` fail. A bad rule refuses, with its line.",
    params: {
      file: { type: "string", summary: "The rules", value: "FILE", required: true, cliOnly: true },
      baseline: { type: "boolean", flag: "baseline", summary: "Accept the present violations", cliOnly: true },
      format,
    },
    effects: ["write"],
    paged: { key: "violations", rows: 100 },
    load: (): Loaded<results.ArchResult> => import("../quality/arch.ts"),
  },
  lint_rules: {
    group: "quality",
    flag: "lint-rules",
    subject: "folder",
    summary: "Run your own tree-sitter queries as lint rules",
    details: "DIR holds YAML lists of `id language severity message query`, with optional `inside`, `not-inside` and " +
      "`not-matches`. The capture @hit locates a finding, and `in` is the definition around it. A bad rule is " +
      "reported with its file and line, counted in `bad_rules` and skipped. `files` counts those that were checked; " +
      "generated and vendored files are not.",
    params: { folder: { type: "string", summary: "The rules", value: "DIR", required: true, cliOnly: true }, format },
    paged: { key: "findings", rows: 100 },
    load: (): Loaded<results.LintResult> => import("../quality/lint_rules.ts"),
  },
  flags: {
    group: "quality",
    flag: "flags",
    mcp: ["flags"],
    subject: "kind",
    summary: "What is built but off: macros, CMake options, Cargo features, env variables",
    details: "dark=1 is a gate that is off by default, and `loc` the lines that run only while it is on. `dark` is " +
      "absent where the build decides (default=build or conditional). `aliases` are macros that follow the gate, " +
      "and count towards it. Each gate shows its three largest reads out of `reads`, or all when three gates or fewer " +
      "are chosen. Platform macros, include guards, tests and vendored code are left out, and a variable whose name " +
      "is computed is not found.",
    params: {
      kind: { type: "string", summary: "Only gates with this in their name", value: "SUBSTR" },
      symbol: { type: "string", summary: "One gate, by its exact name" },
    },
    paged: { key: "gates", rows: 40 },
    load: (): Loaded<results.FlagsResult> => import("../quality/flags.ts"),
  },
  doc_drift: {
    group: "quality",
    flag: "doc-drift",
    mcp: ["doc_drift"],
    subject: "kind",
    summary: "Claims in the docs that are now false: paths, lines, symbols, constants",
    details: "`why` is missing-file, past-eof, line-moved, undefined, const-value or array-extent. `ref` is the " +
      "claim, `got` what is true instead, `tgt` where, and `was` a commit and file that still defined a name. " +
      "`unchecked` claims may be about another project, or about a computed value. Code blocks, sentences about the " +
      "past, and `records` (changelogs, migration guides, posts) are passed over; name a record to check it.",
    params: {
      kind: { type: "string", summary: "Only docs with this in their path", value: "SUBSTR" },
      gate: { type: "boolean", flag: "gate", summary: "Exit 2 when a claim is false", cliOnly: true },
      ...PAGING,
    },
    effects: ["git"],
    load: (): Loaded<results.DocDriftResult> => import("../quality/doc_drift.ts"),
  },
  export: {
    group: "quality",
    flag: "export",
    subject: "to",
    summary: "A picture: html (treemap and search), dot, mermaid or cc.json (CodeCharta)",
    details: "Prints the picture, or writes it to FILE. html is one page that needs no network. dot and mermaid draw " +
      "the references between folders, or with --around, --impact or --connect that verb's answer; a comment in them " +
      "says what was left out. cc.json has loc, symbols, cx, cognitive_cx, fan_in, fan_out and churn for each file.",
    params: {
      to: { type: "string", value: "FORMAT[:FILE]", required: true, cliOnly: true, summary: "What to make, and where" },
      around: { type: "string", flag: "around", value: "SYM", summary: "Draw the answer of --around" },
      impact: { type: "string", flag: "impact", value: "SYM", summary: "Draw the answer of --impact" },
      connect: {
        type: "list",
        flag: "connect",
        value: "A,B,…",
        min: 2,
        max: 16,
        summary: "Draw the answer of --connect",
      },
      around_depth: { ...count, flag: "around-depth", max: 12, summary: "As for --around" },
      around_fanout: { ...count, flag: "around-fanout", summary: "As for --around" },
      impact_depth: { ...count, flag: "impact-depth", summary: "As for --impact" },
      connect_radius: { ...count, flag: "connect-radius", max: 12, summary: "As for --connect" },
      limit: { ...count, flag: "limit", summary: "Folders, or rows of --impact; 40 by default" },
    },
    effects: ["git", "write"],
    load: (): Loaded<results.ExportResult> => import("../quality/export.ts"),
  },
} as const satisfies Record<string, Verb>;
