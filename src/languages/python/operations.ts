// Python's operations: pytest's fixtures, generators and context managers.

import { Flag } from "../../base/model.ts";
import { ancestors, dirname, join } from "../../base/path.ts";
import { AliasFlag } from "../../facts/builders.ts";
import { Namespace } from "../../facts/expr.ts";
import { defineOperations } from "../operations.ts";
import { either, external, found, NOTHING, optionsOf, type Resolver, type Value } from "../rules.ts";
import type { Def } from "../../facts/unit.ts";

function fixture(r: Resolver, user: Def, name: string): Value {
  const isFixture = (def: Def) => def !== user && (def.flags & Flag.Fixture) !== 0;
  const among = (value: Value | undefined) =>
    value?.is === "defs" ? found(value.defs.filter(isFixture), value.evidence) : undefined;
  const own = (user.outer?.kind === "cls" ? among(r.member(r.self(user.outer), name, Namespace.Call)) : undefined) ??
    among(r.lookup(user.unit.module, name, Namespace.Call));
  if (own) return own;
  for (const folder of ancestors(dirname(user.unit.path))) {
    const unit = r.project.unitAt(join(folder, "conftest.py"));
    const shared = unit && among(r.member({ is: "module", units: [unit] }, name, Namespace.Call));
    if (shared) return shared;
  }
  // A plugin can supply it from any file.
  const plugins = r.project.named(name, 50).filter((def) =>
    isFixture(def) && !/(?:^|\/)(?:conftest|test_[^/]*)\.py$/.test(def.unit.path)
  );
  return found(plugins, "name") ?? external(name);
}

/** What a generator yields. */
function yielded(value: Value): Value {
  return value.is === "external" && /Generator|Iterator|Iterable|ContextManager/.test(value.name)
    ? value.args[0] ?? NOTHING
    : value;
}

/** What `list(source)` and its like give, where a loop over the source gives `item`. */
function collected(source: Value, item: Value): Value {
  return external("list", [source.is === "external" && source.name === "tuple" ? either(source.args) : item]);
}

export const operations = defineOperations("python", {
  collected: (r, [source, item]: [Value, Value]) => collected(r.typeOf(source), item),
  fixture: (r, _: [], user: Def, name: string) => fixture(r, user, name),
  /** What a module imports under a name. */
  imported(r, _: [], module: Def, name: string) {
    const [expr] = r.project.aliases(module, name, AliasFlag.Inside);
    return expr === undefined ? NOTHING : r.evaluate(module.unit, expr);
  },
  yielded: (r, [generator]: [Value]) => yielded(optionsOf(r.typeOf(generator))[0]),
  /** What `with source as name` binds. */
  entered(r, [source]: [Value]) {
    const manager = r.typeOf(source);
    const enter = r.member(manager, "__enter__", Namespace.Call) ?? r.member(manager, "__aenter__", Namespace.Call);
    const entered = enter ? r.call(enter) : NOTHING;
    return entered.is === "unknown" ? yielded(manager) : entered;
  },
});
