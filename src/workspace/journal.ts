// Writes several files of a root, all or none. The journal holds each file's bytes before and after, and exists from
// before the first write until after the last. It lies in the root because the cache may be off, or another's.

import { sameBytes } from "../base/encode.ts";
import { dirname, join } from "../base/path.ts";
import { messageOf, Refusal } from "../base/refusal.ts";
import { decode } from "../base/text.ts";
import { confine } from "../host/confine.ts";
import type { Host } from "../host/host.ts";
import type { WorkspaceContext } from "./rescan.ts";
import { JOURNAL_FILE } from "./roots.ts";
import { Changed } from "./sources.ts";

/** One file's part in a change. Paths start at the root, and undefined bytes mean that there is no file. */
export interface FileWrite {
  readonly path: string;
  readonly before: Uint8Array | undefined;
  readonly after: Uint8Array | undefined;
  /** In a move, the path at the other end, whose mode it takes. */
  readonly twin?: string;
}

interface Header {
  v: 1;
  /** The root's inode. A journal that came with a clone or an archive must not be able to write files. */
  folder: number;
  files: { path: string; twin?: string; before: number | null; after: number | null }[];
}

type Side = "before" | "after";

function pack(folder: number, writes: readonly FileWrite[]): Uint8Array[] {
  const files = writes.map((one) => ({ ...one, before: one.before?.length ?? null, after: one.after?.length ?? null }));
  const header = new TextEncoder().encode(`${JSON.stringify({ v: 1, folder, files } satisfies Header)}\0`);
  return [header, ...writes.flatMap(({ before, after }) => [before, after]).filter((bytes) => bytes !== undefined)];
}

function unpack(folder: number, bytes: Uint8Array): FileWrite[] {
  let at = bytes.indexOf(0) + 1;
  const header: Header = JSON.parse(decode(bytes.subarray(0, at - 1))?.text ?? "");
  if (header.v !== 1 || header.folder !== folder) throw new Error("it was written for another folder");
  const take = (length: number | null) => length === null ? undefined : bytes.subarray(at, at += length);
  const writes = header.files.map((file) => ({ ...file, before: take(file.before), after: take(file.after) }));
  if (at !== bytes.length) throw new Error("it is damaged");
  return writes;
}

function holds({ reader }: Host, root: string, write: FileWrite, side: Side): boolean {
  const [found, wanted] = [reader.read(confine(reader, root, write.path)), write[side]];
  return wanted ? sameBytes(found, wanted) : found === undefined;
}

/** Gives a file one side's bytes, if it still holds the other's. */
function turn(host: Host, root: string, write: FileWrite, to: Side): boolean {
  const { reader, writer } = host;
  const real = confine(reader, root, write.path);
  const onlyIf = () => holds(host, root, write, to === "after" ? "before" : "after");
  if (!onlyIf()) return false;
  const bytes = write[to];
  if (bytes) return writer.write(real, bytes, { onlyIf, like: write.twin && confine(reader, root, write.twin) });
  writer.remove(real);
  return true;
}

/** Undoing runs backwards, so that a moved file is always in at least one place. */
function turnAll(host: Host, root: string, writes: readonly FileWrite[], to: Side): void {
  for (const write of to === "after" ? writes : writes.toReversed()) turn(host, root, write, to);
}

/**
 * Writes every file, or throws and leaves them as they were: `Changed` if another program wrote one meanwhile. The
 * caller holds the root's lock.
 */
export function writeAll(host: Host, root: string, writes: readonly FileWrite[]): void {
  const { reader, writer } = host;
  const journal = join(root, JOURNAL_FILE);
  if (reader.stat(journal)) {
    throw new Refusal("failed", `${JOURNAL_FILE} holds an unfinished change; nothing was written`);
  }
  const stale = writes.find((write) => !holds(host, root, write, "before"));
  if (stale) throw new Changed(stale.path);
  writer.write(journal, pack(reader.stat(root)!.inode, writes));
  try {
    for (const write of writes) if (!turn(host, root, write, "after")) throw new Changed(write.path);
  } catch (error) {
    try {
      turnAll(host, root, writes, "before");
      writer.remove(journal);
    } catch {
      throw new Refusal("failed", `${messageOf(error)}; the next call rolls back what was written`);
    }
    throw error instanceof Refusal ? new Refusal(error.kind, `${error.message}; every file is as it was`) : error;
  }
  try {
    writer.remove(journal);
  } catch {
    // The change is whole, and the next call sees that.
  }
}

/** Whether someone's edit started from the changed text: it has more of the lines that only that text has. */
function buildsOnChange({ reader }: Host, root: string, { path, before, after }: FileWrite): boolean {
  if (!before || !after) return !before;
  const linesOf = (bytes?: Uint8Array) => new Set((bytes && decode(bytes))?.text.split(/\r?\n/));
  const [was, planned, now] = [before, after, reader.read(confine(reader, root, path))].map(linesOf);
  return planned.difference(was).intersection(now).size > was.difference(planned).intersection(now).size;
}

/** Rolls an interrupted change back, unless it was whole or someone has built on it. Returns what to tell the user. */
function settle(host: Host, root: string): string | undefined {
  const { reader, writer } = host;
  const journal = confine(reader, root, JOURNAL_FILE);
  const bytes = reader.read(journal);
  // Its writer was alive, and has finished.
  if (!bytes) return undefined;
  const writes = unpack(reader.stat(root)!.inode, bytes);
  const unwritten = writes.filter((write) => !holds(host, root, write, "after"));
  const edited = unwritten.filter((write) => !holds(host, root, write, "before"));
  const finish = edited.length > 0 ? edited.every((one) => buildsOnChange(host, root, one)) : unwritten.length === 0;
  turnAll(host, root, writes, finish ? "after" : "before");
  for (const folder of new Set(writes.map(({ path }) => dirname(confine(reader, root, path))))) writer.sweep(folder);
  writer.remove(journal);
  const kept = edited.length > 0 ? `; edited since, and left alone: ${edited.map(({ path }) => path).join(", ")}` : "";
  return `an interrupted change of ${writes.length} files was ${finish ? "finished" : "rolled back"}${kept}`;
}

/** Settles the change that each root's journal records. A failure is reported, and the next call tries again. */
export async function recover({ host, roots, notice }: WorkspaceContext): Promise<void> {
  for (const { path } of roots) {
    try {
      const outcome = await host.writer.locked(path, () => settle(host, path));
      if (outcome) notice(outcome);
    } catch (error) {
      notice(
        `${join(path, JOURNAL_FILE)} records an interrupted change that cannot be rolled back (${messageOf(error)}); ` +
          "mend that, or check the files and remove it",
      );
    }
  }
}
