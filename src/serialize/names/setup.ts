// The wire names of the setup and indexing verbs. `../names.ts` says how to read an entry.

const SCAN = { findings: "f" } as const;

export const setup = {
  wrap: { recipes: "recipe" },
  install: { files: "f" },
  doctor: { checks: "c", check_count: "checks" },
  scan_skill: SCAN,
  scan_skills: SCAN,
  skipped: { files: "f" },
  index_out: { artifacts: "artifact" },
} as const;
