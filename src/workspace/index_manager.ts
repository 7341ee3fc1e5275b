// Keeps a workspace's index up to date with the tree, on disk when it can and in memory when it cannot.

import { join } from "../base/path.ts";
import { messageOf } from "../base/refusal.ts";
import type { Job } from "../ingest/outcome.ts";
import type { View } from "../store/view.ts";
import { HEAD } from "./cache.ts";
import { probe } from "./cache_home.ts";
import { CacheManager } from "./cache_manager.ts";
import { branchOf, markerOf, relativesOf } from "./relatives.ts";
import type { DirtySet } from "./scan.ts";
import type { IndexRequest, WorkspaceContext } from "./rescan.ts";
import { openSnapshot, type Snapshot, type StoredSnapshot } from "./snapshot.ts";

/** Fewer changed files than this, on the same branch, are an edit, which no other worktree is likely to have. */
const EDIT_FILES = 4;

export class IndexManager {
  readonly store: CacheManager;
  snapshot: Snapshot | undefined;
  readonly #context: WorkspaceContext;
  /** What is on disk proved damaged, and stays unread until it is replaced. */
  #distrusted = false;

  constructor(context: WorkspaceContext) {
    this.#context = context;
    this.store = new CacheManager(context);
  }

  #load(): boolean {
    const loaded = this.#distrusted ? undefined : this.store.cache?.load();
    if (loaded) this.snapshot = loaded;
    return loaded !== undefined;
  }

  #dirtySet(): DirtySet | undefined {
    return this.snapshot?.scan.dirtySet(this.#context.host.reader, this.#context.roots);
  }

  /** The index of the tree as it is now. */
  async current(request: IndexRequest): Promise<View> {
    const { store } = this;
    const { host, options } = this.#context;
    if (!this.snapshot) this.#load();
    const dirtySet = this.#dirtySet();
    if (dirtySet?.controls.length === 0 && dirtySet.sources.length === 0) return this.snapshot!.view;
    if (!store.cache && options.cache !== false) {
      store.warn("no cache folder is known; set RIPWIRE_CACHE_DIR and allow --allow-env");
    }
    let locked = false;
    try {
      // Whoever held the lock may have done the work.
      const refresh = () => (locked = true, this.#refresh(this.#load() ? this.#dirtySet() : dirtySet, request, true));
      if (store.tryWrite(({ folder }) => probe(host, folder))) {
        return await host.writer.locked(store.cache!.folder, refresh);
      }
    } catch (error) {
      if (locked) throw error;
      store.warn(messageOf(error));
    }
    return this.#refresh(dirtySet, request, false);
  }

  /** The stored indexes that may be nearer to the tree than the current one is. */
  #others(jobs: readonly Job[], branch: string): (StoredSnapshot & { prefix: string })[] {
    const context = this.#context;
    const { cache, homes } = this.store;
    if (!cache || this.#distrusted) return [];
    const isEdit = jobs.length < EDIT_FILES && branch === cache.branch;
    const prefix = markerOf(context)?.prefix ?? "";
    const formers = cache.formers().filter((former) => !isEdit || former.branch === branch)
      .map(({ name }) => ({ path: join(cache.folder, name), prefix }));
    const relatives = (isEdit ? [] : relativesOf(context, homes, cache.folder))
      .map(({ folder, prefix }) => ({ path: join(folder, HEAD), prefix }));
    return [...formers, ...relatives].flatMap(({ path, prefix }) => {
      const stored = openSnapshot(context.host.reader, path);
      return stored ? { ...stored, prefix } : [];
    });
  }

  async #refresh(dirtySet: DirtySet | undefined, request: IndexRequest, saves: boolean): Promise<View> {
    const context = this.#context;
    const { store, snapshot } = this;
    const [{ rescan }, { pacer }] = await Promise.all([import("./rescan.ts"), import("../host/workers.ts")]);
    let view = snapshot?.view;
    if (!view && typeof context.options.cache === "string" && !this.#distrusted) {
      view = (await import("./artifact.ts")).adoptArtifact(context, context.options.cache, store);
    }
    const branch = branchOf(context);
    const others = new Set<StoredSnapshot & { prefix: string }>();
    try {
      const last = snapshot && dirtySet && { scan: snapshot.scan, dirtySet };
      const changes = await rescan(context, view, last, request, (jobs) => {
        for (const other of this.#others(jobs, branch)) others.add(other);
        return { prefix: markerOf(context)?.prefix ?? "", others: [...others] };
      });
      const { start, scan } = changes;
      const isWhole = start && changes.fresh.size === 0 && changes.indexed.length === start.fileCount;
      view = isWhole ? start : await (await import("./update.ts")).update(context, start, changes, request);
      view.listing = scan;
      this.snapshot = { view, scan };
      for (const other of others) if (other.view === start && others.delete(other)) store.cache!.adopt(other);
      const pause = pacer(request.signal);
      if (saves && (view !== snapshot?.view || changes.rescanned)) await this.#save(snapshot?.view, branch);
      await pause();
      return view;
    } finally {
      for (const other of others) other.close();
    }
  }

  async #save(before: View | undefined, branch: string): Promise<void> {
    const { store } = this;
    const { view } = this.snapshot!;
    const saved = store.tryWrite((cache) => {
      if (this.#distrusted) cache.dropFormers();
      else if (view !== before || branch !== cache.branch) cache.keepHead();
      cache.save(this.snapshot!, branch);
    });
    if (!saved) return;
    this.#distrusted = false;
    if (view.overlay.base === before?.overlay.base) return;
    try {
      (await import("./evict.ts")).evict(this.#context.host, store.cache!.folder);
    } catch (error) {
      this.#context.notice(`the cache could not be held under its cap: ${messageOf(error)}`);
    }
  }

  /** Forgets a damaged index, so that the next call builds a new one. */
  discard(): void {
    this.close();
    this.#distrusted = true;
  }

  close(): void {
    this.snapshot = undefined;
    this.store.cache?.close();
  }
}
