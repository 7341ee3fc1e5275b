// A scope is a path, an area's name or a symbol id. All three compare as lists of whole segments.

/** Drops outer slashes and trailing globs. Everywhere is the empty string. */
export function normalizeScope(scope: string): string {
  const [path, ...names] = scope.trim().split("::");
  const parts = path.split(/[\\/]/).filter((part) => part !== "" && part !== ".");
  while (parts.at(-1)?.includes("*")) parts.pop();
  const normal = [parts.join("/"), ...names].join("::");
  return normal.toLowerCase() === "global" ? "" : normal;
}

/** The file or folder of a scope, a symbol id or a source ref, without a symbol or a line. */
export function pathPart(reference: string): string {
  return reference.split("::", 1)[0].replace(/(?::\d+(?:-\d+)?|#.*)$/s, "");
}

/** A symbol's overloads share their decisions, so its `#tag` is no part of a segment. */
function segmentsOf(scope: string): string[] {
  if (scope === "") return [];
  if (!scope.includes("::")) return scope.split("/");
  const [path, ...names] = scope.split("::");
  return [...path.split("/"), ...names.map((name) => name.replace(/(?<=.)#.*/, ""))];
}

function embeds(long: readonly string[], short: readonly string[]): boolean {
  for (let at = long.indexOf(short[0], 1); at > 0; at = long.indexOf(short[0], at + 1)) {
    if (short.every((segment, i) => long[at + i] === segment)) return true;
  }
  return false;
}

/** Something that a request is about. */
export interface Area {
  /** A normalized path, area name or symbol id. */
  name: string;
  /** It is a real path, so it is not looked for in the middle of a scope. */
  rooted: boolean;
  /** It is a file of which only some symbols are in play, so decisions about its other symbols do not apply. */
  partial?: boolean;
}

/**
 * Measures how closely a scope fits the best of the areas; 0 is not at all. A scope that `isRooted` is not looked for
 * in the middle of a path, so `src` does not govern `examples/blog/src`.
 */
export function fitTo(areas: readonly Area[], isRooted: (scope: string) => boolean): (scope: string) => number {
  const targets = areas.map((area) => ({ ...area, segments: segmentsOf(area.name) }));
  const known = new Set(targets.flatMap((target) => target.segments));
  const ends = new Set(targets.map((target) => target.segments.at(-1)));
  return (scope) => {
    const own = segmentsOf(scope);
    // One of the two must hold all of the other, which rules out most scopes at a glance.
    if (own.length === 0 || !(known.has(own.at(-1)!) || own.some((segment) => ends.has(segment)))) return 0;
    let best = 0;
    for (const { segments, rooted, partial } of targets) {
      if (segments.length === 0 || (partial && scope.includes("::"))) continue;
      let shared = 0;
      while (shared < own.length && own[shared] === segments[shared]) shared++;
      if (shared === segments.length) best = Math.max(best, shared + (shared === own.length ? 3 : 2));
      else if (shared === own.length) best = Math.max(best, shared);
      else if (!rooted && embeds(own, segments)) best = Math.max(best, segments.length);
      else if (own.length > best && embeds(segments, own) && !isRooted(scope)) best = own.length;
    }
    return best;
  };
}
