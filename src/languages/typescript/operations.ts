// The operations of JavaScript and TypeScript: default exports, `typeof`, `super(…)`, wrappers and types in comments.

import { AliasFlag, MODULE_VALUE } from "../../facts/builders.ts";
import { Namespace } from "../../facts/expr.ts";
import { defineOperations } from "../operations.ts";
import { found, NOTHING, optionsOf, type Resolver, type Value } from "../rules.ts";
import { FileFlag, Flag } from "../../base/model.ts";
import { CAPS } from "../../facts/caps.ts";

const APART = FileFlag.Test | FileFlag.Example | FileFlag.Vendored;

/** A module's default export; for CommonJS, the module itself. A component file is its own default export. */
function defaultExport(r: Resolver, module: Value): Value {
  if (module.is !== "module") return module;
  const top = module.units[0].module;
  if (/\.(?:vue|svelte|astro)$/.test(top.unit.path)) return found([top], "import")!;
  const [expr] = [
    ...r.project.aliases(top, "default", AliasFlag.Exported),
    ...r.project.aliases(top, MODULE_VALUE, AliasFlag.Exported),
  ];
  const value = expr === undefined ? NOTHING : r.evaluate(top.unit, expr);
  return value.is === "defs" ? { ...value, evidence: "import" } : value.is === "unknown" ? module : value;
}

/** What `typeof` gives in a type: a function's signature, or what anything else holds. */
function typeOf(r: Resolver, operand: Value): Value {
  const held = r.typeOf(operand);
  if (held.is !== "defs" || held.defs[0].kind === "cls") return held;
  const [{ unit, parameters }] = held.defs;
  return {
    is: "function",
    parameter: (position) => r.evaluate(unit, parameters[position]?.type ?? 0),
    result: () => r.call(held, [], -1),
  };
}

/** The class that `super(…)` constructs. */
function baseClass(r: Resolver, self: Value): Value {
  const base = self.is === "instance" ? r.bases(self)[0] : undefined;
  return base?.is === "instance" && base.type.kind === "cls" ? found([base.type], "type")! : base ?? NOTHING;
}

export const operations = defineOperations("typescript", {
  default: (r, [module]: [Value]) => defaultExport(r, module),
  typeof: (r, [operand]: [Value]) => typeOf(r, operand),
  /** `own` when the owner defines a member of that name, and else `otherwise`. */
  own: (r, [owner, own, otherwise]: [Value, Value, Value], name: string) =>
    r.member(owner, name, Namespace.Call)?.is === "defs" ? own : otherwise,
  /** What a wrapper was handed, when that can be called and the wrapper's own result is not one of our types. */
  wrapped(r, [result, argument]: [Value, Value]) {
    const inner = r.typeOf(argument);
    const isCalled = inner.is === "defs" && /^(?:fn|method|cls|module)$/.test(inner.defs[0].kind);
    return isCalled && result.is !== "instance" && result.is !== "defs" ? inner : result;
  },
  /** The component in what a loader gave: a module, an object with a `default`, or the component itself. */
  loaded: (r, [value]: [Value]) => value.is === "record" ? value.member("default") ?? NOTHING : defaultExport(r, value),
  /** A comment may name a class that its file does not import. */
  documented(r, [value]: [Value], name: string) {
    if (value.is !== "external" || value.of) return value;
    const classes = r.project.named(name, CAPS.namesakes).filter(({ kind, flags, unit }) =>
      kind === "cls" && !(flags & Flag.Local) && !(unit.file.flags & APART) && !unit.path.endsWith(".d.ts")
    );
    return classes.length === 1 ? found(classes, "name")! : NOTHING;
  },
  /** The type that a guard's result `x is T` proves, or else what its argument was before. */
  guarded(_, [result, before]: [Value, Value]) {
    const proved = result.is === "external" && result.name === "boolean" ? result.args[0] : undefined;
    return proved && optionsOf(proved).every(({ is }) => is === "instance") ? proved : before;
  },
  base: (r, [self]: [Value]) => baseClass(r, self),
});
