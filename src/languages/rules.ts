// The contract between the one resolver and a language: what values are, what the resolver offers, and the hooks
// through which a language says how its names are found.

import { EVIDENCE, type Evidence, type Role } from "../base/model.ts";
import { CAPS } from "../facts/caps.ts";
import type { Expr, Namespace } from "../facts/expr.ts";
import type { Def, Unit } from "../facts/unit.ts";

/** How sure a value is. Whatever is derived from a value inherits this, through `derived`. */
export interface Certainty {
  /** The weakest evidence among the steps that led to it. */
  readonly evidence?: Evidence;
  /** It may also be something else: a cap left options out, or one of them is unknown. */
  readonly cut?: boolean;
}

/** Definitions by name: a function or its overloads, a type itself, a variable, a namespace. */
export interface Definitions extends Certainty {
  readonly is: "defs";
  readonly defs: readonly Def[];
  readonly evidence: Evidence;
  /** For a member: the value that it was asked of, and that value seen as the type that holds the member. */
  readonly receiver?: Value;
  readonly holder?: Instance;
  /** It cannot dispatch to an override. */
  readonly exact?: boolean;
  /** For a type: it may be a subclass too, as `cls` in a class method may. */
  readonly orSubclass?: boolean;
  /** For a type that is called: the constructors that the language has chosen. */
  readonly constructors?: readonly Def[];
}

/** A value of one of the repository's types. */
export interface Instance extends Certainty {
  readonly is: "instance";
  readonly type: Def;
  readonly args: readonly Value[];
  /** Members are looked for in its bases alone. */
  readonly super?: boolean;
}

/** Something built in or from a library. Nothing reached through it gets an edge, but it may hold our values. */
export interface External extends Certainty {
  readonly is: "external";
  readonly name: string;
  readonly args: readonly Value[];
  /** For a member: what it was asked of. */
  readonly of?: External;
  /** It is a library's module or global, or a direct member of one, as `os.path` is. */
  readonly named?: boolean;
  /** Its type is unknown and may be ours: a library's function returned it, or a library's object holds it. */
  readonly opaque?: boolean;
}

export type Value =
  & Certainty
  & (
    | Definitions
    | Instance
    | External
    /** Nothing is known, so a member of it may be matched by name. */
    | { readonly is: "unknown" }
    /** One file, or the files that make one package. `folder` is where its submodules lie. */
    | { readonly is: "module"; readonly units: readonly Unit[]; readonly folder?: string }
    /** A dotted name under which definitions of kind `package` put things. It need not exist. */
    | { readonly is: "package"; readonly name: string }
    | { readonly is: "function"; parameter(position: number): Value; result(): Value }
    | { readonly is: "record"; member(name: string): Value | undefined }
    | { readonly is: "parameter"; readonly name: string; readonly bound: Value }
    | { readonly is: "union"; readonly options: readonly Value[] }
  );

export const NOTHING: Value = { is: "unknown" };
export const EXTERNAL: External = { is: "external", name: "", args: [] };
export const OPAQUE: External = { ...EXTERNAL, opaque: true };

export function external(name: string, args: readonly Value[] = []): External {
  return { is: "external", name, args };
}

/** The value of a list of definitions; undefined for an empty one, so that lookups chain with `??`. */
export function found(defs: readonly Def[], evidence: Evidence): Definitions | undefined {
  return defs.length > 0 ? { is: "defs", defs, evidence } : undefined;
}

/** One of several values. Unknown ones are dropped, which marks the rest `cut`, as does `cut` itself. */
export function either(values: readonly Value[], cut = false): Value {
  if (values.length === 1 && !cut) return values[0];
  cut ||= values.some((value) => value.cut || value.is === "unknown");
  const options: Value[] = [];
  for (const value of values.flatMap((value) => value.is === "union" ? value.options : value)) {
    const same = (other: Value) =>
      other === value || (other.is === "instance" && value.is === "instance" && other.type === value.type);
    if (value.is === "unknown" || options.some(same)) continue;
    if (options.length < CAPS.options) options.push(value);
    else cut = true;
  }
  if (options.length > 1) return { is: "union", options, cut };
  return options.length === 0 ? NOTHING : cut ? { ...options[0], cut } : options[0];
}

/** One of what `each` makes of some items. Past `most` of them, the result is `cut`. */
export function eitherOf<T>(items: readonly T[], most: number, each: (item: T) => Value): Value {
  return either(items.slice(0, most).map(each), items.length > most);
}

/** A value that was worked out from another, and so is no surer than that. */
export function derived(value: Value, { cut, evidence }: Certainty): Value {
  if (value.is === "unknown" || (!cut && (evidence === undefined || evidence === "scope"))) return value;
  if (cut && !value.cut) value = { ...value, cut };
  if (evidence === undefined) return value;
  if (value.is === "union") {
    const options = value.options.map((option) => derived(option, { evidence }));
    return options.some((option, i) => option !== value.options[i]) ? { ...value, options } : value;
  }
  // A member of anything but definitions has at best the evidence `type`, so only weaker evidence is kept on those.
  return EVIDENCE.indexOf(evidence) > EVIDENCE.indexOf(value.evidence ?? "type") ? { ...value, evidence } : value;
}

/** Whether a value's type is unknown. Unlike an unknown value, one from a library has no members matched by name. */
export function isOpaque(value: Value): boolean {
  return value.is === "unknown" || (value.is === "external" && value.opaque === true);
}

/** Whether what a reference evaluates to leaves open that it means some other definition of ours. */
export function isUncertain(value: Value): boolean {
  return value.is === "unknown" || value.cut === true || (value.is === "external" && value.of?.opaque === true) ||
    (value.is === "defs" && value.defs.length > CAPS.targets) ||
    (value.is === "union" && value.options.some(isUncertain));
}

/** The value itself, or each of a union's. */
export function optionsOf(value: Value): readonly Value[] {
  return value.is === "union" ? value.options : [value];
}

/** A part of the definitions of a name. `graph/resolve/sorts.ts` says which each holds. */
export type Sort = "member" | "macro" | "part" | "interface" | "adopted";

/**
 * The repository's files and definitions. Every call is recorded, misses too, so that an edit invalidates exactly the
 * files that it can affect. A hook must therefore learn of other files through these calls alone, and keep nothing
 * between calls except through `cached` and `Resolver.shared`.
 */
export interface Project {
  /** The indexed file at a path. */
  unitAt(path: string): Unit | undefined;
  /** The paths of the indexed files directly in a folder. */
  pathsIn(folder: string): readonly string[];
  /** Whether any indexed file lies in or below a folder. */
  hasFolder(folder: string): boolean;
  /** The paths of the indexed files with this name, such as `Cargo.toml`. */
  pathsNamed(name: string): readonly string[];
  /** The files that have a key among their `Unit.keys`. */
  unitsWithKey(key: number): readonly Unit[];
  /** The text of an indexed data file, with 0 for each version, and without blank lines and lines of comment. */
  read(path: string): string | undefined;
  /** One value of a manifest that `manifests.ts` has a reader for. Fewer edits can change it than the whole text. */
  setting(path: string, name: string): string | undefined;
  /**
   * The definitions of a name in the family of the file being resolved. None when there are more than `most`. With a
   * `sort`, only those of it are given, and fewer edits can change them.
   */
  named(name: string, most?: number, sort?: Sort): readonly Def[];
  /** Those whose `holder` is `holder`: members of any type of that name, wherever they are written. */
  held(holder: string, name: string): readonly Def[];
  /** Those at the top of a package, or of any file when `space` is empty. */
  inPackage(space: string, name: string): readonly Def[];
  /** The definitions of a name directly inside another. */
  children(parent: Def, name: string): readonly Def[];
  /** Every definition directly inside another. */
  allChildren(parent: Def): readonly Def[];
  /** The expressions of a scope's aliases of a name that have one of the flags. */
  aliases(scope: Def, name: string, flags: number): readonly Expr[];
  /** Memoizes a result across all files. `make` may use only this interface, never the Resolver's evaluation. */
  cached<T>(key: string, make: () => T): T;
}

/** What a hook can ask of the resolver. */
export interface Resolver {
  readonly project: Project;
  /** The file whose references are being resolved, or that of the subject of an interface query. */
  readonly unit: Unit;
  /** In an interface query, other files depend on what is read of `unit`, so that too must go through `project`. */
  readonly inQuery: boolean;
  /** The rules of the language that a definition is written in. */
  rulesOf(def: Def): Rules;
  evaluate(unit: Unit, expr: Expr): Value;
  /** Looks a name up outwards from a definition. */
  lookup(scope: Def, name: string, namespace: Namespace): Value;
  /** A member of anything; undefined when it has none of that name. */
  member(owner: Value, name: string, namespace: Namespace): Value | undefined;
  /** What a variable, field or property holds. Any other value is returned as it is. */
  typeOf(value: Value): Value;
  /** A value of the type that `type` names, through aliases. */
  instance(type: Value, args?: readonly Value[]): Value;
  /** What a module stands for when it is one value, as `module.exports = f` makes it. Any other value is itself. */
  moduleValue(value: Value): Value;
  /** The result of a call. */
  call(callee: Value, args?: readonly Value[], count?: number): Value;
  /** The receiver inside a type, an extension or an out-of-line method. */
  self(within: Def): Value;
  /** The direct bases of an instance's type, with its type arguments filled in. */
  bases(instance: Instance): readonly Value[];
  /** Memoizes a result, which may depend on evaluation, while one file is resolved. A cycle gives undefined. */
  memo<T>(owner: object, key: string, make: () => T): T | undefined;
  /** Memoizes an interface query across all files, so `make` may depend on nothing but its subject and its key. */
  shared<T>(subject: Def, key: string, make: () => T): T | undefined;
}

/** What a function or method of a library gives back. */
export type LibraryResult =
  /** What it was called on, or something that holds the same: `iter`, `filter`, `clone`. */
  | "receiver"
  /** The receiver's first or last type argument: `unwrap`, `pop`, a map's `get`. */
  | "first"
  | "last"
  /** A container of that: `keys`, `values`, a `get` that gives an option. */
  | "firsts"
  | "lasts"
  /** A container of what its closure returns: `map`. */
  | "mapped"
  /** Its first argument, a container of it, or an instance of the type that it names. */
  | "argument"
  | "wrapped"
  | "instance"
  /** It could be anything of ours: `JSON.parse`, `getattr`. */
  | "unknown";

/** How a language finds what its names mean. Every part is optional. */
export interface Rules {
  /** Inside a type, a bare name can mean a member. */
  implicitSelf?: boolean;
  /** Only a written name stands for a module, so a member of any other value is never a free function or a type. */
  staticModules?: boolean;
  /** A field and a method of one name are different things, and so are a function and a macro. */
  separateCallables?: boolean;
  /** A type and its instances can each have a member of one name. */
  separateStatics?: boolean;
  /** A namespace or package does not see the names around it. */
  sealedNamespaces?: boolean;
  /** Types of one full name are one type, in whatever files they are written. */
  openTypes?: boolean;
  /** Methods and extensions can be written outside their type. */
  outOfLineMembers?: boolean;
  /** Functions of one name differ by their parameters, so a base may hold the one that fits. */
  overloads?: boolean;
  /** A call must give a number of arguments that the parameters allow. */
  strictArity?: boolean;
  /** The members of all objects, where objects gain others at run time. One that a type lacks is then matched by name. */
  objectMembers?: ReadonlySet<string>;
  /** A constructor overrides that of its base. */
  virtualConstructors?: boolean;
  /** Names of members that makes a value callable, such as `__call__`. */
  callMembers?: readonly string[];
  /** Methods of built-in types. On a receiver of unknown type they get no edge. */
  commonMembers?: ReadonlySet<string>;
  /** What library functions and methods give back, by name. Any other gives an external value. */
  library?: Readonly<Record<string, LibraryResult>>;
  /** Library types whose members are those of their first type argument: `Box`, `shared_ptr`, `Optional`. */
  transparent?: ReadonlySet<string>;
  /** Library types that `await` unwraps. */
  futures?: ReadonlySet<string>;
  /** A loop over a map gives its keys, not pairs. */
  iteratesKeys?: boolean;

  /** Whether a name is looked for in all the types around it before any that they inherit from, as a constant is in Ruby. */
  isLexical?(name: string): boolean;
  /** What a module specifier means. Undefined when the module is external. */
  module?(r: Resolver, scope: Def, specifier: string): Value | undefined;
  /** A name that no scope, alias or wildcard has: a sibling file's, or one found by linkage. Undefined means built in. */
  global?(r: Resolver, scope: Def, name: string, namespace: Namespace): Value | undefined;
  /** Of the members of one name that an instance has, those that a use can mean. With none, the search goes on. */
  prefer?(defs: readonly Def[], namespace: Namespace): readonly Def[];
  /** A member that the usual lookup did not find: a submodule, a `Deref` target's, an extension function. */
  missingMember?(r: Resolver, owner: Value, name: string, namespace: Namespace): Value | undefined;
  /** The result of calling something external, where the `library` table cannot say. */
  libraryCall?(r: Resolver, callee: External, args: readonly Value[]): Value | undefined;
  /** How well an argument suits a parameter when either is external: below 0 not at all, 0 perhaps, up to 3 exactly. */
  fits?(argument: Value, parameter: Value): number | undefined;
  /** Whether a file could name a definition. It narrows matches by name. */
  visible?(from: Unit, def: Def): boolean;
  /** Which of a package's definitions of one name a file means, as when two modules of a build each have one. */
  amongNamesakes?(from: Unit, defs: readonly Def[]): readonly Def[];
  /** The definitions that a declaration stands for. Edges go to them in its place. */
  definitionsOf?(r: Resolver, declaration: Def): readonly Def[];
  /** The method that a method is another name for. A call of the one is a call of both. */
  aliased?(r: Resolver, def: Def): Value | undefined;
  /** Edges from a definition that no reference spells out, such as an interface that a type satisfies. */
  implied?(r: Resolver, def: Def): readonly { role: Role; target: Def }[];
}
