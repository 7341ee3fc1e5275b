// A recipe has to start the ripwire that printed it. Another program of that name on PATH does not count.

import { dirname, isAbsolute, join, slashed } from "../base/path.ts";
import { Refusal } from "../base/refusal.ts";
import { PACKAGE, VERSION } from "../base/version.ts";
import type { Host } from "../host/host.ts";
import { type Self, self } from "../host/self.ts";

/** Commands that start this ripwire. */
export interface Launch {
  /** The shortest that works in the user's shell. */
  words: string[];
  /** One that needs no PATH, for programs that start from a desktop. */
  absolute: string[];
  /** One for other people's machines, in files that a team commits. */
  portable: string[];
  /** What `ripwire` finds on PATH, and whether that is this program. */
  onPath?: { path: string; same: boolean };
}

const PERMISSIONS = ["--allow-read", "--allow-write", "--allow-env", "--allow-run=git"];
const SHIM_BYTES = 4096;

/** Whether a file is there that the system would run. */
function isProgram(host: Host, path: string): boolean {
  try {
    const stat = host.reader.stat(host.reader.realPath(path) ?? path);
    return stat?.kind === "file" && (host.windows || (stat.mode & 0o111) !== 0);
  } catch (error) {
    // A shell passes over the folders of PATH that it may not read, too.
    if (error instanceof Refusal) return false;
    throw error;
  }
}

/** The program that a command word starts. Relative entries of PATH, which a repository could fill, are left out. */
export function findProgram(host: Host, word: string): string | undefined {
  const name = slashed(word, host.windows);
  const folders = (host.env("PATH") ?? "").split(host.windows ? ";" : ":").map((part) => slashed(part, host.windows));
  const stems = isAbsolute(name) ? [name] : folders.filter(isAbsolute).map((folder) => join(folder, name));
  const endings = host.windows ? [".exe", ".cmd", ".bat", ""] : [""];
  return stems.flatMap((stem) => endings.map((ending) => stem + ending)).find((path) => isProgram(host, path));
}

/** Whether a program is this one, or a short script that names it, as `deno install` writes. */
function starts(host: Host, program: string, { executable, entry }: Self): boolean {
  const target = entry ?? executable;
  const real = host.reader.realPath(program) ?? program;
  if (real === (isAbsolute(target) ? host.reader.realPath(target) : target)) return true;
  if ((host.reader.stat(real)?.size ?? Infinity) > SHIM_BYTES) return false;
  const script = new TextDecoder().decode(host.reader.read(real));
  const unversioned = target.replace(/^(jsr:@[^@]+)@.*/, "$1");
  return script.includes(unversioned) || script.includes(encodeURI(unversioned));
}

function direct(host: Host, { executable, entry }: Self): string[] {
  if (entry === undefined) {
    return executable.includes("/node_modules/") ? [findProgram(host, "node") ?? "node", executable] : [executable];
  }
  // Without either flag, Deno would take its import map from the repository that the agent works in.
  const config = join(dirname(entry), "deno.json");
  const settings = isAbsolute(entry) && host.reader.stat(config) ? `--config=${config}` : "--no-config";
  return [executable, "run", "-q", "--no-prompt", settings, ...PERMISSIONS, entry];
}

/** How this user starts ripwire: on PATH, by absolute path, or through `deno run` or `npx`. */
export function findLaunch(host: Host, running: Self = self()): Launch {
  if (running.entry === undefined && running.executable.includes("/_npx/")) {
    // npx puts its cache on PATH for this run alone, and may empty it.
    const words = ["npx", "-y", `${PACKAGE}@${VERSION}`];
    return { words, absolute: words, portable: words };
  }
  const portable = ["ripwire"];
  const path = findProgram(host, "ripwire");
  if (path !== undefined && starts(host, path, running)) {
    return { words: portable, absolute: [path], portable, onPath: { path, same: true } };
  }
  const words = direct(host, running);
  return { words, absolute: words, portable, onPath: path === undefined ? undefined : { path, same: false } };
}
