// `--from-trace`: from a pasted failure to the code to read, innermost frame first.

import type { Answer } from "../../base/answer.ts";
import { append } from "../../base/collections.ts";
import type { Kind } from "../../base/model.ts";
import { Refusal } from "../../base/refusal.ts";
import { FramePlacer, type Placed, type Unplaced } from "../../graph/frames.ts";
import { type Frame, parseTrace } from "../../graph/traces.ts";
import { type NoteRow, notesOn } from "../../memory/join.ts";
import { printedTokens } from "../../serialize/wire.ts";
import type { Index } from "../../store/index.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { placeOf } from "../place.ts";
import { clip } from "../signature.ts";
import { bodyOf, type BodyRow } from "./body.ts";

const DEFAULT_BUDGET = 2500;
const MOST = { frames: 30, unresolved: 8, skipped: 3 } as const;
/** The share of the budget that frames may take; the body has the rest. */
const FRAME_SHARE = 0.6;

/** A frame in the repository, with its line of source as text. */
export interface FrameRow {
  rank: number;
  name: string;
  kind: Kind;
  path: string;
  line?: number;
  resolved_by: Placed["by"];
  /** The trace's line is not in this definition, so `line` is the definition's own. */
  moved?: boolean;
  /** The trace's name for it, where that is another. */
  named?: string;
  /** How often it recurs. */
  times?: number;
  text?: string;
}

/** A trace mapped onto the repository. */
export interface TraceResult {
  format: string;
  parsed: number;
  in_corpus: number;
  suspects: number;
  /** Frames outside the repository; `skipped` has the innermost few. */
  outside: number;
  capped: boolean;
  frames: FrameRow[];
  /** `location` is the frame's place as the trace spells it. */
  unresolved: { location: string; name?: string; why: Unplaced }[];
  skipped: { location: string; name?: string }[];
  bodies?: { rows: (BodyRow & { notes?: NoteRow[] })[] };
}

function frameRow(workspace: Workspace, same: readonly (Placed & { frame: Frame })[], rank: number): FrameRow {
  const { symbol, by, line, frame } = same.find((one) => one.by === "name") ?? same[0];
  return {
    rank,
    name: symbol.name,
    kind: symbol.kind,
    ...line ? { path: symbol.file.path, line } : placeOf(symbol),
    resolved_by: by,
    moved: (!line && frame.line > 0) || undefined,
    named: by === "line" ? frame.names.at(-1) : undefined,
    times: same.length > 1 ? same.length : undefined,
    text: line ? clip(workspace.source(symbol.file).lines.text(line).trim(), 160) : undefined,
  };
}

/** The whole body if it fits, or else a part that holds the frame's line. */
function bodyAround(workspace: Workspace, index: Index, { symbol, line }: Placed, budget: number): BodyRow {
  const whole = bodyOf(workspace, index, symbol, budget);
  if (!line || (!whole.next && symbol.kind !== "module")) return whole;
  const at = line - whole.start_line + 1;
  const parts = [30, 8, 0].map((before) =>
    bodyOf(workspace, index, symbol, budget, { first: Math.max(1, at - before), last: at + Math.ceil(before / 3) })
  );
  return parts.find(({ next }) => !next) ?? parts[2];
}

/** The definitions that a stack trace or an error report passes through, and the body of the innermost. */
export async function run(
  workspace: Workspace,
  { trace, budget_tokens: budget = DEFAULT_BUDGET }: { trace: string; budget_tokens?: number },
): Promise<Answer<TraceResult>> {
  const { format, frames } = parseTrace(trace);
  if (frames.length === 0) {
    throw new Refusal("argument", "the text holds no stack frame or FILE:LINE; --for takes a message in words");
  }
  const index = await workspace.index();
  const placer = new FramePlacer(index);
  const placed = new Map<string, (Placed & { frame: Frame })[]>();
  const others = new Map<string, { location: string; name?: string; why: Unplaced }>();
  let outside = 0;
  for (const frame of frames) {
    const place = placer.place(frame);
    const location = clip(frame.line ? `${frame.path}:${frame.line}` : frame.path || frame.names.join("."), 200);
    if (place === "outside") outside++;
    if (typeof place === "string") others.set(location, { location, name: frame.names.at(-1), why: place });
    else append(placed, `${place.symbol.number} ${place.line}`, { ...place, frame });
  }
  const groups = [...placed.values()];
  let left = budget * FRAME_SHARE - 50;
  const fits = (row: object) => (left -= printedTokens(row)) >= 0;
  const rows = groups.slice(0, MOST.frames).map((same, at) => frameRow(workspace, same, at + 1)).filter((row, at) =>
    fits(row) || at === 0
  );
  const doubtful = [...others.values()].filter(({ why }) => why !== "outside");
  const foreign = [...others.values()].filter(({ why }) => why === "outside");
  const unresolved = doubtful.slice(0, MOST.unresolved).filter(fits);
  const data: TraceResult = {
    format,
    parsed: frames.length,
    in_corpus: groups.flat().length,
    suspects: groups.length,
    outside,
    capped: rows.length < groups.length || unresolved.length < doubtful.length,
    frames: rows,
    unresolved,
    skipped: foreign.slice(0, MOST.skipped).map(({ location, name }) => ({ location, name })).filter(fits),
  };
  const innermost = groups[0]?.[0];
  if (innermost) {
    const note = [...(await notesOn(workspace, { symbols: [innermost.symbol] })).values()].flat();
    const body = bodyAround(workspace, index, innermost, budget - printedTokens(data) - printedTokens(note) - 10);
    if (body.text !== "") data.bodies = { rows: [{ ...body, notes: note }] };
    data.capped ||= body.text === "" || body.next !== undefined;
  }
  return { tag: "trace", data };
}
