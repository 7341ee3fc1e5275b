// The program as plain JavaScript and WebAssembly in one folder. Start-up time is spent per file and per byte, so what
// every command needs is one chunk, and each verb, language and library is loaded when it is first used.

import * as esbuild from "esbuild";
import { isBuiltin } from "node:module";
import { dirname, join, relative, resolve } from "node:path";
import { LANGUAGES } from "../../grammars/manifest.ts";
import { programStamp } from "../../src/host/assets.ts";
import { RUNTIME } from "../../src/ingest/parser.ts";
import { CHECKOUT, type Package, type Packages } from "./packages.ts";

/** What nearly every command loads. */
const CORE = ["src/cli/main.ts", "src/base/tokens.ts", "src/graph/select.ts", "src/graph/walk.ts"];

function fromDenoCache(packages: Packages): esbuild.Plugin {
  return {
    name: "deno-cache",
    setup(build) {
      build.onLoad({ filter: /^/, namespace: "required" }, ({ path }) => ({
        contents: `module.exports = process.getBuiltinModule(${JSON.stringify(path)});`,
      }));
      build.onResolve({ filter: /^[@a-z_]/ }, async ({ path, importer, kind, pluginData }) => {
        if (pluginData || kind === "entry-point") return undefined;
        // `grammars/packages.ts` imports each grammar's package only to have it installed.
        if (path.startsWith("npm:")) return { path, external: true };
        if (isBuiltin(path)) {
          const named = path.replace(/^(?:node:)?/, "node:");
          return kind === "require-call" ? { path: named, namespace: "required" } : { path: named, external: true };
        }
        const [, name, subpath] = /^((?:@[^/]+\/)?[^/]+)(.*)$/.exec(path) ?? [];
        const found = packages.importedAs(name, importer);
        if (!found) return undefined;
        // From inside a package, its own name goes through its export map, if it has one.
        const from = { resolveDir: found.localPath, kind, pluginData: true };
        const exported = await build.resolve(path, from);
        return exported.errors.length === 0 ? exported : await build.resolve(`.${subpath || "/"}`, from);
      });
    },
  };
}

/**
 * esbuild makes a chunk for each set of lazy modules that share some code, which would cut the core into dozens of
 * files. When every lazy module imports the whole core, the core has one such set.
 */
function wholeCore(core: readonly string[]): esbuild.Plugin {
  return {
    name: "whole-core",
    setup(build) {
      build.onResolve(
        { filter: /^\..*\.ts$/ },
        ({ path, resolveDir, kind }) =>
          kind === "dynamic-import"
            ? { path: relative(CHECKOUT, resolve(resolveDir, path)), namespace: "lazy" }
            : undefined,
      );
      build.onLoad({ filter: /^/, namespace: "lazy" }, ({ path }) => ({
        contents: `${core.map((file) => `import "./${file}";`).join("")} export * from ${JSON.stringify(`./${path}`)};`,
        resolveDir: CHECKOUT,
      }));
    },
  };
}

/** Deno reads and analyses the target of every `import("literal")` before it starts, but not that of an expression. */
function hideLazyImports(code: string): string {
  return code.replace(/\bimport\(("(?:\.\/|npm:)[^"]+")/g, "import(String($1)");
}

/** Bundles one entry point, and returns the files that went in. */
async function bundleEntry(
  packages: Packages,
  folder: string,
  name: string,
  entry: string,
  core: readonly string[],
): Promise<string[]> {
  const { outputFiles, metafile } = await esbuild.build({
    entryPoints: { [name]: entry },
    absWorkingDir: CHECKOUT,
    outdir: folder,
    write: false,
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "node",
    mainFields: ["module", "main"],
    target: "esnext",
    minify: true,
    legalComments: "none",
    metafile: true,
    logLevel: "error",
    define: { RIPWIRE_BUILD: JSON.stringify(programStamp()) },
    plugins: [wholeCore(core), fromDenoCache(packages)],
  });
  for (const { path, text } of outputFiles) await Deno.writeTextFile(path, hideLazyImports(text));
  return Object.keys(metafile.inputs).map((path) => resolve(CHECKOUT, path));
}

/** Writes `main.js`, the workers, their chunks and `wasm/` into a folder. Returns the packages that went in. */
export async function bundle(packages: Packages, folder: string): Promise<Set<Package>> {
  await Deno.mkdir(folder);
  const inputs = await Promise.all([
    bundleEntry(packages, folder, "main", "cli.ts", CORE),
    bundleEntry(packages, folder, "ingest_worker", "src/ingest/worker.ts", ["src/ingest/ingest_file.ts"]),
    bundleEntry(packages, folder, "workspace_worker", "src/workspace/worker.ts", ["src/graph/linker.ts"]),
    bundleEntry(packages, folder, "history_worker", "src/history/worker.ts", ["src/history/columns.ts"]),
  ]).finally(esbuild.stop);
  const used = new Set(inputs.flat().flatMap((path) => packages.holding(path) ?? []));
  for (const { package: pinned, file } of [RUNTIME, ...LANGUAGES.flatMap(({ grammar }) => grammar ?? [])]) {
    const target = join(folder, "wasm", pinned, file);
    await Deno.mkdir(dirname(target), { recursive: true });
    await Deno.copyFile(join(packages.pinned(pinned).localPath, file), target);
    used.add(packages.pinned(pinned));
  }
  return used;
}
