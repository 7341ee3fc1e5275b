// What rules ask of the resolver's values.

import { isType } from "../../base/model.ts";
import type { Def } from "../../facts/unit.ts";
import { optionsOf, type Resolver, type Value } from "../../languages/rules.ts";

export function definitionsOf(value: Value): Def[] {
  return optionsOf(value).flatMap((option) => option.is === "defs" && option.evidence !== "name" ? option.defs : []);
}

export function typesOf(r: Resolver, value: Value): Def[] {
  return optionsOf(r.typeOf(value)).flatMap((option) =>
    option.is === "instance" ? [option.type] : definitionsOf(option).filter(({ kind }) => isType(kind))
  );
}

export function libraryName(value: Value): string | undefined {
  for (const option of optionsOf(value)) {
    if (option.is === "package") return option.name;
    if (option.is === "external") return [option.of && libraryName(option.of), option.name].filter(Boolean).join(".");
  }
  return undefined;
}
