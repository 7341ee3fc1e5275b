// The framework join: makes edges from what all files provide and consume. It reads only the stored rows, so an
// updated index gets the same edges as a cold one.

import { append, remember } from "../../base/collections.ts";
import { FileFlag, type Role } from "../../base/model.ts";
import { compareText } from "../../base/order.ts";
import { HOLE, OR } from "../../facts/literals/model.ts";
import { NAMED } from "../../frameworks/framework.ts";
import type { Edge } from "../../store/index.ts";
import type { Joined } from "../../store/joined.ts";
import type { View } from "../../store/view.ts";
import {
  type FileWiring,
  type PossibleUse,
  type Route,
  type StoredSite,
  unpackJson,
  type WiringRow,
} from "../../store/wiring.ts";
import { parseUrl } from "./paths.ts";
import { type Match, RouteMatcher, takesMethod } from "./route_match.ts";
import { type MountedRoute, type Placed, RouteTable, type RowOf, symbolsOf } from "./route_table.ts";

/** A request that fits more routes than this equally well is only a possible use of each. */
const MOST_SPLIT = 3;
/** A key that could be more than this many others says nothing of any. */
const MOST_POSSIBLE = 24;

function couldBe(pattern: string, key: string): boolean {
  const [first, ...rest] = pattern.split(HOLE);
  return key.startsWith(first) && key.endsWith(rest.at(-1) ?? "");
}

function sharedFolders(a: string, b: string): number {
  const [first, second] = [a, b].map((path) => path.split("/").slice(0, -1));
  const differs = first.findIndex((folder, at) => folder !== second[at]);
  return differs < 0 ? first.length : differs;
}

class Join {
  readonly edges = new Map<string, Edge>();
  readonly possible: PossibleUse[] = [];
  readonly entries = new Set<number>();
  readonly #view: View;

  constructor(view: View) {
    this.#view = view;
  }

  isTest = (file: number): boolean => (this.#view.file(file).flags & FileFlag.Test) !== 0;

  #site(file: number, { from, line, offset }: StoredSite): StoredSite {
    return { from: this.#view.file(file).firstSymbol + from, line, offset };
  }

  #add(site: StoredSite, targets: readonly number[], role: Role, split = 1): void {
    for (const to of targets) {
      const key = `${site.from} ${site.offset} ${to}`;
      // A request is also a mention of its URL; the call says more.
      if (this.edges.has(key) && role !== "call") continue;
      this.edges.set(key, { ...site, to, role, evidence: "framework", split, exact: false });
    }
  }

  #addPossible(site: StoredSite, targets: readonly number[], kind: string): void {
    if (targets.length <= MOST_POSSIBLE) this.possible.push(...targets.map((to) => ({ ...site, to, kind })));
  }

  use(placed: RowOf<"use">): void {
    const { row, file } = placed;
    this.#add(this.#site(file, row.at), symbolsOf(placed, row.targets), row.role);
  }

  keys(providers: readonly RowOf<"provides">[], consumers: readonly RowOf<"consumes">[]): void {
    const kinds = new Map<string, Map<string, RowOf<"provides">[]>>();
    for (const placed of providers) {
      append(remember(kinds, placed.row.kind, () => new Map()), placed.row.key, placed);
      for (const symbol of symbolsOf(placed, placed.row.targets)) this.entries.add(symbol);
    }
    const patterns = new Map(
      [...kinds].map(([kind, keys]) => [kind, [...keys.keys()].filter((key) => key.includes(HOLE))]),
    );
    for (const { row: { kind, key, at, role }, file } of consumers) {
      const provided = kinds.get(kind);
      if (!provided) continue;
      // What a test provides is there only while that test runs.
      const targetsOf = (keys: readonly string[]) =>
        keys.flatMap((one) => provided.get(one) ?? []).filter((placed) =>
          placed.file === file || !this.isTest(placed.file)
        )
          .flatMap((placed) => symbolsOf(placed, placed.row.targets));
      const known = !key.includes(HOLE);
      if (known) this.#add(this.#site(file, at), targetsOf([key]), role);
      const possible = known
        ? patterns.get(kind)!.filter((pattern) => couldBe(pattern, key))
        : [...provided.keys()].filter((other) => couldBe(key, other));
      this.#addPossible(this.#site(file, at), [...new Set(targetsOf(possible))], kind);
    }
  }

  /** Joins names across languages. Several programs in one repository may each export a name, so the nearest is meant. */
  symbols(exported: readonly RowOf<"exports">[], imported: readonly RowOf<"imports">[]): void {
    const view = this.#view;
    const byKey = Map.groupBy(exported, ({ row }) => row.key);
    for (const { row: { key, at, role, possible }, file } of imported) {
      const visible = byKey.get(key)?.filter((placed) => this.isTest(file) || !this.isTest(placed.file));
      if (!visible) continue;
      const nearness = visible.map((placed) => sharedFolders(view.pathOf(placed.file), view.pathOf(file)));
      const best = nearness.reduce((a, b) => Math.max(a, b), 0);
      const nearest = visible.filter((_, i) => possible || nearness[i] === best);
      const targets = [...new Set(nearest.flatMap((placed) => symbolsOf(placed, placed.row.targets)))];
      if (possible || nearest.length > MOST_SPLIT) this.#addPossible(this.#site(file, at), targets, "symbol");
      else this.#add(this.#site(file, at), targets, role, Math.min(nearest.length, targets.length));
    }
  }

  route({ route, declared, middleware }: MountedRoute): void {
    const site = this.#site(declared.file, declared.row.at);
    for (const symbol of [...route.handlers, ...middleware]) this.entries.add(symbol);
    // A declaration that names its handler in code already has an edge to it.
    const named = new Set(this.#view.edgesFrom(site.from).map(({ to }) => to));
    this.#add(site, route.handlers.filter((handler) => handler !== site.from && !named.has(handler)), "link");
    for (const from of route.handlers) {
      const { line, span } = this.#view.definition(from);
      this.#add({ from, line, offset: span.start }, middleware.filter((symbol) => symbol !== from), "call");
    }
  }

  /** Of routes that fit equally, those of the application that the request belongs to. */
  #nearest(routes: readonly Route[], file: number, from: number): Route[] {
    const view = this.#view;
    const { line, endLine } = view.symbol(from);
    const nearness = (route: Route) => {
      const { path, flags } = view.file(route.file);
      if (route.file === file) return line <= route.line && route.line <= endLine ? 2001 : 2000;
      return flags & FileFlag.Example
        ? sharedFolders(path, view.pathOf(file)) - 1
        : sharedFolders(path, view.pathOf(file));
    };
    const best = Math.max(...routes.map(nearness));
    return routes.filter((route) => nearness(route) === best);
  }

  requests(routes: readonly Route[], requests: readonly RowOf<"request">[]): void {
    // The routes that a test file declares serve that file alone.
    const groups = Map.groupBy(routes, ({ file }) => this.isTest(file) ? file : -1);
    const tables = new Map([...groups].map(([file, group]) => [file, {
      matcher: new RouteMatcher(group),
      names: Map.groupBy(group, ({ name }) => name),
    }]));
    const matchIn = (file: number, method: string | undefined, text: string): Match => {
      const table = tables.get(file);
      const name = text.split(NAMED)[1];
      const url = name === undefined && parseUrl(text);
      if (table && url) return table.matcher.match(method, url);
      if (!table || name === undefined) return { routes: [], certain: false };
      const certain = !name.includes(HOLE);
      const names = certain ? [name] : [...table.names.keys()].filter((other) => other && couldBe(name, other));
      const named = names.flatMap((one) => table.names.get(one) ?? []);
      // Some frameworks name only the first of the routes that share a path.
      const paths = method === undefined || named.some((route) => takesMethod(route, method))
        ? []
        : named.map(({ path }) => path);
      const same = paths.length > 0 ? groups.get(file)!.filter(({ path }) => paths.includes(path)) : named;
      return { routes: same.filter((route) => takesMethod(route, method)), certain };
    };
    // Tests ask for the same few URLs again and again.
    const shared = new Map<string, Match>();
    for (const { row: { at, method, url, role }, file } of requests) {
      const site = this.#site(file, at);
      const wanted = method ?? (role === "link" && !url.includes(NAMED) ? "GET" : undefined);
      const matches = url.split(OR).map((one) => {
        const own = matchIn(file, wanted, one);
        return own.routes.length > 0 ? own : remember(shared, `${wanted} ${one}`, () => matchIn(-1, wanted, one));
      }).filter(({ routes }) => routes.length > 0);
      const match = { routes: matches.flatMap(({ routes }) => routes), certain: matches.every((one) => one.certain) };
      const nearest = match.routes.length > 1 ? this.#nearest(match.routes, file, site.from) : match.routes;
      const handlers = [...new Set(nearest.flatMap((route) => route.handlers))];
      const ways = new Set(nearest.map((route) => String(route.handlers))).size;
      if (!match.certain || ways > MOST_SPLIT) this.#addPossible(site, handlers, "route");
      else {
        this.#add(site, handlers, role, ways);
        if (role === "call") nearest.forEach(({ clients }) => clients.includes(site.from) || clients.push(site.from));
      }
    }
  }
}

/** The framework edges and the routes of an index that has none yet. */
export function joinWiring(view: View, wirings: ReadonlyMap<number, FileWiring>): Joined {
  const rows: Placed[] = [];
  for (const [file, { symbols, rows: stored }] of wirings) {
    for (const row of unpackJson<WiringRow>(stored)) rows.push({ row, file, symbols });
  }
  const all = <Is extends WiringRow["is"]>(is: Is) => rows.filter(({ row }) => row.is === is) as RowOf<Is>[];
  const join = new Join(view);
  const table = new RouteTable(rows, join.isTest);
  const mounted = all("route").flatMap((declared) => table.mounted(declared));
  const routes = mounted.map(({ route }) => route);
  for (const placed of all("use")) join.use(placed);
  for (const placed of all("entry")) {
    symbolsOf(placed, placed.row.targets).forEach((symbol) => join.entries.add(symbol));
  }
  for (const route of mounted) join.route(route);
  join.keys(all("provides"), all("consumes"));
  join.symbols(all("exports"), all("imports"));
  if (routes.length > 0) join.requests(routes, all("request"));
  return {
    edges: [...join.edges.values()].sort((a, b) => a.from - b.from || a.offset - b.offset || a.to - b.to),
    possible: join.possible,
    entries: [...join.entries].sort((a, b) => a - b),
    routes: routes.sort((a, b) => compareText(a.path, b.path) || compareText(a.method, b.method)),
  };
}
