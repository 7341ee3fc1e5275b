// What an agent sees in an answer: which files it names, and which lines it shows.

import { serialize } from "../../src/serialize/mod.ts";
import { toWire } from "../../src/serialize/wire.ts";
import { query } from "../../src/verbs/ask.ts";
import type { Workspace } from "../../src/workspace/workspace.ts";

export const VERBS = ["for", "pack_task", "find"] as const;

export interface Reading {
  paths: Set<string>;
  /** As `path:line`. */
  lines: Set<string>;
  bytes: number;
}

/** Asks a verb with its default budget. A line counts only where its text is printed. */
export async function readingOf(workspace: Workspace, verb: typeof VERBS[number], task: string): Promise<Reading> {
  const [paths, lines] = [new Set<string>(), new Set<string>()];
  const see = (path: string, first = 0, text?: string) => {
    paths.add(path);
    text?.split("\n").forEach((_, i) => lines.add(`${path}:${first + i}`));
  };
  const answer = await query(workspace, verb, { task });
  const { data } = answer;
  if ("related" in data) {
    for (const { path, ranges } of data.files) for (const { start_line, text } of ranges) see(path, start_line, text);
    for (const { path, line, text } of [...data.related, ...data.chain?.steps ?? []]) see(path, line, text);
    for (const path of data.less_likely) see(path);
    for (const { path, lines, text } of data.words.flatMap(({ files }) => files)) see(path, lines[0], text);
  } else {
    for (const { path, symbols } of data.signatures?.files ?? []) {
      for (const { line, text } of symbols) see(path, line, text);
    }
  }
  if ("bodies" in data) {
    for (const { path, start_line, text } of data.bodies?.rows ?? []) see(path, start_line, text);
    for (const { path } of data.callers?.rows ?? []) see(path);
  }
  const printed = serialize({ ...answer, data: toWire(verb, data) });
  return { paths, lines, bytes: new TextEncoder().encode(printed).length };
}
