// The operations that C shares with C++ and Objective-C.

import type { Def } from "../../facts/unit.ts";
import { defineOperations } from "../operations.ts";
import { found, NOTHING } from "../rules.ts";

export const operations = defineOperations("c", {
  /** The definition of a type that is only declared here, by the linkage rules of the declaration's language. */
  definition: (r, _: [], declaration: Def) =>
    found(r.rulesOf(declaration).definitionsOf?.(r, declaration) ?? [], "import") ?? NOTHING,
});
