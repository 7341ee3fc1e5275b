// Ranks prose for a task: BM25 over whole documents, helped by their best section and their path.

import { eachTerm } from "../../base/terms.ts";
import { FileFlag, type Index, type IndexedFile } from "../../store/index.ts";
import { idf } from "../../rank/signals.ts";
import { STOP_TERMS } from "../../rank/stopwords.ts";

/** BM25's usual constants: how soon repeats stop counting, and how much length matters. */
const K1 = 1.2;
const B = 0.75;
/** A word of a heading counts this many times. */
const HEADING = 4;
/** A section of this many terms is of usual length. */
const SECTION_TERMS = 120;
const MOST_TERMS = 200;
/** A document that scores under this share of the best is not relevant. */
const LEAST_SHARE = 0.55;

/** A document, with the score of each of its sections that matched, by symbol number. */
export interface RankedDocument {
  file: IndexedFile;
  score: number;
  sections: Map<number, number>;
}

function termsOf(text: string): Set<number> {
  const terms = new Set<number>();
  eachTerm(text, 0, text.length, (term) => terms.size < MOST_TERMS && terms.add(term));
  return terms;
}

/** The relevant ones among some documents, best first. */
export function rankDocuments(index: Index, files: readonly IndexedFile[], task: string): RankedDocument[] {
  const sizes = index.column("terms");
  const documents = new Map(files.map((file) => {
    const length = sizes.subarray(file.firstSymbol, file.firstSymbol + file.symbolCount).reduce((a, b) => a + b, 0);
    return [file.number, { file, length, path: termsOf(file.path), score: 0, sections: new Map<number, number>() }];
  }));
  const usual = documents.values().reduce((sum, { length }) => sum + length, 0) / files.length || 1;
  const all = [...termsOf(task)];
  const keywords = all.filter((term) => !STOP_TERMS.has(term));
  for (const term of keywords.length > 0 ? keywords : all) {
    const postings = index.postings(term);
    const hits: { file: number; symbol: number; count: number; heads: boolean }[] = [];
    for (let at = 0; at < postings.length; at += 2) {
      const [symbol, packed] = [postings[at], postings[at + 1]];
      const count = (packed & 0xffff) + (packed >> 16 & 0xff) + (packed >> 24) * HEADING;
      const file = index.fileOf(symbol);
      if (documents.has(file)) hits.push({ file, symbol, count, heads: packed >> 24 > 0 });
    }
    const byFile = Map.groupBy(hits, ({ file }) => file);
    const weight = idf(byFile.size, files.length);
    for (const [file, own] of byFile) {
      const document = documents.get(file)!;
      const total = own.reduce((sum, { count }) => sum + count, 0);
      const share = total / (total + K1 * (1 - B + B * document.length / usual));
      document.score += weight * (share + (document.path.has(term) ? 0.5 : 0));
      for (const { symbol, count, heads } of own) {
        const inSection = count / (count + K1 * (1 - B + B * sizes[symbol] / SECTION_TERMS)) + (heads ? 0.7 : 0);
        document.sections.set(symbol, (document.sections.get(symbol) ?? 0) + weight * inSection);
      }
    }
  }
  const ranked = Array.from(documents.values(), ({ file, score, sections }) => {
    const aside = file.flags & (FileFlag.Test | FileFlag.Vendored | FileFlag.Generated) ? 0.5 : 1;
    return { file, score: (score + sections.values().reduce((a, b) => Math.max(a, b), 0)) * aside, sections };
  }).sort((a, b) => b.score - a.score || a.file.number - b.file.number);
  return ranked.filter(({ score }) => score > 0 && score >= ranked[0].score * LEAST_SHARE);
}
