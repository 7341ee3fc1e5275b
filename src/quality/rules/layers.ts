// The rules of `--arch`: which files may import which.

import { remember } from "../../base/collections.ts";
import { nearest } from "../../base/nearest.ts";
import { compilePattern, type Pattern, quotePattern } from "./pattern.ts";

interface Rule {
  readonly line: number;
  readonly allow: boolean;
  readonly from: string;
  readonly to: string;
}

interface PathRule extends Rule {
  readonly source: Pattern;
}

export interface Layering {
  readonly layers: { readonly name: string; readonly line: number; readonly parts: readonly string[] }[];
  readonly layerRules: Rule[];
  readonly pathRules: PathRule[];
  readonly problems: { readonly line: number; readonly why: string }[];
}

const BACKREFERENCE = /\\([^])/g;

function withCaptures(template: string, capture: (group: number) => string): string {
  return template.replace(
    BACKREFERENCE,
    (all, char) => /[1-9]/.test(char) ? `(?:${quotePattern(capture(+char))})` : all,
  );
}

function pathRule(rule: Rule): PathRule | string {
  const source = compilePattern(rule.from);
  if (typeof source === "string") return source;
  let highest = 0;
  const target = compilePattern(withCaptures(rule.to, (group) => (highest = Math.max(highest, group), "x")));
  if (typeof target === "string") return target;
  return highest > source.groupCount() ? `\\${highest} names a group that the left side lacks` : { ...rule, source };
}

/** Adds one line's words to the rules, or says what is wrong with them. */
function read(layering: Layering, text: string, line: number): string | undefined {
  const [, verb, rest] = /^(\S+)\s*(.*)$/s.exec(text)!;
  if (verb === "layer") {
    const [, name, parts] = /^([^\s=*]+)\s*=\s*(\S.*)$/s.exec(rest) ?? [];
    if (!name) return "a layer is written: layer NAME = SUBSTRING…";
    layering.layers.push({ name, line, parts: parts.split(/\s+/) });
    return undefined;
  }
  if (verb !== "deny" && verb !== "allow") return `a line starts with layer, deny or allow, not "${verb.slice(0, 40)}"`;
  const words = rest.replace("->", " -> ").trim().split(/\s+/);
  const byPath = words.length === 4 && words[0] === "path";
  const [from, arrow, to, more] = byPath ? words.slice(1) : words;
  if (arrow !== "->" || !to || more) return `a rule is written: ${verb} FROM -> TO, or ${verb} path REGEX -> REGEX`;
  const rule = { line, allow: verb === "allow", from, to };
  const made = byPath ? pathRule(rule) : undefined;
  if (typeof made === "string") return made;
  if (made) layering.pathRules.push(made);
  else layering.layerRules.push(rule);
}

/** Reads a rules file. It never throws. */
export function parseLayering(text: string): Layering {
  const layering: Layering = { layers: [], layerRules: [], pathRules: [], problems: [] };
  text.split(/\r\n?|\n/).forEach((raw, i) => {
    const words = raw.replace(/(?:^|\s)#.*/s, "").trim();
    const why = words && read(layering, words, i + 1);
    if (why) layering.problems.push({ line: i + 1, why });
  });
  const names = new Set(layering.layers.map(({ name }) => name));
  for (const { line, from, to } of layering.layerRules) {
    const unknown = [from, to].find((name) => name !== "*" && !names.has(name));
    if (unknown === undefined) continue;
    const [near] = nearest(unknown, [...names], 1);
    layering.problems.push({ line, why: `there is no layer "${unknown}"${near ? `; did you mean ${near}?` : ""}` });
  }
  layering.problems.sort((a, b) => a.line - b.line);
  return layering;
}

/** Applies rules to imports. */
export class Judge {
  readonly #layering: Layering;
  readonly #layers = new Map<string, string | undefined>();
  readonly #targets = new Map<string, Pattern | string>();

  constructor(layering: Layering) {
    this.#layering = layering;
  }

  /** The first layer that claims a path. */
  layerOf(path: string): string | undefined {
    const claims = ({ parts }: Layering["layers"][number]) => parts.some((part) => path.includes(part));
    return remember(this.#layers, path, () => this.#layering.layers.find(claims)?.name);
  }

  #joins(rule: PathRule, from: string, to: string): boolean {
    const found = rule.source.matcher(from);
    if (!found.find()) return false;
    const source = withCaptures(rule.to, (group) => found.group(group) ?? "");
    const target = remember(this.#targets, source, () => compilePattern(source));
    return typeof target !== "string" && target.matcher(to).find();
  }

  /** The line of the rule that forbids an import, if one does. */
  forbids(from: string, to: string): number | undefined {
    const byPath = this.#layering.pathRules.filter((rule) => this.#joins(rule, from, to));
    if (byPath.some(({ allow }) => allow)) return undefined;
    const [fromLayer, toLayer] = [this.layerOf(from), this.layerOf(to)];
    if (fromLayer === undefined || toLayer === undefined || fromLayer === toLayer) return byPath[0]?.line;
    const own = this.#layering.layerRules.filter((rule) => rule.from === fromLayer || rule.from === "*");
    const fitting = own.filter((rule) => rule.to === toLayer || rule.to === "*");
    // The rule that names more layers decides, and a deny among equals.
    const exactness = (rule: Rule) => Number(rule.from !== "*") + Number(rule.to !== "*");
    const [decisive] = fitting.sort((a, b) => exactness(b) - exactness(a) || Number(a.allow) - Number(b.allow));
    if (decisive && !decisive.allow) return decisive.line;
    // A layer with any allow rule may import only what its rules list.
    const unlisted = decisive ? undefined : own.find(({ allow }) => allow);
    return (unlisted ?? byPath[0])?.line;
  }
}
