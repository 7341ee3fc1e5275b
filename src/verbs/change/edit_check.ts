// `--edit-check`: how one definition's contract differs from HEAD's, and which calls into it or out of it are broken.

import type { Answer } from "../../base/answer.ts";
import { Flag, isCallable, isType, type Kind } from "../../base/model.ts";
import { Refusal } from "../../base/refusal.ts";
import { selectOne, trySelect } from "../../graph/select.ts";
import { unresolvedName, unresolvedUses } from "../../graph/unresolved/mod.ts";
import { parametersOf, type Side, targetsOf } from "../../impact/calls/binding.ts";
import { publicness, signaturesDiffer } from "../../impact/calls/contract.ts";
import { Corpus } from "../../impact/corpus.ts";
import { requireRepository } from "../../history/repository.ts";
import { type Deletion, Uncommitted } from "../../impact/uncommitted.ts";
import { revisionLabel, workingChanges } from "../../history/working.ts";
import type { Index, Sym } from "../../store/index.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { type Maybes, maybesOf } from "../navigate/maybe.ts";
import { type NotedRow, notedRows } from "../noted.ts";
import type { PageArgs } from "../page.ts";
import { formatPlace, positionOf } from "../place.ts";
import { clip, oneLine } from "../signature.ts";
import { type BrokenCall, brokenCallsIn, type CallerRow, callerRows, strandedRows } from "./broken_calls.ts";

/** How a definition's contract differs from HEAD's, and which calls that breaks. */
export interface EditCheckResult extends Maybes {
  symbol_name: string;
  kind: Kind;
  path: string;
  line?: number;
  status: "unchanged" | "new-symbol" | "contract-change";
  change: ("params" | "public" | "signature" | "removed")[];
  was?: string;
  now?: string;
  caller_count: number;
  incompatible: number;
  /** How many callers, other uses and unresolved lines could not be judged. */
  unchecked?: number;
  /** How many of its own calls cannot bind; `calls` lists them. */
  broken_calls?: number;
  calls?: BrokenCall[];
  at?: string;
  counts_floor: true;
  noted?: NotedRow[];
  callers: CallerRow[];
}

function headOf({ version, definition }: Side): string {
  return oneLine(version.text.slice(definition.span.start, definition.bodyStart)).replace(/ ?[{:]$/, "");
}

function changesOf(was: Side, now: Side): EditCheckResult["change"] {
  const [before, after] = [was, now].map((side) => ({
    params: parametersOf(side),
    signature: headOf(side),
  }));
  const change: EditCheckResult["change"] = [];
  if (before.params !== after.params) change.push("params");
  if (publicness(was.definition) !== publicness(now.definition)) change.push("public");
  const hasSignature = isCallable(now.definition.kind) || isType(now.definition.kind);
  return change.length === 0 && hasSignature && signaturesDiffer(before.signature, after.signature)
    ? ["signature"]
    : change;
}

function describe(side: Side, change: EditCheckResult["change"]): string {
  const [target = side.definition] = isType(side.definition.kind) && change.includes("params") ? targetsOf(side) : [];
  return clip(headOf({ ...side, definition: target }), 200);
}

/** The file as it would be with a definition replaced. */
async function proposed(
  workspace: Workspace,
  path: string,
  { version, definition }: Side,
  body: string,
): Promise<Side> {
  const { start, end } = definition.span;
  const text = version.text.slice(0, start) + body + version.text.slice(end);
  const definitions = await workspace.definitionsOf(path, text);
  const found = definitions.find(({ name, span }) =>
    name === definition.name && span.start >= start && span.start < start + body.length
  );
  if (found) return { version: { text, definitions }, definition: found };
  throw new Refusal("argument", `new_body does not define ${definition.name}; it replaces the whole definition`);
}

/** Whether a selector means a deleted definition: by its id, by `name` or `Type.name`, or by `FILE:name`. */
function names(selector: string, { id, path, definition: { name, scope } }: Deletion): boolean {
  const qualified = `::${scope}::${name}`.endsWith(`::${selector.replaceAll(".", "::")}`);
  const inFile = selector.endsWith(`:${name}`) && path.includes(selector.split(":")[0]);
  return id === selector || name === selector || qualified || inFile;
}

/** Whether a deleted namesake may be meant in place of a symbol. An overload of it, a local or a heading is not. */
function isRival({ path, definition: { kind, flags, scope } }: Deletion, symbol: Sym): boolean {
  const overload = path === symbol.file.path && scope === symbol.scope;
  return !overload && kind !== "sec" && kind !== "test" && !(flags & Flag.Local);
}

/** The one definition that a selector names, now or at HEAD. One that was deleted competes with its living namesakes. */
async function subjectOf(index: Index, edits: Uncommitted, selector: string): Promise<Sym | Deletion> {
  const living = trySelect(index, selector);
  const deleted = (await edits.deletions()).filter((one) => names(selector, one));
  if (living.length === 1) {
    const { was } = await edits.calleeOf(living[0]);
    const others = deleted.filter((one) => one.definition !== was?.definition && isRival(one, living[0]));
    if (others.length === 0 || living[0].id === selector) return living[0];
    const retry = [living[0].id, ...others.map(({ id }) => id)];
    throw new Refusal("ambiguous", `"${selector}" names one definition and ${others.length} deleted`, { retry });
  }
  if (living.length > 1 || deleted.length === 0) return selectOne(index, selector);
  if (deleted.length === 1) return deleted[0];
  const retry = deleted.map(({ id }) => id);
  throw new Refusal("ambiguous", `"${selector}" names ${deleted.length} deleted definitions`, { retry });
}

function answerOf(
  about: Pick<
    EditCheckResult,
    "symbol_name" | "kind" | "path" | "line" | "status" | "change" | "was" | "now" | "noted"
  >,
  at: string | undefined,
  callers: CallerRow[],
  maybes: Maybes,
  calls: BrokenCall[] = [],
  otherUses = 0,
): Answer<EditCheckResult> {
  const unjudged = callers.filter((row) => row.unchecked || row.by_name).length;
  const counts = {
    caller_count: callers.length,
    incompatible: callers.filter((row) => row.incompatible).length,
    unchecked: unjudged + otherUses + (maybes.unresolved ?? 0) || undefined,
  };
  const broken = calls.length > 0 ? { broken_calls: calls.length, calls } : {};
  return { tag: "edit-check", data: { ...about, ...counts, ...broken, at, counts_floor: true, callers, ...maybes } };
}

/** How a definition's contract differs from HEAD's, and which calls that breaks. */
export async function run(
  workspace: Workspace,
  args: { symbol: string; new_body?: string } & PageArgs,
): Promise<Answer<EditCheckResult>> {
  const index = await workspace.index();
  const corpus = new Corpus(workspace, index);
  const repository = await requireRepository(workspace, "--edit-check");
  const changes = await workingChanges(repository);
  const at = revisionLabel(repository, changes.length > 0);
  const edits = new Uncommitted(workspace, changes);
  const subject = await subjectOf(index, edits, args.symbol);
  if ("definition" in subject) {
    const { path, definition } = subject;
    const about = { symbol_name: definition.name, kind: definition.kind, path, status: "contract-change" } as const;
    const noted = await notedRows(workspace, { files: [path] });
    const callers = strandedRows(corpus, path, definition);
    const { name, kind, flags, scope } = definition;
    const found = unresolvedName(index, workspace, name, { path, kind, flags, scope });
    const listed = new Set(callers.map(formatPlace));
    const sites = found.sites.filter((site) => !listed.has(formatPlace(site)));
    const maybes = maybesOf(workspace, index, { ...found, sites }, args);
    return answerOf({ ...about, change: ["removed"], was: describe(subject, []), noted }, at, callers, maybes);
  }

  const { was, now: onDisk } = await edits.calleeOf(subject);
  const { new_body: body } = args;
  const now = body === undefined ? onDisk : await proposed(workspace, subject.file.path, onDisk, body);
  const change = was ? changesOf(was, now) : [];
  const about = {
    symbol_name: subject.name,
    kind: subject.kind,
    ...positionOf(subject),
    status: !was ? "new-symbol" : change.length > 0 ? "contract-change" : "unchanged",
    change,
    was: was && change.length > 0 ? describe(was, change) : undefined,
    now: change.length > 0 ? describe(now, change) : undefined,
    noted: await notedRows(workspace, { symbols: [subject] }),
  } as const;
  // A body that is only proposed has no resolved calls.
  const calls = body === undefined ? await brokenCallsIn(corpus, edits, subject) : [];
  const callers = await callerRows(corpus, edits, { symbol: subject, was, now }, change.includes("signature"));
  const maybes = maybesOf(workspace, index, unresolvedUses(index, workspace, [subject]), args);
  // Whoever is handed a function calls it with arguments that are not seen here.
  const handedOn = change.length > 0 && isCallable(subject.kind)
    ? index.edgesInto(subject.number).filter(({ role }) => role === "read").length
    : 0;
  return answerOf(about, at, callers, maybes, calls, handedOn);
}
