// The keys of YAML's mappings.

import type { Extractor } from "../../facts/extractor.ts";
import { defineKey, skipItems } from "../common/keys.ts";
import type { Language } from "../language.ts";
import type { Node } from "../../facts/tree.ts";

function pair(x: Extractor, node: Node): void {
  defineKey(x, node, x.tree.child(node, "key"));
}

export const language: Language = {
  declare: { block_mapping_pair: pair, flow_pair: pair, block_sequence: skipItems, flow_sequence: skipItems },
};
