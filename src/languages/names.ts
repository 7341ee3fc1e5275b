// The languages that a user means by a name.

import { type LanguageEntry, languageOfPath, LANGUAGES } from "./registry.ts";

/** The language with a grammar that an id, an alias or a file ending names, then its dialects. None if it is unknown. */
export function languagesNamed(name: string): LanguageEntry[] {
  const lower = name.toLowerCase();
  const entry = LANGUAGES.find(({ id, aliases }) => id === lower || aliases?.includes(lower)) ??
    languageOfPath(`x.${lower}`);
  return entry?.grammar ? [entry, ...LANGUAGES.filter(({ dialectOf }) => dialectOf === entry.id)] : [];
}

/** The text that a language's grammar should see: for a component, only its scripts, each where it stands. */
export async function grammarText(entry: LanguageEntry, text: string): Promise<string> {
  return entry.embedded ? (await entry.load()).language.prepare?.(text) ?? text : text;
}
