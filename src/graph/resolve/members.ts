// Finding a member of a value: in its type, in what is added to that type elsewhere, and in its bases.

import { Flag, isCallable, isType } from "../../base/model.ts";
import { Namespace } from "../../facts/expr.ts";
import {
  type Definitions,
  derived,
  either,
  type External,
  type Instance,
  isOpaque,
  NOTHING,
  optionsOf,
  type Value,
} from "../../languages/rules.ts";
import type { Def } from "../../facts/unit.ts";
import { type Engine, Memo } from "./engine.ts";
import { bindingsOf, substitute } from "../../languages/generics.ts";
import { exported, packageMember, pick } from "./scopes.ts";
import { CAPS } from "../../facts/caps.ts";

/** A list of more overloads than this is worked on once for a file, not once for each call. */
const MANY = 16;

/** Whether two definitions are one type: the same, or parts of an open one. */
export function sameType(r: Engine, a: Def, b: Def): boolean {
  if (a === b) return true;
  if (a.name !== b.name || a.scope !== b.scope || a.space !== b.space) return false;
  return a.unit === b.unit ? ((a.flags | b.flags) & Flag.Local) === 0 : r.rulesOf(a).openTypes === true;
}

/** Whether an extension, or a method written outside its type, belongs to `owner`. */
function belongsTo(r: Engine, part: Def, owner: Instance | External): boolean {
  const self = r.self(part);
  if (owner.is === "external") return self.is === "external" && self.name === owner.name;
  return self.is === "instance" && sameType(r, self.type, owner.type);
}

/** A type's other parts, and the extensions of its name. A module may have hundreds, so all files share the list. */
function possibleParts(r: Engine, type: Def): readonly Def[] {
  return r.project.cached(`parts ${type.unit.file.number} ${type.index}`, () => {
    const namesakes = r.project.named(type.name, CAPS.parts, "part");
    const near = namesakes.length > 0
      ? namesakes
      : r.project.allChildren(type.outer!).filter((def) => def.name === type.name);
    return near.filter((def) =>
      def !== type && (def.kind === "ext" || (isType(def.kind) || def.kind === "ns") && sameType(r, def, type))
    );
  });
}

/** A type's own definition, its other parts and its extensions. */
function partsOf(r: Engine, type: Def): readonly Def[] {
  const rules = r.rulesOf(type);
  if (!rules.openTypes && !rules.outOfLineMembers) {
    const twins = r.project.children(type.outer!, type.name).filter((def) =>
      isType(def.kind) && sameType(r, def, type)
    );
    return twins.length > 1 ? twins : [type];
  }
  return r.shared(type, "parts", () => {
    const self: Instance = { is: "instance", type, args: [] };
    const others = possibleParts(r, type).filter((def) => def.kind !== "ext" || belongsTo(r, def, self));
    return [type, ...others];
  }) ?? [type];
}

/** The members of a name in all types of a name. Where those are too many, the ones in the owner's own file. */
function heldNear({ project }: Engine, owner: Instance | External, name: string): readonly Def[] {
  const held = project.held(owner.is === "external" ? owner.name : owner.type.name, name);
  if (held.length <= CAPS.parts) return held;
  if (owner.is === "external") return [];
  const { type } = owner;
  const group = () => Map.groupBy(project.held(type.name, name), ({ unit }) => unit);
  return project.cached(`held ${type.name} ${name}`, group).get(type.unit) ?? [];
}

function addedMembers(r: Engine, owner: Instance | External, name: string): Def[] {
  return heldNear(r, owner, name).filter((def) => {
    const outer = def.outer!;
    if (def.owner !== 0 && def.kind !== "ext") return belongsTo(r, def, owner);
    if (outer.kind === "ext") return belongsTo(r, outer, owner);
    return owner.is === "instance" && def.kind !== "ext" && (isType(outer.kind) || outer.kind === "ns") &&
      sameType(r, outer, owner.type);
  });
}

/** The members of a name that a type has itself, wherever they are written. */
export function ownMembers(r: Engine, type: Def, name: string): readonly Def[] {
  const rules = r.rulesOf(type);
  if (!rules.openTypes && !rules.outOfLineMembers) {
    const written = () => partsOf(r, type).flatMap((part) => r.project.children(part, name));
    return type.unit.countNamed(name) > MANY ? r.memo(type, name, written, Memo.OwnMembers) ?? [] : written();
  }
  if (r.project.holdsNone(type, name)) return r.project.children(type, name);
  return r.shared(type, name, () => {
    const written = r.project.children(type, name);
    const added = addedMembers(r, { is: "instance", type, args: [] }, name);
    return added.length === 0 ? written : [...new Set([...written, ...added])];
  }, Memo.OwnMembers) ?? [];
}

export function basesOf(r: Engine, instance: Instance): readonly Value[] {
  const all: Value[] = [];
  for (const part of partsOf(r, instance.type)) {
    if (part.bases.length === 0) continue;
    const named = () => part.bases.flatMap((base) => optionsOf(r.instance(r.evaluate(part.unit, base))));
    const bases = r.shared(part, "bases", named) ?? [];
    const bindings = instance.args.length > 0 && bases.length > 0 ? bindingsOf(r.self(part), instance) : undefined;
    for (const base of bases) all.push(bindings ? substitute(base, bindings) : base);
  }
  return all;
}

/** The linearization of an instance: itself and then its ancestors, each type before its own bases and each once. */
export function linearize(r: Engine, instance: Instance): readonly Value[] {
  const make = () => {
    const order: Value[] = [];
    const seen = new Set<Def>();
    // Visiting the bases last to first, and reversing, puts a shared base after all that derive from it.
    const visit = (value: Value) => {
      if (value.is === "instance") {
        if (seen.has(value.type)) return;
        if (seen.size >= CAPS.ancestors) return void order.push(NOTHING);
        seen.add(value.type);
        basesOf(r, value).toReversed().forEach(visit);
      }
      order.push(value);
    };
    visit({ is: "instance", type: instance.type, args: instance.args });
    return order.reverse();
  };
  return (instance.args.length === 0
    ? r.shared(instance.type, "linearize", make)
    : r.memo(instance, "linearize", make)) ??
    [instance];
}

/** Whether two methods take the same parameters, as far as their written types tell. */
export function sameParameters(r: Engine, a: Def, b: Def): boolean {
  const nameOf = (def: Def, position: number) => {
    const type = r.evaluate(def.unit, def.parameters[position].type);
    return type.is === "instance" ? type.type.name : type.is === "external" ? type.name : undefined;
  };
  return a.parameters.length === b.parameters.length && a.parameters.every((_, position) => {
    const [first, second] = [nameOf(a, position), nameOf(b, position)];
    return first === undefined || second === undefined || first === second;
  });
}

function instanceMember(
  r: Engine,
  receiver: Instance,
  name: string,
  namespace: Namespace,
  onType = false,
): Definitions | undefined {
  const rules = r.rulesOf(receiver.type);
  const among = (type: Def, all: readonly Def[]) => {
    const sided = rules.separateStatics ? all.filter((def) => (def.flags & Flag.Static) !== 0 === onType) : all;
    const defs = sided.length > 0 ? sided : all;
    return pick(
      // Where a constructor is named as its type, the name still means the type.
      name === type.name ? defs.filter((def) => !(def.flags & Flag.Constructor)) : defs,
      namespace,
      rules,
      rules.separateCallables,
    );
  };
  const suitable = (type: Def) => {
    const all = ownMembers(r, type, name);
    if (all.length === 0) return all;
    return all.length > MANY ? r.memo(all, `${namespace} ${onType}`, () => among(type, all)) ?? [] : among(type, all);
  };
  const result = (defs: readonly Def[], holder: Instance): Definitions => ({
    is: "defs",
    defs,
    evidence: "type",
    receiver,
    holder,
    exact: receiver.super,
  });
  let first: Definitions | undefined;
  const own = receiver.super ? [] : suitable(receiver.type);
  if (own.length > 0) first = result(own, receiver);
  if (first && !(rules.overloads && isCallable(own[0].kind))) return first;
  for (const holder of linearize(r, receiver).slice(1)) {
    if (holder.is !== "instance") continue;
    const defs = suitable(holder.type);
    if (defs.length === 0) continue;
    const known = first?.defs ?? [];
    const both = () => [...known, ...defs.filter((def) => !known.some((other) => sameParameters(r, def, other)))];
    const key = () => `${name} ${namespace} ${onType} ${receiver.super} ${holder.type.unit.path} ${holder.type.index}`;
    const isMany = known.length + defs.length > MANY;
    if (first) first = { ...first, defs: isMany ? r.memo(receiver.type, key(), both) ?? known : both() };
    else first = result(defs, holder);
    if (!rules.overloads || !isCallable(defs[0].kind)) break;
  }
  return first;
}

function memberOfDefinition(
  r: Engine,
  owner: Definitions,
  def: Def,
  name: string,
  namespace: Namespace,
): Value | undefined {
  if (def.kind === "ns") {
    const open = r.rulesOf(def).openTypes &&
      instanceMember(r, { is: "instance", type: def, args: [] }, name, namespace);
    return open || exported(r, def, name, namespace);
  }
  const alone: Definitions = owner.defs.length === 1 ? owner : { ...owner, defs: [def] };
  if (isType(def.kind)) {
    const self = r.instance(alone);
    const value =
      (self.is === "instance" && r.rules.separateStatics && instanceMember(r, self, name, namespace, true)) ||
      member(r, self, name, namespace);
    return value?.is === "defs" && def.kind !== "iface" && !owner.orSubclass ? { ...value, exact: true } : value;
  }
  // An object's methods, and what is assigned to a function or a table.
  const written = isCallable(def.kind) ? [] : r.project.children(def, name);
  const defs = written.length > 0 ? written : r.project.held(def.name, name).filter((held) => {
    const target = held.owner !== 0 && r.evaluate(held.unit, held.owner);
    return target && target.is === "defs" && target.defs.includes(def);
  });
  if (defs.length > 0) {
    return { is: "defs", defs: pick(defs, namespace, r.rulesOf(def)), evidence: "type" };
  }
  const valueType = r.typeOf(alone);
  return valueType === alone ? undefined : member(r, valueType, name, namespace);
}

/** Several members as one value. */
function gather(values: readonly (Value | undefined)[], cut = false): Value | undefined {
  if (values.length === 1 && !cut) return values[0];
  const known = values.filter((value) => value !== undefined);
  const seen = new Set<Def>();
  const distinct = known.filter((value) =>
    value.is !== "defs" || value.defs.some((def) => !seen.has(def) && seen.add(def))
  );
  return known.length > 0 ? either(distinct, cut) : undefined;
}

/** A member of a base that is an object type with no name. */
function unnamedBaseMember(r: Engine, owner: Instance, name: string): Value | undefined {
  for (const base of linearize(r, owner)) {
    const value = base.is === "record" ? base.member(name) : undefined;
    if (value) return value;
  }
  return undefined;
}

function usualMember(r: Engine, owner: Value, name: string, namespace: Namespace): Value | undefined {
  switch (owner.is) {
    case "instance": {
      const value = instanceMember(r, owner, name, namespace) ??
        (namespace !== Namespace.Any && namespace !== Namespace.Type && r.rules.separateCallables
          ? instanceMember(r, owner, name, Namespace.Any)
          : undefined);
      if (!value) return unnamedBaseMember(r, owner, name);
      const defs = r.rules.prefer?.(value.defs, namespace);
      return !defs || defs === value.defs ? value : defs.length > 0 ? { ...value, defs } : undefined;
    }
    case "defs":
      return gather(
        owner.defs.slice(0, CAPS.overloads).map((def) => memberOfDefinition(r, owner, def, name, namespace)),
        owner.defs.length > CAPS.overloads,
      );
    case "module":
      return gather(
        owner.units.map(({ module }) =>
          r.memo(module, name, () => exported(r, module, name, namespace), Memo.Exported + namespace)
        ),
      );
    case "package":
      return packageMember(r, owner.name, name, namespace);
    case "record": {
      const value = owner.member(name);
      return value?.is === "defs" && value.evidence !== "name" ? { ...value, evidence: "type" } : value;
    }
    case "parameter":
      return member(r, owner.bound, name, namespace);
    case "union":
      return gather(owner.options.map((option) => member(r, option, name, namespace)), owner.options.some(isOpaque));
    case "external": {
      const added = r.rules.outOfLineMembers && owner.name
        ? pick(addedMembers(r, owner, name), namespace, r.rules)
        : [];
      if (added.length > 0) return { is: "defs", defs: added, evidence: "type", receiver: owner };
      return owner.args[0] && r.rules.transparent?.has(owner.name)
        ? member(r, owner.args[0], name, namespace)
        : undefined;
    }
    default:
      return undefined;
  }
}

/** A member of any value; undefined when it has none that we know. */
export function member(r: Engine, owner: Value, name: string, namespace: Namespace): Value | undefined {
  if (!r.descend()) return undefined;
  const usual = usualMember(r, owner, name, namespace);
  const value = usual && usual.is !== "unknown" ? usual : r.rules.missingMember?.(r, owner, name, namespace) ?? usual;
  r.ascend();
  return value && derived(value, owner);
}
