// All that the HTML page knows. Rows are tuples that refer to each other by position, since there may be 100,000.

import { append } from "../../base/collections.ts";
import { EVIDENCE, Flag, isCallable, KINDS, ROLES } from "../../base/model.ts";
import { decisionsGoverning, notesOn } from "../../memory/join.ts";
import { FileFlag, type Index, type Sym } from "../../store/index.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { isOwn } from "../scope.ts";
import type { FileNode, FolderNode } from "./tree.ts";
import { tilesOf } from "./treemap.ts";

/** The nearest tests that are kept for each symbol. */
const MOST_TESTS = 5;
const [CALL, READ, OVERRIDES] = (["call", "read", "overrides"] as const).map((role) => ROLES.indexOf(role));
const BY_NAME = EVIDENCE.indexOf("name");

export interface Atlas {
  /** The name of the root's folder. */
  name: string;
  revision: string;
  /** Heat is churn times complexity; without history, complexity alone. */
  historic: boolean;
  /** Folders and files. A folder's churn, complexity and heat are those of its hottest file. */
  nodes: [path: string, parent: number, lines: number, churn: number, ccx: number, heat: number, file: boolean][];
  /** The tiles of each folder. */
  views: Record<number, number[][]>;
  /** A caller or test that rests on a name alone is stored as the bitwise complement of its number. */
  symbols: [name: string, kind: string, node: number, line: number, ccx: number, callers: number[], tests: number[]][];
  /** By symbol: its id within its file, where that is not its name. Links are made of ids, which outlive an export. */
  ids: Record<number, string>;
  /** The symbols that are test code. */
  testCode: number[];
  /** By symbol. A file's are on its first. */
  notes: Record<number, string[]>;
  decisions: [scope: string, status: string, text: string, symbol: number][];
  /** By node: the decisions on it or on any of its symbols. */
  governed: Record<number, number[]>;
}

/** For each symbol, who calls it, itself or through a method that it overrides. */
function callersBySymbol(index: Index): Map<number, boolean>[] {
  const kinds = index.column("kind");
  const direct = Array.from({ length: index.symbolCount }, () => new Map<number, boolean>());
  const bases = new Map<number, number[]>();
  const add = (callers: Map<number, boolean>, from: number, guess: boolean) =>
    callers.set(from, guess && callers.get(from) !== false);
  index.eachEdge((from, to, role, evidence) => {
    if (role === OVERRIDES) append(bases, from, to);
    else if (role === CALL || (role === READ && isCallable(KINDS[kinds[to]]))) {
      add(direct[to], from, evidence === BY_NAME);
    }
  });
  return direct.map((own, symbol) => {
    const above = new Set(bases.get(symbol));
    const all = above.size > 0 ? new Map(own) : own;
    for (const base of above) {
      for (const next of bases.get(base) ?? []) above.add(next);
      for (const [from, guess] of direct[base]) add(all, from, guess);
    }
    return all;
  });
}

/** The nearest tests that reach each symbol: one search from all tests at once, over proven calls and then the rest. */
function testsBySymbol(symbols: readonly Sym[], callers: readonly Map<number, boolean>[]): number[][] {
  const callees = new Map<number, [number, boolean][]>();
  callers.forEach((own, to) => own.forEach((guess, from) => append(callees, from, [to, guess])));
  const isTest = ({ flags, kind, file }: Sym) =>
    flags & Flag.TestCase || kind === "test" || (kind === "module" && file.flags & FileFlag.Test);
  const tests = symbols.map((): number[] => []);
  const proven = symbols.filter(isTest).map(({ number }) => [number, number]);
  const guessed: number[][] = [];
  for (const queue of [proven, guessed]) {
    for (const [at, test] of queue) {
      const plain = test < 0 ? ~test : test;
      if (at !== plain) {
        if (tests[at].length >= MOST_TESTS || tests[at].includes(plain) || tests[at].includes(~plain)) continue;
        tests[at].push(test);
      }
      for (const [to, guess] of callees.get(at) ?? []) {
        if (to !== plain) (guess ? guessed : queue).push([to, guess ? ~plain : test]);
      }
    }
  }
  return tests;
}

function treemaps(tree: FolderNode, historic: boolean): Pick<Atlas, "nodes" | "views"> {
  const nodes: Atlas["nodes"] = [];
  const positions = new Map<FolderNode | FileNode, number>();
  const add = (node: FolderNode | FileNode, parent: number): Atlas["nodes"][number] => {
    const at = nodes.length;
    positions.set(node, at);
    if (!("children" in node)) {
      const { path, loc, churn, cognitive_cx: ccx, file } = node;
      return nodes[at] = [path, parent, loc, churn, ccx, isOwn(file) ? ccx * (historic ? churn : 1) : 0, true];
    }
    const row = nodes[at] = [node.path, parent, 0, 0, 0, 0, false];
    for (const child of node.children) {
      const [, , lines, churn, ccx, heat] = add(child, at);
      row[2] += lines;
      if (heat > row[5]) [row[3], row[4], row[5]] = [churn, ccx, heat];
    }
    return row;
  };
  add(tree, -1);
  const views: Atlas["views"] = {};
  for (const [node, at] of positions) {
    if (!("children" in node)) continue;
    views[at] = tilesOf(node, (one) => Math.max(1, nodes[positions.get(one)!][2]))
      .map(([one, x, y, width, height, open]) => [positions.get(one)!, x, y, width, height, Number(open)]);
  }
  return { nodes, views };
}

/** `mask` hides credentials in what people wrote. */
export async function atlasOf(
  workspace: Workspace,
  tree: FolderNode,
  about: Pick<Atlas, "name" | "revision" | "historic">,
  mask: (text: string) => string,
): Promise<Atlas> {
  const index = await workspace.index();
  const { nodes, views } = treemaps(tree, about.historic);
  const nodeAt = new Map(nodes.map(([path], at) => [path, at]));
  const all = Array.from({ length: index.symbolCount }, (_, number) => index.symbol(number));
  const shown = all.filter(({ file }) => nodeAt.has(file.path));
  const positions = new Map(shown.map(({ number }, at) => [number, at]));
  const place = (symbol: number) => {
    const at = positions.get(symbol < 0 ? ~symbol : symbol);
    return at === undefined ? [] : symbol < 0 ? ~at : at;
  };
  const callers = callersBySymbol(index);
  const tests = testsBySymbol(all, callers);
  const ccx = index.column("ccx");
  const symbols = shown.map(({ number, scope, name, kind, file, line }): Atlas["symbols"][number] => [
    mask(scope ? `${scope}::${name}` : name),
    kind,
    nodeAt.get(file.path)!,
    line,
    ccx[number],
    [...callers[number]].sort((a, b) => Number(a[1]) - Number(b[1])).flatMap(([from, guess]) =>
      place(guess ? ~from : from)
    ),
    tests[number].flatMap(place),
  ]);

  const ids: Atlas["ids"] = {};
  shown.forEach(({ id, kind, file }, at) => {
    const local = mask(id.slice(file.path.length + 2));
    if (kind !== "module" && local !== symbols[at][0]) ids[at] = local;
  });
  const testCode = shown.flatMap(({ flags, file }, at) => flags & Flag.Test || file.flags & FileFlag.Test ? at : []);

  const byId = new Map(shown.map(({ id }, at) => [id, at]));
  const paths = shown.filter(({ kind }) => kind === "module").map(({ id }) => id);
  const notes: Atlas["notes"] = {};
  for (const [id, rows] of await notesOn(workspace, { symbols: shown })) {
    if (byId.has(id)) {
      notes[byId.get(id)!] = rows.map(({ date, on, text }) => `${date}${on ? ` (${on})` : ""}: ${mask(text)}`);
    }
  }
  const decisions: Atlas["decisions"] = [];
  const governed: Atlas["governed"] = {};
  const known = new Map<string, number>();
  for (const path of await decisionsGoverning(workspace, { files: paths }, 1) ? paths : []) {
    const rows = (await decisionsGoverning(workspace, { files: [path] }, Infinity))?.rows ?? [];
    governed[nodeAt.get(path)!] = rows.map(({ id, path: file, scope, status, text }) => {
      const symbol = scope.includes("::") ? byId.get(path + scope.slice(scope.indexOf("::"))) ?? -1 : -1;
      if (!known.has(`${file} ${id}`)) {
        known.set(`${file} ${id}`, decisions.push([scope, status, mask(text), symbol]) - 1);
      }
      return known.get(`${file} ${id}`)!;
    });
  }
  return { ...about, nodes, views, symbols, ids, testCode, notes, decisions, governed };
}
