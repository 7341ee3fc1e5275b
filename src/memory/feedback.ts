// What agents said of the decisions that they were served, as one JSON object a line in `.ripwire_feedback`.

import { hashText } from "../base/hash.ts";
import { join } from "../base/path.ts";
import { Refusal } from "../base/refusal.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { Decision, Problem } from "./decision.ts";
import { FEEDBACK_FILE, readKept, rewrite } from "./files.ts";

const HALF_LIFE_DAYS = 90;
const NEUTRAL = 5.5;
/** The prior: how many neutral ratings every decision starts with. */
const PRIOR = 3;

/** One line of the file. */
export interface FeedbackEvent {
  v: 1;
  /** HEAD's date, as YYYY-MM-DD. */
  date?: string;
  /** From 1 to 10, by the path of a decision within its root. */
  ratings?: Record<string, number>;
  /** A missing-context report, and the scope that it is about. */
  missing?: string;
  scope?: string;
  /** The decision that answers the report with the same `missing` and `scope`. */
  answer?: string;
}

/** A query id spells out which decisions were served, so serving needs no write and feedback no lookup table. */
const CODE_LENGTH = 5;

function codeOf({ path }: Decision): string {
  return ((hashText(path) >>> 0) % 36 ** CODE_LENGTH).toString(36).padStart(CODE_LENGTH, "0");
}

/** The id under which these decisions, in this order, can be rated. */
export function queryId(served: readonly Decision[]): string {
  return `q${served.map(codeOf).join("")}`;
}

/** The decisions that a query served, with a gap for each that is gone or cannot be told from another. */
export function servedBy(query: string, decisions: readonly Decision[]): (Decision | undefined)[] {
  const byCode = Map.groupBy(decisions, codeOf);
  const codes = /^q[0-9a-z]*$/.test(query) ? query.slice(1).match(new RegExp(`.{${CODE_LENGTH}}`, "g")) : null;
  return (codes ?? []).map((code) => byCode.get(code)?.length === 1 ? byCode.get(code)![0] : undefined);
}

/** Whether a value is a rating. */
export function isRating(value: unknown): value is number {
  return Number.isInteger(value) && (value as number) >= 1 && (value as number) <= 10;
}

function parseEvent(line: string): FeedbackEvent | undefined {
  try {
    const event = JSON.parse(line);
    const texts = [event.date, event.missing, event.scope, event.answer];
    return event.v === 1 && texts.every((text) => text === undefined || typeof text === "string") ? event : undefined;
  } catch {
    return undefined;
  }
}

function eventsIn(workspace: Workspace, path: string): { events: FeedbackEvent[]; problems: Problem[] } {
  const events: FeedbackEvent[] = [];
  const problems: Problem[] = [];
  let text = "";
  try {
    text = readKept(workspace, path)?.text ?? "";
  } catch (error) {
    // Feedback only reorders decisions, so they are served without it.
    if (!(error instanceof Refusal)) throw error;
    problems.push({ path, line: 1, why: error.message.replace(`${path} is `, "") });
  }
  text.split(/\r\n?|\n/).forEach((line, i) => {
    if (line.trim() === "") return;
    const event = parseEvent(line);
    if (event) events.push(event);
    else problems.push({ path, line: i + 1, why: "not a feedback event" });
  });
  return { events, problems };
}

/** The events of a root's feedback file, after any that were left in the opened subfolder, and the lines that hold none. */
export function readFeedback(workspace: Workspace, path: string): { events: FeedbackEvent[]; problems: Problem[] } {
  const own = eventsIn(workspace, path);
  const prefix = workspace.opened?.prefix;
  if (!prefix) return own;
  const below = eventsIn(workspace, `${prefix}/${path}`);
  const events = below.events.map(({ ratings, scope, ...event }) => ({
    ...event,
    ratings: Object.fromEntries(Object.entries(ratings ?? {}).map(([key, rating]) => [`${prefix}/${key}`, rating])),
    scope: event.missing && join(prefix, scope ?? ""),
  }));
  return { events: [...events, ...own.events], problems: [...below.problems, ...own.problems] };
}

/** Appends events to the only root's file. The caller holds the lock. */
export function appendFeedback(workspace: Workspace, events: readonly FeedbackEvent[]): void {
  rewrite(workspace, FEEDBACK_FILE, (text) => {
    const ending = text.includes("\r\n") ? "\r\n" : "\n";
    const added = events.map((event) => JSON.stringify(event) + ending).join("");
    return added === "" || text === "" || text.endsWith("\n") ? text + added : text + ending + added;
  });
}

/** The missing-context reports that no decision answers yet, each once. */
export function openReports(events: readonly FeedbackEvent[]): FeedbackEvent[] {
  const reports = events.filter((event) => event.missing?.trim());
  return [...Map.groupBy(reports, ({ missing, scope }) => `${scope ?? ""}\0${missing}`).values()]
    .filter((same) => same.every((event) => event.answer === undefined)).map((same) => same[0]);
}

/**
 * How much better than the other decisions each one was rated, from -1 to 1. A rating's weight halves every 90 days
 * before `today`, which is HEAD's date.
 */
export function helpfulness(events: readonly FeedbackEvent[], today: string | undefined): Map<string, number> {
  const tallies = new Map<string, { sum: number; weight: number }>();
  const all = { sum: 0, weight: 0 };
  for (const { date, ratings } of events) {
    const days = (Date.parse(today ?? "") - Date.parse(date ?? "")) / 86_400_000;
    const weight = days > 0 ? 0.5 ** (days / HALF_LIFE_DAYS) : 1;
    for (const [key, rating] of Object.entries(ratings ?? {})) {
      if (!isRating(rating)) continue;
      if (!tallies.has(key)) tallies.set(key, { sum: 0, weight: 0 });
      for (const tally of [tallies.get(key)!, all]) {
        tally.sum += weight * rating;
        tally.weight += weight;
      }
    }
  }
  const mean = (sum: number, weight: number) => (sum + PRIOR * NEUTRAL) / (weight + PRIOR);
  return new Map([...tallies].map(([key, { sum, weight }]) => {
    const lead = mean(sum, weight) - mean(all.sum - sum, all.weight - weight);
    return [key, Math.max(-1, Math.min(1, lead / (NEUTRAL - 1)))];
  }));
}
