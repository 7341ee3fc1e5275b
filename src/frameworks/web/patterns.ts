// Routes that are written as regular expressions.

/** The path of a pattern, with each group or class as a parameter: `^a/(?P<id>\d+)/$` is `a/{id:int}/`. */
export function pathOfPattern(pattern: string | undefined): string | undefined {
  const parameter = (name = "", body: string) =>
    /^\.[*+]/.test(body) ? `{*${name}}` : `{${name || "_"}${/^(?:\\d|\[0-9\])[+{]/.test(body) ? ":int" : ""}}`;
  return pattern?.replace(/^\^|\$$|\\Z$/g, "").replace(/\/\?$/, "/").replace(
    /\((?:\?P?<(\w+)>|\?:)?((?:[^()]|\([^()]*\))*)\)\??|((?:\[[^\]]*\]|\\[dwS]|\.(?=[*+]))(?:[*+]|\{[\d,]+\})?)|\\(.)/g,
    (_, name?: string, group?: string, bare?: string, escaped?: string) => escaped ?? parameter(name, group ?? bare!),
  );
}
