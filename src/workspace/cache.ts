// One workspace's folder in the user's cache: an immutable base, a head that names it and holds the delta and the scan,
// and small derived files. Renaming a new head into place publishes an update.

import { fnv1a64 } from "../base/hash.ts";
import { isAbsolute, join, resolve, slashed } from "../base/path.ts";
import { programStamp } from "../host/assets.ts";
import type { Host, OpenFile } from "../host/host.ts";
import { namedGitFolder } from "../ingest/git_folder.ts";
import { Overlay } from "../store/overlay.ts";
import {
  bytesOf,
  Damaged,
  encodeSections,
  inMemory,
  openSections,
  packTexts,
  required,
  type Section,
  type Sections,
  unpackTexts,
  whole,
} from "../store/sections.ts";
import { Segment } from "../store/segment.ts";
import { View } from "../store/view.ts";
import { Scan } from "./scan.ts";
import type { Root, WorkspaceOptions } from "./workspace.ts";

/** An index, and the state of the tree that it describes. */
export interface Snapshot {
  readonly view: View;
  readonly scan: Scan;
}

/** The folder that holds every workspace's cache, by the conventions of the system. */
export function cacheHome(host: Host): string | undefined {
  const variable = (name: string) => slashed(host.env(name) ?? "", host.windows);
  if (variable("RIPWIRE_CACHE_DIR")) return resolve(host.cwd(), variable("RIPWIRE_CACHE_DIR"));
  const home = variable("HOME") && join(variable("HOME"), ".cache");
  const folder = [variable("XDG_CACHE_HOME"), host.windows ? variable("LOCALAPPDATA") : "", home].find(isAbsolute);
  return folder && join(folder, "ripwire");
}

/** The name of a workspace's folder in the cache. */
export function cacheName(host: Host, roots: readonly Root[], { exclude = [], encoding }: WorkspaceOptions): string {
  const places = roots.map(({ path }) => [path, namedGitFolder(host, path)]);
  return fnv1a64(JSON.stringify([places, exclude, encoding]));
}

const HEAD = "head";
const DERIVED = "derived-";

export class Cache {
  readonly folder: string;
  readonly #host: Host;
  /** The files that the current snapshot reads from. */
  #open: OpenFile[] = [];
  #base: { name: string; segment: Segment } | undefined;
  #token: string | undefined;

  constructor(host: Host, folder: string) {
    this.#host = host;
    this.folder = folder;
  }

  #sections(name: string, opened: OpenFile[]): Sections {
    const file = this.#host.reader.open(join(this.folder, name));
    if (!file) throw new Damaged(`${name} is missing`);
    opened.push(file);
    return openSections(programStamp(), file);
  }

  /** The published snapshot; undefined when there is none that can be used, or it is the one already loaded. */
  load(): Snapshot | undefined {
    const opened: OpenFile[] = [];
    try {
      const head = this.#sections(HEAD, opened);
      const [name, token] = unpackTexts(required(head, "base"));
      if (token === this.#token) return undefined;
      const segment = new Segment(this.#sections(name, opened));
      const order = head.get("order");
      const delta = order && { segment: new Segment(head), order: whole(order), moves: whole(required(head, "moves")) };
      const scan = Scan.from(head);
      const view = new View(new Overlay(segment, delta), scan);
      this.close();
      this.#open = opened.splice(0);
      this.#base = { name, segment };
      this.#token = token;
      return { view, scan };
    } catch {
      return undefined;
    } finally {
      for (const file of opened) file.close();
    }
  }

  /** Publishes a snapshot. The caller holds the folder's lock. */
  save({ view: { overlay }, scan }: Snapshot): void {
    const { reader, writer } = this.#host;
    const token = Math.random().toString(36).slice(2);
    let base = this.#base;
    if (base?.segment !== overlay.base || !reader.stat(join(this.folder, base.name))) {
      base = { name: `base-${token}`, segment: overlay.base };
      this.#write(base.name, overlay.base.sections);
    }
    const head = new Map<string, Section>(overlay.delta?.sections);
    if (overlay.delta) head.set("order", inMemory(overlay.order)).set("moves", inMemory(overlay.moves));
    this.#write(HEAD, new Map([...head, ...scan.sections(), ["base", packTexts([base.name, token])]]));
    this.#token = token;
    if (base === this.#base) return;
    this.#base = base;
    for (const { name } of reader.list(this.folder) ?? []) {
      // Whoever still reads an old base holds it open. Temporary files this old were left by killed processes.
      const abandoned = name.endsWith(".tmp") &&
        this.#host.now() - (reader.stat(join(this.folder, name))?.mtime ?? 0) > 60_000;
      if (abandoned || (name.startsWith("base-") && name !== base.name)) writer.remove(join(this.folder, name));
    }
  }

  #write(name: string, sections: Sections): void {
    this.#host.writer.write(join(this.folder, name), encodeSections(programStamp(), sections), { disposable: true });
  }

  /** Makes the folder, so that it can be locked. */
  create(roots: readonly Root[]): void {
    if (this.#host.reader.stat(this.folder)) return;
    const text = roots.map((root) => `${root.path}\n`).join("");
    this.#host.writer.write(join(this.folder, "roots"), new TextEncoder().encode(text), { disposable: true });
  }

  readDerived(name: string): Uint8Array | undefined {
    const opened: OpenFile[] = [];
    try {
      const sections = this.#sections(DERIVED + encodeURIComponent(name), opened);
      return bytesOf(whole(required(sections, "bytes"))).subarray(0, required(sections, "length").word(0));
    } catch {
      return undefined;
    } finally {
      opened[0]?.close();
    }
  }

  writeDerived(name: string, bytes: Uint8Array): void {
    const words = new Int32Array(Math.ceil(bytes.length / 4));
    bytesOf(words).set(bytes);
    const sections = new Map([["length", inMemory(Int32Array.of(bytes.length))], ["bytes", inMemory(words)]]);
    this.#write(DERIVED + encodeURIComponent(name), sections);
  }

  derivedNames(): string[] {
    const names = (this.#host.reader.list(this.folder) ?? []).map(({ name }) => name);
    return names.filter((name) => name.startsWith(DERIVED)).map((name) =>
      decodeURIComponent(name.slice(DERIVED.length))
    ).sort();
  }

  close(): void {
    for (const file of this.#open.splice(0)) file.close();
    this.#base = this.#token = undefined;
  }
}
