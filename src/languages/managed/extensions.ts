// Extension methods and properties. The type that one extends is kept as its only base.

import { Flag, isType } from "../../base/model.ts";
import { WILDCARD } from "../../facts/builders.ts";
import { optionsOf, type Resolver, type Value } from "../rules.ts";
import type { Def } from "../../facts/unit.ts";
import { fits, typeNameOf } from "./builtins.ts";
import { commonMembers } from "./library.ts";
import { CAPS } from "../../facts/caps.ts";

const fullName = ({ space, scope, name }: Def) => `${space} ${scope} ${name}`;

/** A value and then its ancestors, nearest first. */
export function ancestry(r: Resolver, value: Value): Value[] {
  const all = [value.is === "parameter" && value.bound.is !== "unknown" ? value.bound : value];
  for (const each of all) if (each.is === "instance" && all.length < CAPS.ancestors) all.push(...r.bases(each));
  return all;
}

/** Above 0 when the extension applies, more the nearer its type is; 0 when that is not known. */
function closeness(r: Resolver, supertypes: readonly Value[], extension: Def): number {
  const written = r.evaluate(extension.unit, extension.bases[0]);
  const extended = written.is === "parameter" ? written.bound : written;
  if (extended.is === "unknown" || typeNameOf(extended) === "Object") return 0.01;
  const scores = supertypes.map((value, distance) => {
    if (value.is !== "instance" && value.is !== "function" && !typeNameOf(value)) {
      return value.is === "external" && extended.is === "instance" && value.args.length > 0 ? -1 : 0;
    }
    const suits = value.is === "instance"
      ? extended.is === "instance" && fullName(extended.type) === fullName(value.type) ? 3 : -1
      : fits(value, extended) ?? 0;
    return suits > 0 ? suits / (distance + 1) : suits;
  });
  return Math.max(...scores);
}

/** The packages, types and definitions that the file being resolved declares or imports under a name. */
function reach(r: Resolver, name: string): ReadonlySet<string | Def> {
  return r.memo(r.unit, `reach ${name}`, () => {
    const reached = new Set<string | Def>();
    for (const { expr } of r.unit.aliases.get(name) ?? []) {
      for (const value of optionsOf(r.evaluate(r.unit, expr))) {
        if (value.is === "package") reached.add(value.name);
        else if (value.is === "defs") value.defs.forEach((def) => reached.add(def));
      }
    }
    if (name === WILDCARD) { for (const def of r.unit.defs()) reached.add(def.space); }
    return reached;
  }) ?? new Set();
}

function isImported(r: Resolver, def: Def): boolean {
  if (def.unit === r.unit || reach(r, def.name).has(def)) return true;
  const opened = reach(r, WILDCARD);
  // An extension that is an ordinary member can be used only where its type is opened.
  const shared = !isType(def.outer!.kind) || def.flags & Flag.Static ||
    (def.outer!.flags & Flag.Implicit && !(def.outer!.flags & Flag.Static) && def.outer!.scope === "");
  return Boolean(shared && opened.has(def.space)) || opened.has(def.outer!) || opened.has(def.outer!.outer!);
}

/** Every extension of a name that the file being resolved could use. */
export function extensionsNamed(r: Resolver, name: string): readonly Def[] {
  // Interface queries ask for types, which an extension never is.
  if (r.inQuery) return [];
  const usable = (def: Def) =>
    !isType(def.kind) && def.bases.length > 0 && (def.unit === r.unit || !(def.flags & Flag.Private));
  return r.memo(r.unit, `extensions ${name}`, () => r.project.named(name, CAPS.parts).filter(usable)) ?? [];
}

/** The extensions of a name that suit a receiver. Those that no import explains rest on their name. */
export function extensionsOf(r: Resolver, receiver: Value, name: string, opened: readonly Value[]): Value | undefined {
  const all = extensionsNamed(r, name);
  if (all.length === 0) return undefined;
  const supertypes = ancestry(r, receiver);
  const scored = all.map((def) => ({
    def,
    score: closeness(r, supertypes, def),
    imported: isImported(r, def) || opened.some((each) => each.is === "package" && each.name === def.space),
  }))
    .filter(({ def, score, imported }) =>
      score > 0
        ? imported || (isType(def.outer!.kind) && score > 0.01)
        : score === 0 && imported && !commonMembers.has(name)
    );
  const imported = scored.some((each) => each.imported);
  const usable = scored.filter((each) => each.imported === imported).sort((a, b) => b.score - a.score);
  if (usable.length === 0 || (usable[0].score === 0 && usable.length > CAPS.guesses)) return undefined;
  // One for a farther type still counts when it takes another number of arguments.
  const [best] = usable;
  const defs = usable.filter(({ def, score }) =>
    score === best.score ||
    !usable.some((other) => other.score > score && other.def.parameters.length === def.parameters.length)
  ).map(({ def }) => def);
  return { is: "defs", defs, evidence: imported && best.score > 0 ? "type" : "name", receiver, exact: true };
}
