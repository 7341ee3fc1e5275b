// The names that a walk outwards through one file's scopes does not find.

import { isType } from "../../base/model.ts";
import { contextOf, filesSeenBy } from "../c/includes.ts";
import { globalName, hoisted, namesakes, seenAmong } from "../c/linkage.ts";
import { AliasFlag, WILDCARD } from "../../facts/builders.ts";
import { Namespace } from "../../facts/expr.ts";
import { found, type Resolver, type Value } from "../rules.ts";
import type { Def, Unit } from "../../facts/unit.ts";
import { CAPS } from "../../facts/caps.ts";

/** The dotted name of the namespace that a scope is, or is in. */
function spaceOf(scope: Def): string {
  return scope.kind !== "package" ? scope.space : scope.space ? `${scope.space}.${scope.name}` : scope.name;
}

function enclosingSpaces(space: string): string[] {
  const words = space ? space.split(".") : [];
  return words.map((_, i) => words.slice(0, words.length - i).join("."));
}

/** What a file and its headers declare in a namespace. */
function declaredIn(r: Resolver, from: Unit, space: string, name: string, namespace: Namespace): Value | undefined {
  const all = namesakes(r, from, space, name);
  if (all.some((def) => def.kind === "package")) return { is: "package", name: space ? `${space}.${name}` : name };
  return seenAmong(r, from, all, namespace) ??
    seenAmong(r, from, hoisted(r, name, (scope) => !isType(scope.kind) && spaceOf(scope) === space), namespace);
}

/** What the `using` declarations and directives at the top of a file's headers, or in a namespace there, bring in. */
function throughUsing(r: Resolver, from: Unit, space: string, name: string, namespace: Namespace): Value | undefined {
  const { project } = r;
  const inside = (scope: Def): Def[] => [
    scope,
    ...project.allChildren(scope).filter((def) => def.kind === "package").flatMap(inside),
  ];
  const scopesOf = (unit: Unit) => project.cached(`scopes ${unit.path}`, () => inside(unit.module));
  const context = contextOf(r, from);
  const scopes = r.memo(context, "scopes", () => Map.groupBy([...filesSeenBy(r, context)].flatMap(scopesOf), spaceOf));
  for (const scope of scopes?.get(space) ?? []) {
    for (const expr of project.aliases(scope, name, AliasFlag.Exported)) {
      const value = r.evaluate(scope.unit, expr);
      if (value.is !== "unknown") return value;
    }
    for (const expr of project.aliases(scope, WILDCARD, AliasFlag.Exported)) {
      const opened = r.evaluate(scope.unit, expr);
      const value = opened.is === "package" ? declaredIn(r, from, opened.name, name, namespace) : undefined;
      if (value) return value;
    }
  }
  return undefined;
}

/** A member of a namespace that the resolver passes over: a header's static, an enumerator, or one that is used there. */
function inSpaces(
  r: Resolver,
  from: Unit,
  spaces: readonly string[],
  name: string,
  namespace: Namespace,
): Value | undefined {
  return r.memo(from, `${spaces} ${namespace} ${name}`, () => {
    if (r.project.named(name, CAPS.globals).length === 0 && !mayBeAlias(name)) return undefined;
    const first = (find: typeof declaredIn) =>
      spaces.values().map((space) => find(r, from, space, name, namespace)).find(Boolean);
    return first(declaredIn) ?? first(throughUsing);
  });
}

/** Namespace aliases are short and in lower case. Any other name that nothing defines is not worth a search. */
function mayBeAlias(name: string): boolean {
  return /^[a-z]{2,4}$/.test(name) && name !== "std";
}

/** A class knows its direct bases by their bare names, whatever namespace they are in. */
function baseNamed(r: Resolver, self: Value, name: string): Value | undefined {
  const bases = self.is === "instance" ? r.bases(self) : [];
  return found(bases.flatMap((base) => base.is === "instance" && base.type.name === name ? base.type : []), "type");
}

/** What is written outside its class or namespace sees all that is seen in there. */
function aroundOwner(r: Resolver, scope: Def, name: string, namespace: Namespace): Value | undefined {
  if (scope.owner === 0) return undefined;
  const owner = r.evaluate(scope.unit, scope.owner);
  if (owner.is === "package") return r.member(owner, name, namespace);
  const type = owner.is === "defs" ? owner.defs[0] : owner.is === "instance" ? owner.type : undefined;
  if (!type || (type.space === scope.space && type.scope === "")) return undefined;
  return r.memo(type, `around ${namespace} ${name}`, () => r.lookup(type, name, namespace));
}

/** A name that no scope of its own file has. */
export function global(r: Resolver, from: Def, name: string, namespace: Namespace): Value | undefined {
  for (let scope: Def | undefined = from; scope; scope = scope.outer) {
    const base = namespace !== Namespace.Value && (scope.owner !== 0 || isType(scope.kind)) &&
      baseNamed(r, r.self(scope), name);
    if (base) return base;
    const value = aroundOwner(r, scope, name, namespace);
    if (value?.is === "package" || (value?.is === "defs" && value.evidence !== "name")) return value;
  }
  return inSpaces(r, from.unit, [...enclosingSpaces(spaceOf(from)), ""], name, namespace) ??
    globalName(r, from.unit, name, namespace);
}

/**
 * Libraries often open their namespace with a macro, or name it by one, which leaves its members at the top level or
 * under the macro's name. Such a namespace is known by a folder of its name among the included files.
 */
function inMacroSpace(r: Resolver, space: string, name: string, namespace: Namespace): Value | undefined {
  const files = r.memo(
    r.unit,
    `in ${space}`,
    () => new Set([...filesSeenBy(r, r.unit)].filter(({ path }) => `/${path}`.includes(`/${space}/`))),
  );
  if (!files?.size) return undefined;
  const top = r.project.named(name, CAPS.globals).filter((def) => def.scope === "" && /^[A-Z\d_]*$/.test(def.space));
  const inner = top.find((def) => def.kind === "package");
  if (inner) return { is: "package", name: spaceOf(inner) };
  return seenAmong(r, r.unit, top.filter((def) => files.has(def.unit)), namespace);
}

/** A member that is not among its owner's own definitions. */
export function missingMember(r: Resolver, owner: Value, name: string, namespace: Namespace): Value | undefined {
  if (owner.is === "package") {
    return inSpaces(r, r.unit, [owner.name], name, namespace) ?? inMacroSpace(r, owner.name, name, namespace) ??
      (owner.name ? undefined : globalName(r, r.unit, name, namespace));
  }
  if (owner.is === "external") {
    return owner.of || owner.args.length > 0 ? undefined : inMacroSpace(r, owner.name, name, namespace);
  }
  if (owner.is !== "instance" || namespace === Namespace.Call || namespace === Namespace.Type) return undefined;
  const constants = hoisted(r, name, (scope) => isType(scope.kind));
  if (constants.length === 0) return undefined;
  const inherited = () => r.bases(owner).values().map((base) => r.member(base, name, namespace)).find(Boolean);
  return found(constants.filter((def) => def.outer!.outer === owner.type), "type") ?? inherited();
}

/** All the functions that a bare call can mean, given what the scopes found and its first arguments. */
export function overloadSet(r: Resolver, name: string, inScope: Value, args: readonly Value[]): Value {
  const first = inScope.is === "defs" ? inScope.defs[0] : undefined;
  if (first ? first.kind !== "fn" : inScope.is !== "external") return inScope;
  const valueType = args.map((argument) => r.typeOf(argument));
  const spaces = new Set([
    first?.space,
    ...valueType.map((value) => value.is === "instance" ? value.type.space : undefined),
  ]);
  const files = filesSeenBy(r, r.unit);
  const own = inScope.is === "defs" ? inScope.defs : [];
  const others = [...spaces].flatMap((space) => space === undefined ? [] : namesakes(r, r.unit, space, name));
  const seen = [...new Set([...own, ...others])].filter((def) => def.kind === "fn" && files.has(def.unit));
  const local = seen.every((def) => def.unit === r.unit);
  return found(seen, local ? "scope" : "import") ?? inScope;
}
