// Parameters and patterns, and what every kind of function shares.

import { tokensOf } from "../common/nodes.ts";
import type { DefinitionBuilder, DefinitionSpec, Lazy, ParameterSpec, Scope } from "../../facts/builders.ts";
import { UNKNOWN, WHOLE_ARGUMENT } from "../../facts/expr.ts";
import type { Extractor } from "../../facts/extractor.ts";
import type { Node } from "../../facts/tree.ts";
import { documentedParameters, documentedType } from "./jsdoc.ts";
import { loadedBefore } from "./values.ts";

/** Calls `bind` for each name in a destructuring pattern, with its share of the value. */
export function eachName(x: Extractor, pattern: Node, value: Lazy, bind: (name: Node, value: Lazy) => void): void {
  const { tree, exprs } = x;
  const member = (key: Node): Lazy => value && (() => exprs.member(x.value(value), tree.text(key)));
  switch (tree.type(pattern)) {
    case "identifier":
      return bind(pattern, value);
    case "shorthand_property_identifier_pattern":
      return bind(pattern, member(pattern));
    case "pair_pattern":
      return eachName(x, tree.child(pattern, "value"), member(tree.child(pattern, "key")), bind);
    case "assignment_pattern":
    case "object_assignment_pattern":
      return eachName(x, tree.child(pattern, "left"), value, bind);
    case "rest_pattern":
      return eachName(x, tree.child(pattern, 0), value, bind);
    case "object_pattern":
      return tree.children(pattern).forEach((item) => eachName(x, item, value, bind));
    case "array_pattern": {
      // A hole has no node, so places are counted by commas.
      let commas = 0;
      for (const item of tokensOf(tree, pattern)) {
        const position = commas;
        if (tree.type(item) === ",") commas++;
        else if (tree.type(item) === "rest_pattern") eachName(x, item, () => exprs.external("Array"), bind);
        else eachName(x, item, value && (() => exprs.part(x.value(value), position)), bind);
      }
    }
  }
}

export function bindTypeParameters(x: Extractor, node: Node): string[] {
  const { tree } = x;
  return tree.children(tree.child(node, "type_parameters")).map((parameter) => {
    const name = tree.child(parameter, "name");
    x.bindTypeParameter(name, tree.child(parameter, "constraint"));
    return tree.text(name);
  });
}

/** Binds a function's parameters in the current scope. `implied` gives the value of one that has no type. */
export function bindParameters(
  x: Extractor,
  node: Node,
  implied: (position: number) => Lazy = () => 0,
): ParameterSpec[] {
  const { tree } = x;
  const single = tree.child(node, "parameter");
  const all = single ? [single] : tree.children(tree.child(node, "parameters"));
  const documented = documentedParameters(x, node);
  return all.filter((item) => tree.type(tree.child(item, "pattern")) !== "this").map((item, position) => {
    const pattern = tree.child(item, "pattern") || item;
    const fallback = tree.child(item, "value") || tree.child(item, "right");
    const rest = tree.type(pattern) === "rest_pattern";
    const type = x.typed(tree.child(item, "type"));
    const described = documented?.get(tree.text(tree.child(pattern, "left") || pattern));
    const inferred = implied(position) || fallback;
    const given = described ? () => x.value(described) || x.value(inferred) : inferred;
    const value = type || (rest ? () => x.exprs.external("Array") : given);
    eachName(x, pattern, value, (name, held) => x.bind(name, type ? { type: held } : { value: held }));
    const written = tree.child(pattern, "left") || (rest ? tree.child(pattern, 0) : pattern);
    const name = tree.text(written).replace(/\s+/g, " ");
    const optional = rest || fallback !== 0 || tree.type(item) === "optional_parameter";
    return { name: name.slice(0, 60), optional, passing: rest ? "rest" : "position", type };
  });
}

function describe(x: Extractor, def: DefinitionBuilder, node: Node, implied?: (position: number) => Lazy): void {
  def.spec.generics = bindTypeParameters(x, node);
  def.parameters = bindParameters(x, node, implied);
  def.type = x.typed(x.tree.child(node, "return_type"));
  const documented = documentedType(x, node, "returns");
  if (documented) def.values.push(documented);
}

/** Notes that the code around the function about to be defined uses it as a value, which is how it comes to run. */
export function usedAsValue(x: Extractor, name: Node, definition: Node): void {
  x.refer(name, "read", () => x.exprs.defined(x.scopeAt(definition).def));
}

/** Defines the function that the node being visited is. */
export function defineFunction(x: Extractor, spec: DefinitionSpec): DefinitionBuilder {
  const def = x.define({ ...spec, body: x.tree.child(spec.node, "body") });
  describe(x, def, spec.node);
  return def;
}

/** The type that an expression's place expects of it. */
function expectedOf(x: Extractor, node: Node, outer: Scope): Lazy {
  const { tree, exprs } = x;
  const parent = tree.parent(node);
  switch (tree.type(parent)) {
    case "arguments":
      return x.callbackParameter(node, WHOLE_ARGUMENT);
    case "pair": {
      const object = expectedOf(x, tree.parent(parent), outer);
      return object && (() => exprs.member(x.value(object), tree.text(tree.child(parent, "key"))));
    }
    case "return_statement":
    case "arrow_function": {
      const returning = outer.home === outer.def.scope ? tree.parent(outer.def.spec.body ?? 0) : outer.home.node;
      return x.typed(tree.child(returning, "return_type"));
    }
    default:
      return x.typed(tree.child(parent, "type"));
  }
}

/** The bases of a method of an anonymous object: the type that the object is declared or returned as. */
export function implemented(x: Extractor, object: Node): Lazy[] {
  // Each caller's options would otherwise become an implementation that every call reaches.
  const passed = /^(?:arguments|pair)$/.test(x.tree.type(x.tree.parent(object)));
  const type = passed ? 0 : expectedOf(x, object, x.scope);
  return type ? [type] : [];
}

/** What a closure is passed, going by the declared type of what it is assigned to or returned as. */
function contextOf(x: Extractor, closure: Node, outer: Scope): ((position: number) => Lazy) | undefined {
  const { tree, exprs } = x;
  const parent = tree.parent(closure);
  const loaded = tree.type(parent) === "arguments" && tree.child(parent, 0) === closure &&
    loadedBefore(tree, tree.parent(parent));
  if (loaded) return (position) => position === 0 ? loaded : 0;
  if (tree.type(parent) === "arguments") return (position) => x.callbackParameter(closure, position);
  const type = expectedOf(x, closure, outer);
  if (!type) return undefined;
  return (position) => () => exprs.callbackParameter(exprs.function([x.value(type)], UNKNOWN), 0, 1, position);
}

/** Visits an arrow function or a function expression, which may be the body of the definition around it. */
export function visitClosure(x: Extractor, node: Node): void {
  const { tree } = x;
  const name = tree.child(node, "name");
  const implied = contextOf(x, node, x.scope.outer!);
  if (name && x.scope !== x.scope.def.scope) {
    usedAsValue(x, name, node);
    x.define({ kind: "fn", name, node, body: tree.child(node, "body") });
  }
  const { scope } = x;
  if (scope === scope.def.scope && scope.def.kind !== "test") describe(x, scope.def, node, implied);
  else {
    bindTypeParameters(x, node);
    bindParameters(x, node, implied);
  }
  x.skip(name);
  if (name) scope.add({ name: tree.text(name), node: name, from: 0, def: scope.def, assignments: [] });
  const body = tree.child(node, "body");
  if (tree.type(body) !== "statement_block") x.returns(body);
}
