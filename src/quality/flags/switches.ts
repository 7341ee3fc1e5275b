// Every switch of a workspace: those of each language's build system, and environment variables.

import { Refusal } from "../../base/refusal.ts";
import type { Switch, SwitchFile, SwitchProject } from "../../languages/common/switches.ts";
import { lexiconOf, PROFILES } from "../../languages/profiles.ts";
import { FileFlag, type Index } from "../../store/index.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { isOwn, isProduct } from "../scope.ts";
import { filesWith } from "../words.ts";
import { environmentSwitches } from "./environment.ts";

function projectOf(workspace: Workspace, index: Index): SwitchProject {
  const byPath = new Map<string, SwitchFile>(
    index.files().map((file) => [file.path, {
      path: file.path,
      language: file.language,
      lines: file.lines,
      lexicon: lexiconOf(file.language),
      own: isOwn(file),
      product: isProduct(file),
      test: (file.flags & FileFlag.Test) !== 0,
      text: () => workspace.source(file).text,
    }]),
  );
  const textOf = (path: string): string | [] => {
    if ((index.fileAt(path)?.flags ?? 0) & (FileFlag.Vendored | FileFlag.Test)) return [];
    try {
      return workspace.readText(path)?.text ?? [];
    } catch (error) {
      if (error instanceof Refusal) return [];
      throw error;
    }
  };
  return {
    files: [...byPath.values()],
    fileAt: (path) => byPath.get(path),
    filesWith: (word, filter) =>
      filesWith(workspace, index, word, ({ path }) => filter(byPath.get(path)!)).map(({ file }) =>
        byPath.get(file.path)!
      ).toArray(),
    texts: (filter) => index.paths().filter(filter).flatMap(textOf),
    notice: (message) => workspace.notice(message),
  };
}

/** The switches of a workspace, unsorted. */
export async function findSwitches(workspace: Workspace, index: Index): Promise<Switch[]> {
  const project = projectOf(workspace, index);
  const built = await Promise.all(PROFILES.map(({ switches }) => switches.build?.(project) ?? []));
  return [...built.flat(), ...environmentSwitches(workspace, index)];
}
