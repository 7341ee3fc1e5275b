// The places that may use a definition and have no edge to it. Every occurrence of its name is one, unless something
// explains it: ingest explains comments and variables, the linker what it resolves, and this module the rest.

import { remember } from "../../base/collections.ts";
import { hashText } from "../../base/hash.ts";
import { offsetsOfName } from "../../base/identifiers.ts";
import { Flag, isType } from "../../base/model.ts";
import { compareText } from "../../base/order.ts";
import { M, MENTION_KINDS, MentionBit, offsetOf, qualifiedKey, referenceOffsetOf } from "../../facts/mentions.ts";
import { languageById } from "../../languages/registry.ts";
import { FileFlag, type Index, type Sym } from "../../store/index.ts";
import { overridden } from "../walk.ts";
import { likelihood, type Sought } from "./reach.ts";
import { scoreSites, type Target } from "./score.ts";
import type { Site, Texts } from "./site.ts";
import { skippedSites, textSites } from "./text_sites.ts";

export type { Site, Sought, Texts };
export type { Why } from "./site.ts";

export interface Unresolved {
  /** The likeliest first. */
  readonly sites: readonly Site[];
  /** Text files that were left out of the index and not searched. */
  readonly unsearched: number;
  /** False when a name has no word to search for, as an operator's has none. */
  readonly searchable: boolean;
}

const WORD = /[A-Za-z_\u00c0-\uffff][\w\u00c0-\uffff]*[?!$]?/g;

/** How a name is written where it is used: a setter without its `=`, and a selector up to its first colon. */
function spellingOf(name: string): string {
  return /^[@$]*(\w+)(?:=|(?::\w*)*:)$|^[@$]+(\w+)$/.exec(name)?.slice(1).find(Boolean) ?? name;
}

function mentionSites(index: Index, key: number): Site[] {
  return index.mentions(key).map(({ file, row }) => ({
    path: file.path,
    file,
    offset: offsetOf(row[M.place]),
    edgeOffset: referenceOffsetOf(row[M.place]),
    line: row[M.info] >>> MentionBit.lineShift,
    why: MENTION_KINDS[row[M.info] & MentionBit.kind],
    flags: row[M.info],
  }));
}

/** The mentions of a spelling. One of several words is found by its first or last, and confirmed in the text. */
function sourceSites(index: Index, texts: Texts, spelling: string): Site[] {
  const words = spelling.match(WORD) ?? [];
  if (words[0] === spelling && !/[?!$]$/.test(spelling)) return mentionSites(index, hashText(spelling));
  const ends = [words[0], words.at(-1)].flatMap((word = "") => [word, word.replace(/[?!$]$/, "")]);
  const sites = [...new Set(ends)].flatMap((word) => mentionSites(index, hashText(word)));
  return [...Map.groupBy(sites, ({ file }) => file!)].flatMap(([file, own]) =>
    offsetsOfName(texts.source(file).text, spelling).flatMap((start) => {
      const site = own.find(({ offset }) => offset >= start && offset < start + spelling.length);
      return site ? { ...site, offset: start } : [];
    })
  );
}

/** The names under which an unresolved import or type could hide a definition: its types', its file's, its folders'. */
function qualifiersOf(index: Index, { sought, symbol }: Target): string[] {
  const types = new Set(symbol && isType(index.symbol(Math.max(0, symbol.parent)).kind) ? [symbol.parent] : []);
  for (const type of types) {
    for (const { role, to } of index.edgesFrom(type)) if (role === "extends") types.add(to);
  }
  const holders = [...sought.scope.split("::"), ...[...types].map((type) => index.symbol(type).name)];
  const isMember = sought.kind === "method" || sought.kind === "field";
  return [...holders, ...isMember ? [] : sought.path.replace(/\.\w+$/, "").split("/")].filter(Boolean);
}

/** A file's number and a position in it, as one key. */
const pair = (file: number, position: number) => file * 2 ** 24 + position;

/** Says whether an edge or a definition accounts for a site. */
function accountant(index: Index, targets: readonly Target[], spelling: string): (site: Site) => boolean {
  const symbols = targets.flatMap(({ symbol }) => symbol?.number ?? []);
  const own = new Set([...symbols, ...symbols.flatMap((symbol) => overridden(index, symbol))]);
  const namesakes = [...new Set([spelling, ...targets.map(({ sought }) => sought.name)])].flatMap((name) =>
    index.named(name)
  );
  const [certain, resolved, lines] = [new Set<number>(), new Set<number>(), new Set<number>()];
  for (const { number, file, line } of namesakes) {
    // A key of a data file is a definition too, but it may well name ours.
    const isDeclared = own.has(number) || !(file.flags & (FileFlag.Data | FileFlag.Doc));
    if (isDeclared && number !== file.firstSymbol && languageById(file.language)?.content) {
      lines.add(pair(file.number, line));
    }
  }
  for (const to of new Set([...own, ...namesakes.map(({ number }) => number)])) {
    for (const { from, offset, line, evidence } of index.edgesInto(to)) {
      const file = index.fileOf(from);
      if (own.has(to) || evidence === "scip" || evidence === "framework") certain.add(pair(file, offset));
      else if (evidence !== "name") resolved.add(pair(file, offset));
      // A framework's edge stands at the start of its key, which may be a longer string.
      if (evidence === "framework") lines.add(pair(file, line));
    }
  }
  return ({ file, offset, edgeOffset = offset, line, flags }) => {
    if (!file) return false;
    const place = pair(file.number, edgeOffset);
    // The linker keeps a reference that has edges only when it may mean more than those.
    return certain.has(place) ||
      (!(flags & MentionBit.referenced) && (resolved.has(place) || lines.has(pair(file.number, line))));
  };
}

function search(index: Index, texts: Texts, all: readonly Target[]): Unresolved {
  const best = new Map<string, { site: Site; score: number }>();
  const keep = (site: Site, score: number) => {
    const place = `${site.offset} ${site.path}`;
    if (score > (best.get(place)?.score ?? -Infinity)) best.set(place, { site, score });
  };
  let unsearched = 0;
  let searchable = true;
  for (const [spelling, targets] of Map.groupBy(all, ({ sought }) => spellingOf(sought.name))) {
    if (!spelling.match(WORD)) {
      searchable = false;
      continue;
    }
    const skipped = skippedSites(index, texts, spelling);
    unsearched = skipped.unsearched;
    const shared = [...sourceSites(index, texts, spelling), ...textSites(index, texts, spelling), ...skipped.sites];
    let isAccounted: ((site: Site) => boolean) | undefined;
    const isOpen = (site: Site) => !(isAccounted ??= accountant(index, targets, spelling))(site);
    scoreSites(index, shared.filter(isOpen), targets, keep);
    const byQualifier = new Map<string, Target[]>();
    for (const target of targets) {
      for (const qualifier of qualifiersOf(index, target)) remember(byQualifier, qualifier, () => []).push(target);
    }
    for (const [qualifier, held] of byQualifier) {
      scoreSites(index, mentionSites(index, qualifiedKey(qualifier, hashText(spelling))).filter(isOpen), held, keep);
    }
  }
  for (const { symbol, sought } of all) {
    for (const { from, offset, line } of symbol ? index.possibleUses(symbol.number) : []) {
      const { file } = index.symbol(from);
      const site: Site = { path: file.path, file, offset, line, why: "framework", flags: 0 };
      keep(site, likelihood(site, sought, new Set()));
    }
  }
  const ranked = [...best.values()].sort((a, b) =>
    b.score - a.score || compareText(a.site.path, b.site.path) || a.site.offset - b.site.offset
  );
  return { sites: ranked.map(({ site }) => site), unsearched, searchable };
}

/** The sites that may use any of these definitions and have an edge to none. A constructor's include calls of its type. */
export function unresolvedUses(index: Index, texts: Texts, symbols: readonly Sym[]): Unresolved {
  const targetOf = (symbol: Sym): Target => ({ symbol, sought: { ...symbol, path: symbol.file.path } });
  const targets = symbols.flatMap((symbol) => {
    const type = symbol.flags & Flag.Constructor ? index.symbol(symbol.parent) : undefined;
    return [targetOf(symbol), ...type && isType(type.kind) ? [{ ...targetOf(type), callsOnly: true }] : []];
  });
  return search(index, texts, targets);
}

/**
 * The sites that spell a name and resolve to no definition of it, as after a rename or a deletion. What is given of the
 * definition that `was` narrows and ranks them.
 */
export function unresolvedName(index: Index, texts: Texts, name: string, was?: Omit<Sought, "name">): Unresolved {
  return search(index, texts, [{ sought: { path: "", kind: "method", flags: 0, scope: "", ...was, name } }]);
}
