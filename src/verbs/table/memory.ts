import type * as results from "../results.ts";
import type { Loaded, Verb } from "../verb.ts";

const scope = { type: "string", flag: "scope", value: "PATH", summary: "Path, area or symbol; or global" } as const;
const rationale = { type: "string", flag: "rationale", value: "TEXT", summary: "Why the rule exists" } as const;
const confidence = {
  type: "string",
  flag: "confidence",
  choices: ["low", "medium", "high"],
  summary: "How sure the team is; default medium",
} as const;
const keywords = {
  type: "list",
  flag: "keywords",
  value: "WORD,…",
  summary: "Other words that a task might use",
} as const;
const id = { type: "string", value: "ID", required: true, summary: "A decision's file name without .md" } as const;
const paging = {
  limit: { type: "integer", flag: "limit", value: "N", min: 1, summary: "Rows to show" },
  offset: { type: "integer", flag: "offset", value: "N", min: 0, summary: "Rows to skip" },
} as const;
const writes = { group: "memory", oneRoot: true, effects: ["git", "write"] } as const;

// Promote, reject, supersede and the gated proposal have no `mcp` name and are not batchable: an agent cannot reach them.
export const memory = {
  note_add: {
    ...writes,
    summary: "Leave a note on a file or symbol for whoever touches it next",
    details: "Writes one line to .ripwire_notes with HEAD's date, commit and branch, and prints it. An ambiguous or " +
      "unknown symbol is refused; a path that does not exist yet is kept as dangling. Notes appear in --for, --expand, " +
      "--pack-task, --impact, --edit-check, --situ and --pr-context.",
    flag: "note-add",
    subject: "note",
    mcp: ["note_add"],
    params: {
      note: {
        type: "string",
        value: '"TARGET: text"',
        required: true,
        stdin: true,
        summary: "FILE or symbol, a colon, a space and the text",
      },
    },
    load: (): Loaded<results.NoteAddResult> => import("../memory/note_add.ts"),
  },
  notes: {
    group: "memory",
    summary: "List the field notes, and which of them are out of date",
    details: "dangling: the target is not there; moved_to is where it may be now. changed: the symbol's text differs " +
      "from that at sha. unverified: sha is not in this clone. amb: that many files have a symbol of this bare name. " +
      "malformed counts lines that hold no note.",
    flag: "notes",
    params: paging,
    effects: ["git"],
    load: (): Loaded<results.NotesResult> => import("../memory/notes.ts"),
  },
  decisions: {
    repositoryWide: true,
    group: "memory",
    summary: "List the team's decisions, or serve those that bear on a task",
    details: "The text is the rule and why is its reason. Only status canonical binds; unreviewed means that the " +
      "default branch does not hold this text yet, and unverified that there is no git to ask. With a task or a scope, " +
      "candidates and superseded decisions are never shown; match says whether the scope, the task's words or both " +
      "chose a row, and query is the id for --decision-feedback. reports counts open missing-context reports.",
    flag: "decisions",
    subject: "task",
    params: {
      task: { type: "string", value: "TASK", stdin: true, summary: "What you are about to do" },
      scope: { ...scope, summary: "Paths, areas or symbol ids in play" },
      ...paging,
    },
    oneRoot: true,
    effects: ["git"],
    load: (): Loaded<results.DecisionsResult> => import("../memory/decisions.ts"),
  },
  decision_propose: {
    ...writes,
    repositoryWide: true,
    summary: "Propose a rule for a person to review",
    details: "Under the pr gate the file goes to context/decisions/ and is unreviewed until the default branch holds " +
      "it. Under the candidates gate, or without git, it goes to context/candidate/. near_duplicate names an older " +
      "decision with much the same words; duplicate means that the same rule was there and nothing was written.",
    flag: "decision-propose",
    subject: "pattern",
    params: {
      pattern: { type: "string", value: "PATTERN", required: true, stdin: true, summary: "The rule" },
      scope: { ...scope, required: true, min: 0 },
      rationale: { ...rationale, required: true },
      confidence,
      source_refs: { type: "list", flag: "source-ref", value: "REF,…", summary: "Paths, symbol ids or commits" },
      keywords,
    },
    load: (): Loaded<results.DecisionReceipt> => import("../memory/decision_propose.ts"),
  },
  decision_from_note: {
    ...writes,
    repositoryWide: true,
    summary: "Turn a field note into a candidate decision",
    details: 'The note\'s text is the rule and its target the scope. "TARGET: some words" picks one of several notes.',
    flag: "decision-from-note",
    subject: "note",
    params: {
      note: { type: "string", value: "TARGET", required: true, summary: "The note's target" },
      scope,
      rationale,
      confidence,
    },
    load: (): Loaded<results.DecisionReceipt> => import("../memory/decision_from_note.ts"),
  },
  decision_promote: {
    ...writes,
    repositoryWide: true,
    summary: "Make a candidate a decision (for a person to run)",
    details:
      "Moves the file to context/decisions/. Under the pr gate it is unreviewed until the default branch holds it.",
    flag: "decision-promote",
    subject: "id",
    params: { id },
    load: (): Loaded<results.DecisionReceipt> => import("../memory/decision_promote.ts"),
  },
  decision_reject: {
    ...writes,
    repositoryWide: true,
    summary: "Turn down a candidate or withdraw a decision (for a person to run)",
    details: "Moves the file to context/rejected/, which keeps the same rule from being proposed again. " +
      "--decision-promote brings it back.",
    flag: "decision-reject",
    subject: "id",
    params: { id },
    load: (): Loaded<results.DecisionReceipt> => import("../memory/decision_reject.ts"),
  },
  decision_supersede: {
    ...writes,
    repositoryWide: true,
    summary: "Replace one decision by another (for a person to run)",
    details: "Sets status in the old file and supersedes in the new one, which must be among the decisions already.",
    flag: "decision-supersede",
    subject: "ids",
    params: { ids: { type: "list", value: "OLD,NEW", required: true, min: 2, max: 2, summary: "The two ids" } },
    load: (): Loaded<results.DecisionReceipt> => import("../memory/decision_supersede.ts"),
  },
  decision_feedback: {
    ...writes,
    repositoryWide: true,
    summary: "Rate the decisions that you were served, or report one that was missing",
    details: "Appends to .ripwire_feedback. Positions count from 1 in the order served. Ratings only reorder " +
      "decisions that matched in the same way. dropped counts ratings outside 1..10 or of positions not served.",
    flag: "decision-feedback",
    subject: "query_id",
    mcp: ["submit_feedback"],
    params: {
      query_id: { type: "string", value: "QUERY", summary: "The id that came with the decisions" },
      ratings: { type: "scores", flag: "ratings", value: "I:N,…", summary: "1 to 10, by served position" },
      helpful: { type: "integers", flag: "helpful", value: "I,…", summary: "Positions that helped" },
      unhelpful: { type: "integers", flag: "unhelpful", value: "I,…", summary: "Positions that did not" },
      what_was_missing: { type: "string", flag: "missing", value: "TEXT", summary: "What you wish you had been told" },
      missing_scope: { ...scope, summary: "Where that applies" },
    },
    load: (): Loaded<results.FeedbackResult> => import("../memory/decision_feedback.ts"),
  },
  decisions_from_feedback: {
    ...writes,
    repositoryWide: true,
    summary: "Turn missing-context reports into candidates",
    details: "Each open report becomes a low-confidence candidate that quotes it, once.",
    flag: "decisions-from-feedback",
    params: {},
    load: (): Loaded<results.DecisionReceipt> => import("../memory/decisions_from_feedback.ts"),
  },
  decisions_bootstrap: {
    ...writes,
    repositoryWide: true,
    summary: "Propose first candidates from reverts, conventions and co-change",
    details: "Writes up to three candidates of each kind to context/candidate/. why quotes a commit or gives counts, " +
      "and refs are the commits and files to check. Running it again adds nothing that is there or was rejected.",
    flag: "decisions-bootstrap",
    params: {},
    load: (): Loaded<results.DecisionReceipt> => import("../memory/decisions_bootstrap.ts"),
  },
  decisions_check: {
    repositoryWide: true,
    group: "memory",
    summary: "Find decisions that are malformed, dead or out of date",
    details:
      "k is malformed (not read), format (read here, but not by Metatron), dead-scope, dead-ref, changed (cited " +
      "code differs from that at the decision's last commit) or lifecycle. unverified counts citations that this " +
      "clone's history cannot judge.",
    flag: "decisions-check",
    params: {},
    oneRoot: true,
    effects: ["git"],
    paged: { key: "findings", rows: 100 },
    load: (): Loaded<results.DecisionsCheckResult> => import("../memory/decisions_check.ts"),
  },
  get_decisions_for_context: {
    repositoryWide: true,
    group: "memory",
    summary: "The team's reviewed decisions for the code that you are about to change",
    details: "Serves up to 8 canonical decisions as numbered text, under a query id for submit_feedback.",
    mcp: ["get_decisions_for_context"],
    params: {
      file_path_or_area: { type: "string", required: true, min: 0, summary: "Paths, areas or symbol ids" },
      task_description: { type: "string", required: true, min: 0, summary: "What you are about to do" },
    },
    oneRoot: true,
    effects: ["git"],
    load: (): Loaded<results.DecisionsForContextResult> => import("../memory/decisions_for_context.ts"),
  },
  submit_candidate_decision: {
    ...writes,
    repositoryWide: true,
    summary: "Propose a rule; it binds nobody until a person promotes it",
    details: "Writes to context/candidate/ and replies with the id, or with that of a decision that already says it.",
    mcp: ["submit_candidate_decision"],
    params: {
      pattern: { type: "string", required: true, summary: "The rule" },
      scope: { ...scope, required: true, min: 0 },
      rationale: { ...rationale, required: true, min: 0 },
      confidence: { type: "string", summary: "low, medium or high" },
      keywords,
    },
    load: (): Loaded<results.DecisionReceipt> => import("../memory/submit_candidate.ts"),
  },
} as const satisfies Record<string, Verb>;
