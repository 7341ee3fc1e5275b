// What the names of Razor and XAML mean: those of the class behind the file, and those that its folder imports.

import { isType } from "../../base/model.ts";
import { ancestors, basename, dirname, join } from "../../base/path.ts";
import { Namespace } from "../../facts/expr.ts";
import type { Def, Unit } from "../../facts/unit.ts";
import { rules as csharp } from "../csharp/rules.ts";
import { defineOperations } from "../operations.ts";
import { EXTERNAL, found, type Project, type Resolver, type Rules, type Value } from "../rules.ts";
import { nearest, stemOf } from "./names.ts";

const MAX_NAMESAKES = 40;

function firstClass(project: Project, outer: Def): Def | undefined {
  const inside = project.allChildren(outer);
  return inside.find(({ kind }) => kind === "cls") ??
    inside.values().map((def) => def.kind === "package" ? firstClass(project, def) : undefined).find(Boolean);
}

/** The class in `Name.razor.cs` or `Name.cshtml.cs`. */
export function classBehind(project: Project, { path }: Unit): Def | undefined {
  const unit = project.unitAt(`${path}.cs`);
  return unit && firstClass(project, unit.module);
}

function nearestImports(project: Project, { path }: Unit): Unit | undefined {
  const name = path.endsWith(".razor") ? "_Imports.razor" : "_ViewImports.cshtml";
  return ancestors(dirname(path)).values().map((folder) => join(folder, name))
    .map((other) => other === path ? undefined : project.unitAt(other)).find(Boolean);
}

function ours(value: Value | undefined): Value | undefined {
  return value?.is === "defs" || value?.is === "instance" ? value : undefined;
}

function globalName(r: Resolver, scope: Def, name: string, namespace: Namespace): Value | undefined {
  const { project } = r;
  const { unit } = scope;
  const behind = classBehind(project, unit);
  // A component is one class with the code behind it. A page only shares its namespace.
  const around = unit.path.endsWith(".razor") ? behind : behind?.outer;
  const imports = nearestImports(project, unit);
  const beside = () =>
    project.named(name, MAX_NAMESAKES).filter((def) =>
      isType(def.kind) && !def.scope && def.unit.file.language === "csharp" &&
      dirname(def.unit.path) === dirname(unit.path)
    );
  const imported = imports && r.lookup(imports.module, name, namespace);
  return ours(around && r.lookup(around, name, namespace)) ?? ours(imported) ?? found(beside(), "scope") ??
    csharp.global!(r, scope, name, namespace);
}

/** The resolver's hooks for Razor. Each file's `@code` is a class of its own, though all have one name. */
export const razorRules: Rules = { ...csharp, openTypes: false, global: globalName };

export const operations = defineOperations("razor", {
  component(r, _: [], module: Def, name: string) {
    const paths = nearest(r.project.pathsNamed(`${name}.razor`), String, module.unit.path);
    const unit = paths.length === 1 ? r.project.unitAt(paths[0]) : undefined;
    return found(unit ? [unit.module] : [], "framework") ?? ours(r.lookup(module, name, Namespace.Type)) ?? EXTERNAL;
  },
  /** A parameter of a component, which is declared in its `@code` or in the class behind it. */
  parameter(r, [component]: [Value], name: string) {
    const def = component.is === "defs" ? component.defs[0] : undefined;
    const types = def?.index === 0 ? [firstClass(r.project, def), classBehind(r.project, def.unit)] : [def];
    const members = types.values().map((type) =>
      type && r.member({ is: "instance", type, args: [] }, name, Namespace.Value)
    );
    return members.find((member) => member?.is === "defs") ?? EXTERNAL;
  },
  /** A controller's action. With no controller named, it is the one of the view's folder. */
  action(r, _: [], { unit }: Def, controller: string, name: string, posts: boolean) {
    const named = r.project.named(`${controller || basename(dirname(unit.path))}Controller`, MAX_NAMESAKES);
    const [type, other] = nearest(named.filter(({ kind }) => kind === "cls"), (def) => def.unit.path, unit.path);
    const action = type && !other ? r.member({ is: "instance", type, args: [] }, name, Namespace.Call) : undefined;
    if (action?.is !== "defs") return EXTERNAL;
    // Of two actions of one name, the one that takes the form has the more parameters.
    const counts = action.defs.map(({ parameters }) => parameters.length);
    const wanted = posts ? Math.max(...counts) : Math.min(...counts);
    return found(action.defs.filter((_, at) => counts[at] === wanted), "framework")!;
  },
  /** The method of a page's model that handles a form. */
  handler(r, _: [], { unit }: Def, name: string) {
    const type = classBehind(r.project, unit);
    const methods = type ? [name, `${name}Async`].flatMap((each) => r.project.children(type, each)) : [];
    return found(methods, "framework") ?? EXTERNAL;
  },
  /** The view model that convention pairs with a view. */
  viewModel(r, _: [], { unit }: Def) {
    const name = `${stemOf(unit.path).replace(/(?<=.)(?:View|Page)$/, "")}ViewModel`;
    const types = r.project.named(name, MAX_NAMESAKES).filter(({ kind }) => kind === "cls");
    const [type, other] = nearest(types, (def) => def.unit.path, unit.path);
    return type && !other ? { is: "instance", type, args: [], evidence: "name" } : EXTERNAL;
  },
});
