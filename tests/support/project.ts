// A tiny project in a scratch folder, with a real git repository when asked.

import { mkdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

const CLI = fileURLToPath(new URL("../../cli.ts", import.meta.url));
/** Longer fixtures are generated to test limits, and slow to parse. */
const LONGEST_COMPARED = 20_000;
const decoder = new TextDecoder();

export class Project {
  readonly scratch = realpathSync(Deno.makeTempDirSync({ prefix: "ripwire-test-" }));
  readonly root = join(this.scratch, "repo");
  readonly cache = join(this.scratch, "cache");
  #commits = 0;
  /** Texts that were written since the two parsers were last compared, by path. */
  #uncompared = new Map();

  constructor(files = {}) {
    mkdirSync(this.root);
    this.write(files);
  }

  /** Writes text or bytes; null removes the file. */
  write(files) {
    for (const [name, content] of Object.entries(files)) {
      const path = join(this.root, name);
      if (content === null) rmSync(path, { recursive: true, force: true });
      else {
        mkdirSync(dirname(path), { recursive: true });
        writeFileSync(path, content);
        if (typeof content === "string" && content.length <= LONGEST_COMPARED) this.#uncompared.set(name, content);
      }
    }
    return this;
  }

  read(name) {
    return readFileSync(join(this.root, name), "utf8");
  }

  git(args, { date = "2026-01-01T00:00:00Z", author = "Test <test@example.com>" } = {}) {
    const [, name, email] = /(.*) <(.*)>/.exec(author);
    const env = { GIT_CONFIG_GLOBAL: "/dev/null", GIT_CONFIG_NOSYSTEM: "1" };
    for (const who of ["AUTHOR", "COMMITTER"]) {
      Object.assign(env, { [`GIT_${who}_NAME`]: name, [`GIT_${who}_EMAIL`]: email, [`GIT_${who}_DATE`]: date });
    }
    const done = new Deno.Command("git", { args, cwd: this.root, env }).outputSync();
    if (!done.success) throw new Error(`git ${args.join(" ")}: ${decoder.decode(done.stderr)}`);
    return decoder.decode(done.stdout).trim();
  }

  /** Commits everything, a day after the last commit unless a date is given. */
  commit(message = "start", options = {}) {
    if (this.#commits === 0) this.git(["init", "-qb", "main"]);
    const date = new Date(Date.UTC(2026, 0, ++this.#commits)).toISOString();
    this.git(["add", "-A"]);
    this.git(["commit", "-q", "--allow-empty", "-m", message], { date, ...options });
    return this;
  }

  async #compareParsers() {
    const { compareTrees } = await import("./trees.ts");
    for (const [path, text] of this.#uncompared) {
      this.#uncompared.delete(path);
      await compareTrees(path, text);
    }
  }

  /** The real host, with this project's cache folder and these variables alone. */
  async host(env = {}) {
    await this.#compareParsers();
    const { system } = await import("../../src/host/system.ts");
    const variables = { RIPWIRE_CACHE_DIR: this.cache, PATH: Deno.env.get("PATH"), HOME: this.scratch, ...env };
    return { ...system, env: (name) => variables[name], cwd: () => this.root };
  }

  /** Runs `action(workspace)` in a session of its own, as one process would. */
  async request(action, { env, ...options } = {}) {
    const { openSession } = await import("../../src/workspace/session.ts");
    const session = openSession(await this.host(env), { roots: [this.root], ...options });
    try {
      return (await session.request(action)).result;
    } finally {
      session.close();
    }
  }

  /** The data of a verb's answer, in this process. */
  async ask(verb, args = {}, options = {}) {
    const { ask } = await import("../../src/verbs/ask.ts");
    return (await this.request((workspace) => ask(workspace, verb, args), options)).data;
  }

  /** Runs the command line in the project's folder. */
  async cli(args, { stdin = "", env = {}, permissions = ["-A"] } = {}) {
    await this.#compareParsers();
    const child = new Deno.Command(Deno.execPath(), {
      args: ["run", "-q", "--no-prompt", ...permissions, CLI, ...args],
      cwd: this.root,
      env: { RIPWIRE_CACHE_DIR: this.cache, ...env },
      stdin: "piped",
      stdout: "piped",
      stderr: "piped",
    }).spawn();
    const fed = new Blob([stdin]).stream().pipeTo(child.stdin).catch(() => {});
    const [done] = await Promise.all([child.output(), fed]);
    return { code: done.code, out: decoder.decode(done.stdout), err: decoder.decode(done.stderr) };
  }

  [Symbol.dispose]() {
    rmSync(this.scratch, { recursive: true, force: true });
  }
}
