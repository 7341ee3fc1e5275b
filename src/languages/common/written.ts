// Definitions and references that are found by scanning text, where no grammar gives them nodes.

import { Flag, type Role } from "../../base/model.ts";
import { partitionPoint } from "../../base/order.ts";
import type { DefinitionBuilder, DefinitionSpec } from "../../facts/builders.ts";
import type { Expr } from "../../facts/expr.ts";
import type { Extractor } from "../../facts/extractor.ts";
import { ROOT } from "../../facts/tree.ts";

/** Adds a public definition by its span, at the top level unless it has a `parent`. */
export function defineAt(x: Extractor, spec: Omit<DefinitionSpec, "node">): DefinitionBuilder {
  const { scope } = x;
  const def = x.define({ flags: Flag.Public, parent: x.module, ...spec, node: ROOT });
  x.scope = scope;
  return def;
}

/** Adds a reference by its offset. Those of one file must be added in order. */
export function referAt(x: Extractor, offset: number, role: Role, value: () => Expr, from: DefinitionBuilder): void {
  const { tree } = x;
  // References are sorted by node, so it takes the last one that starts before it.
  const name = ROOT + partitionPoint(tree.columns.size - ROOT - 1, (at) => tree.start(ROOT + 1 + at) <= offset);
  x.references.push({ name, role, value, args: 0, from, offset });
}

/** The offset after the bracket that closes the one at `open`; the end of the text when none does. */
export function closing(
  text: string,
  open: number,
  skipped: RegExp = /"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'/,
): number {
  const pair = { "(": "()", "[": "[]", "{": "{}" }[text[open]] ?? "()";
  const token = new RegExp(`${skipped.source}|[\\${pair[0]}\\${pair[1]}]`, "g");
  token.lastIndex = open;
  let depth = 0;
  for (let match; (match = token.exec(text));) {
    if (match[0] === pair[0]) depth++;
    else if (match[0] === pair[1] && --depth === 0) return token.lastIndex;
  }
  return text.length;
}

/** The range of the first of some groups that took part in a match with the `d` flag. */
export function rangeOf(indices: RegExpIndicesArray | undefined, ...groups: number[]): [start: number, end: number] {
  return groups.map((group) => indices?.[group]).find(Boolean) ?? [0, 0];
}
