// Which of some names the repository once defined. Reading all of history would cost too much, so it is sampled: HEAD,
// then commits ever further back, within a budget of bytes.

import { hashText } from "../../base/hash.ts";
import { Flag } from "../../base/model.ts";
import { decode } from "../../base/text.ts";
import type { History } from "../../history/history.ts";
import { keep, kept } from "../../history/kept.ts";
import { type Repository, short } from "../../history/repository.ts";
import { bytesBefore, workingChanges } from "../../history/working.ts";
import type { Facts } from "../../ingest/outcome.ts";
import { lexiconOf } from "../../languages/profiles.ts";
import { languageOfPath } from "../../languages/registry.ts";
import { classify } from "../../store/classify.ts";
import type { Workspace } from "../../workspace/workspace.ts";

const VERSION = 4;
/** How many commits back each sample lies. */
const SAMPLES = [1, 6, 40, 150, 400, 800, 1500, 2500, 4000, 6500, 10_000, 16_000];
/** A variable may only have set another project's option, which outlives it, so it counts only while it is recent. */
const VARIABLES_BACK = 400;
/** What may be read and parsed, as multiples of the bytes that the index holds. */
const [READ_SHARE, PARSE_SHARE] = [6, 0.4];

/** Where a name was defined, how many commits ago, and the types that held it. */
export type Former = Record<string, { where: string; back: number; scopes: string[] }>;

function isProductPath(path: string): boolean {
  const language = languageOfPath(path)?.id ?? "";
  return lexiconOf(language) !== undefined && classify(path, { language, generated: false } as Facts) === 0;
}

class Search {
  readonly found = new Map<string, Former[string]>();
  readonly #workspace: Workspace;
  readonly #pattern: RegExp;
  /** A name is looked for once in each file. */
  readonly #tried = new Set<string>();
  #budget: number;

  constructor(workspace: Workspace, names: readonly string[], budget: number) {
    this.#workspace = workspace;
    this.#pattern = new RegExp(`\\b(?:${names.map((name) => name.replaceAll("$", "\\$")).join("|")})\\b`, "g");
    this.#budget = budget;
  }

  async look(path: string, bytes: Uint8Array | undefined, revision: string, back: number): Promise<void> {
    const text = (bytes && decode(bytes)?.text) ?? "";
    const names = new Set(
      text.match(this.#pattern)?.filter((name) => !this.found.has(name) && !this.#tried.has(`${name} ${path}`)),
    );
    if (names.size === 0 || text.length > this.#budget) return;
    this.#budget -= text.length;
    for (const name of names) this.#tried.add(`${name} ${path}`);
    for (const { name, scope, flags, kind } of await this.#workspace.definitionsOf(path, text)) {
      if (!names.has(name) || flags & (Flag.Local | Flag.Test)) continue;
      if ((kind === "var" || kind === "field") && back > VARIABLES_BACK) continue;
      const scopes = [...this.found.get(name)?.scopes ?? [], scope.split("::").at(-1)!];
      this.found.set(name, { where: `${revision}:${path}`, back, scopes });
    }
  }
}

async function inSamples(repository: Repository, history: History, search: Search, budget: number): Promise<Former> {
  const messages = await history.messages();
  const last = history.commitCount - 1;
  const shas = [...new Set(SAMPLES.map((back) => messages.sha(Math.min(back, last))))];
  // Each sample is compared with the one after it, so that a version of a file is read once.
  const pairs = shas.map((sha, i) => ({ base: sha, commit: shas[i - 1] ?? history.head.sha }));
  for (const [i, changes] of (await repository.changes(pairs)).entries()) {
    if (budget < 0) break;
    const old = changes.flatMap(({ path: gitPath, before }) => {
      const path = repository.pathOf(gitPath);
      return path && before && isProductPath(path) ? { path, before } : [];
    });
    for (const [at, bytes] of (await repository.blobs(old.map(({ before }) => before))).entries()) {
      budget -= bytes?.length ?? 0;
      await search.look(old[at].path, bytes, short(shas[i]), Math.min(SAMPLES[i], last));
    }
  }
  return Object.fromEntries(search.found);
}

/** Those of the names that the repository's own code is known to have defined. */
export async function formerDefinitions(
  repository: Repository,
  history: History,
  names: readonly string[],
): Promise<Former> {
  if (names.length === 0 || history.commitCount === 0) return {};
  const { workspace } = repository;
  // Rounded up to whole megabytes, so that an edit seldom changes what is kept.
  const bytes = Math.ceil((await workspace.index()).files().reduce((sum, file) => sum + file.bytes, 0) / 1e6) * 1e6;
  const search = () => new Search(workspace, names, bytes * PARSE_SHARE);
  const [name, key] = [repository.keptName("former"), `${VERSION} ${history.key} ${hashText(names.join())} ${bytes}`];
  const sampled = kept<Former>(workspace.derived, name, key) ??
    keep(workspace.derived, name, key, await inSamples(repository, history, search(), bytes * READ_SHARE));
  const changed = (await workingChanges(repository)).filter(({ path, old }) => old && isProductPath(path));
  const uncommitted = search();
  for (const [i, old] of (await bytesBefore(changed)).entries()) {
    await uncommitted.look(changed[i].path, old, "HEAD", 0);
  }
  return { ...sampled, ...Object.fromEntries(uncommitted.found) };
}
