// A file's interface hashes: for each lookup key, a hash of what other files can learn of this one through that key.
// They are an invalidation barrier: an edit that changes none of them, as in most bodies, invalidates no other file.

import { hashText, mix } from "../../base/hash.ts";
import { ancestors, basename, dirname } from "../../base/path.ts";
import { type Constant, EXPR_WIDTH, OPERANDS } from "../../facts/expr.ts";
import { Def, type Unit } from "../../facts/unit.ts";
import { filingKey } from "../../store/layout.ts";
import type { NameCounts } from "./name_counts.ts";
import {
  ANY_DEFINITION,
  ANY_FILE,
  EVERYTHING,
  fileKey,
  insideKey,
  literalsKey,
  ownKey,
  settingKey,
  sortKey,
} from "./keys.ts";
import { literalHasher } from "./literal_hash.ts";
import { SORTS } from "./sorts.ts";

function hashPlace(def: Def): number {
  return hashText(`${def.kind} ${def.outer?.kind} ${def.space} ${def.localId}`);
}

function hashConstant(constant: Constant<Def>): number {
  return constant instanceof Def ? hashPlace(constant) : hashText(JSON.stringify(constant));
}

/** Hashes expressions by what they say, not by their numbers, which any edit shifts. */
function exprHasher(unit: Unit): (expr: number) => number {
  const hashes = new Int32Array(unit.exprs.length / EXPR_WIDTH);
  function hash(expr: number): number {
    if (hashes[expr] !== 0) return hashes[expr];
    const [op, ...operands] = unit.operation(expr);
    return hashes[expr] = OPERANDS[op].reduce((sum, kind, i) => {
      const operand = operands[i];
      if (kind === "list") return unit.list(operand).reduce((all, item) => mix(all, hash(item)), mix(sum, 1));
      if (kind === "text") return hashText(unit.text(operand), mix(sum, 2));
      if (kind === "constants") return unit.constants(operand).map(hashConstant).reduce(mix, mix(sum, 3));
      return mix(sum, kind === "expr" ? hash(operand) : kind === "definition" ? hashPlace(unit.def(operand)) : operand);
    }, op + 1);
  }
  return hash;
}

function interfaceHashes(unit: Unit | undefined, counts: NameCounts): Map<number, number> {
  const hashes = new Map<number, number>();
  if (!unit) return hashes;
  const add = (hash: number, ...keys: number[]) =>
    keys.forEach((key) => hashes.set(key, mix(hashes.get(key) ?? 0, hash)));
  const hashExpr = exprHasher(unit);
  const sorts = Object.entries(SORTS);
  for (const def of unit.defs()) {
    if (!def.outer || def.kind === "sec") continue;
    const shape = `${def.generics} ${
      def.parameters.map(({ name, optional, passing }) => `${name} ${optional} ${passing}`)
    }`;
    const exprs = [def.type, def.owner, ...def.parameters.map(({ type }) => type), ...def.bases];
    const hash = exprs.map(hashExpr).reduce(mix, hashText(shape, mix(hashPlace(def), def.flags)));
    add(hash, ownKey(def), insideKey(def.outer, EVERYTHING));
    if (counts.isRedundant(def)) continue;
    const named = [def.hash, filingKey(def)].filter((key) =>
      def.kind !== "package" || !counts.hasEarlierPart(unit, key)
    );
    add(hash, ...named);
    for (const [sort, holds] of sorts) if (holds(def)) add(hash, sortKey(def.hash, sort));
  }
  for (const aliases of unit.aliases.values()) {
    for (const { scope, name, expr, flags } of aliases) {
      add(mix(mix(hashExpr(expr), flags), hashPlace(unit.def(scope))), insideKey(unit.def(scope), name));
    }
  }
  const { rows, values } = unit.literals;
  const hashLiteral = literalHasher(unit, hashExpr);
  for (let index = 0; index < unit.count && rows.length > 0; index++) {
    for (const id of [...values[index] ?? [], ...unit.annotationsOf(index)]) {
      add(hashLiteral(id), literalsKey(unit.def(index)));
    }
  }
  rows.forEach(({ is }, at) => is === "call" && add(hashLiteral(at + 1), fileKey("literals", unit.path)));
  for (const key of unit.keys) add(hashText(unit.path), key);
  return hashes;
}

/** Adds the keys whose meaning differs between two versions of a file. A missing version means it was added or removed. */
export function changedKeys(
  before: Unit | undefined,
  after: Unit | undefined,
  counts: NameCounts,
  keys: Set<number>,
): void {
  const { path } = (before ?? after)!;
  const replaced = before?.file.language !== after?.file.language || before?.file.flags !== after?.file.flags;
  if (replaced) {
    keys.add(ANY_FILE);
    keys.add(fileKey("path", path)).add(fileKey("name", basename(path))).add(fileKey("folder", dirname(path)));
    for (const folder of ancestors(dirname(path))) keys.add(fileKey("below", folder));
  }
  const old = interfaceHashes(before, counts);
  const now = interfaceHashes(after, counts);
  for (const key of [...old.keys(), ...now.keys()]) {
    if (replaced || old.get(key) !== now.get(key)) keys.add(key).add(ANY_DEFINITION);
  }
}

/** Adds the keys of the settings that differ between two versions of a file's `Facts.settings`. */
export function changedSettings(
  path: string,
  before: Int32Array | undefined,
  after: Int32Array | undefined,
  keys: Set<number>,
): void {
  const [old, now] = [before, after].map((pairs = new Int32Array(0)) => {
    const hashes = new Map<number, number>();
    for (let at = 0; at < pairs.length; at += 2) hashes.set(pairs[at], mix(hashes.get(pairs[at]) ?? 0, pairs[at + 1]));
    return hashes;
  });
  for (const name of [...old.keys(), ...now.keys()]) {
    if (old.get(name) !== now.get(name)) keys.add(settingKey(path, name)).add(ANY_FILE);
  }
}
