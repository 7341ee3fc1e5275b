// Nuxt's pages and server routes, and the components and functions that its build imports everywhere.

import { Flag } from "../../base/model.ts";
import { ancestors, basename, dirname, join } from "../../base/path.ts";
import type { Extractor } from "../../facts/extractor.ts";
import type { Def } from "../../facts/unit.ts";
import { found, type Resolver, type Value } from "../../languages/rules.ts";
import type { Framework, Wiring } from "../framework.ts";
import { METHODS } from "../web/clients.ts";
import * as files from "./file_routes.ts";

const CONFIGS = ["ts", "js", "mjs"].map((extension) => `nuxt.config.${extension}`);
const placeIn = (folder: string, wiring: Wiring) => files.placeIn(folder, "nuxt.config", "nuxt", wiring);

/** The folder of the application that a file belongs to. */
function rootOf(path: string, { project }: Resolver): string | undefined {
  const roots = CONFIGS.flatMap((name) => project.pathsNamed(name)).map(dirname);
  return roots.filter((root) => [...ancestors(dirname(path))].includes(root)).sort((a, b) => b.length - a.length)[0];
}

/** A function or a constant that a file directly in `composables`, `utils` or `stores` exports. */
function autoImported(name: string, { unit: { path } }: Def, r: Resolver): Value | undefined {
  const root = rootOf(path, r);
  if (root === undefined) return undefined;
  const folders = path.startsWith(join(root, "server/x").slice(0, -1))
    ? /^(?:server\/utils|shared\/(?:utils|types))$/
    : /^(?:(?:app\/|src\/)?(?:composables|utils|stores)|shared\/(?:utils|types))$/;
  const offered = ({ flags, unit }: Def) =>
    flags & Flag.Public && unit.path.startsWith(root) &&
    folders.test(dirname(unit.path).slice(root && root.length + 1 || 0));
  // A default export goes by the name of its file.
  const named = r.project.inPackage("", name).filter(offered);
  const unnamed = ["ts", "js"].flatMap((extension) => r.project.pathsNamed(`${name}.${extension}`))
    .flatMap((file) => r.project.children(r.project.unitAt(file)!.module, "default")).filter(offered);
  return found(named.length > 0 ? named : unnamed, "import");
}

function wordsOf(name: string): string[] {
  return name.split(/[-_./]|(?<=[a-z\d])(?=[A-Z])/).filter(Boolean).map((word) => word.toLowerCase());
}

/** A component is named by its folders and then its file, without the folders that the file's name repeats. */
function componentName({ folders, stem }: files.Place): string {
  const own = wordsOf(stem.replace(/\.(?:client|server|global)$/, "").replace(/^index$/, "")).join("");
  const repeated = folders.findIndex((_, at) => own.startsWith(wordsOf(folders.slice(at).join("/")).join("")));
  return wordsOf(folders.slice(0, repeated < 0 ? undefined : repeated).join("/")).join("") + own;
}

/** Reports the tags in a component's markup that can be other components. */
function keepTags(x: Extractor): void {
  const start = x.original.search(/^<template[\s>]/m);
  if (start < 0) return;
  const markup = x.original.slice(start, x.original.lastIndexOf("</template>"));
  for (const { 1: tag, index } of markup.matchAll(/<!--[^]*?-->|<([A-Z]\w*|[a-z]+(?:-[a-z\d]+)+)/g)) {
    if (tag) x.writtenCalls.push({ name: "<tag>", offset: start + index + 1, args: [tag] });
  }
}

function addServerRoute(place: files.Place, wiring: Wiring): void {
  const [, stem, method] = new RegExp(`^(.*?)(?:\\.(${METHODS}))?$`).exec(place.stem)!;
  const handlers = files.defaultExport(wiring.unit, wiring);
  const router = `nuxt ${place.root}`;
  const kind = basename(place.folder);
  if (kind === "middleware") return wiring.middleware(router, handlers);
  const path = files.pathOfSegments([...kind === "api" ? [kind] : [], ...place.folders, stem.replace("[...]", "*")]);
  files.addFileRoute({ router, methods: method ? [method] : [], path, handlers }, wiring);
}

export const framework: Framework = {
  declare: { program: keepTags },
  signatures: { global: autoImported },
  calls: {
    "<tag>"(call, wiring) {
      const { unit } = wiring;
      const tag = call.arg(0).word;
      const root = rootOf(unit.path, wiring.resolver);
      if (root === undefined || unit.aliases.has(tag)) return;
      wiring.consumes(`component ${root}`, wordsOf(tag).join("").replace(/^lazy/, ""), call.site);
    },
  },
  file(wiring) {
    const { unit } = wiring;
    if (!unit.path.endsWith(".vue")) {
      const server = placeIn("server/(?:api|routes|middleware)", wiring);
      return server && addServerRoute(server, wiring);
    }
    const component = placeIn("(?:app/|src/)?components", wiring);
    if (component) wiring.provides(`component ${component.root}`, componentName(component), [unit.module]);
    const page = placeIn("(?:app/|src/)?pages", wiring);
    if (!page) return;
    const path = files.pathOfSegments([...page.folders, page.stem]);
    files.addFileRoute({ methods: ["get"], path, page: true, handlers: [unit.module] }, wiring);
  },
};
