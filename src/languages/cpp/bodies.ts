// From a C++ declaration to the definition that it announces.

import { Flag, isCallable, isType } from "../../base/model.ts";
import { linked, namesakes } from "../c/linkage.ts";
import { heldAround } from "../common/nearby.ts";
import { optionsOf, type Resolver, type Value } from "../rules.ts";
import type { Def } from "../../facts/unit.ts";
import { CAPS } from "../../facts/caps.ts";

function spelled(type: Value): string {
  if (type.is === "instance") return type.type.name;
  return type.is === "external" ? [type.name, ...type.args.map(spelled)].join() : "";
}

/** How alike two functions' parameters are; below 0 when they cannot be one function. */
function likeness(r: Resolver, a: Def, b: Def): number {
  if (!isCallable(a.kind)) return 0;
  if (a.parameters.length !== b.parameters.length) return -1;
  const typeName = (def: Def, position: number) => spelled(r.evaluate(def.unit, def.parameters[position].type));
  const alike = a.parameters.reduce(
    (sum, { name }, i) => sum + (typeName(a, i) === typeName(b, i) ? 4 : 0) + (name === b.parameters[i].name ? 1 : 0),
    0,
  );
  return alike + ((a.flags ^ b.flags) & Flag.Constant ? 0 : 2);
}

/** The definitions that have the full name of a declaration, whatever their parameters. */
function fullNamesakes(r: Resolver, declaration: Def): Def[] {
  const { unit, name, space, kind } = declaration;
  const holder = declaration.outer!;
  const outOfLine = heldAround(r.project, declaration).filter((def) => def.owner !== 0);
  if (isType(holder.kind)) {
    const isHolder = (self: Value) => self.is === "instance" && self.type === holder;
    return outOfLine.filter((def) => def.kind === kind && optionsOf(r.self(def)).some(isHolder));
  }
  return [
    ...namesakes(r, unit, space, name).filter((def) => kind === "type" ? isType(def.kind) : def.kind === kind),
    ...outOfLine.filter((def) => r.evaluate(def.unit, def.owner).is === "package"),
  ];
}

/** The definition of a declared function or member, wherever it is written. */
export function definitionsOf(r: Resolver, declaration: Def): readonly Def[] {
  const matching = fullNamesakes(r, declaration);
  const bodies = matching.filter((def) => !(def.flags & Flag.Declaration)).slice(0, CAPS.globals + 1);
  const scores = bodies.map((def) => likeness(r, declaration, def));
  const best = Math.max(0, ...scores);
  // Of a class's overloads, only the best-matching declaration owns a body.
  const rivals = r.project.children(declaration.outer!, declaration.name).filter((def) =>
    def !== declaration && def.flags & Flag.Declaration
  );
  const own = bodies.filter((def, i) => scores[i] === best && rivals.every((rival) => likeness(r, rival, def) <= best));
  return linked(r, declaration, own);
}
