// Qualified names and types. The grammar nests `a::b<T>::c` to the right, so a name is first laid out flat.

import { Flag } from "../../base/model.ts";
import { recordName } from "../c/declarations.ts";
import { type Declarator, declaratorOf } from "../c/declarator.ts";
import type { DefinitionBuilder } from "../../facts/builders.ts";
import { type Expr, Namespace, UNKNOWN } from "../../facts/expr.ts";
import type { Extractor } from "../../facts/extractor.ts";
import type { Node, Tree } from "../../facts/tree.ts";

export interface Segment {
  readonly name: Node;
  /** Its list of template arguments. */
  readonly args: Node;
}

export interface Path {
  /** It starts with `::`. */
  readonly rooted: boolean;
  /** There is at least one. */
  readonly segments: readonly Segment[];
}

function segmentOf(tree: Tree, node: Node): Segment {
  while (tree.type(node).startsWith("dependent_")) node = tree.child(node, 0);
  return tree.type(node).startsWith("template_")
    ? { name: tree.child(node, "name"), args: tree.child(node, "arguments") }
    : { name: node, args: 0 };
}

/** The parts of a name, which need not be qualified. */
export function pathOf(tree: Tree, node: Node): Path {
  const rooted = tree.source.startsWith("::", tree.start(node));
  const segments: Segment[] = [];
  for (; tree.type(node) === "qualified_identifier"; node = tree.child(node, "name")) {
    const scope = tree.child(node, "scope");
    if (scope) segments.push(segmentOf(tree, scope));
  }
  return { rooted, segments: [...segments, segmentOf(tree, node)] };
}

/** A name as it is looked up: `operator ==` and `operator==` are one, and a conversion has no parameter list. */
export function spelling(tree: Tree, name: Node): string {
  const text = tree.text(name);
  if (tree.type(name) === "operator_cast") return text.split("(")[0].trimEnd().replace(/\s+/g, " ");
  return /^(?:operator\b|~)/.test(text) ? text.replace(/\s+(?!\w)|(?<!\w)\s+/g, "") : text;
}

/** A type or a namespace, which neither a variable nor the function being defined can hide. */
function typeName(x: Extractor, name: Node, from: DefinitionBuilder | undefined): Expr {
  const text = x.tree.text(name);
  const binding = x.bindingOf(text, name);
  if (binding && (binding.def || !binding.node)) return x.lookup(text, name, Namespace.Type);
  let scope = from ?? x.scopeAt(name).def;
  if (scope.kind === "method" && scope.name === text && !(scope.flags & Flag.Constructor)) {
    while (scope.parent && scope.kind !== "package") scope = scope.parent;
  } else if (!from && !binding) return x.lookup(text, name, Namespace.Type);
  return x.exprs.free(text, scope.index, Namespace.Type);
}

/** What a path names. `from` is where its first name is looked up, when not where it is written. */
export function named(x: Extractor, { rooted, segments }: Path, namespace: Namespace, from?: DefinitionBuilder): Expr {
  const { tree, exprs } = x;
  let expr = rooted ? exprs.package("") : undefined;
  segments.forEach(({ name, args }, i) => {
    const text = spelling(tree, name);
    const isLast = i === segments.length - 1;
    const use = isLast ? namespace : Namespace.Type;
    if (expr !== undefined) expr = exprs.member(expr, text, use);
    else if (tree.type(name) === "decltype") expr = x.value(tree.child(name, 0));
    else expr = use === Namespace.Type ? typeName(x, name, from) : x.lookup(text, name, use);
    if (args && !isLast) expr = exprs.instance(expr, templateArguments(x, args, from));
  });
  return expr ?? UNKNOWN;
}

/** The values of the types in a list of template arguments. */
export function templateArguments(x: Extractor, list: Node, from?: DefinitionBuilder): Expr[] {
  const { tree } = x;
  return tree.children(list).slice(0, 6).map((item) =>
    tree.type(item) === "type_descriptor"
      ? typeOf(x, tree.child(item, "type"), declaratorOf(tree, tree.child(item, "declarator")), from)
      : UNKNOWN
  );
}

/** Whether a declarator makes a pointer or an array of its type, and not a reference. */
function isPointer(tree: Tree, type: Node, { indirect, signature, value, name, node }: Declarator): boolean {
  return indirect && /[*[]/.test(tree.source.slice(tree.end(type), tree.end(signature || value ? name : node)));
}

/** A value of a written type. Pointers and references are taken for what they point to, but for `char*` and `void*`. */
export function typeOf(x: Extractor, type: Node, declarator?: Declarator, from?: DefinitionBuilder): Expr {
  const { tree, exprs } = x;
  const kind = tree.type(type);
  if (kind === "primitive_type" || kind === "sized_type_specifier") {
    const pointer = declarator && isPointer(tree, type, declarator);
    return exprs.external(tree.text(type).replace(/\s+/g, " ") + (pointer ? "*" : ""));
  }
  if (kind === "decltype") return x.value(tree.child(type, 0));
  if (kind === "dependent_type") return typeOf(x, tree.child(type, 0), declarator, from);
  const name = kind.endsWith("_specifier") ? recordName(tree, type) : type;
  if (!name) return UNKNOWN;
  const path = pathOf(tree, name);
  return exprs.instance(named(x, path, Namespace.Type, from), templateArguments(x, path.segments.at(-1)!.args, from));
}
