// What a verb may use. `session.ts` provides it.

import type { Definition } from "../base/model.ts";
import type { Decoded, Lines } from "../base/text.ts";
import type { Host } from "../host/host.ts";
import type { Parsed } from "../ingest/parsed.ts";
import type { Index, IndexedFile } from "../store/index.ts";

export interface Root {
  /** The real, absolute folder. */
  readonly path: string;
  /** What its files' paths start with: empty when it is the only root. */
  readonly label: string;
}

export interface WorkspaceOptions {
  /** Folders, in any order. */
  roots: readonly string[];
  /** Globs in `.gitignore` syntax to leave out. */
  exclude?: readonly string[];
  /** The encoding of source files that have no byte order mark, as a WHATWG label. By default, UTF-8. */
  encoding?: string;
  /** `false` keeps nothing on disk; a path starts from that index artifact. */
  cache?: false | string;
  /** A SCIP index whose edges replace ours where it is current. */
  scip?: string;
  /** How many threads a large update may keep busy. By default, one a core. */
  workers?: number;
}

export interface RequestOptions {
  /** Counts a step for each file that is parsed, and one for each that is resolved. The total can change. */
  onProgress?: (done: number, total: number, step: "parsing" | "resolving") => void;
  signal?: AbortSignal;
}

/** An indexed file as it is on disk. */
export interface Source extends Decoded {
  readonly bytes: Uint8Array;
  readonly lines: Lines;
}

/** Small derived files kept beside the index, such as history. Losing one costs only time. */
export interface DerivedStore {
  /** Undefined when it is absent or damaged. The bytes are aligned for any typed array. */
  read(name: string): Uint8Array | undefined;
  /** Keeps it in memory when the cache cannot be written, so the bytes must be a buffer of their own that stays as it is. */
  write(name: string, bytes: Uint8Array): void;
  names(): string[];
}

/** What a verb is handed: the roots as they are during one request. */
export interface Workspace {
  readonly host: Host;
  readonly roots: readonly Root[];
  readonly options: WorkspaceOptions;
  readonly derived: DerivedStore;
  /** The folder of this workspace's cache, if there is one. */
  readonly cacheFolder: string | undefined;
  /**
   * Brings the index up to date on the first call of a request. A verb that never calls it pays nothing for it.
   * `meanwhile` is called by the time that a large update has parsed its files. It may start work on a core of its own,
   * which resolving then does without until that work ends.
   */
  index(meanwhile?: () => Promise<unknown> | undefined): Promise<Index>;
  /** The index as it would be if indexed files held other bytes, without a SCIP overlay. Nothing is written. */
  preview(files: ReadonlyMap<string, Uint8Array>): Promise<Index>;
  /** Whether this request has asked for the index. */
  indexed(): boolean;
  /**
   * The repository around a root, by default the only one, when the root is a subfolder of it. Nothing of it is indexed
   * unless `index` is called.
   */
  enclosing(root?: Root): Workspace | undefined;
  /** In what `enclosing` gave: the workspace that it was asked of, and that root's path from the top. */
  readonly opened?: { readonly workspace: Workspace; readonly prefix: string };
  /** Attributes for the answer's root that say what could not be read. */
  readonly caveats: { history_cut?: true; sparse_absent?: number };
  /** The real location of a workspace path, which need not exist. Refuses one that leads outside its root. */
  locate(path: string): string;
  /** The files read in this request that hold undecodable bytes, each with the encoding that it was read in. */
  readonly undecodable: Map<string, string>;
  /** The text of any file inside a root; undefined when it is absent or binary. Refuses a huge one. */
  readText(path: string): Decoded | undefined;
  /** The text that the index describes. If the file changed meanwhile, the request starts again. */
  source(file: IndexedFile): Source;
  /** `source(file).text.slice(start, end)`, which reads only that part of a large ASCII file. */
  excerpt(file: IndexedFile, start: number, end: number): string;
  /** Parses text as the file at `path`; undefined when no language claims it. */
  parse(path: string, text: string): Promise<Parsed | undefined>;
  /** The definitions in text that is not in the index, such as a git blob. The first is the module. */
  definitionsOf(path: string, text: string): Promise<readonly Definition[]>;
  /** Memoizes a value between the requests of a long-lived workspace, until `version` changes. */
  memo<T>(name: string, version: string, make: () => T): T;
  /** Adds a remark for stderr to the answer. */
  notice(message: string): void;
}

/** Roots whose index stays warm between requests. */
export interface Session {
  readonly roots: readonly Root[];
  /**
   * Runs one request at a time. It runs again from the start if the index proves damaged or a file changes under it.
   * While it waits, it hears the progress of the one that runs, and can be cancelled.
   */
  request<T>(
    action: (workspace: Workspace) => T | Promise<T>,
    options?: RequestOptions & { /** Nobody reads its answer, so its notices go to the next. */ background?: boolean },
  ): Promise<{ result: T; notices: string[] }>;
  close(): void;
}
