// Signatures: what a library's calls give back, and which members a class gains from a library's base.

import { QUOTED } from "../facts/literals/arguments.ts";
import type { Def } from "../facts/unit.ts";
import { type External, type Instance, NOTHING, optionsOf, type Resolver, type Value } from "../languages/rules.ts";

/** Rules by name. A key is a regular expression that must match the whole name, such as `get|post`. */
export type ByName<Rule> = Readonly<Record<string, Rule>>;

/** A call of something that the repository does not define. */
export interface LibraryCall {
  readonly name: string;
  readonly callee: External;
  /** What it is called on: a library's value, or an instance of ours that inherits the method. */
  readonly receiver: External | Instance | undefined;
  /** The receiver's type arguments. */
  readonly held: readonly Value[];
  /** The positional arguments. */
  readonly args: readonly Value[];
  /** The first of these positions and names that has an argument. `textOf` reads a string or a symbol. */
  arg(...places: readonly (number | string)[]): Value;
}

/** What a call gives. With undefined, the next signature is asked, and then the language. */
export type Signature = (call: LibraryCall, r: Resolver) => Value | undefined;

/** A member that the usual lookup did not find. */
export interface MissingMember {
  readonly name: string;
  readonly owner: External | Instance;
  /** A member of a class is asked for twice: as one of its instances, and then with this set. */
  readonly onType: boolean;
}

/** A variable, field or property that is being read. */
export interface Read {
  readonly def: Def;
  /** What it holds. */
  readonly value: External | Instance;
  /** What it is read from, when it is a member. */
  readonly receiver: Value | undefined;
}

/**
 * A type's name matches a library's value of that name, and an instance of ours with such an ancestor. A signature
 * may make up library types, such as `external("QuerySet", [model])`, and give them methods here.
 */
export interface Signatures {
  /** By the callee's name, whatever it is called on. Calls of these names keep their arguments in the facts. */
  readonly functions?: ByName<Signature>;
  /** By the receiver's type, and then by name. They have no arguments unless `typeTaking` names them. */
  readonly methods?: ByName<ByName<Signature>>;
  /** The methods that keep their arguments when the first is written like a type, as in `session.get(User, 1)`. */
  readonly typeTaking?: string;
  /** By the owner's type: the members that it gains. */
  readonly members?: ByName<(member: MissingMember, r: Resolver) => Value | undefined>;
  /** What a name means that nothing in scope defines, as when a build adds imports. */
  readonly global?: (name: string, scope: Def, r: Resolver) => Value | undefined;
  /** By the type of what a variable holds: what reading it gives instead, as with a descriptor. */
  readonly reads?: ByName<(read: Read, r: Resolver) => Value | undefined>;
  /** By the type of what a method returns: what reading its name as a property gives, as with Eloquent's relations. */
  readonly methodReads?: Signatures["reads"];
}

/** The commonest signatures. */
export const gives = {
  receiver: ({ receiver }) => receiver,
  /** The receiver's first type argument. */
  item: ({ held }) => held[0],
  /** Its first argument. */
  argument: ({ args }) => args[0],
  /** An instance of the type that its first argument names. */
  instance: ({ args }, r) => r.instance(args[0] ?? NOTHING),
  /** It could be anything of ours, so its members are matched by name. */
  unknown: () => NOTHING,
} as const satisfies Record<string, Signature>;

/** The text of an argument that is a plain string or a symbol. */
export function textOf(value: Value | undefined): string | undefined {
  const [quoted] = value?.is === "external" ? value.args : [];
  return quoted?.is === "external" && quoted.name.startsWith(QUOTED) ? quoted.name.slice(1) : undefined;
}

/** The types of ours that a value is an instance of. */
export function instancesIn(value: Value | undefined): Instance[] {
  return value ? optionsOf(value).filter((option) => option.is === "instance") : [];
}
