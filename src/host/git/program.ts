// The back end that runs git. A repository's config can name programs (filters, a pager, a file monitor, a signature
// checker, a transport), so only plumbing that reads objects and refs is used, with an environment of our own making.

import { compareText } from "../../base/order.ts";
import { inside, isAbsolute, slashed } from "../../base/path.ts";
import { messageOf, Refusal } from "../../base/refusal.ts";
import type { Host } from "../host.ts";
import type { CommitSummary } from "./commit.ts";
import {
  type CommitPair,
  type GitObject,
  type GitPlace,
  isOid,
  kindOfMode,
  LOG_PAGE,
  type Objects,
  type TreeChange,
  type TreeEntry,
} from "./objects.ts";
import { LOG_FORMAT, parseBatch, parseChanges, parseLog } from "./output.ts";

const utf8 = new TextDecoder("utf-8", { ignoreBOM: true });
/** Below this many commits, a second process costs more than it saves. */
const COMMITS_A_PROCESS = 1000;
/** A larger cache of delta bases makes a long log no faster. */
const SETTINGS = ["core.fsmonitor=", "core.warnAmbiguousRefs=false", "core.deltaBaseCacheLimit=32m"];

function environment(host: Host, place: GitPlace): Record<string, string> {
  const separator = host.windows ? ";" : ":";
  // Git for Windows knows this name too, and some of its builds reject NUL.
  const nowhere = "/dev/null";
  // A relative entry, or one inside the work tree, would let the repository supply its own `git`.
  const path = (host.env("PATH") ?? "/usr/bin:/bin:/usr/local/bin").split(separator).filter((entry) => {
    const folder = slashed(entry, host.windows);
    return isAbsolute(folder) && inside(place.top, folder) === undefined;
  });
  return {
    PATH: path.join(separator) || nowhere,
    ...(host.windows ? { SystemRoot: host.env("SystemRoot") ?? "C:\\Windows" } : {}),
    LC_ALL: "C",
    GIT_DIR: place.own,
    GIT_CONFIG_GLOBAL: nowhere,
    GIT_CONFIG_NOSYSTEM: "1",
    GIT_ALLOW_PROTOCOL: "none",
    GIT_NO_LAZY_FETCH: "1",
    GIT_NO_REPLACE_OBJECTS: "1",
    GIT_OPTIONAL_LOCKS: "0",
    GIT_TERMINAL_PROMPT: "0",
    GIT_FLUSH: "0",
  };
}

function revList(
  tip: string,
  not: readonly string[],
  limit: number,
  ...options: string[]
): { args: string[]; lines: string[] } {
  return {
    args: ["rev-list", `--max-count=${limit}`, ...options, "--stdin"],
    lines: [tip, ...not.map((sha) => `^${sha}`)],
  };
}

/** Reads a repository through the git program. */
export class ProgramObjects implements Objects {
  readonly backend = "git";
  readonly #host: Host;
  readonly #place: GitPlace;
  /** The trees of the commits on the last page of a `log`. Comparing trees saves git from reading each commit twice more. */
  readonly #trees = new Map<string | undefined, string>();
  /** The ids of all objects, once one has proved absent. */
  #held: Promise<Set<string>> | undefined;

  constructor(host: Host, place: GitPlace) {
    this.#host = host;
    this.#place = place;
  }

  /** Starts git and writes `lines` to it. */
  #start(args: string[], lines?: readonly string[]): { child: Deno.ChildProcess; fed: Promise<void> | undefined } {
    let child: Deno.ChildProcess;
    try {
      child = new Deno.Command("git", {
        args: ["--no-pager", ...SETTINGS.flatMap((setting) => ["-c", setting]), ...args],
        cwd: this.#place.own,
        clearEnv: true,
        env: environment(this.#host, this.#place),
        stdin: lines ? "piped" : "null",
        stdout: "piped",
        stderr: "piped",
      }).spawn();
    } catch (error) {
      throw new Refusal("unavailable", `git cannot be started: ${messageOf(error)}`);
    }
    const feed = async (text: string) => {
      const writer = child.stdin.getWriter();
      await writer.write(new TextEncoder().encode(text));
      await writer.close();
    };
    // A write fails only when git has stopped, which its exit status reports.
    return { child, fed: lines && feed(`${lines.join("\n")}\n`).catch(() => {}) };
  }

  async #run(args: string[], lines?: readonly string[]): Promise<Deno.CommandOutput> {
    const { child, fed } = this.#start(args, lines);
    return (await Promise.all([child.output(), fed]))[0];
  }

  #failure(stderr: Uint8Array): Refusal {
    const cause = utf8.decode(stderr).trim().split("\n").at(-1)?.replace(/^(?:fatal|error): /, "");
    return new Refusal("failed", `cannot read the git repository at ${this.#place.top}: ${cause}`);
  }

  /** The output of a command. `none` is the status by which it says that it found nothing. */
  async #text(args: string[], { lines, none }: { lines?: readonly string[]; none?: number } = {}): Promise<string> {
    const done = await this.#run(args, lines);
    if (done.success || done.code === none) return utf8.decode(done.stdout);
    throw this.#failure(done.stderr);
  }

  /** Whether git starts at all. */
  runs(): Promise<boolean> {
    return this.#run(["version"]).then(({ success }) => success, () => false);
  }

  async read(oids: readonly string[]): Promise<(GitObject | undefined)[]> {
    if (oids.length === 0) return [];
    const held = await this.#held;
    const lines = oids.map((oid) => isOid(oid) && (held?.has(oid) ?? true) ? oid : "0");
    const done = await this.#run(["cat-file", "--batch", "--buffer"], lines);
    if (done.success || held) return parseBatch(done.stdout, oids.length);
    // In a partial clone an older git stops at the first object that it would have to fetch, so those are left out.
    this.#held ??= this.#run(["cat-file", "--batch-check=%(objectname)", "--batch-all-objects", "--unordered"])
      .then(({ stdout }) => new Set(utf8.decode(stdout).split("\n")));
    return this.read(oids);
  }

  async resolve(revision: string): Promise<string | undefined> {
    if (/[\0\n\r]/.test(revision)) return undefined;
    // On stdin, a revision cannot be taken for an option.
    const done = await this.#run(["cat-file", "--batch-check=%(objectname)"], [`${revision}^{commit}`]);
    const sha = utf8.decode(done.stdout).trim();
    return isOid(sha) ? sha : undefined;
  }

  async walk(tip: string, not: readonly string[], limit: number): Promise<string[]> {
    const { args, lines } = revList(tip, not, limit);
    return (await this.#text(args, { lines })).split("\n").filter(isOid);
  }

  #noted(page: (CommitSummary & { tree: string })[]): CommitSummary[] {
    this.#trees.clear();
    for (const { sha, tree } of page) this.#trees.set(sha, tree);
    return page;
  }

  async *log(tip: string, not: readonly string[], limit: number): AsyncGenerator<CommitSummary[]> {
    const { args, lines } = revList(tip, not, limit, "--encoding=UTF-8", `--format=${LOG_FORMAT}`);
    const { child, fed } = this.#start(args, lines);
    const stderr = child.stderr.bytes();
    const page: (CommitSummary & { tree: string })[] = [];
    let rest = "";
    try {
      // Leaving the loop closes the pipe, which ends git.
      for await (const text of child.stdout.pipeThrough(new TextDecoderStream())) {
        rest = parseLog(rest + text, page);
        if (page.length >= LOG_PAGE) yield this.#noted(page.splice(0));
      }
    } finally {
      await Promise.all([child.status, stderr, fed]);
    }
    if (!(await child.status).success) throw this.#failure(await stderr);
    yield this.#noted(page);
  }

  async mergeBases(a: string, b: string): Promise<string[]> {
    return (await this.#text(["merge-base", "--all", a, b], { none: 1 })).split("\n").filter(isOid);
  }

  async files(commit: string): Promise<TreeEntry[]> {
    const entries: TreeEntry[] = [];
    for (const line of (await this.#text(["ls-tree", "-r", "-z", "--full-tree", commit])).split("\0")) {
      const tab = line.indexOf("\t");
      const [mode, , oid] = line.slice(0, tab).split(" ");
      const kind = kindOfMode(mode);
      if (kind) entries.push({ path: line.slice(tab + 1), oid, kind });
    }
    return entries;
  }

  /** A pair as `diff-tree --stdin` takes it. */
  #pairLine({ base, commit }: CommitPair): string {
    const [before, after] = [this.#trees.get(base), this.#trees.get(commit)];
    return before && after ? `${before} ${after}` : base ? `${commit} ${base}` : commit;
  }

  async changes(pairs: readonly CommitPair[]): Promise<TreeChange[][]> {
    const args = ["diff-tree", "--stdin", "-r", "-z", "--raw", "--root", "--always", "--no-renames", "--no-abbrev"];
    const share = Math.max(COMMITS_A_PROCESS, Math.ceil(pairs.length / Math.min(this.#host.cores, 8)));
    const parts: Promise<TreeChange[][]>[] = [];
    for (let at = 0; at < pairs.length; at += share) {
      const lines = pairs.slice(at, at + share).map((pair) => this.#pairLine(pair));
      parts.push(this.#text([...args, "--ignore-submodules"], { lines }).then(parseChanges));
    }
    const lists = (await Promise.all(parts)).flat();
    if (lists.length === pairs.length) return lists.map((list) => list.sort((a, b) => compareText(a.path, b.path)));
    throw new Refusal("failed", `cannot read the git repository at ${this.#place.top}: commits are missing`);
  }

  async refs(): Promise<Map<string, string>> {
    const out = await this.#text(["for-each-ref", "--format=%(objectname) %(refname) %(symref)"]);
    return new Map(Array.from(out.matchAll(/^(\S+) ([^ ]+) $/gm), ([, oid, name]) => [name, oid]));
  }

  async target(name: string): Promise<string | undefined> {
    return utf8.decode((await this.#run(["symbolic-ref", "-q", "--", name])).stdout).trim() || undefined;
  }
}
