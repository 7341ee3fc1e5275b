// The routers of Express, Hono, Fastify and Koa, which all write `router.get(path, …middleware, handler)`.

import type { Extractor } from "../../facts/extractor.ts";
import type { Node, Tree } from "../../facts/tree.ts";
import type { Def } from "../../facts/unit.ts";
import { type Argument, type Call, type Framework, HOLE, type RouterId, type Wiring } from "../framework.ts";
import { isInstance } from "../helpers.ts";
import { METHODS } from "../web/clients.ts";
import { pathOfPattern } from "../web/patterns.ts";
import * as inline from "./inline_handlers.ts";
import { codeOf, isFunction } from "./values.ts";

const MAKERS = "express|Router|PromiseRouter|KoaRouter|Hono|OpenAPIHono|[Ff]astify";
const MAKER = new RegExp(`^(?:${MAKERS})$`);
const ROUTER_TYPE = /^(?:Express|Application|I?Router|Hono|OpenAPIHono|FastifyInstance)$/;
const ROUTE = new RegExp(`^(?:${METHODS}|all)$`);
/** The methods that give back their router. */
const CHAINED = new RegExp(`^(?:${METHODS}|all|on|use|route|routes|basePath|register|addHook|withTypeProvider)$`);
/** The parameters with which a handler starts, and those with which a client's callback does. */
const HANDLER_PARAMETER = /^_?(?:req|request|c|ctx|context)$/;
const CALLBACK_PARAMETER = /^(?:e|err|error|data|res|resp|response|result|body|html|json)$/;
/** The options of a Fastify route that hold hooks. */
const HOOKS = ["onRequest", "preParsing", "preValidation", "preHandler", "preSerialization", "onSend", "onResponse"];

/** The router at the start of a chain of calls. `app.basePath(…)` is a router of its own. */
function origin(value: Argument): Argument {
  for (let call = value.call; call?.receiver.given && CHAINED.test(call.name); call = value.call) {
    if (call.name === "basePath" && call.receiver.written !== "") break;
    value = call.receiver;
  }
  return value;
}

export const routerId = (value: Argument): RouterId | undefined => origin(value).identity;

function isRouter(value: Argument, wiring: Wiring): boolean {
  const router = origin(value);
  const made = router.call?.name ?? "";
  return MAKER.test(made) || made === "basePath" || isInstance(router, ROUTER_TYPE, wiring);
}

/** A path in Express's spellings, which include regular expressions and optional groups. */
export function pathOf({ text, written }: Argument): string | undefined {
  const pattern = /^\/(.+)\/\w*$/.exec(written)?.[1];
  return pattern ? pathOfPattern(pattern) : text?.replace(/\{\/(\*\w+)\}/g, "/$1").replace(/\{\/(:\w+)\}/g, "/$1?");
}

/** The functions that a value leads to, with a wrapper before what it wraps. */
function chainOf(value: Argument): (readonly Def[])[] {
  const wrapped = value.written === "" ? value.call?.args.findLast(isFunction) : undefined;
  return wrapped ? [value.call!.callees, wrapped.definitions] : [codeOf(value)];
}

function addRoute(call: Call, wiring: Wiring, methods: string[], paths: Argument, given: readonly Argument[]): void {
  const options = given.filter(({ entries }) => entries.length > 0);
  const values = [
    ...options.flatMap((option) => HOOKS.map((hook) => option.entry(hook))),
    ...given.filter((value) => !options.includes(value)),
    ...options.map((option) => option.entry("handler")),
  ];
  const chain = values.flatMap(({ items }) => items).flatMap(chainOf);
  for (const path of paths.alternatives.flatMap(({ items }) => items)) {
    wiring.route(call.site, {
      router: routerId(call.receiver),
      methods: methods.filter((method) => !/^all$/i.test(method)),
      path: pathOf(path),
      handlers: chain.at(-1) ?? [],
      middleware: chain.slice(0, -1).flat(),
    });
  }
}

/** The path that the methods of a chain share, as in `router.route(path).get(…).post(…)`. */
function sharedPath({ receiver }: Call): Argument | undefined {
  for (let call = receiver.call; call && CHAINED.test(call.name); call = call.receiver.call) {
    if (call.name === "route" ? call.args.length === 1 : ROUTE.test(call.name) && call.arg(0).text) return call.arg(0);
  }
  return undefined;
}

function onMethod(call: Call, wiring: Wiring, args: readonly Argument[]): void {
  const { receiver } = call;
  const shared = args[0].text === undefined ? sharedPath(call) : undefined;
  const [path, ...rest] = shared ? [shared, ...args] : args;
  if (rest.length === 0) return;
  // A router that is passed in has no type, but a client is not given a path and then only functions.
  const likely = () =>
    /^[/*]/.test(pathOf(path.items[0] ?? path) ?? "") &&
    (/(?:app|router|routes|server|fastify)$/i.test(origin(receiver).written) ||
      chainOf(rest.at(-1)!).at(-1)!.some(({ parameters }) => HANDLER_PARAMETER.test(parameters[0]?.name)));
  if (isRouter(receiver, wiring) || (rest.some((value) => isFunction(value) || !value.text) && likely())) {
    addRoute(call, wiring, [call.name], path, rest);
  }
}

function use(call: Call, wiring: Wiring, args: readonly Argument[]): void {
  const [first] = args;
  const prefixed = args.length > 1 &&
    (first.items[0]?.text !== undefined || /(?:path|prefix|url|base|root)$/i.test(first.written));
  const paths = prefixed ? first.items.map((path) => pathOf(path) ?? HOLE) : [""];
  const values = args.slice(Number(prefixed)).flatMap(({ items }) => items);
  const routers = values.filter((value) => isRouter(value, wiring) || /rout(?:er|es?)$/i.test(value.written));
  const code = values.filter((value) => !routers.includes(value)).flatMap(chainOf).flat();
  const id = routerId(call.receiver);
  if (!id) return;
  // Express tells a handler of errors by its four parameters. It serves the routes before it.
  const onError = code.filter(({ parameters }) => parameters.length === 4);
  const middleware = code.filter((def) => !onError.includes(def));
  for (const path of paths) {
    wiring.middleware(id, onError, path);
    wiring.middleware(id, middleware, path, call.site);
    for (const value of values.filter((value) => routers.includes(value) || !isFunction(value))) {
      wiring.mount(routerId(value), id, { path, at: call.site });
    }
  }
}

/** Runs a rule once for each row, where the arguments are the columns of a table that a loop goes over. */
function eachRow(call: Call, rule: (args: readonly Argument[]) => void): void {
  const columns = call.args.map(({ alternatives }) => alternatives);
  const rows = Math.max(0, ...columns.map(({ length }) => length));
  for (let row = 0; row < rows; row++) rule(columns.map((column) => column[row] ?? column[0]));
}

/** Where a route's path is written: in the nearest call of its chain that has one, or else as its first argument. */
function pathNode(tree: Tree, call: Node): Node {
  for (let link = call; tree.type(link) === "call_expression"; link = inline.receiverOf(tree, link)) {
    const [first = 0, second] = inline.argumentsOf(tree, link);
    if (tree.type(first) === "array" && /string$/.test(tree.type(tree.child(first, 0)))) return tree.child(first, 0);
    if (/string$/.test(tree.type(first)) || (inline.calledName(tree, link) === "route" && !second)) return first;
  }
  return inline.argumentsOf(tree, call)[0];
}

function declareHandler(x: Extractor, call: Node): void {
  const { tree } = x;
  const name = inline.calledName(tree, call);
  if (!(ROUTE.test(name) || name === "route") || !inline.receiverOf(tree, call)) return;
  const args = inline.argumentsOf(tree, call);
  const last = args.at(-1) ?? 0;
  const closure = inline.closureAt(tree, inline.propertyOf(tree, last, "handler") || last);
  if (!closure) return;
  const label = inline.labelOf(tree, name === "route" ? inline.propertyOf(tree, last, "url") : pathNode(tree, call)) ??
    "";
  const parameter = tree.child(closure, "parameter") || tree.child(tree.child(closure, "parameters"), 0);
  const first = tree.text(tree.child(parameter, "pattern") || parameter);
  const client = CALLBACK_PARAMETER.test(first) || /^(?:\$|jQuery)$/.test(tree.text(inline.receiverOf(tree, call)));
  if (/^[/*]/.test(label) ? client : !label || !/^_?req(?:uest)?$/.test(first)) return;
  const method = name === "route" ? inline.labelOf(tree, inline.propertyOf(tree, last, "method")) ?? "all" : name;
  inline.defineHandler(x, call, closure, `${method.toUpperCase()} ${label}`);
}

export const framework: Framework = {
  routers: MAKERS,
  declare: { call_expression: declareHandler },
  calls: {
    [`${METHODS}|all`](call, wiring) {
      if (call.receiver.given) eachRow(call, (args) => onMethod(call, wiring, args));
    },
    [MAKERS]: (call, wiring) => wiring.router(call.result.identity, { path: call.arg(0).entry("prefix").text }),
    use(call, wiring) {
      const known = isRouter(call.receiver, wiring) || /(?:app|router|server)$/i.test(origin(call.receiver).written);
      if (known) eachRow(call, (args) => use(call, wiring, args));
    },
    route(call, wiring) {
      const [first, mounted] = call.args;
      if (mounted) {
        const on = routerId(call.receiver);
        return eachRow(
          call,
          ([path, app]) => wiring.mount(routerId(app), on, { path: path.text ?? HOLE, at: call.site }),
        );
      }
      if (!first?.entry("method").given || !first.entry("handler").given) return;
      const path = first.entry(first.entry("url").given ? "url" : "path");
      addRoute(call, wiring, first.entry("method").items.map(({ word }) => word), path, [first]);
    },
    basePath(call, wiring) {
      const prefix = { path: call.arg(0).text ?? HOLE };
      if (call.receiver.written === "") wiring.router(routerId(call.receiver), prefix);
      else wiring.mount(call.result.identity, routerId(call.receiver), prefix);
    },
    // Hono's `app.on(methods, paths, handler)`.
    on(call, wiring) {
      if (call.args.length < 3 || !isRouter(call.receiver, wiring)) return;
      addRoute(call, wiring, call.arg(0).items.map(({ word }) => word), call.arg(1), call.args.slice(2));
    },
    "onError|setErrorHandler|param"(call, wiring) {
      if (call.name === "param") wiring.entry(call.arg(1).definitions);
      else if (isRouter(call.receiver, wiring)) wiring.middleware(routerId(call.receiver), call.arg(0).definitions);
    },
  },
};
