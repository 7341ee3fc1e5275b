// Opens roots, and hands each request a Workspace over their current index.

import { remember } from "../base/collections.ts";
import { inside, join, normalize } from "../base/path.ts";
import { Refusal } from "../base/refusal.ts";
import { type Decoded, encodingNamed, isLossy } from "../base/text.ts";
import { decodeSource } from "../ingest/source_text.ts";
import { confine } from "../host/confine.ts";
import type { Host } from "../host/host.ts";
import { findGitFolder } from "../ingest/git_folder.ts";
import { isUnparsed, sizeLimit } from "../ingest/limits.ts";
import type { Parsed } from "../ingest/parsed.ts";
import { quietStat } from "../ingest/stamp.ts";
import { languageOf } from "../languages/registry.ts";
import type { Index } from "../store/index.ts";
import { Damaged } from "../store/sections.ts";
import { IndexManager } from "./index_manager.ts";
import { RequestQueue } from "./request_queue.ts";
import { isHome, JOURNAL_FILE, resolveRoots, splitPath } from "./roots.ts";
import { Changed, Parts, readSource } from "./sources.ts";
import type { IndexRequest, WorkspaceContext } from "./rescan.ts";
import type { RequestOptions, Root, Session, Source, Workspace, WorkspaceOptions } from "./workspace.ts";

const ATTEMPTS = 6;
const MOST_TEXT_BYTES = 64 << 20;

async function parse(context: WorkspaceContext, path: string, text: string): Promise<Parsed | undefined> {
  const language = languageOf(path, text);
  if (!language || text.length > sizeLimit(language)) return undefined;
  try {
    return await (await import("../ingest/extract.ts")).extract(path, language, text);
  } catch (error) {
    if (!isUnparsed(error)) throw error;
    context.notice(`a version of ${path} could not be parsed (${error.message}), so its definitions are unknown`);
    return undefined;
  }
}

type Memos = Map<string, { version: string; value: unknown }>;

/** What a session keeps between requests, for its own roots or for a repository around one. */
interface State {
  readonly context: WorkspaceContext;
  readonly manager: IndexManager;
  readonly memos: Memos;
  /** The repositories around its roots, by top. */
  readonly outer: Map<string, State>;
}

function stateOf(context: WorkspaceContext): State {
  return { context, manager: new IndexManager(context), memos: new Map(), outer: new Map() };
}

/** The top of the repository above a root. A home folder under git holds unrelated projects, so it does not count. */
function topAbove(host: Host, root: Root): string | undefined {
  const top = findGitFolder(host, root.path)?.top;
  return top === undefined || top === root.path || isHome(host, top) ? undefined : top;
}

function workspaceFor(
  { context, manager, memos, outer }: State,
  parts: Parts,
  request: RequestOptions,
  opened?: Workspace["opened"],
): Workspace {
  const { host, roots } = context;
  const enclosing = new Map<Root, Workspace | undefined>();
  const enclose = (root: Root) => {
    const top = topAbove(host, root);
    if (top === undefined) return undefined;
    const { encoding, workers, cache } = context.options;
    const options = { roots: [top], encoding, workers, cache: cache === false ? cache : undefined };
    const state = remember(outer, top, () => stateOf({ ...context, roots: [{ path: top, label: "" }], options }));
    return workspaceFor(state, parts, request, { workspace, prefix: inside(top, root.path)! });
  };
  const sources = new Map<string, Source>();
  let index: Promise<Index> | undefined;
  const locate = (path: string) => {
    const [root, rest] = roots.length === 1 ? [roots[0], path] : splitPath(roots, normalize(path));
    return confine(host.reader, root.path, rest);
  };
  const current = async (meanwhile?: IndexRequest["meanwhile"]): Promise<Index> => {
    const own = await manager.current({ ...request, meanwhile });
    const { scip } = context.options;
    return scip === undefined ? own : (await import("./scip.ts")).overlayScip(workspace, own, scip);
  };
  const undecodable = opened?.workspace.undecodable ?? new Map<string, string>();
  const noted = <T extends Decoded>(path: string, bytes: Uint8Array, decoded: T): T => {
    if (isLossy(bytes, decoded)) undecodable.set(path, decoded.encoding);
    return decoded;
  };
  const workspace: Workspace = {
    ...context,
    undecodable,
    opened,
    caveats: opened?.workspace.caveats ?? {},
    indexed: () => index !== undefined,
    enclosing: (root = roots.length === 1 ? roots[0] : undefined) =>
      root && remember(enclosing, root, () => enclose(root)),
    derived: manager.store,
    cacheFolder: manager.store.cache?.folder,
    index: (meanwhile) => index ??= current(meanwhile),
    async preview(files) {
      await workspace.index();
      return (await import("./preview.ts")).preview(context, manager.snapshot!, files);
    },
    locate,
    readText(path): Decoded | undefined {
      const location = locate(path);
      const stat = host.reader.stat(location);
      if (stat?.kind !== "file") return undefined;
      if (stat.size > MOST_TEXT_BYTES) {
        throw new Refusal("argument", `${path} is larger than ${MOST_TEXT_BYTES >> 20} MB`);
      }
      const bytes = host.reader.read(location);
      const decoded = bytes && decodeSource(path, bytes, context.options.encoding);
      return decoded && noted(path, bytes, decoded);
    },
    source(file) {
      // A verb that reads every file must not hold them all.
      if (sources.size > 256) sources.clear();
      return remember(sources, file.path, () => {
        const source = readSource(context, manager.snapshot!.scan, file);
        return noted(file.path, source.bytes, source);
      });
    },
    excerpt(file, start, end) {
      const part = sources.has(file.path) ? undefined : parts.read(context, manager.snapshot!.scan, file, start, end);
      return part ?? this.source(file).text.slice(start, end);
    },
    parse: (path, text) => parse(context, path, text),
    definitionsOf: async (path, text) => (await parse(context, path, text))?.definitions ?? [],
    memo<T>(name: string, version: string, make: () => T): T {
      if (memos.get(name)?.version !== version) memos.set(name, { version, value: make() });
      return memos.get(name)!.value as T;
    },
  };
  return workspace;
}

/** Refuses roots that are not folders. Nothing is indexed before a request asks for it. */
export function openSession(host: Host, given: WorkspaceOptions): Session {
  const encoding = encodingNamed(given.encoding ?? "utf-8");
  const options = { ...given, encoding: encoding === "utf-8" ? undefined : encoding };
  const roots = resolveRoots(host, options.roots);
  const notices = new Set<string>();
  const context: WorkspaceContext = { host, roots, options, notice: (message) => void notices.add(message) };
  const state = stateOf(context);
  const states = () => [state, ...state.outer.values()];
  const queue = new RequestQueue();
  let unread: string[] = [];

  async function attempt<T>(
    action: (workspace: Workspace) => T | Promise<T>,
    request: RequestOptions,
    left: number,
  ): Promise<T> {
    const parts = new Parts();
    try {
      return await action(workspaceFor(state, parts, request));
    } catch (error) {
      if (!(error instanceof Changed || error instanceof Damaged)) throw error;
      for (const { manager, memos } of states()) {
        if (error instanceof Damaged) manager.discard();
        memos.clear();
      }
      if (left > 1) return attempt(action, request, left - 1);
      if (error instanceof Damaged) throw new Refusal("failed", `the index cannot be built: ${error.message}`);
      throw new Refusal("stale", `${error.message} keeps changing while it is read; ask again when it is saved`);
    } finally {
      parts.close();
    }
  }

  return {
    roots,
    request(action, request = {}) {
      return queue.run(request, async (onProgress) => {
        notices.clear();
        for (const notice of unread.splice(0)) notices.add(notice);
        for (const { path } of roots.filter((root) => isHome(host, root.path))) {
          notices.add(`the root ${path} is or holds a home folder, so answers may show private files; name a project`);
        }
        if (roots.some(({ path }) => quietStat(host.reader, join(path, JOURNAL_FILE)))) {
          await (await import("./journal.ts")).recover(context);
        }
        const result = await attempt(action, { signal: request.signal, onProgress }, ATTEMPTS);
        if (request.background) unread = [...notices];
        return { result, notices: [...notices] };
      });
    },
    close: () => states().forEach(({ manager }) => manager.close()),
  };
}
