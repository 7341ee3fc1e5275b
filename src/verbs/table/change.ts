import type * as results from "../results.ts";
import type { Loaded, Param, Verb } from "../verb.ts";

const files = { type: "list", summary: "Files to take as changed, whole", value: "F,…" } as const satisfies Param;
const diff = { type: "input", flag: "diff", summary: "A unified diff, applied or not" } as const satisfies Param;
const symbol = { type: "string", summary: "The definition", value: "SYM", required: true } as const satisfies Param;
const limit = { type: "integer", flag: "limit", summary: "Rows to show", min: 1 } as const satisfies Param;
const offset = { type: "integer", flag: "offset", summary: "Rows to skip", min: 0 } as const satisfies Param;
const branch = {
  type: "string",
  summary: "Only branches with this in their name",
  value: "SUBSTR",
} as const satisfies Param;

const since = {
  type: "string",
  flag: "since",
  value: "REV|DATE",
  cliOnly: true,
  summary: 'Count commits after a revision, YYYY-MM-DD, or an age from HEAD such as "2 weeks ago"',
} as const satisfies Param;

const CUT = "history_cut: older commits are missing, as in a shallow clone.";

export const change = {
  test_gate: {
    group: "change",
    flag: "test-gate",
    mcp: ["test_gate"],
    subject: "files",
    summary: "After an edit: the tests to run, best first, and affected code that none reaches",
    details:
      "The change is the work tree against HEAD, unless files or a diff are given. Exit 4 when there is a test or a " +
      "<scope> to run, or a <u>. <t> is a test file, and `run` its command from the root. `why` is the weakest link " +
      "between it and the change: changed (the test itself), coverage (a run saw it), calls, fixture, literal (a string " +
      "names the file or its key), manifest (it starts a declared program, or a set-up file), navigation (it follows a " +
      "redirect or a link), import, name (a use matched by name alone), sibling (named after the file), cochange or " +
      "scope. `via` is the code that it enters by, `hops` the references from there to the change when more than one, " +
      "`cases` how many of its cases get there and <c> the nearest. <scope> is a suite to run as well, since the gate " +
      "cannot see past `p`: a manifest, data that no code is seen to read, an unindexed or unloaded file, or code that " +
      "a framework, a route or an unresolved use runs. <u> is an affected function to which no path from a test was " +
      "found. `changed` counts files, `impacted` other definitions and `suite` all test files. The list is a floor. " +
      "A page holds at most half of a large suite; <rest> counts the tests after it, with " +
      "the command that runs their whole suite. <wide> says why more than half is selected: that many `tests` load " +
      "the file `p` (import), or get to the change through `via` (calls).",
    params: {
      files,
      diff,
      coverage: { type: "input", flag: "coverage", summary: "Per-test coverage: coverage.py's JSON, or LCOV" },
      limit,
      offset,
    },
    effects: ["git"],
    load: (): Loaded<results.TestGateResult> => import("../change/test_gate.ts"),
  },
  situ: {
    group: "change",
    flag: "situ",
    mcp: ["situational_awareness"],
    mcpJson: true,
    subject: "files",
    summary: "Where a change stands: its reach, its tests, and files it may have forgotten",
    details:
      "The change is the work tree against HEAD, unless files or a diff are given. A `+` marks a new definition " +
      "and a `-` a deleted one. Tests are those of --test-gate. A forgotten file shared at least 3 and 30% of the " +
      "commits to a changed file in 18 months. A hotspot is in the first tenth of --hotspots. Decisions are those that " +
      "govern the changed code.",
    params: { files, diff, limit },
    effects: ["git"],
    oneRoot: true,
    load: (): Loaded<results.SituResult> => import("../change/situ.ts"),
  },
  pr_context: {
    group: "change",
    flag: "pr-context",
    mcp: ["pr_context"],
    subject: "ref",
    summary: "Review evidence for each changed file: symbols, reach, tests, partners, owners",
    details:
      "Compares the work tree with HEAD, or with the merge base of HEAD and REF. The file that reaches most and is " +
      "tested least comes first. For each, <impact> counts " +
      "the definitions and files affected and shows the nearest, <tests> are the first of --test-gate, " +
      "<changed-symbols> puts changes of parameters or publicness (`contract`) first, <cochange> lists usual partners " +
      `that the change leaves alone, and <owners> is as in --owners. ${CUT}`,
    params: { ref: { type: "string", summary: "The branch that the work goes into", value: "REF" }, limit, offset },
    effects: ["git"],
    oneRoot: true,
    load: (): Loaded<results.PrContextResult> => import("../change/pr_context.ts"),
  },
  edit_check: {
    group: "change",
    flag: "edit-check",
    mcp: ["edit_check"],
    subject: "symbol",
    summary: "Did an edit change a definition's contract, and which callers does that break",
    details: "Compares a definition with HEAD's. `change` is params, public, signature (types or modifiers alone) or " +
      "removed; `was` and `now` are the signatures. A caller is `incompatible` only with proof: the call resolves to " +
      "this definition, and its arguments cannot bind or it can no longer see it. Argument types are not checked. " +
      "`unchecked` counts the callers, other uses and <maybe> lines that could not be judged. `unresolved` and <maybe> " +
      "are as in --callers; for a removed definition, they are where its name still stands. " +
      "`by_name` rows rest on a name alone. <call> is one of its own calls that cannot bind, counted by " +
      "`broken_calls`. It reports and exits 0.",
    params: {
      symbol,
      new_body: { type: "input", flag: "edit-payload", summary: "Check this replacement, unwritten" },
    },
    paged: { key: "callers", rows: 40 },
    effects: ["git"],
    oneRoot: true,
    load: (): Loaded<results.EditCheckResult> => import("../change/edit_check.ts"),
  },
  history: {
    group: "change",
    flag: "history",
    mcp: ["history"],
    subject: "symbol",
    summary: "Was this tried before: the commits that changed a definition, with their hunks",
    details: "Follows one definition back through renames and moves, newest first. `how` is added, changed, moved, " +
      "renamed or removed, and `from` its earlier id. The budget (2000 tokens) goes to the newest commits' messages and " +
      "hunks; `brief` rows have only a subject, and --offset with --limit=1 shows any one in full. Edits made in a merge " +
      `commit are not seen. ${CUT}`,
    params: {
      symbol,
      budget_tokens: { type: "integer", flag: "token-budget", summary: "Tokens to spend", min: 200 },
      limit,
      offset,
    },
    effects: ["git"],
    oneRoot: true,
    load: (): Loaded<results.HistoryResult> => import("../change/history.ts"),
  },
  cochange: {
    group: "change",
    flag: "cochange",
    mcp: ["cochange"],
    mcpJson: true,
    subject: "file",
    summary: "Files that change together, or with one file",
    details:
      "Counts the commits of the 18 months up to HEAD that changed both files (`together`, at least 3). Merges " +
      "and commits of more than 30 files do not count. `deg` is the share of the file's commits; for a pair, the larger " +
      `share. \`surprising\`: both are code and neither refers to the other. ${CUT}`,
    params: {
      file: { type: "string", summary: "The file whose partners to list", value: "FILE" },
      since,
      limit,
      offset,
    },
    effects: ["git"],
    batchable: true,
    load: (): Loaded<results.CochangeResult> => import("../change/cochange.ts"),
  },
  owners: {
    group: "change",
    flag: "owners",
    mcp: ["owners"],
    subject: "symbol",
    summary: "Who to ask: recent authors of each file, or of one symbol's file",
    details:
      "A commit's weight halves every 6 months before HEAD, one of more than 30 files counts a tenth, and bots " +
      "are left out. Authors are joined by .mailmap. `top` holds `share` of the weight, and `bf` is 1 above 80%. Files " +
      `come most changed first; <uniform> counts those with one author. ${CUT}`,
    params: { symbol: { type: "string", summary: "A definition or a file", value: "SYM" } },
    paged: { key: "files", rows: 40 },
    effects: ["git"],
    oneRoot: true,
    batchable: true,
    load: (): Loaded<results.OwnersResult> => import("../change/owners.ts"),
  },
  hotspots: {
    group: "change",
    flag: "hotspots",
    summary: "Files that are both complex and often changed",
    details:
      "`score` is `churn` (commits in the 12 months up to HEAD) times `ccx` (the file's cognitive complexity). " +
      `\`top\` is its most complex definition, at line \`top_l\`. Generated and vendored files are left out. ${CUT}`,
    params: { since },
    paged: { key: "files", rows: 40 },
    effects: ["git"],
    load: (): Loaded<results.HotspotsResult> => import("../change/hotspots.ts"),
  },
  whereis: {
    group: "change",
    flag: "whereis",
    mcp: ["whereis"],
    subject: "symbol",
    summary: "Which branches define or mention a name",
    details: "Searches the tips of HEAD and of local and remote branches for the name as a word. Definitions " +
      "(kind=def) come first. Of a branch's other lines only those that HEAD lacks are shown, or one if there are none. " +
      "`t` is the line. `on-head` says that HEAD defines it or, if no branch does, mentions it.",
    params: { symbol: { ...symbol, summary: "The name" }, kind: { ...branch, flag: "branch" } },
    paged: { key: "hits", rows: 60 },
    effects: ["git"],
    oneRoot: true,
    load: (): Loaded<results.WhereisResult> => import("../change/whereis.ts"),
  },
  stray_content: {
    group: "change",
    flag: "stray-content",
    mcp: ["stray_content"],
    subject: "kind",
    summary: "Branch work that HEAD lacks, told from squashed or rewritten work",
    details: "Looks in HEAD for the lines that each branch added and removed. `v` is unmerged, superseded (`how`: " +
      "squashed, cherry-picked, or reimplemented, where HEAD changed the same definitions and lines in other words) or " +
      "unknown (no shared history, or missing objects). Merged branches are only counted. `stray` counts the changed " +
      `lines that HEAD lacks. Asking for one branch shows up to 100 of its files. ${CUT}`,
    params: { kind: branch },
    paged: { key: "refs", rows: 20 },
    effects: ["git"],
    oneRoot: true,
    load: (): Loaded<results.StrayContentResult> => import("../change/stray_content.ts"),
  },
  merge_scout: {
    group: "change",
    flag: "merge-scout",
    subject: "refs",
    summary: "Where branches would collide, and the order in which to land them",
    details:
      "Compares what each branch changed since its merge base with HEAD. A conflict is one definition changed in " +
      "two ways (both-changed), changed and deleted (deleted), or touching lines outside any one definition " +
      "(same-lines); git may still merge some of these. A risk is one file changed in different places (same-file), or " +
      "a definition removed or given other parameters while the other side uses its name more (contract). Branches " +
      "with fewer conflicts land first. Nothing is merged or written.",
    params: { refs: { type: "list", summary: "Branches or commits", value: "REF,…", required: true, max: 32 }, limit },
    effects: ["git"],
    oneRoot: true,
    load: (): Loaded<results.MergeScoutResult> => import("../change/merge_scout.ts"),
  },
} as const satisfies Record<string, Verb>;
