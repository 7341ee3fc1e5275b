// Laravel's routes: groups, resources, route files, names, and its test client.

import { FileFlag } from "../../base/model.ts";
import { dirname, join } from "../../base/path.ts";
import type { Def } from "../../facts/unit.ts";
import { OR } from "../../facts/literals/model.ts";
import {
  type Argument,
  type Call,
  type Framework,
  HOLE,
  routeNamed,
  type RouteSpec,
  type Wiring,
} from "../framework.ts";
import { prefixText } from "../helpers.ts";
import { singular } from "../inflect.ts";
import { METHODS } from "../web/clients.ts";
import { inlineHandler } from "../web/inline.ts";
import { chainOf } from "./chains.ts";
import { callableParts, methodsOf } from "./classes.ts";
import {
  applicationRoot,
  aroundAction,
  EVERY_REQUEST,
  KERNEL_FIELDS,
  listed,
  middlewareIn,
  middlewareNamed,
  REGISTRATIONS,
} from "./laravel_middleware.ts";
import { texts } from "./texts.ts";

const ROUTER = /(?:^|\\)Route$|^\$(?:this->)?router$/;

/** The actions of a resource: methods, whether it is of one item, and the end of its path. */
const ACTIONS: Readonly<Record<string, readonly [methods: string[], ofItem: boolean, end: string]>> = {
  index: [["get"], false, ""],
  create: [["get"], false, "create"],
  store: [["post"], false, ""],
  show: [["get"], true, ""],
  edit: [["get"], true, "edit"],
  update: [["put", "patch"], true, ""],
  destroy: [["delete"], true, ""],
};

/** The chain of a call on the router; nothing for any other call. */
function routerChain(call: Call, wiring: Wiring): Call[] | undefined {
  const chain = chainOf(call, wiring);
  return ROUTER.test(chain[0].receiver.written) ? chain : undefined;
}

function groupAround({ parent }: Call): Call | undefined {
  return !parent || parent.name === "group" ? parent : groupAround(parent);
}

/** The group that a call is in, or else its file. */
function routerOf(call: Call): string {
  return groupAround(call)?.result.identity ?? call.site.from.unit.path;
}

/** What a chain sets, by calls such as `prefix(…)` or in the array of a `group([…])`. */
function attribute(chain: readonly Call[], ...names: readonly string[]): Argument[] {
  return chain.flatMap((call) =>
    names.includes(call.name) ? call.args : call.name === "group" ? names.map((name) => call.arg(0).entry(name)) : []
  ).filter(({ given }) => given);
}

/** What the groups around a call set, outermost first. */
function inherited(call: Call, name: string, wiring: Wiring): Argument[] {
  const group = groupAround(call);
  return group ? [...inherited(group, name, wiring), ...attribute(chainOf(group, wiring), name)] : [];
}

/** The controller and the method that an action names. */
function actionOf(call: Call, action: Argument, wiring: Wiring): [readonly Def[], string | undefined] {
  const chain = chainOf(call, wiring);
  const controller = [...inherited(call, "controller", wiring), ...attribute(chain, "controller")].at(-1);
  const namespace = inherited(call, "namespace", wiring).map(({ exactText }) => exactText ?? "").join("\\");
  const method = controller && /^\w+$/.exec(action.text ?? "")?.[0];
  return method
    ? [callableParts(controller, wiring, namespace)[0], method]
    : callableParts(action.entry("uses").given ? action.entry("uses") : action, wiring, namespace);
}

function addRoute(
  call: Call,
  route: Pick<RouteSpec, "methods" | "path" | "name">,
  [types, method = "__invoke"]: [readonly Def[], string | undefined],
  wiring: Wiring,
  inline: readonly Def[] = [],
): void {
  const chain = chainOf(call, wiring);
  const actions = types.flatMap((type) => methodsOf(type, [method], wiring).map((def) => [type, def] as const));
  const own = [...attribute(chain, "middleware"), call.arg(1).entry("middleware")];
  wiring.route(call.site, {
    ...route,
    router: routerOf(call),
    // A parameter may name the column that it is looked up by: {post:slug}.
    path: [...attribute(chain, "prefix").map(prefixText), route.path ?? HOLE].join("/")
      .replace(/(\{\w+):\w+/g, "$1").replace(/\/+$/, ""),
    handlers: [...actions.map(([, def]) => def), ...inline],
    middleware: [
      ...middlewareNamed(EVERY_REQUEST, wiring),
      ...own.flatMap((list) => middlewareIn(list, wiring)),
      ...actions.flatMap(([type, def]) => aroundAction(type, def, wiring)),
    ],
  });
}

function route(call: Call, wiring: Wiring): void {
  const chain = routerChain(call, wiring);
  if (!chain) return;
  const { name } = call;
  const first = name === "match" ? 1 : name === "fallback" ? -1 : 0;
  const action = call.arg(first + 1, "action");
  const methods = name === "match"
    ? call.arg(0).items.map(({ word }) => word)
    : /^(?:any|redirect|permanentRedirect)$/.test(name)
    ? []
    : [/^(?:view|fallback)$/.test(name) ? "get" : name];
  let path = name === "fallback" ? "{*any}" : call.arg(first, "uri").text;
  for (const { args: [parameter, pattern] } of chain.filter((link) => link.name === "where")) {
    if (/^\(?\.[*+]/.test(pattern?.text ?? "")) path = path?.replace(RegExp(`\\{(${parameter.word})\\??\\}`), "{*$1}");
  }
  const names = [...attribute(chain, "name", "as"), action.entry("as")].filter(({ given }) => given);
  const handled = !/view|edirect/.test(name);
  addRoute(
    call,
    { methods, path, name: names.length > 0 ? names.map(prefixText).join("") : undefined },
    handled && !action.closureIn ? actionOf(call, action, wiring) : [[], undefined],
    wiring,
    action.closureIn ? [action.closureIn] : [],
  );
}

function resource(call: Call, written: string, controller: Argument, options: Argument, wiring: Wiring): void {
  const chain = chainOf(call, wiring);
  const has = (name: string) => chain.some((link) => link.name === name);
  const setting = (name: string) => attribute(chain, name)[0] ?? options.entry(name);
  const [, prefix, dotted] = /^(.*\/)?(.*)$/s.exec(written)!;
  const names = dotted.split(".");
  const singleton = /ingleton/.test(call.name);
  const item = (name: string) =>
    `${name}/{${setting("parameters").entry(name).text ?? singular(name).replaceAll("-", "_")}}`;
  const last = names.at(-1)!;
  const [only, except] = ["only", "except"].map((name) => listed(chain, name, options.entry(name)));
  const [types] = actionOf(call, controller, wiring);
  for (const [action, [methods, ofItem, end]] of Object.entries(ACTIONS)) {
    const absent = singleton &&
      (action === "index" || (!ofItem || (action === "destroy" && !has("destroyable"))) && !has("creatable"));
    if (
      absent || (call.name.startsWith("api") && end) || only?.includes(action) === false || except?.includes(action)
    ) {
      continue;
    }
    const parents = ofItem && has("shallow") ? [] : names.slice(0, -1);
    const path = [prefix, ...parents.map(item), ofItem && !singleton ? item(last) : last, end].join("/");
    const base = setting("names").text ?? [options.entry("as").text, ...parents, last].filter(Boolean).join(".");
    const name = setting("names").entry(action).text ?? `${base}.${action}`;
    addRoute(call, { methods, path, name }, [types, action], wiring);
  }
}

/** The route file that a path names, from the application's root or from the file's folder. */
function routeFile(given: Argument, wiring: Wiring): string | undefined {
  const [, path] = /([\w./-]+\.php)$/.exec(given.text ?? given.call?.arg(0).text ?? "") ?? [];
  const folders = [dirname(wiring.unit.path), applicationRoot(wiring)];
  return path && (given.call ? folders.toReversed() : folders).map((folder) => join(folder, path.replace(/^\//, "")))
    .find((file) => wiring.resolver.project.unitAt(file));
}

/** Reports a request of the test client, whose URLs need no leading slash. */
function testRequest(call: Call, method: string, url: Argument, wiring: Wiring): void {
  const [start] = chainOf(call, wiring);
  const onClient = start.receiver.written === "$this" || (!start.receiver.given && start.callees.length === 0);
  if (!(wiring.unit.file.flags & FileFlag.Test) || !onClient || call.callees.length > 0) return;
  wiring.request(call.site, method, url.texts.map((text) => text.replace(/^(?=\w+(?:[/?-]|$))/, "/")).join(OR));
}

const routeUrl = (call: Call) => call.callees.length > 0 ? undefined : routeNamed(call.arg(0, "name").text);
const NAMING = "route|to_route|signedRoute|temporarySignedRoute|assertRedirectToRoute";

const declareInline = inlineHandler(RegExp(`(?:Route::|router->)(${METHODS}|any)\\(\\s*["']([^"']*)["']$`));

export const framework: Framework = {
  declare: { anonymous_function: declareInline, arrow_function: declareInline },
  calls: {
    [`${METHODS}|any|match|view|redirect|permanentRedirect|fallback`]: route,
    "resource|apiResource|singleton|apiSingleton"(call, wiring) {
      if (routerChain(call, wiring)) resource(call, call.arg(0).text ?? HOLE, call.arg(1), call.arg(2), wiring);
    },
    "resources|apiResources|singletons|apiSingletons"(call, wiring) {
      for (const [name, controller] of routerChain(call, wiring) ? call.arg(0).entries : []) {
        resource(call, name.text ?? HOLE, controller, call.arg(1), wiring);
      }
    },
    group(call, wiring) {
      const chain = routerChain(call, wiring);
      if (!chain) return;
      const { identity } = call.result;
      const [path, name] = [["prefix"], ["name", "as"]].map((keys) => attribute(chain, ...keys).map(prefixText));
      wiring.mount(identity, routerOf(call), { path: path.join("/"), name: name.join("") });
      wiring.middleware(identity, attribute(chain, "middleware").flatMap((list) => middlewareIn(list, wiring)));
      wiring.mount(routeFile(call.arg(-1), wiring), identity);
    },
    "require|loadRoutesFrom"(call, wiring) {
      const file = routeFile(call.arg(0), wiring);
      if (file && (groupAround(call) || /routes/i.test(wiring.unit.path))) wiring.mount(file, routerOf(call));
    },
    withRouting(call, wiring) {
      for (const [position, group] of [[1, "web"], [2, "api"]] as const) {
        for (const file of call.arg(group, position).items.map((item) => routeFile(item, wiring))) {
          wiring.mount(file, undefined, { path: group === "api" ? call.arg("apiPrefix").text ?? "api" : "" });
          if (file) wiring.middleware(file, middlewareNamed(group, wiring));
        }
      }
    },
    [`(?:${METHODS})(?:Json)?`]: (call, wiring) =>
      testRequest(call, call.name.replace("Json", ""), call.arg(0), wiring),
    "call|json"(call, wiring) {
      if (call.arg(0).exactText) testRequest(call, call.arg(0).word, call.arg(1), wiring);
    },
    [NAMING](call, wiring) {
      // A request for it says which method's route is meant, and `$request->route(…)` reads a parameter.
      const requested = RegExp(`^(?:${METHODS})(?:Json)?$`).test(call.parent?.name ?? "") &&
        !call.parent!.arg(1).closureIn;
      if (!requested && !/request|^\$this$/i.test(call.name === "route" ? call.receiver.written : "")) {
        wiring.link(call.site, routeUrl(call));
      }
    },
    "url|secure_url|redirect"(call, wiring) {
      const requested = RegExp(`^(?:${METHODS})(?:Json)?$`).test(call.parent?.name ?? "");
      const { exactText } = call.arg(0);
      if (!call.receiver.given && !requested && exactText) {
        wiring.link(call.site, exactText.replace(/^(?=\w)(?!http)/, "/"));
      }
    },
    [`${REGISTRATIONS}|middleware|prefix|name|as|namespace|controller|where|only|except|names|parameters|shallow|creatable|destroyable|domain`]() {},
  },
  variables: { [KERNEL_FIELDS]() {} },
  texts: {
    ...texts,
    [NAMING]: routeUrl,
    url: (call) => call.receiver.given ? undefined : call.arg(0).text?.replace(/^(?=\w)(?!http)/, "/"),
  },
};
