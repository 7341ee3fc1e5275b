// The features of a workspace's crates.

import { ancestors, dirname } from "../../base/path.ts";
import { type Crate, isCrateManifest, readCrate, readFeatureTests, takesFeatures } from "./features.ts";
import type { Switch, SwitchProject } from "../common/switches.ts";
import { codeOnly } from "../common/tokenize.ts";

/** `crate/feature` for all that a plain build of the workspace turns on. */
function enabled(crates: readonly Crate[]): Set<string> {
  const byName = new Map(crates.map((crate) => [String(crate.name), crate]));
  const on = new Set(crates.flatMap(({ name, requires }) => [`${name}/default`, ...requires]));
  for (const key of on) {
    const [name, feature] = key.split("/");
    for (const next of byName.get(name)?.features.get(feature)?.enables ?? []) {
      if (!next.includes("?")) on.add(next.includes("/") ? next : `${name}/${next}`);
    }
  }
  return on;
}

/** One switch for each feature of each crate. */
export function featureSwitches(project: SwitchProject): Switch[] {
  const manifests = project.files.filter((file) => isCrateManifest(file.path) && file.own).flatMap((file) => {
    const crate = readCrate(file.text());
    if (!crate) project.notice(`${file.path} is not valid TOML, so its features are left out`);
    return crate ? { file, crate } : [];
  });
  // A workspace inside another, such as a fuzzer's, is built apart.
  const tops = new Set(manifests.filter(({ crate }) => crate.top).map(({ file }) => dirname(file.path)));
  const apart = (folder: string) => tops.has(folder) && ancestors(folder).slice(1).some((above) => tops.has(above));
  const on = enabled(
    manifests.map(({ file, crate }) => apart(dirname(file.path)) ? { ...crate, requires: [] } : crate),
  );
  const usual = enabled(manifests.map(({ crate }) => ({ ...crate, requires: [] })));
  const byFolder = new Map(manifests.map(({ file: { path, test }, crate }) => {
    const listed = [...crate.features].filter(([name]) => name !== "default" && !test);
    return [
      dirname(path),
      listed.map(([name, { line }]): Switch => {
        const dark = !on.has(`${crate.name}/${name}`);
        return {
          name,
          kind: "cargo",
          default: dark ? "off" : usual.has(`${crate.name}/${name}`) ? "on" : "workspace",
          dark,
          path,
          line,
          reads: [],
        };
      }),
    ];
  }));
  for (const file of project.files.filter((file) => takesFeatures(file.language) && file.product)) {
    const switches = ancestors(dirname(file.path)).map((folder) => byFolder.get(folder)).find((found) => found);
    const text = switches?.length ? file.text() : "";
    if (!text.includes("feature")) continue;
    const code = codeOnly(text, file.lexicon!);
    for (const { name, line, lines, modules } of readFeatureTests(file.path, text, code)) {
      const size = modules.reduce((sum, path) => sum + (project.fileAt(path)?.lines ?? 0), lines);
      switches?.find((entry) => entry.name === name)?.reads.push({ path: file.path, line, lines: size });
    }
  }
  return [...byFolder.values()].flat();
}
