// Groups of duplicate functions. Only functions that share a key are compared, and each with a bounded number of others.

import { append } from "../../base/collections.ts";
import { isTestCode } from "../../graph/symbols.ts";
import type { Index } from "../../store/index.ts";
import type { Catalog, Entry } from "./catalog.ts";
import { type Likeness, likeness, NEAR, VERY_NEAR } from "./print.ts";

/** How many of the groups under one key a function is compared with: those nearest in size. */
const NEIGHBOURS = 6;

/** Functions that each copy the first. Its type and similarity are those of the loosest copy. */
export interface Group extends Likeness {
  readonly tokens: number;
  readonly members: number[];
}

interface Forming {
  first: Entry;
  members: number[];
  loosest: Likeness;
}

/** Puts each entry into the group whose first member it resembles most, or starts a group with it. */
function gather(
  index: Index,
  catalog: Catalog,
  entries: readonly Entry[],
  keysOf: (entry: Entry) => Iterable<number>,
): Forming[] {
  const groups: Forming[] = [];
  const byKey = new Map<number, Forming[]>();
  for (const entry of entries) {
    const near = new Set<Forming>();
    for (const key of keysOf(entry)) for (const group of byKey.get(key)?.slice(-NEIGHBOURS) ?? []) near.add(group);
    const inTests = isTestCode(index.symbol(entry.symbol));
    let best: { group: Forming; found: Likeness } | undefined;
    for (const group of near) {
      const { symbol, tokens } = group.first;
      if (entry.tokens * 2 < tokens || !catalog.comparable(symbol, entry.symbol)) continue;
      const found = likeness(catalog.print(symbol), catalog.print(entry.symbol), inTests ? VERY_NEAR : NEAR);
      if (found && (!best || tighter(found, best.found))) best = { group, found };
    }
    if (best) {
      best.group.members.push(entry.symbol);
      if (tighter(best.group.loosest, best.found)) best.group.loosest = best.found;
      continue;
    }
    const group: Forming = { first: entry, members: [entry.symbol], loosest: { type: 1, similarity: 1 } };
    groups.push(group);
    for (const key of keysOf(entry)) append(byKey, key, group);
  }
  return groups;
}

/** Whether `a` is the closer likeness. */
export function tighter(a: Likeness, b: Likeness): boolean {
  return a.type < b.type || (a.type === b.type && a.similarity > b.similarity);
}

/** Every group. A near group holds one member of each exact or renamed group that belongs to it. */
export function cloneGroups(index: Index, catalog: Catalog): Group[] {
  const bySize = catalog.entries.toSorted((a, b) => b.tokens - a.tokens || a.symbol - b.symbol);
  const same = gather(index, catalog, bySize, ({ keys }) => [keys[0]]);
  const near = gather(index, catalog, same.map(({ first }) => first), ({ keys }) => keys.subarray(1));
  const groups = [...same, ...near].filter(({ members }) => members.length > 1);
  // What lies inside copies of each other is a copy too, and no news.
  const groupsOf = new Map<number, Forming[]>();
  for (const group of groups) for (const member of group.members) append(groupsOf, member, group);
  const implied = ({ members }: Forming) => {
    const parents = members.map((member) => index.symbol(member).parent);
    return new Set(parents).size === members.length &&
      groupsOf.get(parents[0])?.some((outer) => parents.every((parent) => groupsOf.get(parent)?.includes(outer)));
  };
  return groups.filter((group) => !implied(group))
    .map(({ first, members, loosest }) => ({ ...loosest, tokens: first.tokens, members }));
}
