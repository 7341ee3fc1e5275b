// How Objective-C finds instance variables, and the implementation of a declared method.

import { Flag } from "../../base/model.ts";
import { definitionsOf, globalName, linked, rules as c } from "../c/linkage.ts";
import { heldAround } from "../common/nearby.ts";
import { Namespace } from "../../facts/expr.ts";
import { found, type Resolver, type Rules, type Value } from "../rules.ts";
import type { Def } from "../../facts/unit.ts";
import { selectorOf } from "./operations.ts";

function implementations(r: Resolver, declaration: Def): readonly Def[] {
  const holder = declaration.outer!;
  if (holder.kind === "iface") return [];
  const bodies = heldAround(r.project, declaration).filter((def) =>
    def.kind === declaration.kind && !(def.flags & Flag.Declaration) && selectorOf(def) === selectorOf(declaration) &&
    !((def.flags ^ declaration.flags) & Flag.Static)
  );
  return linked(r, declaration, bodies);
}

/** An instance variable, or the one that backs a property. */
function instanceVariable(r: Resolver, scope: Def, name: string): Value | undefined {
  const holder = scope.kind === "method" ? scope.outer : undefined;
  for (const spelled of holder ? new Set([name, name.replace(/^_/, "")]) : []) {
    const member = r.member(r.self(holder!), spelled, Namespace.Any);
    const fields = member?.is === "defs" && found(member.defs.filter((def) => def.kind === "field"), "scope");
    if (fields) return fields;
  }
  return undefined;
}

export const rules: Rules = {
  outOfLineMembers: true,
  overloads: true,
  module: c.module,
  global: (r, scope, name, namespace) =>
    (namespace === Namespace.Type ? undefined : instanceVariable(r, scope, name)) ??
      globalName(r, scope.unit, name, namespace),
  definitionsOf: (r, def) =>
    def.kind === "method" || def.kind === "field" ? implementations(r, def) : definitionsOf(r, def),
};
