// Chooses the decisions for a request and turns them into rows. Only canonical decisions are ever returned.

import { append, remember } from "../base/collections.ts";
import { compareText } from "../base/order.ts";
import { dirname, inside, join } from "../base/path.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { readCatalog } from "./catalog.ts";
import { type Confidence, type Decision, describeProblem, type Problem, type Status, type Store } from "./decision.ts";
import { helpfulness, readFeedback } from "./feedback.ts";
import { exists, FEEDBACK_FILE, kindAt, rootOf } from "./files.ts";
import { headOf, type Review, reviewOf } from "./past.ts";
import { MATCHES, rankDecisions, type Relevant, reorder } from "./relevance.ts";
import { type Area, fitTo, pathPart } from "./scope.ts";
import { type Layout, storeFor } from "./stores.ts";

/** A decision in an answer: `<decision id status scope confidence why>pattern</decision>`. */
export interface DecisionRow {
  id: string;
  /** `unreviewed` is canonical but for the default branch, which does not hold this text yet. */
  status: Status | "unreviewed";
  scope: string;
  confidence?: Confidence;
  /** There is no git repository in which to look for its review. */
  unverified?: true;
  /** Its file, when that is not in the root's own store. */
  path?: string;
  match?: typeof MATCHES[number];
  /** The rationale. */
  why?: string;
  /** The pattern. */
  text: string;
}

/** The canonical decisions that could apply, and how closely each one's scope fits the request. */
export interface Eligible {
  decisions: Decision[];
  fit(decision: Decision): number;
  /** Settings and files that could not be read, so that a decision may be missing. */
  errors: Problem[];
}

/** The most decisions that one answer serves. */
export const MOST_SERVED = 8;

const GIST_LENGTH = 100;

/** Tells the user about files that could not be read, without burying the answer. */
export function noticeProblems(workspace: Workspace, problems: readonly Problem[], most = 3): void {
  for (const problem of problems.slice(0, most)) workspace.notice(describeProblem(problem));
  if (problems.length > most) workspace.notice(`${problems.length - most} more; --decisions-check lists them all`);
}

/** Reads the stores that govern these areas: for each, the closest one above it. With no area, every store. */
export async function eligibleFor(workspace: Workspace, layout: Layout, areas: readonly Area[]): Promise<Eligible> {
  const areasOf = new Map<Store, Area[]>(areas.length === 0 ? layout.stores.map((store) => [store, []]) : []);
  for (const area of areas) {
    const store = storeFor(layout.stores, pathPart(area.name));
    if (!store) continue;
    // A store that was started in the opened subfolder does not hide the repository's.
    const above = store.base === workspace.opened?.prefix && storeFor(layout.stores, dirname(store.base));
    for (const one of above ? [store, above] : [store]) {
      append(areasOf, one, area);
      // A nested store's scopes may start at its own base or at the root.
      if (one.base !== "") append(areasOf, one, { ...area, name: inside(one.base, area.name) ?? "" });
    }
  }
  const stores = layout.stores.filter((store) => areasOf.has(store));
  const catalog = await readCatalog(
    workspace,
    stores,
    ["decisions"],
    workspace.opened ? undefined : await workspace.index(),
  );
  const fits = new Map(stores.map((store) => {
    const rooted = new Map<string, boolean>();
    const isRooted = (scope: string) =>
      remember(rooted, scope, () => exists(workspace, join(store.base, pathPart(scope))));
    const fit = fitTo(areasOf.get(store)!, isRooted);
    const known = new Map<string, number>();
    return [store, (scope: string) => remember(known, scope, () => fit(scope))];
  }));
  return {
    decisions: catalog.decisions.filter(({ status }) => status === "canonical"),
    fit: ({ store, content }) => fits.get(store)!(content.scope),
    errors: [...layout.problems, ...catalog.errors],
  };
}

/** The decisions that bear on a task, best first. */
export function relevantTo(eligible: Eligible, task: string): Relevant[] {
  return rankDecisions(eligible.decisions, task, eligible.fit);
}

/** The decisions whose scope covers the request, closest first and those for everywhere last. */
export function governing(eligible: Eligible): Decision[] {
  return eligible.decisions.filter((decision) => decision.content.scope === "" || eligible.fit(decision) > 0)
    .sort((a, b) => eligible.fit(b) - eligible.fit(a) || compareText(a.path, b.path));
}

/** Chosen decisions in the order in which to serve them, which is all that feedback can change. */
export async function inServingOrder(workspace: Workspace, chosen: readonly Relevant[]): Promise<Relevant[]> {
  const scores = new Map<string, number>();
  for (const { label } of chosen.length > 1 ? workspace.roots : []) {
    const path = join(label, FEEDBACK_FILE);
    if (!workspace.opened && kindAt(workspace, path) !== "file") continue;
    const today = (await headOf(workspace, path))?.day;
    const { events, problems } = readFeedback(workspace, path);
    noticeProblems(workspace, problems, 1);
    for (const [local, score] of helpfulness(events, today)) scores.set(join(label, local), score);
  }
  return reorder(chosen, ({ path }) => scores.get(path) ?? 0);
}

/** Makes rows of some decisions, each marked by its review. */
export async function rowMaker(workspace: Workspace, decisions: readonly Decision[]) {
  const reviewed = await reviewOf(workspace, decisions);
  const whole = (decision: Decision): DecisionRow => {
    const { id, status, store, path, content } = decision;
    const review: Review = status === "canonical" ? reviewed(decision) : "reviewed";
    return {
      id,
      status: review === "unreviewed" ? review : status,
      scope: content.scope || "global",
      confidence: content.confidence,
      unverified: review === "unverified" || undefined,
      path: workspace.roots.length > 1 || rootOf(workspace, store.base)?.local ? path : undefined,
      why: content.rationale.replace(/\s+/g, (gap) => gap.includes("\n") ? " " : gap) || undefined,
      text: content.pattern,
    };
  };
  return {
    whole,
    /** Enough to tell whether to read the rest. */
    short: (decision: Decision): DecisionRow => ({ ...whole(decision), why: undefined, text: gist(decision) }),
    served: ({ decision, tier }: Relevant): DecisionRow => ({ ...whole(decision), match: MATCHES[tier] }),
  };
}

/** A decision in one line. A cut is marked, since half a rule can mean something else. */
function gist({ content }: Decision): string {
  const line = (content.title ?? content.pattern).replace(/\s+/g, " ");
  if (line.length <= GIST_LENGTH) return line;
  const space = line.lastIndexOf(" ", GIST_LENGTH);
  return `${line.slice(0, space > GIST_LENGTH / 2 ? space : GIST_LENGTH).toWellFormed()}…`;
}
