// Scala's classes, objects, methods and values.

import { Flag, isType, type Kind } from "../../base/model.ts";
import { tokensOf } from "../common/nodes.ts";
import type { DefinitionBuilder, Lazy } from "../../facts/builders.ts";
import type { Extractor } from "../../facts/extractor.ts";
import type { Declarers } from "../language.ts";
import type { Node } from "../../facts/tree.ts";
import { bindFormals, type Formal, tagOf } from "../managed/formals.ts";
import { flagsOf, type Marks, readMarks } from "../managed/marks.ts";
import { lookUpInOuterScope } from "../managed/packages.ts";
import { SINGLETON } from "../managed/members.ts";
import { constructorsFor } from "../managed/values.ts";
import { bindPattern } from "./patterns.ts";

const SET_UP = /^(?:before|after)(?:All|Each)$/;
/** The language calls these without their being named. */
const UNSPOKEN = /^(?:apply|unapply(?:Seq)?|update|withFilter|unary_.*|.*_=)$/;

function marksOf(x: Extractor, node: Node): Marks {
  return readMarks(x, [...x.tree.findAll(node, "annotation"), ...tokensOf(x.tree, x.tree.find(node, "modifiers"))]);
}

function bindTypeParameters(x: Extractor, node: Node): string[] {
  const { tree } = x;
  const list = tree.find(node, "type_parameters");
  return tree.children(list).flatMap((item) => {
    const name = tree.fieldName(item) === "name" ? item : tree.child(item, "name");
    if (tree.type(name) !== "identifier") return [];
    const bound = tree.next(name);
    x.bindTypeParameter(name, tree.type(bound) === "upper_bound" ? tree.child(bound, "type") : 0);
    return tree.text(name);
  });
}

function formalsOf(x: Extractor, list: Node): Formal[] {
  const { tree } = x;
  return tree.children(list).filter((node) => tree.child(node, "name")).map((node) => {
    const nameNode = tree.child(node, "name");
    const type = tree.child(node, "type");
    const rest = tree.type(type) === "repeated_parameter_type";
    return {
      node,
      nameNode,
      name: tree.text(nameNode),
      written: tree.text(type),
      optional: rest || tree.child(node, "default_value") !== 0,
      passing: rest ? "rest" : "either",
      type: x.typed(type),
    };
  });
}

/** The parameter lists that a caller writes out. */
function explicit(x: Extractor, lists: readonly Node[]): Formal[][] {
  return lists.filter((list) => !x.tree.find(list, "implicit") && !x.tree.find(list, "using")).map((list) =>
    formalsOf(x, list)
  );
}

function defineConstructor(x: Extractor, type: DefinitionBuilder, lists: readonly Node[], isCase: boolean): void {
  const [parameters = []] = explicit(x, lists);
  // Static marks one that can be called without `new`.
  const flags = type.flags & Flag.Public | Flag.Constructor | Flag.Implicit | (isCase ? Flag.Static : 0);
  x.define({
    kind: "method",
    name: "this",
    node: lists[0],
    flags,
    parameters,
    tag: tagOf(parameters),
  });
  for (const { node, nameNode: name, type } of lists.flatMap((list) => formalsOf(x, list))) {
    if (isCase || x.tree.find(node, "val") || x.tree.find(node, "var")) {
      x.define({
        kind: "field",
        name,
        node,
        type,
        flags: flagsOf(x, marksOf(x, node), true) | (isCase ? Flag.Implicit : 0),
      });
    } else x.bind(name, { type });
  }
}

/** Each of the types that `with` joins. */
export function mixed({ tree }: Extractor, types: readonly Node[]): Node[] {
  return types.flatMap((type) => tree.type(type) === "compound_type" ? tree.children(type) : type);
}

function typeOfKind(kind: Kind, own = 0): Declarers[string] {
  return (x, node) => {
    const { tree } = x;
    const holder = x.scope.def;
    const clause = tree.child(node, "extend");
    const isVariant = tree.type(node) === "full_enum_case";
    const bases = mixed(x, tree.children(clause, "type"));
    const name = tree.child(node, "name");
    const def = x.define({
      kind,
      name,
      node,
      body: tree.child(node, "body"),
      flags: flagsOf(x, marksOf(x, node), true) | own |
        (bases.some((base) => tree.text(base) === "App") ? Flag.Entry : 0),
      bases: isVariant && !clause ? [() => x.exprs.self(holder)] : bases.map((base) => x.typed(base)),
      tag: own ? "object" : undefined,
    });
    def.spec.generics = bindTypeParameters(x, node);
    for (const base of bases) x.mark(base, "extends");
    const lists = tree.children(node, "class_parameters");
    if (lists.length > 0) defineConstructor(x, def, lists, isVariant || tree.find(node, "case") !== 0);
    const args = tree.child(clause, "arguments");
    if (args) x.refer(args, "call", () => constructorsFor(x, x.exprs.super(def)), args);
  };
}

/** The type that a method extends: it is in an `extension`, or in an implicit class. */
function extendedBy(x: Extractor, method: Node): Lazy[] {
  const { tree } = x;
  const parent = tree.parent(method);
  const holder = [parent, tree.parent(parent)].find((up) =>
    tree.type(up) === "extension_definition" ||
    (tree.type(up) === "class_definition" && marksOf(x, up).words.has("implicit"))
  ) ?? 0;
  const [receiver] = formalsOf(x, tree.child(holder, "parameters") || tree.child(holder, "class_parameters"));
  return receiver ? [receiver.type ?? 0] : [];
}

function flagsOfName(name: string): number {
  if (name === "this") return Flag.Constructor;
  if (name === "main") return Flag.Entry;
  if (SET_UP.test(name)) return Flag.Fixture;
  return UNSPOKEN.test(name) ? Flag.Implicit : 0;
}

function defineFunction(x: Extractor, node: Node): void {
  const { tree } = x;
  const name = tree.child(node, "name");
  const text = tree.text(name);
  const body = tree.child(node, "body");
  const lists = tree.findAll(node, "parameters");
  const [parameters, ...curried] = explicit(x, lists);
  const result = text === "this" ? 0 : x.typed(tree.child(node, "return_type")) || body;
  const bases = extendedBy(x, node);
  const def = x.define({
    kind: isType(x.scope.def.kind) ? "method" : "fn",
    name,
    node,
    body,
    flags: flagsOf(x, marksOf(x, node), true) | (body ? 0 : Flag.Declaration) | (parameters ? 0 : Flag.Property) |
      flagsOfName(text),
    // With several parameter lists, the first call gives a function of the next.
    type: curried.reduceRight<Lazy>(
      (given, list) => () => x.exprs.function(list.map(({ type }) => x.value(type)), x.value(given)),
      result,
    ),
    bases,
    parameters,
    tag: tagOf(parameters ?? []),
  });
  def.spec.generics = bindTypeParameters(x, node);
  bindFormals(x, lists.flatMap((list) => formalsOf(x, list)));
}

function defineValue(x: Extractor, node: Node): void {
  const { tree } = x;
  const target = tree.child(node, "pattern") || tree.child(node, "name");
  const value = tree.child(node, "value");
  const type = x.typed(tree.child(node, "type")) || value;
  const single = tree.type(target) === "identifier";
  if (x.scope.kind !== "container") return single ? void x.bind(target, { type }) : bindPattern(x, target, type);
  const member = isType(x.scope.def.kind);
  const flags = flagsOf(x, marksOf(x, node), true) | (value ? 0 : Flag.Declaration);
  const overrides = member && flags & (Flag.Override | Flag.Declaration);
  const kind = overrides ? "method" : member ? "field" : "var";
  const define = (name: Node, type: Lazy) =>
    x.define({
      kind,
      name,
      node: single ? node : name,
      body: single ? tree.find(node, "=") : 0,
      type,
      flags: flags | (overrides ? Flag.Property : 0),
    });
  bindPattern(x, target, type, define);
}

function defineGiven(x: Extractor, node: Node): void {
  const { tree } = x;
  const body = tree.child(node, "body");
  const [written = 0] = tree.children(node, "return_type");
  const name = tree.child(node, "name") || `given_${tree.text(written).match(/\w+/g)?.join("_")}`;
  const flags = flagsOf(x, marksOf(x, node), true) | Flag.Implicit;
  if (tree.type(body).endsWith("template_body")) {
    x.define({ kind: "cls", name, node, body, flags: flags | SINGLETON, bases: [x.typed(written)] });
    x.mark(written, "extends");
  } else {
    const kind = isType(x.scope.def.kind) ? "field" : "var";
    x.define({ kind, name, node, body, flags, type: x.typed(written) });
  }
  bindSignature(x, node);
}

function bindSignature(x: Extractor, node: Node): void {
  bindTypeParameters(x, node);
  bindFormals(x, x.tree.findAll(node, "parameters").flatMap((list) => formalsOf(x, list)));
}

/** What declares a type or a member. */
export const definitions: Declarers = {
  class_definition: typeOfKind("cls"),
  object_definition: typeOfKind("cls", SINGLETON),
  trait_definition: typeOfKind("iface"),
  enum_definition: typeOfKind("enum"),
  full_enum_case: typeOfKind("cls"),
  function_definition: defineFunction,
  function_declaration: defineFunction,
  val_definition: defineValue,
  var_definition: defineValue,
  val_declaration: defineValue,
  var_declaration: defineValue,
  given_definition: defineGiven,
  extension_definition: bindSignature,
  simple_enum_case(x, node) {
    const flags = x.scope.def.flags & Flag.Public | Flag.Static | Flag.Constant;
    x.define({ kind: "field", name: x.tree.child(node, "name"), node, flags });
  },
  type_definition(x, node) {
    const flags = flagsOf(x, marksOf(x, node), true);
    const type = x.typed(x.tree.child(node, "type"));
    const def = x.define({ kind: "type", name: x.tree.child(node, "name"), node, flags, type });
    def.spec.generics = bindTypeParameters(x, node);
  },
  self_type(x, node) {
    const holder = x.scope.def;
    const [name, ...types] = x.tree.children(node);
    if (x.tree.type(name) === "identifier") x.bind(name, { type: () => x.exprs.self(holder) });
    // What a trait requires of itself gives it members, as a base does.
    holder.bases.push(...mixed(x, types).map((type) => x.typed(type)));
    lookUpInOuterScope(x);
  },
};
