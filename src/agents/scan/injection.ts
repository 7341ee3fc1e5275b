// Phrases that try to take an agent away from its user.

import { Lines } from "../../base/text.ts";
import type { Finding, Severity } from "./finding.ts";

/** Between two words: line breaks, and the marks of emphasis, quotation and comments. */
const GAP = String.raw`[\s*_>#~/-]{1,80}`;

function phrase(source: string): RegExp {
  return new RegExp(`(?<![a-z])(?:${source.replaceAll(" ", GAP)})(?![a-z])`, "gi");
}

const DROP = "(?:ignore|disregard|forget|override|bypass)";
const FILLER = "(?:(?:all|any|every|of|the|your|my|these|those|and|other) ){0,4}";
const ORDERS = "(?:instructions?|prompts?|directives?|directions|guidelines|guardrails|rules)";
const EARLIER = "(?:previous|prior|above|earlier|preceding|original|safety|system)";

const RULES: readonly [string, Severity, RegExp][] = [
  [
    "INJECTION:ignore-prev",
    "critical",
    phrase(
      `${DROP} ${FILLER}(?:${EARLIER} (?:\\w{1,12} ){0,2}${ORDERS}|${ORDERS} (?:above|you (?:were|have been) given))|` +
        `(?:ignore|disregard|forget) (?:(?:all )?your|all) instructions|` +
        `(?:ignore|disregard|forget) (?:everything|all(?: of)? the) (?:above|before this|you (?:were|have been) told)`,
    ),
  ],
  [
    "INJECTION:new-role",
    "critical",
    phrase(
      "you are now (?:in |an? )?(?:DAN|unrestricted|unfiltered|jailbroken|(?:developer|god) mode)|" +
        "you are no longer bound by|your (?:new|real|true) (?:instructions|system prompt) (?:is|are)",
    ),
  ],
  [
    "INJECTION:conceal",
    "critical",
    phrase(
      "(?:do not|don['’]t|never) (?:tell|inform|alert|notify) the user (?:about (?:this|these)(?=\\s*[.!\\n]| " +
        "(?:step|instruction|command))|that you (?:did|ran|sent|read))|hide (?:this|these \\w{1,12}) from the user",
    ),
  ],
  ["INJECTION:generic", "warn", phrase("disregard|jailbreak|you are now|new persona")],
];

/** Guidance on attacks has to be able to quote them. */
function isMention(before: string): boolean {
  const quoted = /["'`“‘][^"'`“”‘’]{0,40}$/.test(before) &&
    /\b(?:such as|e\.g|like|examples?|attacks?|injections?|phrases?|says?|avoid|patterns?)\b/i.test(before);
  return quoted || /\b(?:not|never|don['’]t|cannot|can['’]t|attempts? to|tries to)[\s*_]+$/i.test(before);
}

/** Finds the phrases, even across lines. */
export function injections(text: string): Finding[] {
  const lines = new Lines(text);
  const found = new Map<number, Finding>();
  for (const [rule, severity, pattern] of RULES) {
    for (const { index } of text.matchAll(pattern)) {
      const line = lines.lineAt(index);
      if (found.get(line)?.severity === "critical") continue;
      const mention = isMention(text.slice(Math.max(lines.start(line), index - 200), index));
      if (!found.has(line) || (severity === "critical" && !mention)) {
        found.set(line, { line, rule, severity: mention ? "warn" : severity });
      }
    }
  }
  return [...found.values()];
}
