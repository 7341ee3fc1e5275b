// Every framework: the languages that it is used from, and the sign that a repository uses it.

import { remember } from "../base/collections.ts";
import { hashText } from "../base/hash.ts";
import type { LanguageEntry } from "../languages/registry.ts";
import type { ByName, Framework } from "./framework.ts";
import { PHP } from "./php/list.ts";
import { RUBY } from "./ruby/list.ts";
import { PYTHON } from "./python/list.ts";
import { SCRIPT } from "./script/list.ts";
import { SCHEMAS } from "./schemas/list.ts";
import { TEMPLATES } from "./templates/list.ts";
import { WEB } from "./web/list.ts";
import type { FrameworkEntry } from "./entry.ts";
import { BRIDGES } from "./bridges/list.ts";
import { JVM } from "./jvm/list.ts";
import { DOTNET } from "./dotnet/list.ts";
import { GO } from "./go/list.ts";
import { ELIXIR } from "./elixir/list.ts";
import { RUST } from "./rust/list.ts";

export const FRAMEWORKS: readonly FrameworkEntry[] = [
  ...PYTHON,
  ...RUBY,
  ...PHP,
  ...SCRIPT,
  ...JVM,
  ...DOTNET,
  ...GO,
  ...RUST,
  ...ELIXIR,
  ...TEMPLATES,
  ...SCHEMAS,
  ...BRIDGES,
  // Last, since a call is a request only when no framework has taken it for a route.
  ...WEB,
];

function appliesTo({ languages }: FrameworkEntry, { id, family }: LanguageEntry): boolean {
  return languages.includes(family) || languages.includes(id);
}

/** The key under which the index files the files that show a framework's sign. */
function signKey({ id }: FrameworkEntry): number {
  return hashText(`framework ${id}`);
}

function familyKey(family: string): number {
  return hashText(`family ${family}`);
}

/** The keys that must each be in some file for a framework's rules to run. None when it has no sign. */
export function keysNeeded(entry: FrameworkEntry): number[] {
  return entry.needsAll ? entry.languages.map(familyKey) : entry.sign ? [signKey(entry)] : [];
}

const NEEDED_FAMILIES = new Set(FRAMEWORKS.flatMap(({ needsAll, languages }) => needsAll ? languages : []));

/** The languages whose manifests are written in each data language. Others' frameworks are known by their imports. */
const MANIFESTS: Readonly<Record<string, readonly string[]>> = { json: ["script", "php"], build: ["csharp", "java"] };

const signs = new Map<LanguageEntry, { any: RegExp; each: FrameworkEntry[] }>();

/** The keys of the frameworks that a file imports or, as a manifest, depends on. */
export function signsIn(language: LanguageEntry, text: string): number[] {
  if (language.content === "doc") return [];
  const { any, each } = remember(signs, language, () => {
    const each = FRAMEWORKS.filter((entry) =>
      entry.sign &&
      (appliesTo(entry, language) || entry.languages.some((used) => MANIFESTS[language.id]?.includes(used)))
    );
    return { any: new RegExp(each.map(({ sign }) => sign!.source).join("|") || "^\\b$", "m"), each };
  });
  const shown = any.test(text) ? each.filter(({ sign }) => sign!.test(text)).map(signKey) : [];
  return NEEDED_FAMILIES.has(language.family) ? [...shown, familyKey(language.family)] : shown;
}

/** Loads those of the frameworks that are used from a language. */
export function loadFrameworks(
  language: LanguageEntry,
  among: readonly FrameworkEntry[] = FRAMEWORKS,
): Promise<Framework[]> {
  return Promise.all(
    among.filter((entry) => appliesTo(entry, language)).map(async ({ load }) => (await load()).framework),
  );
}

/** A pattern that matches a whole name when one of the keys does. */
export function wholeName(keys: readonly string[]): RegExp {
  return new RegExp(`^(?:${keys.join("|") || "(?!)"})$`);
}

/** Finds the rules for a name, and memoizes them. */
export function dispatcher<Rule>(tables: readonly (ByName<Rule> | undefined)[]): (name: string) => readonly Rule[] {
  const all = tables.flatMap((table) =>
    Object.entries(table ?? {}).map(([key, rule]) => [wholeName([key]), rule] as const)
  );
  const known = new Map<string, Rule[]>();
  return (name) => remember(known, name, () => all.filter(([pattern]) => pattern.test(name)).map(([, rule]) => rule));
}
