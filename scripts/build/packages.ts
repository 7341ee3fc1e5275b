// The npm packages behind the program, where Deno's cache holds them. A checkout has no node_modules.

import { fileURLToPath } from "node:url";

/** The checkout, with a final separator. */
export const CHECKOUT: string = fileURLToPath(new URL("../../", import.meta.url));

/** One installed package. */
export interface Package {
  name: string;
  version: string;
  /** Keys of the packages that it depends on. */
  dependencies: string[];
  localPath: string;
}

/** Runs Deno in the checkout. */
export async function deno(...args: string[]): Promise<{ ok: boolean; out: string; error: string }> {
  const env = { NO_COLOR: "1", RUST_BACKTRACE: "0" };
  const done = await new Deno.Command(Deno.execPath(), { args, cwd: CHECKOUT, env }).output();
  const decoder = new TextDecoder();
  return { ok: done.success, out: decoder.decode(done.stdout), error: decoder.decode(done.stderr) };
}

/** The program's packages, installed if need be. */
export class Packages {
  private constructor(
    private readonly byKey: Record<string, Package>,
    private readonly imports: Record<string, string>,
  ) {}

  static async load(): Promise<Packages> {
    const installed = await deno("install", "--entrypoint", "cli.ts", "grammars/packages.ts");
    const info = installed.ok ? await deno("info", "--json", "cli.ts") : installed;
    if (!info.ok) throw new Error(`cannot install the program's packages:\n${info.error}`);
    const { imports } = JSON.parse(await Deno.readTextFile(`${CHECKOUT}deno.json`));
    return new Packages(JSON.parse(info.out).npmPackages, imports);
  }

  /** The package of a `name@version`. */
  pinned(pinned: string): Package {
    const found = Object.values(this.byKey).find(({ name, version }) => `${name}@${version}` === pinned);
    if (!found) throw new Error(`${pinned} is not installed`);
    return found;
  }

  /** The package that holds a file. */
  holding(path: string): Package | undefined {
    return Object.values(this.byKey).find(({ localPath }) =>
      path.startsWith(localPath) && /[\\/]/.test(path[localPath.length])
    );
  }

  /** The package that a file means by `name`. */
  importedAs(name: string, importer: string): Package | undefined {
    const owner = this.holding(importer);
    if (!owner) return name in this.imports ? this.pinned(this.imports[name].replace(/^npm:/, "")) : undefined;
    return [owner, ...owner.dependencies.map((key) => this.byKey[key])].find((other) => other?.name === name);
  }
}
