// Checks of ripwire itself, and of the repository that it was started in.

import { LANGUAGES } from "../../../grammars/manifest.ts";
import { append } from "../../base/collections.ts";
import { dirname, extname, join } from "../../base/path.ts";
import { historyOf } from "../../history/history.ts";
import { openRepository, requireRepository } from "../../history/repository.ts";
import { self } from "../../host/self.ts";
import { findGitFolder } from "../../ingest/git_folder.ts";
import { loadGrammar, parseTree, RUNTIME } from "../../ingest/parser.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { findProgram, type Launch } from "../launch.ts";
import { isQuotable, shellLine } from "../shell.ts";
import { type Check, check, type Outcome } from "./check.ts";

const BUILT = new Set(["", ".exe", ".o", ".a", ".so", ".dll", ".dylib", ".wasm", ".class", ".jar", ".pyc", ".bin"]);
const GRAMMARS = [...new Set(LANGUAGES.flatMap(({ grammar }) => grammar ?? []))];
const MOST_NAMED = 5;
/** Git would take such a name for a pattern, and untrack other files too. */
const PATHSPEC_PATTERN = /^:|[*?[\\]/;

function binaryPath({ host }: Workspace, { onPath, words }: Launch): Outcome {
  if (onPath?.same) return { detail: onPath.path };
  if (words[0] === "npx") return { detail: "started through npx" };
  const { executable, entry } = self();
  const detail = onPath ? `${onPath.path} is another ripwire` : "ripwire is not on PATH";
  if (entry !== undefined) {
    return { detail, hint: shellLine(["deno", "install", "-gf", "-n", "ripwire", ...words.slice(3)], host.windows) };
  }
  const folder = shellLine([dirname(executable)], host.windows);
  return { detail, hint: host.windows ? `set PATH=${folder};%PATH%` : `export PATH=${folder}:"$PATH"` };
}

async function grammars(): Promise<Outcome> {
  for (const grammar of GRAMMARS) await loadGrammar(grammar);
  return { detail: `${GRAMMARS.length} loaded` };
}

async function runtime(): Promise<Outcome> {
  await parseTree(GRAMMARS[0], "probe");
  return { detail: RUNTIME.package };
}

function cacheFolder({ host, cacheFolder, options }: Workspace): Outcome {
  if (options.cache === false) return { detail: "turned off" };
  if (cacheFolder === undefined) throw new Error("no cache folder is known");
  const probe = join(cacheFolder, "probe");
  host.writer.write(probe, new Uint8Array(1), { disposable: true });
  host.writer.remove(probe);
  return { detail: cacheFolder };
}

async function git(workspace: Workspace): Promise<Outcome> {
  const { host, roots: [root] } = workspace;
  const program = findProgram(host, "git") ?? "no git on PATH, so the built-in reader is used";
  if (!findGitFolder(host, root.path)) return { detail: `${program}; the root is not in a repository` };
  const repository = await requireRepository(workspace, "--doctor");
  if (repository.head) await repository.commits([repository.head.sha]);
  return { detail: program };
}

/** Finds committed binaries whose source, of the same stem and folder, was committed later. */
async function trackedBinaries(workspace: Workspace): Promise<Outcome> {
  const repository = await openRepository(workspace);
  if (!repository?.head) return {};
  const tree = await repository.tree(repository.head.sha);
  const code = new Set(LANGUAGES.flatMap(({ content, files }) => content ? [] : files));
  const stem = (path: string) => path.slice(0, path.length - extname(path).length);
  const sources = new Map<string, string[]>();
  for (const path of tree.keys()) if (code.has(extname(path))) append(sources, stem(path), path);
  const built = [...tree.values()]
    .filter(({ path, kind }) => kind === "file" && BUILT.has(extname(path)) && sources.has(stem(path)));
  const blobs = await repository.blobs(built.map(({ oid }) => oid));
  const binaries = built.filter((_, i) => blobs[i]?.subarray(0, 8000).includes(0)).map(({ path }) => path);
  const history = binaries.length > 0 ? await historyOf(repository) : undefined;
  if (!history) return {};
  const changed = (path: string) => history.times[history.commitsOf(path)[0]] ?? 0;
  const stale = binaries.filter((path) => sources.get(stem(path))?.some((source) => changed(source) > changed(path)));
  if (stale.length === 0) return {};
  const { windows } = workspace.host;
  const named = stale.filter((path) => isQuotable(path, windows) && !PATHSPEC_PATTERN.test(path)).slice(0, MOST_NAMED);
  const untrack = named.length > 0
    ? `run: ${shellLine(["git", "rm", "--cached", "--", ...named], windows)}`
    : "untrack them";
  return { detail: `${stale.length} older than their source`, hint: `rebuild and commit them, or ${untrack}` };
}

/** The checks that need no agent. */
export async function checkInstallation(workspace: Workspace, launch: Launch): Promise<Check[]> {
  const { entry } = self();
  const reinstall = entry === undefined
    ? "download the ripwire executable again"
    : shellLine(["deno", "cache", "--reload", entry], workspace.host.windows);
  return [
    await check("binary-path", reinstall, () => binaryPath(workspace, launch)),
    await check("grammars", reinstall, grammars),
    await check("cache-dir", 'export RIPWIRE_CACHE_DIR="$(mktemp -d)"', () => cacheFolder(workspace)),
    await check("git", "git fsck", () => git(workspace)),
    await check("tree-sitter", reinstall, runtime),
    await check("tracked-binaries", "git fsck", () => trackedBinaries(workspace)),
  ];
}
