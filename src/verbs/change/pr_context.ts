// `--pr-context`: a reviewer's view of a change, file by file. The riskiest comes first.

import type { Answer } from "../../base/answer.ts";
import { Flag, type Kind } from "../../base/model.ts";
import { publicness, spell } from "../../impact/calls/contract.ts";
import { Corpus } from "../../impact/corpus.ts";
import { gateOf } from "../../impact/gate/gate.ts";
import { reachOf } from "../../impact/gate/reach.ts";
import { riskOf } from "../../impact/gate/risk.ts";
import { historiesOf } from "../../history/history.ts";
import { mailmapOf } from "../../history/mailmap.ts";
import { contributionsTo, type Ownership, ownershipOf } from "../../history/owners.ts";
import { requireHead, requireRepository, short } from "../../history/repository.ts";
import { changedSymbols, type FileDiff, noticeUnindexed, type SymbolChange } from "../../impact/symbol_changes.ts";
import { revisionOf, workingChanges } from "../../history/working.ts";
import { type DecisionList, decisionsGoverning } from "../../memory/join.ts";
import type { Index } from "../../store/index.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { type NotedRow, notedRows } from "../noted.ts";
import { page, type PageArgs, type PageInfo } from "../page.ts";
import { positionOf } from "../place.ts";
import { forkOf } from "./branches.ts";
import { forgotten, type PartnerRow, type ScopeRow, scopeRows, subjectsOf, type TestRow, testRow } from "./rows.ts";

interface SymbolRow {
  kind: Kind;
  name: string;
  line?: number;
  status: SymbolChange["status"];
  /** Its parameters or its publicness changed. */
  contract?: true;
  callers?: number;
}

interface FileRow {
  path: string;
  status: FileDiff["status"];
  from?: string;
  impact?: {
    dependents: number;
    file_count: number;
    untested: number;
    symbols: { kind: Kind; name: string; path: string; line: number }[];
  };
  tests?: { count: number; rows: TestRow[] };
  changed_symbols?: { count: number; symbols: SymbolRow[] };
  cochange?: { count: number; files: Omit<PartnerRow, "with">[] };
  scopes?: ScopeRow[];
  owners?: Ownership;
}

/** What a reviewer wants to know about each changed file. */
export interface PrContextResult extends PageInfo {
  base: string;
  merge_base?: string;
  file_count: number;
  at?: string;
  history_cut?: true;
  counts_floor: true;
  files: FileRow[];
  noted?: NotedRow[];
  decisions?: DecisionList;
}

const FILES = 20;
const ROWS = 3;
const SYMBOLS = 10;
/** In a change of more files than this, each is ranked by its direct users alone. */
const MOST_WALKED = 60;

/** Changes of contract first. The members of a new or deleted definition are left out. */
function symbolRows(index: Index, { symbols }: FileDiff): SymbolRow[] {
  const whole = (status: SymbolChange["status"]) =>
    new Set(symbols.filter((one) => one.status === status).map((one) => (one.after ?? one.before)?.index));
  const wholes = { added: whole("added"), deleted: whole("deleted"), modified: new Set() };
  return symbols.flatMap(({ status, before, after, symbol }): SymbolRow[] => {
    const definition = after ?? before;
    if (!definition || (definition.parent > 0 && wholes[status].has(definition.parent))) return [];
    if (definition.parent < 0 && status !== "modified") return [];
    const contract = before && after && !(after.flags & Flag.Local) &&
      (spell(before.parameters) !== spell(after.parameters) || publicness(before) !== publicness(after));
    const calls = symbol === undefined ? [] : index.edgesInto(symbol).filter(({ role }) => role === "call");
    return [{
      kind: definition.kind,
      name: definition.name,
      line: after?.line,
      status,
      contract: contract || undefined,
      callers: new Set(calls.map(({ from }) => from)).size || undefined,
    }];
  }).sort((a, b) => Number(b.contract ?? false) - Number(a.contract ?? false));
}

/** What a reviewer wants to know about each changed file. */
export async function run(workspace: Workspace, args: PageArgs & { ref?: string }): Promise<Answer<PrContextResult>> {
  const index = await workspace.index();
  const repository = await requireRepository(workspace, "--pr-context");
  const { ref } = args;
  const base = ref ? (await forkOf(repository, requireHead(repository, "--pr-context=REF").sha, ref)).base : undefined;
  const diffs = await changedSymbols(workspace, await workingChanges(repository, base));
  await noticeUnindexed(workspace, diffs);
  const histories = diffs.length > 0 ? await historiesOf([repository]) : [];
  const corpus = new Corpus(workspace, index);
  const person = mailmapOf(repository);

  const reaches = new Map(diffs.length > MOST_WALKED ? [] : diffs.map((diff) => [diff, reachOf(corpus, [diff])]));
  const risks = new Map(diffs.map((diff) => [diff, riskOf(index, diff, reaches.get(diff))]));

  const rowOf = (diff: FileDiff): FileRow => {
    const gate = gateOf(corpus, [diff], histories, { reach: reaches.get(diff) });
    const scopes = scopeRows(gate);
    const { impacted, untested, tests } = gate;
    const symbols = symbolRows(index, diff);
    const partners = forgotten(index, histories, [diff], diffs).map(({ path, together, degree }) => ({
      path,
      together,
      degree,
    }));
    const code = symbols.some(({ kind }) => kind !== "sec");
    return {
      path: diff.path,
      status: diff.status,
      from: diff.from,
      impact: !code ? undefined : {
        dependents: impacted.length,
        file_count: new Set(impacted.map(({ symbol }) => symbol.file.number)).size,
        untested: untested.length,
        symbols: impacted.slice(0, ROWS).map(({ symbol }) => ({
          kind: symbol.kind,
          name: symbol.name,
          ...positionOf(symbol),
        })),
      },
      tests: code || tests.length > 0
        ? { count: tests.length, rows: tests.slice(0, ROWS).map((test) => testRow(gate, test)) }
        : undefined,
      scopes: scopes.length > 0 ? scopes : undefined,
      changed_symbols: symbols.length > 0 ? { count: symbols.length, symbols: symbols.slice(0, SYMBOLS) } : undefined,
      cochange: partners.length > 0 ? { count: partners.length, files: partners.slice(0, ROWS) } : undefined,
      owners: ownershipOf(histories.flatMap((history) => contributionsTo(history, diff.from ?? diff.path, person))),
    };
  };

  const { rows, info } = page(diffs.toSorted((a, b) => risks.get(b)! - risks.get(a)!), args, FILES);
  const data: PrContextResult = {
    base: ref || "working-tree",
    merge_base: base && short(base),
    file_count: diffs.length,
    ...info,
    at: await revisionOf(repository),
    history_cut: histories.some(({ cut }) => cut) || undefined,
    counts_floor: true,
    files: rows.map(rowOf),
    noted: await notedRows(workspace, subjectsOf(index, diffs)),
    decisions: await decisionsGoverning(workspace, subjectsOf(index, diffs)),
  };
  return { tag: "pr-context", data };
}
