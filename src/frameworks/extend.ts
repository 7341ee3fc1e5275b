// Adds to a language what its frameworks need from the walk over a file.

import type { LiteralRequest } from "../facts/literals/collect.ts";
import type { Declarers, Language } from "../languages/language.ts";
import type { Framework } from "./framework.ts";
import { wholeName } from "./registry.ts";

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
    calls: wholeName([...routers, ...frameworks.flatMap(({ calls, texts }) => Object.keys({ ...calls, ...texts }))]),
    variables: wholeName(frameworks.flatMap(({ variables = {} }) => Object.keys(variables))),
    routers: wholeName(routers),
  };
  const signatures = frameworks.flatMap(({ signatures }) => signatures ?? []);
  const keptArguments = signatures.length === 0 ? undefined : {
    forms: language.literals?.forms ?? {},
    always: wholeName(signatures.flatMap(({ functions = {} }) => Object.keys(functions))),
    withType: wholeName(signatures.flatMap(({ typeTaking }) => typeTaking ?? [])),
  };
  return { ...language, declare, keptArguments, wanted: { syntax: language.literals, selection } };
}
