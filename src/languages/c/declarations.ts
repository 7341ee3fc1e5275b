// Variables, fields, types and enumerations.

import { Flag, type Kind } from "../../base/model.ts";
import type { Extractor } from "../../facts/extractor.ts";
import type { Declarers } from "../language.ts";
import type { Node, Tree } from "../../facts/tree.ts";
import { type Declarator, declaratorOf, hasSpecifier } from "./declarator.ts";
import { declaredType, type Flavor } from "./flavor.ts";
import { defineFunction, functionDefinition, linkage } from "./functions.ts";
import { blockAfterMacro } from "./macro_heads.ts";
import { operations } from "./operations.ts";

const RECORDS: Readonly<Record<string, Kind>> = {
  struct_specifier: "struct",
  union_specifier: "struct",
  class_specifier: "cls",
  enum_specifier: "enum",
};

/** The declarators of a declaration. */
export function declaratorsOf(tree: Tree, declaration: Node): Declarator[] {
  return tree.children(declaration, "declarator").map((node) => declaratorOf(tree, node));
}

function declareLocal(x: Extractor, flavor: Flavor, node: Node, declarator: Declarator): void {
  if (flavor.local?.(x, node, declarator)) return;
  const { name, signature, callable, value } = declarator;
  // These repeat a name from outside the function.
  if (signature || hasSpecifier(x.tree, node, "extern")) x.skip(name);
  else x.bind(name, callable ? { value } : { type: declaredType(x, flavor, node, declarator) });
}

function declaration(x: Extractor, flavor: Flavor, node: Node): void {
  const { tree } = x;
  const declarators = declaratorsOf(tree, node).filter(({ name }) => tree.end(name) > tree.start(name));
  const isField = tree.type(node) === "field_declaration";
  if (!isField && x.scope.home.kind === "function") {
    for (const declarator of declarators) declareLocal(x, flavor, node, declarator);
    return;
  }
  const type = tree.child(node, "type");
  const definesType = tree.child(type, "body") !== 0;
  // The fields of a record without a name are those of the variable.
  const holdsFields = definesType && !tree.child(type, "name") && tree.type(type) !== "enum_specifier";
  declarators.forEach((declarator, i) => {
    const whole = holdsFields ? i === 0 : declarators.length === 1 && !definesType;
    const own = whole ? node : declarator.node;
    if (declarator.signature) {
      if (type || !/^[A-Z\d_]+$/.test(tree.text(declarator.name))) defineFunction(x, flavor, node, declarator, own);
      return;
    }
    const constant = !declarator.indirect &&
      (hasSpecifier(tree, node, "const") || hasSpecifier(tree, node, "constexpr"));
    flavor.define(x, {
      kind: isField ? "field" : "var",
      name: declarator.name,
      node: own,
      body: declarator.value,
      type: holdsFields ? 0 : declaredType(x, flavor, node, declarator),
      flags: linkage(x, node) | (constant ? Flag.Constant : 0) |
        (!declarator.value && hasSpecifier(tree, node, "extern") ? Flag.Declaration : 0),
    }, node);
  });
}

/** The name that a `typedef` gives to the record itself, and not to a pointer to it. */
function typedefName(tree: Tree, record: Node): Node {
  const parent = tree.parent(record);
  if (tree.type(parent) !== "type_definition") return 0;
  const all = declaratorsOf(tree, parent);
  return (all.find(({ indirect }) => !indirect) ?? all[0])?.name ?? 0;
}

/** The name that a `struct`, `union`, `class` or `enum` goes by. */
export function recordName(tree: Tree, record: Node): Node {
  return tree.child(record, "name") || typedefName(tree, record);
}

function record(x: Extractor, flavor: Flavor, node: Node): void {
  const { tree } = x;
  const body = tree.child(node, "body");
  const name = body && recordName(tree, node);
  if (!tree.text(name)) return;
  const parent = tree.parent(node);
  const outer = tree.type(parent) === "type_definition" ? parent : 0;
  const span = !outer && tree.type(tree.next(node)) === ";"
    ? { start: tree.start(node), end: tree.end(tree.next(node)) }
    : undefined;
  flavor.define(x, { kind: RECORDS[tree.type(node)], name, node, outer, span, body, flags: Flag.Public }, node);
}

function typedef(x: Extractor, flavor: Flavor, node: Node): void {
  const { tree } = x;
  const type = tree.child(node, "type");
  const body = tree.child(type, "body");
  const tag = Object.hasOwn(RECORDS, tree.type(type)) ? tree.text(recordName(tree, type)) : undefined;
  const declarators = declaratorsOf(tree, node);
  for (const declarator of declarators) {
    const { name } = declarator;
    const repeats = tree.text(name) === tag;
    if (!tree.text(name) || (repeats && body)) {
      x.skip(name);
      continue;
    }
    // `typedef struct list list;` only announces the record.
    const def = flavor.define(x, {
      kind: "type",
      name,
      node: body || declarators.length > 1 ? declarator.node : node,
      flags: Flag.Public | (repeats ? Flag.Declaration : 0),
      type: declaredType(x, flavor, node, declarator),
    }, node);
    if (!repeats) continue;
    def.type = () => x.exprs.instance(x.exprs.custom(operations.definition, [], def));
    x.skip(type);
  }
}

function enumerator(x: Extractor, node: Node): void {
  const kind = x.scope.def.kind === "enum" ? "field" : "var";
  const name = x.tree.child(node, "name");
  if (x.tree.text(name)) x.define({ kind, name, node, flags: Flag.Public | Flag.Constant });
}

/** The handlers of C's declarations, in a language's flavor. */
export function declarations(flavor: Flavor): Declarers {
  const flavored = (handler: typeof record) => (x: Extractor, node: Node) => handler(x, flavor, node);
  return {
    ...Object.fromEntries(Object.keys(RECORDS).map((type) => [type, flavored(record)])),
    function_definition: flavored(functionDefinition),
    declaration: flavored(declaration),
    field_declaration: flavored(declaration),
    type_definition: flavored(typedef),
    enumerator,
    compound_statement: blockAfterMacro,
    parameter_declaration: (x, node) => x.skip(declaratorOf(x.tree, x.tree.child(node, "declarator")).name),
  };
}
