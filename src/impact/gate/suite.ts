// The tests of a workspace, and what belongs to one without a reference between them.

import { remember } from "../../base/collections.ts";
import { Flag } from "../../base/model.ts";
import { dirname, inside } from "../../base/path.ts";
import { isCode, isTestCode } from "../../graph/symbols.ts";
import { symbolAt } from "../../graph/walk.ts";
import { occurrences } from "../../history/lines.ts";
import { stem } from "../../languages/common/runners.ts";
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

/** What stands before a name in an annotation that gives a test its arguments. */
const PROVIDED = /[@[]\w*(?:Source|[dD]ataProvider\w*|Data)\b|\bdataProvider\s*=/;

/** By corpus and language. Few files have such an annotation, and a wide change asks about every helper. */
const annotated = new WeakMap<Corpus, Map<string, { file: IndexedFile; lines: string }[]>>();

/** The files that have a name on a line with such an annotation. */
function annotating(corpus: Corpus, language: string, name: string): IndexedFile[] {
  if (!annotated.has(corpus)) annotated.set(corpus, new Map());
  const all = remember(
    annotated.get(corpus)!,
    language,
    () =>
      corpus.holding(["source", "data", "provider"]).flatMap((file) => {
        const text = file.language === language ? corpus.text(file.path) : "";
        return PROVIDED.test(text)
          ? { file, lines: text.split("\n").filter((line) => PROVIDED.test(line)).join() }
          : [];
      }),
  );
  return all.filter(({ lines }) => lines.includes(name)).map(({ file }) => file);
}

/** The tests that take their arguments from a helper: they name it in an annotation, or share its name. */
export function providedBy(corpus: Corpus, { name, kind, file: home, parent }: Sym): number[] {
  if (kind === "module") return [];
  const twins = corpus.index.named(name).filter((twin) => twin.parent === parent && twin.flags & Flag.TestCase);
  const naming = annotating(corpus, home.language, name).flatMap((file) => {
    const text = corpus.text(file.path);
    return occurrences(text, name)
      .filter((offset) => PROVIDED.test(text.slice(Math.max(text.lastIndexOf("\n", offset), offset - 200, 0), offset)))
      .map((offset) => symbolAt(corpus.index, file, offset));
  });
  return [...twins, ...naming.filter(isTestCode)].map(({ number }) => number);
}

/** The tests that a stored result, such as a snapshot, belongs to: it is named after them, in or below their folder. */
export function ownersOf(suite: readonly TestFile[], path: string): TestFile[] {
  return suite.filter((test) => {
    const names = inside(dirname(test.path), path)?.split(/\/|__/) ?? [];
    return test.path !== path && isTestPath(test.path) &&
      names.some((name) => `${name}.`.startsWith(`${stem(test.path)}.`));
  });
}
