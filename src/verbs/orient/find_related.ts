// Why a file may change with the leading ones, in words, and the line of it that shows why.

import { isCallable, isType } from "../../base/model.ts";
import { basename } from "../../base/path.ts";
import type { Excerpt } from "../../rank/excerpt.ts";
import { bestLineOf } from "../../rank/phrases.ts";
import { isImport } from "../../rank/region_text.ts";
import type { Link, Signal } from "../../rank/signals.ts";
import type { Edge, IndexedFile, Sym } from "../../store/index.ts";
import { clip } from "../signature.ts";
import type { SearchContext } from "./ranked.ts";

/** How well each kind of link explains a change. One that is not here is never given as a reason. */
const WORTH: Partial<Record<Signal, number>> = {
  contract: 3,
  wired: 2.5,
  caller: 2,
  namesake: 1.6,
  callee: 1.5,
  twin: 1.2,
  mention: 1,
  sharedName: 1,
  dependent: 0.6,
  dependency: 0.5,
  entry: 0.3,
};
const MOST_QUOTE = 100;
const LEAST_WORTH = 0.15;
/** That something with more uses than this is used here too says nothing. */
const HUB = 25;
/** Co-change is a reason from this many commits, and this share of those that were read. */
const TOGETHER = { commits: 2, share: 0.25 };

/** For each role: what the source of an edge does, and what is done to its target. */
const VERBS: Partial<Record<Edge["role"], readonly [string, string]>> = {
  call: ["calls", "called by"],
  link: ["routes or links to", "linked from"],
  write: ["sets", "set by"],
  import: ["imports", "imported by"],
  extends: ["extends", "extended by"],
  overrides: ["overrides", "overridden in"],
  declares: ["declares", "declared in"],
};

/** What ties a file to the leading ones. */
export interface Relation {
  reasons: string[];
  /** The line that the first reason is about. */
  line?: number;
}

function nameOf({ kind, name, scope, file }: Sym): string {
  if (kind === "module") return basename(file.path);
  return scope && isCallable(kind) ? `${scope.slice(scope.lastIndexOf(":") + 1)}.${name}` : name;
}

/** A file's name, with its folder if another candidate has the same name. */
function shortPath({ index, files: { candidates } }: SearchContext, number: number): string {
  const { path } = index.file(number);
  const namesakes = candidates.slice(0, 20).filter(({ file }) => basename(index.file(file).path) === basename(path));
  return path.split("/").slice(namesakes.length > 1 ? -2 : -1).join("/");
}

/** Whether a link says something true about the lines that are shown, and not only about their file. */
function explains({ index }: SearchContext, { signal, edge, word, strength }: Link, excerpt: Excerpt): boolean {
  if (signal === "twin") return strength > 0.6;
  if (word !== undefined && signal !== "mention") {
    const lines = [...excerpt.shown].map((line) => excerpt.lines.text(line));
    return lines.some((line) => line.includes(word) && !isImport(line));
  }
  if (word !== undefined) return /[a-z][A-Z]|._/.test(word) || strength > 0.5;
  if (!edge) return true;
  if (edge.evidence === "name") return false;
  const from = index.symbol(edge.from);
  if (from.file.number === excerpt.file.number) {
    return excerpt.shown.has(edge.line) && (signal === "contract" || index.edgesInto(edge.to).length <= HUB);
  }
  const to = index.symbol(edge.to);
  return to.kind === "module" || isType(to.kind) || excerpt.shown.has(to.line);
}

function describeEdge({ index }: SearchContext, file: IndexedFile, edge: Edge): Relation {
  const [from, to] = [index.symbol(edge.from), index.symbol(edge.to)];
  const [active, passive] = edge.evidence === "framework" && edge.role === "call"
    ? to.kind === "module" ? ["renders", "rendered by"] : ["triggers", "triggered by"]
    : VERBS[edge.role] ?? ["uses", "used by"];
  if (from.file.number === file.number) return { reasons: [`${active} ${nameOf(to)}`], line: edge.line };
  const user = passive.endsWith(" in") ? basename(from.file.path) : nameOf(from);
  return { reasons: [`${passive} ${user}`], line: to.kind === "module" ? undefined : to.line };
}

function describe(context: SearchContext, file: IndexedFile, { signal, leader, edge, word }: Link): Relation {
  if (edge) return describeEdge(context, file, edge);
  const other = shortPath(context, leader);
  if (word === undefined) {
    return { reasons: [signal === "twin" ? `named like ${other}` : `entry file beside ${other}`] };
  }
  if (signal === "namesake") {
    const line = context.index.named(word).find((one) => one.file.number === file.number)?.line;
    return { reasons: [`also defines ${word}`], line };
  }
  const { text, lines } = context.workspace.source(file);
  const match = text.match(new RegExp(RegExp.escape(word).replace(/_|(?<=[a-z])(?=[A-Z])/g, "[_-]?"), "i"));
  return match ? { reasons: [`has ${match[0]} too`], line: lines.lineAt(match.index ?? 0) } : { reasons: [] };
}

/** The best link of a file to one of the excerpts, which come best first, and how often the two changed together. */
export function relationOf(context: SearchContext, file: IndexedFile, excerpts: readonly Excerpt[]): Relation {
  const leaders = excerpts.map(({ file }) => file.number);
  const links = (context.files.signals.links.get(file.number) ?? []).filter(({ leader }) => leaders.includes(leader));
  const near = ({ leader }: Link) => 1 / (1 + leaders.indexOf(leader) / 2);
  const worth = (link: Link) => (WORTH[link.signal] ?? 0) * Math.sqrt(link.strength) * near(link);
  const best = links.filter((link) => worth(link) >= LEAST_WORTH).sort((a, b) => worth(b) - worth(a))
    .find((link) => explains(context, link, excerpts[leaders.indexOf(link.leader)]));
  const relation = best ? describe(context, file, best) : { reasons: [] };
  const [partner] = links.filter(({ commits: [together, read] = [0, 1] }) =>
    together >= TOGETHER.commits && together >= read * TOGETHER.share
  ).sort((a, b) => b.strength * near(b) - a.strength * near(a));
  if (partner?.commits) {
    const other = shortPath(context, partner.leader);
    relation.reasons.push(`in ${partner.commits[0]} of ${partner.commits[1]} commits to ${other}`);
  }
  return relation;
}

/** The line to quote from a file that has no excerpt: the task's words where it has many of them, or else the link. */
export function quotedLine({ workspace, files: { signals } }: SearchContext, file: IndexedFile, relation: Relation) {
  const best = bestLineOf(workspace, signals, file);
  return best &&
      (relation.line === undefined ? best.share > (relation.reasons.length > 0 ? 0.15 : 0.35) : best.share > 0.5)
    ? best.line
    : relation.line;
}

/** A line without its indentation, cut if it is long. */
export function quote({ workspace }: SearchContext, file: IndexedFile, line: number): string {
  return clip(workspace.source(file).lines.text(line).trim(), MOST_QUOTE);
}
