// Values that several languages hand back to the resolver.

import { NOTHING, type Value } from "../rules.ts";
import type { Unit } from "../../facts/unit.ts";

/** A function that no file defines, of which only the result is known. */
export function returning(result: () => Value): Value {
  return { is: "function", parameter: () => NOTHING, result };
}

/** The module that one file is; undefined, which means an external module, when there is no file. */
export function fileModule(unit: Unit | undefined): Value | undefined {
  return unit && { is: "module", units: [unit] };
}
