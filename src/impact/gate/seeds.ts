// Where a change enters the graph. A changed definition is its own seed. The rest needs text: what was deleted has no
// edges any more, and a line at the top level or a data file belongs to no definition.

import { Flag, isCallable } from "../../base/model.ts";
import { basename, dirname } from "../../base/path.ts";
import { filesUsing } from "../../graph/imports.ts";
import { isCode } from "../../graph/symbols.ts";
import { isManifest, subjectName } from "../runners.ts";
import { isBindingKeyword, statementKind } from "../statements.ts";
import { FileFlag, type IndexedFile, type Sym } from "../../store/index.ts";
import type { Corpus } from "../corpus.ts";
import { wordsOf } from "../../base/identifiers.ts";
import { lineCounts, linesOf, occurrences, surplus } from "../../history/lines.ts";
import type { ImpactSearch, Reached } from "./search.ts";
import { type FileDiff, ownTexts, type Version } from "../symbol_changes.ts";

const COST = { rebound: 0.5, neighbour: 1.5, mention: 1, unresolved: 3 };
/** In a change of more functions than this, their names are not searched for. */
const MOST_SEARCHED = 30;
/** Up to this many names, searching a text for each is quicker than splitting it into words. */
const FEW_NAMES = 8;

/** The files that could be using something that was defined in the file at `path`, inside `scope`. */
export function mayUse(corpus: Corpus, path: string): (file: IndexedFile, scope: string) => boolean {
  const now = corpus.index.fileAt(path);
  const users = now ? filesUsing(corpus.index, now) : new Set<number>();
  const handles = [basename(path).replace(/\.[^.]*$/, ""), basename(dirname(path))];
  return (file, scope) =>
    users.has(file.number) || dirname(file.path) === dirname(path) ||
    [...scope === "" ? handles : scope.split("::")].some((word) =>
      occurrences(corpus.text(file.path), word).length > 0
    );
}

/** Code that still names what was deleted, hidden or moved to another path. */
function seedDangling(corpus: Corpus, search: ImpactSearch, diff: FileDiff): void {
  const gone = diff.from !== undefined
    ? diff.before?.definitions.filter(({ parent }) => parent === 0) ?? []
    : diff.symbols.flatMap(({ before, after }) =>
      before && (!after || before.flags & ~after.flags & Flag.Public) ? before : []
    );
  const named = gone.filter(({ parent, kind, flags }) =>
    parent >= 0 && kind !== "sec" && kind !== "test" && !(flags & (Flag.Local | Flag.TestCase | Flag.Constructor))
  );
  const vanished = diff.status === "deleted" || diff.from !== undefined;
  if (named.length === 0 && !vanished) return;
  const path = diff.from ?? diff.path;
  const could = mayUse(corpus, path);
  const handle = basename(path).replace(/\.[^.]*$/, "");
  const byName = Map.groupBy(named, ({ name }) => name);
  for (const file of corpus.holding([...byName.keys(), ...vanished ? [handle] : []])) {
    const text = corpus.text(file.path);
    const lines = linesOf(text);
    const names = byName.size > FEW_NAMES
      ? wordsOf(text).intersection(byName)
      : [...byName.keys()].filter((n) => text.includes(n));
    for (const name of names) {
      if (!byName.get(name)?.some(({ scope }) => could(file, scope))) continue;
      for (const { symbol, line } of corpus.dangling(file, name)) {
        if (statementKind(lines, line - 1) !== "inert") search.seed(symbol, COST.mention, "name");
      }
    }
    if (!vanished || !diff.before || diff.before.definitions.length === 0 || !text.includes(handle)) continue;
    // An import of the file itself, which no longer resolves.
    const imports = corpus.index.edgesFrom(file.firstSymbol).filter(({ role }) => role === "import");
    const leads = imports.some(({ to }) => subjectName(corpus.index.symbol(to).file.path) === subjectName(path));
    const broken = corpus.dangling(file, handle).some(({ symbol, line }) =>
      symbol.kind === "module" && statementKind(lines, line - 1) !== "inert"
    );
    if (broken && !leads) search.seed(corpus.index.symbol(file.firstSymbol), COST.mention, "import");
  }
}

/** The words of the top-level lines that only one version has, by what their statements do. */
function topLevelChange(version: Version, other: Version): { effect: boolean; bound: Set<string> } {
  const changed = surplus(lineCounts(ownTexts(version)[0]), lineCounts(ownTexts(other)[0]));
  const lines = linesOf(version.text);
  const inner = new Uint8Array(lines.length + 2);
  for (const { parent, line, endLine } of version.definitions) if (parent === 0) inner.fill(1, line, endLine + 1);
  const found = { effect: false, bound: new Set<string>() };
  lines.forEach((line, i) => {
    if (inner[i + 1] || !changed.has(line.trim())) return;
    const kind = statementKind(lines, i);
    found.effect ||= kind === "effect";
    if (kind !== "binding") return;
    for (const word of wordsOf(line)) if (!isBindingKeyword(word)) found.bound.add(word);
  });
  return found;
}

function seedTopLevel(
  corpus: Corpus,
  search: ImpactSearch,
  file: IndexedFile,
  { before, after, status }: FileDiff,
): void {
  const symbols = corpus.symbolsIn(file);
  if (!before || !after || before.definitions.length === 0) return search.seed(symbols[0], status === "added" ? 0 : 1);
  const [was, now] = [topLevelChange(before, after), topLevelChange(after, before)];
  if (was.effect || now.effect) {
    search.seed(symbols[0], 0);
    const topLevel = search.reached.get(file.firstSymbol);
    for (const symbol of symbols.filter(({ parent }) => parent === file.firstSymbol)) {
      search.seed(symbol, COST.neighbour, "calls", topLevel);
    }
  }
  // If one word replaced another, the statement's other names may now come from elsewhere.
  const replaced = !was.bound.isSubsetOf(now.bound) && !now.bound.isSubsetOf(was.bound);
  const words = replaced ? was.bound.union(now.bound) : was.bound.symmetricDifference(now.bound);
  for (const word of words) {
    for (const offset of occurrences(after.text, word)) {
      const symbol = corpus.symbolAt(file, corpus.lineAt(file.path, offset));
      if (symbol.kind !== "module") search.seed(symbol, COST.rebound + Number(replaced));
    }
  }
  // Other files may have imported a name that this one re-exported.
  for (const user of words.size > 0 ? importersOf(corpus, file) : []) {
    const text = corpus.text(user.path);
    for (const word of was.bound.intersection(words)) {
      const through = now.bound.has(word)
        ? occurrences(text, word).map((offset) => corpus.symbolAt(user, corpus.lineAt(user.path, offset)))
        : corpus.dangling(user, word).map(({ symbol }) => symbol);
      for (const symbol of through) if (symbol.kind !== "module") search.seed(symbol, COST.neighbour + 1, "import");
    }
  }
}

function importersOf({ index }: Corpus, file: IndexedFile): IndexedFile[] {
  const numbers = index.edgesInto(file.firstSymbol).filter(({ role }) => role === "import").map(({ from }) =>
    index.fileOf(from)
  );
  return [...new Set(numbers)].map((number) => index.file(number));
}

/** Code that names a changed template, schema or other data file. */
function seedReaders(corpus: Corpus, search: ImpactSearch, paths: readonly string[]): void {
  const names = new Set(paths.map(basename));
  for (const file of corpus.holding(names)) {
    for (const match of corpus.text(file.path).matchAll(/(?<=["'`/])[^\s"'`/]{1,100}\.\w+(?=["'`])/g)) {
      if (!names.has(match[0])) continue;
      search.seed(corpus.symbolAt(file, corpus.lineAt(file.path, match.index)), COST.mention, "literal");
    }
  }
}

/** Members and strings with a changed function's name that the resolver left unresolved, if the name is distinctive. */
function seedUnresolved(corpus: Corpus, search: ImpactSearch, changed: readonly Sym[]): void {
  const telling = changed.filter(({ kind, name, flags }) =>
    isCallable(kind) && !(flags & (Flag.Local | Flag.Test | Flag.Implicit)) && /[a-z\d]_[a-z]|[a-z][A-Z]/.test(name)
  );
  if (telling.length > MOST_SEARCHED) return;
  for (const file of corpus.holding(telling.map(({ name }) => name))) {
    const text = corpus.text(file.path);
    for (const { name, number, kind, file: home } of telling) {
      if (!text.includes(name)) continue;
      for (const { symbol, offset } of corpus.dangling(file, name)) {
        const [before, after] = [text[offset - 1], text[offset + name.length]];
        const member = before === "." && kind === "method" && after === "(" && file.language === home.language;
        const quoted = /["'.]/.test(before) && /["']/.test(after);
        if (symbol.kind === "module" || !(member || quoted)) continue;
        search.step(search.reached.get(number) as Reached, symbol.number, COST.unresolved, "name", { hop: true });
      }
    }
  }
}

/** Starts a search from everything that these files' changes touch. */
export function seedChange(corpus: Corpus, search: ImpactSearch, diffs: readonly FileDiff[]): void {
  const { index } = corpus;
  const data: string[] = [];
  const changed: Sym[] = [];
  for (const diff of diffs) {
    const file = index.fileAt(diff.path);
    const defined = diff.before?.definitions.some(({ parent, kind }) => parent >= 0 && kind !== "sec");
    if (file ? isCode(file) : defined) seedDangling(corpus, search, diff);
    else if (!isManifest(diff.path) && (!file || !(file.flags & FileFlag.Doc) || file.flags & FileFlag.Test)) {
      data.push(diff.from ?? diff.path);
    }
    if (!file || !isCode(file)) continue;
    for (const { symbol } of diff.symbols) {
      if (symbol === file.firstSymbol) seedTopLevel(corpus, search, file, diff);
      else if (symbol !== undefined) changed.push(index.symbol(symbol));
    }
  }
  for (const symbol of changed) search.seed(symbol, 0);
  seedUnresolved(corpus, search, changed);
  seedReaders(corpus, search, data);
}
