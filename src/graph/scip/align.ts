// Aligns a SCIP index with the files as they are now. An index records no hashes, so a document counts as current only
// when its names still stand where it says.

import { append, remember } from "../../base/collections.ts";
import { Flag } from "../../base/model.ts";
import { compareText } from "../../base/order.ts";
import { join, normalize } from "../../base/path.ts";
import type { Lines } from "../../base/text.ts";
import type { Index, IndexedFile } from "../../store/index.ts";
import { nameOfSymbol, type Scip, type ScipDocument, type ScipOccurrence, ScipRole } from "./decode.ts";

/** Reads an indexed file. */
export type Sources = (file: IndexedFile) => { text: string; lines: Lines };

/** What the index says about one reference. */
export interface Verdict {
  line: number;
  /** Where the name ends. */
  end: number;
  roles: number;
  /** Our symbols; none when it means something that is not one of them. */
  targets: number[];
  /** The index holds no definition of it, as with a library's. */
  outside: boolean;
}

/** A SCIP index, placed. */
export interface Aligned {
  /** By file number, then by the offset of a reference. */
  current: Map<number, Map<number, Verdict>>;
  /** The paths of documents that no longer match their files. */
  stale: string[];
}

interface Placed extends ScipOccurrence {
  offset: number;
  /** The text that stands there now. */
  text: string;
  name: string | undefined;
}

const WORD = /[\p{L}\p{N}_$]/u;

/** Of the folders that the index's paths may start from, the one in which most are found. */
function baseOf(index: Index, scip: Scip, labels: readonly string[]): string {
  const segments = scip.projectRoot.replaceAll("%20", " ").split("/").filter(Boolean).slice(-8);
  const tails = ["", ...segments.map((_, at) => segments.slice(-at - 1).join("/"))];
  const found = (base: string) => scip.documents.filter(({ path }) => index.fileAt(normalize(join(base, path)))).length;
  // With several roots, the one that the index was made in wins a tie.
  const bases = [
    ...labels.length > 1 ? tails : [],
    ...labels.flatMap((label) => tails.map((tail) => join(label, tail))),
  ];
  return bases.map((base) => ({ base, found: found(base) })).reduce((best, one) => one.found > best.found ? one : best)
    .base;
}

function columnOf(line: string, column: number, unit: ScipDocument["unit"]): number {
  let at = 0;
  let counted = 0;
  for (const char of line) {
    if (counted >= column) break;
    const code = char.codePointAt(0)!;
    counted += unit === "utf-32" ? 1 : code < 0x80 ? 1 : code < 0x800 ? 2 : code < 0x10000 ? 3 : 4;
    at += char.length;
  }
  return at + Math.max(0, column - counted);
}

/** A document's occurrences with their offsets; undefined when one no longer covers a whole token with its name. */
function place(
  document: ScipDocument,
  { text, lines }: ReturnType<Sources>,
  unit: ScipDocument["unit"],
): Placed[] | undefined {
  const plain = unit === "utf-16" || !/\P{ASCII}/u.test(text);
  const placed: Placed[] = [];
  for (const occurrence of document.occurrences) {
    if (occurrence.end <= occurrence.start) continue;
    const line = occurrence.line + 1;
    const [offset, end] = [occurrence.start, occurrence.end]
      .map((column) => lines.start(line) + (plain ? column : columnOf(lines.text(line), column, unit)));
    const here = text.slice(offset, end);
    const splitsWord = (at: number) => WORD.test(text[at - 1] ?? "") && WORD.test(text[at] ?? "");
    if (end > lines.start(line + 1) || here !== here.trim() || splitsWord(offset) || splitsWord(end)) return undefined;
    const name = nameOfSymbol(occurrence.symbol);
    if (
      name && occurrence.roles & ScipRole.Definition && WORD.test(here[0]) && !name.includes(here) &&
      !here.includes(name)
    ) {
      return undefined;
    }
    placed.push({ ...occurrence, offset, text: here, name });
  }
  return placed;
}

/** Whether an edit that moved nothing has made a name, or an import's path, mean something else. */
function contradicts(index: Index, file: IndexedFile, placed: readonly Placed[], homes: Map<string, number>): boolean {
  const edges = index.symbolsIn(file.number).flatMap(({ number }) => index.edgesFrom(number))
    .filter(({ evidence, role }) => evidence !== "name" && role !== "overrides" && role !== "declares");
  const atOffset = Map.groupBy(edges, ({ offset }) => offset);
  const modules = Map.groupBy(edges.filter(({ to }) => index.symbol(to).kind === "module"), ({ line }) => line);
  return Map.groupBy(placed, ({ offset }) => offset).values().some((same) => {
    const { offset, text, line, symbol } = same[0];
    const imported = /^["'`]/.test(text) && symbol.endsWith("/") && homes.has(symbol)
      ? modules.get(line + 1)
      : undefined;
    if (imported) return imported.every(({ to }) => index.fileOf(to) !== homes.get(symbol));
    const ours = atOffset.get(offset)?.map(({ to }) => index.symbol(to).name) ?? [];
    return ours.includes(text) &&
      same.every(({ name }) => name?.length === text.length && !ours.includes(name));
  });
}

/** Our symbols for a definition's occurrence. A declaration stands for its body. */
function definedAt(index: Index, byLine: Map<number, number[]>, { line, offset, text, name }: Placed): number[] {
  return (byLine.get(line + 1) ?? []).flatMap((number) => {
    const { flags, name: own } = index.symbol(number);
    const { span, bodyStart } = index.definition(number);
    const named = own === text || (name === undefined && flags & Flag.Constructor && offset === span.start);
    if (!named || offset < span.start || offset > bodyStart) return [];
    const bodies = index.edgesFrom(number).filter(({ role }) => role === "declares").map(({ to }) => to);
    return bodies.length > 0 ? bodies : number;
  }).slice(-1);
}

/** A local symbol means something only within its file. */
const keyOf = (file: IndexedFile, symbol: string) => symbol.startsWith("local ") ? `${file.number} ${symbol}` : symbol;

/** `meanings` holds our symbols for each definition in a current file, and `homes` the file of every definition. */
function verdictsOf(
  index: Index,
  file: IndexedFile,
  placed: readonly Placed[],
  meanings: ReadonlyMap<string, number[]>,
  homes: ReadonlyMap<string, number>,
): Map<number, Verdict> {
  // A reference under another name than its definition's is accepted only when an import renames it.
  const imports = index.symbolsIn(file.number).flatMap(({ number }) => index.edgesFrom(number)).filter(({ role }) =>
    role === "import"
  );
  const importLines = new Set(imports.map(({ line }) => line - 1));
  const aliases = new Set(
    placed.filter(({ line, roles }) => roles & ScipRole.Import || importLines.has(line)).map(({ symbol, text }) =>
      `${text} ${symbol}`
    ),
  );
  const verdicts = new Map<number, Verdict>();
  for (const { symbol, name, text, offset, line, roles } of placed) {
    const targets = meanings.get(keyOf(file, symbol));
    const renamed = name !== undefined && name !== text && !aliases.has(`${text} ${symbol}`);
    if (roles & ScipRole.Definition || renamed || (!targets && homes.has(symbol)) || symbol.endsWith("/")) continue;
    const verdict = remember(
      verdicts,
      offset,
      () => ({ line: line + 1, end: offset + text.length, roles, targets: [], outside: true }),
    );
    verdict.outside &&= !targets;
    verdict.targets = [...new Set([...verdict.targets, ...targets ?? []])];
  }
  return verdicts;
}

/** Matches each document to its file, and each reference to our symbols. `labels` are those of the roots. */
export function align(index: Index, scip: Scip, sources: Sources, labels: readonly string[]): Aligned {
  const base = baseOf(index, scip, labels);
  const known = new Set(index.paths());
  const stale = new Set<string>();
  const files = new Map<IndexedFile, ScipDocument>();
  const homes = new Map<string, number>();
  for (const document of scip.documents) {
    const path = normalize(join(base, document.path));
    const file = index.fileAt(path);
    if (!file && !known.has(path) && !/^\.\.|(?:^|\/)node_modules\//.test(path)) stale.add(path);
    if (file && !files.has(file)) files.set(file, document);
    for (const { symbol, roles } of document.occurrences) {
      if (roles & ScipRole.Definition && !symbol.startsWith("local ")) homes.set(symbol, file?.number ?? -1);
    }
  }

  const current = new Map<IndexedFile, Placed[]>();
  const meanings = new Map<string, number[]>();
  for (const [file, document] of files) {
    const source = sources(file);
    const comparable = (text: string) => text.replace(/^\ufeff|\r/g, "");
    const same = document.text === undefined || comparable(document.text) === comparable(source.text);
    const placed = same &&
      (place(document, source, document.unit ?? "utf-16") ?? (!document.unit && place(document, source, "utf-8")));
    if (!placed || contradicts(index, file, placed, homes)) {
      stale.add(file.path);
      continue;
    }
    current.set(file, placed);
    const byLine = new Map<number, number[]>();
    for (const { line, number } of index.symbolsIn(file.number).slice(1)) append(byLine, line, number);
    for (const one of placed.filter(({ roles }) => roles & ScipRole.Definition)) {
      remember(meanings, keyOf(file, one.symbol), () => []).push(...definedAt(index, byLine, one));
    }
  }

  return {
    current: new Map(
      Array.from(current, ([file, placed]) => [file.number, verdictsOf(index, file, placed, meanings, homes)]),
    ),
    stale: [...stale].sort(compareText),
  };
}
