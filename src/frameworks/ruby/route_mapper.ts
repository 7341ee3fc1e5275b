// Interprets Rails' routing language: from the calls of a routes file to paths, names and actions.

import type { Unit } from "../../facts/unit.ts";
import { type Argument, type Call, HOLE, type Wiring } from "../framework.ts";
import { plural, singular } from "../inflect.ts";
import { namesIn } from "./classes.ts";
import { deviseRoutes } from "./devise.ts";
import {
  actionPath,
  allows,
  at,
  joined,
  type Options,
  optionText,
  routeName,
  type Scope,
  scoped,
} from "./route_scope.ts";

export interface MappedRoute {
  readonly call: Call;
  readonly engine: string | undefined;
  readonly methods: readonly string[];
  readonly path: string;
  readonly name: string | undefined;
  /** As in `admin/users` and `show`. A redirect or a Rack application has neither, only its `target`. */
  readonly controller?: string;
  readonly action?: string;
  readonly target?: Argument;
}

const VERBS = "get|post|put|patch|delete|options|match";
export const ROUTING_CALLS =
  `${VERBS}|root|resources?|namespace|scope|controller|member|collection|nested|new|shallow|concerns?|draw|mount|with_options|devise(?:_for)?`;

/** The actions of a resource, in the order in which Rails gives out their names. */
const ACTIONS = [
  ["index", "collection", ["get"]],
  ["create", "collection", ["post"]],
  ["new", "new", ["get"]],
  ["edit", "member", ["get"]],
  ["show", "member", ["get"]],
  ["update", "member", ["patch", "put"]],
  ["destroy", "member", ["delete"]],
] as const;
/** These add nothing to their resource's path or name. */
const CANONICAL = /^(?:index|create|new|show|update|destroy)$/;
const RESOURCE_OPTIONS = ["as", "controller", "path", "only", "except", "param", "concerns"];
/** A concern or a file that takes itself in stops here. */
const MOST_DEPTH = 40;

function optionsOf(call: Call, { added = new Map() }: Scope): Options {
  const entries = [call.options, ...call.args].flatMap((given) => given.entries);
  return new Map([...added, ...entries.map(([key, value]) => [key.text ?? HOLE, value] as const)]);
}

/** The arguments that are neither a block nor options. */
function subjectsOf(call: Call): Argument[] {
  return call.args.filter((given) => !given.closureIn && given.entries.length === 0).flatMap(({ items }) => items);
}

export class RouteMapper {
  readonly routes: MappedRoute[] = [];
  readonly mounts: { call: Call; application: Argument; path: string; engine: string | undefined }[] = [];
  readonly #wiring: Wiring;
  readonly #fileOf: (name: string) => Unit | undefined;
  readonly #concerns = new Map<string, Call>();
  readonly #names = new Set<string>();
  #depth = 0;

  /** `fileOf` finds the file that a `draw` names. */
  constructor(wiring: Wiring, fileOf: (name: string) => Unit | undefined) {
    this.#wiring = wiring;
    this.#fileOf = fileOf;
  }

  file(unit: Unit, scope: Scope): void {
    this.block(this.#wiring.calls(unit).filter(({ parent }) => !parent), scope);
  }

  block(calls: readonly Call[], scope: Scope): void {
    if (++this.#depth <= MOST_DEPTH) calls.forEach((call) => this.#visit(call, scope));
    this.#depth--;
  }

  #visit(call: Call, scope: Scope): void {
    const { name, children, receiver } = call;
    if (receiver.given && !receiver.isParameter) return this.block(children, scope);
    const options = optionsOf(call, scope);
    const subjects = subjectsOf(call);
    const texts = subjects.map((subject) => optionText(subject)!);
    const inner = scope.added ? { ...scope, added: undefined } : scope;
    switch (name) {
      case "scope":
        return this.block(children, scoped(inner, options, { path: texts.length > 0 ? texts.join("/") : undefined }));
      case "namespace": {
        const outer = scope.level === "resource" ? at("nested", inner) : inner;
        return this.block(children, scoped(outer, options, { path: texts[0], name: texts[0] }));
      }
      case "controller":
        return this.block(children, { ...scope, controller: texts[0] });
      case "shallow":
        return this.block(children, { ...scope, shallow: true });
      case "with_options":
        return this.block(children, { ...scope, added: options });
      case "member":
      case "collection":
      case "nested":
      case "new":
        return this.block(children, at(name, scope));
      case "resource":
      case "resources":
        return texts.forEach((text) => this.#resource(call, text, options, inner));
      case "devise_for": {
        const routes = deviseRoutes(call, scope, this.#wiring);
        return void this.routes.push(...routes.map((route) => ({ ...route, call, engine: scope.engine })));
      }
      case "concern":
        return void this.#concerns.set(texts[0], call);
      case "concerns":
        return this.#takeConcerns(texts, scope);
      case "draw": {
        const unit = this.#fileOf(texts[0] ?? "");
        return unit && this.file(unit, scope);
      }
      case "mount": {
        const [application, path] = subjects[0] ? [subjects[0], options.get("at")] : call.options.entries[0] ?? [];
        if (!path) return;
        return void this.mounts.push({
          call,
          application,
          path: `${scope.path}/${optionText(path)}`,
          engine: scope.engine,
        });
      }
      case "root": {
        const given = new Map(subjects[0] ? [...options, ["to", subjects[0]]] : options);
        const outer = scope.level === "resource" ? at("collection", scope) : scope;
        const own = optionText(given.get("as")) ?? "root";
        const name = scope.level === "resource" ? joined("_", scope.as, scope.resource!.collection, own) : undefined;
        return this.#add(call, outer, given, ["get"], "", "", name ?? (own && routeName(outer, own)));
      }
      default:
        return VERBS.split("|").includes(name)
          ? this.#match(call, subjects, options, scope)
          : this.block(children, scope);
    }
  }

  #takeConcerns(names: readonly string[], scope: Scope): void {
    for (const name of names) this.block(this.#concerns.get(name)?.children ?? [], scope);
  }

  #resource(call: Call, name: string, options: Options, around: Scope): void {
    const text = (key: string) => optionText(options.get(key));
    const singleton = call.name === "resource";
    const shallow = around.shallow || options.get("shallow")?.written === "true";
    const outer = scoped(
      around.level === "resource" ? at("nested", { ...around, shallow }) : around,
      new Map([...options].filter(([key]) => !RESOURCE_OPTIONS.includes(key))),
    );
    const as = text("as") || name;
    const member = singleton ? as : singular(as);
    const collection = member === as && !singleton ? `${as}_index` : as;
    const scope: Scope = {
      ...outer,
      level: "resource",
      controller: text("controller") ?? (singleton ? plural(name) : name),
      resource: { path: text("path") ?? name, singleton, member, collection, parameter: text("param") ?? "id" },
    };
    this.block(call.children, scope);
    if (options.has("concerns")) this.#takeConcerns(namesIn(options.get("concerns")!), scope);
    const limits = options.has("only") || options.has("except") ? options : scope.defaults;
    // A singular resource has no index, and its `create` comes last.
    for (const [action, level, methods] of singleton ? [...ACTIONS.slice(2), ACTIONS[1]] : ACTIONS) {
      if (!allows(limits.get("only"), limits.get("except"), action)) continue;
      const inner = at(level, scope);
      const own = action === "edit" ? action : "";
      this.#add(
        call,
        inner,
        new Map(),
        methods,
        own && actionPath(inner, own),
        action,
        this.#unused(routeName(inner, own)),
      );
    }
  }

  /** A name that Rails makes up goes to the first route that would have it. */
  #unused(name: string): string | undefined {
    return /^[_a-z]/i.test(name) && !this.#names.has(name) ? name : undefined;
  }

  #match(call: Call, subjects: readonly Argument[], given: Options, around: Scope): void {
    const options = new Map(given);
    // get "path" => "controller#action"
    const [key, target] = subjects.length === 0 ? call.options.entries[0] ?? [] : [];
    if (target) {
      options.set(
        target.written[0] === ":" ? "action" : target.text?.includes("#") === false ? "controller" : "to",
        target,
      );
    }
    const on = options.get("on")?.text;
    const level = on === "member" || on === "collection" || on === "new"
      ? on
      : around.level === "resource" && (around.resource!.singleton ? "member" : "nested");
    const scope = level ? at(level, around) : around;
    const via = options.get("via") ?? scope.defaults.get("via");
    const methods = call.name !== "match" ? [call.name] : via ? namesIn(via).filter((one) => one !== "all") : [];
    for (const subject of key ? [key] : subjects) {
      const written = subject.text ?? HOLE;
      const symbol = subject.written[0] === ":";
      const canonical = CANONICAL.test(written) && /^(?:member|collection|new)$/.test(scope.level ?? "");
      const path = !symbol ? written : optionText(options.get("path")) ?? (canonical ? "" : actionPath(scope, written));
      const plain = /^[\w/-]+$/.test(written);
      const as = optionText(options.get("as"));
      const name = as !== undefined
        ? options.get("as")!.text === undefined ? undefined : routeName(scope, as)
        : plain || !scope.resource
        ? this.#unused(routeName(scope, plain && !canonical ? written : ""))
        : undefined;
      const action = written.replace(/\(\.:format\)$/, "").replace(/^\//, "").replaceAll("-", "_");
      this.#add(call, scope, options, methods, path, /^[\w/]+$/.test(action) ? action : "", name);
    }
  }

  /** `implied` is the action that the path suggests. One with a slash suggests the controller too. */
  #add(
    call: Call,
    scope: Scope,
    options: Options,
    methods: readonly string[],
    path: string,
    implied: string,
    name: string | undefined,
  ): void {
    if (name) this.#names.add(name);
    const route = { call, engine: scope.engine, methods, path: joined("/", scope.path, path), name: name || undefined };
    const target = options.get("to") ?? scope.defaults.get("to");
    if (target && target.text === undefined) return void this.routes.push({ ...route, target });
    const named = optionText(options.get("action") ?? scope.defaults.get("action"));
    const to = target?.text ?? named ?? implied.replace(/\/(?=\w+$)/, "#");
    const [, own, action] = /^(?:(.*)#)?(.*)$/s.exec(to)!;
    const controller = own || optionText(options.get("controller")) || scope.controller;
    this.routes.push({
      ...route,
      controller: controller?.startsWith("/") ? controller.slice(1) : joined("/", scope.module, controller),
      action,
    });
  }
}
