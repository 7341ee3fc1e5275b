// The one engine behind the edit verbs: choose a definition, splice, check the result, and write it under a lock.

import { byteOffset, type Splice, splicedBytes, splicedText } from "../base/encode.ts";
import type { Definition } from "../base/model.ts";
import { Refusal } from "../base/refusal.ts";
import { holdsDecisions } from "../memory/join.ts";
import type { Sym } from "../store/index.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { conflictsIn } from "./conflicts.ts";
import { damageOf } from "./damage.ts";
import { doubtAbout } from "./doubt.ts";
import { preambleStart } from "./preamble.ts";
import { indentAt, type Placement, planSplice } from "./splice.ts";
import { indexStamp } from "./stamp.ts";
import { chooseDefinition, type Target } from "./target.ts";
import { whileEditing, writeIfUnchanged } from "./write.ts";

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

/** Where the payload goes. Text before a definition goes above all that belongs to it. */
async function spliceFor(
  workspace: Workspace,
  { file }: Sym,
  definition: Definition,
  placement: Placement,
  payload: string,
): Promise<Splice> {
  const { text } = workspace.source(file);
  const parsed = placement === "before" ? await workspace.parse(file.path, text) : undefined;
  const leadStart = parsed ? preambleStart(parsed, parsed.definitions[definition.index]) : definition.leadStart;
  return planSplice(text, { span: definition.span, leadStart }, placement, payload);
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
  workspace.locate(path);
  if (await holdsDecisions(workspace, path)) {
    throw new Refusal("denied", `${path} holds reviewed decisions; a person edits it`);
  }
  const source = workspace.source(symbol.file);
  const definition = index.definition(symbol.number);
  const splice = await spliceFor(workspace, symbol, definition, placement, payload);
  const text = splicedText(source.text, [splice]);
  const edited = { text, encoding: source.encoding, bom: source.bom };
  const bytes = splicedBytes(path, source.bytes, source, [splice]);
  const changed = text !== source.text;

  // An insert above needs only the start, which a conflict marker can move and an unclosed bracket cannot.
  const usesSpan = placement !== "before" || conflictsIn(source.text).length > 0;
  const doubt = changed && usesSpan && await doubtAbout(workspace, index, symbol);
  if (doubt) {
    const advice = `${path} is unchanged: edit its lines directly`;
    throw new Refusal("failed", `cannot tell where ${symbol.name} ends: ${doubt}; ${advice}`);
  }
  const intent = { replaces: placement === "replace" ? definition : undefined };
  const damage = changed && !target.force && await damageOf(workspace, path, source.text, [splice], intent);
  if (damage) throw new Refusal("argument", `the payload ${damage}; ${path} is unchanged, and force overrides`);
  if (changed) await writeIfUnchanged(workspace, path, source.bytes, bytes);

  const warning = changed && placement === "replace" ? doubled(source.text, definition, splice) : undefined;
  return {
    applied: APPLIED[placement],
    symbol: symbol.name,
    file: path,
    span: {
      start: byteOffset(bytes, edited, splice.start),
      end: byteOffset(bytes, edited, splice.start + splice.text.length),
    },
    old_file_bytes: source.bytes.length,
    new_file_bytes: bytes.length,
    stale_index: indexStamp(index),
    note: warning ?? (changed ? "written; the next call sees it" : "the file already held this text"),
  };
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
  return whileEditing(workspace, () => apply(workspace, placement, target, payload));
}
