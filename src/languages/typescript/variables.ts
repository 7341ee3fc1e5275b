// Variables and object literals, which in JavaScript define as much as declarations do.

import { Flag } from "../../base/model.ts";
import { AliasFlag, type DefinitionBuilder, MODULE_VALUE, WILDCARD } from "../../facts/builders.ts";
import { ITERATED } from "../../facts/expr.ts";
import type { Extractor } from "../../facts/extractor.ts";
import { guardedBy } from "../common/guards.ts";
import type { Declarers } from "../language.ts";
import type { Node, Tree } from "../../facts/tree.ts";
import { eachName, implemented, usedAsValue } from "./functions.ts";
import { bare, isClosure, requiredBy, stringOf } from "./values.ts";
import { documentedType } from "./jsdoc.ts";
import { prototypeOwner } from "./prototypes.ts";
import { operations } from "./operations.ts";

/** How type guards are named. */
const GUARD = /(?:^|[_$])(?:is|has)[A-Z]|[a-z](?:Is|Has)[A-Z]/;

/** The export statement around a declaration, if any, and the flags that it gives. */
export function exposure(x: Extractor, node: Node): { outer: Node; flags: number } {
  const { tree } = x;
  let outer = node;
  if (tree.type(tree.parent(outer)) === "ambient_declaration") outer = tree.parent(outer);
  if (tree.type(tree.parent(outer)) === "export_statement") return { outer: tree.parent(outer), flags: Flag.Public };
  return { outer, flags: 0 };
}

/** Whether a value is a module, or a member of one. */
function isRequired(tree: Tree, value: Node): boolean {
  while (/^(?:member|await|parenthesized)_expression$/.test(tree.type(value))) value = tree.child(value, 0);
  return requiredBy(tree, value) !== undefined;
}

/** The value at the end of a chain of assignments. */
export function lastAssigned(tree: Tree, value: Node): Node {
  while (tree.type(value) === "assignment_expression") value = bare(tree, tree.child(value, "right"));
  return value;
}

/** The closure that a value is, also when one call such as `memo(…)` wraps it and it is named like a component. */
function closureIn(tree: Tree, value: Node, name: string): Node {
  if (isClosure(tree, lastAssigned(tree, value))) return lastAssigned(tree, value);
  const first = tree.type(value) === "call_expression" && /^[A-Z][a-z]/.test(name)
    ? tree.child(tree.child(value, "arguments"), 0)
    : 0;
  return isClosure(tree, first) && /(?:memo|forwardRef|observer)$/.test(tree.text(tree.child(value, "function")))
    ? first
    : 0;
}

function declareVariable(x: Extractor, node: Node): void {
  const { tree } = x;
  const statement = tree.parent(node);
  const name = tree.child(node, "name");
  const written = tree.child(node, "value");
  const value = bare(tree, written);
  const type = x.typed(tree.child(node, "type"));
  const documented = documentedType(x, node, "type");
  const scope = tree.type(statement) === "variable_declaration" ? x.scope.home : x.scope;
  if (isRequired(tree, value)) {
    return eachName(x, name, written, (local, held) => {
      x.skip(local);
      if (local === name) x.mark(value, "import");
      else x.refer(local, "import", held);
      x.alias(tree.text(local), held, AliasFlag.Inside, scope);
    });
  }
  const { outer, flags } = exposure(x, statement);
  const alone = tree.child(statement, 0) === node && tree.child(statement, 1) === 0;
  const closure = tree.type(name) === "identifier" ? closureIn(tree, value, tree.text(name)) : 0;
  const given = type || (documented ? () => x.value(documented) || x.value(written) : written);
  const shared = {
    outer: alone ? outer : node,
    flags: flags | (tree.text(statement + 1) === "const" ? Flag.Constant : 0),
  };
  if (closure) x.define({ ...shared, flags, kind: "fn", name, node, body: tree.child(closure, "body") });
  else if (tree.type(value) === "class" && tree.type(name) === "identifier") {
    x.define({ ...shared, kind: "cls", name, node: value, body: tree.child(value, "body") });
  } else if (scope.kind !== "container") {
    eachName(x, name, given, (local, held) => x.bind(local, type ? { type: held, scope } : { value: held, scope }));
  } else if (tree.type(name) !== "identifier") {
    eachName(x, name, given, (local, held) => x.define({ kind: "var", name: local, node: local, flags, type: held }));
  } else {
    const def = x.define({ ...shared, kind: "var", name, node, body: written, type });
    if (/^(?:exports\s*=\s*)?module\.exports\s*=/.test(tree.source.substr(tree.start(written), 40))) {
      x.alias(MODULE_VALUE, () => x.exprs.defined(def), AliasFlag.Exported, scope);
    }
    if (tree.type(value) !== "object") def.values.push(given);
    else if (type) def.bases.push(type);
  }
}

/** The variable that an object literal is the value of. */
export function objectHolder(x: Extractor, object: Node): DefinitionBuilder | undefined {
  const { def } = x.scope;
  return (def.kind === "var" || def.kind === "field") && bare(x.tree, def.spec.body ?? 0) === object ? def : undefined;
}

/** Whether an object literal is what a CommonJS module exports. */
export function isExportsObject(tree: Tree, object: Node): boolean {
  return tree.type(tree.parent(object)) === "assignment_expression" &&
    tree.text(tree.previous(tree.previous(object))) === "module.exports";
}

function declareProperty(x: Extractor, node: Node): void {
  const { tree } = x;
  const key = tree.child(node, "key");
  if (tree.type(key) === "computed_property_name") return;
  const name = stringOf(tree, key) ?? key;
  const value = bare(tree, tree.child(node, "value"));
  const holder = objectHolder(x, tree.parent(node));
  const exported = isExportsObject(tree, tree.parent(node));
  const owner = prototypeOwner(x, tree.parent(node));
  if (owner && isClosure(tree, value)) {
    x.define({ kind: "method", name, node, body: tree.child(value, "body"), flags: Flag.Public, owner });
  } else if (isClosure(tree, value)) {
    // Closures in the options of a call are anonymous in all but syntax.
    if (!holder && !exported && tree.type(tree.parent(tree.parent(node))) === "arguments") return;
    if (!holder && !exported) usedAsValue(x, key, node);
    const flags = exported ? Flag.Public : (holder?.flags ?? 0) & Flag.Public;
    const bases = holder ? [] : implemented(x, tree.parent(node));
    x.define({
      kind: exported ? "fn" : "method",
      name,
      node,
      body: tree.child(value, "body"),
      flags,
      bases,
      unbound: true,
    });
  } else if (exported) x.alias(stringOf(tree, key) ?? tree.text(key), value, AliasFlag.Exported, x.module.scope);
  else if (holder && /^(?:identifier|member_expression|new_expression)$/.test(tree.type(value))) {
    x.define({ kind: "field", name, node, type: value, unbound: true });
  } else if (holder && tree.type(value) === "object" && /=>|\) *\{/.test(tree.text(value))) {
    x.define({ kind: "field", name, node, body: value, unbound: true });
  }
}

export const variables: Declarers = {
  variable_declarator: declareVariable,
  pair: declareProperty,
  shorthand_property_identifier(x, node) {
    const { tree } = x;
    const outer = x.scope;
    if (isExportsObject(tree, tree.parent(node))) x.alias(tree.text(node), node, AliasFlag.Exported, x.module.scope);
    else if (objectHolder(x, tree.parent(node))) {
      x.define({ kind: "field", name: tree.text(node), node, type: node, unbound: true });
      x.scope = outer;
    }
  },
  spread_element(x, node) {
    if (isExportsObject(x.tree, x.tree.parent(node))) {
      x.alias(WILDCARD, x.tree.child(node, 0), AliasFlag.Exported, x.module.scope);
    }
  },
  for_in_statement(x, node) {
    const { tree } = x;
    if (!tree.child(node, "kind")) return;
    const values = tree.text(tree.child(node, "operator")) === "of";
    const item = () => values ? x.exprs.part(x.value(tree.child(node, "right")), ITERATED) : x.exprs.external("string");
    eachName(x, tree.child(node, "left"), item, (name, value) => x.bind(name, { value }));
  },
  binary_expression(x, node) {
    const { tree } = x;
    if (tree.type(tree.child(node, "operator")) !== "instanceof") return;
    for (const within of guardedBy(tree, node)) {
      x.narrow(tree.child(node, "left"), x.typed(tree.child(node, "right")), within);
    }
  },
  call_expression(x, node) {
    const { tree } = x;
    const subject = tree.child(tree.child(node, "arguments"), 0);
    if (tree.type(subject) !== "identifier") return;
    for (const within of guardedBy(tree, node)) {
      if (!GUARD.test(tree.text(tree.child(node + 1, "property") || node + 1))) return;
      x.narrow(subject, () => x.exprs.custom(operations.guarded, [x.value(node), x.value(subject)]), within);
    }
  },
  catch_clause: (x, node) => eachName(x, x.tree.child(node, "parameter"), 0, (name) => x.bind(name)),
  return_statement: (x, node) => x.returns(x.tree.child(node, 0)),
};
