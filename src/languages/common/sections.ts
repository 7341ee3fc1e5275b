// Sections of a document, from its headings.

import type { Draft } from "../../facts/draft.ts";
import type { Extractor } from "../../facts/extractor.ts";
import { ROOT } from "../../facts/tree.ts";

export interface Heading {
  title: string;
  /** 1 is the outermost. */
  level: number;
  start: number;
}

/** Each line of a text, without its ending, and where it starts. */
export function linesOf(text: string): { line: string; start: number }[] {
  let start = 0;
  return text.split("\n").map((line) => ({
    line: line.trimEnd(),
    start: (start += line.length + 1) - line.length - 1,
  }));
}

/** Defines a section for each heading. It runs to the next heading that is not below it. */
export function defineSections(x: Extractor, headings: readonly Heading[]): void {
  const open: { level: number; draft: Draft }[] = [];
  for (const { title, level, start } of headings) {
    while (open.length > 0 && open.at(-1)!.level >= level) open.pop()!.draft.spec.span!.end = start;
    const span = { start, end: x.original.length };
    const draft = x.define({
      kind: "sec",
      name: title.replace(/\s+/g, " "),
      node: ROOT,
      span,
      parent: open.at(-1)?.draft,
    });
    x.scope = x.module.scope;
    open.push({ level, draft });
  }
}
