// What Cargo manifests say about crates. They are read line by line, and only those that a name leads to: a TOML
// library would cost more to load than the update after an edit takes.

import { ancestors, join } from "../../base/path.ts";
import type { Project } from "../rules.ts";
import type { Unit } from "../../facts/unit.ts";

/** A manifest's values by dotted key, with `_` for `-` and every kind of dependency under `dependencies`. */
export function readManifest(text: string): Map<string, string> {
  const values = new Map<string, string>();
  let table = "";
  const set = (key: string, value: string) =>
    values.set(
      key.replace(/["'\s]/g, "").replaceAll("-", "_").replace(
        /^(?:target\..*\.)?(?:dev_|build_)?(?=dependencies\.)/,
        "",
      )
        .replace(/^patch\.crates_io\./, "patch."),
      /^["']/.test(value) ? value.slice(1).split(value[0], 1)[0] : /^\w*/.exec(value)![0],
    );
  for (const raw of text.split(/[\r\n]+/)) {
    const line = raw.trim();
    const equals = line.indexOf("=");
    if (line.startsWith("[")) table = line.slice(1, line.indexOf("]"));
    else if (equals > 0 && !line.startsWith("#")) {
      const key = `${table && `${table}.`}${line.slice(0, equals)}`;
      const value = line.slice(equals + 1).trim();
      set(key, value);
      if (!value.startsWith("{")) continue;
      for (const [, inner, item] of value.matchAll(/\b(path|package|workspace)\s*=\s*([^,}]+)/g)) {
        set(`${key}.${inner}`, item);
      }
    }
  }
  return values;
}

/** The setting that lists the folders of a package's path dependencies, a line each. */
const DEPENDENCY_PATHS = " paths";

/** A manifest's values, and the list of its path dependencies. */
export function cargoSettings(text: string): Map<string, string> {
  const values = readManifest(text);
  const paths = [...values].filter(([key]) => key.startsWith("dependencies.") && key.endsWith(".path"));
  return values.set(DEPENDENCY_PATHS, paths.map(([, path]) => `${path}\n`).join(""));
}

/** Reads the manifest in a folder, which need not exist. */
function manifestIn(project: Project, folder: string): (key: string) => string | undefined {
  const path = join(folder, "Cargo.toml");
  return (key) => project.setting(path, key);
}

/** The folder of the nearest manifest. */
export function packageAround(project: Project, folder: string): string | undefined {
  return project.cached(
    `cargo around ${folder}`,
    () => ancestors(folder).find((up) => project.unitAt(join(up, "Cargo.toml"))),
  );
}

/** The root file of a package's library. */
export function libraryOf(project: Project, home: string): Unit | undefined {
  return project.unitAt(join(home, manifestIn(project, home)("lib.path") ?? "src/lib.rs"));
}

/** Whether paths in a package's `use` declarations start at the crate's root, as they did before 2018. */
export function isFirstEdition(project: Project, home: string): boolean {
  const manifest = manifestIn(project, home);
  return manifest("package.edition.workspace") === undefined && (manifest("package.edition") ?? "2015") === "2015";
}

/** The crate that a package's code knows by a name: its root file, or an external value. */
export function crateNamed(project: Project, home: string, name: string): Unit | "external" | undefined {
  const own = manifestIn(project, home);
  const libraryName = (own("lib.name") ?? own("package.name"))?.replaceAll("-", "_");
  const key = `dependencies.${name}`;
  const path = own(`${key}.path`);
  if (path !== undefined) return libraryOf(project, join(home, path)) ?? "external";
  if (!["", ".workspace", ".version", ".git"].some((ending) => own(key + ending) !== undefined)) {
    return name === libraryName ? libraryOf(project, home) : renamedLibrary(project, home, name);
  }
  for (const folder of ancestors(home)) {
    const shared = manifestIn(project, folder);
    const inherited = own(`${key}.workspace`) !== undefined ? shared(`workspace.${key}.path`) : undefined;
    const found = inherited ?? shared(`patch.${name}.path`);
    if (found !== undefined) return libraryOf(project, join(folder, found)) ?? "external";
  }
  return "external";
}

/** A library whose `[lib]` name is not its package's. */
function renamedLibrary(project: Project, home: string, name: string): Unit | undefined {
  for (const path of manifestIn(project, home)(DEPENDENCY_PATHS)?.split("\n").slice(0, -1) ?? []) {
    if (manifestIn(project, join(home, path))("lib.name") === name) return libraryOf(project, join(home, path));
  }
  return undefined;
}
