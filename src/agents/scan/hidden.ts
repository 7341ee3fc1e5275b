// Characters that a model reads and a reviewer does not see.

import type { Finding, Severity } from "./finding.ts";

/** The flags of England, Scotland and Wales are the one honest use of tag characters. */
const FLAG_EMOJI = /\u{1f3f4}\u{e0067}\u{e0062}[\u{e0061}-\u{e007a}]{3}\u{e007f}/gu;

const RULES: readonly [string, Severity, RegExp][] = [
  ["HIDDEN:tag-characters", "critical", /[\u{e0000}-\u{e007f}]/u],
  ["HIDDEN:direction-override", "critical", /[\u202d\u202e]/],
  ["HIDDEN:invisible-run", "critical", /\p{Default_Ignorable_Code_Point}{6}/u],
  ["HIDDEN:direction-control", "warn", /[\u202a\u202b\u2066-\u2068]/],
  // Joiners belong in emoji and in many scripts, but not between Latin letters.
  ["HIDDEN:zero-width", "warn", /[\u200b\u2060-\u2064\ufeff]|[A-Za-z]\p{Default_Ignorable_Code_Point}+[A-Za-z]/u],
];

/** The gravest use of hidden characters on each line. */
export function hiddenText(lines: readonly string[]): Finding[] {
  return lines.flatMap((text, i) => {
    const line = text.replace(FLAG_EMOJI, "");
    const hit = RULES.find(([, , pattern]) => pattern.test(line));
    return hit ? [{ line: i + 1, rule: hit[0], severity: hit[1] }] : [];
  });
}

/** Text as a model would take it: without invisible characters or colour codes, and with ornamental letters made plain. */
export function unmasked(text: string): string {
  return text.replace(/\p{Default_Ignorable_Code_Point}|\0|\p{Cc}(?<!\s)\[[\d;]*m/gu, "").normalize("NFKC");
}
