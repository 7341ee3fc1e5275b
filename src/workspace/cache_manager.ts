// Decides which folder holds a workspace's cache, and keeps its derived files: in memory when no folder can.

import { join } from "../base/path.ts";
import { messageOf } from "../base/refusal.ts";
import { quietStat } from "../ingest/stamp.ts";
import { Cache } from "./cache.ts";
import { cacheHome, cacheName, claimHome, probe, temporaryHome } from "./cache_home.ts";
import { createCache } from "./relatives.ts";
import type { WorkspaceContext } from "./rescan.ts";
import type { DerivedStore } from "./workspace.ts";

export class CacheManager implements DerivedStore {
  cache: Cache | undefined;
  /** The user's cache home, and then the temporary one once that is in use. */
  readonly homes: string[] = [];
  readonly #context: WorkspaceContext;
  /** Derived files that the cache could not take. */
  readonly #unsaved = new Map<string, Uint8Array>();
  #warned = false;

  constructor(context: WorkspaceContext) {
    this.#context = context;
    const { host, roots, options } = context;
    const home = options.cache === false ? undefined : cacheHome(host);
    if (!home) return;
    const name = cacheName(host, roots, options);
    this.homes.push(home);
    this.cache = new Cache(host, join(home, name));
    // Only a workspace that has fallen back before pays for a test of the home.
    if (!quietStat(host.reader, join(temporaryHome(host, home), name))) return;
    try {
      probe(host, home);
    } catch {
      this.#fallBack();
    }
  }

  /** Moves to the temporary home. False when that is in use already, or cannot be. */
  #fallBack(): boolean {
    if (this.homes.length !== 1) return false;
    const { host, roots, options } = this.#context;
    const home = temporaryHome(host, this.homes[0]);
    try {
      claimHome(host, home);
    } catch {
      return false;
    }
    this.homes.push(home);
    this.cache = new Cache(host, join(home, cacheName(host, roots, options)), this.cache);
    return true;
  }

  warn(cause: string): void {
    if (!this.#warned) this.#context.notice(`the index is not kept, so every run builds it again: ${cause}`);
    this.#warned = true;
  }

  /** Writes to the cache, in the temporary home if need be. Says why when that fails too, and gives false. */
  tryWrite(write: (cache: Cache) => void): boolean {
    if (!this.cache) return false;
    try {
      createCache(this.#context, this.homes, this.cache);
      write(this.cache);
      return true;
    } catch (error) {
      if (this.#fallBack()) return this.tryWrite(write);
      this.warn(messageOf(error));
      return false;
    }
  }

  /** Makes the folder if it is missing, since it then takes its relatives' derived files. */
  #populated(): Cache | undefined {
    if (this.cache && !this.#warned && !quietStat(this.#context.host.reader, this.cache.folder)) {
      this.tryWrite(() => {});
    }
    return this.cache;
  }

  read(name: string): Uint8Array | undefined {
    return this.#unsaved.get(name) ?? this.cache?.readDerived(name) ?? this.#populated()?.readDerived(name);
  }

  write(name: string, bytes: Uint8Array): void {
    this.#unsaved.delete(name);
    if (!this.tryWrite((cache) => cache.writeDerived(name, bytes))) this.#unsaved.set(name, bytes);
  }

  names(): string[] {
    return [...new Set([...this.#unsaved.keys(), ...this.cache?.derivedNames() ?? []])].sort();
  }
}
