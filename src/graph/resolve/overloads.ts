// Which of several functions of one name a call means.

import { isCallable } from "../../base/model.ts";
import { CAPS } from "../../facts/caps.ts";
import { UNKNOWN } from "../../facts/expr.ts";
import type { Value } from "../../languages/rules.ts";
import type { Def, TypedParameter } from "../../facts/unit.ts";
import type { Engine } from "./engine.ts";
import { linearize, sameType } from "./members.ts";

/** Whether a function can take this many arguments; -1 is any number. */
export function takes({ parameters }: Def, count: number): boolean {
  if (count < 0) return true;
  const open = ({ passing }: TypedParameter) => passing === "rest" || passing === "keywords";
  const least = parameters.filter((parameter) => !parameter.optional && !open(parameter)).length;
  return count >= least && (count <= parameters.length || parameters.some(open));
}

/** The parameter that receives a positional argument. */
export function parameterAt({ parameters }: Def, position: number): TypedParameter | undefined {
  const rest = parameters.findIndex(({ passing }) => passing === "rest");
  return parameters[rest >= 0 ? Math.min(position, rest) : position];
}

/** Below 0 when an argument cannot be passed, 0 when that is not known, and up to 3 for the very type. */
function fit(r: Engine, argument: Value, parameter: Value): number {
  if (argument.is === "unknown" || parameter.is === "unknown") return 0;
  const own = r.rules.fits?.(argument, parameter);
  if (own !== undefined) return own;
  if (parameter.is === "parameter" || argument.is === "parameter" || argument.is === "union") return 0;
  if (argument.is === "instance") {
    const distance = linearize(r, argument).findIndex((base) =>
      parameter.is === "instance"
        ? base.is === "instance" && sameType(r, base.type, parameter.type)
        : base.is === "external" && parameter.is === "external" && base.name === parameter.name
    );
    return distance >= 0 ? 1 + 2 / (distance + 1) : parameter.is === "instance" ? -1 : 0;
  }
  if (argument.is !== "external" || argument.name === "") return 0;
  return parameter.is === "external" && parameter.name === argument.name ? 3 : parameter.is === "instance" ? -1 : 0;
}

function score(r: Engine, def: Def, args: readonly Value[]): number {
  let total = def.parameters.some(({ passing }) => passing === "rest") ? -0.5 : 0;
  let certain = true;
  args.forEach((given, position) => {
    const named = given.is === "external" && given.name.startsWith("=") ? given : undefined;
    const argument = named?.args[0] ?? given;
    const parameter = named
      ? def.parameters.find(({ name }) => name === named.name.slice(1))
      : parameterAt(def, position);
    if (!parameter) return void (total -= named ? 100 : 0);
    const type = r.evaluate(def.unit, parameter.type);
    const each = parameter.passing === "rest" && type.is === "external" ? type.args[0] : undefined;
    const suits = Math.max(fit(r, argument, type), each ? fit(r, argument, each) : -1);
    total += suits < 0 ? -100 : suits;
    certain &&= suits > 0;
  });
  // Of those that surely fit, one that spells its parameters out and leaves fewest to their defaults wins.
  const fixed = def.parameters.filter(({ passing }) => passing !== "rest").length;
  return certain ? total - Math.abs(fixed - args.length) / 1000 : total;
}

const nameOf = (type: Value) => type.is === "instance" ? type.type.name : type.is === "external" ? type.name : "";

/**
 * At most `CAPS.scored` of very many overloads: those that name an argument's type or one of its bases, by the argument
 * that leaves fewest, or else the first.
 */
function shortlist(r: Engine, defs: readonly Def[], args: readonly Value[]): readonly Def[] {
  let fewest = defs;
  args.forEach((argument, position) => {
    const typeAt = (def: Def) => nameOf(r.evaluate(def.unit, parameterAt(def, position)?.type ?? UNKNOWN));
    const byType = r.memo(defs, `types at ${position}`, () => Map.groupBy(defs, typeAt));
    const names = new Set((argument.is === "instance" ? linearize(r, argument) : [argument]).map(nameOf));
    const groups = [...names].map((name) => name && byType?.get(name) || []);
    const count = groups.reduce((sum, { length }) => sum + length, 0);
    if (count > 0 && count < fewest.length) fewest = groups.flatMap((group) => group.slice(0, CAPS.scored));
  });
  return fewest.slice(0, CAPS.scored);
}

/** The best fits by number of arguments, then by their types. All stay when nothing tells them apart. */
export function chooseOverloads(
  r: Engine,
  defs: readonly Def[],
  args: () => readonly Value[],
  count: number,
): readonly Def[] {
  if (defs.length < 2) return defs;
  const byCount = () => defs.filter((def) => !isCallable(def.kind) || takes(def, count));
  const counted = defs.length > CAPS.scored ? r.memo(defs, `taking ${count}`, byCount) ?? defs : byCount();
  if (counted.length < 2) return counted.length === 1 ? counted : defs;
  if (!r.rules.overloads) return counted;
  const values = args();
  const scored = counted.length > CAPS.scored ? shortlist(r, counted, values) : counted;
  const scores = scored.map((def) => score(r, def, values));
  const best = Math.max(...scores);
  return scored.filter((_, i) => scores[i] === best);
}
