// Members that no declaration in a type spells out: a companion's, an accessor, an enumeration's, an extension.

import { Flag, isCallable, isType } from "../../base/model.ts";
import { returning } from "../common/resolved.ts";
import { Namespace } from "../../facts/expr.ts";
import { either, EXTERNAL, external, found, type Resolver, type Value } from "../rules.ts";
import type { Def } from "../../facts/unit.ts";
import { ancestry, extensionsNamed, extensionsOf } from "./extensions.ts";
import { libraryField, UNIVERSAL } from "./library.ts";
import { CAPS } from "../../facts/caps.ts";

/** The flags of a type that is also its only value, such as a Kotlin or Scala `object`. */
export const SINGLETON = Flag.Static | Flag.Constant;
/** The flags of a nested object whose members are reached through the type around it. */
export const COMPANION = SINGLETON | Flag.Implicit;

/** The name of a value that stands for its one argument, but has only extensions. */
const EXTENDED = "extensions of";

const hasAll = (def: Def, flags: number) => (def.flags & flags) === flags;

/** Whether a type is also its only value. */
export function isSingleton(def: Def): boolean {
  return isType(def.kind) && hasAll(def, SINGLETON);
}

/** The constructors that a type declares itself. */
export function constructorsOf({ project }: Resolver, type: Def): Def[] {
  return project.allChildren(type).filter(({ flags }) => flags & Flag.Constructor);
}

/** What a value holds, through variables, singletons and a library's properties. */
export function held(r: Resolver, value: Value): Value {
  const valueType = r.typeOf(value);
  if (valueType.is === "external") return libraryField(valueType) ?? valueType;
  if (valueType.is !== "defs") return valueType;
  // A record's component, or a getter that is read as a property.
  if (valueType.receiver && valueType.defs.every((def) => isCallable(def.kind) && !def.parameters[0])) {
    return r.call(valueType);
  }
  const singleton = valueType.defs.find(isSingleton);
  return singleton ? r.self(singleton) : valueType;
}

function companionMember(
  r: Resolver,
  supertypes: readonly Value[],
  name: string,
  namespace: Namespace,
): Value | undefined {
  for (const each of supertypes) {
    if (each.is !== "instance" || each.type.unit.file.language !== "kotlin" || hasAll(each.type, COMPANION)) continue;
    const companion = r.memo(
      each.type,
      "companion",
      () => r.project.allChildren(each.type).find((def) => isType(def.kind) && hasAll(def, COMPANION)),
    );
    const member = companion &&
      r.memo(companion, `${namespace} ${name}`, () => r.member(r.self(companion), name, namespace));
    if (member?.is === "defs") return member;
  }
  return undefined;
}

/** A getter or setter that is really a property, or a property that is really a getter. */
function accessor(r: Resolver, supertypes: readonly Value[], name: string, namespace: Namespace): Value | undefined {
  const property = /^(?:get|set|is)(\p{Lu})(.*)/u.exec(name);
  const reading = namespace === Namespace.Value && r.unit.file.language === "kotlin";
  if (namespace === Namespace.Call ? !property : !reading) return undefined;
  const other = namespace === Namespace.Call
    ? property![1].toLowerCase() + property![2]
    : `get${name.charAt(0).toUpperCase()}${name.slice(1)}`;
  const declares = (each: Value) => each.is === "instance" && r.project.children(each.type, other).length > 0;
  const value = supertypes.some(declares) ? r.member(supertypes[0], other, Namespace.Any) : undefined;
  if (value?.is !== "defs") return undefined;
  if (reading) return value.defs[0].unit.file.language === "java" ? value : undefined;
  // A Java field has accessors only when they are generated, which a library's base class cannot be told from.
  const generated = value.defs[0].unit.file.language === "kotlin" || !supertypes.some(({ is }) => is === "external");
  if (isCallable(value.defs[0].kind) || !generated) return undefined;
  return either([value, returning(() => r.typeOf(value))]);
}

/** What every enumeration has without declaring it. */
function enumMember(type: Value, name: string): Value | undefined {
  if (type.is !== "instance" || type.type.kind !== "enum") return undefined;
  if (name === "entries") return external("List", [type]);
  const result = {
    values: external("Array", [type]),
    valueOf: type,
    name: external("String"),
    ordinal: external("int"),
  };
  if (!Object.hasOwn(result, name)) return undefined;
  return returning(() => result[name as keyof typeof result]);
}

/** Java sees the top level of `Name.kt` as the class `NameKt`. */
function facadeMember(r: Resolver, facade: string, name: string): Value | undefined {
  const file = `${facade.slice(facade.lastIndexOf(".") + 1, -"Kt".length)}.kt`.toLowerCase();
  const defs = r.project.named(name, CAPS.parts).filter((def) =>
    !def.scope && def.unit.module.name.toLowerCase() === file
  );
  return found(defs, "import");
}

/** Members that the language or the platform supplies. */
export function impliedMember(r: Resolver, owner: Value, name: string, namespace: Namespace): Value | undefined {
  if (owner.is === "defs") {
    // A method that is named without parentheses has been called.
    return isCallable(owner.defs[0].kind) && !(owner.defs[0].flags & Flag.Property)
      ? r.member(r.call(owner), name, namespace)
      : undefined;
  }
  if ((owner.is === "package" || owner.is === "external") && owner.name.endsWith("Kt")) {
    return facadeMember(r, owner.name, name);
  }
  // A library's class that is imported looks like a package.
  const imported = owner.is === "package" && namespace === Namespace.Call && /\.([A-Z][a-z]\w*)$/.exec(owner.name)?.[1];
  if (imported && r.unit.file.language !== "csharp") return { ...external(name), of: external(imported) };
  if (owner.is === "package" || owner.is === "union" || namespace === Namespace.Type) return undefined;
  if (owner.is === "external") {
    const value = libraryField(owner);
    if (!value) return undefined;
    return r.member(value, name, namespace) ?? (value.is === "external" ? { ...external(name), of: value } : undefined);
  }
  if (UNIVERSAL.has(name)) return { ...external(name), of: EXTERNAL };
  if (owner.is !== "instance") return undefined;
  const supertypes = r.memo(owner.type, "ancestry", () => ancestry(r, r.self(owner.type))) ?? [];
  return enumMember(owner, name) ?? companionMember(r, supertypes, name, namespace) ??
    accessor(r, [owner, ...supertypes.slice(1)], name, namespace);
}

/** A receiver, wrapped so that its members are hidden when only an extension takes this many arguments. */
export function taking(r: Resolver, owner: Value, name: string, count: number): Value {
  const takes = ({ kind, parameters }: Def) =>
    !isCallable(kind) || count >= parameters.filter(({ optional }) => !optional).length &&
      (count <= parameters.length || parameters.some(({ passing }) => passing === "rest"));
  if (!extensionsNamed(r, name).some(takes)) return owner;
  const receiver = r.typeOf(owner);
  const member = receiver.is === "instance" ? r.member(receiver, name, Namespace.Call) : undefined;
  return member?.is === "defs" && !member.defs.some(takes) ? external(EXTENDED, [receiver]) : owner;
}

/** `impliedMember`, and then extensions. `opened` are packages that the file sees without importing them. */
export function extendedMember(
  r: Resolver,
  owner: Value,
  name: string,
  namespace: Namespace,
  opened: readonly Value[] = [],
): Value | undefined {
  if (owner.is === "external" && owner.name === EXTENDED) return extensionsOf(r, owner.args[0], name, opened);
  const implied = impliedMember(r, owner, name, namespace);
  if (implied || namespace === Namespace.Type || owner.is === "defs" || owner.is === "union") return implied;
  // An import of a library's type, and a library's constant, both look like packages.
  if (owner.is === "package" && (namespace === Namespace.Any || !/\p{Lu}/u.test(owner.name))) return undefined;
  return extensionsOf(r, owner, name, opened);
}
