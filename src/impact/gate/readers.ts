// The code that reads a file with no edge to it: by its name, by a pattern or by its folder.

import { ancestors, basename, dirname, extname, inside, join } from "../../base/path.ts";
import { occurrences } from "../../history/lines.ts";
import { symbolAt } from "../../graph/walk.ts";
import { profileOf } from "../../languages/profiles.ts";
import { FileFlag, type IndexedFile, type Sym } from "../../store/index.ts";
import type { Corpus } from "../corpus.ts";

/** A wildcard, or a hole in a format string. */
const HOLE = /\*\*\/|\*+|[$#]?\{[^{}]*\}|%[sdv]/;
const PATH_PART = /[^\s"'`(),;=<>|]/;
/** A comment that the compiler acts on. */
const DIRECTIVE = /^\s*\/\/\w+:\w/;
/** How many of the folders above a file are looked for. */
const FOLDERS = 3;

interface Written {
  readonly file: IndexedFile;
  readonly offset: number;
  readonly path: string;
}

/** The paths in strings and directives that hold a word. */
function pathsWith(corpus: Corpus, word: string): Written[] {
  return corpus.memo(pathsWith, word, () => findPaths(corpus, word, () => true));
}

/** `isWanted` is asked before a file is scanned for its strings, which is the slow part. */
function findPaths(corpus: Corpus, word: string, isWanted: (path: string) => boolean): Written[] {
  return corpus.holding([word]).flatMap((file) => {
    const text = corpus.text(file.path);
    return occurrences(text, word).flatMap((offset) => {
      let [start, end] = [offset, offset + word.length];
      while (start > 0 && PATH_PART.test(text[start - 1])) start--;
      while (end < text.length && PATH_PART.test(text[end])) end++;
      const path = text.slice(start, end);
      if (!isWanted(path)) return [];
      const isPath = (corpus.stringsIn(file)[offset] ?? " ") !== " "
        ? /["'`]/.test(text[start - 1]) || /["'`]/.test(text[end] ?? "")
        : DIRECTIVE.test(text.slice(text.lastIndexOf("\n", offset) + 1, offset));
      return isPath ? { file, offset, path } : [];
    });
  });
}

/** Whether a written path can mean a file or a folder above it: from its writer's folder, or else from any folder. */
function canMean({ file, path: written }: Written, path: string): boolean {
  const relative = /^\.\.?\//.test(written);
  const spellings = [written.replace(/^(?:\.{0,2}\/|\w+:)+/, ""), join(dirname(file.path), written)];
  return spellings.some((spelling, at) => {
    const pattern = spelling.replace(/\/$/, "").split(HOLE).map(RegExp.escape).join(".*");
    const start = at === 0 && !(relative && HOLE.test(written)) ? "(?:^|/)" : "^";
    return new RegExp(`${start}${pattern}(?:$|/|\\.\\w+$)`).test(path);
  });
}

function symbolsAt({ index }: Corpus, places: readonly Written[]): Sym[] {
  return places.map(({ file, offset }) => symbolAt(index, file, offset));
}

/** The code that loads a source file by a pattern, as `import.meta.glob` or an import of a template string does. */
export function loadersOf(corpus: Corpus, path: string): Sym[] {
  const folders = ancestors(dirname(path)).filter(Boolean).slice(0, FOLDERS);
  const isPattern = (written: string) => /^\.\.?\//.test(written) && HOLE.test(written);
  const patterns = folders.map(basename)
    .flatMap((word) => corpus.memo(loadersOf, word, () => findPaths(corpus, word, isPattern)));
  return symbolsAt(corpus, patterns.filter((one) => one.file.path !== path && canMean(one, path)));
}

/** The code that names a data file. When none does, that which names a pattern for it or the nearest folder above it. */
export function readersOf(corpus: Corpus, path: string): Sym[] {
  const name = basename(path);
  const bare = name.slice(0, name.length - extname(name).length);
  const named = pathsWith(corpus, name).filter((one) => basename(one.path) === name || one.path.endsWith(`:${name}`));
  const imported = bare === name || bare === ""
    ? []
    : pathsWith(corpus, bare).filter((one) => join(dirname(one.file.path), one.path) === join(dirname(path), bare));
  const exact = [...named, ...imported];
  for (const folder of ancestors(dirname(path)).filter(Boolean).slice(0, FOLDERS)) {
    // The name of a folder of source is more likely to mean its package.
    const holdsCode = corpus.index.files().some((file) =>
      dirname(file.path) === folder && profileOf(file.language) && !(file.flags & FileFlag.Test)
    );
    const found = pathsWith(corpus, basename(folder)).filter((one) => {
      if (HOLE.test(one.path)) {
        return exact.length === 0 ? canMean(one, path) : /\*/.test(one.path) && canMean(one, path);
      }
      // A single word is taken for the folder only in the code beside it, or in tests.
      const near = inside(dirname(folder), one.file.path) !== undefined &&
        (dirname(one.file.path) === dirname(folder) || one.file.flags & FileFlag.Test);
      return exact.length === 0 && !holdsCode && (near || /\w\/\w/.test(one.path)) && canMean(one, path);
    });
    if (found.length > 0) return symbolsAt(corpus, [...exact, ...found]);
  }
  return symbolsAt(corpus, exact);
}
