// The last resort: a member of a value whose type is unknown, matched by its name alone.

import { Flag, isCallable } from "../../base/model.ts";
import { dirname } from "../../base/path.ts";
import { optionsOf, type Value } from "../../languages/rules.ts";
import type { Def, Unit } from "../../facts/unit.ts";
import { FileFlag } from "../../store/index.ts";
import type { Engine } from "./engine.ts";
import { linearize } from "./members.ts";
import { takes } from "./overloads.ts";
import { CAPS } from "../../facts/caps.ts";

const APART = FileFlag.Test | FileFlag.Example | FileFlag.Vendored;

function isMember(def: Def): boolean {
  return def.kind === "method" || def.kind === "field";
}

/** Whether a member belongs to a type that derives from one of the receiver's, as after a downcast. */
function inSubtype(r: Engine, def: Def, receiver: Value): boolean {
  const self = r.self(def.owner !== 0 ? def : def.outer!);
  return self.is === "instance" &&
    linearize(r, self).some((base) =>
      base.is === "instance" &&
      optionsOf(receiver).some((option) => option.is === "instance" && option.type === base.type)
    );
}

/**
 * The members that `receiver.name` may mean. `count` is the number of arguments, -1 when unknown, and undefined when it
 * is not called. `used` are the files that this one has other edges into.
 */
export function byName(
  r: Engine,
  receiver: Value,
  name: string,
  count: number | undefined,
  used: ReadonlySet<Unit>,
): readonly Def[] {
  const { unit, rules } = r;
  const typed = receiver.is === "instance" || receiver.is === "union";
  if (receiver.is === "module" || receiver.is === "defs" || (!typed && rules.commonMembers?.has(name))) return [];
  const all = r.project.named(name, CAPS.namesakes).filter((def) => {
    if (!isMember(def) || def.flags & Flag.Constructor) return false;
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
    if (count !== undefined && rules.strictArity && isCallable(def.kind) && !takes(def, count)) return false;
    return !typed || inSubtype(r, def, receiver);
  });
  // What an object inside another file's function offers is known here by its declared type, if there is one.
  const declared = all.filter((def) => def.unit === unit || !(def.flags & Flag.Local));
  const candidates = declared.length > 0 ? declared : all;
  const near = candidates.filter((def) => def.unit === unit || used.has(def.unit));
  const best = near.length > 0 ? near : candidates;
  // Fields share their names with every plain object, so a read needs a single, nearby candidate.
  if (count === undefined) return near.length === 1 && candidates.length < CAPS.guesses ? near : [];
  return best.length > CAPS.guesses ? [] : best;
}
