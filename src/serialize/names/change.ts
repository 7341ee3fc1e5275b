// The wire names of the change verbs. `../names.ts` says how to read an entry.

const PAIRS = { pairs: "pair", first: "a", second: "b" } as const;

export const change = {
  test_gate: { tests_to_run: "t", untested_symbols: "u", scopes: "scope" },
  pr_context: {
    ".files": "file",
    "cochange.files": "f",
    symbols: "s",
    scopes: "scope",
    "tests.rows": "t",
    changed_symbols: "changed-symbols",
  },
  edit_check: { callers: "c", calls: "call" },
  history: { commits: "commit", commit_count: "commits" },
  cochange: { ...PAIRS, files: "f", pair_count: "pairs" },
  owners: { files: "f", shares: "a" },
  hotspots: { files: "f", top_complexity: "top_ccx", top_line: "top_l" },
  whereis: { hits: "hit", line: "l", kind: "kind", source: "t", on_head: "on-head" },
  stray_content: { refs: "ref", ref_count: "refs", files: "file", verdict: "v", name: "name" },
  merge_scout: {
    ...PAIRS,
    arms: "arm",
    arm_count: "arms",
    conflicts: "conflict",
    conflict_count: "conflicts",
    risks: "risk",
    risk_count: "risks",
  },
} as const;
