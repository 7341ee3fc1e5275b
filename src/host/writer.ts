// Every write goes to a temporary file that is then renamed, so a crash or a full disk leaves the old content whole.

import { fnv1a64 } from "../base/hash.ts";
import { dirname } from "../base/path.ts";
import { Refusal } from "../base/refusal.ts";
import { failure, isAbsent } from "./failure.ts";
import type { WriteOptions, Writer } from "./host.ts";
import { reader } from "./reader.ts";

const windows = Deno.build.os === "windows";

function remove(path: string): void {
  try {
    Deno.removeSync(path, { recursive: true });
  } catch (error) {
    if (!isAbsent(error)) throw failure("write", path, error);
  }
}

/**
 * The file that a write is about to replace. A rename checks only the folder's permissions, so the file's own are
 * checked here.
 */
function replaceable(path: string): Deno.FileInfo | undefined {
  if (reader.stat(path)?.kind !== "file") return undefined;
  const file = Deno.openSync(path, { write: true });
  try {
    return file.statSync();
  } finally {
    file.close();
  }
}

/** Otherwise root in a container would become the owner of each file that it edits. */
function keepOwner(path: string, { uid, gid }: Deno.FileInfo): void {
  try {
    Deno.chownSync(path, uid, gid);
  } catch {
    // Only root may change a file's owner, and not every file system has owners.
  }
}

const TEMPORARY = /^\.ripwire-\d+-[a-z\d]+\.tmp$/;
/** A writer locks its temporary file before the first byte, so only an empty one can be unlocked and still in use. */
const EMPTY_GRACE_MS = 10_000;

function sweep(folder: string): void {
  try {
    for (const { name, kind } of reader.list(folder) ?? []) {
      if (kind !== "file" || !TEMPORARY.test(name)) continue;
      using file = Deno.openSync(`${folder}/${name}`);
      const { size, mtime } = file.statSync();
      if ((size > 0 || Date.now() - Number(mtime) > EMPTY_GRACE_MS) && file.tryLockSync(true)) {
        remove(`${folder}/${name}`);
      }
    }
  } catch {
    // Another user's leftovers, or a folder that cannot be listed, must not fail the write.
  }
}

function markInUse(file: Deno.FsFile): void {
  try {
    file.lockSync(true);
  } catch {
    // Where the file system has no locks, nothing is swept either.
  }
}

function write(path: string, content: Uint8Array | readonly Uint8Array[], options: WriteOptions = {}): boolean {
  const { disposable, onlyIf, like = path } = options;
  const temporary = `${dirname(path)}/.ripwire-${Deno.pid}-${Math.random().toString(36).slice(2)}.tmp`;
  let pending = false;
  try {
    Deno.mkdirSync(dirname(path), { recursive: true, mode: disposable ? 0o700 : 0o777 });
    if (!disposable) sweep(dirname(path));
    const old = disposable ? undefined : replaceable(like);
    // A replacement is private until it has the old file's mode.
    using file = Deno.openSync(temporary, { write: true, createNew: true, mode: disposable || old ? 0o600 : 0o666 });
    pending = true;
    if (!disposable) markInUse(file);
    for (const part of content instanceof Uint8Array ? [content] : content) {
      for (let at = 0; at < part.length;) at += file.writeSync(part.subarray(at));
    }
    if (!disposable) file.syncSync();
    if (old && !windows) {
      keepOwner(temporary, old);
      Deno.chmodSync(temporary, (old.mode ?? 0o644) & 0o7777);
    }
    if (onlyIf?.() === false) return false;
    Deno.renameSync(temporary, path);
    pending = false;
    return true;
  } catch (error) {
    throw failure("write", path, error);
  } finally {
    if (pending) remove(temporary);
  }
}

function rename(from: string, to: string): void {
  try {
    Deno.mkdirSync(dirname(to), { recursive: true });
    Deno.renameSync(from, to);
  } catch (error) {
    throw failure("write", to, error);
  }
}

function share(from: string, to: string): void {
  try {
    Deno.linkSync(from, to);
  } catch {
    // Links cross neither file systems nor the edge of a sandbox.
    const bytes = reader.read(from);
    if (!bytes) throw new Refusal("not-found", `${from} is gone`);
    write(to, bytes, { disposable: true });
  }
}

/** Locking the folder itself leaves no file in the user's tree. Windows cannot, and locks a temporary file. */
function openLock(folder: string): Deno.FsFile {
  try {
    if (!windows) return Deno.openSync(folder);
    const name = `ripwire-${fnv1a64(folder.toLowerCase())}.lock`;
    return Deno.openSync(`${Deno.env.get("TEMP")}/${name}`, { write: true, create: true });
  } catch (error) {
    throw failure("write", folder, error);
  }
}

/** Holders in this process queue here, since each wait on the system's lock takes a thread. */
const queues = new Map<string, Promise<unknown>>();

function locked<T>(folder: string, action: () => T | Promise<T>): Promise<T> {
  const turn = (queues.get(folder) ?? Promise.resolve()).then(async () => {
    const lock = openLock(folder);
    try {
      await lock.lock(true);
      return await action();
    } finally {
      lock.close();
    }
  });
  queues.set(folder, turn.catch(() => {}));
  return turn;
}

/** Writes the real file system. */
export const writer: Writer = { write, rename, share, remove, sweep, locked };
