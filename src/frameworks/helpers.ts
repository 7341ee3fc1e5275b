// What the rules of several frameworks ask alike.

import { type Argument, HOLE, type Wiring } from "./framework.ts";

/** Whether a value is an instance of a library's class, or of one of the repository's that derives from it. */
export function isInstance(value: Argument, className: RegExp, wiring: Wiring): boolean {
  const names = [value.library?.replace(/^.*\./, ""), ...value.types.flatMap((type) => wiring.ancestors(type))];
  return names.some((name) => name !== undefined && className.test(name));
}

/** A prefix that is left out is empty; one that is given but not known is a HOLE. */
export function prefixText({ given, text }: Argument): string {
  return text ?? (given ? HOLE : "");
}
