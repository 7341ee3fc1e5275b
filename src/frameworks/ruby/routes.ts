// Finds Rails' routes files, and gives each route its action and the callbacks that run around it.

import { dirname, join } from "../../base/path.ts";
import type { Def, Unit } from "../../facts/unit.ts";
import { type Call, HOLE, type Wiring } from "../framework.ts";
import { snakeCase } from "../inflect.ts";
import { callbackTargets, classAt, macrosOf, namesIn } from "./classes.ts";
import { type MappedRoute, RouteMapper } from "./route_mapper.ts";
import { allows, pathsOf, TOP } from "./route_scope.ts";

export const FILTERS = "(?:skip_|prepend_|append_)?(?:before|after|around)_(?:action|filter)";
const FILTER = new RegExp(`^${FILTERS}$`);

/** The callbacks that a controller runs for an action. */
function filtersOf(type: Def, action: string, wiring: Wiring): Def[] {
  const chain = new Map<string, Def[]>();
  for (const call of macrosOf(type, wiring).filter(({ name }) => FILTER.test(name))) {
    const applies = allows(call.arg("only"), call.arg("except"), action);
    const stage = /before|after|around/.exec(call.name)![0];
    const names = call.args.flatMap(namesIn);
    if (call.name.startsWith("skip_")) {
      const always = applies && !call.arg("if", "unless").given;
      if (always) names.forEach((name) => chain.delete(`${stage} ${name}`));
      continue;
    }
    const targets = applies ? callbackTargets(call, type, wiring) : [];
    if (names.length === 0) chain.set(`${call.site.from.unit.path} ${call.site.offset}`, targets);
    // Naming a method again replaces what was said of it before.
    for (const name of names) {
      chain.set(
        `${stage} ${name}`,
        targets.filter((def) => def.name === name || !names.includes(def.name)),
      );
    }
  }
  return [...chain.values()].flat();
}

/** An action that is only a template, or that a gem defines, has its controller as its handler. */
export function actionOf(type: Def, action: string | undefined, wiring: Wiring): readonly Def[] {
  const methods = action ? wiring.members(type, action) : [];
  return methods.length > 0 ? methods : [type];
}

function addRoute(
  { call, engine, methods, path, name, controller, action, target }: MappedRoute,
  wiring: Wiring,
): void {
  const { unit, resolver } = wiring;
  // An isolated engine's controllers are in its own module.
  const modules = engine ? [`${engine.split("::").slice(0, -1).map(snakeCase).join("/")}/`, ""] : [""];
  const type = controller && !controller.includes(HOLE)
    ? modules.map((module) => classAt(`${module}${controller}_controller`, unit.module, resolver)).find(Boolean)
    : undefined;
  const handlers = type
    ? actionOf(type, action, wiring)
    : target?.types.flatMap((application) => wiring.members(application, "call")) ?? [];
  const middleware = type && action ? filtersOf(type, action, wiring) : [];
  for (const one of pathsOf(path)) {
    wiring.route(call.site, { router: engine, methods, path: one, name, handlers, middleware });
  }
}

/** Whether it is `Rails.application.routes.draw`, or an engine's. */
function opensRoutes({ name, receiver }: Call): boolean {
  return /^(?:draw|append|prepend)$/.test(name) && receiver.call?.name === "routes";
}

function mapRoutes(unit: Unit, wiring: Wiring): RouteMapper {
  const { project } = wiring.resolver;
  const mapper = new RouteMapper(wiring, (name) => project.unitAt(join(dirname(unit.path), "routes", `${name}.rb`)));
  for (const call of wiring.calls(unit).filter(opensRoutes)) {
    const owner = call.receiver.call!.receiver.written.replace(/^::/, "");
    mapper.block(call.children, { ...TOP, engine: owner.endsWith("Engine") ? owner : undefined });
  }
  return mapper;
}

/** Declares the routes of the file, if it has any. */
export function declareRoutes(wiring: Wiring): void {
  const { unit, resolver } = wiring;
  const drawn = !wiring.calls(unit).some(opensRoutes);
  // A file that another draws takes its scope and its concerns from there.
  const [, config] = /^(.*\bconfig)\/routes\//.exec(unit.path) ?? [];
  const start = drawn ? config && resolver.project.unitAt(`${config}/routes.rb`) : unit;
  if (!start) return;
  const mapper = mapRoutes(start, wiring);
  const isOwn = ({ call }: { call: Call }) => call.site.from.unit === unit;
  if (drawn && !mapper.routes.some(isOwn)) mapper.file(unit, TOP);
  for (const route of mapper.routes.filter(isOwn)) addRoute(route, wiring);
  for (const { call, application, path, engine } of mapper.mounts.filter(isOwn)) {
    const name = application.written.replace(/^::/, "");
    const ours = application.types.length > 0;
    if (ours && name.endsWith("Engine")) wiring.mount(name, engine, { path });
    else {
      const handlers = application.types.flatMap((type) => actionOf(type, "call", wiring));
      wiring.route(call.site, { router: engine, path, handlers });
    }
  }
}
