// Scores sites against the definitions that they may use. A name can have thousands of each, so a site is tried against
// a few definitions that stand for the rest.

import { remember } from "../../base/collections.ts";
import { MentionBit } from "../../facts/mentions.ts";
import { languageById, languageOfPath } from "../../languages/registry.ts";
import { FileFlag, type Index, type Sym } from "../../store/index.ts";
import { canMean, isCoincidence, isSealed, isWithinSeal, likelihood, type Sought, stemOf } from "./reach.ts";
import type { Site } from "./site.ts";

/** A definition that is sought under one spelling. */
export interface Target {
  readonly sought: Sought;
  readonly symbol?: Sym;
  /** Only calls count, as when a constructor is sought by the name of its type. */
  readonly callsOnly?: boolean;
}

/** A target with what the index knows of its surroundings. */
interface Placed extends Target {
  readonly family: string | undefined;
  readonly sealed: boolean;
  readonly near: ReadonlySet<number>;
}

/** The files with an edge to a definition, to what holds it or to its file, and the unparsed ones that its file includes. */
function filesNear(index: Index, symbol: Sym | undefined): Set<number> {
  if (!symbol) return new Set();
  const { firstSymbol } = symbol.file;
  const around = new Set([symbol.number, Math.max(symbol.parent, firstSymbol), firstSymbol]);
  const users = [...around].flatMap((at) => index.edgesInto(at)).map(({ from }) => index.fileOf(from));
  const included = index.edgesFrom(firstSymbol).map(({ to }) => index.fileOf(to))
    .filter((file) => index.file(file).flags & FileFlag.Other);
  return new Set([...users, ...included]);
}

/** Whether a site is a string in which a definition states its own name, as an error class does. */
function isOwnLabel({ why, flags, file, line }: Site, symbol: Sym): boolean {
  return why === "string" && !(flags & MentionBit.weak) && symbol.kind !== "module" && file === symbol.file &&
    line >= symbol.line && line <= symbol.endLine;
}

function place(index: Index, target: Target): Placed {
  const { symbol, sought } = target;
  return {
    ...target,
    family: (symbol ? languageById(symbol.file.language) : languageOfPath(sought.path))?.family,
    sealed: symbol !== undefined && isSealed(index, symbol),
    near: filesNear(index, symbol),
  };
}

/** All that `admits` and `likelihood` read of a target, apart from where it is. */
function traitsOf({ sought: { name, kind, flags, scope }, family, sealed, callsOnly }: Placed): string {
  return [name, kind, flags, scope === "", family, sealed, callsOnly].join();
}

function admits({ sought, symbol, callsOnly, family, sealed, near }: Placed, site: Site): boolean {
  if (symbol && isCoincidence(site, sought, near)) return false;
  if (sealed && !isWithinSeal(site, sought, near)) return false;
  if (callsOnly && !(site.flags & MentionBit.called)) return false;
  return sought.path === "" || canMean(site, sought, family);
}

/** Calls `keep` for each site that can mean a target. One of its calls has the site's best score among all of them. */
export function scoreSites(
  index: Index,
  sites: readonly Site[],
  targets: readonly Target[],
  keep: (site: Site, score: number) => void,
): void {
  if (sites.length === 0) return;
  for (const alike of Map.groupBy(targets.map((target) => place(index, target)), traitsOf).values()) {
    const byPath = Map.groupBy(alike, ({ sought }) => sought.path);
    const byStem = Map.groupBy(alike, ({ sought }) => stemOf(sought.path));
    const byNearFile = new Map<number, Placed[]>();
    for (const target of alike) for (const file of target.near) remember(byNearFile, file, () => []).push(target);
    for (const site of sites) {
      // Being closer never counts against a target, so any one at each distance will do.
      const distances = [
        byPath.get(site.path),
        byNearFile.get(site.file?.number ?? -1),
        byStem.get(stemOf(site.path)),
        alike,
      ];
      for (const candidates of distances) {
        const target = candidates?.find(({ symbol }) => !symbol || !isOwnLabel(site, symbol));
        if (target && admits(target, site)) keep(site, likelihood(site, target.sought, target.near));
      }
    }
  }
}
