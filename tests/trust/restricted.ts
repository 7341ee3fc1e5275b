// Calls verbs in a process of its own that the system really refuses: by file modes, or by a limit on what it may write.

import { readdirSync, readFileSync, statSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { system } from "../../src/host/system.ts";
import { openSession } from "../../src/workspace/session.ts";
import { programPath } from "../support/programs.ts";
import { callAll } from "./every_verb.ts";

/** File modes bind root only once it gives up these capabilities. */
const AS_A_USER = Deno.uid() === 0 ? ["setpriv", "--bounding-set=-dac_override,-dac_read_search"] : [];

/** Options of a test that needs file modes to bind. */
export const NEEDS_MODES = { ignore: AS_A_USER.length > 0 && !programPath("setpriv") };

/** Past 512 bytes a write fails as on a full disk: the first part lands, and the rest is an error. */
export const SMALL_DISK = ["sh", "-c", 'trap "" XFSZ; ulimit -f 1; exec "$@"', "sh"];

/** The outcomes of `callAll`, from a child that is started through the `wrapper` command. */
export async function callRestricted(project, calls, wrapper = AS_A_USER) {
  const script = [Deno.execPath(), "run", "-qA", fileURLToPath(import.meta.url), JSON.stringify(calls)];
  const [program, ...args] = [...wrapper, ...script];
  const env = {
    RIPWIRE_CACHE_DIR: project.cache,
    TMPDIR: project.cache,
    CLAUDE_CONFIG_DIR: `${project.scratch}/.claude`,
  };
  const done = await new Deno.Command(program, { args, env, cwd: project.root }).output();
  if (!done.success) throw new Error(new TextDecoder().decode(done.stderr));
  return JSON.parse(new TextDecoder().decode(done.stdout));
}

/** The text of every file under some folders, by path. */
export function filesUnder(...folders) {
  const paths = folders.flatMap((folder) =>
    readdirSync(folder, { recursive: true }).map((name) => `${folder}/${name}`)
  );
  return new Map(paths.filter((path) => statSync(path).isFile()).map((path) => [path, readFileSync(path, "latin1")]));
}

/** Changes the mode of paths and of all that is under them, and gives their owner access again at the end. */
export function withMode(mode, ...paths) {
  const chmod = (to) => new Deno.Command("chmod", { args: ["-R", to, ...paths] }).outputSync();
  chmod(mode);
  return { [Symbol.dispose]: () => chmod("u+rwX") };
}

if (import.meta.main) {
  console.log(JSON.stringify(await callAll(openSession(system, { roots: ["."] }), JSON.parse(Deno.args[0]))));
  Deno.exit(0);
}
