// Regressions that a definition's own measures show.

import { Flag, isCallable, isType } from "../../base/model.ts";
import { FileFlag, type Index, type Sym } from "../../store/index.ts";
import { BARS } from "../measure.ts";
import { isFunction } from "../scope.ts";
import type { DeltaKind, Finding } from "./finding.ts";
import type { Floor } from "./floor.ts";
import { isEdited, type Present } from "./pairs.ts";

/** Each kind's measure, and the growth from which it is major. */
const GROWTH: readonly [DeltaKind, keyof typeof BARS, number][] = [
  ["complexity", "ccx", 3],
  ["verbosity", "loc", 10],
  ["nesting", "nest", 1],
  ["params", "params", 2],
];

/** The four thresholds: a measure is reported when it grew and ends above its threshold. */
export function overBars(one: Present): Finding[] {
  const { was, symbol } = one;
  return GROWTH.flatMap(([kind, key, major]) => {
    if (one[key] <= BARS[key] || (!isFunction(one) && (key === "loc" || key === "params"))) return [];
    let growth = one[key] - (was?.[key] ?? 0);
    // Lines that a formatter added hold no new tokens.
    if (key === "loc" && was) growth = Math.min(growth, Math.ceil((one.size - was.size) / 2));
    if (growth <= 0) return [];
    return {
      kind,
      symbol,
      was: was?.[key] ?? 0,
      now: one[key],
      minor: was !== undefined && growth < major,
      fresh: !was,
    };
  });
}

/** Definitions that drop more errors than they did. A handler that only moved to another function is not reported. */
export function maskedErrors(present: readonly Present[], floor: Floor): Finding[] {
  const total = (all: readonly { masks: number }[]) => all.reduce((sum, { masks }) => sum + masks, 0);
  if (total(present) <= total(floor.earlier)) return [];
  return present.filter((one) => isEdited(one) && one.masks > (one.was?.masks ?? 0)).map(({ symbol, was, masks }) => (
    { kind: "error-masking", symbol, was: was?.masks ?? 0, now: masks, minor: false, fresh: !was }
  ));
}

function isExposed(index: Index, { flags, kind, parent }: Sym): boolean {
  if (kind === "module") return true;
  const container = kind === "ext" || kind === "package" || kind === "ns";
  return (container || (flags & (Flag.Public | Flag.Local)) === Flag.Public) && isExposed(index, index.symbol(parent));
}

/** New public functions and types, and those that were made public in place. */
export function widerSurface(index: Index, present: readonly Present[]): Finding[] {
  const added = new Set(present.filter(({ was, kind }) => !was && isType(kind)).map(({ symbol }) => symbol.number));
  return present.flatMap(({ symbol, was, path, name, kind, flags, params }): Finding | [] => {
    if (!(isCallable(kind) || isType(kind)) || symbol.file.flags & FileFlag.Example) return [];
    if (kind === "macro" && params === 0) return [];
    if (flags & (Flag.Override | Flag.Implicit | Flag.Entry) || added.has(symbol.parent)) return [];
    if (was && (was.flags & Flag.Public || was.path !== path || was.name !== name)) return [];
    if (!isExposed(index, symbol) || (flags & Flag.Declaration && kind === "fn")) return [];
    if (index.edgesFrom(symbol.number).some(({ role }) => role === "overrides")) return [];
    return { kind: "api-surface", symbol, was: 0, now: 1, minor: !was, fresh: !was };
  });
}
