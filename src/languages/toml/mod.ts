// The tables and keys of TOML.

import type { Extractor } from "../../facts/extractor.ts";
import { defineKey, skipItems } from "../common/keys.ts";
import type { Language } from "../language.ts";
import type { Node } from "../../facts/tree.ts";

function keyed(x: Extractor, node: Node): void {
  defineKey(x, node, x.tree.child(node, 0));
}

export const language: Language = {
  declare: { table: keyed, table_array_element: keyed, pair: keyed, array: skipItems },
};
