// The wire names of the orient verbs. `../names.ts` says how to read an entry.

const MAP = { ".files": "f", "files.symbols": "s", callees: "c" } as const;
const SIGNATURES = { "signatures.files": "f", "files.symbols": "d" } as const;

export const orient = {
  map: MAP,
  metrics: MAP,
  find: { ".files": "f", ranges: "b", related: "rel", words: "word", "words.files": "f", steps: "call" },
  for: { ...SIGNATURES, candidates: "cand", "candidates.kind": "k", rank: "r", score: "s" },
  pack_task: {
    ...SIGNATURES,
    bundles: "bundle",
    packet: "ctx",
    "callers.rows": "s",
    "tests.rows": "t",
    ".notes": "notes",
    "packet.notes": "notes",
    "notes.rows": "target",
  },
} as const;
