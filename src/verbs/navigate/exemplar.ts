// `--exemplar`: one piece of the repository's own code to imitate, so that new code follows its conventions.

import type { Answer } from "../../base/answer.ts";
import { Flag, isCallable, isType, type Kind, KINDS } from "../../base/model.ts";
import { Refusal } from "../../base/refusal.ts";
import { kindNamed } from "../../graph/query.ts";
import { isTestCode } from "../../graph/symbols.ts";
import { Usage } from "../../rank/usage.ts";
import type { Index, Sym } from "../../store/index.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { placeOf } from "../place.ts";
import { bodyOf, type BodyRow } from "./body.ts";

const BUDGET = 1500;
/** How many of the most used symbols of a kind, or of a task's best matches, are looked at closely. */
const SHORTLIST = { kind: 300, task: 30 } as const;
/** Past this cognitive complexity, code is no model for anything. */
const MOST_CCX = 15;
const IDEAL_CHARS = { type: 1200, other: 600 } as const;

/** The definition to imitate, and why. */
export interface ExemplarResult {
  kind: Kind;
  candidates: number;
  name: string;
  path: string;
  line?: number;
  /** How many symbols use it. */
  fan_in: number;
  cognitive_complexity: number;
  tested: boolean;
  /** It matches the task poorly, or no candidate is a good model. */
  low_confidence?: boolean;
  bodies: { rows: BodyRow[] };
}

/** Symbols with how well each fits what was asked, where 0 is the best. */
interface Shortlist {
  total: number;
  shortlist: { symbol: Sym; fit: number }[];
  sure: boolean;
}

function ofKind(index: Index, kind: Kind): Shortlist {
  const uses = new Int32Array(index.symbolCount);
  index.eachEdge((_from, to, _role, _evidence, split) => void (uses[to] += Number(split === 1)));
  const kinds = index.column("kind");
  const all = [...kinds.keys()].filter((symbol) => KINDS[kinds[symbol]] === kind);
  const aside = (symbol: number) => Number(index.file(index.fileOf(symbol)).flags !== 0);
  const used = all.map((symbol) => ({ symbol, aside: aside(symbol) }))
    .sort((a, b) => a.aside - b.aside || uses[b.symbol] - uses[a.symbol] || a.symbol - b.symbol)
    .slice(0, SHORTLIST.kind);
  return {
    total: all.length,
    shortlist: used.map(({ symbol }) => ({ symbol: index.symbol(symbol), fit: 0 })),
    sure: true,
  };
}

async function forTask(workspace: Workspace, index: Index, task: string, kind: Kind | undefined): Promise<Shortlist> {
  const { search } = await import("../../rank/search.ts");
  const { hits, confidence, task: { wants } } = await search(workspace, task, 200, { histories: [] });
  const all = hits.map(({ symbol, score }) => ({ symbol: index.symbol(symbol), score })).filter(({ symbol }) =>
    kind
      ? symbol.kind === kind
      : isCallable(symbol.kind) || isType(symbol.kind) || (wants.tests && symbol.kind === "test")
  );
  const shortlist = all.slice(0, SHORTLIST.task).map(({ symbol, score }) => ({
    symbol,
    // A test is a poor model, unless one is asked for.
    fit: (score - all[0].score) * 2 + (wants.tests && isTestCode(symbol) ? 12 : 0),
  }));
  return { total: all.length, shortlist, sure: confidence >= 0.5 };
}

/** Tested, reused, documented, simple, and long enough to show a style. */
function merit(index: Index, usage: Usage, symbol: Sym): number {
  const { ccx, doc, span } = index.definition(symbol.number);
  const size = span.end - span.start - (doc.start >= span.start ? doc.end - doc.start : 0);
  const users = usage.users(symbol.number).filter(({ evidence, from }) => evidence !== "name" && !usage.isTest(from));
  const unfit = symbol.file.flags !== 0 || symbol.flags & (Flag.Test | Flag.Declaration);
  const tested = usage.tested(symbol.number) ? 1.5 : 0;
  const reused = Math.min(2, Math.log1p(users.length) * 0.6);
  const documented = Number(doc.end > doc.start);
  const tangled = ccx > MOST_CCX ? 5 : Math.max(0, ccx - 5) * 0.15;
  const idealSize = isType(symbol.kind) ? IDEAL_CHARS.type : IDEAL_CHARS.other;
  const illSized = Math.max(0, Math.abs(Math.log(size / idealSize)) - 0.5) * 1.5;
  return tested + reused + documented - tangled - illSized - (unfit ? 8 : 0) - (symbol.flags & Flag.Local ? 2 : 0);
}

/** The best definition of a kind, or for a task, to imitate. */
export async function run(
  workspace: Workspace,
  args: { kind?: string; task?: string },
): Promise<Answer<ExemplarResult>> {
  const given = args.task?.trim() || undefined;
  const kind = kindNamed(args.kind ?? given ?? "");
  const task = args.kind === undefined && kind ? undefined : given;
  if (!kind && !task) throw new Refusal("argument", "name a kind (fn, method, class, struct, iface or var) or a task");
  const index = await workspace.index();
  const { total, shortlist, sure } = task ? await forTask(workspace, index, task, kind) : ofKind(index, kind!);
  const usage = new Usage(index);
  const [best] = shortlist.map(({ symbol, fit }) => ({ symbol, score: fit + merit(index, usage, symbol) }))
    .sort((a, b) => b.score - a.score || a.symbol.number - b.symbol.number);
  if (!best) throw new Refusal("not-found", task ? "no definition matches the task" : `no ${kind} is defined here`);
  const { symbol, score } = best;
  const { ccx } = index.definition(symbol.number);
  return {
    tag: "exemplar",
    data: {
      kind: symbol.kind,
      candidates: total,
      name: symbol.name,
      ...placeOf(symbol),
      fan_in: usage.users(symbol.number).length,
      cognitive_complexity: ccx,
      tested: usage.tested(symbol.number),
      low_confidence: !sure || score < -2 || undefined,
      bodies: { rows: [bodyOf(workspace, index, symbol, BUDGET)] },
    },
  };
}
