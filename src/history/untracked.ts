// The index holds the same files for everyone, so it ignores a user's own git settings. What counts as a change does not.

import { remember } from "../base/collections.ts";
import { dirname, inside, join } from "../base/path.ts";
import { type GitConfig, settingsText } from "../ingest/git_config.ts";
import { gitFolderAt } from "../ingest/git_folder.ts";
import { addRules, type IgnoreRules, isIgnored } from "../ingest/ignore.ts";
import type { Repository } from "./repository.ts";

/** Tells whether `git status` would ignore an untracked file, by its workspace path. */
export function ignoredByGit(repository: Repository, config: GitConfig): (path: string) => boolean {
  const { workspace: { host }, place, prefix, root } = repository;
  const fold = (text: string) => config.ignoreCase ? text.toLowerCase() : text;
  const known = new Map<string, IgnoreRules | "ignored">();
  const rulesIn = (folder: string): IgnoreRules | "ignored" =>
    remember(known, folder, () => {
      const start = folder && fold(`${folder}/`);
      const add = (rules: IgnoreRules | undefined, file: string) =>
        addRules(rules, start, fold(settingsText(host, file)));
      const outer = folder === "" ? undefined : rulesIn(dirname(folder));
      if (outer === "ignored" || (outer && isIgnored(outer, fold(folder), true))) return "ignored";
      // A submodule starts again from the user's rules.
      const git = folder === "" ? place : gitFolderAt(host.reader, join(place.top, folder));
      const base = git
        ? add(addRules(undefined, start, fold(config.excludes)), join(git.common, "info/exclude"))
        : outer;
      return add(base, join(place.top, folder, ".gitignore"));
    });
  return (path) => {
    const gitPath = join(prefix, inside(root.label, path) ?? path);
    const rules = rulesIn(dirname(gitPath));
    return rules === "ignored" || isIgnored(rules, fold(gitPath), false);
  };
}
