// The capabilities that the rest of ripwire is handed. Paths are absolute, with forward slashes.

/** What freshness compares. Times are in milliseconds. */
export interface Stat {
  kind: "file" | "folder" | "other";
  size: number;
  mtime: number;
  ctime: number;
  inode: number;
  mode: number;
  /** The user's id; 0 on Windows. */
  owner: number;
  /** How many names it has. */
  links: number;
}

export interface Entry {
  name: string;
  kind: "file" | "folder" | "link" | "other";
}

/** A file held open, so that it reads the same after it was replaced or removed. */
export interface OpenFile {
  readonly size: number;
  /** Up to `length` bytes, in a buffer of their own. */
  read(offset: number, length: number): Uint8Array;
  close(): void;
}

/** Reads files. What is absent gives undefined; any other failure is a Refusal that names its cause. */
export interface Reader {
  read(path: string): Uint8Array | undefined;
  open(path: string): OpenFile | undefined;
  /** Does not follow a final symlink, which is of kind `other`. */
  stat(path: string): Stat | undefined;
  /** In no particular order. */
  list(folder: string): Entry[] | undefined;
  realPath(path: string): string | undefined;
}

export interface WriteOptions {
  /** For derived state: skips the flush to disk, and keeps new folders and the file private to the user. */
  disposable?: boolean;
  /** Asked at the last moment before the rename. If it says no, nothing is written and `write` returns false. */
  onlyIf?: () => boolean;
  /** A file whose mode and owner it takes, in place of those of the file that it replaces. */
  like?: string;
}

/** Writes files. A failure is a Refusal that names its cause, and leaves the old content in place. */
export interface Writer {
  /** Writes a temporary file and renames it, making folders as needed. A replaced file keeps its mode and owner. */
  write(path: string, content: Uint8Array | readonly Uint8Array[], options?: WriteOptions): boolean;
  rename(from: string, to: string): void;
  /** Gives a file that is never changed in place a new name: a hard link, or else a copy. */
  share(from: string, to: string): void;
  /** Removes a file or a whole folder, if it is there. */
  remove(path: string): void;
  /** Removes the temporary files in a folder whose writers were killed. Any write there does so too. */
  sweep(folder: string): void;
  /**
   * Runs `action` while no other holder, in any process, has this existing folder. The lock is released if its holder
   * is killed.
   */
  locked<T>(folder: string, action: () => T | Promise<T>): Promise<T>;
}

export interface Host {
  readonly reader: Reader;
  readonly writer: Writer;
  readonly windows: boolean;
  readonly cores: number;
  /** Undefined when the variable is unset, empty or may not be read. */
  env(name: string): string | undefined;
  cwd(): string;
  /** For freshness alone: no answer may depend on the clock. */
  now(): number;
}
