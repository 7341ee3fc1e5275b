// The tools of `--mcp-tools=core`, described for a model that has never heard of ripwire.

import type { VerbName } from "../verbs/ask.ts";

/** How a core tool is listed. */
export interface CoreTool {
  /** It stands in for the verb's summary, in the full list too. */
  description: string;
  /** The arguments that the core list shows. The others still work. */
  shown: readonly string[];
}

/** The core tools, in the order listed. `batch` reaches most of the other tools that read. */
export const CORE_TOOLS: ReadonlyMap<string, CoreTool> = new Map(Object.entries(
  {
    find: {
      description: "Search the repository's code for a task, in place of several greps and file reads. Give a " +
        "sentence, keywords, a name or a whole issue. Returns the numbered lines to read, likeliest file first, and " +
        "the files and tests that may change with them.",
      shown: ["task", "brief", "budget_tokens"],
    },
    fetch_body: {
      description: "The source of one function, class or other definition, without reading its whole file.",
      shown: ["symbol", "start_line", "end_line"],
    },
    uses: {
      description: "Every call, import, read and write of a definition, each with its line of code. Unlike a text " +
        "search, it leaves out comments and other things of the same name.",
      shown: ["symbol", "limit", "offset"],
    },
    impact: {
      description: "Before you change a definition: the code and tests that depend on it, directly or through calls.",
      shown: ["symbol", "limit", "offset"],
    },
    grep: {
      description: "Lines that hold some text, or match a regular expression, each with the definition around it.",
      shown: ["pattern", "regex", "limit", "offset"],
    },
    edit_check: {
      description: "After you change or remove a definition: the callers that no longer fit it, compared with HEAD.",
      shown: ["symbol"],
    },
    test_gate: {
      description: "After your edits: the tests that reach the uncommitted changes, best first, with their commands.",
      shown: ["files", "limit"],
    },
    batch: {
      description: "Up to 16 questions in one call. It also reaches callers, callees, outline (symbols), routes and " +
        "the other verbs listed.",
      shown: ["queries"],
    },
  } satisfies Partial<Record<VerbName, CoreTool>>,
));
