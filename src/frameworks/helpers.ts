// What the rules of several frameworks ask alike.

import { hashText } from "../base/hash.ts";
import type { Extractor } from "../facts/extractor.ts";
import { type Argument, type Call, HOLE, type Wiring } from "./framework.ts";
import type { Def } from "../facts/unit.ts";
import { optionsOf, type Value } from "../languages/rules.ts";

/** Whether a value is an instance of a library's class, or of one of the repository's that derives from it. */
export function isInstance(value: Argument, className: RegExp, wiring: Wiring): boolean {
  const names = [value.library?.replace(/^.*\./, ""), ...value.types.flatMap((type) => wiring.ancestors(type))];
  return names.some((name) => name !== undefined && className.test(name));
}

/** A prefix that is left out is empty; one that is given but not known is a HOLE. */
export function prefixText({ given, text }: Argument): string {
  return text ?? (given ? HOLE : "");
}

export function markKey(name: string): number {
  return hashText(`mark ${name}`);
}

/** Marks the file being walked, so that the rules of other files can find it with `Wiring.marked`. */
export function mark(x: Extractor, name: string): void {
  x.keys.push(markKey(name));
}

/** A definition as a key, such as an event's class. It is also its `identity` as an argument. */
export function definitionId(def: Def): string {
  return `${def.unit.path}::${def.localId}`;
}

/** The repository's types of which a value is an instance. */
export function instanceTypes(value: Value): Def[] {
  return optionsOf(value).flatMap((option) => option.is === "instance" ? option.type : []);
}

/** Types, and then their ancestors in the repository. */
export function withAncestors(types: readonly Def[], { resolver }: Pick<Wiring, "resolver">): Def[] {
  const all = new Set(types);
  for (const type of all) {
    for (const base of resolver.bases({ is: "instance", type, args: [] }).flatMap(instanceTypes)) all.add(base);
  }
  return [...all];
}

/** The first of a definition's own annotations whose name matches. */
export function annotationOf(def: Def | undefined, name: RegExp, wiring: Wiring): Call | undefined {
  return def && wiring.annotations(def).find((call) => call.annotates === "definition" && name.test(call.name));
}
