// Phoenix's and Plug's routers, their plugs, and the requests of their tests.

import type { Def } from "../../facts/unit.ts";
import { defsOf, findModule, functionsIn, isModule } from "../../languages/elixir/lookup.ts";
import { local } from "../../languages/elixir/operations.ts";
import type { Argument, Call, Framework, Wiring } from "../framework.ts";
import { definitionId, prefixText } from "../helpers.ts";
import { snakeCase } from "../inflect.ts";

const METHODS = "get|post|put|patch|delete|options|head|connect|trace";

/** What `resources` declares: an action, its methods, whether it is of one item, and the end of its path. */
const RESOURCE = [
  ["index", ["GET"], false, ""],
  ["edit", ["GET"], true, "/edit"],
  ["new", ["GET"], false, "/new"],
  ["show", ["GET"], true, ""],
  ["create", ["POST"], false, ""],
  ["update", ["PATCH", "PUT"], true, ""],
  ["delete", ["DELETE"], true, ""],
] as const;

const wordsIn = (list: Argument) => list.items.map(({ word }) => word);
const isAlias = ({ written }: Argument) => /^[A-Z][\w.]*$/.test(written);
const isSingleton = (call: Call) => call.arg("singleton").written === "true";

/** The calls whose blocks hold one, outermost first. */
function around({ parent }: Call): Call[] {
  return parent ? [...around(parent), parent] : [];
}

/** What a `scope`, or a `resources` with a block, puts before the paths inside it. */
function prefixOf(call: Call): string {
  if (call.name === "scope") return isAlias(call.arg(0)) ? "" : prefixText(call.arg(0, "path"));
  if (call.name !== "resources") return "";
  const name = call.arg("name").text ?? snakeCase(call.arg(1).word.replace(/Controller$/, ""));
  return prefixText(call.arg(0)) + (isSingleton(call) ? "" : `/:${name}_${call.arg("param").text ?? "id"}`);
}

function pathOf(call: Call, path: Argument): string | undefined {
  return path.text === undefined
    ? undefined
    : [...around(call).map(prefixOf), path.text].join("/").replace(/(?<=.)\/+$/, "");
}

/** The module that a route names, under the aliases of the scopes around it. */
function controllerOf(call: Call, named: Argument, { resolver }: Wiring): Def | undefined {
  let prefix: string[] = [];
  for (const outer of [...around(call), call]) {
    const alias = [outer.arg("alias"), ...outer.name === "scope" ? outer.args : []].find(isAlias);
    if (outer.arg("alias").written === "false") prefix = [];
    else if (alias) prefix.push(alias.written);
  }
  if (prefix.length === 0) return named.definitions.find(isModule);
  const module = findModule(resolver, call.site.from, [...prefix, named.written].join("."));
  return module && defsOf(module)[0];
}

/** The function that a `plug` runs: one of the module's own, or another module's `call`. */
function plugged(plug: Argument, scope: Def, { resolver }: Wiring): readonly Def[] {
  if (isAlias(plug)) return plug.definitions.flatMap((module) => functionsIn(resolver, module, "call", 2));
  return plug.text ? defsOf(local(resolver, [], scope, 2, plug.text)) : [];
}

/** The plugs of the pipelines that a route goes through. */
function pipelinesOf(call: Call, wiring: Wiring): Def[] {
  const { from, offset } = call.site;
  const scopes = [undefined, ...around(call).map(({ site }) => site.offset)];
  const calls = wiring.calls(from.unit).filter(({ site }) => site.from === from);
  return calls.filter(({ name, parent, site }) =>
    name === "pipe_through" && site.offset < offset && scopes.includes(parent?.site.offset)
  )
    .flatMap((through) => through.arg(0).items).flatMap((pipe) => {
      const pipeline = calls.find((other) => other.name === "pipeline" && other.arg(0).text === pipe.text);
      const plugs = pipeline?.children.filter(({ name }) => name === "plug").map((plug) => plug.arg(0));
      return (plugs ?? [pipe]).flatMap((plug) => plugged(plug, from, wiring));
    });
}

/** The plugs of a module that run for an action, by guards such as `when action in [:edit]`. */
function plugsOf(module: Def, action: string, wiring: Wiring): Def[] {
  return wiring.calls(module.unit).filter((call) =>
    call.name === "plug" && call.site.from === module && !call.parent &&
    (!call.arg("in").given || wordsIn(call.arg("in")).includes(action)) && !wordsIn(call.arg("not in")).includes(action)
  ).flatMap((call) => plugged(call.arg(0), module, wiring));
}

/** Declares a route to some of a module's functions. Where it has none of them, the module is the handler. */
function addRoute(
  call: Call,
  wiring: Wiring,
  route: { methods: readonly string[]; path: string | undefined; module: Def | undefined; actions: readonly string[] },
): void {
  const { methods, path, module, actions } = route;
  // A controller that overrides `action/2` may pass its actions a third argument.
  const named = (action: string) =>
    [2, 3, 1].map((arity) => functionsIn(wiring.resolver, module!, action, arity)).find(({ length }) => length) ?? [];
  const own = module ? actions.flatMap(named) : [];
  const handlers = own.length > 0 || !module ? own : [module];
  const middleware = [...pipelinesOf(call, wiring), ...module ? plugsOf(module, actions[0] ?? "", wiring) : []];
  wiring.route(call.site, { router: definitionId(call.site.from), methods, path, handlers, middleware });
}

/** `get "/path", Controller, :action`, where the path is argument `at`; or Plug's `get "/path" do`. */
function declareRoute(call: Call, wiring: Wiring, methods: readonly string[], at = 0): void {
  const [named, action] = [call.arg(at + 1, "to"), call.arg(at + 2).text];
  const module = named.given ? controllerOf(call, named, wiring) : call.site.from;
  const actions = named.given ? [action ?? "call"] : [];
  addRoute(call, wiring, { methods, path: pathOf(call, call.arg(at)), module, actions });
}

/** Whether a call stands directly in a module, as a router's macros do. */
function isDeclaration(call: Call): boolean {
  return isModule(call.site.from) && !call.receiver.given;
}

function request(call: Call, wiring: Wiring, method: string): void {
  const { text } = call.arg(1);
  if (!call.receiver.given && text?.startsWith("/")) wiring.request(call.site, method, text);
}

export const framework: Framework = {
  calls: {
    [METHODS](call, wiring) {
      if (isDeclaration(call)) declareRoute(call, wiring, [call.name]);
      else request(call, wiring, call.name);
    },
    match(call, wiring) {
      if (!isDeclaration(call)) return;
      const first = call.arg(0).text;
      if (first?.startsWith("/")) declareRoute(call, wiring, wordsIn(call.arg("via")));
      else if (first) declareRoute(call, wiring, first === "*" ? [] : [first], 1);
    },
    live(call, wiring) {
      if (!isDeclaration(call)) return request(call, wiring, "GET");
      const [path, module] = [pathOf(call, call.arg(0)), controllerOf(call, call.arg(1), wiring)];
      addRoute(call, wiring, { methods: ["GET"], path, module, actions: ["mount", "handle_params", "render"] });
    },
    resources(call, wiring) {
      if (!isDeclaration(call)) return;
      const [base, module] = [pathOf(call, call.arg(0)), controllerOf(call, call.arg(1), wiring)];
      const [only, except] = [call.arg("only"), call.arg("except")];
      const item = isSingleton(call) ? "" : `/:${call.arg("param").text ?? "id"}`;
      for (const [action, methods, ofItem, end] of RESOURCE) {
        const isListed = (!only.given || wordsIn(only).includes(action)) && !wordsIn(except).includes(action);
        if (!isListed || (action === "index" && !item)) continue;
        addRoute(call, wiring, { methods, path: base && base + (ofItem ? item : "") + end, module, actions: [action] });
      }
    },
    forward(call, wiring) {
      if (!isDeclaration(call)) return;
      const [path, module] = [pathOf(call, call.arg(0)), controllerOf(call, call.arg(1, "to"), wiring)];
      const hasRoutes = module &&
        wiring.calls(module.unit).some(({ name, site }) => site.from === module && name !== "plug");
      if (hasRoutes) wiring.mount(definitionId(module), definitionId(call.site.from), { path });
      else addRoute(call, wiring, { methods: [], path: path && `${path}/*path`, module, actions: ["call"] });
    },
    plug: (call, wiring) => wiring.use(call.site, plugged(call.arg(0), call.site.from, wiring)),
    // Kept for the routes inside them.
    "scope|pipeline|pipe_through|live_session": () => {},
    conn(call, wiring) {
      const { text } = call.arg(1);
      if (text?.startsWith("/")) wiring.request(call.site, call.arg(0).exactText, text);
    },
    "redirect|push_navigate|push_patch": (call, wiring) => wiring.link(call.site, call.arg("to").text),
  },
};
