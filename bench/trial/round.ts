// A round of the trial on disk. The key, which holds the answers, is kept outside its folder.
//
//   ROUND/prompts/            what each agent is told
//   ROUND/ARM                 the wrapper of an arm
//   ROUND/trees/N/            the files of task N, before its commit
//   ROUND/bin/ARM/            the only programs that an arm can run
//   ROUND/logs/ARM-N.jsonl    every command with its output, then the submission

import { readLines } from "../localize/tasks.ts";

export const ARMS = ["plain", "ripwire"] as const;
export type Arm = typeof ARMS[number];

export const TOOLS = ["rg", "sed", "cat", "ls"];
/** A submission may name one file more than any task changed, so that naming everything does not pay. */
export const MOST_FILES = 6;

/** A task with its answer. */
export interface Keyed {
  number: number;
  project: string;
  task: string;
  commit: string;
  gold_files: string[];
}

export type Entry = { command: string; output: string } | { submitted: string[] };

export const logPath = (round: string, arm: Arm, number: number): string => `${round}/logs/${arm}-${number}.jsonl`;

/** What an arm did for a task. */
export function logOf(round: string, arm: Arm, number: number): Entry[] {
  try {
    return readLines<Entry>(logPath(round, arm, number));
  } catch (error) {
    if (error instanceof Deno.errors.NotFound) return [];
    throw error;
  }
}
