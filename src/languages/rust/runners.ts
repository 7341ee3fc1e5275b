// The cargo command for the tests in one file: its target, its module path, and the features that it needs.

import { remember } from "../../base/collections.ts";
import { ancestors, basename, dirname, inside, join } from "../../base/path.ts";
import { above, type Command, from, type ProjectFiles, stem } from "../common/runners.ts";

/** The name, path and required features of each `[[section]]` of a Cargo manifest. */
export function cargoTargets(manifest: string, section: string): { name?: string; path?: string; needs: string[] }[] {
  return manifest.split(/^(?=\[)/m).filter((table) => table.startsWith(section)).map((table) => ({
    name: /^name\s*=\s*"(.+?)"/m.exec(table)?.[1],
    path: /^path\s*=\s*"(.+?)"/m.exec(table)?.[1],
    needs: /^required-features\s*=\s*\[([^\]]*)/m.exec(table)?.[1].match(/[\w/-]+/g) ?? [],
  }));
}

const DECLARATION = /((?:#\[[^\]]*\]\s*)*)(?:pub(?:\([^)]*\))?\s+)?mod\s+(\w+)\s*;/g;
const MOST_DEPTH = 16;

/** The features that `cfg` attributes ask for, apart from those under `not`. */
function featuresIn(text: string): string[] {
  return [...text.matchAll(/#!?\[cfg\(([^\]]*)\]/g)].flatMap(([, condition]) =>
    Array.from(
      condition.replace(/\bnot\((?:[^()]|\([^()]*\))*\)/g, "").matchAll(/feature\s*=\s*"(.+?)"/g),
      (one) => one[1],
    )
  );
}

interface Declaration {
  readonly parent: string;
  readonly module: string;
  readonly attributes: string;
}

/** A `mod` item, with the paths that its file may have. */
type Declared = [places: string[], Declaration];

function declarationsIn(folder: string, files: ProjectFiles): Declared[] {
  return files.names(folder).filter((name) => name.endsWith(".rs")).flatMap((name) => {
    const parent = join(folder, name);
    const isRoot = /^(?:mod|lib|main)\.rs$/.test(name) || basename(folder) === "tests";
    const base = isRoot ? folder : join(folder, stem(name));
    const text = files.text(parent) ?? "";
    // The pattern is slow, and most files declare no module.
    return Array.from(/mod\s+\w+\s*;/.test(text) ? text.matchAll(DECLARATION) : []).map(
      ([, attributes, module]): Declared => {
        const written = /\bpath\s*=\s*"(.+?)"/.exec(attributes)?.[1];
        const places = written ? [join(folder, written)] : [join(base, `${module}.rs`), join(base, module, "mod.rs")];
        return [places, { parent, module, attributes }];
      },
    );
  });
}

/** By project and folder, since a wide change asks for the command of every test. */
const declarations = new WeakMap<ProjectFiles, Map<string, Declared[]>>();

/** The `mod` item that brings a file in. It is looked for in the folders around the file, up to the package's. */
function declarationOf(path: string, home: string, files: ProjectFiles): Declaration | undefined {
  if (!declarations.has(files)) declarations.set(files, new Map());
  return ancestors(dirname(path)).filter((folder) => inside(home, folder) !== undefined).values()
    .flatMap((folder) => remember(declarations.get(files)!, folder, () => declarationsIn(folder, files)))
    .find(([places, { parent }]) => parent !== path && places.includes(path))?.[1];
}

/** Whether a manifest has a feature, or a dependency, of a name. Cargo refuses any other, such as one in a test's sample code. */
function hasFeature(manifest: string, name: string): boolean {
  const key = RegExp.escape(name);
  return new RegExp(String.raw`^\s*(?:["']?${key}["']?\s*[=.]|\[.*dependencies\.${key}\])`, "m").test(manifest);
}

/** The words that choose the target and the module, by where cargo expects a file. */
function byConvention(file: string, manifest: string): string[] {
  const under = (top: string) => {
    const module = inside(top, file)?.replace(/(?:^|\/)(?:mod|lib|main)\.rs$|\.rs$/, "");
    return module ? [`${module.replaceAll("/", "::")}::`] : [];
  };
  const declared = cargoTargets(manifest, "[[test]]");
  const target = declared.find(({ path }) => path === file) ??
    declared.find(({ path }) => /^autotests\s*=\s*false/m.test(manifest) && inside(dirname(path ?? "."), file));
  if (target?.name && target.path) {
    return ["--test", target.name, ...target.path === file ? [] : under(dirname(target.path))];
  }
  const [top, name] = file.split("/");
  if (top === "tests") return ["--test", stem(name), ...under(`tests/${name}`)];
  if (top === "src" && name === "bin") return ["--bin", stem(file.split("/")[2])];
  const binary = cargoTargets(manifest, "[[bin]]").find(({ path }) => path && inside(dirname(path), file));
  return under(top === "src" ? top : dirname(binary?.path ?? file));
}

export function testCommand(path: string, files: ProjectFiles): Command | undefined {
  const folder = above(path, files, "Cargo.toml");
  if (folder === undefined) return undefined;
  const manifest = files.text(join(folder, "Cargo.toml")) ?? "";
  const features = featuresIn(files.text(path) ?? "");
  const modules: string[] = [];
  let root = path;
  for (let found; modules.length < MOST_DEPTH && (found = declarationOf(root, folder, files)); root = found.parent) {
    modules.unshift(found.module);
    features.push(...featuresIn(found.attributes));
  }
  const words = byConvention(from(folder, root), manifest);
  const prefix = words.at(-1)?.endsWith("::") ? words.pop() : "";
  const filter = prefix + modules.map((module) => `${module}::`).join("");
  const targets = words.length > 0 ? cargoTargets(manifest, `[[${words[0].slice(2)}]]`) : [];
  const needed = new Set([
    ...features.filter((name) => hasFeature(manifest, name)),
    ...targets.find(({ name }) => name === words[1])?.needs ?? [],
  ]);
  const flags = needed.size > 0 ? ["--features", [...needed].join(",")] : [];
  return [folder, "cargo", "test", ...flags, ...words, ...filter ? [filter] : []];
}
