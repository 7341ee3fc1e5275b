// Ruby's operations: the method that a bare name calls.

import { words } from "../common/text.ts";
import { Namespace } from "../../facts/expr.ts";
import { defineOperations } from "../operations.ts";
import { EXTERNAL, external, found, NOTHING, OPAQUE, type Resolver, type Value } from "../rules.ts";
import type { Def } from "../../facts/unit.ts";
import { CAPS } from "../../facts/caps.ts";
import { ancestry } from "../common/implicit.ts";

export const commonMembers = words(
  "each each_with_index each_pair map flat_map select reject find detect inject reduce any? all? none? empty? include?",
  "key? nil? is_a? respond_to? first last size length count keys values fetch merge merge! delete clear push pop shift",
  "unshift concat join split strip sub gsub match match? start_with? end_with? to_s to_a to_h to_i to_sym inspect call",
  "send name message read write close open sort sort_by uniq compact flatten replace update slice index hash new",
);

/** `Kernel`'s methods that run a file. */
export const LOADS = /^(?:require|require_relative|load)$/;

/** The names of a class and of its ancestors in the repository. */
function namesAbove(r: Resolver, type: Def): ReadonlySet<string> {
  return new Set(ancestry(r, r.self(type)).flatMap((base) => base.is === "instance" ? base.type.name : []));
}

/** What a bare name calls. A mixin or a base class also calls what those that take it in define. */
function ownMethod(r: Resolver, scope: Def, self: Value, name: string): Value {
  const method = r.member(self, name, Namespace.Call) ?? r.lookup(scope, name, Namespace.Call);
  // A framework may have given the class a member, such as a model's `where`.
  if (method.is === "defs" || method.is === "function" || (method.is === "external" && method.of?.args.length)) {
    return method;
  }
  if (self.is === "unknown") return NOTHING;
  if (self.is !== "instance" || commonMembers.has(name) || LOADS.test(name)) return { ...external(name), of: EXTERNAL };
  const derived = r.project.named(name, CAPS.namesakes).filter(({ kind, outer }) =>
    kind === "method" && r.shared(outer!, "ancestors' names", () => namesAbove(r, outer!))?.has(self.type.name)
  );
  // With none, it may still come from a library's base, or from a module that is mixed in beside this one.
  return found(derived, "name") ?? { ...external(name), of: OPAQUE };
}

/** A method of a core module, unless the caller's class has its own or the repository reopens the module. */
function coreMethod(r: Resolver, self: Value, holder: string, name: string): Value {
  const of = external(holder);
  const own = [self, of].values().map((owner) => r.member(owner, name, Namespace.Call)).find((one) =>
    one?.is === "defs"
  );
  return own ?? { ...external(name), of: { ...of, named: true } };
}

export const operations = defineOperations("ruby", {
  own: (r, [self]: [Value], module: Def, name: string) => ownMethod(r, module, self, name),
  core: (r, [self]: [Value], holder: string, name: string) => coreMethod(r, self, holder, name),
});
