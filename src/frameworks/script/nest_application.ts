// What a NestJS application is set up with, which its controllers' paths depend on.

import type { Def } from "../../facts/unit.ts";
import type { Argument, Call, Wiring } from "../framework.ts";
import { annotationOf, prefixText } from "../helpers.ts";
import { pathOf } from "./routers.ts";
import { isTest, nearest, optionOf } from "./values.ts";

/** What a file that sets an application up contains. */
export const SETUP = /\bNestFactory\.create\b|\.(?:setGlobalPrefix|enableVersioning)\(/;

/** The paths that `RouterModule.register` puts before a controller's, by way of the module that lists it. */
export function modulePaths(controller: Def, wiring: Wiring): string[] {
  const lists = (module: Def) =>
    annotationOf(module, /^Module$/, wiring)?.arg(0).entry("controllers").items
      .some(({ definitions }) => definitions.includes(controller));
  const pathsIn = (routes: Argument, outer: string): string[] =>
    routes.items.flatMap((route) => {
      const path = `${outer}/${prefixText(route.entry("path"))}`;
      const own = optionOf(route, "module").definitions.some(lists) ? [path] : [];
      return [...own, ...pathsIn(route.entry("children"), path)];
    });
  const paths = wiring.marked("nest routes").filter((unit) => !isTest(unit)).flatMap((unit) => wiring.calls(unit))
    .flatMap((call) => call.receiver.written === "RouterModule" ? pathsIn(call.arg(0), "") : []);
  return paths.length > 0 ? paths : [""];
}

export class NestApplication {
  /** The router that holds all its routes. */
  readonly id: string;
  readonly #prefix: Call | undefined;
  readonly #versioning: Call | undefined;

  /** The application that is nearest to the file being wired. */
  constructor(wiring: Wiring) {
    const files = nearest(wiring.marked("nest setup").filter((unit) => !isTest(unit)), wiring);
    const calls = files.flatMap((unit) => wiring.calls(unit));
    this.id = `nest ${files[0]?.path ?? ""}`;
    this.#prefix = calls.find(({ name }) => name === "setGlobalPrefix");
    this.#versioning = calls.find(({ name }) => name === "enableVersioning");
  }

  #isExcluded(method: string | undefined, path: string): boolean {
    const trimmed = (text: string) => text.split("/").filter(Boolean).join("/");
    return this.#prefix!.arg(1).entry("exclude").items.some((excluded) => {
      const only = excluded.entry("method").word;
      const pattern = pathOf(optionOf(excluded, "path"));
      if (pattern === undefined || (only && only !== "ALL" && only !== method?.toUpperCase())) return false;
      const [start, ...wildcard] = trimmed(pattern).split(/\/?(?:\(\.\*\)|\*\w*)/);
      const shape = (text: string) => text.replace(/:\w+/g, ":");
      return wildcard.length > 0
        ? `${shape(trimmed(path))}/`.startsWith(`${shape(start)}/`)
        : shape(start) === shape(trimmed(path));
    });
  }

  /** The segment of each version. Only URI versioning, which is the default kind, puts one in the path. */
  #versions(own: Argument | undefined): string[] {
    const options = this.#versioning?.arg(0);
    if (!options || !["URI", ""].includes(options.entry("type").word)) return [""];
    const versions = (own ?? options.entry("defaultVersion")).items;
    const prefix = options.entry("prefix").written === "false" ? "" : options.entry("prefix").text ?? "v";
    const segments = versions.map((one) => one.word === "VERSION_NEUTRAL" ? "" : prefix + prefixText(one));
    return segments.length > 0 ? segments : [""];
  }

  /** The whole paths of a route: the global prefix, a version, and then its own. */
  paths(method: string | undefined, path: string, version?: Argument): string[] {
    const prefix = this.#prefix && !this.#isExcluded(method, path) ? prefixText(this.#prefix.arg(0)) : "";
    return this.#versions(version).map((segment) => `${prefix}/${segment}/${path}`);
  }
}
