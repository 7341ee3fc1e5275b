// What C++ adds to C's definitions: members, their access, qualified names, templates and bases.

import { Flag, isType } from "../../base/model.ts";
import { declaratorOf, hasSpecifier } from "../c/declarator.ts";
import type { DefinitionBuilder, DefinitionSpec } from "../../facts/builders.ts";
import { Namespace } from "../../facts/expr.ts";
import type { Extractor } from "../../facts/extractor.ts";
import type { Node, Tree } from "../../facts/tree.ts";
import { named, type Path, pathOf, spelling, typeOf } from "./names.ts";

const TEST_BASE = /\b(?:testing::Test\w*|TestWithParam|TestFixture)\b/;
const SET_UP = /^(?:SetUp|TearDown)(?:TestSuite|TestCase)?$/;
/** The library calls these on a type without the user's code naming them. */
const CALLED_IMPLICITLY = /^(?:operator\b|~|c?(?:begin|end)$|swap$|PrintTo$|await_\w+$)/;

/** Whether each class is in a `public:` section at the node being visited. */
const isOpen = new WeakMap<DefinitionBuilder, boolean>();

/** Starts a section of a class. */
export function accessSpecifier(x: Extractor, node: Node): void {
  if (x.tree.type(x.tree.parent(node)) === "base_class_clause") return;
  isOpen.set(x.scope.def, x.tree.text(node).startsWith("public"));
}

function inUnnamedNamespace(tree: Tree, node: Node): boolean {
  while ((node = tree.enclosing(node, "namespace_definition"))) if (!tree.child(node, "name")) return true;
  return false;
}

/** The `template<…>` and `friend` around a declaration, outermost last. */
function wrappersOf(tree: Tree, declaration: Node): Node[] {
  const wrappers: Node[] = [];
  for (let node = tree.parent(declaration); /^(?:template|friend)_declaration$/.test(tree.type(node));) {
    wrappers.push(node);
    node = tree.parent(node);
  }
  return wrappers;
}

/** Binds the parameters of a `template<…>`, and gives their names by position. */
export function bindTemplateParameters(x: Extractor, list: Node): string[] {
  const { tree } = x;
  return tree.children(list).map((parameter) => {
    const isValue = tree.child(parameter, "type") !== 0;
    const name = isValue
      ? declaratorOf(tree, tree.child(parameter, "declarator")).name
      : tree.child(parameter, "name") || tree.find(parameter, "type_identifier");
    if (name) x.bindTypeParameter(name);
    return tree.text(name);
  });
}

/** The node that holds a function's parameters and what follows them. */
export function signatureOf(tree: Tree, declaration: Node): Node {
  const { name, signature } = declaratorOf(tree, tree.child(declaration, "declarator"));
  const last = pathOf(tree, name).segments.at(-1)!.name;
  return signature || declaratorOf(tree, tree.child(last, "declarator")).signature;
}

/** The types of a function's parameters as written, and its `const`. */
function overloadTag(tree: Tree, signature: Node): string {
  const types = tree.children(tree.child(signature, "parameters")).map((parameter) => {
    const { name } = declaratorOf(tree, tree.child(parameter, "declarator"));
    const end = name
      ? tree.start(name)
      : tree.end(tree.child(parameter, "declarator") || tree.child(parameter, "type"));
    return tree.source.slice(tree.start(parameter), end).replace(/\bconst\b|\b\w+::/g, "");
  });
  return [...types, ...hasSpecifier(tree, signature, "const") ? ["const"] : []].join().slice(0, 80);
}

function refineFunction(x: Extractor, spec: DefinitionSpec, declaration: Node, name: string, holder?: string): number {
  const { tree } = x;
  const signature = signatureOf(tree, declaration);
  const trailing = tree.child(tree.find(signature, "trailing_return_type"), 0);
  if (trailing) spec.type = () => typeOf(x, tree.child(trailing, "type"));
  spec.tag = overloadTag(tree, signature);
  // An initializer list is part of what a constructor does.
  spec.body = tree.find(declaration, "field_initializer_list") || spec.body;
  const implicit = CALLED_IMPLICITLY.test(name) || tree.find(declaration, "delete_method_clause") ? Flag.Implicit : 0;
  if (holder === undefined) return implicit;
  spec.kind = "method";
  if (name === holder) spec.type = 0;
  return implicit | (name === holder ? Flag.Constructor : 0) |
    (tree.find(signature, "virtual_specifier") ? Flag.Override : 0) |
    (SET_UP.test(name) ? Flag.Fixture : 0) |
    (tree.find(declaration, "pure_virtual_clause") ? Flag.Declaration : 0) |
    // Const methods are told from their twins by this.
    (hasSpecifier(tree, signature, "const") ? Flag.Constant : 0);
}

function addBases(x: Extractor, def: DefinitionBuilder, clause: Node): void {
  for (const base of x.tree.children(clause)) {
    if (!/identifier$|^template_type$/.test(x.tree.type(base))) continue;
    x.mark(base, "extends");
    // Looked up from outside the class, whose own members depend on its bases.
    def.bases.push(() => typeOf(x, base, undefined, def.parent));
  }
  if (TEST_BASE.test(x.tree.text(clause))) def.flags |= Flag.Test;
}

/** Adds a definition, given what C would make of it. */
export function define(x: Extractor, spec: DefinitionSpec, declaration: Node): DefinitionBuilder {
  const { tree } = x;
  const written = spec.name as Node;
  const { rooted, segments } = pathOf(tree, written);
  const last = segments.at(-1)!;
  const name = spelling(tree, last.name) || tree.text(written);
  const wrappers = wrappersOf(tree, declaration);
  let home = spec.parent ?? x.scope.def;
  if (wrappers.some((node) => tree.type(node) === "friend_declaration")) {
    while (isType(home.kind)) spec.parent = home = home.parent!;
  }
  const isMember = isType(home.kind);
  const qualifier: Path = { rooted, segments: segments.slice(0, -1) };
  let flags = spec.flags ?? 0;
  x.skip(written);
  spec.name = name === tree.text(last.name) ? last.name : name;
  if (wrappers.length > 0) spec.outer = wrappers.at(-1);
  if (wrappers.length > 0 && spec.span) spec.span = undefined;
  if (qualifier.segments.length > 0) {
    const type = () => named(x, qualifier, Namespace.Type, home);
    const owner = { name: qualifier.segments.map(({ name }) => tree.text(name)).join("::"), type };
    // A nested class that is defined later is an addition to the class around it.
    if (!isType(spec.kind)) spec.owner = owner;
    else x.define({ ...spec, kind: "ext", name: owner.name, owner, flags: 0 });
    if (spec.kind === "var") spec.kind = "field";
    // The declaration in the class says who may use it.
    flags &= ~Flag.Public;
  }
  if (isMember) {
    if (spec.kind === "var") spec.kind = "field";
    const isStatic = (flags & Flag.Private) !== 0;
    flags = flags & ~(Flag.Private | Flag.Public) | (isStatic ? Flag.Static : 0) |
      (isOpen.get(home) ?? home.kind !== "cls" ? Flag.Public : 0);
    if (isStatic && spec.kind === "field" && !spec.body) flags |= Flag.Declaration;
  } else if (inUnnamedNamespace(tree, declaration)) flags = flags & ~Flag.Public | Flag.Private;
  if (spec.kind === "fn") {
    const holder = isMember ? home.name : spec.owner && tree.text(segments.at(-2)!.name);
    flags |= refineFunction(x, spec, declaration, name, holder);
  } else if (last.args) spec.tag = tree.text(last.args).slice(0, 80);
  const def = x.define({ ...spec, flags });
  if (segments.length > 1) x.refer(segments.at(-2)!.name, "type", () => named(x, qualifier, Namespace.Type, home));
  if (def.scope === x.scope) {
    const lists = wrappers.map((node) => bindTemplateParameters(x, tree.child(node, "parameters")));
    def.spec.generics = lists[0];
  }
  if (isType(def.kind)) addBases(x, def, tree.find(declaration, "base_class_clause"));
  return def;
}
