// The last resort: a member of a value whose type is unknown, matched by its name alone.

import { Flag, isCallable } from "../../base/model.ts";
import { dirname } from "../../base/path.ts";
import { either, NOTHING, optionsOf, type Value } from "../../languages/rules.ts";
import type { Def, Unit } from "../../facts/unit.ts";
import { FileFlag } from "../../store/index.ts";
import type { Engine } from "./engine.ts";
import { linearize } from "./members.ts";
import { takes } from "./overloads.ts";
import { CAPS } from "../../facts/caps.ts";
import { type Expr, Op } from "../../facts/expr.ts";

const APART = FileFlag.Test | FileFlag.Example | FileFlag.Vendored;

/** Whether a member belongs to a type that derives from one of the receiver's, as after a downcast. */
function inSubtype(r: Engine, def: Def, receiver: Value): boolean {
  const self = r.self(def.owner !== 0 ? def : def.outer!);
  return self.is === "instance" &&
    linearize(r, self).some((base) =>
      base.is === "instance" &&
      optionsOf(receiver).some((option) => option.is === "instance" && option.type === base.type)
    );
}

/** A value whose member is asked for, and the name by which the code calls it. */
export interface Receiver {
  readonly type: Value;
  readonly name: string;
}

function lastName(unit: Unit, expr: number): string {
  const [op, first, second, third] = unit.operation(expr);
  if (op === Op.Unknown || op === Op.Name) return unit.text(first);
  if (op === Op.Custom) return unit.constants(third).findLast((constant) => typeof constant === "string") ?? "";
  return op === Op.Member ? unit.text(second) : op === Op.Call ? lastName(unit, first) : "";
}

export function receiverAt(r: Engine, unit: Unit, expr: Expr): Receiver {
  const type = r.typeOf(r.evaluate(unit, expr));
  // A type that was itself a guess rules nothing out.
  return { type: type.evidence === "name" ? NOTHING : type, name: lastName(unit, expr) };
}

/** The members of the class that a receiver is named after, as `inner_context` is after `Context`; or else all. */
function ofNamesake(members: readonly Def[], receiver: string): readonly Def[] {
  if (members.length < 2) return members;
  const words = receiver.replace(/([a-z\d])([A-Z])/g, "$1_$2").toLowerCase().match(/[a-z\d]+/g) ?? [];
  for (let from = 0; from < words.length; from++) {
    const wanted = words.slice(from).join("");
    const held = members.filter((def) => def.holder.toLowerCase() === wanted);
    if (held.length > 0) return held;
  }
  return members;
}

/**
 * The members that `receiver.name` may mean. `count` is the number of arguments, -1 when unknown, and undefined when it
 * is not called. `used` are the files that this one has other edges into.
 */
export function byName(
  r: Engine,
  { type: receiver, name: written }: Receiver,
  name: string,
  count: number | undefined,
  used: ReadonlySet<Unit>,
): readonly Def[] {
  const { unit, rules } = r;
  const typed = receiver.is === "instance" || receiver.is === "union";
  if (receiver.is === "module" || receiver.is === "defs" || (!typed && rules.commonMembers?.has(name))) return [];
  const lacking = typed && rules.objectMembers?.has(name) === false && !rules.commonMembers?.has(name);
  const all = r.project.named(name, CAPS.namesakes, "member").filter((def) => {
    if (def.flags & Flag.Constructor) return false;
    if (def.unit !== unit) {
      if (def.flags & Flag.Private || (rules.visible && !rules.visible(unit, def))) return false;
      // Tests, examples and vendored code are unlikely targets for a file that does not otherwise use them.
      const apart = def.unit.file.flags & APART || def.flags & Flag.Test;
      if (
        apart && !used.has(def.unit) &&
        (dirname(def.unit.path) !== dirname(unit.path) || def.flags & Flag.Local || apart & ~unit.file.flags)
      ) return false;
    }
    if (
      count === undefined
        ? rules.separateCallables && isCallable(def.kind)
        : rules.separateCallables && !isCallable(def.kind)
    ) return false;
    return count === undefined || !rules.strictArity || !isCallable(def.kind) || takes(def, count);
  });
  const below = typed ? all.filter((def) => inSubtype(r, def, receiver)) : all;
  const possible = lacking && below.length === 0 && all.length === 1 ? all : below;
  // What an object inside another file's function offers is known here by its declared type, if there is one.
  const declared = possible.filter((def) => def.unit === unit || !(def.flags & Flag.Local));
  const candidates = declared.length > 0 ? declared : possible;
  const near = candidates.filter((def) => def.unit === unit || used.has(def.unit));
  // Fields share their names with every plain object, so a read needs a single, nearby candidate.
  if (count === undefined) return near.length === 1 && candidates.length < CAPS.guesses ? near : [];
  const hinted = ofNamesake(candidates, written);
  const nearHinted = hinted.filter((def) => near.includes(def));
  const best = nearHinted.length > 0 ? nearHinted : hinted;
  return best.length > CAPS.guesses ? [] : best;
}

const NO_FILES: ReadonlySet<Unit> = new Set();

/** The result of calling a member of an unknown value, where one method alone can be meant. It is only a guess. */
export function resultByName(r: Engine, unit: Unit, callee: Expr, count: number): Value {
  const [op, owner, name] = unit.operation(callee);
  if (op !== Op.Member) return NOTHING;
  const receiver = receiverAt(r, unit, owner as Expr);
  if (receiver.type.is !== "unknown") return NOTHING;
  return r.memo(unit, `result ${receiver.name} ${name} ${count}`, () => {
    const defs = byName(r, receiver, unit.text(name), count, NO_FILES);
    if (defs.length !== 1) return NOTHING;
    // A guess that a value is a library's would hide its uses.
    const result = r.call({ is: "defs", defs, evidence: "name" }, [], count);
    return either(optionsOf(result).filter(({ is }) => is === "instance"), true);
  }) ?? NOTHING;
}
