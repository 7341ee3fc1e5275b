// Applies the prefixes of routers and their mounts to the routes that files declare.

import { append } from "../../base/collections.ts";
import type { Route, RouteRow, WiringRow } from "../../store/wiring.ts";
import { normalizePath } from "./paths.ts";

/** A row with its file, and with its targets as symbols. */
export interface Placed<Row extends WiringRow = WiringRow> {
  readonly row: Row;
  readonly file: number;
  readonly symbols: Int32Array;
}

export type RowOf<Is extends WiringRow["is"]> = Placed<Extract<WiringRow, { is: Is }>>;

export function symbolsOf({ symbols }: Placed, positions: readonly number[]): number[] {
  return positions.map((position) => symbols[position]);
}

/** One way in which a router is reached from the top. */
interface Mounting {
  readonly paths: readonly string[];
  readonly name: string;
  /** The routers on the way, each with the number of `paths` that lead to it. */
  readonly routers: readonly (readonly [router: string | undefined, depth: number])[];
}

export interface MountedRoute {
  readonly route: Route;
  readonly declared: Placed<RouteRow>;
  readonly middleware: readonly number[];
}

const TOP: Mounting = { paths: [], name: "", routers: [[undefined, 0]] };
/** A router that is mounted in more ways than this keeps the first ones. */
const MOST_MOUNTINGS = 16;

export class RouteTable {
  readonly #prefixes = new Map<string, { path: string; name: string }>();
  readonly #mounts = new Map<string, RowOf<"mount">[]>();
  readonly #middleware = new Map<string | undefined, RowOf<"middleware">[]>();
  readonly #mountings = new Map<string, readonly Mounting[]>();
  readonly #isTest: (file: number) => boolean;

  constructor(rows: readonly Placed[], isTest: (file: number) => boolean) {
    this.#isTest = isTest;
    for (const placed of rows) {
      const { row } = placed;
      if (row.is === "router") this.#prefixes.set(row.router, row);
      else if (row.is === "mount") append(this.#mounts, row.router, { ...placed, row });
      else if (row.is === "middleware") append(this.#middleware, row.router, { ...placed, row });
    }
  }

  #mountingsOf(router: string | undefined): readonly Mounting[] {
    if (router === undefined) return [TOP];
    const known = this.#mountings.get(router);
    if (known) return known;
    // A router that is mounted on itself, through others, gains nothing by it.
    this.#mountings.set(router, []);
    const own = this.#prefixes.get(router) ?? { path: "", name: "" };
    const extend = (outer: Mounting, path: string, name: string, replaces?: boolean): Mounting => {
      const paths = [...outer.paths, path, replaces ? "" : own.path];
      return { paths, name: outer.name + name + own.name, routers: [...outer.routers, [router, paths.length]] };
    };
    const all = this.#mounts.get(router) ?? [];
    // A test may mount a router on an application of its own, which does not change where it really is.
    const real = all.filter(({ file }) => !this.#isTest(file));
    const mounted = (real.length > 0 ? real : all).flatMap(({ row }) =>
      this.#mountingsOf(row.on).map((outer) => extend(outer, row.path, row.name, row.replaces))
    );
    const distinct = [...Map.groupBy(mounted, ({ paths, name }) => normalizePath(paths) + name).values()];
    const mountings = distinct.length > 0
      ? distinct.slice(0, MOST_MOUNTINGS).map(([first]) => first)
      : [extend(TOP, "", "")];
    this.#mountings.set(router, mountings);
    return mountings;
  }

  #middlewareOf({ paths, routers }: Mounting, path: string): number[] {
    return routers.flatMap(([router, depth]) =>
      (this.#middleware.get(router) ?? []).filter(({ row: { below } }) => {
        const start = normalizePath([...paths.slice(0, depth), below ?? ""]).replace(/\/(?:\{\*\w*\})?$/, "");
        return `${path}/`.startsWith(`${start}/`);
      }).flatMap((placed) => symbolsOf(placed, placed.row.targets))
    );
  }

  /** The routes that one declaration makes: one for each method and each way in which its router is mounted. */
  mounted(declared: Placed<RouteRow>): MountedRoute[] {
    const { row, file } = declared;
    const handlers = symbolsOf(declared, row.targets);
    return this.#mountingsOf(row.router).flatMap((mounting) => {
      const path = normalizePath([...mounting.paths, row.path]);
      const name = row.name === undefined ? undefined : mounting.name + row.name;
      const middleware = [...this.#middlewareOf(mounting, path), ...symbolsOf(declared, row.middleware)];
      return (row.methods.length > 0 ? row.methods : ["*"]).map((method) => ({
        route: { method, path, name, handlers, file, line: row.at.line, clients: [] },
        declared,
        middleware,
      }));
    });
  }
}
