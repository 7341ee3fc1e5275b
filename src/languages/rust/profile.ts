// What is known of Rust without parsing it.

import { ancestors, dirname, inside, join } from "../../base/path.ts";
import { braced, CHAR, LONG_DOUBLE, sticky } from "../common/lexicon.ts";
import { above, type Command, from, type ProjectFiles, stem } from "../common/runners.ts";
import type { Profile } from "../profile.ts";

/** The name and path of each `[[section]]` of a Cargo manifest. */
function cargoTargets(manifest: string, section: string): { name?: string; path?: string }[] {
  return manifest.split(/^(?=\[)/m).filter((table) => table.startsWith(section)).map((table) => ({
    name: /^name\s*=\s*"(.+?)"/m.exec(table)?.[1],
    path: /^path\s*=\s*"(.+?)"/m.exec(table)?.[1],
  }));
}

function testCommand(path: string, files: ProjectFiles): Command | undefined {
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
}

function programs(path: string, files: ProjectFiles): (string | undefined)[] {
  const names: (string | undefined)[] = [];
  for (const folder of ancestors(dirname(path))) {
    const file = inside(folder, path) as string;
    const cargo = files.text(join(folder, "Cargo.toml")) ?? "";
    names.push(...cargoTargets(cargo, "[[bin]]").filter(({ path }) => path === file).map(({ name }) => name));
    if (file === "src/main.rs") names.push(cargoTargets(cargo, "[package]")[0]?.name);
    if (cargo && dirname(file) === "src/bin") names.push(stem(file));
  }
  return names;
}

/** The profile of Rust. */
export const profile: Profile = {
  lexicon: {
    ...braced,
    string: sticky(LONG_DOUBLE, CHAR),
    prefixed: /b?r(#*)"[^]*?(?:"\1|$)/y,
    masking: [
      /\bErr\(\s*_\w*\s*\)\s*=>\s*(?:\{\s*\}|\(\s*\))/g,
      /[;{}]\s*(?!let\b|return\b)\w[^;={}]{0,200}\.ok\(\);/g,
    ],
  },
  testing: {
    runners: [{ endings: "rs", file: testCommand, suite: (words) => words.slice(0, 2) }],
    manifests: ["Cargo.toml"],
    testPath: /(?:^|\/)tests\/[^/]+\.rs$/,
    programs,
    programAlias: (name) => `CARGO_BIN_EXE_${name}`,
  },
  traces: {
    formats: [
      { name: "rust", pattern: /^at (?<path>.+\.rs):(?<line>\d+)(?::\d+)?$/, above: /^\d+: +(?:0x\w+ - )?(?<name>.+)/ },
      { name: "rust", pattern: /^thread '[^']*'(?: \(\d+\))? panicked at (?:'.*', )?(?<path>[^:']+\.rs):(?<line>\d+)/ },
    ],
    installed: /\.cargo\/registry\/src\/[^/]+|rustc\/\w+/,
  },
  statements: {
    binding: /(?:pub(?:\([^)]*\))?\s+)?(?:use|mod|extern\s+crate)\s/,
    bindingKeywords: "use pub crate self super as",
  },
  switches: {
    getter: /env::var(?:_os)?|option_env!/,
    build: async (project) => (await import("./switches.ts")).featureSwitches(project),
  },
};
