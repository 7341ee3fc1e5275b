// Adds to a language what its frameworks need from the walk over a file.

import { keptArguments } from "../facts/literals/arguments.ts";
import type { LiteralRequest } from "../facts/literals/collect.ts";
import { FormsReader } from "../facts/literals/reader.ts";
import type { Declarers, Language } from "../languages/language.ts";
import type { Framework } from "./framework.ts";
import { wholeName } from "./registry.ts";
import { NO_FORMS } from "../facts/literals/forms.ts";

export interface ExtendedLanguage extends Language {
  /** Undefined when no framework reads the language. */
  readonly wanted?: LiteralRequest;
}

export function withFrameworks(language: Language, frameworks: readonly Framework[]): ExtendedLanguage {
  if (frameworks.length === 0) return language;
  const declare: Declarers = { ...language.declare };
  for (const [type, added] of frameworks.flatMap((framework) => Object.entries(framework.declare ?? {}))) {
    const own = declare[type];
    declare[type] = (x, node) => (own?.(x, node), added(x, node));
  }
  const routers = frameworks.flatMap(({ routers }) => routers ?? []);
  const selection = {
    calls: wholeName([
      ...routers,
      ...frameworks.flatMap(({ chains }) => chains ?? []),
      ...frameworks.flatMap(({ calls, texts }) => Object.keys({ ...calls, ...texts })),
    ]),
    variables: wholeName(frameworks.flatMap(({ variables = {} }) => Object.keys(variables))),
    routers: wholeName(routers),
    pathCalls: frameworks.some(({ pathCalls }) => pathCalls),
  };
  const signatures = frameworks.flatMap(({ signatures }) => signatures ?? []);
  const kept = {
    forms: language.literals?.forms ?? NO_FORMS,
    always: wholeName(signatures.flatMap(({ functions = {} }) => Object.keys(functions))),
    withType: wholeName(signatures.flatMap(({ typeTaking }) => typeTaking ?? [])),
  };
  const keeps: Language["keptArguments"] = (x, callee, args) => keptArguments(x, kept, callee, args);
  return {
    ...language,
    declare,
    finish(x) {
      language.finish?.(x);
      if (!language.literals) return;
      const reader = new FormsReader(x, language.literals.forms);
      for (const { finish } of frameworks) finish?.(x, reader);
    },
    keptArguments: signatures.length > 0 ? keeps : undefined,
    wanted: { syntax: language.literals, selection },
  };
}
