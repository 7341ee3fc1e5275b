// The one engine behind the edit verbs: choose a definition, splice, check the result, and write it under a lock.

import { MASK } from "../base/mask.ts";
import type { Definition } from "../base/model.ts";
import { compareText } from "../base/order.ts";
import { dirname } from "../base/path.ts";
import { Refusal } from "../base/refusal.ts";
import { byteOffset, encode } from "../base/text.ts";
import { holdsDecisions } from "../memory/join.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { damageOf } from "./damage.ts";
import { indentAt, type Placement, planSplice, type Splice } from "./splice.ts";
import { indexStamp } from "./stamp.ts";
import { chooseDefinition, type Target } from "./target.ts";

/** The arguments that every edit takes. */
export interface EditTarget extends Target {
  /** Writes even a payload that breaks the file. */
  force?: boolean;
}

/** What an edit did. */
export interface Receipt {
  applied: string;
  symbol: string;
  file: string;
  /** The bytes of the new file that hold the payload. */
  span: { start: number; end: number };
  old_file_bytes: number;
  new_file_bytes: number;
  /** The stamp of the index from before the edit. */
  stale_index: string;
  note: string;
}

const APPLIED = { replace: "replace_symbol_body", before: "insert_before_symbol", after: "insert_after_symbol" };

function sameBytes(a: Uint8Array | undefined, b: Uint8Array): boolean {
  return a?.length === b.length && a.every((byte, i) => byte === b[i]);
}

/** A warning about a replacement that brings what the file keeps anyway. */
function doubled(text: string, { span, leadStart }: Definition, splice: Splice): string | undefined {
  const payload = splice.text;
  const lead = text.slice(leadStart, span.start).trim().split("\n").at(-1)?.trim();
  if (lead && lead.length > 3 && payload.split("\n").some((line) => line.trim() === lead)) {
    return "the payload repeats a decorator or doc comment, and the old one stays above it";
  }
  const indented = indentAt(text, splice.start) && /^[ \t]/.test(payload);
  return indented ? "the payload's first line is indented on top of the indentation that stays" : undefined;
}

/** Refuses an edit that would leave the file worse than it was. */
async function refuseDamage(
  workspace: Workspace,
  path: string,
  old: string,
  edited: string,
  splice: Splice,
): Promise<void> {
  // A body that was shown with its credentials masked must not be written back that way.
  if (edited.split(MASK).length > old.split(MASK).length) {
    const cause = `the payload holds ${MASK}, the mask of a credential`;
    throw new Refusal("argument", `${cause}; ${path} is unchanged: read the body with --no-redact, or use force`);
  }
  const [before, after] = [await workspace.parse(path, old), await workspace.parse(path, edited)];
  const damage = before && (after ? damageOf(before, after, splice) : "leaves a file that cannot be parsed");
  if (damage) throw new Refusal("argument", `the payload ${damage}; ${path} is unchanged, and force overrides`);
}

async function apply(
  workspace: Workspace,
  placement: Placement,
  target: EditTarget,
  payload: string,
): Promise<Receipt> {
  const index = await workspace.index();
  const symbol = chooseDefinition(workspace, index, target);
  const { path } = symbol.file;
  const real = workspace.locate(path);
  if (await holdsDecisions(workspace, path)) {
    throw new Refusal("denied", `${path} holds reviewed decisions; a person edits it`);
  }
  const source = workspace.source(symbol.file);
  if (!sameBytes(encode(source), source.bytes)) {
    throw new Refusal("failed", `${path} is not valid ${source.encoding}, so writing it would change other bytes`);
  }
  const definition = index.definition(symbol.number);
  const splice = planSplice(source.text, definition, placement, payload);
  const text = source.text.slice(0, splice.start) + splice.text + source.text.slice(splice.end);
  const edited = { text, encoding: source.encoding, bom: source.bom };
  const bytes = encode(edited);
  const changed = text !== source.text;

  if (changed && !target.force) await refuseDamage(workspace, path, source.text, text, splice);
  const { reader, writer } = workspace.host;
  const write = () => {
    if (!sameBytes(reader.read(real), source.bytes)) throw new Refusal("stale", `${path} changed during the edit`);
    writer.write(real, bytes);
  };
  // A process with another root shares only this lock.
  if (changed) await (dirname(real) === firstRoot(workspace) ? write() : writer.locked(dirname(real), write));

  const warning = changed && placement === "replace" ? doubled(source.text, definition, splice) : undefined;
  return {
    applied: APPLIED[placement],
    symbol: symbol.name,
    file: path,
    span: { start: byteOffset(edited, splice.start), end: byteOffset(edited, splice.start + splice.text.length) },
    old_file_bytes: source.bytes.length,
    new_file_bytes: bytes.length,
    stale_index: indexStamp(index),
    note: warning ?? (changed ? "written; the next call sees it" : "the file already held this text"),
  };
}

/** Every folder that an edit locks sorts at or after this one, so locks are always taken in one order. */
function firstRoot({ roots }: Workspace): string {
  return roots.map(({ path }) => path).sort(compareText)[0];
}

/** Edits one definition. A refusal leaves the file as it was. */
export function edit(
  workspace: Workspace,
  placement: Placement,
  target: EditTarget,
  payload: string,
): Promise<Receipt> {
  if (payload.trim() === "") throw new Refusal("argument", "the payload is empty");
  if (payload.includes("\0") || !payload.isWellFormed()) {
    throw new Refusal("argument", "the payload is not text: it holds a NUL or half of a surrogate pair");
  }
  // The index is read under the lock, so that edits queue up instead of finding each other stale.
  return workspace.host.writer.locked(firstRoot(workspace), () => apply(workspace, placement, target, payload));
}
