// From an import's specifier to a file: relative paths, tsconfig paths, import maps, bundlers' aliases and workspace packages.

import { isRecord } from "../../base/collections.ts";
import { ancestors, dirname, join } from "../../base/path.ts";
import { closest, filePaths } from "../common/nearby.ts";
import { parseLenientJson, WELL_FORMED } from "../common/manifests.ts";
import type { Project } from "../rules.ts";
import type { Unit } from "../../facts/unit.ts";
import { bundlerAliases } from "./bundlers.ts";

const ENDINGS = [".ts", ".tsx", ".js", ".jsx", ".mts", ".mjs", ".cts", ".cjs", ".d.ts", ".vue", ".svelte", ".astro"];
const BUILT = /(^|\/)(?:dist|build|lib|out|esm|cjs)(?:\/(?:esm|cjs|es|types|node))?\//;

/** Patterns with at most one star, each with the paths that it maps to. */
type Mappings = [pattern: string, targets: string[]][];

function configAt(project: Project, path: string): Record<string, unknown> | undefined {
  return project.cached(`json ${path}`, () => {
    const value = parseLenientJson(project.read(path) ?? "");
    return isRecord(value) ? value : undefined;
  });
}

/** One field of a package's manifest. */
function field(project: Project, path: string, name: string): unknown {
  return JSON.parse(project.setting(path, name) ?? "null") ?? undefined;
}

function fileAt(project: Project, path: string): Unit | undefined {
  const stem = path.replace(/(?:\.d)?\.[cm]?[jt]sx?$/, "");
  const exact = ENDINGS.some((ending) => path.endsWith(ending)) ? [path] : [];
  // TypeScript imports a source file by the name that it compiles to.
  const source = /\.[cm]js$/.test(path) ? [path.replace(/js$/, "ts")] : [];
  const candidates = [
    ...exact,
    ...source,
    ...ENDINGS.map((ending) => stem + ending),
    ...ENDINGS.map((ending) => join(path, `index${ending}`)),
  ];
  return candidates.values().map((candidate) => project.unitAt(candidate)).find(Boolean);
}

/** Every path in a manifest's target, which may be nested in conditions. */
function targetsOf(value: unknown): string[] {
  if (typeof value === "string") return [value];
  return Array.isArray(value) || isRecord(value) ? Object.values(value).flatMap(targetsOf) : [];
}

function mappingsOf(table: unknown, folder: string): Mappings {
  return Object.entries(isRecord(table) ? table : {}).map(([pattern, value]) => {
    const star = pattern.endsWith("/") ? "*" : "";
    return [pattern + star, targetsOf(value).map((target) => join(folder, target + star))];
  });
}

/** A package's entry often names build output, whose source lies in `src`. */
function sourceOf(project: Project, path: string): Unit | undefined {
  return fileAt(project, path.replace(BUILT, "$1src/")) ?? fileAt(project, path) ??
    fileAt(project, path.replace(/(^|\/)(?:dist|build)\//, "$1src/"));
}

function throughMappings(project: Project, mappings: Mappings, specifier: string): Unit | undefined {
  const longestFirst = mappings.toSorted((a, b) => b[0].split("*")[0].length - a[0].split("*")[0].length);
  for (const [pattern, targets] of longestFirst) {
    const [head, tail] = pattern.split("*");
    if (tail === undefined ? specifier !== head : !specifier.startsWith(head) || !specifier.endsWith(tail)) continue;
    const middle = specifier.slice(head.length, specifier.length - (tail?.length ?? 0));
    for (const target of targets) {
      const path = target.replace("*", () => middle);
      const unit = BUILT.test(path) && /dist|build/.test(path)
        ? sourceOf(project, path)
        : fileAt(project, path) ?? sourceOf(project, path);
      if (unit) return unit;
    }
  }
  return undefined;
}

/** Deeper namesakes of a package are fixtures and templates. */
function shallowest(paths: readonly string[]): string[] {
  const byDepth = Map.groupBy(paths, (path) => path.split("/").length);
  return byDepth.get(Math.min(...byDepth.keys()))!;
}

/** The manifest of the workspace package that a name means in a folder. */
function packageNamed(project: Project, folder: string, name: string): string | undefined {
  const packages = project.cached("packages", () => {
    const paths = ["package.json", "deno.json", "jsr.json"].flatMap((name) => project.pathsNamed(name));
    const groups = Map.groupBy(paths, (path) => String(field(project, path, "name") ?? ""));
    return new Map([...groups].map(([name, group]) => [name, filePaths(shallowest(group))]));
  });
  const near = closest(packages.get(name), folder, (path) => path);
  // One package can have a manifest for each runtime.
  return new Set(near.map(dirname)).size === 1 ? near.toSorted((a, b) => a.length - b.length)[0] : undefined;
}

/** The manifest of a package that a folder depends on under another name, or by its path. */
function renamedPackage(project: Project, folder: string, name: string): string | undefined {
  for (const up of ancestors(folder)) {
    const [wanted] = ["dependencies", "devDependencies"].flatMap((table) =>
      targetsOf(field(project, join(up, "package.json"), `${table}.${name}`))
    );
    if (wanted === undefined) continue;
    const path = /^(?:file:|link:|portal:|workspace:(?=\.))(.+)/.exec(wanted)?.[1];
    if (path) return [join(up, path, "package.json")].find((home) => field(project, home, WELL_FORMED));
    const renamed = /^(?:workspace|npm):((?:@[^/]+\/)?[^@]+)@/.exec(wanted)?.[1];
    return renamed && packageNamed(project, up, renamed);
  }
  return undefined;
}

function packageEntry(project: Project, path: string, subpath: string): Unit | undefined {
  const folder = dirname(path);
  const [exports, ...entries] = ["exports", "source", "module", "main", "types"].map((name) =>
    field(project, path, name)
  );
  const byPath = isRecord(exports) && Object.keys(exports).some((key) => key.startsWith("."));
  const mapped = throughMappings(project, mappingsOf(byPath ? exports : { ".": exports }, folder), `.${subpath}`);
  if (mapped || subpath) {
    return mapped ?? fileAt(project, join(folder, subpath)) ?? fileAt(project, join(folder, "src", subpath));
  }
  return throughMappings(
    project,
    mappingsOf({ ".": [...entries, "src/index", "index"] }, folder),
    ".",
  );
}

/** A tsconfig's paths and base folder, with those of the files that it extends and references. */
function compilerPaths(project: Project, path: string, depth = 0): { paths?: [unknown, string]; base?: string } {
  const config = depth < 8 ? configAt(project, path) : undefined;
  if (!config) return {};
  const folder = dirname(path);
  const referenced = Array.isArray(config.references)
    ? config.references.flatMap(targetsOf).filter((name) => name.endsWith(".json"))
    : [];
  const inherited = [...referenced, ...targetsOf(config.extends)].map((name) => {
    const [, owner, rest] = /^((?:@[^/]+\/)?[^./][^/]*)(.*)$/.exec(name) ?? [];
    const home = owner && packageNamed(project, folder, owner);
    const target = home ? join(dirname(home), rest || "tsconfig.json") : join(folder, name);
    return compilerPaths(project, target.endsWith(".json") ? target : `${target}.json`, depth + 1);
  });
  const options = isRecord(config.compilerOptions) ? config.compilerOptions : {};
  const own = {
    ...(options.paths ? { paths: [options.paths, folder] } : {}),
    ...(typeof options.baseUrl === "string" ? { base: join(folder, options.baseUrl) } : {}),
  };
  return Object.assign({}, ...inherited, own);
}

function bareSpecifier(project: Project, folder: string, specifier: string): Unit | undefined {
  for (const up of ancestors(folder)) {
    const { paths, base } = project.cached(`tsconfig ${up}`, () => ({
      ...compilerPaths(project, join(up, "jsconfig.json")),
      ...compilerPaths(project, join(up, "tsconfig.json")),
    }));
    const imports = ["package.json", "deno.json", "deno.jsonc"].flatMap((name) =>
      mappingsOf(field(project, join(up, name), "imports"), up)
    );
    const declared = [
      ...paths ? mappingsOf(paths[0], base ?? paths[1]) : [],
      ...imports,
      ...bundlerAliases(project, up, field(project, join(up, "package.json"), "jest")),
    ];
    const unit = throughMappings(project, declared, specifier) ??
      (base === undefined ? undefined : fileAt(project, join(base, specifier)));
    if (unit) return unit;
  }
  const [, name, subpath] = /^(?:jsr:|npm:)?((?:@[^/]+\/)?[^/@]+)(?:@[^/]*)?(.*)$/.exec(specifier) ?? [];
  const home = renamedPackage(project, folder, name) ?? packageNamed(project, folder, name);
  if (home) return packageEntry(project, home, subpath);
  // Bundlers conventionally map these to the source folder.
  const conventional = /^(?:[@~]|\$(lib))\/(.+)/.exec(specifier);
  return conventional
    ? ancestors(folder).values().map((up) => fileAt(project, join(up, "src", conventional[1] ?? "", conventional[2])))
      .find(Boolean)
    : undefined;
}

/** The file that a specifier written in `folder` means. */
export function resolveSpecifier(project: Project, folder: string, written: string): Unit | undefined {
  const specifier = written.replace(/\?.*/, "");
  return project.cached(`import ${folder} ${specifier}`, () => {
    if (!specifier.startsWith(".")) {
      return specifier.startsWith("node:") ? undefined : bareSpecifier(project, folder, specifier);
    }
    const path = join(folder, specifier);
    const index = specifier.endsWith("/") || /(?:^|\/)\.\.?$/.test(specifier) ? join(path, "index") : path;
    const manifest = join(path, "package.json");
    return fileAt(project, index) ??
      (project.setting(manifest, WELL_FORMED) ? packageEntry(project, manifest, "") : undefined);
  });
}
