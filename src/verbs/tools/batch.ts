// Several questions in one call, to spare an agent the round trips. One that is refused does not fail the others.

import type { Answer } from "../../base/answer.ts";
import { nearest } from "../../base/nearest.ts";
import { Refusal } from "../../base/refusal.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { servedParams, validate } from "../arguments.ts";
import type { Peers, Query, Verb } from "../verb.ts";

const MOST_QUERIES = 16;

/** One query's outcome. Its answer lies under that answer's own tag. */
export interface BatchRow {
  i: number;
  verb: string;
  ok: boolean;
  err?: string;
  retry?: string;
  /** An earlier query had the same answer. */
  "dup-of"?: { q: number };
  [tag: string]: unknown;
}

/** The answers of a batch, in the order asked. */
export interface Batch {
  n: number;
  requested: number;
  cap: number;
  capped?: boolean;
  q: BatchRow[];
}

/** A query whose arguments can be read only once its verb is known. */
interface Pending {
  verb: string;
  argumentsFor(verb: Verb): Record<string, unknown>;
}

function fromObject({ verb, ...args }: Query): Pending {
  return { verb, argumentsFor: (row) => validate(servedParams(row), args) };
}

/** What follows the colon is what would follow the verb's flag; a verb with no flag shares it among its arguments. */
function fromLine(line: string): Pending {
  const [verb, ...rest] = line.split(":");
  const value = rest.join(":").trim();
  return {
    verb: verb.trim(),
    argumentsFor({ subject, params }) {
      if (value === "") return {};
      const keys = subject ? [subject] : Object.keys(params).filter((key) => params[key].required);
      const values = keys.length > 1 ? value.split(",").map((part) => part.trim()) : [value];
      if (values.length === keys.length) return Object.fromEntries(keys.map((key, at) => [key, values[at]]));
      throw new Refusal("argument", `${verb} takes ${keys.join(",") || "no argument"}`);
    },
  };
}

function verbNames({ verbs }: Peers): Map<string, string> {
  const rows = Object.entries(verbs).filter(([, verb]) => verb.batchable);
  return new Map(
    rows.flatMap(([name, { mcp = [], flag }]) => [...mcp, flag || name, name].map((word) => [word, name])),
  );
}

async function outcome(query: Pending, peers: Peers): Promise<Record<string, unknown>> {
  const names = verbNames(peers);
  const name = names.get(query.verb);
  if (name === undefined) {
    throw new Refusal("argument", `"${query.verb}" cannot be batched`, { retry: nearest(query.verb, names.keys(), 3) });
  }
  const { tag, data, document } = await peers.ask(name, query.argumentsFor(peers.verbs[name]));
  return document === undefined ? { [tag]: data } : { text: document };
}

/** Answers several read queries against one state of the index. */
export async function run(
  _workspace: Workspace,
  args: { queries?: readonly Query[]; lines?: string },
  peers: Peers,
): Promise<Answer<Batch>> {
  const lines = (args.lines ?? "").split(/\r\n?|\n/).filter((line) => !/^\s*(?:#|$)/.test(line));
  const queries = [...(args.queries ?? []).map(fromObject), ...lines.map(fromLine)];
  if (queries.length === 0) throw new Refusal("argument", "the batch holds no query, such as callers:main");
  const firstWith = new Map<string, number>();
  const q: BatchRow[] = [];
  for (const [i, query] of queries.slice(0, MOST_QUERIES).entries()) {
    try {
      const answer = await outcome(query, peers);
      const key = JSON.stringify(answer);
      const first = firstWith.get(key);
      if (first === undefined) firstWith.set(key, i);
      q.push({ i, verb: query.verb, ok: true, ...first === undefined ? answer : { "dup-of": { q: first } } });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      q.push({ i, verb: query.verb, ok: false, err: error.message, retry: error.retry.join(" ") || undefined });
    }
  }
  const capped = queries.length > MOST_QUERIES || undefined;
  return { tag: "batch", data: { n: q.length, requested: queries.length, cap: MOST_QUERIES, capped, q } };
}
