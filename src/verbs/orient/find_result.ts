// The result of `--find`.

import type { DecisionList, NoteRow } from "../../memory/join.ts";
import type { CallChain } from "./find_chain.ts";

/** Lines of a file, as they are there. */
export interface LineRange {
  start_line: number;
  end_line: number;
  /** When the definition that they end in goes on and no more of it is shown: its last line. */
  continues_to?: number;
  text: string;
}

/** A file that is likely to change, with the lines that matter. */
export interface FoundFile {
  path: string;
  line_count: number;
  /** What ties it to the files above it. */
  reason?: string;
  notes?: (NoteRow & { symbol_name?: string })[];
  ranges: LineRange[];
}

/** A file that may change too, with one line of it. */
export interface RelatedFile {
  path: string;
  line?: number;
  /** That it changes, in a brief answer. */
  chance?: number;
  /** The function that holds the line, in a brief answer. */
  definition?: { name: string; start_line: number; end_line: number };
  reason?: string;
  text?: string;
}

/** Where a rare word of the task occurs in indexed files. */
export interface WordUses {
  word: string;
  file_count: number;
  /** Every line that has it is in an excerpt or listed here. */
  complete: boolean;
  /** The lines that no excerpt shows, and how many `more` a file has. `text` is the first of them. */
  files: { path: string; lines: number[]; more?: number; text?: string }[];
}

/** The places for a task, best first. */
export interface FindResult {
  task: string;
  /** The chance that one of the first five files is one to change. */
  confidence: number;
  /** There are no excerpts: `related` has the likely files, and `words` the other source files that have a word. */
  brief?: true;
  advice?: string;
  /** Words of the task that no indexed file has. */
  absent?: string[];
  chain?: CallChain;
  files: FoundFile[];
  related: RelatedFile[];
  less_likely: string[];
  words: WordUses[];
  tests: string[];
  decisions?: DecisionList;
}
