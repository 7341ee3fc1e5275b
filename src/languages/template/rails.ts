// What a Rails view can name: its locals, its controller's instance variables, and helpers.

import { FileFlag } from "../../base/model.ts";
import { Namespace } from "../../facts/expr.ts";
import type { Def, Unit } from "../../facts/unit.ts";
import { defineOperations } from "../operations.ts";
import { rules as ruby } from "../ruby/rules.ts";
import { either, found, NOTHING, type Project, type Resolver, type Rules, type Value } from "../rules.ts";
import { byConvention, passed } from "./operations.ts";

const MAX_NAMESAKES = 60;

/** The innermost class of a file, which by convention is the one that it is named after. */
export function classOf(project: Project, unit: Unit | undefined): Def | undefined {
  const inside = (outer: Def): Def | undefined => {
    const types = project.allChildren(outer).filter(({ kind }) => kind === "cls" || kind === "ns");
    const name = unit!.module.name.replace(/_|\.rb$/g, "");
    return types.find((def) => def.name.toLowerCase() === name) ?? types.values().map(inside).find(Boolean);
  };
  return unit && inside(unit.module);
}

/** The controller, mailer or component that a view belongs to by its place. */
function ownerOf({ project }: Resolver, { path }: Unit): Value {
  const [, app, folder] = /^(.*)\bviews\/(.+)\/[^/]+$/.exec(path) ?? [];
  const paths = folder === undefined ? [path.replace(/\.[^/]*$/, ".rb")] : [
    `${app}controllers/${folder}_controller.rb`,
    `${app}mailers/${folder}.rb`,
    `${app}controllers/application_controller.rb`,
  ];
  const type = paths.values().map((each) => classOf(project, project.unitAt(each))).find(Boolean);
  return type ? { is: "instance", type, args: [] } : NOTHING;
}

function helpers({ project }: Resolver, name: string): readonly Def[] {
  return project.named(name, MAX_NAMESAKES).filter(({ kind, unit }) =>
    kind === "method" && /(?:^|\/)app\/helpers\//.test(unit.path) && !(unit.file.flags & FileFlag.Test)
  );
}

function viewName(r: Resolver, { unit }: Def, name: string): Value | undefined {
  const local = passed(r, unit, name);
  // Ruby reads every bare name as a call.
  if (local && local.is !== "defs") return { is: "function", parameter: () => NOTHING, result: () => local };
  const helper = found(helpers(r, name), "framework");
  if (helper) return helper;
  // A controller lends methods with `helper_method`. Its actions are never among them.
  const lent = /^(?:index|show|new|edit|create|update|destroy|render)$/.test(name)
    ? undefined
    : r.member(ownerOf(r, unit), name, Namespace.Call);
  return lent?.is === "defs" ? { ...lent, evidence: "framework" } : undefined;
}

export const operations = defineOperations("rails", {
  variable(r, _: [], module: Def, name: string) {
    const own = r.member(ownerOf(r, module.unit), name, Namespace.Any);
    return own?.is === "defs" ? own : either([passed(r, module.unit, name) ?? NOTHING]);
  },
});

export const rules: Rules = {
  ...ruby,
  global: (r, scope, name, namespace) =>
    (/^[A-Z]/.test(name) ? undefined : viewName(r, scope, name)) ?? ruby.global!(r, scope, name, namespace),
  missingMember(r, owner, name, namespace) {
    const variable = owner.is === "defs" && r.typeOf(owner).is === "unknown" ? owner.defs[0].name : "";
    return ruby.missingMember?.(r, owner, name, namespace) ??
      (variable.startsWith("@") ? byConvention(r, variable, name, namespace) : undefined);
  },
};
