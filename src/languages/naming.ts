// A language's naming rules. Every part has a default, so a profile gives only what differs.

import { KEYWORDS } from "./common/lexicon.ts";
import type { Naming } from "./common/naming.ts";
import { profileOf } from "./profiles.ts";
import { languageById } from "./registry.ts";

export type { Naming };

const DEFAULTS: Naming = { identifier: /^[\p{L}_][\p{L}\p{M}\p{N}_]*$/u, reserved: KEYWORDS.join(" ") };

/** The naming rules of a language of the manifest. */
export function namingOf(language: string): Naming {
  const naming = profileOf(language)?.naming;
  const dialect = naming?.dialects?.[language] ?? naming?.dialects?.[languageById(language)?.dialectOf ?? ""];
  return { ...DEFAULTS, ...dialect ?? naming };
}

/** Whether a list of words that are separated by spaces has one. */
export function lists(words: string | undefined, word: string): boolean {
  return ` ${words ?? ""} `.includes(` ${word} `);
}
