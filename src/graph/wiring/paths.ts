// Route paths in one spelling, and how well a URL fits one.

import { HOLE } from "../../facts/literals/model.ts";

const DIGITS = /^(?:int|long|\^?(?:\\+d|\[0-9\])[+*]\$?)$/;

function parameter(name: string, constraint = "", optional = false): string {
  if (/^(?:path|\.[*+])$/.test(constraint)) return `{*${name}}`;
  return `{${name}${DIGITS.test(constraint) ? ":int" : ""}${optional ? "?" : ""}}`;
}

/** Each framework's way to write a parameter. The first that matches at a place wins. */
const SPELLINGS: readonly (readonly [pattern: RegExp, write: (...groups: string[]) => string])[] = [
  // A star between two slashes is one segment.
  [/(?<=\/)\*(?=\/.)/y, () => "{_}"],
  // {*rest}, {**rest}, {rest...}, [...rest], [[...rest]], *rest, **
  [/\{\*+(\w*)\}|\{(\w+)\.\.\.\}|\[+\.\.\.(\w+)\]+|\*+(\w*)/y, (...names) => `{*${names.join("")}}`],
  // {$} only ends a path.
  [/\{\$\}/y, () => ""],
  // {id}, {id?}, {id:int}, {id:[0-9]{2}}, {id<\d+>}, {id=1}
  [
    /\{\s*(\w+)(?:\s*[:<]\s*((?:[^{}]|\{[^{}]*\})*?)>?)?(\?|=[^{}]*)?\s*\}/y,
    (name, constraint, optional) => parameter(name, constraint, optional !== ""),
  ],
  // <id>, <int:id>
  [/<(?:(\w+)(?:\([^)]*\))?:)?(\w+)>/y, (constraint, name) => parameter(name, constraint)],
  // :id, :id?, :rest*, :id(\d+), :id{[0-9]+}
  [
    /:([A-Za-z_]\w*)(?:\(([^)]*)\)|\{((?:[^{}]|\{[^{}]*\})*)\})?([?*+])?/y,
    (name, round, curly, sign) => parameter(name, /[*+]/.test(sign) ? "path" : round || curly, sign === "?"),
  ],
  // [id], [[id]], [id=matcher]
  [/\[(\[?)(\w+)(?:=\w+)?\]+/y, (optional, name) => parameter(name, "", optional !== "")],
];

/** Joins the parts of a path and writes its parameters as `Route.path` does. A HOLE stays. */
export function normalizePath(parts: readonly string[]): string {
  const path = `/${parts.filter(Boolean).join("/")}`.replace(/\/{2,}/g, "/");
  let normal = "";
  for (let at = 0; at < path.length;) {
    const spelling = /[{[*<:]/.test(path[at]) &&
      SPELLINGS.find(([pattern]) => (pattern.lastIndex = at, pattern.test(path)));
    if (!spelling) {
      normal += path[at++];
      continue;
    }
    const [pattern, write] = spelling;
    pattern.lastIndex = at;
    const [whole, ...groups] = pattern.exec(path)!;
    normal += write(...groups.map((group) => group ?? ""));
    at += whole.length;
  }
  return normal;
}

export function segmentsOf(path: string): string[] {
  return path.split("/").filter(Boolean);
}

/** A URL as the segments of its path. `open` says that an unknown base, which may have segments too, comes first. */
export interface Url {
  readonly segments: readonly string[];
  readonly open: boolean;
}

const OWN_HOST = /^(?:localhost|127\.0\.0\.1|0\.0\.0\.0|\[::1\]|test(?:server)?|(?:www\.)?example\.\w+)(?::[^/]*)?$/;

/** Undefined for a URL of another site. */
export function parseUrl(text: string): Url | undefined {
  const [, host, rest] = /^(?:(?:\w+:)?\/\/([^/]*))?([^?#]*)/.exec(text)!;
  if (host !== undefined && !host.includes(HOLE) && !OWN_HOST.test(host)) return undefined;
  const path = rest.replace(new RegExp(`${HOLE}+`, "g"), HOLE);
  const open = host === undefined ? !path.startsWith("/") : host.endsWith(HOLE) && !host.includes(":");
  return { segments: segmentsOf(path.startsWith(HOLE) ? path.slice(1) : path.replace(/^[./]*\//, "")), open };
}

/** How one segment fits, best first. `Possible` rests on a value that is known only at run time. */
export enum Fit {
  Literal = 5,
  Partly = 4,
  Parameter = 3,
  Rest = 2,
  Possible = 1,
  None = 0,
}

const escape = (text: string) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
const PARAMETER = /\{[^{}]*\}/g;

function segmentFit(pattern: string, given: string, last: boolean): Fit {
  if (pattern === given) return Fit.Literal;
  if (/^\{[^{}]*\}$/.test(pattern)) {
    return pattern.includes(":int") && /[^\d]/.test(given.replaceAll(HOLE, "")) ? Fit.None : Fit.Parameter;
  }
  if (pattern.includes("{")) {
    const literals = pattern.split(PARAMETER).map(escape);
    return new RegExp(`^${literals.join(".+")}$`).test(given) ? Fit.Partly : given === HOLE ? Fit.Possible : Fit.None;
  }
  // Some frameworks ignore case.
  if (pattern.toLowerCase() === given.toLowerCase()) return Fit.Partly;
  // A format or a query may follow the last segment.
  if (
    last && (given === pattern + HOLE || given.replace(/\.(?:json|xml|ya?ml|atom|rss|html|csv)$/, "") === pattern)
  ) {
    return Fit.Partly;
  }
  if (!given.includes(HOLE)) return Fit.None;
  return new RegExp(`^${given.split(HOLE).map(escape).join(".*")}$`).test(pattern) ? Fit.Possible : Fit.None;
}

/** How each of a URL's segments fits a route's; undefined when the URL cannot be the route's. */
export function fitOf(pattern: readonly string[], given: readonly string[]): Fit[] | undefined {
  if (pattern.length === 0) return given.length === 0 ? [] : undefined;
  const [head, ...tail] = pattern;
  if (head.startsWith("{*") || head === HOLE) {
    const fit = head === HOLE ? Fit.Possible : Fit.Rest;
    for (let taken = given.length; taken >= 0; taken--) {
      const rest = fitOf(tail, given.slice(taken));
      if (rest) return [...Array<Fit>(taken).fill(fit), ...rest];
    }
    return undefined;
  }
  const fit = given.length > 0 ? segmentFit(head, given[0], given.length === 1) : Fit.None;
  const rest = fit !== Fit.None && fitOf(tail, given.slice(1));
  return rest ? [fit, ...rest] : head.endsWith("?}") ? fitOf(tail, given) : undefined;
}
