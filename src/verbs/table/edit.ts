import { PAGING } from "../page.ts";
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
  rename_symbol: {
    group: "edit",
    summary: "Rename a definition and its resolved uses; lists what it left",
    details: "It also renames declarations, overrides, overloads, imports and notes, in all files or none. " +
      "leftovers counts the <maybe> lines, which may be uses and were not changed: check each. <mention> is a " +
      "comment, string or document that keeps the old name, and <review> a canonical decision that names it. " +
      "outside counts the files beyond the root that spell it. Refused, with nothing written: an invalid or taken " +
      "name, a capture by another scope, and a name that a library, a framework or the language fixes.",
    flag: "rename",
    subject: "symbol",
    mcp: ["rename_symbol"],
    params: {
      symbol,
      to: { type: "string", flag: "to", value: "NAME", required: true, summary: "The new name" },
      dry_run: { type: "boolean", flag: "dry-run", summary: "Print a diff and write nothing" },
      file: options.file,
    },
    effects: ["write", "destructive"],
    oneRoot: true,
    load: (): Loaded<results.RenameResult> => import("../edit/rename.ts"),
  },
  safe_delete: {
    group: "edit",
    summary: "Say whether a definition can go, and what would die with it",
    details: "It writes nothing. verdict is safe, tests (only tests use it), used, or unsure: there is a <maybe> or " +
      "a guess, other projects may use it (public), or something may call it unseen (kept says what). <use> rows " +
      "include the uses of its members, and <dies> rows are in use only through it.",
    flag: "safe-delete",
    subject: "symbol",
    params: { symbol, file: options.file, ...PAGING },
    batchable: true,
    load: (): Loaded<results.SafeDeleteResult> => import("../edit/safe_delete.ts"),
  },
  dead_code: {
    group: "edit",
    summary: "List what no entry point, route, public interface or test reaches",
    details: "<dead> rows are functions, methods, types and module variables that nothing reaches; chained ones are " +
      "used by other dead code. <test_only> rows are reached from tests alone. A name that live code or any text " +
      "file spells counts as used, as does what a framework, a decorator or a library's base class may call, so the " +
      "list is a floor. Fields are not judged.",
    flag: "dead-code",
    params: {
      public: { type: "boolean", flag: "public", summary: "Judge a library's public definitions too" },
      ...PAGING,
    },
    repositoryWide: true,
    batchable: true,
    load: (): Loaded<results.DeadCodeResult> => import("../edit/dead_code.ts"),
  },
} as const satisfies Record<string, Verb>;
