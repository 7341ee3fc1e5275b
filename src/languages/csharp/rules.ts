// How C# finds names: `global using`, and partial types and methods.

import { Flag } from "../../base/model.ts";
import { ancestors, basename, dirname, join } from "../../base/path.ts";
import { heldAround } from "../common/nearby.ts";
import { AliasFlag, WILDCARD } from "../../facts/builders.ts";
import { Namespace } from "../../facts/expr.ts";
import type { Resolver, Rules, Value } from "../rules.ts";
import type { Def, Unit } from "../../facts/unit.ts";
import { extendedMember } from "../managed/members.ts";
import { managedRules } from "../managed/rules.ts";

/** The files that by convention hold the `global using` directives of a file's project. */
function usingFiles({ project }: Resolver, unit: Unit): readonly Unit[] {
  const inFolder = (folder: string) =>
    project.cached(
      `csharp usings ${folder}`,
      () =>
        [...project.pathsIn(folder), ...project.pathsIn(join(folder, "Properties"))]
          .filter((path) => /(?:using|global|import|assemblyinfo|^program).*\.cs$/i.test(basename(path)))
          .flatMap((path) => project.unitAt(path) ?? []),
    );
  return ancestors(dirname(unit.path)).flatMap(inFolder);
}

/** The `<Using>` items of the nearest project file. One without an alias has WILDCARD. */
function projectUsings({ project }: Resolver, folder: string): readonly { path: string; alias: string }[] {
  return project.cached(`csproj usings ${folder}`, () => {
    const file = ancestors(folder).values().map((up) => project.pathsIn(up).find((path) => path.endsWith(".csproj")))
      .find(Boolean);
    const text = (file && project.read(file) || "").replace(/<!--[^]*?-->/g, "");
    return Array.from(text.matchAll(/<Using\b[^>]*?\sInclude="([\w.]+)"[^>]*/g), ([item, path]) => ({
      path,
      alias: /\bAlias="(\w+)"/.exec(item)?.[1] ?? WILDCARD,
    }));
  });
}

/** What the project's `global using` directives give under a name, or as WILDCARD. */
function globalUsings(r: Resolver, unit: Unit, name: string): readonly Value[] {
  return r.memo(
    unit,
    `usings ${name}`,
    () => [
      ...usingFiles(r, unit).flatMap((file) =>
        r.project.aliases(file.module, name, AliasFlag.Exported).map((expr) => r.evaluate(file, expr))
      ),
      ...projectUsings(r, dirname(unit.path)).filter(({ alias }) => alias === name).map(({ path }): Value => {
        const [, space = "", last] = /^(?:(.*)\.)?(.*)$/.exec(path)!;
        return r.member({ is: "package", name: space }, last, Namespace.Type) ?? { is: "package", name: path };
      }),
    ],
  ) ?? [];
}

function globalName(r: Resolver, { unit }: Def, name: string, namespace: Namespace): Value | undefined {
  const sources: Value[] = [{ is: "package", name: "" }, ...globalUsings(r, unit, WILDCARD)];
  return globalUsings(r, unit, name)[0] ??
    sources.values().map((source) => r.member(source, name, namespace)).find(Boolean);
}

/** A partial method is declared in one part of its type and written in another. */
function partialBodies({ project }: Resolver, declaration: Def): readonly Def[] {
  const { space, parameters, outer, flags } = declaration;
  if (outer!.kind === "iface" || flags & Flag.Property) return [];
  return heldAround(project, declaration).filter((def) =>
    !(def.flags & Flag.Declaration) && def.outer !== outer && def.space === space &&
    def.parameters.length === parameters.length && def.outer!.generics.length === outer!.generics.length
  );
}

/** The resolver's hooks for C#. */
export const rules: Rules = {
  ...managedRules,
  openTypes: true,
  futures: new Set(["Task", "ValueTask"]),
  global: globalName,
  missingMember: (r, owner, name, namespace) =>
    extendedMember(r, owner, name, namespace, globalUsings(r, r.unit, WILDCARD)),
  definitionsOf: partialBodies,
};
