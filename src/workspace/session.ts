// Opens roots, and hands each request a Workspace over their current index.

import { remember } from "../base/collections.ts";
import { normalize } from "../base/path.ts";
import { Refusal } from "../base/refusal.ts";
import { decode, type Decoded } from "../base/text.ts";
import { confine } from "../host/confine.ts";
import type { Host } from "../host/host.ts";
import { isUnparsed, sizeLimit } from "../ingest/limits.ts";
import type { Parsed } from "../ingest/parsed.ts";
import { languageOf } from "../languages/registry.ts";
import type { Index } from "../store/index.ts";
import { Damaged } from "../store/sections.ts";
import { Keeper } from "./keeper.ts";
import { resolveRoots, splitPath } from "./roots.ts";
import { Changed, Parts, readSource } from "./sources.ts";
import type { Site } from "./survey.ts";
import type { RequestOptions, Session, Source, Workspace, WorkspaceOptions } from "./workspace.ts";

const ATTEMPTS = 6;
const MOST_TEXT_BYTES = 64 << 20;

async function parse(site: Site, path: string, text: string): Promise<Parsed | undefined> {
  const language = languageOf(path, text);
  if (!language || text.length > sizeLimit(language)) return undefined;
  try {
    return await (await import("../ingest/extract.ts")).extract(path, language, text);
  } catch (error) {
    if (!isUnparsed(error)) throw error;
    site.notice(`a version of ${path} could not be parsed (${error.message}), so its definitions are unknown`);
    return undefined;
  }
}

type Memos = Map<string, { version: string; value: unknown }>;

function workspaceFor(site: Site, keeper: Keeper, memos: Memos, parts: Parts, request: RequestOptions): Workspace {
  const { host, roots } = site;
  const sources = new Map<string, Source>();
  let index: Promise<Index> | undefined;
  const locate = (path: string) => {
    const [root, rest] = roots.length === 1 ? [roots[0], path] : splitPath(roots, normalize(path));
    return confine(host.reader, root.path, rest);
  };
  const current = async (meanwhile?: () => void): Promise<Index> => {
    const own = await keeper.current({ ...request, meanwhile });
    const { scip } = site.options;
    return scip === undefined ? own : (await import("./scip.ts")).overlayScip(workspace, own, scip);
  };
  const workspace: Workspace = {
    ...site,
    derived: keeper,
    cacheFolder: keeper.cache?.folder,
    index: (meanwhile) => index ??= current(meanwhile),
    locate,
    readText(path): Decoded | undefined {
      const location = locate(path);
      const stat = host.reader.stat(location);
      if (stat?.kind !== "file") return undefined;
      if (stat.size > MOST_TEXT_BYTES) {
        throw new Refusal("argument", `${path} is larger than ${MOST_TEXT_BYTES >> 20} MB`);
      }
      const bytes = host.reader.read(location);
      return bytes && decode(bytes);
    },
    source(file) {
      // A verb that reads every file must not hold them all.
      if (sources.size > 256) sources.clear();
      return remember(sources, file.path, () => readSource(site, keeper.snapshot!.scan, file));
    },
    excerpt(file, start, end) {
      const part = sources.has(file.path) ? undefined : parts.read(site, keeper.snapshot!.scan, file, start, end);
      return part ?? this.source(file).text.slice(start, end);
    },
    parse: (path, text) => parse(site, path, text),
    definitionsOf: async (path, text) => (await parse(site, path, text))?.definitions ?? [],
    memo<T>(name: string, version: string, make: () => T): T {
      if (memos.get(name)?.version !== version) memos.set(name, { version, value: make() });
      return memos.get(name)!.value as T;
    },
  };
  return workspace;
}

/** Refuses roots that are not folders. Nothing is indexed before a request asks for it. */
export function openSession(host: Host, options: WorkspaceOptions): Session {
  const roots = resolveRoots(host, options.roots);
  const notices = new Set<string>();
  const site: Site = { host, roots, options, notice: (message) => void notices.add(message) };
  const keeper = new Keeper(site);
  const memos: Memos = new Map();
  let queue: Promise<unknown> = Promise.resolve();

  async function attempt<T>(
    action: (workspace: Workspace) => T | Promise<T>,
    request: RequestOptions,
    left: number,
  ): Promise<T> {
    const parts = new Parts();
    try {
      return await action(workspaceFor(site, keeper, memos, parts, request));
    } catch (error) {
      if (!(error instanceof Changed || error instanceof Damaged)) throw error;
      if (error instanceof Damaged) keeper.discard();
      memos.clear();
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
      const turn = queue.then(async () => {
        notices.clear();
        return { result: await attempt(action, request, ATTEMPTS), notices: [...notices] };
      });
      queue = turn.catch(() => {});
      return turn;
    },
    close: () => keeper.close(),
  };
}
