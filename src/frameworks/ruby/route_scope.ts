// What the blocks of Rails' routing language add to the paths, names and controllers of the routes inside them.

import { type Argument, HOLE } from "../framework.ts";
import { namesIn } from "./classes.ts";

export type Options = ReadonlyMap<string, Argument>;

export interface Resource {
  readonly path: string;
  readonly singleton: boolean;
  /** The names of routes to one of it, and to all. */
  readonly member: string;
  readonly collection: string;
  readonly parameter: string;
}

export interface Scope {
  readonly path: string;
  readonly as: string;
  readonly module: string;
  /** The path and the name that shallow routes keep. */
  readonly shallowPath: string;
  readonly shallowAs: string;
  readonly shallow?: boolean;
  readonly controller?: string;
  /** Options such as `to`, `via` and `only`, which hold until a route gives its own. */
  readonly defaults: Options;
  /** Options that `with_options` adds to each call. */
  readonly added?: Options;
  readonly resource?: Resource;
  readonly level?: "resource" | "nested" | "member" | "collection" | "new";
  /** The engine whose routes these are. */
  readonly engine?: string;
}

export const TOP: Scope = { path: "", as: "", module: "", shallowPath: "", shallowAs: "", defaults: new Map() };

const INHERITED = ["to", "action", "via", "path_names", "only", "except"];

export function joined(separator: string, ...parts: readonly (string | undefined)[]): string {
  return parts.filter(Boolean).join(separator);
}

/** An option's text. It is empty for `nil` and `false`, and a HOLE when it is not known. */
export function optionText(given: Argument | undefined): string | undefined {
  return given && (given.text ?? (/^(?:nil|false)$/.test(given.written) ? "" : HOLE));
}

/** Inside a `scope` or a `namespace`. `implied` is what a namespace's name gives where its options do not. */
export function scoped(outer: Scope, options: Options, implied: { path?: string; name?: string } = {}): Scope {
  const text = (key: string) => optionText(options.get(key));
  const path = text("path") ?? implied.path;
  const as = text("as") ?? implied.name;
  const kept = outer.level !== "nested" || implied.name !== undefined;
  const defaults = new Map(outer.defaults);
  if (options.has("only") || options.has("except")) ["only", "except"].forEach((key) => defaults.delete(key));
  for (const [key, value] of options) if (INHERITED.includes(key)) defaults.set(key, value);
  return {
    ...outer,
    path: joined("/", outer.path, path),
    as: joined("_", outer.as, as),
    module: joined("/", outer.module, text("module") ?? implied.name),
    shallowPath: joined("/", outer.shallowPath, text("shallow_path") ?? (kept ? path : "")),
    shallowAs: joined("_", outer.shallowAs, text("shallow_prefix") ?? (kept ? as : "")),
    shallow: options.has("shallow") ? options.get("shallow")!.written === "true" : outer.shallow,
    controller: text("controller") ?? outer.controller,
    defaults,
  };
}

/** The path of an action, which `path_names` may change. */
export function actionPath({ defaults }: Scope, action: string): string {
  return defaults.get("path_names")?.entry(action).text ?? action;
}

/** At a level of the scope's resource. */
export function at(level: "nested" | "member" | "collection" | "new", scope: Scope): Scope {
  const { resource } = scope;
  if (!resource) return scope;
  const { path, singleton, member, parameter } = resource;
  const single = level === "member" || level === "nested";
  const outer = single && scope.shallow && !singleton ? { path: scope.shallowPath, as: scope.shallowAs } : scope;
  const id = singleton ? "" : level === "member" ? `:${parameter}` : `:${member}_${parameter}`;
  return {
    ...scope,
    level,
    path: joined("/", outer.path, path, single ? id : level === "new" ? actionPath(scope, "new") : ""),
    as: joined("_", outer.as, level === "nested" ? member : ""),
  };
}

/** A route's name, from its own part of it. */
export function routeName({ level, as, resource }: Scope, own: string): string {
  const part = own.replaceAll("-", "_").split("/").filter(Boolean).join("_");
  if (level === "nested") return joined("_", as, part);
  if (level === "collection") return joined("_", part, as, resource?.collection);
  if (level === "new" || level === "member") {
    return joined("_", part, level === "new" ? level : "", as, resource?.member);
  }
  return joined("_", as, resource?.member, part);
}

/** Whether `only` and `except` let an action through. */
export function allows(only: Argument | undefined, except: Argument | undefined, action: string): boolean {
  return (!only?.given || namesIn(only).includes(action)) && !(except && namesIn(except).includes(action));
}

/** The paths that optional parts such as `(/page/:page)` allow. A lone optional parameter stays one path. */
export function pathsOf(written: string): string[] {
  const path = written.replace(/\(\.:format\)/g, "").replace(/\((\/?):(\w+)\)(?=\/|$)/g, "$1{$2?}");
  const [group, inside] = /\(([^()]*)\)/.exec(path) ?? [];
  if (group === undefined) return [path.replace(/\/+$/, "")];
  return [...new Set(["", inside].flatMap((part) => pathsOf(path.replace(group, () => part))))];
}
