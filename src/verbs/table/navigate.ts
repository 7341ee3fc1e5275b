import { PAGING } from "../page.ts";
import type * as results from "../results.ts";
import type { Loaded, Verb } from "../verb.ts";

const symbol = { type: "string", value: "SYM", required: true, summary: "Name, Type.member or FILE:NAME" } as const;

const max_tokens = { type: "integer", flag: "max-tokens", value: "N", min: 1, summary: "Trim to fit" } as const;

const EVIDENCE = `ev is the evidence: scip, scope, import, type, or name when nothing but the name matches. Rows that \
rest on a name come last, and by_name counts them. amb is the number of candidates that share a call. via names the base \
method that is called, which may dispatch to this override.`;

const FLOOR = "Counts are floors: reflection, string lookups and code outside the roots are not seen.";

const MAYBE =
  `unresolved counts the other lines that spell the name and may use it, so 0 means that a text search would \
find nothing more. <maybe> rows give the likeliest five, and --limit more. why is receiver (of unknown type), unbound (no \
scope defines it), library (the import or type may be ours), string, key, syntax (errors near it), unparsed, template, \
config, language (one that is not parsed), skipped (a file left out) or framework. unsearched counts text files that were \
not read. SYM may be a list, with commas.`;

const SEVERAL = "When SYM names several definitions, <def> rows list them.";

const PATH =
  `Each row but the first has the evidence for the step to it, and in site the line of the row above that makes \
it; passed means that it is read there, not called. A proven chain is preferred to a shorter one that rests on a name. \
A type stands for its members; from_defs and to_defs count an end's namesakes. \
reachable="0" means that none was found, and reverse_hops that there is one the other way.`;

const term = { type: "list", value: "STR", repeatable: true, cliOnly: true } as const;
const lines = { type: "integer", value: "N", max: 50 } as const;

const SEARCH = {
  in: {
    type: "string",
    flag: "grep-in",
    value: "code|any",
    choices: ["code", "any"],
    summary: "code leaves out comments and docs",
  },
  context: { ...lines, flag: "grep-context", summary: "Lines to show around each hit" },
  before: { ...lines, flag: "grep-before", cliOnly: true, summary: "Lines to show before each hit" },
  after: { ...lines, flag: "grep-after", cliOnly: true, summary: "Lines to show after each hit" },
  and: { ...term, flag: "and", summary: "Text that must be there too; repeatable" },
  not: { ...term, flag: "not", summary: "Text that must not be there; repeatable" },
  scope: {
    type: "string",
    flag: "grep-scope",
    choices: ["line", "file"],
    cliOnly: true,
    summary: "Where --and and --not look; line by default",
  },
} as const;

export const navigate = {
  expand: {
    group: "navigate",
    summary: "The source of definitions, with the signatures that they use",
    details:
      `SYM:A-B picks lines, counted from the definition's first. <b> holds a body from line l; sibs are the names \
beside it, inc the files that its file imports, <lead> its doc comment and decorators, <calls> and <types> the signatures \
of its callees and of the types in its own. A body that the budget (8000 tokens by default) cuts says which lines are shown, and next is the \
selector for the rest. When the whole file costs less, <src> holds that instead.`,
    flag: "expand",
    subject: "symbols",
    batchable: true,
    params: {
      symbols: { type: "list", value: "SYM[:A-B],…", required: true, summary: "Definitions to show" },
      max_tokens,
    },
    load: (): Loaded<results.ExpandResult> => import("../navigate/expand.ts"),
  },
  at: {
    group: "navigate",
    summary: "The definitions around a line",
    details: "Rows run from the outermost to the innermost, which sym and id name. l and el are first and last lines.",
    flag: "at",
    subject: "location",
    batchable: true,
    params: { location: { type: "string", value: "FILE:LINE", required: true, summary: "A line of an indexed file" } },
    load: (): Loaded<results.AtResult> => import("../navigate/at.ts"),
  },
  callers: {
    group: "navigate",
    summary: "Who calls a definition",
    details:
      `p is where the caller is defined and sites the lines of its calls; t="module" is a file's top level. Tests \
follow other code. In a long list, the callers in one test file share a row with its first sites; callers and folded count \
them, and any --limit gives each its own. ${EVIDENCE} framework="1" says that a framework calls it, and routes has the first four that it handles. other_uses counts references that are not calls, such as passing it as a callback: --uses \
lists them. A row holds the line of its first call. ${MAYBE} ${SEVERAL} ${FLOOR}`,
    flag: "callers",
    subject: "symbol",
    batchable: true,
    params: { symbol },
    paged: { key: "callers", rows: 100 },
    load: (): Loaded<results.CallersResult> => import("../navigate/callers.ts"),
  },
  callees: {
    group: "navigate",
    summary: "What a definition calls",
    details:
      `p is where the callee is defined and sites the lines of SYM that call it. Calls in the definitions inside \
SYM count; built-ins and outside libraries do not. ${EVIDENCE} ${SEVERAL} ${FLOOR}`,
    flag: "callees",
    subject: "symbol",
    batchable: true,
    params: { symbol },
    paged: { key: "callees", rows: 100 },
    load: (): Loaded<results.CalleesResult> => import("../navigate/callees.ts"),
  },
  uses: {
    group: "navigate",
    summary: "Every call, read, write, import, subtype and type mention of a definition",
    details:
      `role is call, read, write, import, extends or type; in_id is the definition around the use. A line counts \
once for each role, and its row holds its text. ${EVIDENCE} ${MAYBE} ${SEVERAL} ${FLOOR}`,
    flag: "uses",
    subject: "symbol",
    mcp: ["uses"],
    batchable: true,
    params: { symbol },
    paged: { key: "uses", rows: 100 },
    load: (): Loaded<results.UsesResult> => import("../navigate/uses.ts"),
  },
  impact: {
    group: "navigate",
    summary: "All that a change to a definition can reach, through any chain of calls",
    details:
      `The first step is any use of SYM or of its members; later steps are calls, functions passed as values, and uses of the variables that hold them. \
d is the number of steps and through the definition one step nearer. Nearer rows come first, and tests after other code. \
${EVIDENCE} ${MAYBE} ${SEVERAL} ${FLOOR}`,
    flag: "impact",
    subject: "symbol",
    mcp: ["impact"],
    batchable: true,
    params: {
      symbol,
      depth: { type: "integer", flag: "impact-depth", value: "N", min: 1, cliOnly: true, summary: "The most steps" },
    },
    paged: { key: "dependents", rows: 40 },
    load: (): Loaded<results.ImpactResult> => import("../navigate/impact.ts"),
  },
  path: {
    group: "navigate",
    summary: "The shortest chain of calls from one definition to another",
    details: PATH,
    flag: "path",
    subject: "ends",
    batchable: true,
    params: { ends: { type: "list", value: "A,B", required: true, min: 2, max: 2, summary: "Caller, callee" } },
    load: (): Loaded<results.PathResult> => import("../navigate/path.ts"),
  },
  path_between: {
    group: "navigate",
    summary: "The shortest chain of calls from one definition to another",
    details: PATH,
    mcp: ["path_between"],
    batchable: true,
    params: { from: { ...symbol, summary: "The caller" }, to: { ...symbol, summary: "The callee" } },
    load: (): Loaded<results.PathResult> => import("../navigate/path_between.ts"),
  },
  connect: {
    group: "navigate",
    summary: "The few calls that join several definitions, in either direction",
    details:
      `Each <g> holds terminals <t>, the definitions <s> between them, and calls <e> from f to t; dispatch marks the \
step from a base method to its override. Paths through tests, or with ev="name", are used only where nothing else joins. \
<unconnected> holds the terminals that have no other within the radius. A name with up to four definitions stands for all.`,
    flag: "connect",
    subject: "symbols",
    mcp: ["connect"],
    batchable: true,
    params: {
      symbols: { type: "list", value: "A,B,…", required: true, min: 2, max: 16, summary: "2 to 16 definitions" },
      radius: {
        type: "integer",
        flag: "connect-radius",
        value: "N",
        min: 1,
        max: 12,
        summary: "The longest path; 6 by default",
      },
    },
    load: (): Loaded<results.ConnectResult> => import("../navigate/connect.ts"),
  },
  lego: {
    group: "navigate",
    summary: "A type's contract and its implementors, before writing another",
    details:
      `<m> rows are the type's own signatures; required marks one with no body where others have one. extends names \
the types whose members it inherits. <impl> rows are its subtypes, however far down; through names the one between. ${FLOOR}`,
    flag: "lego",
    subject: "type",
    mcp: ["lego"],
    batchable: true,
    params: {
      type: { ...symbol, value: "TYPE", summary: "An interface, trait or base class" },
      limit: { ...PAGING.limit, cliOnly: true },
      offset: { ...PAGING.offset, cliOnly: true },
    },
    load: (): Loaded<results.LegoResult> => import("../navigate/lego.ts"),
  },
  around: {
    group: "navigate",
    summary: "A small map of the callers and callees around a definition",
    details:
      `k is 1 at the centre and halves with each step. rel is caller, callee, or sibling for one that shares a caller \
or callee with few others. <c> names a row's callees among the rows. Nothing is followed from a row with ev="name". total \
counts those that the fan-out or the budget (2500 tokens by default) withheld as well.`,
    flag: "around",
    subject: "symbol",
    batchable: true,
    params: {
      symbol,
      depth: { type: "integer", flag: "around-depth", value: "N", min: 1, max: 12, summary: "Steps; 2 by default" },
      fanout: {
        type: "integer",
        flag: "around-fanout",
        value: "N",
        min: 1,
        summary: "Neighbours of each; 32 by default",
      },
      max_tokens,
    },
    load: (): Loaded<results.AroundResult> => import("../navigate/around.ts"),
  },
  outline: {
    group: "navigate",
    summary: "The control flow of a function, or the definitions of a type or file",
    details:
      `Each line starts with its line, or lines, in the file. A function shows the lines on which control turns; … \
stands for the code between, with the calls that it makes. withheld counts the lines that the budget (6000 tokens by \
default) cut from the end.`,
    flag: "outline",
    subject: "symbols",
    batchable: true,
    params: {
      symbols: { type: "list", value: "SYM|FILE,…", required: true, summary: "Definitions or files" },
      max_tokens,
    },
    load: (): Loaded<results.OutlineResult> => import("../navigate/outline.ts"),
  },
  grep: {
    group: "navigate",
    summary: "Lines that hold some literal text, each with the definition around it",
    details:
      `Case matters; --regex takes patterns. hits counts lines. The product's code comes first, then tests and examples, prose and data, and \
all other text that is not ignored. unsearched counts files that are minified, too large, unreadable, or named like a \
store of keys. With --grep-in=code, suppressed counts the hits in comments, documents and data. <b> and <a> are \
the lines before and after a hit.`,
    flag: "grep",
    subject: "pattern",
    mcp: ["grep"],
    mcpJson: true,
    batchable: true,
    params: {
      pattern: { type: "string", value: "STR", required: true, summary: "Literal text" },
      regex: { type: "boolean", summary: "Read pattern as RE2; (?i) ignores case" },
      ...SEARCH,
      ...PAGING,
    },
    load: (): Loaded<results.GrepResult> => import("../navigate/grep.ts"),
  },
  regex: {
    group: "navigate",
    summary: "As --grep, for a regular expression; (?i) ignores case",
    details: "The syntax is RE2's: no look-around and no back-references. Each line that is not empty is matched " +
      "alone. The answer is that of --grep.",
    flag: "regex",
    subject: "pattern",
    params: {
      pattern: { type: "string", value: "PAT", required: true, summary: "A regular expression" },
      ...SEARCH,
      ...PAGING,
    },
    load: (): Loaded<results.GrepResult> => import("../navigate/regex.ts"),
  },
  deps: {
    group: "navigate",
    summary: "Imports between files: the most depended on, cycles, or one file's neighbours",
    details:
      `afferent counts the files that import a file, efferent those that it imports, and transitive all that it needs. \
ccd sums each code file's needs, itself included; acd is its mean, and nccd its ratio to a balanced tree's, so above 1 is \
more tangled than a tree. A <cycle> is a set of files that all reach each other, of which 12 are shown. Imports of types \
count. With FILE, rel says whether a row is imported by it or imports it, and l is the importer's line.`,
    flag: "deps",
    subject: "file",
    batchable: true,
    params: { file: { type: "string", value: "FILE", summary: "One file" } },
    paged: { key: "files", rows: 40 },
    load: (): Loaded<results.DepsResult> => import("../navigate/deps.ts"),
  },
  graph_query: {
    group: "navigate",
    summary: "A set of definitions by kind, file, complexity and calls",
    details:
      `E is all, name("SYM"), kind(E,K), cx(E,N), fanin(E,N), file(E,"REGEX"), callers(E[,DEPTH]), callees(E[,DEPTH]), \
and(E,E), or(E,E) or not(E,E), which is the difference. cx and fanin keep those with at least N; fanin counts proven \
callers. Rows with ev="name" depend on a call that is known by its name alone, and come last. ${FLOOR}`,
    flag: "graph-query",
    subject: "expr",
    batchable: true,
    params: {
      expr: { type: "string", value: "EXPR", required: true, summary: 'Such as callers(name("parse"),2)' },
      ...PAGING,
    },
    load: (): Loaded<results.GraphQueryResult> => import("../navigate/graph_query.ts"),
  },
  slice: {
    group: "navigate",
    summary: "Where a function sets and uses a variable, and where its value flows",
    details:
      `Without VAR it lists the variables; @FILE:LINE picks the one that the line sets. k is def, use or both, and t \
how: param, decl, assign, update, store (into a part of it), receiver, call, call-arg, return or read. b is the declaring \
line where variables share a name. A flow follows assignments: v is the variable, d its distance and f the line that led \
there. It stays inside the function, and does not see aliases, what a callee does to an argument, or what decides a branch.`,
    flag: "slice",
    subject: "symbol",
    mcp: ["slice"],
    oneRoot: true,
    batchable: true,
    params: {
      symbol: { ...symbol, value: "SYM[:VAR]", summary: "A function, or @FILE:LINE" },
      var: { type: "string", summary: "Omit it to list the variables" },
      flow: {
        type: "string",
        flag: "slice-flow",
        value: "back|fwd|both",
        choices: ["back", "fwd", "both"],
        summary: "Follow the value",
      },
      depth: {
        type: "integer",
        flag: "slice-depth",
        value: "N",
        min: 1,
        max: 32,
        summary: "Steps of flow; 8 by default",
      },
      limit: { ...PAGING.limit, cliOnly: true },
      offset: { ...PAGING.offset, cliOnly: true },
    },
    load: (): Loaded<results.SliceResult> => import("../navigate/slice.ts"),
  },
  from_trace: {
    group: "navigate",
    summary: "The definitions behind a stack trace or compiler error, and the innermost's body",
    details:
      `It reads Python, JavaScript, Java, Go, Rust, C#, Ruby and PHP traces, sanitizer, gdb and valgrind reports, and \
compiler errors, with paths from any machine. Frames run from the innermost. resolved_by is name when the definition has \
the frame's name and line when it only holds the line; named then gives the trace's name. moved means that the line lies \
elsewhere: the trace is of another version or of compiled code. outside counts frames in no indexed file, and <skipped> has \
the innermost of them. <unresolved> frames fit several files, or lie past a file's end. The budget is 2500 tokens by default.`,
    flag: "from-trace",
    subject: "trace",
    mcp: ["from_trace"],
    params: {
      trace: { type: "input", value: "FILE|-", required: true, summary: "The text of the trace" },
      budget_tokens: { ...max_tokens, flag: "token-budget" },
    },
    load: (): Loaded<results.TraceResult> => import("../navigate/from_trace.ts"),
  },
  recall: {
    group: "orient",
    summary: "What the repository's documents say about a task",
    details:
      `It ranks Markdown, reStructuredText and plain text, and prints whole documents, best first. One that would take \
most of what is left of the budget (8000 tokens by default) is given by its best sections, with their lines. total counts the \
relevant documents. Decisions are not among them: --decisions serves those.`,
    flag: "recall",
    subject: "task",
    mcp: ["memory_recall"],
    batchable: true,
    params: {
      task: { type: "string", value: "TASK", required: true, stdin: true, summary: "The topic, in words" },
      top_k: { type: "integer", flag: "top-k", value: "N", min: 1, summary: "Documents; 8 by default" },
      budget_tokens: max_tokens,
      token_budget: {
        ...max_tokens,
        flag: "token-budget",
        cliOnly: true,
        summary: "Withhold a larger answer, and exit 3",
      },
    },
    load: (): Loaded<results.RecallResult> => import("../navigate/recall.ts"),
  },
  mentions: {
    group: "navigate",
    summary: "The documents that name a definition in backticks",
    details:
      `mentions counts the spans of inline code that hold the name, and lines has the first 12 of their lines. Fenced \
blocks do not count. The match is by name: only a span that names another type's member is told apart.`,
    flag: "mentions",
    subject: "symbol",
    mcp: ["mentions"],
    mcpJson: true,
    batchable: true,
    params: { symbol },
    paged: { key: "documents", rows: 40 },
    load: (): Loaded<results.MentionsResult> => import("../navigate/mentions.ts"),
  },
  exemplar: {
    group: "orient",
    summary: "The best definition of a kind, or for a task, to imitate",
    details:
      `KIND is fn, method, class, struct, iface or var. The pick is product code that is tested, reused, documented, \
simple and of middling length; for a task, it is the best such among the closest matches. in counts its users and ccx is \
its cognitive complexity. low_confidence means that it matches the task poorly, or is the best of a poor field.`,
    flag: "exemplar",
    subject: "task",
    mcp: ["exemplar"],
    batchable: true,
    params: {
      kind: {
        type: "string",
        choices: ["fn", "method", "class", "cls", "struct", "iface", "var"],
        summary: "What to write",
      },
      task: { type: "string", value: "KIND|TASK", summary: "What it is to do" },
    },
    load: (): Loaded<results.ExemplarResult> => import("../navigate/exemplar.ts"),
  },
} as const satisfies Record<string, Verb>;
