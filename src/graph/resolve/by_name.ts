// The last resort: a member of a value whose type is unknown, matched by its name alone.

import { isCompound } from "../../base/identifiers.ts";
import { Flag, isCallable, isType } from "../../base/model.ts";
import { dirname } from "../../base/path.ts";
import { either, NOTHING, optionsOf, type Value } from "../../languages/rules.ts";
import type { Def, Unit } from "../../facts/unit.ts";
import { FileFlag } from "../../store/index.ts";
import type { Engine } from "./engine.ts";
import { linearize } from "./members.ts";
import { takes } from "./overloads.ts";
import { CAPS } from "../../facts/caps.ts";
import { type Expr, Namespace, Op } from "../../facts/expr.ts";

const APART = FileFlag.Test | FileFlag.Example | FileFlag.Vendored;

/** Whether a member belongs to a type that derives from one of the receiver's, as after a downcast. */
export function inSubtype(r: Engine, def: Def, receiver: Value): boolean {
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

/** The classes that a receiver may be named after, longest first: `InnerContext` and `Context` for `inner_context`. */
function classNames(receiver: string): string[] {
  const words = receiver.replace(/([a-z\d])([A-Z])/g, "$1_$2").toLowerCase().match(/[a-z\d]+/g) ?? [];
  const capitalized = words.map((word) => word[0].toUpperCase() + word.slice(1));
  return capitalized.map((_, from) => capitalized.slice(from).join(""));
}

/** Those of the members whose class the receiver is named after. */
function ofNamesake(members: readonly Def[], receiver: string): readonly Def[] | undefined {
  return classNames(receiver).values()
    .map((wanted) => members.filter((def) => def.holder.toLowerCase() === wanted.toLowerCase()))
    .find((held) => held.length > 0);
}

/** The member that the one class which the receiver is named after inherits, or gains from a framework. */
function throughNamesake(r: Engine, receiver: string, name: string): readonly Def[] | undefined {
  for (const wanted of classNames(receiver)) {
    const types = r.project.named(wanted, CAPS.namesakes).filter(({ kind, unit, flags }) =>
      isType(kind) && !(unit.file.flags & APART) && !(flags & Flag.Local)
    );
    const members = new Set(types.flatMap((type) => {
      const member = r.member({ is: "instance", type, args: [] }, name, Namespace.Call);
      return member?.is === "defs" ? member.defs : [];
    }));
    if (members.size > 0) return members.size === 1 ? [...members] : undefined;
  }
  return undefined;
}

/** Whether a call with this many arguments can be one of a member. */
function isCallableWith({ rules }: Engine, def: Def, count: number): boolean {
  if (!isCallable(def.kind)) return !rules.separateCallables;
  if (def.flags & Flag.Property) return !rules.strictArity;
  return !rules.strictArity || takes(def, count);
}

/** Whether a call is as likely to be of a framework's member: its name is one word, or one that all objects have. */
function isEveryday(r: Engine, name: string): boolean {
  return r.inFramework && (!isCompound(name) || r.rules.objectMembers?.has(name) === true);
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
    return count === undefined ? !(rules.separateCallables && isCallable(def.kind)) : isCallableWith(r, def, count);
  });
  const below = typed ? all.filter((def) => inSubtype(r, def, receiver)) : all;
  const possible = lacking && below.length === 0 && all.length === 1 ? all : below;
  // What an object inside another file's function offers is known here by its declared type, if there is one.
  const declared = possible.filter((def) => def.unit === unit || !(def.flags & Flag.Local));
  const candidates = declared.length > 0 ? declared : possible;
  const near = candidates.filter((def) => def.unit === unit || used.has(def.unit));
  // Fields share their names with every plain object, so a read needs a single, nearby candidate.
  if (count === undefined) return near.length === 1 && candidates.length < CAPS.guesses ? near : [];
  const ofClass = ofNamesake(candidates, written) ??
    (r.inFramework && !typed ? throughNamesake(r, written, name) : undefined)
      ?.filter((def) => isCallableWith(r, def, count));
  const hinted = ofClass ?? (!typed && isEveryday(r, name) ? near : candidates);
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
