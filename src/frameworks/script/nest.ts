// NestJS's controllers, and the guards, interceptors, pipes, filters and middleware around them.

import type { Def } from "../../facts/unit.ts";
import { type Argument, type Call, type Framework, HOLE, type Wiring } from "../framework.ts";
import { annotationOf, definitionId, mark, withAncestors } from "../helpers.ts";
import { modulePaths, NestApplication, SETUP } from "./nest_application.ts";
import { pathOf } from "./routers.ts";
import { annotated, importedFrom, keyOf, optionOf } from "./values.ts";

const ROUTE = /^(?:Get|Post|Put|Patch|Delete|Head|Options|All|Sse)$/;
const ENHANCER = /^Use(?:Guards|Interceptors|Pipes|Filters)$/;
/** The methods by which Nest runs a guard, an interceptor, a pipe, a filter and a middleware. */
const HOOKS = ["canActivate", "intercept", "transform", "catch", "use"];

/** What runs for an enhancer. A class that inherits its hook from a library stands for it. */
function hooksOf(enhancer: Argument, wiring: Wiring): readonly Def[] {
  const { types } = enhancer;
  if (types.length === 0) return enhancer.definitions.length > 0 ? enhancer.definitions : enhancer.call?.callees ?? [];
  return types.flatMap((type) =>
    HOOKS.values().map((name) => wiring.members(type, name)).find(({ length }) => length > 0) ?? type
  );
}

/** What a controller or a method is given by `@UseGuards` and the like, also through a decorator of the project's. */
function enhancersOf(def: Def, wiring: Wiring): Argument[] {
  return annotated(def, /^/, wiring).flatMap((one) => [one, ...wiring.callsWithin(one)])
    .filter(({ name }) => ENHANCER.test(name)).flatMap(({ args }) => args);
}

function pathsOf(given: Argument): string[] {
  return given.given ? given.items.map((path) => pathOf(path) ?? HOLE) : [""];
}

function addController(annotation: Call, controller: Def, wiring: Wiring): void {
  const application = new NestApplication(wiring);
  const router = definitionId(controller);
  wiring.mount(router, application.id);
  const options = annotation.arg(0);
  const starts = modulePaths(controller, wiring)
    .flatMap((outer) => pathsOf(optionOf(options, "path")).map((own) => `${outer}/${own}`));
  const lineage = withAncestors([controller], wiring);
  const shared = lineage.flatMap((type) => enhancersOf(type, wiring));
  const methods = lineage.flatMap((type) => wiring.resolver.project.allChildren(type));
  for (const [handler] of Map.groupBy(methods, ({ name }) => name).values()) {
    for (const route of annotated(handler, ROUTE, wiring)) {
      const site = handler.unit === wiring.unit ? route.site : annotation.site;
      const method = route.name === "All" ? undefined : route.name === "Sse" ? "get" : route.name;
      const version = [annotationOf(handler, /^Version$/, wiring)?.arg(0), options.entry("version")];
      const enhancers = [...shared, ...enhancersOf(handler, wiring)];
      for (const { call } of enhancers) if (call?.name === "AuthGuard") useStrategies(call, wiring, site);
      const middleware = enhancers.flatMap((enhancer) => hooksOf(enhancer, wiring));
      const paths = starts.flatMap((start) =>
        pathsOf(route.arg(0)).flatMap((end) =>
          application.paths(method, `${start}/${end}`, version.find((one) => one?.given))
        )
      );
      for (const path of paths) {
        const tidy = path.replace(/(?<=.)\/+$/, "");
        wiring.route(site, { router, methods: method ? [method] : [], path: tidy, handlers: [handler], middleware });
      }
    }
  }
}

/** Passport's `AuthGuard("jwt")` runs the `validate` of the strategy of that name. */
function useStrategies(guard: Call, wiring: Wiring, site = guard.site): void {
  for (const name of guard.arg(0).items) wiring.consumes("strategy", keyOf(name), site);
}

/** `consumer.apply(…).forRoutes(…)`. What has exclusions is only kept alive. */
function addMiddleware(call: Call, wiring: Wiring): void {
  const excludes = call.receiver.call?.name === "exclude";
  const applied = excludes ? call.receiver.call!.receiver.call : call.receiver.call;
  const hooks = applied?.args.flatMap((middleware) => hooksOf(middleware, wiring)) ?? [];
  wiring.entry(hooks);
  const application = new NestApplication(wiring);
  for (const target of excludes ? [] : call.args) {
    for (const controller of target.types) wiring.middleware(definitionId(controller), hooks);
    const path = pathOf(optionOf(target, "path"));
    if (path === undefined || !["", "ALL"].includes(target.entry("method").word)) continue;
    const starts = /^\/?[{(.]*\*/.test(path) ? [""] : application.paths(undefined, path);
    for (const below of starts) wiring.middleware(application.id, hooks, below);
  }
}

function addGlobal(enhancers: readonly Argument[], wiring: Wiring): void {
  const hooks = enhancers.flatMap((enhancer) => hooksOf(enhancer, wiring));
  wiring.entry(hooks);
  // A filter for certain exceptions has nothing to do with most routes.
  const general = hooks.filter(({ outer }) => !annotationOf(outer, /^Catch$/, wiring)?.args.length);
  if (general.length > 0) wiring.middleware(new NestApplication(wiring).id, general);
}

export const framework: Framework = {
  routers: "setGlobalPrefix|enableVersioning|Use(?:Guards|Interceptors|Pipes|Filters)",
  declare: {
    program(x) {
      if (SETUP.test(x.tree.source)) mark(x, "nest setup");
      if (x.tree.source.includes("RouterModule.register(")) mark(x, "nest routes");
    },
  },
  // `RouterModule.register` is usually given a table by name, which is kept for it.
  variables: { "\\w*(?:[rR]outes|ROUTES)"() {} },
  annotations: {
    Controller: addController,
    Module(annotation, _, wiring) {
      const global = annotation.arg(0).entry("providers").items
        .filter((provider) => /^APP_(?:GUARD|INTERCEPTOR|PIPE|FILTER)$/.test(provider.entry("provide").word));
      addGlobal(global.flatMap((provider) => [provider.entry("useClass"), provider.entry("useExisting")]), wiring);
    },
    "Cron|Interval|Timeout|MessagePattern|EventPattern|SubscribeMessage": (_, def, wiring) => wiring.entry([def]),
    "(?:Command|Query|Events)Handler"({ args }, handler, wiring) {
      const methods = ["execute", "handle"].flatMap((name) => wiring.members(handler, name));
      for (const type of args.flatMap(({ types }) => types)) wiring.provides("message", definitionId(type), methods);
    },
  },
  calls: {
    "useGlobal(?:Guards|Interceptors|Pipes|Filters)": (call, wiring) => addGlobal(call.args, wiring),
    forRoutes: addMiddleware,
    AuthGuard(call, wiring) {
      // One in a decorator belongs to the routes that it guards.
      if (!call.parent) useStrategies(call, wiring);
    },
    PassportStrategy(call, wiring) {
      const builtIn = importedFrom(wiring.unit, call.arg(0).written)?.match(/passport-([a-z]+)/)?.[1];
      const name = call.arg(1).given ? keyOf(call.arg(1)) : builtIn;
      wiring.provides("strategy", name, wiring.members(call.site.from, "validate"));
    },
    "execute|publish"(call, wiring) {
      if (!/Bus$/.test(call.receiver.written)) return;
      for (const type of call.arg(0).types) wiring.consumes("message", definitionId(type), call.site);
    },
  },
};
