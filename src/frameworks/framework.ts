// What a framework's file exports, and what its rules are given. docs/frameworks.md walks through an example.

import type { Role } from "../base/model.ts";
import type { Expr } from "../facts/expr.ts";
import type { Extractor } from "../facts/extractor.ts";
import type { FormsReader } from "../facts/literals/reader.ts";
import type { Def, Unit } from "../facts/unit.ts";
import type { Declarers } from "../languages/language.ts";
import type { Resolver, Value } from "../languages/rules.ts";
import type { ByName, Signatures } from "./signatures.ts";

export type { ByName };
export { HOLE } from "../facts/literals/model.ts";

/** A value that the source gives to a framework. Variables, constants and returned values are followed. */
export interface Argument {
  /** False for an argument that is left out. Such a one has no text, items or definitions. */
  readonly given: boolean;
  /** Its text, with a HOLE for each part that is known only at run time. Undefined when no part is known. */
  readonly text: string | undefined;
  /** Its texts when conditionals give their first branch, and their second. None unless both are known in part. */
  readonly texts: readonly string[];
  /** Its text when all of it is known. */
  readonly exactText: string | undefined;
  /** As it is written, when it is a name or another short expression: `RequestMethod.GET`, `true`. */
  readonly written: string;
  /** Its text, or else the last word of how it is written: `GET` for both `"GET"` and `http.Method.GET`. */
  readonly word: string;
  /** The items of a list; a single value is a list of itself. */
  readonly items: readonly Argument[];
  /** Each value that it takes, when it is a conditional, the variable of a loop over a known list or a member of that. */
  readonly alternatives: readonly Argument[];
  readonly entries: readonly (readonly [key: Argument, value: Argument])[];
  /** The value under a key of a map. */
  entry(key: string): Argument;
  /** The repository's definitions that it names. */
  readonly definitions: readonly Def[];
  /** The repository's types that it names, or of which it is an instance. */
  readonly types: readonly Def[];
  /** For a closure: the definition that holds its code. */
  readonly closureIn: Def | undefined;
  /** The file of the module that it names. */
  readonly module: Unit | undefined;
  /** The dotted name of the library thing that it is, or is an instance of, such as `fastapi.APIRouter`. */
  readonly library: string | undefined;
  /** The call that made it. */
  readonly call: Call | undefined;
  /** The same for every mention of one object, in any file: where it was made, or else where it is held. */
  readonly identity: string | undefined;
  /** Whether it is a parameter whose value is not known. */
  readonly isParameter: boolean;
  /** For a function: the identity of what it is passed at a position. */
  parameter(position: number): string | undefined;
  /** What the resolver makes of it. */
  readonly value: Value;
  readonly site: Site | undefined;
}

/** A place in a file. */
export interface Site {
  readonly from: Def;
  readonly line: number;
  readonly offset: number;
}

/** A use of a name. */
export interface Reference {
  readonly site: Site;
  readonly role: Role;
  /** What it names: for a call, the callee. */
  readonly subject: Expr;
}

/** A call, a construction or an annotation. */
export interface Call {
  readonly name: string;
  readonly site: Site;
  readonly receiver: Argument;
  readonly args: readonly Argument[];
  /** The named arguments. A map that is the last argument is not among them. */
  readonly options: Argument;
  /** The first of these positions and names that has an argument. A negative position counts from the end. */
  arg(...places: readonly (number | string)[]): Argument;
  /** The repository's types among its written type arguments. */
  readonly typeArguments: readonly Def[];
  /** The repository's definitions that it calls. */
  readonly callees: readonly Def[];
  /** The dotted name of the library function that it calls, such as `django.urls.path`. */
  readonly library: string | undefined;
  readonly result: Argument;
  /** The nearest kept call that has it among its arguments or in its block. */
  readonly parent: Call | undefined;
  /** The kept calls whose `parent` it is, in source order. */
  readonly children: readonly Call[];
  /** For an annotation: what it is on. `site.from` is the definition. */
  readonly annotates: "definition" | "parameter" | undefined;
}

/** A router, a blueprint or a group of routes: an `identity`, or any name that the rules agree on. */
export type RouterId = string;

/** One route, as its framework's rule reads it. */
export interface RouteSpec {
  readonly router?: RouterId;
  /** Upper or lower case. With none, it takes any. */
  readonly methods?: readonly string[];
  /** In the framework's own spelling of parameters. Undefined when it is not known. */
  readonly path: string | undefined;
  readonly name?: string;
  readonly handlers: readonly Def[];
  /** What runs around the handler. */
  readonly middleware?: readonly Def[];
  /** It renders a page. A request from behind an unknown base is rather for another route that fits. */
  readonly page?: boolean;
}

/** What a router adds before the paths and names of its routes. */
export interface Prefix {
  readonly path?: string;
  /** With its separator, such as `admin:`. */
  readonly name?: string;
}

/** How a router is put on another. One whose path has a HOLE counts only when there is no other. */
export interface MountSpec extends Prefix {
  /** It drops the path that the router was made with. */
  readonly replaces?: boolean;
  /** Needed only where the order of middleware and routes matters. */
  readonly at?: Site;
}

/** What a rule says about its file. `at` is where the file does it. */
export interface Wiring {
  /** The file. */
  readonly unit: Unit;
  readonly resolver: Resolver;
  /** The annotations of a definition of any file. */
  annotations(def: Def): readonly Call[];
  /** What a variable of any file is first given, or what a function returns, where that was kept. */
  values(def: Def): readonly Argument[];
  /** The kept calls of a file. */
  calls(unit: Unit): readonly Call[];
  /** Every reference of the file, whether or not its call was kept. */
  references(): Iterable<Reference>;
  /** The kept calls in the function that a call calls, whose parameters then stand for the call's arguments. */
  callsWithin(call: Call): readonly Call[];
  /** The files that a `declare` handler has given a mark with the helper `mark`, such as those that set an application up. */
  marked(mark: string): readonly Unit[];
  /** The members of a name that a type has or inherits. */
  members(type: Def, name: string): readonly Def[];
  /** The names of a type's ancestors, nearest first, those of libraries included. */
  ancestors(type: Def): readonly string[];

  /** An edge that needs no join. By default it is a call. */
  use(at: Site, targets: readonly Def[], role?: Role): void;
  /** Definitions that the framework calls when it has a reason to, so that they are not dead. */
  entry(defs: readonly Def[]): void;
  /** Definitions that answer to a key of a kind, such as the listeners of an event. */
  provides(kind: string, key: string | undefined, defs: readonly Def[]): void;
  /** A use of whatever provides a key. A key with a HOLE is only a possible use of those that it could be. */
  consumes(kind: string, key: string | undefined, at: Site, role?: Role): void;

  /** Definitions that another language can name by a key. Unlike provided ones, they are dead until it does. */
  exports(key: string, defs: readonly Def[]): void;
  /** A use of what the nearest file exports under a key. One that is only `possible` is shown, and makes no edge. */
  imports(key: string, use: Pick<Reference, "site" | "role">, possible?: boolean): void;

  route(at: Site, route: RouteSpec): void;
  /** Whether a rule has taken this call for a route. Frameworks without a sign run last, so they can ask. */
  declaresRoute(call: Call): boolean;
  /** The prefix that a router was made with. */
  router(router: RouterId | undefined, prefix: Prefix): void;
  /** Puts a router's routes on another, or at the top. */
  mount(router: RouterId | undefined, on: RouterId | undefined, how?: MountSpec): void;
  /**
   * What runs around every route of a router and of those on it, or only around those below a path. With `after`, it
   * leaves out what this file has added to the router before that place.
   */
  middleware(router: RouterId | undefined, defs: readonly Def[], below?: string, after?: Site): void;
  /** A request. Its URL may be a `routeNamed`. With no method, it is a request of any. */
  request(at: Site, method: string | undefined, url: string | undefined): void;
  /** A mention of a URL that makes no request, such as a link or a redirect. */
  link(at: Site, url: string | undefined, method?: string): void;
}

/** How a framework wires a program. Every part is optional. */
export interface Framework {
  /** Run for each call of a name. Only calls that some framework names here are kept in the facts. */
  readonly calls?: ByName<(call: Call, wiring: Wiring) => void>;
  /** Run for kept calls that no rule names. It has every call kept whose first argument is written as a path. */
  readonly pathCalls?: (call: Call, wiring: Wiring) => void;
  /** Run for each annotation of a name, with the definition that it is on. */
  readonly annotations?: ByName<(annotation: Call, def: Def, wiring: Wiring) => void>;
  /** Run for each variable or field of a name, with what it is first given; or for a function, with what it returns. */
  readonly variables?: ByName<(value: Argument, def: Def, wiring: Wiring) => void>;
  /** Run once for each file, for conventions of paths and of base classes. */
  readonly file?: (wiring: Wiring) => void;
  /** The texts that library functions give back, such as a URL for a route's name. */
  readonly texts?: ByName<(call: Call, wiring: Wiring) => string | undefined>;
  /** What its calls give back and what its base classes add, for the resolver. */
  readonly signatures?: Signatures;
  /** The names of the calls that make a router. One that is passed to a function is followed into it. */
  readonly routers?: string;
  /** The names of the library methods that give back their receiver, so that a chain of them has one `identity`. */
  readonly chains?: string;
  /**
   * Run in the walk over a file's tree, after the language's own handler, for definitions that only the framework
   * makes. Facts depend on a file's text alone, so these run whether or not the framework is active.
   */
  readonly declare?: Declarers;
  /** Run after that walk, for what a file passes to templates or says of a schema. It too always runs. */
  readonly finish?: (x: Extractor, reader: FormsReader) => void;
}

/** Marks the start and the end of a route's name where it stands for the route's URL. */
export const NAMED = "\x01";

/** The URL of the route that has a name, as a text that can be joined with others. */
export function routeNamed(name: string | undefined): string | undefined {
  return name === undefined ? undefined : `${NAMED}${name}${NAMED}`;
}
