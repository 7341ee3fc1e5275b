// `--rename`: a definition and its resolved uses get a new name, and what could not be decided is listed.

import type { Answer } from "../../base/answer.ts";
import { isLossy, Lines } from "../../base/text.ts";
import { applyChanges } from "../../edit/change_set.ts";
import type { Reason } from "../../edit/rename/leftovers.ts";
import { planRename, type RenamePlan } from "../../edit/rename/plan.ts";
import { chooseDefinition, type Target } from "../../edit/target.ts";
import { whileEditing } from "../../edit/write.ts";
import { qualified } from "../../graph/symbols.ts";
import { remember } from "../../base/collections.ts";
import { printable } from "../../serialize/printable.ts";
import type { Index, Sym } from "../../store/index.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { withSource } from "../navigate/maybe.ts";
import { formatPlace } from "../place.ts";
import { filesOutside } from "./outside.ts";

/** The old name cannot be asked about afterwards, so the answer holds far more leftovers than other verbs show. */
const ROWS = { maybe: 200, mention: 10 } as const;

interface Row {
  path: string;
  line: number;
  text?: string;
}

/** What a rename did, or would do. Paths and lines are those after it, and a row's text is from before. */
export interface RenameResult {
  symbol_name: string;
  to: string;
  applied: boolean;
  /** The definitions that share the name: declarations, overrides, overloads. */
  definition_count: number;
  sites: number;
  file_count: number;
  /** The lines that may use the definition and were not changed. */
  leftovers: number;
  /** The lines of comments, strings and documents that spell the old name. */
  mentions: number;
  /** Files of the repository, outside the root, that spell it. */
  outside?: number;
  unsearched?: number;
  file: { path: string; sites: number; from?: string }[];
  maybe: (Row & { why: Reason })[];
  mention: Row[];
  /** Canonical decisions that name the definition. */
  review: { path: string }[];
  /** With `dry_run`. */
  diff?: { text: string };
}

interface Args extends Target {
  to: string;
  dry_run?: boolean;
}

function resultOf(workspace: Workspace, index: Index, symbol: Sym, plan: RenamePlan, applied: boolean): RenameResult {
  const moved = new Map(plan.changes.map(({ path, newPath }) => [path, applied && newPath || path]));
  const lines = new Map<string, Lines>();
  const seen = new Set<string>();
  const onNewLines = <Site extends { path: string; offset: number }>(sites: readonly Site[]) =>
    sites.flatMap((site) => {
      const line = remember(lines, site.path, () => new Lines(workspace.readText(site.path)?.text ?? "")).lineAt(
        site.offset,
      );
      const place = formatPlace({ path: site.path, line });
      return seen.has(place) ? [] : (seen.add(place), { ...site, line });
    });
  const shown = <Site extends Row & { offset: number }>(sites: Site[], limit: number) =>
    withSource(workspace, index, sites.slice(0, limit), {}, (site) => site)
      .map(({ offset: _, path, ...row }) => ({ path: moved.get(path) ?? path, ...row }));
  const [leftovers, mentions] = [onNewLines(plan.leftovers), onNewLines(plan.mentions)];
  return {
    symbol_name: qualified(symbol),
    to: plan.to,
    applied,
    definition_count: plan.family.length,
    sites: plan.sites,
    file_count: plan.changes.length,
    leftovers: leftovers.length,
    mentions: mentions.length,
    unsearched: plan.unsearched || undefined,
    file: plan.changes.map(({ path, newPath, splices }) => ({
      path: newPath ?? path,
      sites: splices.length,
      from: newPath && path,
    })),
    maybe: shown(leftovers, ROWS.maybe),
    mention: shown(mentions, ROWS.mention),
    review: plan.review.map((path) => ({ path })),
  };
}

/** The diff, below what is left over. `git apply` passes over text before the first file. */
async function dryRun(workspace: Workspace, plan: RenamePlan, data: RenameResult): Promise<Answer<RenameResult>> {
  const { diffOf } = await import("../../edit/diff.ts");
  const folder = workspace.enclosing()?.opened?.prefix;
  const diff = plan.changes.map((change) => diffOf(change, folder)).join("");
  const { symbol_name, to, sites, file_count, leftovers, mentions, outside } = data;
  const remarks = [
    `${symbol_name} to ${to}: sites=${sites} files=${file_count} leftovers=${leftovers} mentions=${mentions}` +
    (outside ? ` outside=${outside}` : ""),
    ...data.maybe.map((row) => `maybe ${formatPlace(row)} (${row.why}): ${row.text}`),
    ...data.mention.map((row) => `mention ${formatPlace(row)}: ${row.text}`),
    ...data.review.map(({ path }) => `review ${path}`),
  ];
  const notices = plan.changes.filter((change) => {
    const { source } = change;
    const isPlain = source.encoding === "utf-8"
      ? !isLossy(source.bytes, source)
      : /^\p{ASCII}*$/u.test(source.text) && source.bytes.length === source.text.length;
    const own = diffOf(change).replaceAll("\r\n", "\n");
    return !isPlain || printable(own) !== own;
  }).map(({ path }) =>
    `${path} is not plain UTF-8 text, so git apply may refuse its part; the rename itself keeps its bytes`
  );
  const document = remarks.map((line) => `# ${line}\n`).join("") + diff;
  return { tag: "rename", data: { ...data, diff: { text: diff } }, document, keepsLineEnds: true, notices };
}

/** Renames a definition. */
export function run(workspace: Workspace, args: Args): Promise<Answer<RenameResult>> {
  const rename = async (): Promise<Answer<RenameResult>> => {
    const index = await workspace.index();
    const symbol = chooseDefinition(workspace, index, args);
    const plan = await planRename(workspace, index, symbol, args.to);
    // All that reads the old text comes before the write, after which the request must not start again.
    const data = resultOf(workspace, index, symbol, plan, !args.dry_run);
    data.outside = await filesOutside(workspace, symbol) || undefined;
    if (args.dry_run) return dryRun(workspace, plan, data);
    applyChanges(workspace, plan.changes);
    return { tag: "rename", data };
  };
  return args.dry_run ? rename() : whileEditing(workspace, rename);
}
