// The wire names of the quality verbs. `../names.ts` says how to read an entry.

export const quality = {
  quality_delta: {
    regressions: "r",
    regression_count: "regressions",
    kind: "kind",
    preexisting_worse: "preexisting-worse",
    new_symbol: "new-symbol",
  },
  quality_panel: { functions: "s", function_count: "functions", fired_count: "fam", lenses: "e", lens: "f" },
  clones: { groups: "group", members: "f", size: "n" },
  arch: { violations: "v", violation_count: "violations" },
  lint_rules: { rules: "rule", findings: "f", name: "name" },
  flags: {
    gates: "gate",
    gate_count: "gates",
    reads: "read",
    read_count: "reads",
    name: "name",
    kind: "kind",
    line: "l",
  },
  doc_drift: { documents: "doc", claims: "a", kind: "k", actual: "got", seen_at: "tgt" },
} as const;
