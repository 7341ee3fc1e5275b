// Deno's file calls behind `Reader`, with errors that name the path and the cause.

import { slashed } from "../base/path.ts";
import { failure, isAbsent } from "./failure.ts";
import type { Entry, OpenFile, Reader, Stat } from "./host.ts";

function attempt<T>(path: string, action: (path: string) => T): T | undefined {
  try {
    return action(path);
  } catch (error) {
    if (isAbsent(error)) return undefined;
    throw failure("read", path, error);
  }
}

function stat(path: string): Stat {
  const info = Deno.lstatSync(path);
  return {
    kind: info.isFile ? "file" : info.isDirectory ? "folder" : "other",
    size: info.size,
    mtime: info.mtime?.getTime() ?? 0,
    ctime: info.ctime?.getTime() ?? 0,
    inode: info.ino ?? 0,
    mode: info.mode ?? 0o644,
    owner: info.uid ?? 0,
    links: info.nlink || 1,
  };
}

function list(folder: string): Entry[] {
  const entries: Entry[] = [];
  for (const { name, isFile, isDirectory, isSymlink } of Deno.readDirSync(folder)) {
    entries.push({ name, kind: isSymlink ? "link" : isFile ? "file" : isDirectory ? "folder" : "other" });
  }
  return entries;
}

function open(path: string): OpenFile {
  const file = Deno.openSync(path);
  const { size } = file.statSync();
  return {
    size,
    read(offset, length) {
      const bytes = new Uint8Array(Math.max(0, Math.min(length, size - offset)));
      let filled = 0;
      attempt(path, () => {
        file.seekSync(offset, Deno.SeekMode.Start);
        while (filled < bytes.length) {
          const count = file.readSync(bytes.subarray(filled));
          if (!count) break;
          filled += count;
        }
      });
      return bytes.subarray(0, filled);
    },
    close: () => file.close(),
  };
}

/** Reads the real file system. */
export const reader: Reader = {
  read: (path) => attempt(path, Deno.readFileSync),
  open: (path) => attempt(path, open),
  stat: (path) => attempt(path, stat),
  list: (folder) => attempt(folder, list),
  realPath: (path) => attempt(path, () => slashed(Deno.realPathSync(path), Deno.build.os === "windows")),
};
