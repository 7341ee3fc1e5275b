// What the rest of the repository depends on. Tests and examples vote, since they show what users reach for, but only the
// product's own code can come first.

import { IntList } from "../base/collections.ts";
import { hashText } from "../base/hash.ts";
import { EVIDENCE, type Evidence, Flag, isType, type Kind, KINDS, type Role, ROLES } from "../base/model.ts";
import { keepParts, keptParts, words } from "../history/kept.ts";
import { FileFlag, type Index } from "../store/index.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { type Links, pageRank } from "./pagerank.ts";

const VERSION = 2;

const BY_ROLE: Record<Role, number> = {
  call: 1,
  read: 0.3,
  write: 0.3,
  import: 0.3,
  extends: 2,
  type: 0.6,
  overrides: 0.5,
  declares: 8,
  link: 0.1,
};
const BY_EVIDENCE: Record<Evidence, number> = { scip: 1, scope: 1, import: 1, type: 1, framework: 1, name: 0.15 };
/** How much of its rank a kind keeps on the map. Those at 0 are never rows. */
const BY_KIND: Record<Kind, number> = {
  module: 0,
  fn: 1,
  method: 1,
  cls: 1,
  struct: 1,
  iface: 1,
  enum: 0.7,
  type: 0.5,
  var: 0.5,
  field: 0.1,
  macro: 0.5,
  ns: 0.1,
  package: 0,
  ext: 0,
  test: 0.1,
  sec: 0.1,
};
const SAME_FILE = 0.3;
/** A member's link to its type. */
const OWNER = { method: 1, field: 0.2 };

/** The symbols that can be rows of the map, most important first, and every symbol's rank. */
export interface Importance {
  readonly order: Uint32Array;
  readonly rank: Float32Array;
}

/** 0 for the product's code. Everything in a lower tier comes before anything in a higher one. */
function tierOf(fileFlags: number, flags: number): number {
  if (fileFlags & FileFlag.Test || flags & Flag.Test) return 3;
  if (fileFlags & (FileFlag.Vendored | FileFlag.Doc | FileFlag.Data)) return 2;
  return fileFlags & (FileFlag.Example | FileFlag.Generated) ? 1 : 0;
}

const VOTE_BY_TIER = [1, 0.3, 0.01, 0.25];
/** What the changed files get between them, as a share of the product's votes. */
const CHANGED_VOTE = 0.25;

interface Nodes {
  readonly tier: Uint8Array;
  readonly file: Int32Array;
  /** The type that a symbol is a member of, or -1. */
  readonly owner: Int32Array;
  /** How much of its rank it keeps on the map. */
  readonly worth: Float64Array;
}

function nodesOf(index: Index): Nodes {
  const count = index.symbolCount;
  const nodes = {
    tier: new Uint8Array(count),
    file: new Int32Array(count),
    owner: new Int32Array(count).fill(-1),
    worth: new Float64Array(count),
  };
  const [kinds, flags, terms] = [index.column("kind"), index.column("flags"), index.column("terms")];
  for (const file of index.files()) {
    const end = file.firstSymbol + file.symbolCount;
    nodes.file.fill(file.number, file.firstSymbol, end);
    for (let at = file.firstSymbol; at < end; at++) {
      nodes.tier[at] = tierOf(file.flags, flags[at]);
      nodes.worth[at] = BY_KIND[KINDS[kinds[at]]] * (flags[at] & Flag.Local ? 0.1 : 1);
    }
    if (tierOf(file.flags, 0) > 0) {
      for (let at = file.firstSymbol; at < end; at++) nodes.worth[at] *= Math.sqrt(terms[at] + 1);
      continue;
    }
    const symbols = index.symbolsIn(file.number);
    const types = new Map(symbols.filter(({ kind }) => isType(kind)).map(({ name, number }) => [name, number]));
    const size = terms.slice(file.firstSymbol, end);
    for (const { number, kind, scope, parent } of symbols) {
      if (kind !== "method" && kind !== "field") continue;
      const owner = isType(KINDS[kinds[parent]]) ? parent : types.get(scope) ?? -1;
      nodes.owner[number] = owner;
      if (owner >= 0) size[owner - file.firstSymbol] += terms[number];
    }
    // One-line helpers are called from everywhere, and tell a newcomer little.
    size.forEach((own, i) => nodes.worth[file.firstSymbol + i] *= Math.sqrt(Math.min(own, 1500) + 1));
  }
  return nodes;
}

/** One link for each pair of symbols, as strong as its best reference. It also takes declarations off the map. */
function linksOf(index: Index, { tier, file, owner, worth }: Nodes): Links {
  const [from, to] = [new IntList(), new IntList()];
  const weights: number[] = [];
  const latest = new Int32Array(index.symbolCount).fill(-1);
  const link = (source: number, target: number, weight: number) => {
    const known = latest[target];
    if (known >= 0 && from.data[known] === source) weights[known] = Math.max(weights[known], weight);
    else {
      latest[target] = weights.push(weight) - 1;
      from.push(source);
      to.push(target);
    }
  };
  const byRole = ROLES.map((role) => BY_ROLE[role]);
  const byEvidence = EVIDENCE.map((evidence) => BY_EVIDENCE[evidence]);
  const declares = ROLES.indexOf("declares");
  index.eachEdge((source, target, role, evidence, split) => {
    if (role === declares) worth[source] = 0;
    if (source === target || (tier[source] === 0 && tier[target] === 3)) return;
    const near = file[source] === file[target] ? SAME_FILE : 1;
    link(source, target, byRole[role] * byEvidence[evidence] * near / Math.max(1, split));
  });
  const [kinds, field] = [index.column("kind"), KINDS.indexOf("field")];
  owner.forEach((type, member) =>
    type >= 0 && link(member, type, kinds[member] === field ? OWNER.field : OWNER.method)
  );
  return { from: from.toArray(), to: to.toArray(), weight: Float64Array.from(weights) };
}

/** A tier's votes are capped, so that a huge test suite does not outvote the product. Changed files then get more. */
function startOf(index: Index, { tier, file }: Nodes, changed: readonly string[]): Float64Array {
  const terms = index.column("terms");
  const start = Float64Array.from(terms, (count) => Math.sqrt(Math.min(count, 400) + 1));
  const isChanged = new Set(changed.map((path) => index.fileAt(path)?.number));
  const totals = [0, 0, 0, 0];
  let inChanged = 0;
  start.forEach((weight, at) => {
    totals[tier[at]] += weight;
    if (isChanged.has(file[at])) inChanged += weight;
  });
  const scale = totals.map((total, i) => VOTE_BY_TIER[i] * Math.min(1, (totals[0] || total) / (total || 1)));
  const extra = CHANGED_VOTE * totals[0] / (inChanged || 1);
  return start.map((weight, at) => weight * (scale[tier[at]] + (isChanged.has(file[at]) ? extra : 0)));
}

function measure(index: Index, changed: readonly string[]): Importance {
  const nodes = nodesOf(index);
  const { tier, worth } = nodes;
  const walked = pageRank(startOf(index, nodes, changed), linksOf(index, nodes)).map((share, at) => share * worth[at]);
  const total = walked.reduce((sum, share) => sum + share, 0) || 1;
  const rank = Float32Array.from(walked, (share) => share / total);
  const order = Uint32Array.from(rank.keys()).filter((at) => worth[at] > 0)
    .sort((a, b) => tier[a] - tier[b] || rank[b] - rank[a] || a - b);
  return { order, rank };
}

/** The importance of every symbol, leaning towards the `changed` paths. It is computed once for a state of the index, and kept. */
export function importanceOf(workspace: Workspace, index: Index, changed: readonly string[]): Importance {
  // Edges from a SCIP file can change while the stamp stays.
  if (workspace.options.scip !== undefined) return measure(index, changed);
  const key = `${VERSION} ${index.stamp} ${index.symbolCount} ${index.totals.edges} ${hashText(changed.join())}`;
  let parts = keptParts(workspace.derived, "importance", key);
  if (!parts) {
    const { order, rank } = measure(index, changed);
    parts = keepParts(workspace.derived, "importance", key, [order, new Uint32Array(rank.buffer)]);
  }
  const [order, rank] = parts;
  return { order: words(order), rank: new Float32Array(rank.buffer, rank.byteOffset, rank.length >> 2) };
}
