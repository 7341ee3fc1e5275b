// Counts the definitions that share a name. A lookup that gives up on a common name depends only on the band that the
// count falls in, so adding one more `new` to hundreds does not invalidate every file that calls one.

import { remember } from "../../base/collections.ts";
import { mix } from "../../base/hash.ts";
import { KINDS } from "../../base/model.ts";
import type { Unit } from "../../facts/unit.ts";
import { LANGUAGES } from "../../languages/registry.ts";
import { F, filingKey } from "../../store/layout.ts";
import type { View } from "../../store/view.ts";

const FAMILIES = new Map(LANGUAGES.map(({ id, family }) => [id, family]));
const PACKAGE = KINDS.indexOf("package");
const UNNAMEABLE = new Set((["module", "test", "sec"] as const).map((kind) => KINDS.indexOf(kind)));

export function familyOf(language: string): string {
  return FAMILIES.get(language)!;
}

/** The symbols under a key that are in a family and can be named. A package counts once. */
export function symbolsUnder(view: View, family: string, key: number): number[] {
  const kinds = view.column("kind");
  const symbols: number[] = [];
  let packages = 0;
  for (const symbol of view.keyed(key)) {
    if (UNNAMEABLE.has(kinds[symbol])) continue;
    if (LANGUAGES[view.overlay.fileWord(view.fileOf(symbol), F.language)].family !== family) continue;
    if (kinds[symbol] !== PACKAGE || packages++ === 0) symbols.push(symbol);
  }
  return symbols;
}

/** A count, roughly: the first band ends at 13, and each is about half as wide again as the last. */
export function bandOf(count: number): number {
  return Math.floor(Math.log2(count + 32) * 2);
}

/** The key of the band that the symbols under a key fall in. */
export function bandKey(key: number): number {
  return mix(key, 0x6ba2d);
}

/** Tallies what an update adds under each key. */
export class NameCounts {
  /** By family and key. */
  readonly #growth = new Map<string, Map<number, { packages: number; others: number }>>();
  readonly #firstParts = new Map<string, string | undefined>();
  readonly #last: View;

  constructor(last: View) {
    this.#last = last;
  }

  /** Whether an earlier file than this one has a package under the key, and so is the part that lookups see. */
  hasEarlierPart({ path, file }: Unit, key: number): boolean {
    const last = this.#last;
    const family = familyOf(file.language);
    const first = remember(this.#firstParts, `${family} ${key}`, () => {
      const symbol = symbolsUnder(last, family, key).find((one) => last.column("kind")[one] === PACKAGE);
      return symbol === undefined ? undefined : last.pathOf(last.fileOf(symbol));
    });
    return first !== undefined && first < path;
  }

  /** Counts a file's definitions in (1) or out (-1). */
  count(unit: Unit, sign: 1 | -1): void {
    const growth = remember(this.#growth, familyOf(unit.file.language), () => new Map());
    for (const def of unit.defs()) {
      if (UNNAMEABLE.has(KINDS.indexOf(def.kind))) continue;
      for (const key of [def.hash, filingKey(def)]) {
        remember(growth, key, () => ({ packages: 0, others: 0 }))[def.kind === "package" ? "packages" : "others"] +=
          sign;
      }
    }
  }

  /** Adds the keys of the bands that differ from those of the last index. */
  addChangedBands(keys: Set<number>): void {
    for (const [family, growth] of this.#growth) {
      for (const [key, { packages, others }] of growth) {
        if (packages === 0 && others === 0) continue;
        const count = symbolsUnder(this.#last, family, key).length;
        // A package counts once, so only its first part or its last changes the count.
        const possible = [count + others, count + others + Math.sign(packages)];
        if (possible.some((next) => bandOf(next) !== bandOf(count))) keys.add(bandKey(key));
      }
    }
  }
}
