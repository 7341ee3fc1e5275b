// Keeps a workspace's index up to date with the tree, on disk when it can and in memory when it cannot.

import { join } from "../base/path.ts";
import { messageOf } from "../base/refusal.ts";
import type { View } from "../store/view.ts";
import { Cache, cacheHome, cacheName, type Snapshot } from "./cache.ts";
import type { DirtySet } from "./scan.ts";
import type { IndexRequest, WorkspaceContext } from "./rescan.ts";
import type { DerivedStore } from "./workspace.ts";

export class IndexManager implements DerivedStore {
  readonly cache: Cache | undefined;
  snapshot: Snapshot | undefined;
  readonly #context: WorkspaceContext;
  /** Derived files that the cache could not take. */
  readonly #unsaved = new Map<string, Uint8Array>();
  /** What is on disk proved damaged, and stays unread until it is replaced. */
  #distrusted = false;
  #warned = false;

  constructor(context: WorkspaceContext) {
    this.#context = context;
    const { host, roots, options } = context;
    const home = options.cache === false ? undefined : cacheHome(host);
    this.cache = home ? new Cache(host, join(home, cacheName(host, roots, options))) : undefined;
  }

  #warn(cause: string): void {
    if (!this.#warned) this.#context.notice(`the index is not kept, so every run builds it again: ${cause}`);
    this.#warned = true;
  }

  #load(): boolean {
    const loaded = this.#distrusted ? undefined : this.cache?.load();
    if (loaded) this.snapshot = loaded;
    return loaded !== undefined;
  }

  #dirtySet(): DirtySet | undefined {
    return this.snapshot?.scan.dirtySet(this.#context.host.reader, this.#context.roots);
  }

  /** The index of the tree as it is now. */
  async current(request: IndexRequest): Promise<View> {
    const { cache } = this;
    const { host, roots, options } = this.#context;
    if (!this.snapshot) this.#load();
    const dirtySet = this.#dirtySet();
    if (dirtySet?.controls.length === 0 && dirtySet.sources.length === 0) return this.snapshot!.view;
    if (!cache && options.cache !== false) {
      this.#warn("no cache folder is known; set RIPWIRE_CACHE_DIR and allow --allow-env");
    }
    let locked = false;
    try {
      cache?.create(roots);
      // Whoever held the lock may have done the work.
      const refresh = () => (locked = true, this.#refresh(this.#load() ? this.#dirtySet() : dirtySet, request, cache));
      if (cache) return await host.writer.locked(cache.folder, refresh);
    } catch (error) {
      if (locked) throw error;
      this.#warn(messageOf(error));
    }
    return this.#refresh(dirtySet, request, undefined);
  }

  async #refresh(dirtySet: DirtySet | undefined, request: IndexRequest, cache: Cache | undefined): Promise<View> {
    const context = this.#context;
    const { rescan } = await import("./rescan.ts");
    let view = this.snapshot?.view;
    if (!view && typeof context.options.cache === "string" && !this.#distrusted) {
      view = (await import("./artifact.ts")).adoptArtifact(context, context.options.cache, this);
    }
    const base = this.snapshot?.view.overlay.base;
    const changes = await rescan(
      context,
      view,
      this.snapshot && dirtySet && { scan: this.snapshot.scan, dirtySet },
      request,
    );
    const changed = !view || changes.fresh.size > 0 || changes.indexed.length !== view.fileCount;
    if (!view || changed) view = await (await import("./update.ts")).update(context, view, changes);
    view.listing = changes.scan;
    this.snapshot = { view, scan: changes.scan };
    if (!cache || !(changed || changes.rescanned)) return view;
    try {
      cache.save(this.snapshot);
      this.#distrusted = false;
      if (view.overlay.base !== base) (await import("./evict.ts")).evict(context.host, cache.folder);
    } catch (error) {
      this.#warn(messageOf(error));
    }
    return view;
  }

  /** Forgets a damaged index, so that the next call builds a new one. */
  discard(): void {
    this.close();
    this.#distrusted = true;
  }

  read(name: string): Uint8Array | undefined {
    return this.#unsaved.get(name) ?? this.cache?.readDerived(name);
  }

  write(name: string, bytes: Uint8Array): void {
    this.#unsaved.delete(name);
    try {
      this.cache?.create(this.#context.roots);
      this.cache?.writeDerived(name, bytes);
      if (this.cache) return;
    } catch (error) {
      this.#warn(messageOf(error));
    }
    this.#unsaved.set(name, bytes.slice());
  }

  names(): string[] {
    return [...new Set([...this.#unsaved.keys(), ...this.cache?.derivedNames() ?? []])].sort();
  }

  close(): void {
    this.snapshot = undefined;
    this.cache?.close();
  }
}
