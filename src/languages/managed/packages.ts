// Packages and imports, as Java, Kotlin, Scala and C# share them.

import { isType } from "../../base/model.ts";
import { nodesIn } from "../common/nodes.ts";
import { AliasFlag, type Lazy, WILDCARD } from "../../facts/builders.ts";
import { type Expr, Namespace } from "../../facts/expr.ts";
import type { Extractor } from "../../facts/extractor.ts";
import { type Node, ROOT } from "../../facts/tree.ts";
import { operations } from "./operations.ts";

/** The identifiers of a dotted name. */
export function segmentsOf({ tree }: Extractor, name: Node): Node[] {
  return nodesIn(tree, name, "identifier");
}

/** Opens a package for each segment of a name. Without a body, they cover the rest of the file. */
export function openPackage(x: Extractor, clause: Node, name: Node, body: Node = 0): void {
  const { tree } = x;
  const node = body ? clause : ROOT;
  const span = { start: tree.start(clause), end: tree.end(node) };
  for (const segment of segmentsOf(x, name)) {
    x.scope = x.define({ kind: "package", name: segment, node, span, body: body || tree.next(clause) }).scope;
  }
  x.skip(body ? name : clause);
}

/** What a name written from the root package means. By convention, packages end where the capitals begin. */
export function rooted(x: Extractor, segments: readonly Node[]): Expr {
  const names = segments.map((segment) => x.tree.text(segment));
  const first = names.findIndex((name, i) => /^\p{Lu}/u.test(name) || i === names.length - 1);
  return names.slice(first).reduce(
    (owner, name) => x.exprs.member(owner, name),
    x.exprs.package(names.slice(0, first).join(".")),
  );
}

/** Imports what `value` gives, under a name or as WILDCARD. `written` is the last segment of its path. */
export function importAs(x: Extractor, name: string, written: Node, value: () => Expr): void {
  if (!written) return;
  x.refer(written, "import", value);
  x.alias(name, value, AliasFlag.Inside);
}

/** An import whose path starts at the root package. */
export function importRooted(x: Extractor, path: Node, wildcard: boolean, alias: Node = 0): void {
  const segments = segmentsOf(x, path);
  const last = segments.at(-1) ?? 0;
  importAs(x, wildcard ? WILDCARD : x.tree.text(alias || last), last, () => rooted(x, segments));
}

/** What a dotted name means where it is written. */
export function qualified(x: Extractor, segments: readonly Node[], namespace: Namespace = Namespace.Type): Expr {
  const [first = 0, ...rest] = segments;
  return rest.reduce<Expr>(
    (owner, segment) => x.exprs.member(owner, x.tree.text(segment), namespace),
    x.lookup(x.tree.text(first), first, namespace),
  );
}

/** What an import's path means where it may start at an enclosing package or type, or in what is already `opened`. */
export function relative(x: Extractor, segments: readonly Node[], opened: readonly Lazy[] = []): Expr {
  const path = segments.map((segment) => x.tree.text(segment));
  return x.exprs.custom(operations.path, opened.map((each) => x.value(each)), x.scopeAt(segments[0]).def, path);
}

/** Has the names in the node being visited, a base or a list of them, looked up around the type and not in it. */
export function lookUpInOuterScope(x: Extractor): void {
  const scope = x.open("block");
  const holder = scope.def;
  // References belong to the type, so its place changes only after the walk.
  if (scope.outer === holder.scope && isType(holder.kind)) x.later(() => scope.def = holder.parent ?? holder);
}
