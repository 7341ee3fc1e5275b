// Which frameworks a repository uses, and their rules for each language.

import type { FrameworkEntry } from "../../frameworks/entry.ts";
import { FRAMEWORKS, keysNeeded, loadFrameworks } from "../../frameworks/registry.ts";
import type { Framework } from "../../frameworks/framework.ts";
import type { LanguageEntry } from "../../languages/registry.ts";
import type { View } from "../../store/view.ts";

/** Those whose sign a file shows, and with them those that have no sign. `shown` says whether one has a key. */
export function activeAmong(shown: (key: number) => boolean): FrameworkEntry[] {
  const active = FRAMEWORKS.filter((entry) => keysNeeded(entry).every(shown));
  return active.some((entry) => keysNeeded(entry).length > 0) ? active : [];
}

/** The active frameworks of each of the languages that has any, by its id. */
export async function activeFrameworks(
  view: View,
  languages: readonly LanguageEntry[],
): Promise<Map<string, readonly Framework[]>> {
  const active = activeAmong((key) => view.filesWithKey(key).length > 0);
  const loaded = languages.map(async (language) => [language.id, await loadFrameworks(language, active)] as const);
  return new Map((await Promise.all(loaded)).filter(([, frameworks]) => frameworks.length > 0));
}
