// Symfony's routes, from attributes and from YAML, and their names.

import { ancestors, dirname, join } from "../../base/path.ts";
import type { Def, Unit } from "../../facts/unit.ts";
import { type Argument, type Call, type Framework, routeNamed, type Wiring } from "../framework.ts";
import { annotationOf, prefixText } from "../helpers.ts";
import { methodsOf } from "./classes.ts";

const ROUTES_FILE = /(?:^|\/)rout(?:es|ing)(?:\/.*|\w*)\.ya?ml$/;
const NAMING = "generateUrl|redirectToRoute|generate";

/** A top-level entry of a routes file. */
interface Entry {
  readonly name: string;
  /** The value of a key, at any depth. */
  get(key: string): string | undefined;
}

function entriesOf(path: string, { resolver }: Wiring): Entry[] {
  const text = (resolver.project.read(path) ?? "").replace(/(?:^|\s)#.*/gm, "");
  return text.split(/^(?=\S)/m).map((block) => ({
    name: /^["']?([^"':\s]*)/.exec(block)![1],
    get(key) {
      const [, value, list] = RegExp(`[ \\t,{]${key}:(?: *(\\S.*)|((?:\\s+- .*)+))`).exec(block) ?? [];
      return (value ?? list)?.trim().replace(/^(["'])(.*?)\1.*/, "$2");
    },
  }));
}

/** The prefixes with which the application's routes files import a controller. */
function importsOf(controller: Unit, wiring: Wiring): { path: string; name: string }[] {
  const { project } = wiring.resolver;
  const root = ancestors(dirname(controller.path)).find((folder) => project.hasFolder(join(folder, "config"))) ?? "";
  const files = [join(root, "config/routes.yaml"), ...project.pathsIn(join(root, "config/routes"))];
  const imports = files.flatMap((file) =>
    entriesOf(file, wiring).filter((entry) => {
      const resource = entry.get("resource") ?? (entry.get("namespace") && entry.get("path"));
      return resource === "routing.controllers" ||
        (resource?.startsWith(".") && controller.path.startsWith(join(dirname(file), resource.replace(/\*.*/, ""))));
    })
  ).map((entry) => ({ path: entry.get("prefix") ?? "", name: entry.get("name_prefix") ?? "" }));
  return imports.length > 0 ? imports : [{ path: "", name: "" }];
}

/** The name that Symfony gives a route that has none. */
function defaultName(type: Def, method: Def): string {
  const words = [...type.space.split("."), type.name, ...method.name === "__invoke" ? [] : [method.name]];
  return words.join("_").toLowerCase().replace(/(?:bundle|controller)(?=_|$)|action$/g, "").replaceAll("__", "_");
}

/** `{id:post}` maps a parameter to an argument, and `{page?1}` gives it a default. */
function plainPath(path: string): string {
  return path.replace(/\{!?(\w+):[\w.]+/g, "{$1").replace(/\?[^{}<>]*\}/g, "?}");
}

function attributeRoute(route: Call, def: Def, wiring: Wiring): void {
  const type = def.kind === "cls" ? def : def.outer!;
  const hasOwn = (method: Def) => annotationOf(method, /^Route$/, wiring);
  // On a class it is a prefix, unless the class is the action.
  if (def === type && wiring.resolver.project.allChildren(type).some(hasOwn)) return;
  const [handler] = def === type ? methodsOf(type, ["__invoke"], wiring) : [def];
  if (!handler) return;
  const outer = def === type ? undefined : hasOwn(type);
  const pathsOf = (given: Argument | undefined) =>
    !given ? [""] : given.entries.length > 0 ? given.entries.map(([, path]) => prefixText(path)) : [prefixText(given)];
  const methods = [route, outer].flatMap((call) => call?.arg("methods").items ?? [])
    .map(({ word }) => word.replace(/^METHOD_/, ""));
  const name = (outer?.arg(1, "name").text ?? "") + (route.arg(1, "name").text ?? defaultName(type, handler));
  const optional = (parameter: string) =>
    route.arg("defaults").entry(parameter).given ||
    handler.parameters.some((one) => one.name === parameter && one.optional);
  for (const imported of importsOf(wiring.unit, wiring)) {
    for (const own of new Set(pathsOf(route.arg(0, "path")))) {
      const path = plainPath(imported.path + pathsOf(outer?.arg(0, "path"))[0] + own)
        .replace(/(?<=\/)\{(\w+)\}$/, (whole, last: string) => optional(last) ? `{${last}?}` : whole);
      const middleware = methodsOf(type, ["__construct"], wiring);
      wiring.route(route.site, { methods, path, name: imported.name + name, handlers: [handler], middleware });
    }
  }
}

/** The method that `App\Controller\Blog::list` names. A YAML file has no PHP names, so the class's file is looked for. */
function controllerOf(written: string, { resolver: { project } }: Wiring): Def[] {
  const [full, method = "__invoke"] = written.split("::");
  const parts = full.split("\\").filter(Boolean);
  const name = parts.pop();
  const inside = (def: Def): readonly Def[] =>
    project.allChildren(def).flatMap((child) => child.kind === "package" ? inside(child) : child);
  return project.pathsNamed(`${name}.php`).flatMap((path) => inside(project.unitAt(path)!.module))
    .filter((type) => type.name === name && type.space === parts.join("."))
    .flatMap((type) => project.children(type, method));
}

function yamlRoutes(wiring: Wiring): void {
  const { unit } = wiring;
  for (const entry of ROUTES_FILE.test(unit.path) ? entriesOf(unit.path, wiring) : []) {
    const [path, resource] = [entry.get("path"), entry.get("resource")];
    const [from = unit.module] = unit.children(0, entry.name);
    if (resource && /\.ya?ml$/.test(resource)) {
      const prefix = { path: entry.get("prefix"), name: entry.get("name_prefix") };
      wiring.mount(join(dirname(unit.path), resource), unit.path, prefix);
    } else if (path?.startsWith("/")) {
      wiring.route({ from, line: from.line, offset: from.span.start }, {
        router: unit.path,
        methods: entry.get("methods")?.match(/\w+/g) ?? [],
        path: plainPath(path),
        name: entry.name,
        handlers: controllerOf(entry.get("_?controller")?.replace(/[ ,}].*/, "") ?? "", wiring),
      });
    }
  }
}

function routeUrl(call: Call): string | undefined {
  const generates = call.name !== "generate" ||
    /rout|url/i.test(call.receiver.written || call.receiver.call?.arg(0).word || "");
  return generates && call.callees.length === 0 ? routeNamed(call.arg(0, "route", "name").text) : undefined;
}

export const framework: Framework = {
  annotations: { Route: attributeRoute },
  calls: { [NAMING]: (call, wiring) => wiring.link(call.site, routeUrl(call)) },
  texts: { [NAMING]: routeUrl },
  file: yamlRoutes,
};
