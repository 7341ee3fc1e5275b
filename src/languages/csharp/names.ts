// The parts of a name in C#'s grammar.

import type { Extractor } from "../../facts/extractor.ts";
import type { Node } from "../../facts/tree.ts";

/** The identifier of a name that may be qualified or generic. */
export function identifierOf({ tree }: Extractor, name: Node): Node {
  if (tree.type(name) === "conditional_access_expression") name = tree.child(name, -1);
  name = tree.child(name, "name") || name;
  return tree.type(name) === "generic_name" ? tree.child(name, 0) : name;
}
