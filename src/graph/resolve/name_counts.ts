// Counts the definitions that share a name. A lookup that gives up on a common name depends only on whether the count is
// past its limit, so adding one more `new` to hundreds does not invalidate every file that calls one.

import { remember } from "../../base/collections.ts";
import { KINDS } from "../../base/model.ts";
import type { Def, Unit } from "../../facts/unit.ts";
import { LANGUAGES } from "../../languages/registry.ts";
import { F, filingKey } from "../../store/layout.ts";
import { whole } from "../../store/sections.ts";
import type { View } from "../../store/view.ts";
import { limitKey } from "./keys.ts";

const FAMILIES = new Map(LANGUAGES.map(({ id, family }) => [id, family]));
const OPEN_MODULES = new Set(LANGUAGES.filter(({ openModules }) => openModules).map(({ id }) => id));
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

/** A Bloom filter of the keys under which symbols are filed. Most lookups miss, and it spares them a search. */
export class NameFilter {
  readonly #bits: Uint8Array;
  readonly #mask: number;

  constructor({ overlay: { base, delta }, symbolCount }: View) {
    this.#bits = new Uint8Array(2 ** Math.ceil(Math.log2(symbolCount + 1)) * 4);
    this.#mask = this.#bits.length - 1;
    for (const segment of delta ? [base, delta] : [base]) {
      const keys = whole(segment.section("names.keys"));
      for (let i = 0; i < keys.length; i++) this.#bits[keys[i] >>> 3 & this.#mask] |= 1 << (keys[i] & 7);
    }
  }

  mayHave(key: number): boolean {
    return (this.#bits[key >>> 3 & this.#mask] & 1 << (key & 7)) !== 0;
  }
}

/** What the parts of one open module have in common; undefined for any other definition. */
function moduleOf({ kind, name, scope, space, flags, owner, outer, unit }: Def): string | undefined {
  if (kind !== "cls" || owner !== 0 || !OPEN_MODULES.has(unit.file.language)) return undefined;
  return `${space} ${scope} ${name} ${flags} ${outer!.kind} ${outer!.flags} ${unit.file.flags}`;
}

/** The path of the first file that has a part of each open module among some definitions, which are in order. */
export function firstParts(defs: readonly Def[]): Map<string | undefined, string> {
  const first = new Map<string | undefined, string>();
  for (const def of defs) remember(first, moduleOf(def), () => def.unit.path);
  return first;
}

/**
 * Whether a definition only reopens a module that an earlier file has opened. Its members are filed under the module's
 * name, so lookups leave it out, and one more file in the module invalidates none that only name the module.
 */
export function onlyReopens(def: Def, first: () => ReadonlyMap<string | undefined, string>): boolean {
  const module = moduleOf(def);
  if (module === undefined || def.bases.length > 0 || isInOwnFile(def)) return false;
  return (first().get(module) ?? def.unit.path) < def.unit.path;
}

/** Whether a definition's file is named after it. */
export function isInOwnFile({ name, unit }: Def): boolean {
  return unit.module.name.toLowerCase().replace(/_|\.\w+$/g, "") === name.toLowerCase();
}

/** Tallies what an update adds under each key. */
export class NameCounts {
  /** By family and key. */
  readonly #growth = new Map<string, Map<number, { packages: number; others: number }>>();
  readonly #firstParts = new Map<string, string | undefined>();
  readonly #firstModules = new Map<number, ReturnType<typeof firstParts>>();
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

  /** Whether lookups by name leave a definition out. If the earlier part that hides it goes, that changes the key. */
  isRedundant(def: Def): boolean {
    const last = this.#last;
    const key = filingKey(def);
    const parts = () => symbolsUnder(last, familyOf(def.unit.file.language), key).map((symbol) => last.def(symbol));
    return onlyReopens(def, () => remember(this.#firstModules, key, () => firstParts(parts())));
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

  /** Adds the key of every limit that a count may have crossed since the last index. */
  addCrossedLimits(keys: Set<number>): void {
    for (const [family, growth] of this.#growth) {
      for (const [key, { packages, others }] of growth) {
        if (packages === 0 && others === 0) continue;
        const count = symbolsUnder(this.#last, family, key).length;
        // A package counts once, so only its first part or its last changes the count.
        const possible = [count, count + others, count + others + Math.sign(packages)];
        for (let most = Math.min(...possible); most < Math.max(...possible); most++) keys.add(limitKey(key, most));
      }
    }
  }
}
