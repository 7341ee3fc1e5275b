// Reads a store's folders (decisions, candidates and rejected), and works out each decision's status.

import { hashContent } from "../base/hash.ts";
import { nearest } from "../base/nearest.ts";
import { compareText, partitionPoint } from "../base/order.ts";
import { join } from "../base/path.ts";
import { Refusal } from "../base/refusal.ts";
import type { Index } from "../store/index.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { ParsedDecision } from "./decision_file.ts";
import { type Decision, type Problem, type Shelf, SHELVES, type Status, type Store } from "./decision.ts";
import { kindAt } from "./files.ts";
import { type Brief, pack, Unpacked } from "./packed.ts";
import { parseCached, type Parser } from "./parse_cache.ts";

export interface Catalog {
  /** By store, shelf and id. */
  decisions: Decision[];
  /** Files that look like decisions and cannot be served. */
  errors: Problem[];
  /** Flaws in decisions that were read all the same. */
  warnings: Problem[];
}

const NOT_FOLLOWED = { line: 1, why: "a link, which is not followed" };

/** Whether a file on a shelf may be a decision. */
function isDecisionName(name: string): boolean {
  return /\.md$/i.test(name) && !/^(?:index|log)\.md$|^\./i.test(name);
}

/** Identifies a file's text, whatever its encoding and line endings. */
export function fingerprint(text: string): number {
  return hashContent(new TextEncoder().encode(text.replace(/\r\n?/g, "\n").trimEnd()));
}

type Summary = Omit<ParsedDecision, "content"> & { brief?: Brief; print: number };

async function parser(): Promise<Parser<Summary>> {
  const { parseDecision } = await import("./decision_file.ts");
  return {
    parse(text) {
      const { content, ...flaws } = parseDecision(text);
      const packed = content && pack(content);
      return { value: { ...flaws, brief: packed?.brief, print: fingerprint(text) }, bulk: packed?.bulk };
    },
    unread: (flaw) => ({ errors: [flaw], print: 0 }),
  };
}

/** The hashes of the indexed files under a folder, by their paths from it. */
function hashesUnder(index: Index, folder: string): Map<string, number> {
  const prefix = `${folder}/`;
  const hashes = new Map<string, number>();
  for (let n = partitionPoint(index.fileCount, (i) => index.file(i).path < prefix); n < index.fileCount; n++) {
    const { path, hash } = index.file(n);
    if (!path.startsWith(prefix)) break;
    hashes.set(path.slice(prefix.length), hash);
  }
  return hashes;
}

/** A file's `status` field can demote it, but only its folder can make it canonical. */
function statusOf(shelf: Shelf, { status }: Brief): Status {
  if (shelf === "rejected") return shelf;
  return status && status !== "canonical" ? status : shelf === "decisions" ? "canonical" : "candidate";
}

async function readShelf(
  workspace: Workspace,
  store: Store,
  shelf: Shelf,
  catalog: Catalog,
  index?: Index,
): Promise<Decision[]> {
  const folder = join(store.folder, shelf);
  const kind = kindAt(workspace, folder);
  if (kind === "other") catalog.errors.push({ path: folder, ...NOT_FOLLOWED });
  if (kind !== "folder") return [];
  const names: string[] = [];
  const links: string[] = [];
  for (const entry of workspace.host.reader.list(workspace.locate(folder)) ?? []) {
    if (isDecisionName(entry.name)) (entry.kind === "link" ? links : names).push(entry.name);
  }
  for (const name of links.sort()) catalog.errors.push({ path: `${folder}/${name}`, ...NOT_FOLLOWED });

  const decisions: Decision[] = [];
  const batch = { kind: "decisions", folder, names: names.sort(), hashes: index && hashesUnder(index, folder) };
  for (const { name, value, bulk } of await parseCached(workspace, batch, parser)) {
    const path = `${folder}/${name}`;
    const { brief, errors, warnings, print } = value;
    if (errors) catalog.errors.push(...errors.map((flaw) => ({ path, ...flaw })));
    if (warnings) catalog.warnings.push(...warnings.map((flaw) => ({ path, ...flaw })));
    if (!brief || !bulk) continue;
    const content = new Unpacked(brief, bulk);
    decisions.push({ id: name.slice(0, -3), path, store, shelf, status: statusOf(shelf, brief), print, content });
  }
  return decisions;
}

/**
 * The decisions on some shelves of some stores, as they are on disk now. A request that only reads may pass its index,
 * which has just checked the same files.
 */
export async function readCatalog(
  workspace: Workspace,
  stores: readonly Store[],
  shelves: readonly Shelf[] = SHELVES,
  index?: Index,
): Promise<Catalog> {
  const catalog: Catalog = { decisions: [], errors: [], warnings: [] };
  for (const store of stores) {
    for (const shelf of shelves) {
      const decisions = await readShelf(workspace, store, shelf, catalog, index);
      // A candidate's `supersedes` is only a proposal.
      const replaced = new Set(
        decisions.filter(({ status, content }) => content.supersedes.length > 0 && status !== "candidate")
          .flatMap(({ id, content }) => content.supersedes.filter((old) => old !== id)),
      );
      for (const decision of decisions) {
        if (decision.status === "canonical" && replaced.has(decision.id)) decision.status = "superseded";
        catalog.decisions.push(decision);
      }
    }
  }
  return catalog;
}

/**
 * The one decision that an id or a path names. Where it names several, those that `prefer` holds for are tried first.
 */
export function findDecision(catalog: Catalog, name: string, prefer: (decision: Decision) => boolean): Decision {
  const wanted = name.trim().replace(/^\.\//, "").replace(/\.md$/i, "");
  const named = catalog.decisions.filter(({ id, path }) => id === wanted || path.slice(0, -3) === wanted);
  const found = named.some(prefer) ? named.filter(prefer) : named;
  if (found.length === 1) return found[0];
  if (found.length > 1) {
    const retry = found.map(({ path }) => path).sort(compareText);
    throw new Refusal("ambiguous", `several decisions are named ${name}; give its path`, { retry });
  }
  const broken = catalog.errors.find(({ path }) => `/${path}`.endsWith(`/${wanted}.md`));
  if (broken) throw new Refusal("failed", `${broken.path}:${broken.line}: ${broken.why}`);
  const retry = nearest(wanted, catalog.decisions.map(({ id }) => id));
  throw new Refusal("not-found", `no decision is named ${name}`, { retry });
}
