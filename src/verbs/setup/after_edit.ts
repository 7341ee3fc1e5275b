// What an agent could not know about the files that it just edited: the calls that it broke, and the team's notes and
// decisions on what it touched.

import type { Definition } from "../../base/model.ts";
import { unresolvedName } from "../../graph/unresolved/mod.ts";
import { symbolAt } from "../../graph/walk.ts";
import { openRepository } from "../../history/repository.ts";
import { workingChanges } from "../../history/working.ts";
import { parametersOf } from "../../impact/calls/binding.ts";
import { publicness } from "../../impact/calls/contract.ts";
import { Corpus } from "../../impact/corpus.ts";
import { changedSymbols, type FileDiff } from "../../impact/symbol_changes.ts";
import { Uncommitted } from "../../impact/uncommitted.ts";
import { decisionsGoverning, notesOn } from "../../memory/join.ts";
import type { Sym } from "../../store/index.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { type CallerRow, callerRows, strandedRows } from "../change/broken_calls.ts";
import { formatPlace } from "../place.ts";
import { clip, oneLine } from "../signature.ts";

/** One line for the agent, under a heading. */
export interface Remark {
  heading: string;
  text: string;
  /** The same for as long as the fact is, though its line may move. */
  key: string;
}

const LONGEST_TEXT = 400;
const MOST_DECISIONS = 20;
/** Why a use is unresolved, where that makes it likely to be a real one. */
const IN_CODE: readonly string[] = ["receiver", "unbound"];

function onCalls(id: string, name: string, rows: readonly CallerRow[]): Remark[] {
  return rows.map((row) => ({
    heading: row.incompatible ? `Your change to ${name} breaks:` : `${name} is gone, and these may still use it:`,
    text: `${row.path}:${row.line} in ${row.name}${row.why ? `: ${row.why}` : ""}`,
    key: [id, row.path, row.name, row.why].join("\n"),
  }));
}

/** The proven uses of a removed definition, then the other places in code that have its name and no target. */
function usesOfRemoved(corpus: Corpus, path: string, definition: Definition): CallerRow[] {
  const { index, workspace } = corpus;
  const { name, kind, flags, scope } = definition;
  const proven = strandedRows(corpus, path, definition).filter((row) => row.incompatible);
  const listed = new Set(proven.map(formatPlace));
  const possible = unresolvedName(index, workspace, name, { path, kind, flags, scope }).sites
    .flatMap(({ file, offset, line, why }) =>
      file && IN_CODE.includes(why) ? { name: symbolAt(index, file, offset).name, path: file.path, line } : []
    );
  return [...proven, ...possible.filter((row) => !listed.has(formatPlace(row)))];
}

async function brokenCalls(corpus: Corpus, edits: Uncommitted, { path, symbols }: FileDiff): Promise<Remark[]> {
  const { index } = corpus;
  // A syntax error hides definitions, which would read as removed.
  if (index.fileAt(path)?.errors) return [];
  const remarks: Remark[] = [];
  for (const { id, status, before, symbol } of symbols) {
    if (!before || before.parent < 0) continue;
    if (status === "deleted" || symbol === undefined) {
      remarks.push(...onCalls(id, before.name, usesOfRemoved(corpus, path, before)));
      continue;
    }
    const callee = await edits.calleeOf(index.symbol(symbol));
    const { was, now } = callee;
    if (
      !was || (parametersOf(was) === parametersOf(now) && publicness(was.definition) === publicness(now.definition))
    ) {
      continue;
    }
    const rows = await callerRows(corpus, edits, callee, false);
    remarks.push(...onCalls(id, before.name, rows.filter((row) => row.incompatible)));
  }
  return remarks;
}

async function remembered(workspace: Workspace, symbols: Sym[], files: readonly string[]): Promise<Remark[]> {
  const remark = (heading: string, text: string) => ({ heading, text: clip(oneLine(text), LONGEST_TEXT), key: text });
  const notes = [...await notesOn(workspace, { symbols, files })].flatMap(([target, rows]) =>
    rows.map(({ on = target, date, text }) => remark("Colleagues' notes:", `${on} (${date}): ${text}`))
  );
  const decisions = (await decisionsGoverning(workspace, { symbols, files }, MOST_DECISIONS))?.rows ?? [];
  // A decision for the whole repository is no news about this edit.
  const binding = decisions.filter(({ status, scope }) => status === "canonical" && scope !== "global");
  return [
    ...notes,
    ...binding.map(({ id, scope, text }) => remark("The team's decisions:", `${scope} (${id}): ${text}`)),
  ];
}

/** The remarks on some edited files, broken calls first. Changes are those since HEAD. */
export async function remarksOn(workspace: Workspace, paths: readonly string[]): Promise<Remark[]> {
  const index = await workspace.index();
  const repository = await openRepository(workspace);
  const changes = repository ? await workingChanges(repository) : [];
  const diffs = await changedSymbols(workspace, changes.filter(({ path }) => paths.includes(path)));
  const [corpus, edits] = [new Corpus(workspace, index), new Uncommitted(workspace, changes)];
  const remarks: Remark[] = [];
  for (const diff of diffs) remarks.push(...await brokenCalls(corpus, edits, diff));
  const touched = diffs.flatMap(({ symbols }) => symbols.flatMap(({ symbol }) => symbol ?? []));
  return [...remarks, ...await remembered(workspace, touched.map((number) => index.symbol(number)), paths)];
}
