// Where a change enters the graph. A changed definition is its own seed. The rest needs text: what was deleted has no
// edges any more, and a line at the top level or a data file belongs to no definition.

import { Flag, type Kind } from "../../base/model.ts";
import { basename, dirname } from "../../base/path.ts";
import { filesUsing } from "../../graph/imports.ts";
import { isCode } from "../../graph/symbols.ts";
import { configuresBuild, subjectName } from "../runners.ts";
import { isBindingKeyword, statementKind } from "../statements.ts";
import type { IndexedFile } from "../../store/index.ts";
import { languageById } from "../../languages/registry.ts";
import type { Corpus } from "../corpus.ts";
import { wordsOf } from "../../base/identifiers.ts";
import { lineCounts, linesOf, occurrences, surplus } from "../../history/lines.ts";
import { readersOf } from "./readers.ts";
import type { ImpactSearch } from "./search.ts";
import { type FileDiff, ownTexts, type Version } from "../symbol_changes.ts";

const COST = { rebound: 0.5, neighbour: 1.5, mention: 1, far: 3 };
/** Up to this many names, searching a text for each is quicker than splitting it into words. */
const FEW_NAMES = 8;

/** A package's declaration spans its file's imports. */
const isTopLevel = ({ kind }: { kind: Kind }) => kind === "module" || kind === "package";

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
  const topLines = (one: Version) =>
    lineCounts(ownTexts(one).filter((_, at) => isTopLevel(one.definitions[at])).join("\n"));
  const changed = surplus(topLines(version), topLines(other));
  const lines = linesOf(version.text);
  const inner = new Uint8Array(lines.length + 2);
  for (const one of version.definitions) if (!isTopLevel(one)) inner.fill(1, one.line, one.endLine + 1);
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
  // A template is all top level, and none of its lines is an import.
  if (languageById(file.language)?.content === "markup") return search.seed(symbols[0], 0);
  if (!before || !after || before.definitions.length === 0) return search.seed(symbols[0], status === "added" ? 0 : 1);
  const [was, now] = [topLevelChange(before, after), topLevelChange(after, before)];
  if (was.effect || now.effect) {
    search.seed(symbols[0], 0);
    const topLevel = search.reached.get(file.firstSymbol);
    for (const symbol of symbols.filter((one) => !isTopLevel(one) && isTopLevel(corpus.index.symbol(one.parent)))) {
      search.seed(symbol, COST.neighbour, "calls", topLevel);
    }
  }
  // If one word replaced another, the statement's other names may now come from elsewhere.
  const replaced = !was.bound.isSubsetOf(now.bound) && !now.bound.isSubsetOf(was.bound);
  const words = replaced ? was.bound.union(now.bound) : was.bound.symmetricDifference(now.bound);
  for (const word of words) {
    for (const offset of occurrences(after.text, word)) {
      const symbol = corpus.symbolAt(file, corpus.lineAt(file.path, offset));
      if (!isTopLevel(symbol)) search.seed(symbol, COST.rebound + Number(replaced));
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

/** The requests to the routes that changed lines declare. A line that declares none, such as a prefix, may move them all. */
function seedRoutes({ index }: Corpus, search: ImpactSearch, file: IndexedFile, { before, after }: FileDiff): void {
  const routes = index.routes().filter((route) => route.file === file.number);
  if (!after || !routes.some(({ handlers }) => handlers.some((one) => index.fileOf(one) !== file.number))) return;
  const added = surplus(lineCounts(after.text), lineCounts(before?.text ?? ""));
  const lines = linesOf(after.text);
  const touched = routes.filter(({ line }) => added.has(lines[line - 1]?.trim()));
  for (const { clients } of touched.length > 0 ? touched : routes) {
    for (const client of clients) search.seed(index.symbol(client), touched.length > 0 ? COST.mention : COST.far);
  }
}

/** Starts a search from everything that these files' changes touch. Gives the changed data that no code is seen to read. */
export function seedChange(corpus: Corpus, search: ImpactSearch, diffs: readonly FileDiff[]): string[] {
  const { index } = corpus;
  const unread: string[] = [];
  for (const diff of diffs) {
    const file = index.fileAt(diff.path);
    const defined = diff.before?.definitions.some(({ parent, kind }) => parent >= 0 && kind !== "sec");
    if (file ? isCode(file) : defined) seedDangling(corpus, search, diff);
    else if (!configuresBuild(diff.path) && !(diff.before && diff.after && diff.symbols.length === 0)) {
      const readers = readersOf(corpus, diff.from ?? diff.path);
      for (const reader of readers) search.seed(reader, COST.mention, "literal");
      const used = diff.symbols.flatMap(({ symbol }) => symbol ?? []).concat(file?.firstSymbol ?? [])
        .filter((symbol) => index.edgesInto(symbol).some(({ from }) => isCode(index.symbol(from).file)));
      for (const symbol of used) search.seed(index.symbol(symbol), 0);
      if (readers.length + used.length === 0) unread.push(diff.path);
    }
    if (!file || !isCode(file)) continue;
    const changed = diff.symbols.flatMap(({ symbol }) => symbol === undefined ? [] : index.symbol(symbol));
    if (changed.some(isTopLevel)) {
      seedRoutes(corpus, search, file, diff);
      seedTopLevel(corpus, search, file, diff);
    }
    for (const symbol of changed) if (!isTopLevel(symbol)) search.seed(symbol, 0);
  }
  return unread;
}
