// Elixir's operations: a function is found by its name and its arity.

import { Namespace } from "../../facts/expr.ts";
import type { Def } from "../../facts/unit.ts";
import { words } from "../common/text.ts";
import { defineOperations } from "../operations.ts";
import { external, found, NOTHING, type Resolver, type Value } from "../rules.ts";
import { defsOf, Directive, directives, functionsIn, isExported, isModule } from "./lookup.ts";

/** What every module imports from `Kernel`, as far as a module may define another arity of it. */
const KERNEL = words(
  "abs apply binding ceil div elem exit floor get_in hd inspect length max min node pop_in put_elem put_in raise rem",
  "reraise round self send spawn spawn_link struct struct! tap then throw tl to_charlist to_string trunc update_in",
);

/** The modules that a value is, or that it holds as an attribute does. */
function modulesOf(r: Resolver, value: Value): readonly Def[] {
  return defsOf(r.typeOf(value)).filter(isModule);
}

/** A member of something that is none of our modules. */
function foreign(r: Resolver, owner: Value, name: string): Value {
  const of = r.typeOf(owner);
  return of.is === "external" ? { ...external(name), of, named: true } : NOTHING;
}

function remote(r: Resolver, [module]: [Value], arity: number, name: string): Value {
  const modules = modulesOf(r, module);
  if (modules.length === 0) return foreign(r, module, name);
  const taking = (count: number) => modules.flatMap((def) => functionsIn(r, def, name, count)).filter(isExported);
  // A call with the wrong number of arguments keeps its edge, so that it can be reported, unless a library's `use` may
  // have added that arity.
  const isWhole = () => modules.every((def) => directives(r, def, Directive.Use).every(({ is }) => is === "defs"));
  return found(taking(arity), "import") ?? (isWhole() ? found(taking(-1), "import") : undefined) ??
    { ...external(name), of: { ...external(modules[0].name), named: true } };
}

/** The function that `name/arity` means inside a definition. */
export function local(r: Resolver, _: [], scope: Def, arity: number, name: string): Value {
  const own: Def[] = [];
  let isWhole = !KERNEL.has(name);
  // Imports reach into nested modules, and functions do not.
  for (let at: Def | undefined = scope; at; at = at.outer) {
    if (!own.some(isModule)) {
      own.push(at);
      const defs = functionsIn(r, at, name, arity);
      if (defs.length > 0) return found(defs, defs[0].unit === scope.unit ? "scope" : "import")!;
    }
    for (const source of directives(r, at, Directive.Import)) {
      const imported = r.member(source, `${name}/${arity}`, Namespace.Call);
      if (imported?.is === "defs") return { ...imported, evidence: "import" };
      isWhole &&= source.is === "record";
    }
    isWhole &&= directives(r, at, Directive.Use).every(({ is }) => is === "defs");
  }
  return isWhole && found(own.flatMap((at) => functionsIn(r, at, name, -1)), "scope") || external(name);
}

export const operations = defineOperations("elixir", {
  /** `Module.name/arity`. */
  remote,
  local,
  /** What an `import` brings, as members named `name/arity`. */
  imported(r, [module]: [Value], only: readonly string[], except: readonly string[]): Value {
    const modules = modulesOf(r, module);
    if (modules.length === 0 && only.length === 0) return NOTHING;
    const member = (signature: string) => {
      if (only.length > 0 ? !only.includes(signature) : except.includes(signature)) return undefined;
      const [name, arity] = signature.split("/");
      return found(modules.flatMap((def) => functionsIn(r, def, name, Number(arity))).filter(isExported), "import");
    };
    return { is: "record", member };
  },
  /** The functions whose quotes a `use` expands. By convention, `use Web, :view` expands what `view/0` returns. */
  quoting(r, [module]: [Value], which: string): Value {
    const names = ["__using__", "using", "__before_compile__", which];
    const defs = modulesOf(r, module).flatMap((def) => names.flatMap((name) => r.project.children(def, name)));
    return found(defs, "import") ?? NOTHING;
  },
  /** A type of a module. */
  type(r, [module]: [Value], name: string): Value {
    const defs = modulesOf(r, module).flatMap((def) => r.project.children(def, name));
    return found(defs.filter(({ kind }) => kind === "type"), "import") ?? foreign(r, module, name);
  },
});
