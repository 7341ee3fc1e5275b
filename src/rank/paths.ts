// What a file's path says: its words against the task's, and the paths, modules and stack frames that the task spells out.

import { append } from "../base/collections.ts";
import { partitionPoint } from "../base/order.ts";
import { eachTerm } from "../base/terms.ts";
import type { IndexedFile } from "../store/index.ts";
import { idf, repeated, type Signals } from "./signals.ts";
import { oftenOf, type PathMention, type Task } from "./task.ts";

/** A folder's entry file goes by the folder's name. */
const ENTRY_FILES = new Set(["__init__", "index", "mod", "lib", "main", "init"]);

/** A file's folder and its name without the extension. An entry file takes the folder's name. */
export function placeOf(path: string): { folder: string; stem: string; entry: boolean } {
  const slash = path.lastIndexOf("/");
  const dot = path.lastIndexOf(".");
  const folder = path.slice(0, slash + 1);
  const stem = path.slice(slash + 1, dot > slash + 1 ? dot : path.length);
  if (slash < 0 || !ENTRY_FILES.has(stem)) return { folder, stem, entry: false };
  return { folder, stem: folder.replace(/\/src\/$/, "/").split("/").at(-2)!, entry: true };
}

/** Adds the signals of the task's words in file and folder names. Returns the files under each lower-cased stem. */
function matchWords(signals: Signals, task: Task): Map<string, IndexedFile[]> {
  const { files } = signals;
  const positions = new Map(task.terms.map(({ hash }, i) => [hash, i]));
  const holders = task.terms.map(() => ({ stem: [] as number[], folder: [] as number[] }));
  const stemTerms = new Uint16Array(files.length);
  const byStem = new Map<string, IndexedFile[]>();
  let hits: number[] = [];
  let total = 0;
  const collect = (hash: number) => {
    const position = positions.get(hash);
    if (position !== undefined && !hits.includes(position)) hits.push(position);
    total++;
  };
  const read = (text: string) => {
    hits = [];
    total = 0;
    eachTerm(text, 0, text.length, collect);
    return hits;
  };
  let last = { folder: "", hits };
  for (const file of files) {
    const { folder, stem, entry } = placeOf(file.path);
    append(byStem, stem.toLowerCase(), file);
    if (folder !== last.folder) last = { folder, hits: read(folder) };
    const own = read(stem);
    for (const position of own) holders[position].stem.push(file.number);
    for (const position of last.hits) if (!entry || !own.includes(position)) holders[position].folder.push(file.number);
    stemTerms[file.number] = total;
  }
  const [titleStem, textStem, titleFolder, textFolder, stemInTitle, stemInText] = ([
    "titleStem",
    "textStem",
    "titleFolder",
    "textFolder",
    "stemInTitle",
    "stemInText",
  ] as const).map((name) => signals.column(name));
  const covered = signals.column("pathCovered");
  task.terms.forEach((term, position) => {
    const { trust = 1, weight = 0 } = signals.terms.get(term.hash) ?? {};
    const title = term.title * Math.min(1, trust);
    const { stem, folder } = holders[position];
    const text = repeated(oftenOf(term)) * Math.min(1, trust);
    if (term.title && !term.guessed) {
      for (const file of new Set([...stem, ...folder])) covered[file] += weight / signals.titleWeight;
    }
    const rare = idf(Math.min(files.length, stem.length + folder.length / 4), files.length);
    const share = rare / idf(1, files.length);
    for (const file of stem) {
      const perTerm = rare / Math.sqrt(stemTerms[file]);
      titleStem[file] += title * perTerm;
      textStem[file] += text * perTerm;
      stemInTitle[file] += title * share / stemTerms[file];
      stemInText[file] += Math.min(1, text) * share / stemTerms[file];
    }
    const rareFolder = idf(folder.length, files.length);
    for (const file of folder) {
      titleFolder[file] += title * rareFolder;
      textFolder[file] += text * rareFolder;
    }
  });
  for (const name of ["titleStem", "textStem", "titleFolder", "textFolder"] as const) signals.scale(name, 2);
  return byStem;
}

/** The files that a mention fits best: those named in it whose folders agree with it furthest. */
function resolve({ segments }: PathMention, byStem: Map<string, IndexedFile[]>): { files: IndexedFile[]; fit: number } {
  let best = { files: [] as IndexedFile[], fit: 0 };
  for (let at = segments.length - 1; at >= 0; at--) {
    for (const file of byStem.get(segments[at]) ?? []) {
      const own = file.path.toLowerCase().split(/[./]/);
      const here = own.lastIndexOf(segments[at]);
      let fit = 1;
      while (fit <= at && own[here - fit] === segments[at - fit]) fit++;
      const rest = own.slice(here + 1);
      if (rest.every((segment, i) => segment === segments[at + 1 + i])) fit += rest.length;
      // `pkg.core.run` names the module `core`, and passes through `pkg`.
      else if (rest.length > 1 && at < segments.length - 2) continue;
      if (fit > best.fit) best = { files: [], fit };
      if (fit === best.fit) best.files.push(file);
    }
  }
  return best;
}

/** The innermost symbol around a line, or else the nearest one before it. */
function symbolAt({ index }: Signals, { firstSymbol, symbolCount }: IndexedFile, line: number): number {
  return firstSymbol + Math.max(0, partitionPoint(symbolCount, (i) => index.symbol(firstSymbol + i).line <= line) - 1);
}

/** Adds the signals that come from paths. Returns the files under each lower-cased stem. */
export function matchPaths(signals: Signals, task: Task): Map<string, IndexedFile[]> {
  const byStem = matchWords(signals, task);
  let frames = 0;
  for (const mention of task.paths) {
    const { files, fit } = resolve(mention, byStem);
    if (fit < 2) continue;
    if (mention.depth !== undefined) frames++;
    for (const file of files) {
      signals.raise(mention.part === "code" ? "pathInCode" : "pathInProse", file.number, 1 / files.length);
      if (mention.line === undefined) continue;
      signals.raise("frame", file.number, 1 / files.length / frames);
      if (files.length === 1 && frames <= 8) {
        signals.boost(symbolAt(signals, file, mention.line), 0.6 / Math.sqrt(frames));
      }
    }
  }
  return byStem;
}
