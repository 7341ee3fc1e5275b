// Parsing YAML and TOML costs more than a whole warm answer, so each file's parse result is cached beside the index. An
// entry is used only while its file's content, or its size, times and inode, are the same.

import { fnv1a64, hashContent } from "../base/hash.ts";
import { Refusal } from "../base/refusal.ts";
import { decode } from "../base/text.ts";
import { keepParts, keptParts } from "../history/kept.ts";
import type { Reader, Stat } from "../host/host.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { Flaw } from "./decision.ts";

/** The cache is already keyed by the code that fills it, so this never needs to change. */
const VERSION = "2";

/** A decision or a settings file is a page of text. */
const LARGEST_KB = 256;

/** File times may be whole seconds, so a file modified this recently can change again with the same timestamp. */
const RACY_MS = 2000;

/**
 * What a parser makes of a file. `value` is decoded on every call, so what is large or seldom needed goes in `bulk`.
 */
export interface Parsed<T> {
  value: T;
  bulk?: Uint8Array;
}

/** Reads one kind of file. */
export interface Parser<T> {
  parse(text: string): Parsed<T>;
  /** The value that stands for a file whose text cannot be had. */
  unread(flaw: Flaw): T;
}

export interface Kept<T> extends Parsed<T> {
  name: string;
  /** Empty while the file was modified too recently for its timestamps to be trusted. */
  stamp: string;
  hash: number;
}

/** Some plain files of one workspace folder. */
export interface Batch {
  /** Tells apart the parsers that are used on one folder. */
  kind: string;
  folder: string;
  names: readonly string[];
  /** The `hashContent` of those files that this request has already checked. */
  hashes?: ReadonlyMap<string, number>;
}

function load<T>(parts: Uint8Array[] | undefined): Map<string, Kept<T>> {
  const known = new Map<string, Kept<T>>();
  const all: Kept<T>[] = parts ? JSON.parse(new TextDecoder().decode(parts[0])) : [];
  for (let i = 0; i < all.length; i++) {
    all[i].bulk = parts![i + 1];
    known.set(all[i].name, all[i]);
  }
  return known;
}

/** A file's bytes, or why they cannot be had; undefined when it has gone. */
function bytesOf(reader: Reader, location: string, { size }: Stat): Uint8Array | string | undefined {
  if (size > LARGEST_KB << 10) return `over the limit of ${LARGEST_KB} KB`;
  try {
    return reader.read(location);
  } catch (error) {
    if (error instanceof Refusal) return error.message.replace(` ${location}`, " it");
    throw error;
  }
}

function parseBytes<T>(parser: Parser<T>, bytes: Uint8Array): Parsed<T> {
  const text = decode(bytes)?.text;
  return text === undefined ? { value: parser.unread({ line: 1, why: "not text" }) } : parser.parse(text);
}

/** Reads a batch of files. `loadParser` is asked for only when one of them has changed. */
export async function parseCached<T>(
  workspace: Workspace,
  { kind, folder, names, hashes }: Batch,
  loadParser: () => Promise<Parser<T>>,
): Promise<Kept<T>[]> {
  if (names.length === 0) return [];
  const { host: { reader }, derived } = workspace;
  const real = workspace.locate(folder);
  const key = `${kind}-${fnv1a64(folder)}`;
  const held = workspace.memo(key, VERSION, () => ({ known: load<T>(keptParts(derived, key, VERSION)) }));
  const trustedBefore = workspace.host.now() - RACY_MS;

  const current: Kept<T>[] = [];
  let changed = false;
  let parser: Parser<T> | undefined;
  for (const name of names) {
    const old = held.known.get(name);
    if (old && old.hash === hashes?.get(name)) {
      current.push(old);
      continue;
    }
    const stat = reader.stat(`${real}/${name}`);
    if (stat?.kind !== "file") continue;
    const young = Math.max(stat.mtime, stat.ctime) >= trustedBefore;
    const stamp = young ? "" : `${stat.size} ${stat.mtime} ${stat.ctime} ${stat.inode}`;
    if (!young && old?.stamp === stamp) {
      current.push(old);
      continue;
    }
    const bytes = bytesOf(reader, `${real}/${name}`, stat);
    if (bytes === undefined) continue;
    if (typeof bytes === "string") {
      // With no stamp and no hash, the next call tries the file again.
      current.push({
        name,
        stamp: "",
        hash: -1,
        value: (parser ??= await loadParser()).unread({ line: 1, why: bytes }),
      });
      continue;
    }
    const hash = hashContent(bytes);
    const { value, bulk } = old?.hash === hash ? old : parseBytes(parser ??= await loadParser(), bytes);
    changed ||= old?.hash !== hash || old.stamp !== stamp;
    current.push({ name, stamp, hash, value, bulk });
  }
  if (changed || current.length !== held.known.size) {
    const briefs = new TextEncoder().encode(JSON.stringify(current.map((kept) => ({ ...kept, bulk: undefined }))));
    keepParts(derived, key, VERSION, [briefs, ...current.map(({ bulk }) => bulk ?? new Uint8Array())]);
    held.known = new Map(current.map((kept) => [kept.name, kept]));
  }
  return current;
}
