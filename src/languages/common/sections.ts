// Sections of a document, from its headings.

import type { DefinitionBuilder } from "../../facts/builders.ts";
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
  const open: { level: number; def: DefinitionBuilder }[] = [];
  for (const { title, level, start } of headings) {
    while (open.length > 0 && open.at(-1)!.level >= level) open.pop()!.def.spec.span!.end = start;
    const span = { start, end: x.original.length };
    const def = x.define({
      kind: "sec",
      name: title.replace(/\s+/g, " "),
      node: ROOT,
      span,
      parent: open.at(-1)?.def,
    });
    x.scope = x.module.scope;
    open.push({ level, def });
  }
}
