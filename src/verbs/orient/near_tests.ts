// The tests closest to a few symbols. The test gate follows every path, at a cost that grows with the repository; a packet
// has room for a few rows, so this walk stops early.

import { Flag } from "../../base/model.ts";
import { overridden } from "../../graph/walk.ts";
import { Corpus } from "../../impact/corpus.ts";
import { isTestPath, testCommands } from "../../impact/runners.ts";
import type { Sym } from "../../store/index.ts";
import type { SearchContext } from "./ranked.ts";

/** A test file. */
export interface TestRow {
  path: string;
  /** The references between it and the symbol in `of`. */
  hops?: number;
  of?: string;
  why?: "words";
  /** Its case that matches the task best. */
  name?: string;
  run?: string;
}

const MOST_HOPS = 4;
const OPENED_EACH = 25;
const MOST_ROWS = 6;
const BY_WORDS = 2;

interface Near {
  file: number;
  weight: number;
  hops?: number;
  of?: Sym;
}

function reaching({ index, measures: { usage } }: SearchContext, focus: readonly Sym[]): Map<number, Near> {
  const near = new Map<number, Near>();
  focus.forEach((of, place) => {
    const queue = new Map([of.number, ...overridden(index, of.number)].map((start) => [start, 0]));
    const seen = new Set<number>();
    for (const [at, hops] of queue) {
      const file = index.fileOf(at);
      const runs = index.column("flags")[at] & Flag.TestCase || (usage.isTest(at) && isTestPath(index.file(file).path));
      if (runs && !seen.has(file)) {
        seen.add(file);
        const known = near.get(file) ?? { file, weight: 0, hops, of };
        near.set(file, { ...known, weight: known.weight + 2 ** -hops / (place + 1) });
      }
      if (runs || hops === MOST_HOPS) continue;
      for (const { from, evidence } of usage.users(at)) {
        if (evidence === "name" || queue.has(from)) continue;
        if (queue.size < OPENED_EACH || (usage.isTest(from) && queue.size < OPENED_EACH * 8)) queue.set(from, hops + 1);
      }
    }
  });
  return near;
}

/** The test files that reach the symbols or match the task, best first. */
export function nearestTests(found: SearchContext, focus: readonly Sym[]): Near[] {
  const { index, files: { signals, tests } } = found;
  const near = reaching(found, focus);
  if (focus.length > 0) {
    for (const file of tests.filter((one) => isTestPath(index.file(one).path)).slice(0, BY_WORDS)) {
      if (!near.has(file)) near.set(file, { file, weight: 0 });
    }
  }
  const words = signals.column("symbol");
  const worth = ({ file, weight }: Near) => weight + words[file] / 2;
  return [...near.values()].sort((a, b) => worth(b) - worth(a) || a.file - b.file);
}

/** The best rows, and how many test files were found. */
export function testsNear(found: SearchContext, focus: readonly Sym[]): { rows: TestRow[]; total: number } {
  const { workspace, index, files: { signals } } = found;
  const near = nearestTests(found, focus);
  const best = near.slice(0, MOST_ROWS);
  const corpus = new Corpus(workspace, index);
  const flags = index.column("flags");
  const rows = best.map(({ file, hops, of }): TestRow => {
    const { path, firstSymbol, symbolCount } = index.file(file);
    let test = firstSymbol;
    for (let at = test + 1, most = 0; at < firstSymbol + symbolCount; at++) {
      if (flags[at] & Flag.TestCase && signals.symbols[at] > most) most = signals.symbols[test = at];
    }
    const project = corpus.projectOf(path);
    const name = test === firstSymbol ? undefined : index.symbol(test).name.slice(0, 80);
    const run = testCommands(project.path, project.files)?.file;
    return { path, hops, of: of?.name, why: of ? undefined : "words", name, run };
  });
  return { rows, total: near.length };
}
