// Finds what really changed among the paths whose stamps differ (the dirty set). It crawls again if a folder or an
// ignore file changed, and parses the files whose content no stored index has.

import type { Host } from "../host/host.ts";
import { pacer } from "../host/workers.ts";
import { namedGitFolder } from "../ingest/git_folder.ts";
import type { Facts, Job, Outcome } from "../ingest/outcome.ts";
import { distrust, hashAt, quietStat, STAMP_NOTE, STAMP_WIDTH, stampOf } from "../ingest/stamp.ts";
import { isSearchable } from "../languages/other.ts";
import { languageOfPath } from "../languages/registry.ts";
import { inMemory, packTexts, type Section, whole } from "../store/sections.ts";
import type { View } from "../store/view.ts";
import { type Candidates, nearestIndex } from "./nearest_index.ts";
import { locationOf } from "./roots.ts";
import { type DirtySet, Scan, STATES, type Watched } from "./scan.ts";
import type { RequestOptions, Root, WorkspaceOptions } from "./workspace.ts";

export interface WorkspaceContext {
  readonly host: Host;
  readonly roots: readonly Root[];
  readonly options: WorkspaceOptions;
  notice(message: string): void;
}

export interface IndexRequest extends RequestOptions {
  /** See `Workspace.index`. */
  meanwhile?: () => Promise<unknown> | undefined;
}

export interface Rescan {
  readonly scan: Scan;
  /** The index to update. */
  readonly start: View | undefined;
  /** How many files were parsed. */
  readonly parsed: number;
  /** The work that the request's `meanwhile` has started on a core. */
  readonly beside: Promise<unknown> | undefined;
  /** The facts of the files that `start` lacks. */
  readonly fresh: Map<string, Facts>;
  /** The paths that the index should hold, in order. */
  readonly indexed: readonly string[];
  /** Whether the scan differs from the one before. */
  readonly rescanned: boolean;
}

interface Listed {
  controls: Watched;
  sources: readonly string[];
  listed: Section;
}

async function crawlRoots({ host, roots, options }: WorkspaceContext, now: number): Promise<Listed> {
  const { crawl } = await import("../ingest/crawl.ts");
  const paths: string[] = [];
  const controls = new Map<string, number[]>();
  for (const { path, label } of roots) {
    const crawled = crawl(host.reader, path, options.exclude ?? [], now, namedGitFolder(host, path));
    for (const found of [...crawled.paths, ...crawled.unreadable]) paths.push(label ? `${label}/${found}` : found);
    for (const [location, stamp] of crawled.controls) controls.set(location, stamp);
  }
  paths.sort();
  return {
    controls: { names: [...controls.keys()], stamps: Float64Array.from([...controls.values()].flat()) },
    sources: paths.filter((path) => !path.endsWith("/") && (languageOfPath(path) || isSearchable(path))),
    listed: packTexts(paths),
  };
}

/** The old listing with new stamps; undefined if the content of a dirty folder, ignore file or git index changed. */
function restamp(host: Host, scan: Scan, rows: readonly number[], now: number): Listed | undefined {
  const { names } = scan.controls;
  const stamps = scan.controls.stamps.slice();
  for (const row of rows) {
    const stat = quietStat(host.reader, names[row]);
    const hash = hashAt(host.reader, names[row], stat);
    if (hash !== stamps[row * STAMP_WIDTH + STAMP_NOTE]) return undefined;
    stamps.set(stampOf(stat, now, hash), row * STAMP_WIDTH);
  }
  // The old head may be closed before the listing is read.
  return { controls: { names, stamps }, sources: scan.sources.names, listed: inMemory(whole(scan.listed)) };
}

/** How many threads an update may keep busy. */
export function threadsOf({ host, options }: WorkspaceContext): number {
  return options.workers ?? Math.min(host.cores, 12);
}

async function ingest(
  context: WorkspaceContext,
  jobs: readonly Job[],
  request: RequestOptions & { meanwhile: () => void },
): Promise<Map<string, Outcome>> {
  if (jobs.length === 0) return new Map();
  const { ingestAll } = await import("../ingest/pool.ts");
  // A file that is parsed is then resolved, which counts as a second step.
  const onProgress = (done: number, total: number) => request.onProgress?.(done, total * 2, "parsing");
  return ingestAll(context.host.reader, jobs, { ...request, onProgress, workers: threadsOf(context) });
}

function sameNumbers(a: Float64Array, b: Float64Array): boolean {
  return a.length === b.length && a.every((value, i) => value === b[i]);
}

/** Compares the tree with an index, whose scan may be unknown, as an artifact's is. If they differ, `candidates` is asked for other indexes. */
export async function rescan(
  context: WorkspaceContext,
  index: View | undefined,
  last: { scan: Scan; dirtySet: DirtySet } | undefined,
  request: IndexRequest,
  candidates: (jobs: readonly Job[]) => Candidates,
): Promise<Rescan> {
  const { host, roots } = context;
  const now = host.now();
  const kept = last && restamp(host, last.scan, last.dirtySet.controls, now);
  const { controls, sources, listed } = kept ?? await crawlRoots(context, now);
  const dirty = new Set(last?.dirtySet.sources);
  const stamps = kept ? last.scan.sources.stamps.slice() : new Float64Array(sources.length * STAMP_WIDTH);
  const pause = pacer(request.signal);
  let jobs: (Job & { row: number; stamp: number[] })[] = [];
  for (const row of kept ? dirty : sources.keys()) {
    const path = sources[row];
    const old = last?.scan.rowOf(path) ?? -1;
    if (last && old >= 0 && !dirty.has(old)) {
      stamps.set(last.scan.sources.stamps.subarray(old * STAMP_WIDTH, (old + 1) * STAMP_WIDTH), row * STAMP_WIDTH);
      continue;
    }
    await pause();
    const location = locationOf(roots, path);
    const stat = quietStat(host.reader, location);
    const known = index?.fileAt(path);
    let state: typeof STATES[number] = "indexed";
    if (stat?.kind !== "file") {
      state = !stat && path.includes("\ufffd") && languageOfPath(path) ? "bad-name" : "foreign";
    }
    const stamp = stampOf(stat, now, STATES.indexOf(state));
    stamps.set(stamp, row * STAMP_WIDTH);
    if (stat?.kind !== "file" || (known?.bytes === stat.size && known.hash === hashAt(host.reader, location, stat))) {
      continue;
    }
    jobs.push({ path, location, size: stat.size, encoding: context.options.encoding, row, stamp });
  }
  const indexed = () => sources.filter((_, row) => stamps[row * STAMP_WIDTH + STAMP_NOTE] === 0);
  const paths = indexed();
  const differs = jobs.length > 0 || paths.length !== index?.fileCount;
  const nearest = differs ? nearestIndex(host.reader, index, paths, jobs, candidates(jobs)) : undefined;
  jobs = jobs.filter(({ path }) => nearest!.unknown.has(path));
  let beside: Rescan["beside"];
  const meanwhile = () => void (beside = request.meanwhile?.());
  const outcomes = await ingest(context, jobs, { ...request, meanwhile });
  const fresh = nearest?.borrowed ?? new Map<string, Facts>();
  for (const { path, row, stamp } of jobs) {
    const outcome = outcomes.get(path)!;
    if (!("skipped" in outcome)) {
      fresh.set(path, outcome);
      continue;
    }
    const skipped = stamp.with(STAMP_NOTE, STATES.indexOf(outcome.skipped));
    // These failures may be transient, so the next call tries the file again.
    const transient = outcome.skipped === "crashed" || outcome.skipped === "unreadable";
    stamps.set(transient ? distrust(skipped) : skipped, row * STAMP_WIDTH);
    if (outcome.skipped === "crashed") context.notice(`${path} is left out: its parser failed (${outcome.cause})`);
  }
  return {
    scan: new Scan(controls, { names: sources, stamps }, listed),
    start: nearest?.view ?? index,
    parsed: jobs.length,
    beside,
    fresh,
    indexed: indexed(),
    rescanned: !kept || !sameNumbers(stamps, last.scan.sources.stamps) ||
      !sameNumbers(controls.stamps, last.scan.controls.stamps),
  };
}
