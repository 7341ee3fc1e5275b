// The tests of a workspace.

import { Flag } from "../../base/model.ts";
import { isCode } from "../../graph/symbols.ts";
import { FileFlag, type IndexedFile, type Sym } from "../../store/index.ts";
import type { Corpus } from "../corpus.ts";
import { isTestPath } from "../runners.ts";

export interface TestFile {
  readonly path: string;
  /** Undefined for a test in a language that is not indexed. */
  readonly file: IndexedFile | undefined;
  /** The numbers of its test cases. */
  readonly cases: readonly number[];
}

/** Whether a case runs only in the subclasses of its class, which is abstract. */
export function isInherited(corpus: Corpus, { parent, file }: Sym): boolean {
  const { index } = corpus;
  if (!index.edgesInto(parent).some(({ role }) => role === "extends")) return false;
  const { leadStart, bodyStart } = index.definition(parent);
  return /\babstract\s/.test(corpus.text(file.path).slice(leadStart, bodyStart));
}

/** The files that a runner would run: those with test cases in them, source files included, and those named as tests. */
export function suiteOf(corpus: Corpus): TestFile[] {
  const { index } = corpus;
  const flags = index.column("flags");
  return index.paths().flatMap((path) => {
    const file = index.fileAt(path);
    if (file && (file.flags & FileFlag.Vendored || !isCode(file))) return [];
    const cases: number[] = [];
    for (let i = 0; file && i < file.symbolCount; i++) {
      if (flags[file.firstSymbol + i] & Flag.TestCase) cases.push(file.firstSymbol + i);
    }
    const named = isTestPath(path) && (!file || (file.flags & FileFlag.Test) !== 0);
    return cases.length > 0 || named ? { path, file, cases } : [];
  });
}
