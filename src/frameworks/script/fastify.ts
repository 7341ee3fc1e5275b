// Fastify's plugins and hooks. Its routes are read with the other routers'.

import { dirname, join } from "../../base/path.ts";
import type { Argument, Call, Framework, Wiring } from "../framework.ts";
import { definitionId, mark, prefixText } from "../helpers.ts";
import { defaultExport } from "./file_routes.ts";
import { routerId } from "./routers.ts";
import { codeOf, importedFrom } from "./values.ts";

const AUTOLOAD = /^(?:@fastify\/|fastify-)autoload$/;

/** The router that a plugin is given. One that `fastify-plugin` wraps is given its parent's, and takes no prefix. */
function pluginOf(value: Argument, wiring: Wiring): { router: string | undefined; shared: boolean } {
  const { call, module } = value;
  if (call && /^(?:fp|fastifyPlugin)$/.test(call.name)) return { router: call.arg(0).parameter(0), shared: true };
  const [exported] = module ? defaultExport(module, wiring) : [];
  return { router: exported ? `${definitionId(exported)}(0)` : value.parameter(0), shared: false };
}

/** The folder that a call gives to `@fastify/autoload`, as `join(__dirname, "routes")` writes it. */
function autoloaded(call: Call): string | undefined {
  const { unit } = call.site.from;
  if (call.name !== "register" || !AUTOLOAD.test(importedFrom(unit, call.arg(0).written) ?? "")) return undefined;
  const parts = call.arg(1).entry("dir").call?.args.slice(1).map(({ exactText }) => exactText);
  return parts?.every((part) => part !== undefined) ? join(dirname(unit.path), parts.join("/")) : undefined;
}

/** Mounts a file that lies in an autoloaded folder. Its folders are its prefix, with `_id` for a parameter. */
function autoload(wiring: Wiring): void {
  const { unit } = wiring;
  for (const call of wiring.marked("fastify autoload").flatMap((loader) => wiring.calls(loader))) {
    const folder = autoloaded(call);
    if (folder === undefined || !unit.path.startsWith(`${folder}/`)) continue;
    const options = call.arg(1);
    const named = options.entry("dirNameRoutePrefix").written !== "false";
    const folders = named ? dirname(unit.path).slice(folder.length).replace(/\/_/g, "/:") : "";
    const path = prefixText(options.entry("options").entry("prefix")) + folders;
    for (const plugin of defaultExport(unit, wiring)) {
      wiring.entry([plugin]);
      wiring.mount(`${definitionId(plugin)}(0)`, routerId(call.receiver), { path });
    }
  }
}

export const framework: Framework = {
  declare: {
    program(x) {
      if (/fastify[/-]autoload["']/.test(x.tree.source)) mark(x, "fastify autoload");
    },
  },
  routers: "fp|fastifyPlugin|withTypeProvider",
  file: autoload,
  calls: {
    register(call, wiring) {
      const { router, shared } = pluginOf(call.arg(0), wiring);
      const path = shared ? "" : prefixText(call.arg(1).entry("prefix"));
      wiring.mount(router, routerId(call.receiver), { path });
    },
    addHook(call, wiring) {
      const router = routerId(call.receiver);
      if (router && !/^on(?:Ready|Listen|Close|Route|Register)$/.test(call.arg(0).word)) {
        wiring.middleware(router, codeOf(call.arg(1)));
      }
    },
  },
};
