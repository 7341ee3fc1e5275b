// A change seldom stays in the files that its words point to. This links the files that lead after a first pass to those
// that tend to change with them: through references, shared names and paths.

import { type Edge, FileFlag, type IndexedFile } from "../store/index.ts";
import { placeOf } from "./paths.ts";
import { greatest, type Signal, type Signals } from "./signals.ts";
import { lastTerm } from "./task.ts";

const SYMBOLS_PER_LEADER = 6;
const NAMES_PER_LEADER = 3;
/** How much of a leading file is read for its dependencies and dependents. */
const WHOLE_FILE = { symbols: 150, edges: 2000 };
/** An identifier in more symbols than this links nothing. */
const MOST_POSTINGS = 120;
const MOST_NAMESAKES = 12;
const MOST_TESTS = 4;

/** Files by their lower-cased stem. */
type ByStem = ReadonlyMap<string, readonly IndexedFile[]>;

/** A file that leads after the first pass. */
export interface Leader {
  readonly file: IndexedFile;
  /** 1 for a clear winner, less among equals. */
  readonly weight: number;
  /** Its lines that match the task best. */
  readonly lines: readonly string[];
}

/** Links a leader to the files at the far end of its edges. The more files there are, the weaker each link. */
function linkEdges(signals: Signals, { file, weight }: Leader, signal: Signal, edges: readonly Edge[], share: number) {
  const { index, wanted } = signals;
  const isOwn = (symbol: number) => symbol >= file.firstSymbol && symbol < file.firstSymbol + file.symbolCount;
  const ends = new Map<number, Edge>();
  for (const edge of edges) {
    const far = isOwn(edge.from) ? edge.to : edge.from;
    if (edge.split > 2 || isOwn(far)) continue;
    const other = index.fileOf(far);
    if (!wanted[other]) continue;
    if (!ends.has(other) || ends.get(other)!.role === "import") ends.set(other, edge);
    if (signal !== "caller" && signal !== "callee") continue;
    const match = Math.sqrt(share * weight) * Math.min(1, signals.symbols[far] / signals.symbolUnit);
    signals.raise(signal === "caller" ? "matchingCaller" : "matchingCallee", other, match);
  }
  const strength = share / Math.sqrt(ends.size);
  for (const [other, edge] of ends) signals.link(other, { signal, leader: file.number, strength, edge }, weight);
}

function matchEdges(signals: Signals, leader: Leader): void {
  const { index } = signals;
  const { firstSymbol, symbolCount } = leader.file;
  const best = signals.bestIn(leader.file, SYMBOLS_PER_LEADER);
  const out: Edge[][] = [];
  const into: Edge[][] = [];
  const first = Array.from({ length: Math.min(symbolCount, WHOLE_FILE.symbols) }, (_, i) => firstSymbol + i);
  let left = WHOLE_FILE.edges * leader.weight;
  for (const symbol of new Set([...best, ...first])) {
    if (left < 0 && out.length >= best.length) break;
    out.push(index.edgesFrom(symbol));
    into.push(index.edgesInto(symbol));
    left -= out.at(-1)!.length + into.at(-1)!.length + 5;
  }
  best.forEach((_, place) => {
    const share = 1 / (1 + place / 4);
    const contracts = [...out[place], ...into[place]]
      .filter(({ role }) => role === "declares" || role === "overrides" || role === "extends");
    linkEdges(signals, leader, "callee", out[place], share);
    linkEdges(signals, leader, "caller", into[place], share);
    linkEdges(signals, leader, "contract", contracts, share);
    const wiring = [...out[place], ...into[place]].filter(({ evidence }) => evidence === "framework");
    linkEdges(signals, leader, "wired", wiring, share);
  });
  linkEdges(signals, leader, "dependency", out.flat(), 1);
  linkEdges(signals, leader, "dependent", into.flat(), 1);
}

/** Links a leader to other files that have a word too, unless they are many. */
function linkWord(signals: Signals, { file, weight }: Leader, signal: Signal, word: string, symbols: Iterable<number>) {
  const others = new Set<number>();
  for (const symbol of symbols) {
    const other = signals.index.fileOf(symbol);
    if (other !== file.number && signals.wanted[other]) others.add(other);
  }
  const strength = (signal === "sharedName" ? 0.5 : 0.8) / others.size ** 0.7;
  for (const other of others) signals.link(other, { signal, leader: file.number, strength, word }, weight);
}

/** Shared spellings join what no edge does: two languages, a template and its view, two implementations of one idea. */
function matchSpellings(signals: Signals, leader: Leader): void {
  const { index } = signals;
  const spelling = (word: string) => {
    const postings = index.postings(lastTerm(word) ?? 0);
    return postings.length > MOST_POSTINGS * 2 ? [] : postings.filter((_, i) => i % 2 === 0);
  };
  const names = new Set(
    signals.bestIn(leader.file, NAMES_PER_LEADER).map((symbol) => index.symbol(symbol))
      .filter(({ kind }) => kind !== "module").map(({ name }) => name),
  );
  for (const name of names) {
    if (spelling(name).length === 0) continue;
    const namesakes = index.named(name).map(({ number }) => number);
    if (namesakes.length <= MOST_NAMESAKES) linkWord(signals, leader, "namesake", name, namesakes);
  }
  names.add(placeOf(leader.file.path).stem.split(".")[0].replaceAll("-", "_"));
  for (const name of names) linkWord(signals, leader, "mention", name, spelling(name));
  for (const word of new Set(leader.lines.join("\n").match(/[A-Za-z]\w*(?:[a-z][A-Z]|_[A-Za-z])\w*/g))) {
    if (!names.has(word)) linkWord(signals, leader, "sharedName", word, spelling(word));
  }
}

function matchFolder(signals: Signals, { file: { number: leader, path }, weight }: Leader, byStem: ByStem): void {
  const { files, wanted } = signals;
  const { folder, stem } = placeOf(path);
  const twins = new Set(byStem.get(stem.toLowerCase())!.map(({ number }) => number));
  let [first, last] = [leader, leader];
  while (first > 0 && files[first - 1].path.startsWith(folder)) first--;
  while (last + 1 < files.length && files[last + 1].path.startsWith(folder)) last++;
  const beside = signals.column("folder");
  // `cart.component.ts` goes with `cart.html`.
  const prefix = `${path.slice(0, folder.length)}${path.slice(folder.length).split(".")[0]}.`;
  for (let file = first; file <= last; file++) {
    const other = files[file].path;
    if (file === leader) continue;
    beside[file] += weight / Math.sqrt(last - first);
    if (other.startsWith(prefix)) twins.add(file);
    if (!other.includes("/", folder.length) && placeOf(other).entry) {
      signals.link(file, { signal: "entry", leader, strength: 1 }, weight);
    }
  }
  const others = [...twins].filter((file) => file !== leader && wanted[file]);
  for (const file of others) signals.link(file, { signal: "twin", leader, strength: others.length ** -0.7 }, weight);
}

/** Adds the signals of a leader's references, spellings and folder. */
export function matchNeighbours(signals: Signals, leader: Leader, byStem: ByStem): void {
  matchEdges(signals, leader);
  matchSpellings(signals, leader);
  matchFolder(signals, leader, byStem);
}

/** Tests speak the language of reports, and are named after the code that they test. Returns those that match best. */
export function matchTests(signals: Signals, byStem: ByStem): number[] {
  const { files } = signals;
  const [title, best] = [signals.column("title"), signals.column("symbol")];
  const fit = new Float32Array(files.length);
  for (let file = 0; file < fit.length; file++) {
    if (files[file].flags === FileFlag.Test) fit[file] = (title[file] + best[file]) / 2;
  }
  const tests = greatest(fit, MOST_TESTS, 0.25);
  for (const test of tests) {
    const stem = placeOf(files[test].path).stem.toLowerCase().replace(/^tests?[_-]|[._-]?(?:tests?|spec)$/, "");
    const subjects = byStem.get(stem) ?? [];
    for (const { number } of subjects) signals.raise("testTwin", number, fit[test] / Math.sqrt(subjects.length));
  }
  return tests;
}
