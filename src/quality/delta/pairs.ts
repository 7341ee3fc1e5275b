// Which earlier definition each present one is. Following it through a move or a rename is what keeps those from
// counting as new debt, and a regression from hiding behind them.

import { Flag } from "../../base/model.ts";
import { versionIn } from "../../impact/symbol_changes.ts";
import { lexiconOf } from "../../languages/profiles.ts";
import type { Index, Sym } from "../../store/index.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { Catalog } from "../clones/catalog.ts";
import { MIN_TOKENS, similarity, sketchOf } from "../clones/print.ts";
import { measure, type Measures } from "../measure.ts";
import { isFunction, isOwnCode } from "../scope.ts";
import type { Earlier, Floor } from "./floor.ts";

/** The similarity from which a new function is taken for a deleted one that was renamed and edited. */
const SAME_FUNCTION = 0.6;
/** Up to this many deleted functions are each compared with a new one; beyond it, only those that share a key. */
const FEW = 30;

/** A definition in a changed file. */
export interface Present extends Measures {
  readonly path: string;
  readonly symbol: Sym;
  /** Undefined when it is new. */
  was?: Earlier;
}

type Either = Earlier | Present;

/** Only definitions of one category pair up. A function may become a method. */
const category = (one: Either) => `${isFunction(one) ? "fn" : one.kind} ${one.flags & Flag.Declaration}`;

/** From the surest sign of identity to the weakest. */
const SIGNS: readonly ((one: Either) => string)[] = [
  (one) => `${one.path}\0${one.localId}\0${one.essence}`,
  (one) => `${one.path}\0${one.name}\0${one.essence}`,
  (one) => `${one.path}\0${one.localId}`,
  (one) => `${one.name}\0${one.essence}`,
  (one) => `${one.path}\0${one.name}`,
  (one) => `${one.path}\0${one.essence}`,
  (one) => `${one.essence}`,
  (one) => one.kind === "module" ? one.path : one.localId,
];

function pairRewritten(present: Present[], free: Earlier[], catalog: Catalog): void {
  const gone = new Set(free.filter((one) => isFunction(one) && (one.past?.print().tokens ?? 0) >= MIN_TOKENS));
  if (gone.size === 0) return;
  const keyed = [...gone].flatMap((old) => Array.from(sketchOf(old.past!.print()), (key) => ({ key, old })));
  const byKey = Map.groupBy(keyed, ({ key }) => key);
  const matches = present.filter((one) => !one.was && isFunction(one)).flatMap((one) => {
    const print = catalog.print(one.symbol.number);
    const sharing = () => [...sketchOf(print)].flatMap((key) => byKey.get(key)?.slice(0, FEW) ?? []);
    return [...gone.size <= FEW ? gone : new Set(sharing().map(({ old }) => old))]
      .map((old) => ({ one, old, score: similarity(old.past!.print(), print, SAME_FUNCTION) }));
  });
  for (const { one, old } of matches.filter(({ score }) => score > 0).sort((a, b) => b.score - a.score)) {
    if (!one.was && gone.delete(old)) one.was = old;
  }
}

/** The definitions of the changed files, each with the one that it was. */
export function pairUp(workspace: Workspace, index: Index, floor: Floor, catalog: () => Catalog): Present[] {
  const present = floor.changed.map((path) => index.fileAt(path)!).filter(isOwnCode).flatMap((file) =>
    measure(versionIn(workspace, index, file), lexiconOf(file.language)!)
      .map((measures, at): Present => ({ ...measures, path: file.path, symbol: index.symbol(file.firstSymbol + at) }))
  );
  const free = new Set(floor.earlier);
  for (const sign of SIGNS) {
    const waiting = Map.groupBy([...free].reverse(), (old) => `${category(old)} ${sign(old)}`);
    for (const one of present.filter(({ was }) => !was)) {
      one.was = waiting.get(`${category(one)} ${sign(one)}`)?.pop();
      if (one.was) free.delete(one.was);
    }
  }
  if (free.size > 0 && present.some(({ was }) => !was)) pairRewritten(present, [...free], catalog());
  return present;
}

/** Whether a definition is new, or differs by more than layout, comments and names. */
export function isEdited({ was, essence }: Present): boolean {
  return was?.essence !== essence;
}
