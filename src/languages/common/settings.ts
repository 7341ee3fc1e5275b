// What a source file says about how imports are found, as a bundler's configuration or a change of `sys.path` does.
// A setting is stored as an alias that no code can name, so an edit to it invalidates the files that read it.

import { AliasFlag } from "../../facts/builders.ts";
import type { Extractor } from "../../facts/extractor.ts";
import type { Unit } from "../../facts/unit.ts";
import type { Project } from "../rules.ts";

/** Records one value of a setting, whose name must hold a space. */
export function recordSetting(x: Extractor, name: string, texts: readonly string[]): void {
  x.alias(name, () => x.exprs.external(texts.join("\n")), AliasFlag.Inside, x.module.scope);
}

/** The values of a setting in a file, in source order. */
export function settingsOf(project: Project, unit: Unit | undefined, name: string): string[][] {
  const exprs = unit ? project.aliases(unit.module, name, AliasFlag.Inside) : [];
  return exprs.map((expr) => unit!.text(unit!.operation(expr)[1]).split("\n"));
}
