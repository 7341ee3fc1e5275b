// What is known of Rust without parsing it.

import { ancestors, basename, dirname, inside, join } from "../../base/path.ts";
import { braced, CHAR, LONG_DOUBLE, sticky } from "../common/lexicon.ts";
import { type ProjectFiles, stem } from "../common/runners.ts";
import { cargoTargets, testCommand } from "./runners.ts";
import type { Profile } from "../profile.ts";
import { FLOW, folderWith } from "../common/naming.ts";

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
    runners: [{
      endings: "rs",
      file: testCommand,
      suite: (words) => words.slice(0, words[2] === "--features" ? 4 : 2),
    }],
    manifests: ["Cargo.toml"],
    buildFile: /Cargo\.lock|build\.rs|rust-toolchain(?:\.toml)?/,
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
  naming: {
    reserved: `${FLOW} as async await const crate dyn enum extern false fn impl in let loop match mod move mut pub ` +
      "ref self Self static struct super trait true type unsafe use where abstract become box do final macro " +
      "override priv try typeof unsized virtual yield _",
    marksOverrides: true,
    unreflected: "all",
    shorthand: { node: /^shorthand_field_/, pair: /^field_(?:initializer|pattern)$/ },
    isPublished(path, files) {
      const folder = folderWith(path, "Cargo.toml", files);
      if (folder === undefined) return undefined;
      return basename(path) !== "main.rs" && (files.text(join(folder, "src/lib.rs")) !== undefined ||
        /^\[lib\]/m.test(files.text(join(folder, "Cargo.toml"))!));
    },
  },
};
