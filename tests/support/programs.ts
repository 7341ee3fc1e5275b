// Programs that some tests use and that a machine may lack. Such a test is ignored, and its name says what it needs.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** The path of a program on PATH. */
export function programPath(name) {
  return Deno.env.get("PATH").split(delimiter).map((folder) => join(folder, name)).find(existsSync);
}
