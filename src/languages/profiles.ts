// The profile of every programming language, and ways to merge their parts.

import type { Lexicon } from "./common/lexicon.ts";
import { UNINDEXED } from "./common/unindexed.ts";
import type { Profile, Testing } from "./profile.ts";
import { languageById } from "./registry.ts";
import { profile as bash } from "./bash/profile.ts";
import { profile as c } from "./c/profile.ts";
import { profile as csharp } from "./csharp/profile.ts";
import { profile as elixir } from "./elixir/profile.ts";
import { profile as dart } from "./dart/profile.ts";
import { profile as go } from "./go/profile.ts";
import { profile as java } from "./java/profile.ts";
import { profile as kotlin } from "./kotlin/profile.ts";
import { profile as lua } from "./lua/profile.ts";
import { profile as php } from "./php/profile.ts";
import { profile as python } from "./python/profile.ts";
import { profile as ruby } from "./ruby/profile.ts";
import { profile as rust } from "./rust/profile.ts";
import { profile as scala } from "./scala/profile.ts";
import { profile as swift } from "./swift/profile.ts";
import { profile as typescript } from "./typescript/profile.ts";
import { profile as zig } from "./zig/profile.ts";

/** By language, or else by family. Trace formats are tried in this order, so the stricter `at …` lines come first. */
const BY_ID: Readonly<Record<string, Profile>> = {
  python,
  ruby,
  java,
  kotlin,
  scala,
  csharp,
  go,
  rust,
  script: typescript,
  c,
  php,
  swift,
  lua,
  elixir,
  dart,
  zig,
  bash,
};

/** Every profile. */
export const PROFILES: readonly Profile[] = Object.values(BY_ID);

/** The test conventions of every language, with those that are not indexed. */
export const TESTING: readonly Testing[] = [...PROFILES.map(({ testing }) => testing), UNINDEXED];

/** The profile of a language of the manifest; undefined for prose and data. */
export function profileOf(language: string): Profile | undefined {
  return BY_ID[language] ?? BY_ID[languageById(language)?.family ?? ""];
}

/** The lexicon of a language of the manifest; undefined for prose and data. */
export function lexiconOf(language: string): Lexicon | undefined {
  return profileOf(language)?.lexicon;
}

/** The source of a group that matches any of the patterns that are given. */
export function anyOf(patterns: readonly (RegExp | undefined)[]): string {
  return `(?:${[...new Set(patterns.flatMap((pattern) => pattern?.source ?? []))].join("|")})`;
}
