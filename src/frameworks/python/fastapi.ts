// FastAPI's routes, routers and dependencies, and the routes of Starlette, on which it is built.

import { isCallable } from "../../base/model.ts";
import { type Expr, Op } from "../../facts/expr.ts";
import type { Def } from "../../facts/unit.ts";
import { operations } from "../../languages/python/operations.ts";
import { type Argument, type Call, type Framework, routeNamed, type Wiring } from "../framework.ts";
import { METHODS } from "../web/clients.ts";
import { isInstance, prefixText } from "../helpers.ts";

const DEPENDS = /^(?:Depends|Security)$/;

const isRouter = (value: Argument, wiring: Wiring) => isInstance(value, /^(?:FastAPI|APIRouter|Starlette)$/, wiring);

/** What runs when FastAPI calls a value: a function, a class's constructor, or an instance's `__call__`. */
function called(value: Argument, wiring: Wiring): Def[] {
  const named = value.definitions.filter(({ kind }) => kind !== "var" && kind !== "field");
  const member = named.length > 0 ? "__init__" : "__call__";
  return [...named, ...value.types.flatMap((type) => wiring.members(type, member))];
}

/** The functions in `dependencies=[Depends(f), …]`. */
function dependencies(call: Call, wiring: Wiring): Def[] {
  return call.arg("dependencies").items.flatMap(({ call }) => call ? called(call.arg(0, "dependency"), wiring) : []);
}

/** The dependencies of a parameter whose type is a name for `Annotated[…, Depends(f)]`. */
function aliasedDependencies({ unit }: Def, type: Expr, wiring: Wiring): Def[] {
  const [op, named] = unit.operation(type);
  const alias = op === Op.Instance ? wiring.resolver.evaluate(unit, named as Expr) : undefined;
  if (alias?.is !== "defs" || !/^(?:var|type)$/.test(alias.defs[0].kind)) return [];
  return wiring.calls(alias.defs[0].unit).filter(({ name, site }) => DEPENDS.test(name) && site.from === alias.defs[0])
    .flatMap((call) => called(call.arg(0, "dependency"), wiring));
}

function addRoute(call: Call, wiring: Wiring, router: string | undefined, endpoint: readonly Def[]): void {
  const listed = call.arg("methods").items.map(({ word }) => word);
  const add = (methods: readonly string[], handlers: readonly Def[]) =>
    wiring.route(call.site, {
      router,
      methods,
      path: call.arg(0, "path").text,
      name: call.arg("name").exactText ?? endpoint[0]?.name,
      handlers,
      middleware: dependencies(call, wiring),
    });
  if (endpoint[0]?.kind !== "cls") {
    return add(listed.length > 0 ? listed : [/route|websocket/i.test(call.name) ? "get" : call.name], endpoint);
  }
  for (const method of METHODS.split("|")) {
    const handlers = wiring.members(endpoint[0], method);
    if (handlers.length > 0) add([method], handlers);
  }
}

export const framework: Framework = {
  routers: "FastAPI|APIRouter|Starlette",
  annotations: {
    [`${METHODS}|trace|api_route|route|websocket`](call, def, wiring) {
      if (isRouter(call.receiver, wiring)) addRoute(call, wiring, call.receiver.identity, [def]);
    },
    "middleware|exception_handler"(call, def, wiring) {
      if (isRouter(call.receiver, wiring)) wiring.middleware(call.receiver.identity, [def]);
    },
    on_event: (_, def, wiring) => wiring.entry([def]),
  },
  calls: {
    // A subclass of APIRouter is made in the same way.
    "FastAPI|\\w*APIRouter"(call, wiring) {
      wiring.router(call.result.identity, { path: prefixText(call.arg("prefix")) });
      wiring.middleware(call.result.identity, dependencies(call, wiring));
      wiring.entry(call.arg("lifespan").definitions);
    },
    include_router(call, wiring) {
      const router = call.arg(0, "router").identity;
      wiring.mount(router, call.receiver.identity, { path: prefixText(call.arg("prefix")) });
      if (router) wiring.middleware(router, dependencies(call, wiring));
    },
    mount(call, wiring) {
      const mounted = call.arg(1, "app");
      if (!isRouter(mounted, wiring)) return;
      wiring.mount(mounted.identity, call.receiver.identity, { path: prefixText(call.arg(0, "path")) });
    },
    "add_(?:api_)?(?:websocket_)?route"(call, wiring) {
      const endpoint = call.arg(1, "endpoint", "route").definitions;
      if (isRouter(call.receiver, wiring)) addRoute(call, wiring, call.receiver.identity, endpoint);
    },
    "Route|WebSocketRoute|Mount"(call, wiring) {
      if (!/^(?:starlette|fastapi)/.test(call.library ?? "")) return;
      const router = call.parent?.result.identity;
      if (call.name === "Mount") wiring.mount(call.result.identity, router, { path: prefixText(call.arg(0, "path")) });
      else addRoute(call, wiring, router, call.arg(1, "endpoint").definitions);
    },
    add_middleware(call, wiring) {
      const hooks = call.arg(0).types.flatMap((type) =>
        ["dispatch", "__call__"].flatMap((name) => wiring.members(type, name))
      );
      wiring.middleware(call.receiver.identity, hooks);
    },
    add_exception_handler: (call, wiring) =>
      wiring.middleware(call.receiver.identity, call.arg(1, "handler").definitions),
    add_task: (call, wiring) =>
      wiring.use(call.site, call.callees.length > 0 ? [] : called(call.arg(0, "func"), wiring)),
    // FastAPI calls a dependency before the function that asks for it. Those of a route or a router are its middleware.
    "Depends|Security"(call, wiring) {
      if (!call.parent) wiring.use(call.site, called(call.arg(0, "dependency"), wiring));
    },
  },
  file(wiring) {
    for (const from of wiring.unit.defs().filter(({ kind }) => isCallable(kind))) {
      const needed = from.parameters.flatMap(({ type }) => aliasedDependencies(from, type, wiring));
      wiring.use({ from, line: from.line, offset: from.span.start }, needed);
    }
  },
  texts: { "url_path_for|url_for": (call) => routeNamed(call.arg(0).text) },
  declare: {
    // `user=Depends(current_user)` holds what its dependency returns or yields.
    default_parameter(x, node) {
      const { tree, exprs } = x;
      const value = tree.child(node, "value");
      if (!DEPENDS.test(tree.text(tree.child(value, "function")))) return;
      const dependency = tree.child(tree.child(value, "arguments"), 0);
      const given = () => exprs.custom(operations.yielded, [exprs.call(x.value(dependency), [], -1)]);
      const body = tree.child(tree.parent(tree.parent(node)), "body");
      x.later(() =>
        x.bindingOf(tree.text(tree.child(node, "name")), body)?.assignments.unshift({ node: 0, value: given })
      );
    },
  },
};
