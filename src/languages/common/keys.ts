// Keys of data files.

import type { Extractor } from "../../facts/extractor.ts";
import type { Node } from "../../facts/tree.ts";

/** Deeper keys are data rather than structure. Their text is still searched. */
const MAX_KEY_DEPTH = 3;

/** Defines the key of the pair or table being visited, unless it lies too deep. */
export function defineKey(x: Extractor, node: Node, key: Node): void {
  let depth = 0;
  for (let def = x.scope.def; def.parent; def = def.parent) depth++;
  const name = x.tree.text(key).replace(/^(["'])(.*)\1$/s, "$2").replace(/\s+/g, " ");
  if (depth >= MAX_KEY_DEPTH) x.skip(node);
  else if (name) x.define({ kind: "sec", name, node });
}

/** For a list: its items are records of data, so their keys are not defined. */
export function skipItems(x: Extractor, node: Node): void {
  x.skip(node);
}
