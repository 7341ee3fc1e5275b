// `--slice`: the few lines of a long function that bear on one variable.

import type { Answer } from "../../base/answer.ts";
import { append } from "../../base/collections.ts";
import { nearest } from "../../base/nearest.ts";
import { Refusal } from "../../base/refusal.ts";
import { type Access, changes, Dataflow, defines, reads, type Site } from "../../graph/dataflow.ts";
import { selectLine, selectOne, trySelect } from "../../graph/select.ts";
import type { Index, Sym } from "../../store/index.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { page, type PageArgs, type PageInfo } from "../page.ts";
import { placeOf } from "../place.ts";
import { clip } from "../signature.ts";
import { parsedOf } from "./syntax.ts";

const DEFAULT_DEPTH = 8;
const DEFAULT_ROWS = 200;

/** What one line does with one variable. */
export interface SliceRow {
  line: number;
  effect: "def" | "use" | "both";
  access: Access;
  /** The line that declares it, where several variables share the name. */
  declaration_line?: number;
  /** With a flow: the variable, its distance from the one asked about, and the line that led here. */
  variable?: string;
  distance?: number;
  from_line?: number;
  /** Left out when the row above has the same line. */
  text?: string;
}

/** The lines of a variable, or with none named, the variables. */
export interface SliceResult extends Partial<PageInfo> {
  symbol_name: string;
  path: string;
  line?: number;
  var?: string;
  definition_count?: number;
  uses?: number;
  flow?: string;
  /** The flow goes on past the depth. */
  flow_capped?: boolean;
  lines?: SliceRow[];
  variables?: { name: string; line: number; access: Access }[];
}

interface Args extends PageArgs {
  symbol: string;
  var?: string;
  flow?: "back" | "fwd" | "both";
  depth?: number;
}

type Steps = Map<Site, { distance: number; from_line?: number }>;

/** Tells `SYM:VAR` from `FILE:SYM`. */
function subjectOf(index: Index, args: Args): { symbol: Sym; name?: string; line?: number } {
  const given = args.symbol.trim();
  const parts = args.var === undefined ? /^(.*[^:]):([^:\d][^:]*)$/s.exec(given) : null;
  const split = parts && (given.startsWith("@") || trySelect(index, given).length === 0) &&
    trySelect(index, parts[1]).some(({ kind }) => kind !== "module");
  const selector = split ? parts[1] : given;
  const line = /^@.*:\d+$/.test(selector) ? selectLine(index, selector).line : undefined;
  return { symbol: selectOne(index, selector), name: split ? parts[2] : args.var, line };
}

/** The variable that a line sets, or else its only one. */
function variableAt(sites: readonly Site[], symbol: Sym, line: number): string {
  const here = sites.filter((site) => site.line === line && site.variable !== 0);
  const likeliest = [here.filter(defines), here.filter(changes)].find((some) => some.length > 0) ?? here;
  const names = [...new Set(likeliest.map(({ name }) => name))];
  if (names.length === 1) return names[0];
  const place = `${symbol.file.path}:${line}`;
  if (names.length === 0) throw new Refusal("not-found", `${place} names no local variable`, { retry: [symbol.id] });
  throw new Refusal("ambiguous", `${place} names ${names.length} variables`, {
    retry: names.map((name) => `@${place}:${name}`),
  });
}

/** A breadth-first search from the seeds. Only a step to another variable adds distance. Returns whether the depth cut it short. */
function spread(steps: Steps, seeds: readonly Site[], depth: number, next: (site: Site) => Site[]): boolean {
  const seen = new Set<Site>();
  let ring: { site: Site; from?: Site }[] = seeds.map((site) => ({ site }));
  for (let distance = 0; distance <= depth && ring.length > 0; distance++) {
    const farther: typeof ring = [];
    for (const { site, from } of ring) {
      if (seen.has(site)) continue;
      seen.add(site);
      if (!steps.has(site)) steps.set(site, { distance, from_line: from?.line });
      for (const other of next(site)) (other.name === site.name ? ring : farther).push({ site: other, from: site });
    }
    ring = farther.filter(({ site }) => !seen.has(site));
  }
  return ring.length > 0;
}

function follow(
  flow: Dataflow,
  steps: Steps,
  seeds: readonly Site[],
  { flow: way, depth = DEFAULT_DEPTH }: Args,
): boolean {
  const back = (site: Site) => (changes(site) ? flow.inputs(site) : [site]).flatMap((read) => flow.reaching(read));
  const capped = way !== "fwd" && spread(steps, seeds, depth, back);
  if (way === "back") return capped;
  const onward = new Map<Site, Site[]>();
  for (const site of flow.sites.filter(({ variable, name }) => variable !== 0 || name === seeds[0].name)) {
    for (const change of reads(site) ? flow.reaching(site) : []) append(onward, change, site);
    for (const read of changes(site) ? flow.inputs(site) : []) append(onward, read, site);
  }
  return spread(steps, seeds, depth, (site) => onward.get(site) ?? []) || capped;
}

/** Where a function sets and uses a variable, and where its value comes from or goes. */
export async function run(workspace: Workspace, args: Args): Promise<Answer<SliceResult>> {
  const index = await workspace.index();
  const { symbol, line, ...subject } = subjectOf(index, args);
  const parsed = await parsedOf(workspace, symbol.file);
  const flow = new Dataflow(parsed, symbol.number - symbol.file.firstSymbol);
  const about = { symbol_name: symbol.name, ...placeOf(symbol) };
  const locals = flow.sites.filter(({ node, variable }) => node === variable);
  const name = subject.name ?? (line === undefined ? undefined : variableAt(flow.sites, symbol, line));
  if (args.depth !== undefined && !args.flow) throw new Refusal("argument", "a depth needs a flow: back, fwd or both");
  if (name === undefined) {
    const retry = locals.slice(0, 5).map((site) => `${args.symbol}:${site.name}`);
    if (args.flow) throw new Refusal("argument", "a flow starts from a variable", { retry });
    const { rows, info } = page(
      locals.map(({ name, line, access }) => ({ name, line, access })),
      args,
      DEFAULT_ROWS,
    );
    return { tag: "slice", data: { ...about, ...info, variables: rows } };
  }

  const named = flow.sites.filter((site) => site.name === name || site.name === `$${name}`);
  if (named.length === 0) {
    const names = [...new Set(locals.map((site) => site.name))];
    const retry = [...new Set([...nearest(name, names), ...names])].slice(0, 12);
    throw new Refusal("not-found", `${symbol.name} has no variable ${name}`, { retry });
  }
  const onLine = named.filter((site) => site.line === line);
  const seeds = onLine.length > 0 ? onLine : named;
  const own = named.filter(({ variable }) => seeds.some((seed) => seed.variable === variable));
  const steps: Steps = new Map((args.flow ? seeds : own).map((site) => [site, { distance: 0 }]));
  const capped = args.flow && follow(flow, steps, seeds, args);
  const shadowed = own.some(({ variable }) => variable !== own[0].variable);
  const lines = Map.groupBy([...steps.keys()].sort((a, b) => a.node - b.node), (site) => `${site.line} ${site.name}`);
  const all = Array.from(lines.values(), (sites): SliceRow => {
    const lead = sites.find(defines) ?? sites[0];
    const both = sites.some(reads) && (defines(lead) || lead.access === "store");
    return {
      line: lead.line,
      effect: both ? "both" : defines(lead) ? "def" : "use",
      access: lead.access,
      declaration_line: shadowed && lead.variable ? parsed.lines.lineAt(parsed.tree.start(lead.variable)) : undefined,
      ...args.flow ? { variable: lead.name, ...steps.get(lead) } : {},
      text: clip(parsed.lines.text(lead.line).trim(), 160),
    };
  });
  // A line that feeds one variable from another is listed once, under the variable that it sets.
  const set = new Set(all.filter(({ effect }) => effect !== "use").map(({ line }) => line));
  const { rows, info } = page(
    all.filter(({ effect, line, distance }) => effect !== "use" || !distance || !set.has(line)),
    args,
    DEFAULT_ROWS,
  );
  const shown = rows.map((row, at) => rows[at - 1]?.line === row.line ? { ...row, text: undefined } : row);
  const counts = { definition_count: own.filter(defines).length, uses: own.filter(reads).length };
  return {
    tag: "slice",
    data: { ...about, var: name, ...counts, flow: args.flow, flow_capped: capped || undefined, ...info, lines: shown },
  };
}
