// The environment variables that the project's code reads.

import { append } from "../../base/collections.ts";
import { Flag } from "../../base/model.ts";
import { type EnvironmentRead, mayReadEnvironment, readEnvironment } from "./environment_reads.ts";
import { isOff, type Switch } from "../../languages/common/switches.ts";
import { lexiconOf } from "../../languages/profiles.ts";
import { codeOnly, withoutComments } from "../../languages/common/tokenize.ts";
import { FileFlag, type Index } from "../../store/index.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { isProduct } from "../scope.ts";

/** One switch for each variable. Where its reads disagree on the default, it `varies`. */
export function environmentSwitches(workspace: Workspace, index: Index): Switch[] {
  const byName = new Map<string, (EnvironmentRead & { path: string })[]>();
  for (const file of index.files().filter((file) => isProduct(file) && !(file.flags & FileFlag.Example))) {
    const { text } = workspace.source(file);
    if (!mayReadEnvironment(text)) continue;
    const lexicon = lexiconOf(file.language)!;
    const reads = readEnvironment(file.language, withoutComments(text, lexicon), codeOnly(text, lexicon));
    const tests = reads.length > 0 ? index.symbolsIn(file.number).filter(({ flags }) => flags & Flag.Test) : [];
    for (const read of reads) {
      const inTest = tests.some(({ line, endLine }) => line <= read.line && read.line <= endLine);
      if (!inTest) append(byName, read.name, { ...read, path: file.path });
    }
  }
  return Array.from(byName, ([name, reads]): Switch => {
    // A read that would fail is mostly behind another that checks.
    const optional = reads.filter(({ fallback }) => fallback !== "required");
    const given = optional.filter(({ fallback }) => fallback);
    const defaults = [...new Set(given.map(({ fallback }) => fallback!))];
    const value = optional.length === 0 ? "required" : defaults.length > 1 ? "varies" : defaults[0] ?? "unset";
    const { path, line } = given[0] ?? reads[0];
    return { name, kind: "env", default: value, dark: optional.length > 0 && defaults.every(isOff), path, line, reads };
  });
}
