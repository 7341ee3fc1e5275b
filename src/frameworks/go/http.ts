// Routes of net/http, and of the routers that are written like it: gin, echo, chi, gorilla/mux and Fiber.

import { isCallable } from "../../base/model.ts";
import type { Def } from "../../facts/unit.ts";
import { type Argument, type Call, type Framework, HOLE, type Wiring } from "../framework.ts";
import { prefixText } from "../helpers.ts";
import { METHODS, request } from "../web/clients.ts";
import { inlineHandler } from "../web/inline.ts";

const TITLED = METHODS.replace(/\b\w/g, (letter) => letter.toUpperCase());
const MAKERS = "NewServeMux|NewRouter|NewMux|Default|New|Group|Route|With|Subrouter|PathPrefix";
/** Each package, by its import path or by the names of its types. */
const PACKAGES = [
  ["gin", /\bgin\b|^(?:Engine|RouterGroup|IRout\w+)$/],
  ["echo", /\becho\b|^(?:Echo|Group)$/],
  ["chi", /\b(?:chi|mux|fiber)\b|^(?:Router|Mux|App)$/],
  ["http", /\bhttp\b|^ServeMux$/],
] as const;
const MAX_WRAPPERS = 8;

/** What a handler expression leads to, inside its wrappers. */
interface Target {
  handlers: readonly Def[];
  middleware: Def[];
  router?: string;
  /** What `http.StripPrefix` takes off the path. */
  prefix?: string;
}

function functionsOf(value: Argument): Def[] {
  return value.definitions.filter(({ kind }) => isCallable(kind));
}

/** Which router's package a call belongs to, by its receiver's type or by the calls that made the receiver. */
function packageOf(call: Call | undefined): string | undefined {
  if (!call || call.callees.length > 0) return undefined;
  const library = call.receiver.library ?? call.library ?? "";
  return PACKAGES.find(([, pattern]) => pattern.test(library))?.[0] ?? packageOf(call.receiver.call);
}

function isRouter({ call }: Argument): boolean {
  return packageOf(call) !== undefined && new RegExp(`^(?:${MAKERS})$`).test(call!.name);
}

function targetOf(value: Argument, wiring: Wiring, depth = 0): Target | undefined {
  if (isRouter(value)) return { handlers: [], middleware: [], router: value.identity };
  const named = [...functionsOf(value), ...value.types.flatMap((type) => wiring.members(type, "ServeHTTP"))];
  if (named.length > 0) return { handlers: named, middleware: [] };
  const { call } = value;
  if (!call || depth > MAX_WRAPPERS) return undefined;
  const inner = call.args.values().map((given) => targetOf(given, wiring, depth + 1)).find(Boolean);
  // A call that wraps nothing makes the handler, whose code then lies in the function that is called.
  if (!inner) return call.callees.length > 0 ? { handlers: call.callees, middleware: [] } : undefined;
  const prefix = call.name === "StripPrefix" ? prefixText(call.arg(0)) : inner.prefix;
  return {
    ...inner,
    prefix,
    middleware: [...call.callees.filter(({ kind }) => isCallable(kind)), ...inner.middleware],
  };
}

/** Middleware is a function, or is made by a call of one. */
function middlewareOf(values: readonly Argument[]): Def[] {
  return values.flatMap((value) => [...functionsOf(value), ...value.call?.callees ?? []]);
}

function routerOf({ receiver }: Call, wiring: Wiring): string | undefined {
  const { identity, isParameter, library = "" } = receiver;
  // A group that nobody is seen to pass in has a prefix all the same.
  if (isParameter && /Group$/.test(library)) wiring.mount(identity, undefined, { path: HOLE });
  return identity;
}

/** The methods in gorilla's `.Methods("GET")` after a route. */
function methodsAfter(call: Call, wiring: Wiring): string[] {
  const chained = wiring.calls(wiring.unit).find(({ name, site, receiver }) =>
    name === "Methods" && site.offset > call.site.offset && receiver.site?.offset === call.site.offset
  );
  return chained?.args.map(({ word }) => word.replace(/^Method/, "")) ?? [];
}

function addRoute(
  call: Call,
  wiring: Wiring,
  methods: readonly string[],
  path: string | undefined,
  rest: readonly Argument[],
): void {
  // Echo takes the handler before its middleware; the others take it last.
  const at = packageOf(call) === "echo" ? 0 : rest.length - 1;
  const { handlers = [], middleware = [], router, prefix } = targetOf(rest[at], wiring) ?? {};
  middleware.push(...middlewareOf(rest.toSpliced(at, 1)));
  if (!router) return wiring.route(call.site, { router: routerOf(call, wiring), methods, path, handlers, middleware });
  // A mux that is a handler sees the whole path, less what was stripped.
  wiring.mount(router, routerOf(call, wiring), { path: prefix, at: call.site });
  wiring.middleware(router, middleware);
}

const onRouter = (call: Call) => call.args.length > 1 && packageOf(call) !== undefined;

export const framework: Framework = {
  routers: MAKERS,
  declare: {
    func_literal: inlineHandler(new RegExp(`\\.(?:(${METHODS}|any)|HandleFunc)\\("((?:\\w+ )?/[^"]*|)"$`, "i")),
  },
  calls: {
    "Handle|HandleFunc|Method|MethodFunc|Add"(call, wiring) {
      if (!onRouter(call)) return;
      const first = call.arg(0).word.replace(/^Method/, "");
      if (call.args.length > 2) return addRoute(call, wiring, [first], call.arg(1).text, call.args.slice(2));
      if (!call.name.startsWith("Handle")) return;
      const [, method, written] = /^(?:([A-Z]+) +)?(.*)$/s.exec(call.arg(0).text ?? HOLE)!;
      // In net/http, a pattern that ends in a slash takes all that is below it.
      const path = packageOf(call) === "http" ? written.replace(/\/$/, "/*") : written;
      addRoute(call, wiring, method ? [method] : methodsAfter(call, wiring), path, call.args.slice(1));
    },
    [`${METHODS.toUpperCase()}|${TITLED}|Any|All`](call, wiring) {
      const path = call.arg(0).text;
      if (onRouter(call) && /^(?:\/|$)/.test(path ?? "?") && packageOf(call) !== "http") {
        return addRoute(call, wiring, /^A/.test(call.name) ? [] : [call.name], path, call.args.slice(1));
      }
      // A client may take a context first.
      if (path === undefined && call.args.length > 1) request(call, wiring, call.name, call.arg(1));
    },
    "Group|Route|With|PathPrefix|Subrouter"(call, wiring) {
      if (!packageOf(call)) return;
      const hasPath = call.name !== "With" && call.arg(0).given && !call.arg(0).closureIn;
      const how = { path: hasPath ? prefixText(call.arg(0)) : "", at: call.site };
      // Chi passes the new router to a function.
      const filled = packageOf(call) === "chi" && call.name !== "With" ? call.arg(-1).parameter(0) : undefined;
      for (const router of [call.result.identity, filled]) wiring.mount(router, routerOf(call, wiring), how);
      if (!filled) wiring.middleware(call.result.identity, middlewareOf(call.args.slice(Number(hasPath))));
    },
    Mount(call, wiring) {
      const { router = call.arg(1).identity, middleware = [] } = targetOf(call.arg(1), wiring) ?? {};
      wiring.mount(router, routerOf(call, wiring), { path: prefixText(call.arg(0)), at: call.site });
      if (router) wiring.middleware(router, middleware);
    },
    Use(call, wiring) {
      const { identity } = call.receiver;
      if (identity) wiring.middleware(identity, middlewareOf(call.args), undefined, call.site);
    },
    "NewRequest|NewRequestWithContext"(call, wiring) {
      // A test may make a request only to hand it to a function, with no router between.
      const isSent = wiring.calls(wiring.unit).some(({ name }) => name === "ServeHTTP");
      if (call.library?.includes("httptest") && !isSent) return;
      const [method, url] = call.args.slice(call.name.endsWith("Context") ? 1 : 0);
      const word = method?.word.replace(/^Method/, "");
      if (url) request(call, wiring, /^[A-Z]/.test(word) ? word : undefined, url);
    },
    "Methods|ServeHTTP"() {},
  },
};
