// Members that no impl block of a type holds: those of a `Deref` target, of blanket impls, and of derived traits.

import { Flag } from "../../base/model.ts";
import { type Expr, Namespace, UNKNOWN } from "../../facts/expr.ts";
import { external, found, type Instance, NOTHING, optionsOf, type Resolver, type Value } from "../rules.ts";
import type { Def } from "../../facts/unit.ts";
import { COMMON } from "./library.ts";
import { CAPS } from "../../facts/caps.ts";

/** Derived, generated or blanket methods that give a value with the fields of the type itself. */
const SAME_TYPE = new Set([
  "clone",
  "default",
  "to_owned",
  "from",
  "as_ref",
  "as_mut",
  "borrow",
  "borrow_mut",
  "project",
]);

function returning(result: Value): Value {
  return { is: "function", parameter: () => NOTHING, result: () => result };
}

/** What a value of one of our types dereferences to. */
export function derefOf(r: Resolver, owner: Instance): Value | undefined {
  if (r.project.held(owner.type.name, "deref").length === 0) return undefined;
  return r.memo(owner.args.length > 0 ? owner : owner.type, "deref", () => associated(r, owner, "deref", "Target"));
}

/** What a trait's method gives for a value, where it is declared as an associated type. */
export function associated(r: Resolver, owner: Instance, method: string, type: string): Value | undefined {
  const member = r.member(owner, method, Namespace.Call);
  if (member?.is !== "defs" || member.receiver !== owner) return undefined;
  const result = r.call(member);
  return result.is === "unknown" ? r.instance(r.member(owner, type, Namespace.Type) ?? NOTHING) : result;
}

/** The types that a trait is implemented for beside its definition. */
function implementedFor(r: Resolver, trait: Def): readonly Value[] {
  const { project } = r;
  const { unit } = trait;
  return r.shared(trait, "impls", () => {
    // Generated code has thousands of impls, and their names rule most out once for all files.
    const mayBeTrait = (base: Expr) => base !== UNKNOWN && (unit.lastName(base) ?? trait.name) === trait.name;
    const impls = project.cached(
      `rust impls ${unit.path} ${trait.index}`,
      () => project.allChildren(trait.outer!).filter((def) => def.kind === "ext" && def.bases.some(mayBeTrait)),
    );
    const isTrait = (value: Value) => value.is === "instance" && value.type === trait;
    return impls.filter((def) => def.bases.some((base) => isTrait(r.evaluate(unit, base)))).map((def) => r.self(def));
  }) ?? [];
}

/** Whether a value meets the bounds of a blanket impl. Those of a library cannot be checked, so a rare name must do. */
function meets(r: Resolver, owner: Value, bound: Value, name: string): boolean {
  return optionsOf(bound).every((trait) => {
    if (trait.is !== "instance") return !COMMON.has(name) || optionsOf(bound).some(({ is }) => is === "instance");
    const types = [...optionsOf(owner.is === "parameter" ? owner.bound : owner)];
    for (const type of types) if (type.is === "instance" && types.length < CAPS.ancestors) types.push(...r.bases(type));
    return types.some((type) => type.is === "instance" && type.type === trait.type);
  });
}

/** A method of one of our traits that is implemented for any type, or for this type of a library. */
function extensionMethod(r: Resolver, owner: Value, name: string): Value | undefined {
  const { project } = r;
  const methods = project.cached(
    `rust traits ${name}`,
    () => project.named(name, CAPS.parts, "adopted").filter((def) => def.kind === "method"),
  );
  if (methods.length === 0) return undefined;
  const fits = (type: Value) =>
    type.is === "parameter" ? meets(r, owner, type.bound, name) : type.is === "external" && owner.is === "external" &&
      (type.name === owner.name || (!owner.name && !COMMON.has(name)));
  const isVague = owner.is === "external" && owner.name === "";
  const fitting = found(methods.filter((def) => implementedFor(r, def.outer!).some(fits)), isVague ? "name" : "type");
  return fitting && { ...fitting, receiver: owner };
}

/** The methods of impl blocks that name a type by an alias beside it. */
function throughAlias(r: Resolver, owner: Instance, name: string): Value | undefined {
  const { type } = owner;
  const aliases = r.shared(type, "aliases", () =>
    r.project.allChildren(type.outer!).filter((def) => {
      const meant = def.kind === "type" ? r.evaluate(def.unit, def.type) : NOTHING;
      return meant.is === "instance" && meant.type === type;
    }));
  const methods = aliases?.flatMap((alias) => r.project.held(alias.name, name)).filter((def) => {
    const self = r.self(def.outer!);
    return self.is === "instance" && self.type === type;
  });
  return methods?.length ? { is: "defs", defs: methods, evidence: "type", receiver: owner, holder: owner } : undefined;
}

function ofInstance(r: Resolver, owner: Instance, name: string, namespace: Namespace): Value | undefined {
  const aliased = throughAlias(r, owner, name);
  if (aliased) return aliased;
  if (namespace === Namespace.Call && SAME_TYPE.has(name)) return returning(owner);
  if (name === "to_string") return returning(external("String"));
  const iterator = namespace === Namespace.Call && r.bases(owner).find((base) => base.is === "external");
  if (iterator) return extensionMethod(r, owner, name) ?? { is: "external", name, args: [], of: iterator };
  const target = derefOf(r, owner);
  // The memo ends a cycle of types that dereference to each other.
  const inner = target && r.memo(target, `*${namespace}${name}`, () => r.member(target, name, namespace));
  return inner ?? (namespace === Namespace.Call ? extensionMethod(r, owner, name) : undefined) ??
    (target?.is === "external" ? { is: "external", name, args: [], of: target } : undefined);
}

/** A member of a value that the usual lookup did not find. */
export function memberBeyond(r: Resolver, owner: Value, name: string, namespace: Namespace): Value | undefined {
  if (namespace === Namespace.Type) return undefined;
  if (owner.is === "instance") return ofInstance(r, owner, name, namespace);
  if (namespace !== Namespace.Call) return undefined;
  if (owner.is === "parameter" && name === "clone") return returning(owner);
  return owner.is === "external" || owner.is === "parameter" ? extensionMethod(r, owner, name) : undefined;
}

/** Of the members of one name, those that a use can mean. A type's own come before its traits'. */
export function prefer(defs: readonly Def[], namespace: Namespace): readonly Def[] {
  // `x.f()` never calls a field.
  if (namespace === Namespace.Call && defs[0].kind === "field" && !(defs[0].flags & Flag.Static)) return [];
  if (defs.length === 1) return defs;
  const inherent = defs.filter((def) => !(def.flags & Flag.Override));
  return inherent.length > 0 ? inherent : defs;
}
