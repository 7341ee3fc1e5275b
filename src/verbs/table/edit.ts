import type * as results from "../results.ts";
import type { Loaded, Param, Verb } from "../verb.ts";

const symbol = { type: "string", value: "SYM", required: true, summary: "The definition" } as const satisfies Param;
const payload = { type: "input", flag: "edit-payload", required: true } as const;
const lines = { ...payload, summary: "Whole lines, with their indentation" } as const satisfies Param;
const options = {
  file: { type: "string", flag: "edit-target-file", value: "FILE", summary: "Its file, if the name is ambiguous" },
  force: { type: "boolean", flag: "force", summary: "Write even if it adds a syntax error" },
} as const satisfies Record<string, Param>;

const shared = {
  group: "edit",
  details: "span is the byte range of the new file that holds the payload, and stale_index the index from before. " +
    "The payload takes the file's line endings and is otherwise verbatim; encoding, BOM and mode survive. Refused, " +
    "with the file unchanged: an unknown or ambiguous symbol, a file outside the root, an empty payload, " +
    "a symbol whose end a syntax error or a merge conflict hides, and, " +
    "unless forced, one that adds a syntax error, displaces a definition or leaves one without a body.",
  subject: "symbol",
  mcpJson: true,
} as const;

export const edit = {
  replace_symbol_body: {
    ...shared,
    summary: "Replace a whole definition; its decorators and doc comment stay",
    flag: "replace-symbol-body",
    mcp: ["replace_symbol_body"],
    params: { symbol, new_body: { ...payload, summary: "From its first token (export too) to its end" }, ...options },
    effects: ["write", "destructive"],
    load: (): Loaded<results.EditReceipt> => import("../edit/replace.ts"),
  },
  insert_before_symbol: {
    ...shared,
    summary: "Insert text above a definition and its decorators",
    flag: "insert-before-symbol",
    mcp: ["insert_before_symbol"],
    params: { symbol, text: lines, ...options },
    effects: ["write"],
    load: (): Loaded<results.EditReceipt> => import("../edit/insert_before.ts"),
  },
  insert_after_symbol: {
    ...shared,
    summary: "Insert text below a definition",
    flag: "insert-after-symbol",
    mcp: ["insert_after_symbol"],
    params: { symbol, text: lines, ...options },
    effects: ["write"],
    load: (): Loaded<results.EditReceipt> => import("../edit/insert_after.ts"),
  },
} as const satisfies Record<string, Verb>;
