// Regular expressions in rule files come from the repository, so they never reach a backtracking engine.

import { RE2JS } from "re2js";
import { messageOf } from "../../base/refusal.ts";

export type { RE2JS as Pattern };

/** A user's regular expression, which matches in linear time; or why it is none. */
export function compilePattern(source: string): RE2JS | string {
  try {
    return RE2JS.compile(source);
  } catch (error) {
    return `bad regular expression: ${messageOf(error).replace(/^error parsing regexp: /, "")}`;
  }
}

/** Text as a pattern that matches only itself. */
export function quotePattern(text: string): string {
  return RE2JS.quote(text);
}
