// What the text of a region says about a task.

import { eachTerm } from "../base/terms.ts";
import { phrasesOf, shingles } from "./phrases.ts";
import type { Region } from "./segments.ts";
import type { Signals } from "./signals.ts";
import type { Task } from "./task.ts";

// These only weigh a line, so a near miss in some language costs little.
const IMPORT = /^\s*(?:import|from \S+ import|use|using|require|#include|\} from)\b/;
const COMMENT = /^\s*(?:\/\/|\/\*|\*|# |"""|<!--)/;
const BRANCH = /\b(?:if|elif|else|unless|case|match|switch)\b/;
const STRING = /["'`]/;

export const isImport = (line: string): boolean => IMPORT.test(line);

const NOTHING = {
  ...{ line: 0, matching: 0, identifier: 0, rareWord: 0, phrase: 0, quoted: 0 },
  ...{ imports: 0, comments: 0, branches: 0, strings: 0, entries: 0, bare: 0, width: 0, depth: 0 },
};

export interface Reading {
  readonly signals: typeof NOTHING;
  /** All its terms. */
  readonly terms: ReadonlySet<number>;
  /** Those that the task has too. */
  readonly found: readonly number[];
  /** The line with the most of the title, imports aside. */
  readonly bestLine: number | undefined;
}

/** A function that reads a region, given its file's lines. */
export function readerFor({ terms: asked, titleWeight }: Signals, task: Task) {
  const { pairs, runs } = phrasesOf(task);
  return ({ first, last }: Region, texts: readonly string[]): Reading => {
    const signals = { ...NOTHING };
    const terms = new Set<number>();
    const found: number[] = [];
    const inLine: number[] = [];
    let words = 0;
    let best: { line: number; weight: number } | undefined;
    const shingle = shingles((pair, run) => {
      if (pairs.has(pair)) signals.phrase = 1;
      if (runs.has(run)) signals.quoted += (1 - signals.quoted) / 3;
    });
    const take = (hash: number) => {
      shingle(hash);
      terms.add(hash);
      words++;
      const stats = asked.get(hash);
      if (!stats) return;
      if (!found.includes(hash)) found.push(hash);
      if (stats.term.identifier) signals.identifier = Math.max(signals.identifier, Math.min(1, stats.weight / 5));
      if (!stats.term.title || inLine.includes(hash)) return;
      inLine.push(hash);
      signals.rareWord = Math.max(signals.rareWord, Math.min(1, stats.trust) / (stats.files || 1) ** 0.35);
    };
    const perLine = 1 / (last - first + 1);
    for (let line = first; line <= last; line++) {
      const text = texts[line] ?? "";
      words = inLine.length = 0;
      eachTerm(text, 0, text.length, take);
      if (inLine.length > 0) {
        const weight = inLine.reduce((sum, hash) => sum + asked.get(hash)!.weight, 0);
        signals.line = Math.max(signals.line, Math.min(1, weight / titleWeight));
        signals.matching += perLine;
        if (weight > (best?.weight ?? 0) && !isImport(text)) best = { line, weight };
      }
      signals.width += perLine * Math.min(words, 12) / 8;
      if (words === 0) signals.bare += perLine;
      else if (isImport(text)) signals.imports += perLine;
      else if (COMMENT.test(text)) signals.comments += perLine;
      else {
        if (BRANCH.test(text)) signals.branches += perLine;
        if (STRING.test(text)) signals.strings += perLine;
        if (text.endsWith(",")) signals.entries += perLine;
      }
    }
    signals.depth = Math.log1p(Math.max(0, texts[first].search(/\S/))) / 3;
    return { signals, terms, found, bestLine: best?.line };
  };
}
