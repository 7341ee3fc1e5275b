// `--routes`: what the application serves, and which code answers each route.

import type { Answer } from "../../base/answer.ts";
import { holderName, isTestCode } from "../../graph/symbols.ts";
import { routesAt, shownPath } from "../../graph/wiring/route_select.ts";
import { FileFlag, type Index, type Route } from "../../store/index.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { type Place, placeOf } from "../place.ts";

/** A route with one of its handlers. `path` and `line` are the handler's, or else the declaration's. */
export interface RouteRow extends Place {
  /** Upper case, or `*` for any. */
  method: string;
  url_path: string;
  name?: string;
  scope?: string;
  route_name?: string;
  /** How many definitions outside tests request it. */
  client_count: number;
  test_count: number;
}

/** The routes of an application. */
export interface RoutesResult {
  filter?: string;
  count: number;
  /** How many routes only tests declare. */
  in_tests?: number;
  routes: RouteRow[];
}

function rowsOf(index: Index, route: Route): RouteRow[] {
  const test_count = route.clients.filter((client) => isTestCode(index.symbol(client))).length;
  const handlers = route.handlers.map((number) => index.symbol(number)).filter(({ kind }) => kind !== "module");
  return (handlers.length > 0 ? handlers : [undefined]).map((handler) => ({
    method: route.method,
    url_path: shownPath(route),
    name: handler?.name,
    scope: handler && holderName(handler) || undefined,
    ...(handler ? placeOf(handler) : { path: index.file(route.file).path, line: route.line }),
    route_name: route.name,
    client_count: route.clients.length - test_count,
    test_count,
  }));
}

/** Lists the routes. */
export async function run(workspace: Workspace, { filter }: { filter?: string }): Promise<Answer<RoutesResult>> {
  const index = await workspace.index();
  const served = index.routes().filter(({ file }) => !(index.file(file).flags & FileFlag.Test));
  const part = filter?.toLowerCase() ?? "";
  const requested = new Set(filter ? routesAt(index, filter) : []);
  const routes = served.flatMap((route) =>
    rowsOf(index, route).filter(({ method, url_path, scope, name, route_name, path }) =>
      requested.has(route) ||
      [`${method} ${url_path}`, `${scope ?? ""}.${name ?? ""}`, route_name, path].some((text) =>
        text?.toLowerCase().includes(part)
      )
    )
  );
  const notices = served.length > 0 ? undefined : [
    "no routes were found. If the application has some, its framework is not one that ripwire reads; --grep finds a URL",
  ];
  const in_tests = index.routes().length - served.length || undefined;
  return { tag: "routes", data: { filter: filter || undefined, count: routes.length, in_tests, routes }, notices };
}
