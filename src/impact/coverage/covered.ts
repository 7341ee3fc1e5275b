// Maps a run's lines to definitions, so that it still holds after edits have moved them. A run does not say which
// version of a file it saw, so the versions are tried from the newest back, until its statements fall on code.

import { append, remember } from "../../base/collections.ts";
import { type Definition, isCallable } from "../../base/model.ts";
import { normalize } from "../../base/path.ts";
import { Refusal } from "../../base/refusal.ts";
import { isTestCode } from "../../graph/symbols.ts";
import type { Reached } from "../gate/search.ts";
import { linesOf } from "../../history/lines.ts";
import type { History } from "../../history/history.ts";
import { withoutComments } from "../../languages/common/tokenize.ts";
import { lexiconOf } from "../../languages/profiles.ts";
import type { Sym } from "../../store/index.ts";
import type { Change } from "../change.ts";
import type { Corpus } from "../corpus.ts";
import type { Reach } from "../gate/reach.ts";
import type { TestFile } from "../gate/suite.ts";
import { type Version, versionIn, versionOf } from "../symbol_changes.ts";
import { type FileRun, readRun, type Run } from "./formats.ts";

/** How many committed versions of a file are tried. */
const MOST_VERSIONS = 12;

export interface Coverage {
  /** By symbol, the test files that executed it. */
  readonly covered: Map<number, string[]>;
  /** The files that the run saw in none of their recent versions. */
  readonly stale: string[];
}

const wordsIn = (name: string) => name.toLowerCase().split(/[^a-z\d]+/).filter(Boolean);

/** Finds the file of a test by its recorded name: a path, a node id, or a dotted module, class and function. */
function testFinder({ index }: Corpus, suite: readonly TestFile[]): (name: string) => string[] {
  const byTail = new Map<string, string[]>();
  const byCase = new Map<string, string[]>();
  for (const { path, cases } of suite) {
    const parts = path.replace(/\.\w+$/, "").split("/");
    parts.forEach((_, at) => append(byTail, wordsIn(parts.slice(at).join("/")).join(" "), path));
    for (const one of cases) append(byCase, wordsIn(index.symbol(one).name).join(" "), path);
  }
  const found = new Map<string, string[]>();
  return (name) =>
    remember(found, name, () => {
      const words = wordsIn(name.split(/::|\|/)[0]);
      for (let start = 0; start < words.length; start++) {
        for (let end = words.length; end > start; end--) {
          const paths = byTail.get(words.slice(start, end).join(" "));
          if (paths) return paths;
        }
      }
      return byCase.get(wordsIn(name).join(" ")) ?? [];
    });
}

function recordOf(run: Run, path: string): FileRun | undefined {
  const spellings = [...run.keys()].map((key) => ({ key, written: normalize(key.replaceAll("\\", "/")) }));
  const fitting = spellings.filter(({ written }) => `/${written}`.endsWith(`/${path}`) || path.endsWith(`/${written}`));
  const distance = ({ written }: { written: string }) => Math.abs(written.length - path.length);
  return run.get(fitting.sort((a, b) => distance(a) - distance(b))[0]?.key);
}

function fits({ statements }: FileRun, text: string, language: string): boolean {
  const lexicon = lexiconOf(language);
  const lines = linesOf(lexicon ? withoutComments(text, lexicon) : text);
  // V8 lists every line of a file, so there only their number tells.
  const listsAll = statements.size > 3 && statements.size === statements.values().reduce((a, b) => Math.max(a, b));
  return (listsAll && Math.abs(statements.size - lines.length) <= 1) ||
    statements.values().every((line) => lines[line - 1]?.trim());
}

function testsIn(record: FileRun, { definitions }: Version, { name, scope }: Sym): string[] {
  const holds = ({ line, endLine }: Definition, at: number) => line <= at && at <= endLine;
  const own = definitions.filter((one) => one.name === name && one.scope === scope);
  return [...record.tests].flatMap(([line, tests]) => {
    // The line that defines a function runs when its file is loaded.
    const isBody = (one: Definition) => holds(one, line) && (line > one.line || one.line === one.endLine);
    return own.some(isBody) ? [...tests] : [];
  });
}

/** The tests that a run saw execute the change. */
export async function coverageOf(
  corpus: Corpus,
  text: string,
  reach: Reach,
  change: Change,
  histories: readonly History[],
): Promise<Coverage> {
  const { workspace, index } = corpus;
  const run = readRun(text);
  const filesOf = testFinder(corpus, reach.suite);
  const names = new Set(run.values().flatMap(({ tests }) => tests.values()).flatMap((own) => own));
  const unknown = [...names].filter((name) => filesOf(name).length === 0);
  if (unknown.length === names.size) {
    throw new Refusal("argument", `the coverage file names no test of this tree; its first is "${unknown[0]}"`);
  }
  if (unknown.length > 0) {
    workspace.notice(`${unknown.length} tests of the coverage file are not in this tree, such as "${unknown[0]}"`);
  }

  /** Both sides of the change may fit, and then both count. */
  async function versionsFor(record: FileRun, { file }: Sym): Promise<Version[]> {
    const diff = change.files.find(({ path }) => path === file.path);
    const isSeen = (version: Version | undefined): version is Version =>
      version !== undefined && fits(record, version.text, file.language);
    const recent = [diff?.before, versionIn(workspace, index, file)].filter(isSeen);
    if (recent.length > 0) return recent;
    const path = diff?.from ?? file.path;
    for (const history of histories) {
      const repository = change.repositories.find(({ head }) => head?.sha === history.head.sha);
      const messages = await history.messages();
      for (const commit of history.commitsOf(path).slice(0, MOST_VERSIONS)) {
        const [bytes] = await repository?.filesAt(messages.sha(commit), [path]) ?? [];
        const version = await versionOf(workspace, path, bytes);
        if (isSeen(version)) return [version];
      }
    }
    return [];
  }

  // A run records functions, so a changed constant or type is looked up by the first functions that use it.
  const isFirst = ({ previous }: Reached): boolean =>
    !previous || (!isCallable(previous.symbol.kind) && isFirst(previous));
  const symbols = [...reach.search.reached.values()]
    .filter((one) => isCallable(one.symbol.kind) && !isTestCode(one.symbol) && isFirst(one)).map(({ symbol }) =>
      symbol
    );
  const coverage: Coverage = { covered: new Map(), stale: [] };
  for (const [path, own] of Map.groupBy(symbols, ({ file }) => file.path)) {
    const record = recordOf(run, change.files.find((diff) => diff.path === path)?.from ?? path);
    if (!record) continue;
    const versions = await versionsFor(record, own[0]);
    if (versions.length === 0) {
      coverage.stale.push(path);
      workspace.notice(`the coverage of ${path} fits none of its recent versions, so it is not used; record it again`);
    }
    for (const symbol of own) {
      const tests = new Set(versions.flatMap((version) => testsIn(record, version, symbol)).flatMap(filesOf));
      if (tests.size > 0) coverage.covered.set(symbol.number, [...tests]);
    }
  }
  return coverage;
}
