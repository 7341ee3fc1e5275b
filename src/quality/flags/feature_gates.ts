// The features of a workspace's crates.

import { ancestors, dirname } from "../../base/path.ts";
import {
  type Crate,
  isCrateManifest,
  readCrate,
  readFeatureTests,
  takesFeatures,
} from "../../languages/gates/cargo.ts";
import { lexiconOf } from "../../languages/lexical/lexicon.ts";
import { codeOnly } from "../../languages/lexical/scan.ts";
import { FileFlag, type Index } from "../../store/index.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { isOwn, isProduct } from "../scope.ts";
import type { Gate } from "./gate.ts";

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

/** One gate for each feature of each crate. */
export function featureGates(workspace: Workspace, index: Index): Gate[] {
  const manifests = index.files().filter((file) => isCrateManifest(file.path) && isOwn(file)).flatMap((file) => {
    const crate = readCrate(workspace.source(file).text);
    if (!crate) workspace.notice(`${file.path} is not valid TOML, so its features are left out`);
    return crate ? { file, crate } : [];
  });
  // A workspace inside another, such as a fuzzer's, is built apart.
  const tops = new Set(manifests.filter(({ crate }) => crate.top).map(({ file }) => dirname(file.path)));
  const apart = (folder: string) => tops.has(folder) && ancestors(folder).slice(1).some((above) => tops.has(above));
  const on = enabled(
    manifests.map(({ file, crate }) => apart(dirname(file.path)) ? { ...crate, requires: [] } : crate),
  );
  const usual = enabled(manifests.map(({ crate }) => ({ ...crate, requires: [] })));
  const byFolder = new Map(manifests.map(({ file: { path, flags }, crate }) => {
    const listed = [...crate.features].filter(([name]) => name !== "default" && !(flags & FileFlag.Test));
    return [
      dirname(path),
      listed.map(([name, { line }]): Gate => {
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
  for (const file of index.files().filter((file) => takesFeatures(file.language) && isProduct(file))) {
    const gates = ancestors(dirname(file.path)).map((folder) => byFolder.get(folder)).find((found) => found);
    const text = gates?.length ? workspace.source(file).text : "";
    if (!text.includes("feature")) continue;
    const code = codeOnly(text, lexiconOf(file.language)!);
    for (const { name, line, lines, modules } of readFeatureTests(file.path, text, code)) {
      const size = modules.reduce((sum, path) => sum + (index.fileAt(path)?.lines ?? 0), lines);
      gates?.find((gate) => gate.name === name)?.reads.push({ path: file.path, line, lines: size });
    }
  }
  return [...byFolder.values()].flat();
}
