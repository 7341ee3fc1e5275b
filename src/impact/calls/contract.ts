// A definition's contract with its callers, and whether a call keeps it.

import { type CallShape, type Definition, Flag, type Parameter } from "../../base/model.ts";

const isVariadic = ({ passing }: Parameter) => passing === "rest" || passing === "keywords";

/** Why a call cannot bind to these parameters; undefined if it can, or if a spread hides the answer. */
export function arityError(call: CallShape, parameters: readonly Parameter[]): string | undefined {
  const takes = (passing: Parameter["passing"]) => parameters.some((one) => one.passing === passing);
  const slots = parameters.filter(({ passing }) => passing === "either" || passing === "position");
  if (!call.spread && call.positional > slots.length && !takes("rest")) {
    return `passes ${call.positional} by position, takes ${slots.length}`;
  }
  const bound = new Set(slots.slice(0, call.spread ? 0 : call.positional));
  for (const keyword of call.keywords) {
    const target = parameters.find(({ name, passing }) =>
      name === keyword && (passing === "either" || passing === "keyword")
    );
    if (!target && !takes("keywords")) return `unknown keyword ${keyword}`;
    if (target && bound.has(target)) return `passes ${keyword} twice`;
    if (target) bound.add(target);
  }
  const missing = call.spread ? [] : parameters.filter((one) => !one.optional && !isVariadic(one) && !bound.has(one));
  return missing.length > 0 ? `omits ${missing.map(({ name }) => name).join(", ")}` : undefined;
}

/** Parameters in one spelling for every language: `a, b?, *, c, **rest`. */
export function spell(parameters: readonly Parameter[]): string {
  return parameters.map(({ name, optional, passing }, i) => {
    if (passing === "rest" || passing === "keywords") return `${passing === "rest" ? "*" : "**"}${name}`;
    const previous = parameters[i - 1]?.passing;
    const opensKeywords = passing === "keyword" && previous !== "keyword" && previous !== "rest";
    const endsPositions = passing === "position" && parameters[i + 1]?.passing === "either";
    return `${opensKeywords ? "*, " : ""}${name}${optional ? "?" : ""}${endsPositions ? ", /" : ""}`;
  }).join(", ");
}

/** A definition's visibility. */
export function publicness({ flags }: Definition): "public" | "internal" | "private" {
  return flags & Flag.Public ? "public" : flags & Flag.Private ? "private" : "internal";
}

/** Whether two signatures differ in more than their layout. */
export function signaturesDiffer(a: string, b: string): boolean {
  const bare = (signature: string) => signature.replace(/\s+/g, "").replace(/,(?=[)\]>}])/g, "").replaceAll("'", '"');
  return bare(a) !== bare(b);
}
