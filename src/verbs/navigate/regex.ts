// `--regex`: apart from `--grep`, so that a literal search does not load the linear-time engine.

import { RE2JS } from "re2js";
import type { Answer } from "../../base/answer.ts";
import { messageOf, Refusal } from "../../base/refusal.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { type GrepArgs, type GrepResult, search } from "./grep.ts";
import type { Peers } from "../verb.ts";

/** Later matches matter when a line's first is in a comment. Each can cost a pass over the line, so they are bounded. */
const MATCHES_A_LINE = 8;
/** A line, empty or not, and its ending. */
const LINE = /(?!$)([^\r\n]*)(?:\r\n?|\n)?/g;

function compile(pattern: string): RE2JS {
  try {
    return RE2JS.compile(pattern);
  } catch (error) {
    throw new Refusal("argument", `${messageOf(error)}; --grep takes literal text`);
  }
}

/** Finds the lines that match a regular expression. */
export function run(workspace: Workspace, args: GrepArgs, peers: Peers): Promise<Answer<GrepResult>> {
  const compiled = compile(args.pattern);
  return search(workspace, args, peers, (text) => {
    const offsets: number[] = [];
    for (const { 1: line, index } of text.matchAll(LINE)) {
      if (!compiled.test(line)) continue;
      const matcher = compiled.matcher(line);
      const wanted = args.in === "code" ? MATCHES_A_LINE : 1;
      for (let n = 0; n < wanted && matcher.find(); n++) {
        offsets.push(index + Math.min(matcher.start(), Math.max(0, line.length - 1)));
      }
    }
    return offsets;
  });
}
