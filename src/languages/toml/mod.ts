// The tables and keys of TOML.

import type { Extractor } from "../kit/extractor.ts";
import { defineKey, skipItems } from "../kit/keys.ts";
import type { Language } from "../kit/language.ts";
import type { Node } from "../kit/tree.ts";

function keyed(x: Extractor, node: Node): void {
  defineKey(x, node, x.tree.child(node, 0));
}

export const language: Language = {
  declare: { table: keyed, table_array_element: keyed, pair: keyed, array: skipItems },
};
