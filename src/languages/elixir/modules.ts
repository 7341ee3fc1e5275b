// Elixir's modules, and the directives that name them. Aliases are lexical, so they are expanded while the file is read.

import { Flag, type Role } from "../../base/model.ts";
import { AliasFlag, type Binding, type DefinitionBuilder, type Lazy } from "../../facts/builders.ts";
import type { Extractor } from "../../facts/extractor.ts";
import type { Node, Tree } from "../../facts/tree.ts";
import type { Declarers } from "../language.ts";
import { Directive, isModule } from "./lookup.ts";
import { atomAt, keyOf, optionOf, pairsIn, writtenArguments } from "./nodes.ts";
import { operations } from "./operations.ts";

/** The full name of a module, or of what an alias stands for. */
const fullNames = new WeakMap<Binding | DefinitionBuilder, string>();
const withDirectives = new WeakSet<DefinitionBuilder>();

export function moduleAround(x: Extractor, node: Node): DefinitionBuilder {
  let { def } = x.scopeAt(node);
  while (def.parent && !isModule(def)) def = def.parent;
  return def;
}

/** Where a lookup from a node starts. Functions without directives of their own share their module's expressions. */
export function lookupScope(x: Extractor, node: Node): DefinitionBuilder {
  let { def } = x.scopeAt(node);
  while (def.parent && !isModule(def) && !withDirectives.has(def)) def = def.parent;
  return def;
}

/** Makes lookups from inside the current definition start at it, as they must where it quotes functions. */
export function startLookupsHere(x: Extractor): void {
  withDirectives.add(x.scope.def);
}

/** Records a directive, or an alias, for the code inside the current definition and for the modules that `use` it. */
export function direct(x: Extractor, name: string, value: Lazy): void {
  startLookupsHere(x);
  x.aliases.push({ scope: x.scope.def, name, value, flags: AliasFlag.Inside });
}

/** The full name of the module that a node names; empty when it names none. */
export function moduleNameAt(x: Extractor, node: Node): string {
  const { tree } = x;
  const text = tree.text(node);
  if (text === "__MODULE__" || text === "unquote(__MODULE__)") return fullNames.get(moduleAround(x, node)) ?? "";
  if (tree.type(node) === "dot") {
    const right = tree.child(node, "right");
    return tree.type(right) === "alias" ? moduleNameAt(x, right) : "";
  }
  if (tree.type(node) !== "alias") return "";
  const written = text.replace(/\s+/g, "");
  // In `A.{B, C}` and `__MODULE__.B`, a name continues what is before the dot.
  const item = tree.type(tree.parent(node)) === "tuple" ? tree.parent(node) : node;
  if (tree.type(tree.parent(item)) === "dot" && tree.fieldName(item) === "right") {
    const prefix = moduleNameAt(x, tree.child(tree.parent(item), "left"));
    return prefix && `${prefix}.${written}`;
  }
  return expandAlias(x, node, written);
}

/** A module's name, with the alias that it starts with at a node written out. */
export function expandAlias(x: Extractor, node: Node, written: string): string {
  const [first] = written.split(".");
  const binding = x.bindingOf(first, node);
  return (binding && fullNames.get(binding) || first) + written.slice(first.length);
}

/** The module that a node names, for later. */
export function moduleAt(x: Extractor, node: Node): Lazy {
  return () => {
    const name = moduleNameAt(x, node);
    return name ? x.exprs.module(name, lookupScope(x, node)) : x.value(node);
  };
}

function bindAlias(x: Extractor, name: string, full: string, from: number): void {
  fullNames.set(x.scope.add({ name, node: 0, from, assignments: [] }), full);
}

/** The node that spells the last part of a module's name. */
function lastPart(tree: Tree, node: Node): Node {
  return tree.find(tree.type(node) === "dot" ? tree.child(node, "right") : node, "module_name");
}

/** The text of a module's `@moduledoc`. */
function docIn(tree: Tree, body: Node): Node {
  const doc = tree.findAll(body, "attribute").find((node) => tree.text(tree.child(node, "target")) === "moduledoc");
  const [text = 0] = writtenArguments(tree, doc ?? 0);
  return tree.type(text) === "boolean" ? 0 : text;
}

function declareModule(x: Extractor, node: Node): void {
  const { tree } = x;
  const [written = 0] = writtenArguments(tree, node);
  const name = lastPart(tree, written);
  if (!name) return;
  const path = tree.text(written).replace(/\s+|^__MODULE__\./g, "").split(".");
  const outer = fullNames.get(moduleAround(x, node));
  // A nested module is known by its first name in the rest of the outer one.
  if (outer) bindAlias(x, path[0], `${outer}.${path[0]}`, tree.start(node));
  const body = tree.find(node, "do_block");
  x.skip(written);
  x.flatten(body);
  const def = x.define({
    kind: tree.text(tree.child(node, "target")) === "defprotocol" ? "iface" : "ns",
    name,
    node,
    body,
    doc: docIn(tree, body),
    flags: Flag.Public,
    owner: path.length > 1 ? { name: path.slice(0, -1).join("."), type: 0 } : undefined,
    unbound: true,
  });
  fullNames.set(def, [outer ?? [], path].flat().join("."));
}

function declareImplementation(x: Extractor, node: Node): void {
  const { tree } = x;
  const [protocol = 0] = writtenArguments(tree, node);
  const target = optionOf(tree, node, "for");
  const type = target ? moduleNameAt(x, target) : fullNames.get(moduleAround(x, node));
  const [implemented, body] = [moduleNameAt(x, protocol), tree.find(node, "do_block")];
  x.flatten(body);
  const name = (type || tree.text(target)).replace(/^\[|\]$/g, "").replace(/\s+/g, " ");
  const def = x.define({ kind: "ext", name, node, body, tag: implemented, unbound: true });
  fullNames.set(def, `${implemented}.${type}`);
  direct(x, Directive.Behaviour, () => x.exprs.module(implemented));
}

function declareImport(x: Extractor, node: Node, module: Lazy): void {
  const { tree } = x;
  const [only, except] = ["only", "except"].map((key) =>
    pairsIn(tree, optionOf(tree, node, key)).map((pair) => {
      const [name, arity] = [keyOf(tree, pair), Number(tree.text(tree.child(pair, "value")))];
      const named = () => x.exprs.custom(operations.remote, [x.value(module)], arity, name);
      x.refer(tree.child(pair, "key"), "import", named);
      return `${name}/${arity}`;
    })
  );
  direct(x, Directive.Import, () => x.exprs.custom(operations.imported, [x.value(module)], only, except));
}

function declareDirective(x: Extractor, node: Node): void {
  const { tree } = x;
  const keyword = tree.child(node, "target");
  const word = tree.text(keyword);
  const [first = 0, second] = writtenArguments(tree, node);
  const several = tree.type(first) === "dot" ? tree.find(first, "tuple") : 0;
  const renamed = optionOf(tree, node, "as");
  for (const named of several ? tree.children(several) : [first]) {
    const full = moduleNameAt(x, named);
    const module = moduleAt(x, named);
    if (word === "import") declareImport(x, node, module);
    else if (word === "use") {
      x.refer(keyword, "call", () => x.exprs.custom(operations.remote, [x.value(module)], 1, "__using__"));
      direct(x, Directive.Use, () => x.exprs.custom(operations.quoting, [x.value(module)], atomAt(tree, second)));
    } else if (full && (renamed || word === "alias")) {
      const name = renamed ? tree.text(renamed) : full.slice(full.lastIndexOf(".") + 1);
      x.skip(renamed);
      bindAlias(x, name, full, tree.end(node));
      if (tree.enclosing(node, "quotation")) direct(x, name, () => x.exprs.module(full));
    }
  }
}

/** What a module's name does. One that is used, or is a behaviour, may call the functions of the module around it. */
function roleOf(tree: Tree, alias: Node): Role {
  const parent = tree.parent(alias);
  const word = tree.type(parent) === "arguments" ? tree.text(tree.child(tree.parent(parent), "target")) : "";
  if (word === "use" || word === "behaviour") return "extends";
  if (tree.enclosing(alias, "directive") && !tree.enclosing(alias, "keywords")) return "import";
  return tree.type(parent) === "struct" ? "type" : "read";
}

export const modules: Declarers = {
  module_definition: declareModule,
  implementation: declareImplementation,
  directive: declareDirective,
  alias(x, node) {
    const { tree } = x;
    const parent = tree.parent(node);
    // What stands before `.{` need not be a module.
    if (tree.fieldName(node) === "left" && tree.type(parent) === "dot" && tree.find(parent, "tuple")) return;
    x.refer(lastPart(tree, node), roleOf(tree, node), moduleAt(x, node));
  },
};
