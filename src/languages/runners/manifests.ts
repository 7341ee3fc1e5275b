// Manifests, and the programs that they declare. They are only searched for names here, so a malformed one costs a
// command and nothing more.

import { ancestors, basename, dirname, inside, join } from "../../base/path.ts";
import { words } from "../common/text.ts";
import { type ProjectFiles, stem } from "./files.ts";

/** The files that mark the top of a Python project. */
export const PYTHON_MANIFESTS = ["pytest.ini", "pyproject.toml", "setup.cfg", "tox.ini", "setup.py"];

/** The name and path of each `[[section]]` of a Cargo manifest. */
export function cargoTargets(manifest: string, section: string): { name?: string; path?: string }[] {
  return manifest.split(/^(?=\[)/m).filter((table) => table.startsWith(section)).map((table) => ({
    name: /^name\s*=\s*"(.+?)"/m.exec(table)?.[1],
    path: /^path\s*=\s*"(.+?)"/m.exec(table)?.[1],
  }));
}

const MANIFESTS = words(
  "package.json deno.json deno.jsonc tsconfig.json go.mod Cargo.toml pom.xml build.gradle build.gradle.kts",
  "Gemfile composer.json mix.exs pubspec.yaml Package.swift CMakeLists.txt Makefile requirements.txt",
  ...PYTHON_MANIFESTS,
);

/** Whether a file says what the code under its folder is built with. */
export function isManifest(path: string): boolean {
  return MANIFESTS.has(basename(path));
}

/** The names of the programs that start in a file, as the manifests above it declare them. */
export function programNames(path: string, files: ProjectFiles): string[] {
  const names: (string | undefined)[] = [];
  if (basename(path) === "main.go") names.push(basename(dirname(path)));
  for (const folder of ancestors(dirname(path))) {
    const file = inside(folder, path) as string;
    const [node, cargo, project] = ["package.json", "Cargo.toml", "pyproject.toml"]
      .map((name) => files.text(join(folder, name)) ?? "");
    const bins = /"bin"\s*:\s*(\{[^}]*\}|"[^"]*")/.exec(node)?.[1] ?? "";
    for (const [, name, target] of bins.matchAll(/(?:"([^"]+)"\s*:\s*)?"([^"]+)"/g)) {
      if (join(target) === file) names.push(name ?? /"name"\s*:\s*"(?:@[^/"]+\/)?([^"]+)"/.exec(node)?.[1]);
    }
    names.push(...cargoTargets(cargo, "[[bin]]").filter(({ path }) => path === file).map(({ name }) => name));
    if (file === "src/main.rs") names.push(cargoTargets(cargo, "[package]")[0]?.name);
    if (cargo && dirname(file) === "src/bin") names.push(stem(file));
    for (const [, name, module] of project.matchAll(/^"?([\w.-]+)"?\s*=\s*["']([\w.]+):[\w.]+["']/gm)) {
      if (`/${file}`.replace(/(?:\/__init__)?\.py$/, "").endsWith(`/${module.replaceAll(".", "/")}`)) names.push(name);
    }
  }
  if (basename(path) === "__main__.py") names.push(basename(dirname(path)));
  return [...new Set(names)].filter((name): name is string => Boolean(name));
}
