// What a NestJS application is set up with, which its controllers' paths depend on.

import type { Argument, Call, Wiring } from "../framework.ts";
import { prefixText } from "../helpers.ts";
import { pathOf } from "./routers.ts";
import { isTest, nearest, optionOf } from "./values.ts";

/** What a file that sets an application up contains. */
export const SETUP = /\bNestFactory\.create\b|\.(?:setGlobalPrefix|enableVersioning)\(/;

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
