// What a decision is, apart from how it is stored.

export const CONFIDENCES = ["low", "medium", "high"] as const;
export type Confidence = typeof CONFIDENCES[number];

/** The values of a file's `status` field. */
export const STATUSES = ["candidate", "canonical", "superseded", "deprecated"] as const;
export type StatedStatus = typeof STATUSES[number];
export type Status = StatedStatus | "rejected";

/** The folders of a store. Metatron reads the first two. */
export const SHELVES = ["decisions", "candidate", "rejected"] as const;
export type Shelf = typeof SHELVES[number];

/** Something wrong in a file that people edit. */
export interface Flaw {
  line: number;
  why: string;
}

/** A flaw, and the workspace path of its file. */
export interface Problem extends Flaw {
  path: string;
}

/** What a decision's file says. */
export interface Content {
  /** As `normalizeScope` leaves it: empty for everywhere. */
  scope: string;
  confidence: Confidence;
  status?: StatedStatus;
  title?: string;
  pattern: string;
  rationale: string;
  refs: string[];
  supersedes: string[];
  /** The `wordHashes` of its pattern, rationale, title and keywords. */
  words: Uint32Array;
}

/** A folder of decisions, and the part of the tree that it governs. Paths are workspace paths. */
export interface Store {
  /** The folder that holds `context.md`. Scopes and source refs start here. */
  base: string;
  /** The folder that holds the shelves. */
  folder: string;
  gate: "pr" | "candidates";
}

export interface Decision {
  /** Its file's name without `.md`. */
  id: string;
  path: string;
  store: Store;
  shelf: Shelf;
  /** What follows from its folder, its `status` field and other decisions' `supersedes`. */
  status: Status;
  /** The `fingerprint` of its file. */
  print: number;
  content: Content;
}

/** What someone proposes. */
export interface Draft {
  /** The words for its id, when the pattern's first ones would say little. */
  name?: string;
  pattern: string;
  rationale: string;
  scope: string;
  confidence?: Confidence;
  refs?: readonly string[];
  keywords?: readonly string[];
}

/** Whether a line is one of those that git leaves around a merge conflict. */
export function isConflictMarker(line: string): boolean {
  return /^(?:(?:<{7}|>{7}|\|{7})(?: |$)|={7}$)/.test(line);
}

/** One line that names a problem, for stderr. */
export function describeProblem({ path, line, why }: Problem): string {
  return `${path}:${line}: ${why}`;
}
