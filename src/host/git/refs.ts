// Refs read straight from their files, so that a warm call learns HEAD without starting a process.

import type { Reader } from "../host.ts";
import { type GitPlace, isOid } from "./objects.ts";

const utf8 = new TextDecoder();

/** Git's rules for a ref's name, which also keep it from leading out of the git folder. */
function isRefName(name: string): boolean {
  // deno-lint-ignore no-control-regex
  return /^(?:[A-Z_]+|refs\/.+)$/.test(name) && !/[\x00-\x20\x7f~^:?*[\\]|\.\.|\/\.|\/\/|\/$|\.lock$/.test(name);
}

/** The refs of a repository that keeps them in files. */
export class RefFiles {
  readonly #reader: Reader;
  readonly #place: GitPlace;
  #packed: string | undefined;

  constructor(reader: Reader, place: GitPlace) {
    this.#reader = reader;
    this.#place = place;
  }

  /** False when the refs are in a reftable, which only the git program reads. */
  get readable(): boolean {
    return this.target("HEAD") !== undefined || this.#loose("HEAD") !== "ref: refs/heads/.invalid";
  }

  #text(path: string): string | undefined {
    return this.#reader.stat(path)?.kind === "file" ? utf8.decode(this.#reader.read(path)) : undefined;
  }

  #loose(name: string): string | undefined {
    const shared = name.startsWith("refs/") && !/^refs\/(?:bisect|worktree)\//.test(name);
    return this.#text(`${shared ? this.#place.common : this.#place.own}/${name}`)?.trim();
  }

  #packedText(): string {
    return this.#packed ??= this.#text(`${this.#place.common}/packed-refs`) ?? "";
  }

  /** The ref that a symbolic ref points at. */
  target(name: string): string | undefined {
    const target = isRefName(name) ? /^ref: *(.+)$/.exec(this.#loose(name) ?? "")?.[1] : undefined;
    return target !== undefined && isRefName(target) ? target : undefined;
  }

  /** The id that a full ref name holds, through symbolic refs. */
  oid(name: string, hops = 5): string | undefined {
    if (!isRefName(name)) return undefined;
    const loose = this.#loose(name);
    if (loose?.startsWith("ref:")) return hops > 0 ? this.oid(loose.slice(4).trim(), hops - 1) : undefined;
    const packed = loose === undefined ? this.#packedText() : "";
    const end = packed.indexOf(` ${name}\n`);
    const oid = end < 0 ? loose?.split(/\s/, 1)[0] : packed.slice(packed.lastIndexOf("\n", end) + 1, end);
    return oid !== undefined && isOid(oid) ? oid : undefined;
  }

  /** Every ref under `refs/` that is not symbolic. */
  all(): Map<string, string> {
    const refs = new Map<string, string>();
    for (const [, oid, name] of this.#packedText().matchAll(/^(\S+) (refs\/.+)$/gm)) {
      if (isOid(oid) && isRefName(name)) refs.set(name, oid);
    }
    for (const folders = ["refs"]; folders.length > 0;) {
      const folder = folders.pop();
      for (const entry of this.#reader.list(`${this.#place.common}/${folder}`) ?? []) {
        const name = `${folder}/${entry.name}`;
        if (entry.kind === "folder") folders.push(name);
        const oid = entry.kind === "file" && isRefName(name) ? this.#loose(name) : undefined;
        if (oid !== undefined && isOid(oid)) refs.set(name, oid);
      }
    }
    return refs;
  }

  /** The commits at which a shallow clone's history is cut. */
  shallow(): string[] {
    return (this.#text(`${this.#place.common}/shallow`) ?? "").split("\n").filter(isOid).sort();
  }
}
