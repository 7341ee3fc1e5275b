// The classes that Rails' conventions name, and what their bodies declare.

import { FileFlag } from "../../base/model.ts";
import { basename } from "../../base/path.ts";
import { Namespace } from "../../facts/expr.ts";
import type { Def } from "../../facts/unit.ts";
import { pascalCase } from "../../languages/common/text.ts";
import { closest, filePaths } from "../../languages/common/nearby.ts";
import { NOTHING, type Resolver, type Value } from "../../languages/rules.ts";
import type { Argument, Call, Wiring } from "../framework.ts";
import { withAncestors } from "../helpers.ts";

/** The class or module that a definition is, or is in. */
export function classAround(def: Def | undefined): Def | undefined {
  return !def || def.kind === "cls" ? def : classAround(def.outer);
}

/** The class that a constant's name means at a definition. */
export function classNamed(name: string, at: Def, r: Resolver): Def | undefined {
  const [first, ...rest] = name.split("::").filter(Boolean);
  const value = rest.reduce<Value>(
    (owner, part) => r.member(owner, part, Namespace.Any) ?? NOTHING,
    r.lookup(name.startsWith("::") ? at.unit.module : at, first ?? "", Namespace.Any),
  );
  if (value.is !== "defs") return undefined;
  const classes = value.defs.filter(({ kind }) => kind === "cls");
  return classes.find(({ bases }) => bases.length > 0) ?? classes[0];
}

/** The class of an underscored name such as `api/users_controller`. Its file is tried too, since acronyms change its case. */
export function classAt(name: string, at: Def, r: Resolver): Def | undefined {
  const named = classNamed(name.split("/").map(pascalCase).join("::"), at, r);
  if (named) return named;
  const letters = (text: string) => text.replaceAll("::", "/").replaceAll("_", "").toLowerCase();
  const paths = r.project.pathsNamed(`${basename(name)}.rb`).filter((path) => path.endsWith(`/${name}.rb`));
  const defined = (parent: Def): Def[] =>
    r.project.allChildren(parent).filter(({ kind }) => kind === "cls").flatMap((def) => [def, ...defined(def)]);
  return closest(filePaths(paths), at.unit.path, (path) => {
    const unit = r.project.unitAt(path);
    return unit && !(unit.file.flags & FileFlag.Test)
      ? defined(unit.module).find((def) => letters(def.localId) === letters(name))
      : undefined;
  })[0];
}

/** The calls in the bodies of a class, its concerns and its ancestors, farthest first. */
export function macrosOf(type: Def, wiring: Wiring): readonly Call[] {
  const { resolver } = wiring;
  return resolver.memo(
    type,
    "rails macros",
    () =>
      withAncestors([type], wiring).toReversed().flatMap((holder) =>
        resolver.memo(holder, "rails body", () =>
          // A callback's block is a definition of its own, which has the callback's name.
          wiring.calls(holder.unit).filter(({ name, site: { from } }) =>
            from === holder || (from.outer === holder && from.name === name)
          )) ?? []
      ),
  ) ?? [];
}

/** The texts of a symbol or a string, or of a list of them. */
export function namesIn(given: Argument): string[] {
  return given.items.flatMap(({ exactText }) => exactText ?? []);
}

/** What a callback runs: its block, or the methods that its symbols and its conditions name. */
export function callbackTargets(call: Call, type: Def, wiring: Wiring): Def[] {
  const { from } = call.site;
  const names = [...call.args, call.arg("if"), call.arg("unless")].flatMap(namesIn);
  return [...from.kind === "cls" ? [] : [from], ...names.flatMap((name) => wiring.members(type, name))];
}
