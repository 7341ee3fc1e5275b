// One workspace's folder in the cache: immutable bases, a head that names one and holds the delta and the scan, the
// former heads of a few branches, and small derived files. Renaming a new head into place publishes an update.

import { join } from "../base/path.ts";
import { programStamp } from "../host/assets.ts";
import type { Host, OpenFile } from "../host/host.ts";
import {
  bytesOf,
  encodeSections,
  inMemory,
  joined,
  packTexts,
  required,
  type Section,
  type Sections,
  whole,
} from "../store/sections.ts";
import type { Segment } from "../store/segment.ts";
import { type HeadLabel, openSnapshot, sectionsAt, type Snapshot, type StoredSnapshot } from "./snapshot.ts";

export const HEAD = "head";
export const DERIVED = "derived-";
/** A former head is named after its branch and its base. */
const FORMER = /^former-(\w+)-(base-\w+)$/;
const MOST_FORMERS = 4;

export class Cache {
  readonly folder: string;
  readonly #host: Host;
  /** What the current snapshot reads from. It may lie in another workspace's folder. */
  #source: StoredSnapshot | undefined;
  /** The current base, and where a file of it is. */
  #base: { segment: Segment; folder: string; name: string } | undefined;
  /** The head that was last read from this folder or written to it. */
  #published: HeadLabel | undefined;

  /** Takes over what `previous`, a cache that could not be written, has open. */
  constructor(host: Host, folder: string, previous?: Cache) {
    this.#host = host;
    this.folder = folder;
    if (previous) [this.#source, this.#base] = [previous.#source, previous.#base];
  }

  /** The branch of the published snapshot. */
  get branch(): string | undefined {
    return this.#published?.branch;
  }

  /** The published snapshot; undefined when there is none that can be used, or it is the one already loaded. */
  load(): Snapshot | undefined {
    const stored = openSnapshot(this.#host.reader, join(this.folder, HEAD), this.#published?.token);
    if (!stored) return undefined;
    this.adopt(stored);
    this.#published = stored.label;
    return stored;
  }

  /** Makes a snapshot the one that the next is built on, and closes it in due course. */
  adopt(stored: StoredSnapshot): void {
    this.#source?.close();
    this.#source = stored;
    this.#base = { segment: stored.view.overlay.base, folder: stored.folder, name: stored.label.base };
  }

  #names(): string[] {
    return (this.#host.reader.list(this.folder) ?? []).map(({ name }) => name);
  }

  #age(name: string): number {
    return this.#host.now() - (this.#host.reader.stat(join(this.folder, name))?.mtime ?? 0);
  }

  /** The heads that this one replaced, newest first. */
  formers(): { name: string; branch: string; base: string }[] {
    return this.#names().flatMap((name) => {
      const [, branch, base] = FORMER.exec(name) ?? [];
      return base ? { name, branch, base, age: this.#age(name) } : [];
    }).sort((a, b) => a.age - b.age);
  }

  /** Gives a file another name in this folder. False when it has gone meanwhile, or cannot be copied. */
  share(from: string, name: string): boolean {
    try {
      this.#host.writer.share(from, join(this.folder, name));
      return true;
    } catch {
      return false;
    }
  }

  /** Publishes a snapshot. The caller holds the folder's lock. */
  save({ view: { overlay }, scan }: Snapshot, branch: string): void {
    const token = Math.random().toString(36).slice(2);
    const known = this.#base?.segment === overlay.base ? this.#base : undefined;
    const isShared = known &&
      (this.#host.reader.stat(join(this.folder, known.name)) || this.share(join(known.folder, known.name), known.name));
    const base = isShared ? known.name : `base-${token}`;
    if (!isShared) this.#write(base, overlay.base.sections);
    this.#base = { segment: overlay.base, folder: this.folder, name: base };

    const head = new Map<string, Section>(overlay.delta?.sections);
    if (overlay.delta) head.set("order", inMemory(overlay.order)).set("moves", inMemory(overlay.moves));
    this.#write(HEAD, new Map([...head, ...scan.sections(), ["base", packTexts([base, token, branch])]]));
    this.#published = { base, token, branch };
    this.#prune(base);
  }

  /** Keeps the published head as the former one of its branch, so that going back to it resolves nothing. */
  keepHead(): void {
    if (!this.#published) return;
    const { branch, base } = this.#published;
    for (const former of this.formers()) {
      if (former.branch === branch) this.#host.writer.remove(join(this.folder, former.name));
    }
    this.share(join(this.folder, HEAD), `former-${branch}-${base}`);
  }

  /** Removes the former heads, when one of them may be damaged. */
  dropFormers(): void {
    for (const { name } of this.formers()) this.#host.writer.remove(join(this.folder, name));
  }

  #prune(base: string): void {
    const kept = new Set([base, ...this.formers().slice(0, MOST_FORMERS).flatMap(({ name, base }) => [name, base])]);
    for (const name of this.#names()) {
      // Whoever still reads an old base holds it open. Temporary files this old were left by killed processes.
      const unused = name.endsWith(".tmp")
        ? this.#age(name) > 60_000
        : /^(?:base|former)-/.test(name) && !kept.has(name);
      if (unused) this.#host.writer.remove(join(this.folder, name));
    }
  }

  #write(name: string, sections: Sections): void {
    this.#host.writer.write(join(this.folder, name), encodeSections(programStamp(), sections), { disposable: true });
  }

  writeText(name: string, text: string): void {
    this.#host.writer.write(join(this.folder, name), new TextEncoder().encode(text), { disposable: true });
  }

  readDerived(name: string): Uint8Array | undefined {
    const opened: OpenFile[] = [];
    try {
      const sections = sectionsAt(this.#host.reader, join(this.folder, DERIVED + encodeURIComponent(name)), opened);
      return bytesOf(whole(required(sections, "bytes"))).subarray(0, required(sections, "length").word(0));
    } catch {
      return undefined;
    } finally {
      opened[0]?.close();
    }
  }

  writeDerived(name: string, bytes: Uint8Array): void {
    // A history is tens of megabytes, so only the last, partial word is copied.
    const words = new Int32Array(bytes.buffer, bytes.byteOffset, bytes.length >> 2);
    const last = new Int32Array(1);
    bytesOf(last).set(bytes.subarray(words.byteLength));
    const sections = new Map([["length", inMemory(Int32Array.of(bytes.length))], ["bytes", joined([words, last])]]);
    this.#write(DERIVED + encodeURIComponent(name), sections);
  }

  derivedNames(): string[] {
    return this.#names().filter((name) => name.startsWith(DERIVED))
      .map((name) => decodeURIComponent(name.slice(DERIVED.length))).sort();
  }

  close(): void {
    this.#source?.close();
    this.#source = this.#base = this.#published = undefined;
  }
}
