// Reads `.git/index` (versions 2 to 4) ourselves: the crawl needs it, and must work without git.

import { Refusal } from "../base/refusal.ts";
import { MAX_FILES } from "./limits.ts";

/** A tracked path, with what git last saw of it. */
export interface GitIndexEntry {
  path: string;
  mode: number;
  /** The low 32 bits of its size. */
  size: number;
  /** In milliseconds. */
  mtime: number;
  ctime: number;
  /** The raw object id. */
  oid: Uint8Array;
  /** Above 0 in a merge conflict. */
  stage: number;
  /** A sparse checkout leaves it out of the work tree. */
  skipWorktree: boolean;
  assumeUnchanged: boolean;
}

interface IndexFile {
  entries: GitIndexEntry[];
  /** In a split index: the id of the shared file, and the positions of its entries that are deleted and replaced. */
  link?: { shared: string; deleted: number[]; replaced: number[] };
}

/** The set bits of the EWAH bitmap at `at`, and where it ends. */
function readBitmap(view: DataView, at: number): [bits: number[], end: number] {
  const [size, end] = [Math.min(view.getUint32(at), MAX_FILES * 8), at + 8 + view.getUint32(at + 4) * 8];
  const bits: number[] = [];
  for (let cursor = at + 8, position = 0; cursor < end; cursor += 8) {
    // A marker word gives a run of equal words, and the number of literal words that follow it.
    const marker = view.getBigUint64(cursor);
    const runEnd = position + Number(marker >> 1n & 0xffffffffn) * 64;
    if (marker & 1n) { while (position < Math.min(runEnd, size)) bits.push(position++); }
    position = runEnd;
    for (let left = Number(marker >> 33n); left > 0; left--, position += 64) {
      const word = view.getBigUint64(cursor += 8);
      for (let bit = 0; bit < 64; bit++) if (word >> BigInt(bit) & 1n) bits.push(position + bit);
    }
  }
  return [bits, end + 4];
}

/** The `link` extension, among those that start at `at`. */
function readLink(bytes: Uint8Array, view: DataView, at: number, oidLength: number): IndexFile["link"] {
  for (; at + 8 + oidLength <= bytes.length; at += 8 + view.getUint32(at + 4)) {
    if (view.getUint32(at) !== 0x6c696e6b) continue;
    const shared = bytes.subarray(at + 8, at + 8 + oidLength).toHex();
    if (view.getUint32(at + 4) === oidLength) return { shared, deleted: [], replaced: [] };
    const [deleted, next] = readBitmap(view, at + 8 + oidLength);
    return { shared, deleted, replaced: readBitmap(view, next)[0] };
  }
}

function readEntries(bytes: Uint8Array, oidLength: number): IndexFile | undefined {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  if (bytes.length < 12 || view.getUint32(0) !== 0x44495243) return undefined;
  const version = view.getUint32(4);
  if (version < 2 || version > 4) return undefined;
  const time = (at: number) => view.getUint32(at) * 1000 + Math.floor(view.getUint32(at + 4) / 1e6);
  const decoder = new TextDecoder();
  const entries: GitIndexEntry[] = [];
  let previous: Uint8Array = new Uint8Array();
  let at = 12;
  for (let left = view.getUint32(8); left > 0; left--) {
    let cursor = at + 42 + oidLength;
    if (cursor + 2 > bytes.length) return undefined;
    const flags = view.getUint16(cursor - 2);
    const extended = flags & 0x4000 ? view.getUint16((cursor += 2) - 2) : 0;
    let dropped = 0;
    if (version === 4) {
      for (dropped = bytes[cursor] & 127; bytes[cursor++] & 128;) dropped = (dropped + 1) * 128 + (bytes[cursor] & 127);
    }
    const end = bytes.indexOf(0, cursor);
    if (end < 0 || dropped > previous.length) return undefined;
    let name = bytes.subarray(cursor, end);
    if (version === 4) previous = name = Uint8Array.of(...previous.subarray(0, previous.length - dropped), ...name);
    if (Math.min(name.length, 0xfff) !== (flags & 0xfff)) return undefined;
    entries.push({
      path: decoder.decode(name),
      mode: view.getUint32(at + 24),
      size: view.getUint32(at + 36),
      mtime: time(at + 8),
      ctime: time(at),
      oid: bytes.subarray(at + 40, at + 40 + oidLength),
      stage: flags >> 12 & 3,
      skipWorktree: (extended & 0x4000) !== 0,
      assumeUnchanged: (flags & 0x8000) !== 0,
    });
    at = version === 4 ? end + 1 : at + (end - at + 8 & ~7);
  }
  try {
    return { entries, link: readLink(bytes, view, at, oidLength) };
  } catch {
    // A bitmap runs past the end of the file.
    return undefined;
  }
}

function parse(bytes: Uint8Array): IndexFile {
  // The file does not say whether its ids are SHA-1 or SHA-256; name lengths only add up under the right one.
  const file = readEntries(bytes, 20) ?? readEntries(bytes, 32);
  if (!file) throw new Refusal("failed", "the git index is damaged or of an unknown version");
  return file;
}

/** The entries of a checkout's index. `read` gives a file of its git folder, since a split index is two. */
export function readGitIndex(read: (name: string) => Uint8Array | undefined): GitIndexEntry[] {
  const bytes = read("index");
  const { entries, link } = bytes ? parse(bytes) : { entries: [] };
  if (!link || /^0+$/.test(link.shared)) return entries;
  const shared = parse(read(`sharedindex.${link.shared}`) ?? new Uint8Array()).entries;
  // The replacements come first, and have no names of their own.
  link.replaced.forEach((position, i) => {
    if (shared[position] && entries[i]) shared[position] = { ...entries[i], path: shared[position].path };
  });
  const deleted = new Set(link.deleted);
  return [...shared.filter((_, position) => !deleted.has(position)), ...entries.slice(link.replaced.length)];
}
