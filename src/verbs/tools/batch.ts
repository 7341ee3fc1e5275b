// Several questions in one call, to spare an agent the round trips. One that is refused does not fail the others.

import type { Answer, NestedAnswer } from "../../base/answer.ts";
import { nearest } from "../../base/nearest.ts";
import { Refusal } from "../../base/refusal.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { servedParams, validate } from "../arguments.ts";
import type { Peers, Query, Verb } from "../verb.ts";

const MOST_QUERIES = 16;

/** One query's outcome. */
export interface BatchRow {
  ordinal: number;
  verb: string;
  ok: boolean;
  error?: string;
  retry?: string;
  /** An earlier query had the same answer. */
  duplicate_of?: { query: number };
  /** The verb's result, unless it gives a document. */
  answer?: NestedAnswer;
  /** The verb's document. */
  text?: string;
}

/** The answers of a batch, in the order asked. */
export interface BatchResult {
  query_count: number;
  requested: number;
  cap: number;
  capped?: boolean;
  queries: BatchRow[];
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

async function outcome(query: Pending, peers: Peers): Promise<Pick<BatchRow, "answer" | "text">> {
  const names = verbNames(peers);
  const name = names.get(query.verb);
  if (name === undefined) {
    throw new Refusal("argument", `"${query.verb}" cannot be batched`, { retry: nearest(query.verb, names.keys(), 3) });
  }
  const { tag, data, document } = await peers.ask(name, query.argumentsFor(peers.verbs[name]));
  return document === undefined ? { answer: { verb: name, tag, data } } : { text: document };
}

/** Answers several read queries against one state of the index. */
export async function run(
  _workspace: Workspace,
  args: { queries?: readonly Query[]; lines?: string },
  peers: Peers,
): Promise<Answer<BatchResult>> {
  const lines = (args.lines ?? "").split(/\r\n?|\n/).filter((line) => !/^\s*(?:#|$)/.test(line));
  const queries = [...(args.queries ?? []).map(fromObject), ...lines.map(fromLine)];
  if (queries.length === 0) throw new Refusal("argument", "the batch holds no query, such as callers:main");
  const firstWith = new Map<string, number>();
  const rows: BatchRow[] = [];
  for (const [ordinal, query] of queries.slice(0, MOST_QUERIES).entries()) {
    try {
      const answer = await outcome(query, peers);
      const key = JSON.stringify([answer.answer?.tag, answer.answer?.data, answer.text]);
      const first = firstWith.get(key);
      if (first === undefined) firstWith.set(key, ordinal);
      rows.push({
        ordinal,
        verb: query.verb,
        ok: true,
        ...first === undefined ? answer : { duplicate_of: { query: first } },
      });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      rows.push({
        ordinal,
        verb: query.verb,
        ok: false,
        error: error.message,
        retry: error.retry.join(" ") || undefined,
      });
    }
  }
  const capped = queries.length > MOST_QUERIES || undefined;
  return {
    tag: "batch",
    data: { query_count: rows.length, requested: queries.length, cap: MOST_QUERIES, capped, queries: rows },
  };
}
