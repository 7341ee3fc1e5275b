// Python's assignments and imports. A name that a function assigns anywhere is local in all of it.

import { Flag } from "../../base/model.ts";
import { assignedMember, borrow, isBorrowed } from "../common/variables.ts";
import { AliasFlag, type Lazy, WILDCARD } from "../../facts/builders.ts";
import { ITERATED, Namespace } from "../../facts/expr.ts";
import type { Extractor } from "../../facts/extractor.ts";
import { guardedBy } from "../common/guards.ts";
import type { Declarers } from "../language.ts";
import type { Span } from "../../base/model.ts";
import type { Node, Tree } from "../../facts/tree.ts";
import { visibility } from "./definitions.ts";
import { operations } from "./operations.ts";
import { annotation } from "./values.ts";

const VISIBLE = AliasFlag.Inside | AliasFlag.Exported;

/** The names of `x = y = value` share the whole statement, and only the last one holds the value's code. */
function placeIn(tree: Tree, name: Node, statement: Node): { node: Node; body: Node; span?: Span } {
  let [first, last] = [statement, statement];
  while (tree.type(first) === "assignment" && tree.type(tree.parent(first)) === "assignment") {
    first = tree.parent(first);
  }
  while (tree.type(tree.child(last, "right")) === "assignment") last = tree.child(last, "right");
  const span = first === last ? undefined : { start: tree.start(first), end: tree.end(first) };
  return { node: statement === last ? statement : name, body: tree.child(last, "right"), span };
}

function assignName(x: Extractor, name: Node, value: Lazy, type: Lazy, statement: Node): void {
  const { tree } = x;
  const text = tree.text(name);
  const scope = x.scope.home;
  if (!isBorrowed(x, text) && !scope.bindings?.has(text)) {
    if (scope.kind === "function" || !statement) x.bind(name, { type, scope });
    else {
      const flags = visibility(text) | (/^[A-Z][A-Z\d_]*$/.test(text) ? Flag.Constant : 0);
      const kind = scope.def.kind === "cls" ? "field" : "var";
      x.define({ kind, name, type, flags, ...placeIn(tree, name, statement) });
    }
  } else x.mark(name, "write");
  x.assign(name, value);
}

/** `self.name = …` in a method defines a field of its class, the first time. */
function assignAttribute(x: Extractor, target: Node, value: Lazy, type: Lazy): void {
  const { tree } = x;
  x.mark(target, "write");
  const holder = x.scope.def.kind === "method" ? x.scope.def.parent : undefined;
  if (!holder || tree.text(tree.child(target, "object")) !== "self") return;
  const name = tree.text(tree.child(target, "attribute"));
  x.later(() => {
    const span = { start: tree.start(target), end: tree.end(tree.parent(target)) };
    const field = assignedMember(x, holder, name, { node: target, span, flags: visibility(name) });
    if (field.kind !== "field") return;
    field.type ||= type;
    field.values.push(value);
  });
}

/** The targets in a pattern, each with its share of a value. From a starred one on, places cannot be counted. */
function unpacked(x: Extractor, pattern: Node, value: Lazy): [target: Node, share: Lazy][] {
  const targets = x.tree.children(pattern);
  const starred = targets.findIndex((target) => x.tree.type(target).startsWith("list_splat"));
  return targets.map((target, i) => [target, starred >= 0 && i >= starred ? 0 : () => x.exprs.part(x.value(value), i)]);
}

/** A comprehension's variables are its own. */
function bindTargets(x: Extractor, target: Node, value: Lazy): void {
  if (x.tree.type(target) === "identifier") x.bind(target, { value });
  else for (const [item, share] of unpacked(x, target, value)) bindTargets(x, item, share);
}

/** In a `case`, a name without dots takes whatever is there. */
function capture(x: Extractor, pattern: Node): void {
  if (x.tree.type(pattern) === "dotted_name" && x.tree.children(pattern).length === 1) assignTo(x, pattern + 1, 0);
}

function assignTo(x: Extractor, target: Node, value: Lazy, type: Lazy = 0, statement: Node = 0): void {
  const { tree } = x;
  const kind = tree.type(target);
  if (kind === "identifier") assignName(x, target, value, type, statement);
  else if (kind === "attribute") assignAttribute(x, target, value, type);
  else if (kind === "as_pattern_target" || kind === "list_splat_pattern") {
    assignTo(x, tree.child(target, 0), kind === "as_pattern_target" ? value : 0);
  } else if (/pattern|tuple|list/.test(kind)) {
    for (const [item, share] of unpacked(x, target, value)) assignTo(x, item, share, 0, statement && item);
  }
}

function iterated(x: Extractor, node: Node): Lazy {
  return () => x.exprs.part(x.value(x.tree.child(node, "right")), ITERATED);
}

function importName(x: Extractor, item: Node, from: string | undefined): void {
  const { tree, exprs } = x;
  const alias = tree.child(item, "alias");
  const written = alias ? tree.child(item, "name") : item;
  const name = tree.text(written).replace(/\s+/g, "");
  const value = () => from === undefined ? exprs.module(name) : exprs.member(exprs.module(from), name);
  x.refer(written, "import", value);
  // `import a.b` binds `a`.
  const top = name.split(".")[0];
  x.alias(
    alias ? tree.text(alias) : top,
    alias || from !== undefined ? value : () => exprs.module(top),
    VISIBLE,
    x.scope.home,
  );
}

function declareOuter(x: Extractor, node: Node): void {
  borrow(x, x.tree.children(node));
  x.skip(node);
}

export const bindings: Declarers = {
  assignment(x, node) {
    const type = x.tree.child(node, "type");
    const isAlias = /TypeAlias$/.test(x.tree.text(type));
    const right = x.tree.child(node, "right");
    assignTo(x, x.tree.child(node, "left"), right, type && (() => annotation(x, isAlias ? right : type)), node);
  },
  named_expression: (x, node) => assignTo(x, x.tree.child(node, "name"), x.tree.child(node, "value")),
  for_statement: (x, node) => assignTo(x, x.tree.child(node, "left"), iterated(x, node)),
  for_in_clause: (x, node) => bindTargets(x, x.tree.child(node, "left"), iterated(x, node)),
  as_pattern(x, node) {
    const { tree, exprs } = x;
    const source = tree.child(node, 0);
    if (tree.type(source) === "case_pattern") return assignTo(x, tree.child(node, -1), 0);
    const caught = tree.type(tree.parent(node)) === "except_clause";
    const entered = () => exprs.custom(operations.entered, [x.value(source)]);
    assignTo(x, tree.child(node, "alias"), caught ? x.typed(source) : entered);
  },
  case_pattern: (x, node) => capture(x, x.tree.child(node, 0)),
  splat_pattern: (x, node) => assignTo(x, x.tree.child(node, 0), 0),
  keyword_pattern(x, node) {
    x.skip(x.tree.child(node, 0));
    capture(x, x.tree.child(node, 1));
  },
  type_alias_statement(x, node) {
    const { tree } = x;
    const left = tree.child(tree.child(node, "left"), 0);
    const name = tree.type(left) === "identifier" ? left : tree.child(left, 0);
    x.define({
      kind: "type",
      name,
      node,
      flags: visibility(tree.text(name)),
      type: () => annotation(x, tree.child(node, "right")),
    });
  },
  call(x, node) {
    const { tree } = x;
    if (!tree.source.startsWith("isinstance(", tree.start(node))) return;
    const [name, types] = tree.children(tree.child(node, "arguments"));
    const options = tree.type(types) === "tuple" ? tree.children(types) : [types ?? 0];
    const type = () => x.exprs.union(options.map((option) => annotation(x, option)));
    for (const within of guardedBy(tree, node)) x.narrow(name ?? 0, type, within);
  },
  global_statement: declareOuter,
  nonlocal_statement: declareOuter,
  return_statement: (x, node) => x.returns(x.tree.child(node, 0)),
  yield(x, node) {
    if (x.tree.child(node, 0)) x.returns(() => x.exprs.external("Generator", [x.value(x.tree.child(node, 0))]));
  },
  decorator: (x, node) => x.mark(x.tree.child(node, 0), "call"),
  import_statement(x, node) {
    for (const item of x.tree.children(node, "name")) importName(x, item, undefined);
    x.skip(node);
  },
  import_from_statement(x, node) {
    const { tree } = x;
    const source = tree.child(node, "module_name");
    const from = tree.text(source).replace(/\s+/g, "");
    x.refer(source, "import", () => x.exprs.module(from));
    for (const item of tree.children(node, "name")) importName(x, item, from);
    if (tree.find(node, "wildcard_import")) x.alias(WILDCARD, () => x.exprs.module(from), VISIBLE);
    x.skip(node);
  },
  future_import_statement: (x, node) => x.skip(node),
  string(x, node) {
    // A quoted annotation mentions a type.
    const content = x.tree.type(x.tree.parent(node)) === "type" ? x.tree.find(node, "string_content") : 0;
    if (/^\w+$/.test(x.tree.text(content))) {
      x.refer(content, "type", () => x.lookup(x.tree.text(content), node, Namespace.Type));
    }
  },
};
