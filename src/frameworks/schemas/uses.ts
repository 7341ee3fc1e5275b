// Settles the uses of a schema's names, from code and from other schemas.

import { FileFlag, type Role } from "../../base/model.ts";
import type { Def } from "../../facts/unit.ts";
import { filedName, USES } from "../../languages/schema/declared.ts";
import { offers, type Schema } from "../../languages/template/context.ts";
import { nearest } from "../../languages/template/names.ts";
import type { Framework, Site, Wiring } from "../framework.ts";

const APART = FileFlag.Test | FileFlag.Example | FileFlag.Vendored;
/** A name that more schemas than this define, equally near, means none of them. */
const MOST_NAMESAKES = 4;

/** The definitions of a name. A GraphQL type has one for each extension; of any other, the nearest count. */
export function declared({ resolver, unit }: Wiring, schema: Schema, name: string): Def[] {
  const all = offers(resolver.project, schema, filedName(schema, name))
    .filter((offered) => !(offered.unit.file.flags & APART & ~unit.file.flags));
  const near = schema === "type" ? all : nearest(all, (offered) => offered.unit.path, unit.path);
  return schema !== "type" && near.length > MOST_NAMESAKES ? [] : near.flatMap((offered) => {
    const value = resolver.evaluate(offered.unit, offered.expr);
    return value.is === "defs" ? value.defs : [];
  });
}

/** What a name and the members after it lead to. Each member is one of the type of the member before it. */
export function follow(wiring: Wiring, schema: Schema, [first, ...members]: readonly string[]): Def[] {
  const { resolver } = wiring;
  let owners = declared(wiring, schema, first);
  let reached = owners;
  for (const [at, member] of members.entries()) {
    if (at > 0) {
      const held = reached[0] && resolver.evaluate(reached[0].unit, reached[0].type);
      const type = held?.is === "external" && held.args[0] || held;
      owners = type?.is === "instance"
        ? [type.type]
        : type?.is === "external"
        ? declared(wiring, schema, type.name)
        : [];
    }
    reached = owners.flatMap((owner) => resolver.project.children(owner, member));
  }
  const near = nearest(reached, (def) => def.unit.path, wiring.unit.path);
  return near.length > MOST_NAMESAKES ? [] : near;
}

export function siteOf(def: Def): Site {
  return { from: def, line: def.line, offset: def.span.start };
}

/** Says that a function implements what a schema declares, so that a call of the one reaches the other. */
export function implement(wiring: Wiring, def: Def, declarations: readonly Def[]): void {
  if (declarations.length === 0) return;
  wiring.use(siteOf(def), declarations, "overrides");
  wiring.entry([def]);
}

export const framework: Framework = {
  calls: {
    [USES](call, wiring) {
      const [schema, role, ...path] = call.args.map(({ text }) => text ?? "");
      // Generated code repeats its whole schema, and would bury the uses that people wrote.
      if (wiring.unit.file.flags & FileFlag.Generated && schema === "message") return;
      const targets = follow(wiring, schema as Schema, path);
      // A closure that implements a field has no definition of its own, so the one around it only mentions the field.
      if (role === "overrides" && call.site.from.name === path.at(-1)) implement(wiring, call.site.from, targets);
      else wiring.use(call.site, targets, role === "overrides" ? "link" : role as Role);
    },
  },
};
