// The languages that a user means by a name.

import { languageById, type LanguageEntry, languageOfPath } from "../registry.ts";

const ALIASES = new Map(
  Object.entries({ golang: "go", "c#": "csharp", c_sharp: "csharp", "objective-c": "objc", shell: "bash" }),
);
const DIALECTS = new Map([["typescript", ["tsx", "vue", "svelte"]], ["cpp", ["cuda", "metal"]]]);
const EMBEDDED = new Set(["vue", "svelte"]);

/** The language with a grammar that an id, an alias or a file ending names, then its dialects. None if it is unknown. */
export function languagesNamed(name: string): LanguageEntry[] {
  const lower = name.toLowerCase();
  const entry = languageById(ALIASES.get(lower) ?? lower) ?? languageOfPath(`x.${lower}`);
  return entry?.grammar ? [entry, ...DIALECTS.get(entry.id)?.flatMap((id) => languageById(id) ?? []) ?? []] : [];
}

/** The text that a language's grammar should see: for a component, only its scripts, each where it stands. */
export async function grammarText(entry: LanguageEntry, text: string): Promise<string> {
  return EMBEDDED.has(entry.id) ? (await entry.load()).language.prepare?.(text) ?? text : text;
}
