// The wire names of the memory verbs. `../names.ts` says how to read an entry.

const DECISIONS = { decisions: "decision" } as const;

export const memory = {
  notes: { ".notes": "notes", targets: "target" },
  decisions_check: { findings: "f", kind: "k" },
  decisions: DECISIONS,
  decision_propose: DECISIONS,
  decision_from_note: DECISIONS,
  decision_promote: DECISIONS,
  decision_reject: DECISIONS,
  decision_supersede: DECISIONS,
  decisions_from_feedback: DECISIONS,
  decisions_bootstrap: DECISIONS,
  get_decisions_for_context: DECISIONS,
  submit_candidate_decision: DECISIONS,
} as const;
