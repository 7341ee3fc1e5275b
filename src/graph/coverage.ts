// How much of a repository the graph describes.

import { unreadLanguage } from "../languages/other.ts";
import { languageOfPath } from "../languages/registry.ts";
import { FileFlag, type Index } from "../store/index.ts";

/** How many indexed files are in a language of the manifest. */
export function parsedCount(index: Index): number {
  return index.files().filter(({ flags }) => !(flags & FileFlag.Other)).length;
}

/** The source files in programming languages that are not parsed, in path order. */
export function unreadSource(index: Index): { path: string; ending: string }[] {
  return index.paths().flatMap((path) => {
    const ending = unreadLanguage(path);
    return ending && !languageOfPath(path) ? { path, ending } : [];
  });
}
