// Which routes a URL leads to.

import { append } from "../../base/collections.ts";
import { HOLE } from "../../facts/literals/model.ts";
import type { Route } from "../../store/wiring.ts";
import { Fit, fitOf, segmentsOf, type Url } from "./paths.ts";

export interface Match {
  readonly routes: readonly Route[];
  /** The URL and the method leave no doubt that it is one of these. */
  readonly certain: boolean;
}

/** An unknown base is taken to hide at most this many segments. */
const MOST_HIDDEN = 4;

interface Candidate {
  readonly route: Route;
  /** A greater one is a better match. */
  readonly rank: string;
  readonly certain: boolean;
}

export function takesMethod({ method }: Route, given: string | undefined): boolean {
  return given === undefined || method === "*" || method === given || (given === "HEAD" && method === "GET");
}

function candidate(route: Route, pattern: readonly string[], { segments, open }: Url): Candidate | undefined {
  const most = open ? Math.min(MOST_HIDDEN, pattern.length) : 0;
  for (let hidden = 0; hidden <= most; hidden++) {
    const fits = fitOf(pattern.slice(hidden), segments);
    if (!fits) continue;
    const literals = fits.filter((fit) => fit >= Fit.Partly).length;
    // Without a word in common, every short URL would fit a catch-all route or the end of any other.
    if (literals === 0 && (open || route.path.includes("{*") || fits.includes(Fit.Possible))) continue;
    // A base is a constant, so it does not hold a parameter.
    const certain = !fits.includes(Fit.Possible) && !pattern.slice(0, hidden).some((part) => part.includes("{"));
    const rank = [certain, !(open && route.page), !fits.includes(Fit.Rest), ...fits, hidden === 0].map(Number).join("");
    return { route, rank, certain };
  }
  return undefined;
}

/** Routes by the words of their paths, so that a URL is tried on few of them. */
export class RouteMatcher {
  readonly #patterns = new Map<Route, readonly string[]>();
  readonly #byWord = new Map<string, Route[]>();
  readonly #wordless: Route[] = [];

  constructor(routes: readonly Route[]) {
    for (const route of routes) {
      const pattern = segmentsOf(route.path);
      this.#patterns.set(route, pattern);
      const words = new Set(pattern.filter((part) => !part.includes("{") && !part.includes(HOLE)));
      for (const word of words) append(this.#byWord, word.toLowerCase(), route);
      if (words.size === 0) this.#wordless.push(route);
    }
  }

  /** The routes that fit best. As in most routers, a word beats a parameter, from left to right. */
  match(method: string | undefined, url: Url): Match {
    const words = url.segments.flatMap((part) => [part, part.replaceAll(HOLE, "").replace(/\.\w+$/, "")]);
    const near = new Set([...words.flatMap((word) => this.#byWord.get(word.toLowerCase()) ?? []), ...this.#wordless]);
    const candidates = [...near].filter((route) => takesMethod(route, method))
      .flatMap((route) => candidate(route, this.#patterns.get(route)!, url) ?? []);
    const top = candidates.reduce((best, { rank }) => rank > best ? rank : best, "");
    const certain = candidates.some((one) => one.certain);
    const best = certain ? candidates.filter(({ rank }) => rank === top) : candidates;
    return { routes: best.map(({ route }) => route), certain };
  }
}
