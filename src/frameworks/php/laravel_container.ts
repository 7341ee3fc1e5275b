// Laravel's container and facades.

import { Flag } from "../../base/model.ts";
import { AliasFlag } from "../../facts/builders.ts";
import { type Expr, Namespace } from "../../facts/expr.ts";
import type { Extractor } from "../../facts/extractor.ts";
import { QUOTED } from "../../facts/literals/arguments.ts";
import type { Node } from "../../facts/tree.ts";
import { either, type Resolver, type Value } from "../../languages/rules.ts";
import type { Framework } from "../framework.ts";
import { textOf } from "../signatures.ts";
import { methodsOf } from "./classes.ts";

/** The alias in which a facade keeps the key of what it stands for. */
const ACCESSOR = "facade accessor";
/** Starts the name of a binding's definition, so that it is no member's. */
const BINDING = "@";
const MAKING = "app|resolve|make|makeWith";

function stringOf({ tree }: Extractor, node: Node): string | undefined {
  return /^["']([\w.-]+)["']$/.exec(tree.text(node))?.[1];
}

/** What a binding gives: an instance of `A::class`, an object, or the result of a closure. */
function boundValue(x: Extractor, node: Node): Expr {
  const { tree, exprs } = x;
  if (tree.type(node) === "class_constant_access_expression") return exprs.instance(x.value(tree.child(node, 0)));
  return /function$/.test(tree.type(node)) ? exprs.call(x.value(node), [], -1) : x.value(node);
}

/** A binding under a string is a definition, which is how a facade in another file finds it. */
function defineBinding(x: Extractor, key: Node, value: Node): void {
  const name = stringOf(x, key);
  if (!name || !value) return;
  const type = () => boundValue(x, value);
  x.define({ kind: "var", name: BINDING + name, node: key, flags: Flag.Implicit, unbound: true, type });
}

function declareBindingCall(x: Extractor, node: Node): void {
  const { tree } = x;
  if (!/^(?:bind|singleton|scoped|instance)(?:If)?$/.test(tree.text(tree.child(node, "name")))) return;
  const [key, value] = tree.children(tree.child(node, "arguments")).map((arg) => tree.child(arg, -1));
  if (value && /\bapp(?:\(\))?$/.test(tree.text(tree.child(node, "object")))) defineBinding(x, key, value);
}

function declareBindingField(x: Extractor, node: Node): void {
  const { tree } = x;
  if (!/^\$(?:singletons|bindings)$/.test(tree.text(tree.child(node, "name")))) return;
  if (!x.typeAround(node)?.name.endsWith("Provider")) return;
  for (const pair of tree.children(tree.child(node, -1))) defineBinding(x, tree.child(pair, 0), tree.child(pair, 1));
}

function declareAccessor(x: Extractor, node: Node): void {
  const { tree, scope: { def }, exprs } = x;
  if (def.name !== "getFacadeAccessor" || !def.parent) return;
  const key = tree.child(node, 0);
  const name = stringOf(x, key);
  const value = () => name ? exprs.external("string", [exprs.external(QUOTED + name)]) : x.value(tree.child(key, 0));
  x.alias(ACCESSOR, value, AliasFlag.Inside, def.parent.scope);
}

/** What the container gives for a class or a string. */
function made(key: Value | undefined, r: Resolver): Value | undefined {
  const name = textOf(key);
  if (name === undefined) return key?.is === "defs" ? r.instance(key) : undefined;
  const bindings = r.project.named(BINDING + name, 8);
  return bindings.length > 0 ? either(bindings.map(({ unit, type }) => r.evaluate(unit, type))) : undefined;
}

export const framework: Framework = {
  declare: {
    member_call_expression: declareBindingCall,
    property_element: declareBindingField,
    return_statement: declareAccessor,
  },
  signatures: {
    functions: { [MAKING]: ({ args }, r) => made(args[0], r) },
    members: {
      Facade({ name, owner }, r) {
        if (owner.is !== "instance") return undefined;
        const [accessor] = r.project.aliases(owner.type, ACCESSOR, AliasFlag.Inside);
        const root = accessor && made(r.evaluate(owner.type.unit, accessor), r);
        return root ? r.member(root, name, Namespace.Call) : undefined;
      },
    },
  },
  calls: {
    [MAKING](call, wiring) {
      const { receiver } = call;
      const onContainer = receiver.given ? /\b(?:app|container)$/i.test(receiver.call?.name ?? receiver.written) : true;
      const types = onContainer && call.callees.length === 0 ? call.arg(0).types : [];
      wiring.use(call.site, types.flatMap((type) => methodsOf(type, ["__construct"], wiring)));
    },
  },
  file(wiring) {
    for (const def of wiring.unit.defs()) {
      if (def.kind !== "cls" || !wiring.ancestors(def).some((name) => name.endsWith("ServiceProvider"))) continue;
      wiring.entry(["register", "boot"].flatMap((name) => methodsOf(def, [name], wiring)));
    }
  },
};
