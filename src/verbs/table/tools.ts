import { PAGING } from "../page.ts";
import type * as results from "../results.ts";
import type { Loaded, Verb } from "../verb.ts";

const NEIGHBOUR_PARAMS = {
  symbol: { type: "string", value: "SYM", required: true, summary: "One definition" },
  ...PAGING,
} as const;

export const tools = {
  find_symbol: {
    group: "navigate",
    summary: "A definition with its callers and callees, and handles for fetch_body",
    details:
      `calledBy and calls list 40 definitions each by default; one page covers both. evidence is how the call is \
known, and rows that rest on a name alone come last; ambiguous means that the call has other candidates. Calls made by \
reflection or from outside the roots are not seen.`,
    mcp: ["find_symbol"],
    mcpJson: true,
    batchable: true,
    params: NEIGHBOUR_PARAMS,
    load: (): Loaded<results.FindSymbolResult> => import("../tools/find_symbol.ts"),
  },
  find_referencing_symbols: {
    group: "navigate",
    summary: "Who calls a definition, with handles for fetch_body",
    details: "The same as find_symbol, without the callees.",
    mcp: ["find_referencing_symbols"],
    mcpJson: true,
    batchable: true,
    params: NEIGHBOUR_PARAMS,
    load: (): Loaded<results.FindReferencingResult> => import("../tools/find_referencing_symbols.ts"),
  },
  fetch_body: {
    group: "navigate",
    summary: "The source of one definition, instead of reading its file",
    details:
      `body runs from the definition's first token to its end, without its decorators or doc comment, and has LF \
line endings. Once its file has changed, a handle is refused and the retry is the new one.`,
    subject: "symbol",
    mcp: ["fetch_body"],
    mcpJson: true,
    batchable: true,
    params: {
      symbol: { type: "string", value: "SYM", summary: "One definition" },
      handle: { type: "string", summary: "From find_symbol, in place of symbol" },
      start_line: { type: "integer", min: 1, summary: "1 is the body's first" },
      end_line: { type: "integer", min: 1, summary: "Inclusive" },
    },
    load: (): Loaded<results.FetchBodyResult> => import("../tools/fetch_body.ts"),
  },
  batch: {
    group: "navigate",
    summary: "Up to 16 read queries in one call",
    details:
      `A query is a line such as callers:parse or path_between:main,parse; # starts a comment. Each <q> holds its \
verb's usual answer: i counts from 0, ok="0" comes with err and perhaps retry, and <dup-of q> stands for an answer \
already given. Queries past cap are not run, and the batch says capped="1".`,
    flag: "batch",
    subject: "lines",
    mcp: ["batch"],
    params: {
      lines: { type: "input", value: "FILE|-", cliOnly: true, summary: "A verb:argument on each line" },
      queries: { type: "queries", summary: "Each is a verb and its arguments" },
    },
    effects: ["git"],
    load: (): Loaded<results.BatchResult> => import("../tools/batch.ts"),
  },
} as const satisfies Record<string, Verb>;
