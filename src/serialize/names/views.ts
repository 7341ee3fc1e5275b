// The wire names of the views. `../names.ts` says how to read an entry.

export const views = {
  communities: { communities: "community", members: "member", bridges: "bridge", bridge_count: "bridges" },
  seams: { seams: "seam", edges: "edge", callee_location: "cp" },
  affected: { ".tests": "test", test_count: "tests", scopes: "scope" },
  exercises: { symbols: "s", depth: "d" },
} as const;
