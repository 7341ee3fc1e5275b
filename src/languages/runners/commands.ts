// The command that runs a test file, for a POSIX shell in the root.

import { ancestors, dirname, extname, inside, join } from "../../base/path.ts";
import { type ProjectFiles, stem } from "./files.ts";
import { cargoTargets, PYTHON_MANIFESTS } from "./manifests.ts";

/** A command's words, and the folder to run it in. */
type Command = [folder: string, ...words: string[]];
type Runner = (path: string, files: ProjectFiles) => Command | undefined;

/** `path` as an argument of a command that runs in `folder`. */
function from(folder: string, path: string): string {
  const relative = inside(folder, path) ?? path;
  return relative.startsWith("-") ? `./${relative}` : relative;
}

/** The nearest folder above a file that holds one of these files. */
function above(path: string, files: ProjectFiles, ...names: string[]): string | undefined {
  return ancestors(dirname(path)).find((folder) => names.some((name) => files.names(folder).includes(name)));
}

const python: Runner = (path, files) => {
  const folder = above(path, files, ...PYTHON_MANIFESTS) ?? "";
  const texts = [path, ...PYTHON_MANIFESTS.map((name) => join(folder, name))].map((one) => files.text(one) ?? "");
  if (above(path, files, "conftest.py", "pytest.ini") === undefined && !texts.some((text) => text.includes("pytest"))) {
    const django = above(path, files, "manage.py");
    if (django !== undefined) {
      return [django, "python", "manage.py", "test", from(django, path).slice(0, -3).replaceAll("/", ".")];
    }
    if (/\bunittest\.\w*TestCase\b/.test(texts[0])) return [folder, "python", "-m", "unittest", from(folder, path)];
  }
  return [folder, "pytest", from(folder, path)];
};

/** Each runner with what gives it away in a test file, and its package's name. */
const SCRIPT_RUNNERS: readonly [inFile: RegExp | undefined, name: string, words: string[]][] = [
  [/["']vitest["']/, "vitest", ["npx", "vitest", "run"]],
  [/["']@jest\/globals["']/, "jest", ["npx", "jest"]],
  [undefined, "mocha", ["npx", "mocha"]],
  [/["']ava["']/, "ava", ["npx", "ava"]],
  [/["']tap["']/, "tap", ["npx", "tap"]],
  [undefined, "jasmine", ["npx", "jasmine"]],
  [/["']@playwright\/test["']/, "@playwright/test", ["npx", "playwright", "test"]],
];

const script: Runner = (path, files) => {
  const text = files.text(path) ?? "";
  const deno = above(path, files, "deno.json", "deno.jsonc");
  const home = above(path, files, "package.json");
  const run = (folder = "", ...words: string[]): Command => [folder, ...words, from(folder, path)];
  if (/\bDeno\.test\b|@std\/testing/.test(text)) return run(deno, "deno", "test", "-A");
  if (/["']bun:test["']/.test(text)) return [home ?? "", "bun", "test", `./${inside(home ?? "", path)}`];
  if (/["']node:test["']/.test(text)) return run(home, "node", "--test");
  const own = SCRIPT_RUNNERS.find(([inFile]) => inFile?.test(text));
  for (const folder of ancestors(dirname(path))) {
    const manifest = files.text(join(folder, "package.json")) ?? "";
    const task = /"test"\s*:\s*"(.*)"/.exec(manifest)?.[1].split(/[^\w@/-]+/) ?? [];
    const runners = own ? [own] : SCRIPT_RUNNERS;
    const found = runners.find(([, name]) => task.includes(name)) ??
      runners.find(([, name]) => manifest.includes(`"${name}"`));
    if (found) return run(folder, ...found[2]);
  }
  if (own) return run(home, ...own[2]);
  if (deno !== undefined) return run(deno, "deno", "test", "-A");
  if (home === undefined || !/"test"\s*:/.test(files.text(join(home, "package.json")) ?? "")) return undefined;
  return run(home, "npm", "test", "--");
};

const go: Runner = (path, files) => {
  const folder = above(path, files, "go.mod") ?? "";
  return [folder, "go", "test", `./${inside(folder, dirname(path))}`];
};

const rust: Runner = (path, files) => {
  const folder = above(path, files, "Cargo.toml");
  if (folder === undefined) return undefined;
  const manifest = files.text(join(folder, "Cargo.toml")) ?? "";
  const file = from(folder, path);
  const under = (top: string) => {
    const module = inside(top, file)?.replace(/(?:^|\/)(?:mod|lib|main)\.rs$|\.rs$/, "");
    return module ? [`${module.replaceAll("/", "::")}::`] : [];
  };
  const declared = cargoTargets(manifest, "[[test]]");
  const target = declared.find(({ path }) => path === file) ??
    declared.find(({ path }) => /^autotests\s*=\s*false/m.test(manifest) && inside(dirname(path ?? "."), file));
  if (target?.name && target.path) {
    return [folder, "cargo", "test", "--test", target.name, ...target.path === file ? [] : under(dirname(target.path))];
  }
  const [top, name] = file.split("/");
  if (top === "tests") return [folder, "cargo", "test", "--test", stem(name), ...under(`tests/${name}`)];
  if (top === "src" && name === "bin") return [folder, "cargo", "test", "--bin", stem(file.split("/")[2])];
  const binary = cargoTargets(manifest, "[[bin]]").find(({ path }) => path && inside(dirname(path), file));
  return [folder, "cargo", "test", ...under(top === "src" ? top : dirname(binary?.path ?? file))];
};

const jvm: Runner = (path, files) => {
  const maven = above(path, files, "pom.xml");
  if (maven !== undefined) return [maven, "mvn", "test", `-Dtest=${stem(path)}`];
  const sbt = above(path, files, "build.sbt");
  if (sbt !== undefined) return [sbt, "sbt", `testOnly *${stem(path)}`];
  const module = above(path, files, "build.gradle", "build.gradle.kts");
  if (module === undefined) return undefined;
  const wrapper = above(path, files, "gradlew");
  const project = wrapper === undefined ? "" : inside(wrapper, module) ?? "";
  const task = project ? `:${project.replaceAll("/", ":")}:test` : "test";
  return [wrapper ?? module, wrapper === undefined ? "gradle" : "./gradlew", task, "--tests", `*${stem(path)}`];
};

const dotnet: Runner = (path, files) => {
  const folder = ancestors(dirname(path)).find((one) => files.names(one).some((name) => /\.(?:cs|fs)proj$/.test(name)));
  return [folder ?? "", "dotnet", "test", "--filter", `FullyQualifiedName~${stem(path)}`];
};

/** A runner that takes the file's path, in the folder of its manifest. */
function byPath(manifest: string, words: (path: string, manifest: string) => string[]): Runner {
  return (path, files) => {
    const folder = above(path, files, manifest) ?? "";
    return [folder, ...words(path, files.text(join(folder, manifest)) ?? ""), from(folder, path)];
  };
}

const native: Runner = (path, files) =>
  above(path, files, "CMakeLists.txt") === undefined
    ? undefined
    : ["", "ctest", "--test-dir", "build", "-R", stem(path)];

const RUNNERS: readonly [endings: string, runner: Runner][] = [
  ["py", python],
  ["ts tsx mts cts js jsx mjs cjs", script],
  ["go", go],
  ["rs", rust],
  ["java kt scala groovy", jvm],
  ["cs fs", dotnet],
  [
    "rb",
    byPath("Gemfile", (path, gems) => [
      ...gems ? ["bundle", "exec"] : [],
      ...path.endsWith("_spec.rb") ? ["rspec"] : ["ruby", "-Itest", "-Ilib"],
    ]),
  ],
  ["php", byPath("composer.json", (_, text) => [text.includes("pestphp/") ? "vendor/bin/pest" : "vendor/bin/phpunit"])],
  ["exs", byPath("mix.exs", () => ["mix", "test"])],
  ["dart", byPath("pubspec.yaml", (_, text) => [text.includes("flutter_test") ? "flutter" : "dart", "test"])],
  ["swift", (path, files) => [above(path, files, "Package.swift") ?? "", "swift", "test", "--filter", stem(path)]],
  ["zig", (path) => ["", "zig", "test", from("", path)]],
  ["lua", byPath(".busted", (path) => [path.endsWith("_spec.lua") ? "busted" : "lua"])],
  ["sh bash", (path) => ["", "bash", from("", path)]],
  ["bats", (path) => ["", "bats", from("", path)]],
  ["t", (path) => ["", "prove", "-l", from("", path)]],
  ["c cc cpp cxx cu m mm", native],
  ["tcl", () => undefined],
];

const RUNNER_OF = new Map<string, Runner>(
  RUNNERS.flatMap(([endings, runner]) => endings.split(" ").map((ending) => [`.${ending}`, runner])),
);

/** Whether a file is in a language that tests are known to be written in. */
export function hasRunner(path: string): boolean {
  return RUNNER_OF.has(extname(path));
}

function quoted(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/** How many of its first words run a runner's whole suite, by the word that tells it; 0 where only files can be run. */
const SUITE_WORDS: Readonly<Record<string, number>> = {
  go: 2,
  cargo: 2,
  mvn: 2,
  dotnet: 2,
  swift: 2,
  ctest: 3,
  zig: 0,
  bash: 0,
  bats: 0,
  lua: 0,
};

function suiteWords(words: readonly string[]): string[] {
  const [program] = words;
  if (program === "sbt") return ["sbt", "test"];
  if (words.includes("ruby")) return [];
  const all = words.slice(0, SUITE_WORDS[program] ?? (program.includes("gradle") ? 2 : -1));
  return program === "go" ? [...all, "./..."] : all.filter((word) => word !== "--");
}

/** The commands that run a test file and the suite that it is in; undefined when its runner cannot be told. */
export function testCommands(path: string, files: ProjectFiles): { file: string; suite?: string } | undefined {
  const [folder, ...words] = RUNNER_OF.get(extname(path))?.(path, files) ?? [];
  if (folder === undefined) return undefined;
  const line = (all: string[]) =>
    (folder === "" ? "" : `cd ${quoted(from("", folder))} && `) + all.map(quoted).join(" ");
  const suite = suiteWords(words);
  return { file: line(words), suite: suite.length > 0 ? line(suite) : undefined };
}
