// From a URL that a user types to the routes that it means.

import { nearest } from "../../base/nearest.ts";
import { HOLE } from "../../facts/literals/model.ts";
import { FileFlag, type Index, type Route } from "../../store/index.ts";
import { normalizePath, parseUrl } from "./paths.ts";
import { RouteMatcher, takesMethod } from "./route_match.ts";

/** `GET /items/7`, `/items/{id}` or `POST https://example.org/items?x=1`. */
const URL_SELECTOR = /^(?:([A-Za-z]+|\*)\s+)?(?:https?:\/\/[^/\s]*|(?=\/))(\S*)$/;

export function isUrl(selector: string): boolean {
  return URL_SELECTOR.test(selector);
}

export function shownPath({ path }: Route): string {
  return path.replaceAll(HOLE, "{?}");
}

function served(index: Index): Route[] {
  return index.routes().filter(({ file }) => !(index.file(file).flags & FileFlag.Test));
}

function selectorOf(route: Route): string {
  return `${route.method === "*" ? "" : `${route.method} `}${shownPath(route)}`;
}

/** The routes that any of these symbols handles, each as a selector. */
export function routesOf(index: Index, symbols: readonly number[]): string[] {
  return index.routes().filter(({ handlers }) => handlers.some((handler) => symbols.includes(handler))).map(selectorOf);
}

/** The routes that a URL leads to. Its parameters may be values, or names in any framework's spelling. */
export function routesAt(index: Index, selector: string): readonly Route[] {
  const [, written, path] = URL_SELECTOR.exec(selector.trim()) ?? [];
  if (path === undefined) return [];
  const method = written === "*" ? undefined : written?.toUpperCase();
  const routes = served(index);
  const spelled = routes.filter((route) => shownPath(route) === path && takesMethod(route, method));
  if (spelled.length > 0) return spelled;
  const url = parseUrl(normalizePath([path.replace(/[?#](?!\}).*/, "")]).replace(/\{[^{}]*\}/g, HOLE))!;
  const match = new RouteMatcher(routes).match(method, url);
  return match.certain ? match.routes : [];
}

/** Routes to offer in place of a URL that leads nowhere: its path with other methods, or else similar paths. */
export function routesNear(index: Index, selector: string): string[] {
  const path = URL_SELECTOR.exec(selector.trim())?.[2] ?? "";
  const similar = nearest(path, served(index).map(shownPath));
  const same = routesAt(index, path);
  return [
    ...new Set(
      (same.length > 0 ? same : served(index).filter((route) => similar.includes(shownPath(route)))).map(selectorOf),
    ),
  ];
}
