// Elixir's functions, attributes and typespecs. All the clauses of one name and arity are one definition.

import { Flag, type Kind } from "../../base/model.ts";
import type { DefinitionBuilder, ParameterSpec } from "../../facts/builders.ts";
import type { Extractor } from "../../facts/extractor.ts";
import type { Node, Tree } from "../../facts/tree.ts";
import { words } from "../common/text.ts";
import type { Declarers } from "../language.ts";
import { callAtom, functionAt } from "./callees.ts";
import { Directive } from "./lookup.ts";
import { direct, moduleAround, moduleAt, startLookupsHere } from "./modules.ts";
import { bindPattern, operatorOf, optionOf, withoutGuards, writtenArguments } from "./nodes.ts";
import { operations } from "./operations.ts";

/** Attributes that the compiler or ExUnit reads, and so are no constants. */
const RESERVED = words(
  "after_compile after_verify before_compile compile derive describetag dialyzer enforce_keys external_resource",
  "fallback_to_any file moduledoc moduletag on_definition on_load optional_callbacks vsn",
);

function headOf(tree: Tree, clause: Node): Node {
  return withoutGuards(tree, writtenArguments(tree, clause)[0] ?? 0);
}

function patternsOf(tree: Tree, head: Node): Node[] {
  const isOperator = !tree.isNamed(tree.child(head, "target"));
  return tree.children(isOperator ? head : tree.find(head, "arguments"));
}

/** A parameter is named by the variable that takes it whole, or else by its position. */
function parameterOf(tree: Tree, pattern: Node, position: number): ParameterSpec {
  const optional = operatorOf(tree, pattern) === "\\\\";
  const taken = optional || operatorOf(tree, pattern) === "::" ? tree.child(pattern, "left") : pattern;
  const sides = operatorOf(tree, taken) === "=" ? tree.children(taken) : [taken];
  const variable = sides.find((side) => tree.type(side) === "identifier");
  return { name: variable ? tree.text(variable) : `arg${position + 1}`, optional, passing: "position" };
}

/** The value of an attribute of a name among those just above a node. */
function annotationAbove(tree: Tree, node: Node, name: string): Node {
  for (let at = tree.previous(node); tree.isComment(at) || tree.type(at) === "annotation"; at = tree.previous(at)) {
    const [value = 0] = writtenArguments(tree, at);
    if (tree.text(tree.child(at, "target")) === name && !/^(?:false|\w+: .*)$/s.test(tree.text(value))) return value;
  }
  return 0;
}

function defineFunction(x: Extractor, node: Node, head: Node, kind: Kind, flags: number, body = 0): DefinitionBuilder {
  const { tree } = x;
  const name = tree.child(head, "target") || head;
  const parameters = (name === head ? [] : patternsOf(tree, head)).map((pattern, at) => parameterOf(tree, pattern, at));
  if (x.scope.home.kind === "function") startLookupsHere(x);
  const def = x.define({
    kind,
    name,
    node,
    body,
    doc: annotationAbove(tree, node, "doc"),
    parameters,
    tag: `${parameters.length}`,
    flags: flags | (/^(?:__\w+__|sigil_\w+|\W+)$/.test(tree.text(name)) ? Flag.Implicit : 0),
    unbound: true,
  });
  // A function inside another is quoted, and becomes a member of each module that expands it.
  def.flags &= ~Flag.Local;
  return def;
}

function declareFunction(x: Extractor, node: Node): void {
  const { tree } = x;
  const clause = tree.child(node, 0);
  const word = tree.text(tree.child(clause, "target"));
  const head = headOf(tree, clause);
  const isAbstract = x.scope.def.kind === "iface" && word === "def";
  const implemented = x.scope.def.kind === "ext" || annotationAbove(tree, node, "impl") !== 0;
  const flags = (word.endsWith("p") ? Flag.Private : Flag.Public | (implemented ? Flag.Override : 0)) |
    (isAbstract ? Flag.Declaration : 0);
  const kind = isAbstract ? "method" : /macro|guard/.test(word) ? "macro" : "fn";
  const body = tree.find(clause, "do_block") || tree.parent(optionOf(tree, clause, "do")) || tree.child(node, 1);
  const def = defineFunction(x, node, head, kind, flags, body);
  if (word !== "defdelegate") return;
  const [to, renamed] = [optionOf(tree, clause, "to"), optionOf(tree, clause, "as")];
  const arity = def.parameters.length;
  if (to && renamed) callAtom(x, renamed, to, arity);
  else if (to) x.refer(tree.child(head, "target"), "call", () => functionAt(x, node, to, def.name, arity));
}

function declareClause(x: Extractor, node: Node): void {
  const { tree } = x;
  const head = headOf(tree, node);
  for (const pattern of patternsOf(tree, head)) bindPattern(x, pattern);
  if (tree.type(node) !== "further_clause") return;
  // Each further clause spells the name again, which a rename must find.
  const { def } = x.scope;
  x.skip(tree.child(head, "target"));
  x.refer(tree.child(head, "target"), "type", () => x.exprs.defined(def));
}

/** Refers to the types and modules in a typespec, whose calls are no calls. */
function referToTypes(x: Extractor, spec: Node, except: Node): void {
  const { tree, exprs } = x;
  const module = moduleAround(x, spec);
  for (let node = spec; node < tree.after(spec); node++) {
    if (tree.type(node) === "alias") x.refer(tree.find(node, "module_name"), "type", moduleAt(x, node));
    const isLabel = tree.fieldName(node) === "left" && operatorOf(tree, tree.parent(node)) === "::";
    if (tree.type(node) !== "identifier" || node === except || isLabel || tree.text(node) === "__MODULE__") continue;
    const owner = tree.type(tree.parent(node)) === "dot" ? tree.child(tree.parent(node), "left") : 0;
    const name = tree.text(node);
    const holder = () => owner ? x.value(moduleAt(x, owner)) : exprs.defined(module);
    x.refer(node, "type", () => exprs.custom(operations.type, [holder()], name));
  }
  x.skip(spec);
}

function declareTypespec(x: Extractor, node: Node, word: string, spec: Node): void {
  const { tree } = x;
  const whole = withoutGuards(tree, spec);
  const head = operatorOf(tree, whole) === "::" ? tree.child(whole, "left") : whole;
  const name = tree.child(head, "target") || head;
  if (tree.type(name) !== "identifier") return x.skip(spec);
  if (word === "spec") {
    x.refer(name, "type", () => functionAt(x, node, 0, tree.text(name), writtenArguments(tree, head).length));
  } else if (word.endsWith("callback")) defineFunction(x, node, head, "method", Flag.Public | Flag.Declaration);
  else {
    const flags = word === "typep" ? Flag.Private : Flag.Public;
    x.define({ kind: "type", name, node, doc: annotationAbove(tree, node, "typedoc"), flags, unbound: true });
  }
  referToTypes(x, spec, name);
}

function declareAttribute(x: Extractor, node: Node): void {
  const { tree, scope } = x;
  const name = tree.child(node, "target");
  const word = tree.text(name);
  const [value = 0] = writtenArguments(tree, node);
  x.skip(name);
  if (/^(?:spec|type|typep|opaque|callback|macrocallback)$/.test(word)) declareTypespec(x, node, word, value);
  else if (word === "behaviour") direct(x, Directive.Behaviour, moduleAt(x, value));
  else if (tree.type(node) === "attribute" && !RESERVED.has(word) && scope.home.kind === "container") {
    const known = scope.home.own(`@${word}`, Infinity)?.def;
    if (known) return x.refer(name, "write", () => x.exprs.defined(known));
    const flags = Flag.Private | Flag.Constant;
    const def = x.define({ kind: "var", name, node, body: value, type: value, flags, unbound: true });
    scope.home.add({ name: `@${word}`, node: 0, from: 0, def, assignments: [] });
  }
}

export const definitions: Declarers = {
  function: declareFunction,
  clause: declareClause,
  further_clause: declareClause,
  attribute: declareAttribute,
  annotation: declareAttribute,
  attribute_read(x, node) {
    const name = x.tree.child(node, "target");
    x.skip(name);
    x.refer(name, "read", () => x.value(node));
  },
};
