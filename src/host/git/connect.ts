// Chooses a git back end. The library is large, so it is loaded only when the program cannot serve.

import { messageOf, Refusal } from "../../base/refusal.ts";
import type { Host } from "../host.ts";
import type { GitPlace, Objects } from "./objects.ts";
import { ProgramObjects } from "./program.ts";

/** The git program where it is present and permitted, and isomorphic-git otherwise or under `RIPWIRE_GIT=builtin`. */
export async function connect(host: Host, place: GitPlace): Promise<Objects> {
  // Asking first keeps Deno from prompting.
  const permitted = Deno.permissions.querySync({ name: "run", command: "git" }).state === "granted";
  if (permitted && host.env("RIPWIRE_GIT") !== "builtin") {
    const program = new ProgramObjects(host, place);
    if (await program.runs()) return program;
  }
  const { LibraryObjects } = await import("./library.ts").catch((error) => {
    const cause = messageOf(error).split("\n")[0];
    throw new Refusal("unavailable", `git cannot be run (--allow-run=git), and isomorphic-git did not load: ${cause}`);
  });
  return new LibraryObjects(host, place);
}
