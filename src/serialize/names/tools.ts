// The wire names of the verbs that were made for MCP, which mostly print whole names. `../names.ts` says how to read an entry.

const ITEM = {
  name: "name",
  kind: "kind",
  path: "file",
  line: "line",
  evidence: "evidence",
  start_line: "start_line",
  end_line: "end_line",
} as const;

export const tools = {
  find_symbol: ITEM,
  find_referencing_symbols: ITEM,
  fetch_body: ITEM,
  batch: { queries: "q", query: "q", query_count: "n", error: "err", duplicate_of: "dup-of" },
} as const;
