// The npm package: the same bundle as the executable's, started by the makers' `deno` package.

import { join } from "node:path";
import { PACKAGE, VERSION } from "../../src/base/version.ts";
import { CHECKOUT } from "./packages.ts";

/** Makes a package of a folder that holds the bundle as `program`. */
export async function writeNpmPackage(folder: string, flags: readonly string[], licences: string): Promise<void> {
  const manifest = {
    name: PACKAGE,
    version: VERSION,
    description: "Tells a coding agent what to read, who calls it, what a change breaks and which tests to run",
    license: "MIT",
    bin: { ripwire: "ripwire" },
    dependencies: { deno: Deno.version.deno },
    config: { flags },
  };
  await Deno.writeTextFile(join(folder, "package.json"), `${JSON.stringify(manifest, null, 2)}\n`);
  await Deno.writeTextFile(join(folder, "THIRD-PARTY-NOTICES.txt"), licences);
  const launcher = await Deno.readFile(new URL("npm_launcher.cjs", import.meta.url));
  await Deno.writeFile(join(folder, "ripwire"), launcher, { mode: 0o755 });
  for (const name of ["README.md", "LICENSE"]) await Deno.copyFile(join(CHECKOUT, name), join(folder, name));
}
