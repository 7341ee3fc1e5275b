// Applies the prefixes of routers and their mounts to the routes that files declare.

import { append } from "../../base/collections.ts";
import type { Route, RouteRow, WiringRow } from "../../store/wiring.ts";
import { normalizePath } from "./paths.ts";
import { HOLE } from "../../facts/literals/model.ts";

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
  readonly routers: readonly Stop[];
}

/** A router on the way to a route. */
interface Stop {
  readonly router: string | undefined;
  /** The number of `paths` that lead to it. */
  readonly depth: number;
  /** Where the next router, or the route, was added to it. */
  readonly added?: { readonly file: number; readonly offset: number | undefined };
}

/** The stops, with the place where something was added to the last. */
function addedAt(routers: readonly Stop[], added: Stop["added"]): Stop[] {
  return routers.with(-1, { ...routers[routers.length - 1], added });
}

export interface MountedRoute {
  readonly route: Route;
  readonly declared: Placed<RouteRow>;
  readonly middleware: readonly number[];
}

const TOP: Mounting = { paths: [], name: "", routers: [{ router: undefined, depth: 0 }] };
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
    const extend = (outer: Mounting, mount?: RowOf<"mount">): Mounting => {
      const { path = "", name = "", replaces, offset } = mount?.row ?? {};
      const paths = [...outer.paths, path, replaces ? "" : own.path];
      const routers = [...addedAt(outer.routers, mount && { file: mount.file, offset }), {
        router,
        depth: paths.length,
      }];
      return { paths, name: outer.name + name + own.name, routers };
    };
    const all = this.#mounts.get(router) ?? [];
    // A test may mount a router on an application of its own, which does not change where it really is.
    const real = all.filter(({ file }) => !this.#isTest(file));
    const mounted = (real.length > 0 ? real : all).flatMap((mount) =>
      this.#mountingsOf(mount.row.on).map((outer) => extend(outer, mount))
    );
    const whole = mounted.filter(({ paths }) => !paths.join().includes(HOLE));
    const distinct = [
      ...Map.groupBy(
        whole.length > 0 ? whole : mounted,
        ({ paths, name }) => normalizePath(paths).replace(/\/$/, "") + name,
      ).values(),
    ];
    const mountings = distinct.length > 0 ? distinct.slice(0, MOST_MOUNTINGS).map(([first]) => first) : [extend(TOP)];
    this.#mountings.set(router, mountings);
    return mountings;
  }

  #middlewareOf({ paths, routers }: Mounting, path: string, declared: Placed<RouteRow>): number[] {
    const stops = addedAt(routers, { file: declared.file, offset: declared.row.at.offset });
    return stops.flatMap(({ router, depth, added }) =>
      (this.#middleware.get(router) ?? []).filter(({ file, row: { below, after = 0 } }) => {
        if (this.#isTest(file) && file !== declared.file) return false;
        if (added?.file === file && (added.offset ?? Infinity) < after) return false;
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
      const middleware = [...this.#middlewareOf(mounting, path, declared), ...symbolsOf(declared, row.middleware)];
      return (row.methods.length > 0 ? row.methods : ["*"]).map((method) => ({
        route: { method, path, name, page: row.page, handlers, file, line: row.at.line, clients: [] },
        declared,
        middleware,
      }));
    });
  }
}
