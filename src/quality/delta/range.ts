// A range of commits as the change to judge. The checks read an index, so a last commit that is not the work tree is
// written out to a scratch folder in the cache.

import { join } from "../../base/path.ts";
import { Refusal } from "../../base/refusal.ts";
import { findRenames } from "../../history/renames.ts";
import { type Repository, short } from "../../history/repository.ts";
import { type FileChange, workingChanges } from "../../history/working.ts";
import { confine } from "../../host/confine.ts";
import { openSession } from "../../workspace/session.ts";
import type { Workspace } from "../../workspace/workspace.ts";

/** Two commits, or a commit and the work tree. */
export interface Range {
  base: string;
  tip: string | undefined;
}

/** Reads `A..B`, `A...B` from their merge base, `A..` up to the work tree, or one commit against its parent. */
export async function rangeOf(repository: Repository, spelling: string): Promise<Range> {
  const [, from, dots, to] = /^(.*?)(?:(\.{2,3})(.*))?$/s.exec(spelling) ?? [];
  const first = await repository.require(from || "HEAD");
  const tip = !dots ? first : to ? await repository.require(to) : undefined;
  const base = !dots
    ? await repository.resolve(`${first}~1`)
    : dots === "..."
    ? await repository.mergeBase(first, tip ?? await repository.require("HEAD"))
    : first;
  if (base === undefined) {
    throw new Refusal("not-found", `${spelling} has no ${dots ? "merge base" : "parent"} in this clone`);
  }
  return { base, tip };
}

async function committedChanges(repository: Repository, base: string, commit: string): Promise<FileChange[]> {
  const plain = await repository.whole(() => repository.changes([{ base, commit }]));
  const [changes] = await findRenames(plain, (oids) => repository.blobs(oids));
  return changes.flatMap(({ path: gitPath, from: gitFrom, before, after }): FileChange[] => {
    const [path, from] = [repository.pathOf(gitPath), gitFrom && repository.pathOf(gitFrom)];
    const status = !after ? "deleted" : !before ? "added" : from ? "renamed" : "modified";
    return path === undefined ? [] : [{ path, status, from, old: before ? { repository, oid: before } : undefined }];
  });
}

async function writeOut(repository: Repository, commit: string, folder: string): Promise<void> {
  const { reader, writer } = repository.workspace.host;
  const files = [...(await repository.tree(commit)).values()].filter(({ kind }) => kind === "file");
  const blobs = await repository.whole(() => repository.blobs(files.map(({ oid }) => oid)));
  files.forEach(({ path }, i) => writer.write(confine(reader, folder, path), blobs[i] ?? [], { disposable: true }));
}

/** Runs `judge` on a workspace that holds the range's end, with the files that differ from its base. */
export async function atEndOf<T>(
  repository: Repository,
  { base, tip }: Range,
  judge: (workspace: Workspace, changes: readonly FileChange[]) => Promise<T>,
): Promise<T> {
  const { workspace } = repository;
  if (tip === undefined || (await workingChanges(repository, tip)).length === 0) {
    return await judge(workspace, await workingChanges(repository, base));
  }
  const { host, cacheFolder, options: { cache, exclude, encoding, workers } } = workspace;
  if (cacheFolder === undefined || cache === false) {
    throw new Refusal("unavailable", `the work tree differs from ${short(tip)}; check that out, or allow a cache`);
  }
  const scratch = join(cacheFolder, `commit-${crypto.randomUUID()}`);
  try {
    // An empty .git keeps the ignore rules of any repository above the cache out of it.
    host.writer.write(join(scratch, ".git/empty"), [], { disposable: true });
    const folder = host.reader.realPath(scratch) ?? scratch;
    await writeOut(repository, tip, folder);
    const changes = await committedChanges(repository, base, tip);
    const session = openSession(host, { roots: [folder], cache: false, exclude, encoding, workers });
    const { result, notices } = await session.request((copy) => judge(copy, changes)).finally(() => session.close());
    for (const notice of notices) workspace.notice(notice);
    return result;
  } finally {
    host.writer.remove(scratch);
  }
}
