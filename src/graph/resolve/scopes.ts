// Finding a name in the scopes around it: definitions, aliases, packages and wildcard imports.

import { type Evidence, Flag, isCallable, isType } from "../../base/model.ts";
import { AliasFlag, MODULE_VALUE, WILDCARD } from "../../facts/builders.ts";
import { type Expr, Namespace, Op } from "../../facts/expr.ts";
import { derived, either, found, NOTHING, optionsOf, type Rules, type Value } from "../../languages/rules.ts";
import type { Def, Unit } from "../../facts/unit.ts";
import { type Engine, Memo } from "./engine.ts";
import { CAPS } from "../../facts/caps.ts";

function suits(def: Def, namespace: Namespace, rules: Rules): boolean {
  const { kind } = def;
  if (namespace === Namespace.Macro) return kind === "macro";
  if (namespace === Namespace.Type) return isType(kind) || kind === "ns" || kind === "package";
  if (kind === "macro" && rules.separateCallables) return false;
  if (rules.separateCallables && def.flags & Flag.Property) return namespace !== Namespace.Call;
  if (namespace === Namespace.Call) return isCallable(kind) || kind === "cls" || kind === "struct";
  return rules.separateCallables ? !isCallable(kind) : kind !== "iface" && kind !== "type";
}

/** Of the definitions of one name, those that a use can mean. `strict` leaves none rather than an unsuitable one. */
export function pick(defs: readonly Def[], namespace: Namespace, rules: Rules, strict = false): readonly Def[] {
  if (defs.length === 0 || namespace === Namespace.Any) return defs;
  if (defs.length === 1 && suits(defs[0], namespace, rules)) return defs;
  const suitable = defs.filter((def) => suits(def, namespace, rules));
  if (suitable.length > 0 || strict || namespace === Namespace.Macro) return suitable;
  if (!rules.separateCallables) return defs;
  // A variable can still be called and a function read; a module or a macro cannot stand in for them.
  return defs.filter(({ kind }) =>
    namespace !== Namespace.Type && kind !== "macro" && kind !== "ns" && kind !== "package"
  );
}

export function packageName(def: Def): string {
  return def.space ? `${def.space}.${def.name}` : def.name;
}

/** Definitions as a value. A package is not one definition but all that is put in it. */
export function valueOf(defs: readonly Def[], evidence: Evidence): Value | undefined {
  if (defs.some((def) => def.kind === "package")) {
    return found(defs.filter((def) => def.kind !== "package"), evidence) ??
      { is: "package", name: packageName(defs[0]) };
  }
  return found(defs, evidence);
}

function imported(value: Value): Value {
  return value.is === "defs" && value.evidence === "scope" ? { ...value, evidence: "import" } : value;
}

/** One import can name both a module and a function, as after Rust's `mod home; pub use home::*`. */
function besideModule(r: Engine, unit: Unit, expr: Expr): Value | undefined {
  const [op, owner, name] = unit.operation(expr);
  const value = op === Op.Member
    ? r.member(r.evaluate(unit, owner as Expr), unit.text(name), Namespace.Call)
    : undefined;
  return value?.is === "defs" ? value : undefined;
}

/** What a scope's aliases of a name stand for. Of several, as `try: import …` gives, ours win over external ones. */
function throughAliases(r: Engine, scope: Def, name: string, namespace: Namespace, flags: number): Value | undefined {
  const exprs = r.project.aliases(scope, name, flags);
  if (exprs.length === 0) return undefined;
  const rules = r.rulesOf(scope);
  const ours: Value[] = [];
  let first: Value | undefined;
  for (const expr of exprs) {
    const named = r.evaluate(scope.unit, expr);
    const isValue = namespace === Namespace.Call || namespace === Namespace.Value;
    const meant = named.is === "module" && rules.separateCallables && isValue && besideModule(r, scope.unit, expr) ||
      named;
    if (
      meant.is === "module" && rules.separateCallables &&
      (namespace === Namespace.Call || namespace === Namespace.Macro)
    ) continue;
    const value = meant.is !== "defs"
      ? meant
      : found(pick(meant.defs, namespace, rules), meant.evidence === "name" ? "name" : "import");
    first ??= value;
    if (value && value.is !== "external" && value.is !== "unknown" && value.is !== "package") {
      ours.push(derived(value, { cut: meant.cut }));
    }
  }
  return ours.length > 0 ? either(ours) : first;
}

export function packageMember(r: Engine, space: string, name: string, namespace: Namespace): Value | undefined {
  const defs = r.project.inPackage(space, name);
  // A name that thousands of files define is too common to resolve.
  if (defs.length > CAPS.globals) return NOTHING;
  const visible = defs.filter((def) => !(def.flags & Flag.Private) || def.unit === r.unit);
  const suitable = pick(visible, namespace, r.rules);
  return valueOf(suitable.length > 1 && r.rules.amongNamesakes?.(r.unit, suitable) || suitable, "import");
}

/** What a module or namespace itself offers to its importers. */
function ownExport(r: Engine, scope: Def, name: string, namespace: Namespace): Value | undefined {
  const aliased = throughAliases(r, scope, name, namespace, AliasFlag.Exported);
  if (aliased && aliased.is !== "unknown" && aliased.is !== "external" && aliased.is !== "module") return aliased;
  const all = r.project.children(scope, name);
  if (all.length === 0) return aliased;
  const defs = all.filter((def) => !(def.flags & Flag.Private) || def.unit === r.unit);
  return valueOf(pick(defs, namespace, r.rulesOf(scope)), "import") ?? aliased;
}

/** Everything that a scope's wildcards bring in, nearest first: scopes, and other values that have members. */
function wildcardsOf(r: Engine, scope: Def, flags: number): readonly (Def | Value)[] {
  const reached = new Set<Def | Value>([scope]);
  for (const from of reached) {
    if ("is" in from) continue;
    if (reached.size > CAPS.wildcards) return [...reached, NOTHING].slice(1);
    for (const expr of r.project.aliases(from, WILDCARD, from === scope ? flags : AliasFlag.Exported)) {
      for (const value of optionsOf(r.evaluate(from.unit, expr))) {
        if (value.is === "module") value.units.forEach((unit) => reached.add(unit.module));
        else if (value.is === "defs" && value.defs[0].kind === "ns") value.defs.forEach((def) => reached.add(def));
        else if (value.is === "defs" || value.is === "package" || value.is === "instance") reached.add(value);
      }
    }
  }
  return [...reached].slice(1);
}

function throughWildcards(r: Engine, scope: Def, name: string, namespace: Namespace, flags: number): Value | undefined {
  if (r.project.aliases(scope, WILDCARD, flags).length === 0) return undefined;
  const key = flags === AliasFlag.Inside ? "wildcards" : "exported wildcards";
  for (const source of r.memo(scope, key, () => wildcardsOf(r, scope, flags)) ?? []) {
    if (source === NOTHING) return NOTHING;
    const value = "is" in source ? r.member(source, name, namespace) : ownExport(r, source, name, namespace);
    if (value && value.is !== "unknown" && (value.is !== "external" || !("is" in source))) return imported(value);
  }
  return undefined;
}

/** A member of a module or namespace, seen from outside it. */
export function exported(r: Engine, scope: Def, name: string, namespace: Namespace): Value | undefined {
  const value = ownExport(r, scope, name, namespace);
  if (value && value.is !== "unknown") return value;
  const whole = throughAliases(r, scope, MODULE_VALUE, Namespace.Any, AliasFlag.Exported);
  return (whole && r.member(whole, name, namespace)) ??
    throughWildcards(r, scope, name, namespace, AliasFlag.Exported) ?? value;
}

/** What a module is when it is called or constructed, as `module.exports = f` makes it. */
export function moduleValue(r: Engine, value: Value): Value {
  if (value.is !== "module" || value.units.length !== 1) return value;
  return throughAliases(r, value.units[0].module, MODULE_VALUE, Namespace.Any, AliasFlag.Exported) ?? value;
}

function inScope(
  r: Engine,
  scope: Def,
  name: string,
  namespace: Namespace,
  rules: Rules,
  innermost: boolean,
): Value | undefined {
  const holdsMembers = isType(scope.kind) || scope.kind === "ext" || scope.owner !== 0;
  if (holdsMembers && rules.implicitSelf) {
    const member = r.member(r.self(scope), name, namespace);
    // An external base might hold any name, so the lookup goes on.
    if (member?.is === "defs") return member.defs[0].unit === scope.unit ? { ...member, evidence: "scope" } : member;
  }
  const open = scope.index === 0 || scope.kind === "ns" || scope.kind === "package" ||
    (holdsMembers && innermost && !rules.implicitSelf && scope.kind === "cls");
  const own = open ? pick(r.project.children(scope, name), namespace, rules) : [];
  // A prototype or one overload here does not hide the rest of its package.
  if (own.length > 0 && !(scope.kind === "package" && isCallable(own[0].kind))) return valueOf(own, "scope");
  const aliased = throughAliases(r, scope, name, namespace, AliasFlag.Inside);
  if (aliased && aliased.is !== "unknown") return aliased;
  const shared = scope.kind === "package" ? packageMember(r, packageName(scope), name, namespace) : undefined;
  if (shared?.is === "defs" && shared.defs.every((def) => def.unit === scope.unit)) {
    return { ...shared, evidence: "scope" };
  }
  return shared ?? valueOf(own, "scope") ?? throughWildcards(r, scope, name, namespace, AliasFlag.Inside) ?? aliased;
}

/** A name among what the types around a definition have themselves, and then among what the innermost inherits. */
function lexically(r: Engine, from: Def, name: string, namespace: Namespace, rules: Rules): Value | undefined {
  let innermost: Def | undefined;
  for (let scope = from; scope.outer; scope = scope.outer) {
    if (scope.unit !== r.unit || r.inQuery) r.project.touch(scope);
    if (!isType(scope.kind)) continue;
    innermost ??= scope;
    if (r.ownMembers(scope, name).length > 0) return inScope(r, scope, name, namespace, rules, false);
  }
  return innermost && inScope(r, innermost, name, namespace, rules, false);
}

/** Looks a name up from a definition outwards. One that nothing defines is built in. */
export function lookup(r: Engine, from: Def, name: string, namespace: Namespace): Value {
  const rules = r.rulesOf(from);
  const isLexical = rules.isLexical?.(name);
  const around = isLexical && lexically(r, from, name, namespace, rules);
  if (around) return around;
  for (let scope: Def | undefined = isLexical ? from.unit.module : from; scope; scope = scope.outer) {
    const at = scope;
    if (at.unit !== r.unit || r.inQuery) r.project.touch(at);
    const value = (at.index === 0 || at.kind === "package") && at !== from
      ? r.memo(at, name, () => inScope(r, at, name, namespace, rules, true), Memo.InScope + namespace)
      : inScope(r, at, name, namespace, rules, at === from);
    if (value) return value;
    if ((at.kind === "ns" || at.kind === "package") && rules.sealedNamespaces) break;
  }
  return rules.global?.(r, from, name, namespace) ?? { is: "external", name, args: [], named: true };
}
