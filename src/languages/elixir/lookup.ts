// Finding Elixir's modules and functions. No macro is expanded, but what a `use` brings is read from the quotes that
// its module returns.

import { Flag, isCallable, type Kind } from "../../base/model.ts";
import { AliasFlag } from "../../facts/builders.ts";
import { CAPS } from "../../facts/caps.ts";
import type { Def } from "../../facts/unit.ts";
import { found, type Resolver, type Value } from "../rules.ts";

/** The names of the aliases under which a definition's directives are stored. */
export enum Directive {
  Import = "@import",
  Use = "@use",
  Behaviour = "@behaviour",
}

export function isModule({ kind }: { readonly kind: Kind }): boolean {
  return kind === "ns" || kind === "iface" || kind === "ext";
}

export function defsOf(value: Value): readonly Def[] {
  return value.is === "defs" ? value.defs : [];
}

/** Whether a function has an arity, given its defaults. -1 is any. */
export function hasArity({ parameters }: Def, arity: number): boolean {
  return arity < 0 || (arity <= parameters.length && arity >= parameters.filter(({ optional }) => !optional).length);
}

function stored(r: Resolver, scope: Def, name: string): Value[] {
  return r.project.aliases(scope, name, AliasFlag.Inside).map((expr) => r.evaluate(scope.unit, expr));
}

/** A definition, and then the functions whose quotes are expanded in it. */
function withQuotes(r: Resolver, scope: Def): readonly Def[] {
  if (r.project.aliases(scope, Directive.Use, AliasFlag.Inside).length === 0) return [scope];
  return r.memo(scope, "quotes", () => {
    const all = new Set([scope]);
    for (const from of all) {
      if (all.size > CAPS.wildcards) break;
      for (const quoting of stored(r, from, Directive.Use).flatMap(defsOf)) all.add(quoting);
    }
    return [...all];
  }) ?? [scope];
}

/** The values of the directives or aliases of a name that a definition has, itself or through `use`. */
export function directives(r: Resolver, scope: Def, name: string): Value[] {
  return withQuotes(r, scope).flatMap((from) => stored(r, from, name));
}

/** A module's functions of a name and an arity. Its own hide those that a `use` gives it. Callbacks are none. */
export function functionsIn(r: Resolver, module: Def, name: string, arity: number): readonly Def[] {
  for (const from of withQuotes(r, module)) {
    const defs = r.project.children(from, name).filter((def) =>
      isCallable(def.kind) && (def.kind !== "method" || module.kind === "iface") && hasArity(def, arity)
    );
    if (defs.length > 0) return defs;
  }
  return [];
}

export function isExported(def: Def): boolean {
  return !(def.flags & Flag.Private);
}

function sharedLength(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return a.lastIndexOf("/", length) + Number(a === b);
}

/** The module of a full name. Of several, as the projects of one repository may have, the nearest. */
function moduleNamed(r: Resolver, scope: Def, full: string): Value | undefined {
  const name = full.slice(full.lastIndexOf(".") + 1);
  const all = r.project.cached(
    `elixir module ${full}`,
    () =>
      r.project.named(name).filter((def) =>
        isModule(def) && def.kind !== "ext" &&
        (def.scope ? `${def.scope.replaceAll("::", ".")}.${name}` : name) === full
      ),
  );
  const nearness = all.map((def) => sharedLength(scope.unit.path, def.unit.path));
  const nearest = all.filter((_, at) => nearness[at] === Math.max(...nearness));
  return found(nearest, nearest[0]?.unit === scope.unit ? "scope" : "import");
}

/** The module that a name means inside a definition, once the aliases that its file spells out are expanded. */
export function findModule(r: Resolver, scope: Def, written: string): Value | undefined {
  const plain = moduleNamed(r, scope, written.replace(/^Elixir\./, ""));
  if (plain) return plain;
  const [first, ...rest] = written.split(".");
  for (let at: Def | undefined = scope; at; at = at.outer) {
    const aliased = directives(r, at, first).at(-1);
    if (!aliased) continue;
    if (rest.length === 0) return aliased;
    const [def] = defsOf(aliased);
    const prefix = def ? [...def.scope.split("::"), def.name] : [aliased.is === "external" ? aliased.name : ""];
    return moduleNamed(r, scope, [...prefix, ...rest].filter(Boolean).join("."));
  }
  return undefined;
}
