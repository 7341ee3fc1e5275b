// What a row of the verb table is. It is a separate file so that a verb can name these types without a cycle.

import type { Answer } from "../base/answer.ts";
import type { Workspace } from "../workspace/workspace.ts";

/** One question of a batch: a verb's name beside its arguments. */
export interface Query {
  readonly verb: string;
  readonly [argument: string]: unknown;
}

/** One argument of a verb. Its key in the row is its name in the library and over MCP. */
export interface Param {
  /**
   * `list` is strings and `integers` numbers, comma-separated on the command line. `scores` is a number for each key,
   * there `KEY:N,KEY:N`. `input` is text that the command line reads from FILE or `-`.
   */
  type: "string" | "integer" | "boolean" | "list" | "integers" | "scores" | "queries" | "input";
  summary: string;
  /** Its own flag, without dashes. The row's `subject` needs none; any other without one is not on the command line. */
  flag?: string;
  /** The placeholder in help, such as `SYM`. */
  value?: string;
  required?: boolean;
  /** The least value of an integer, or length of a list. A required string may be empty only when this is 0. */
  min?: number;
  max?: number;
  choices?: readonly string[];
  /** For a list: its flag is given once for each item, so that an item may hold commas. */
  repeatable?: boolean;
  /** For a string: `-` on the command line reads it from stdin. */
  stdin?: boolean;
  /** It is not offered over MCP, as with any that names a file outside the roots. */
  cliOnly?: boolean;
}

/** What a verb needs beyond reading the roots and writing the cache. */
export type Effect = "git" | "write" | "destructive";

/** The question that a verb answers; `--help` groups by it. */
export type Group = "orient" | "navigate" | "change" | "memory" | "quality" | "edit" | "setup";

/** Lets a verb call other verbs. It is passed in, since importing the table from a verb would be a cycle. */
export interface Peers {
  readonly verbs: Readonly<Record<string, Verb>>;
  /** Whether the answer's credentials will be masked. */
  readonly redacts: boolean;
  /** Gives the other verb's result, with whole names. */
  ask(name: string, args: Readonly<Record<string, unknown>>): Promise<Answer>;
}

/** The one export of a verb's file. Arguments arrive validated against the row. */
export interface VerbModule<Result extends object = object> {
  run(workspace: Workspace, args: never, peers: Peers): Answer<Result> | Promise<Answer<Result>>;
}

/** What a row's `load` returns. It is written out in each row, so that the package's types need no inference. */
export type Loaded<Result extends object> = Promise<VerbModule<Result>>;

/** A row of the verb table. Flags, help, completions, MCP schemas, `batch` and the reference derive from it. */
export interface Verb {
  group: Group;
  /** One line that says when to reach for it. */
  summary: string;
  /** For `--help=VERB`: what the answer's attributes mean, and where its evidence ends. */
  details: string;
  /** The flag that picks it, without dashes; the empty string for the default verb. */
  flag?: string;
  /** A word in first position that picks it, as in `ripwire wrap claude`. */
  command?: string;
  /** The parameter that takes the flag's value, or the word after the command. */
  subject?: string;
  /** Its MCP name, then any unlisted aliases. */
  mcp?: readonly string[];
  /** Its MCP reply is JSON instead of XML. */
  mcpJson?: boolean;
  params: Readonly<Record<string, Param>>;
  effects?: readonly Effect[];
  oneRoot?: boolean;
  /** Started in a subfolder of a repository, it works on the whole repository. */
  repositoryWide?: boolean;
  /** It may be a query of `batch`. */
  batchable?: boolean;
  /**
   * The verb returns every row in the list under `key`, and is paged for it: it gains `limit` and `offset`, and shows
   * `rows` by default.
   */
  paged?: { key: string; rows: number };
  load(): Promise<VerbModule>;
}
