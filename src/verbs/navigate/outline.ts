// `--outline`: the shape of code too long to read whole, with the line numbers to `--expand` next.

import type { Answer } from "../../base/answer.ts";
import { Flag, isCallable, type Kind } from "../../base/model.ts";
import { filesMatching, select, trySelect } from "../../graph/select.ts";
import { partsOf } from "../../graph/walk.ts";
import { printedTokens } from "../../serialize/wire.ts";
import type { Index, Sym } from "../../store/index.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { clip, signatureOf } from "../signature.ts";
import { selectorsIn } from "./rows.ts";
import { skeletonOf } from "./skeleton.ts";

const DEFAULT_BUDGET = 6000;
const MOST_OUTLINES = 16;
const WIDTH = 120;

/** A skeleton. Each line of its text starts with a line of the file. */
export interface OutlineRow {
  kind: Kind;
  start_line: number;
  end_line: number;
  path: string;
  name: string;
  /** Lines of the skeleton that the budget cut from its end. */
  withheld?: number;
  text: string;
}

/** Skeletons of functions, types and files. */
export interface OutlineResult {
  outline: { shown: number; total: number; capped: boolean; rows: OutlineRow[] };
}

/** The signatures inside a file or a type. A part of a type in another file is shown under that file's path. */
function members(workspace: Workspace, index: Index, holder: Sym): string[] {
  const parts = partsOf(index, holder.number).map((number) => index.symbol(number));
  const all = new Set(parts.map(({ number }) => number));
  const depths = new Map<number, number>();
  const out: string[] = [];
  let { path } = holder.file;
  for (const symbol of parts) {
    const above = all.has(symbol.parent) ? depths.get(symbol.parent) : -1;
    const hidden = symbol.flags & Flag.Local && symbol.kind !== "test" && !(holder.flags & Flag.Local);
    if (above === undefined || hidden) continue;
    depths.set(symbol.number, symbol.kind === "module" ? -1 : above + 1);
    if (symbol.kind === "module") continue;
    if (symbol.file.path !== path) out.push(`in ${path = symbol.file.path}`);
    const titled = symbol.kind === "test" || symbol.kind === "sec";
    const lines = symbol.endLine > symbol.line ? `${symbol.line}-${symbol.endLine}` : symbol.line;
    const text = titled ? clip(symbol.name, WIDTH) : signatureOf(workspace, index, symbol, WIDTH);
    out.push(`${lines} ${" ".repeat(above + 1)}${text}`);
  }
  return out;
}

/** A part of a path stands for its file when it names no symbol. */
function subjectsOf(index: Index, selector: string): Sym[] {
  const files = trySelect(index, selector).length === 0 && /[./]/.test(selector) ? filesMatching(index, selector) : [];
  return files.length > 0 ? files.map(({ firstSymbol }) => index.symbol(firstSymbol)) : select(index, selector);
}

/** The control flow of a function, or the definitions of a type or a file. */
export async function run(
  workspace: Workspace,
  args: { symbols: readonly string[]; max_tokens?: number },
): Promise<Answer<OutlineResult>> {
  const index = await workspace.index();
  const asked = selectorsIn(index, args.symbols).flatMap((selector) => subjectsOf(index, selector));
  const all = [...new Map(asked.map((symbol) => [symbol.number, symbol])).values()];
  const rows: OutlineRow[] = [];
  let left = (args.max_tokens ?? DEFAULT_BUDGET) - 30;
  for (const symbol of all.slice(0, MOST_OUTLINES)) {
    const row = {
      kind: symbol.kind,
      start_line: symbol.line,
      end_line: symbol.endLine,
      path: symbol.file.path,
      name: symbol.name,
    };
    left -= printedTokens(row) + 10;
    if (left < 0 && rows.length > 0) break;
    const runs = isCallable(symbol.kind) || symbol.kind === "test";
    const lines = runs ? await skeletonOf(workspace, index, symbol) : members(workspace, index, symbol);
    const kept = lines.filter((line) => (left -= printedTokens(`${line}\n`)) >= 0);
    rows.push({ ...row, withheld: lines.length - kept.length || undefined, text: kept.join("\n") });
  }
  const capped = rows.length < all.length || rows.some(({ withheld }) => withheld);
  return { tag: "ctx", data: { outline: { shown: rows.length, total: all.length, capped, rows } } };
}
