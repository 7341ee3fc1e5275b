// The few settings of git that decide what counts as a change, read from its config files.

import { dirname, inside, join, resolve, slashed } from "../base/path.ts";
import { decode } from "../base/text.ts";
import type { Host } from "../host/host.ts";
import type { GitFolder } from "./git_folder.ts";
import { addRules, isIgnored } from "./ignore.ts";

const MOST_BYTES = 1 << 20;
const MOST_INCLUDE_DEPTH = 4;
const ENTRY =
  /^[ \t]*(?:\[([\w.-]+)(?:\s+"(.*?)")?\][ \t]*)?(?:([a-z][\w-]*)[ \t]*(?:=((?:"(?:\\.|[^"\\\n])*"|\\.|[^#;"\\\n])*))?)?/gim;
const ESCAPES: Readonly<Record<string, string>> = { n: "\n", t: "\t", b: "\b" };

/** The text of a small plain file, through links. Like git, it takes one that cannot be read for empty. */
export function settingsText({ reader }: Host, path: string | undefined): string {
  try {
    const real = path && reader.realPath(path);
    const stat = real ? reader.stat(real) : undefined;
    const bytes = real && stat?.kind === "file" && stat.size <= MOST_BYTES && reader.read(real);
    return bytes && decode(bytes)?.text || "";
  } catch {
    return "";
  }
}

/** A checkout's settings. The last value of a key wins, from the system's file down to the environment. */
export class GitConfig {
  readonly #host: Host;
  readonly #git: GitFolder;
  readonly #values = new Map<string, string>();

  constructor(host: Host, git: GitFolder) {
    this.#host = host;
    this.#git = git;
    const global = host.env("GIT_CONFIG_GLOBAL");
    const files = [
      host.env("GIT_CONFIG_NOSYSTEM") ? undefined : host.env("GIT_CONFIG_SYSTEM") ?? "/etc/gitconfig",
      ...global ? [global] : [this.#inUserFolder("config"), "~/.gitconfig"],
      join(git.common, "config"),
      join(git.own, "config.worktree"),
    ];
    for (const file of files) if (file) this.#read(this.#expand(git.top, file), 0);
    for (let i = 0; i < Math.min(Number(host.env("GIT_CONFIG_COUNT")), 100); i++) {
      this.#values.set(host.env(`GIT_CONFIG_KEY_${i}`)?.toLowerCase() ?? "", host.env(`GIT_CONFIG_VALUE_${i}`) ?? "");
    }
  }

  #inUserFolder(name: string): string {
    return `${this.#host.env("XDG_CONFIG_HOME") ?? "~/.config"}/git/${name}`;
  }

  #expand(base: string, path: string): string {
    const home = this.#host.env("HOME") ?? this.#host.env("USERPROFILE") ?? "~";
    return resolve(base, slashed(path.replace(/^~(?=\/)/, () => home), this.#host.windows));
  }

  /** Whether the condition of an `includeIf` holds. Only `gitdir` is known. */
  #holds(condition: string, file: string): boolean {
    const [, folded, written] = /^gitdir(\/i)?:(.+)/.exec(condition) ?? [];
    if (!written) return false;
    const pattern = /^(?:[~.]?\/|\w:)/.test(written) ? this.#expand(dirname(file), written) : `**/${written}`;
    const glob = written.endsWith("/") ? `${pattern.replace(/\/$/, "")}/**` : pattern;
    const fold = (text: string) => folded ? text.toLowerCase() : text;
    return isIgnored(addRules(undefined, "", fold(glob)), fold(inside("/", this.#git.own) ?? this.#git.own), true);
  }

  #read(file: string, depth: number): void {
    let [section, condition] = ["", ""];
    const text = settingsText(this.#host, file).replace(/\\\r?\n|\r/g, "");
    for (const [, heading, subsection = "", name, written = "true"] of text.matchAll(ENTRY)) {
      if (heading) [section, condition] = [heading.toLowerCase(), subsection];
      if (!name) continue;
      const key = `${section}.${name.toLowerCase()}`;
      const value = written.trim().replace(/\\(.)|"/g, (_, char = "") => ESCAPES[char] ?? char);
      const includes = key === "include.path" || (key === "includeif.path" && this.#holds(condition, file));
      if (includes && depth < MOST_INCLUDE_DEPTH) this.#read(this.#expand(dirname(file), value), depth + 1);
      else if (!condition) this.#values.set(key, value);
    }
  }

  get ignoreCase(): boolean {
    return /^(?:true|yes|on|[1-9]\d*)$/i.test(this.#values.get("core.ignorecase") ?? "");
  }

  /** The text of the user's own ignore file. */
  get excludes(): string {
    const file = this.#values.get("core.excludesfile") ?? this.#inUserFolder("ignore");
    return settingsText(this.#host, this.#expand(this.#git.top, file));
  }
}
