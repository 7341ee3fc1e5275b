// References among the tokens of macro calls and macro bodies, which the grammar leaves unparsed. Paths, calls, fields
// and method chains are recognised by their shape.

import { Flag } from "../../base/model.ts";
import type { Lazy } from "../../facts/builders.ts";
import { type Expr, Namespace, UNKNOWN } from "../../facts/expr.ts";
import type { Extractor } from "../../facts/extractor.ts";
import type { Declarers } from "../language.ts";
import type { Node, Tree } from "../../facts/tree.ts";
import { operations } from "./operations.ts";
import { declareModule, headOf, isLowerCase, pathValue, segment, selfType } from "./paths.ts";
import { fieldAt, itemOf, lastName } from "./values.ts";

/** The name after these is being defined. */
const DEFINES = new Set(["fn", "struct", "enum", "trait", "type", "mod", "const", "static", "'"]);
/** Reserved words that are plain names elsewhere. */
const SOFT_KEYWORDS = new Set(["default", "union", "gen", "primitive_type"]);

function isName(tree: Tree, node: Node): boolean {
  return tree.type(node) === "identifier" || SOFT_KEYWORDS.has(tree.type(node));
}

function opens(tree: Tree, node: Node, bracket: string): boolean {
  return tree.type(node) === "token_tree" && tree.source[tree.start(node)] === bracket;
}

/** The token after a `::<…>` that starts at `node`, or else `node`. */
function pastTypeArguments(tree: Tree, node: Node): Node {
  if (tree.type(node) !== "::" || tree.type(tree.next(node)) !== "<") return node;
  for (let at = tree.next(node), depth = 0; at; at = tree.next(at)) {
    const type = tree.type(at);
    depth += type === "<" ? 1 : type === ">" ? -1 : type === ">>" ? -2 : 0;
    if (depth <= 0) return tree.next(at);
    if (type === ";" || at - node > 100) break;
  }
  return node;
}

/** The first token of each argument; 0 when commas cannot be trusted to part them. */
function argumentsIn(tree: Tree, list: Node): Node[] | 0 {
  const firsts: Node[] = [];
  for (let at = tree.next(list + 1), starts = true; at && tree.next(at); at = tree.next(at)) {
    const type = tree.type(at);
    if (type === "|" || type === "<" || type === "#" || type === "token_repetition") return 0;
    if (tree.isComment(at)) continue;
    if (starts) firsts.push(at);
    starts = type === ",";
  }
  return firsts;
}

/** Refers to the name at `node` by what follows it, and returns the chain's new value. */
function link(x: Extractor, node: Node, resolve: (namespace: Namespace) => Expr): Lazy {
  const { tree, exprs } = x;
  const next = pastTypeArguments(tree, tree.next(node));
  const isMacro = tree.type(next) === "!" && tree.type(tree.next(next)) === "token_tree";
  const namespace = isMacro
    ? Namespace.Macro
    : opens(tree, next, "(")
    ? Namespace.Call
    : tree.type(next) === "::"
    ? Namespace.Type
    : Namespace.Value;
  let known: Expr | undefined;
  const value = () => known ??= resolve(namespace);
  if (isMacro || namespace === Namespace.Call) x.refer(node, "call", value, isMacro ? 0 : argumentsIn(tree, next));
  else if (namespace === Namespace.Value) x.refer(node, "read", value);
  else if (!isLowerCase(x, node)) x.refer(node, "type", value);
  return isMacro ? 0 : namespace === Namespace.Call ? () => exprs.call(value(), [], -1) : value;
}

function memberOf({ exprs }: Extractor, owner: Expr, name: string, namespace: Namespace): Expr {
  const member = exprs.member(owner, name, namespace);
  return name === "from" ? exprs.custom(operations.conversion, [member, UNKNOWN]) : member;
}

function startChain(x: Extractor, node: Node): Lazy {
  const { tree } = x;
  const next = tree.next(node);
  const name = tree.text(node);
  if (tree.type(next) === "::") {
    return isLowerCase(x, node) || name === "Self" ? () => headOf(x, node) : link(x, node, () => headOf(x, node));
  }
  if (name === "self" || name === "Self") return () => selfType(x, node);
  if (tree.type(node) !== "identifier" || tree.type(next) === ":") return 0;
  if (opens(tree, next, "(") || tree.type(next) === "!") {
    return link(x, node, (namespace) => x.lookup(name, node, namespace));
  }
  // A bare word is too often a macro's own syntax to be taken for a function, unless it is an argument by itself.
  if (!isLowerCase(x, node) || x.bindingOf(name, node) || /^[,)]$/.test(tree.type(next))) x.refer(node, "read", node);
  return node;
}

/** The type in `name: &mut Type`, when it is one name. */
function annotationOf(x: Extractor, name: Node): Lazy {
  const { tree } = x;
  if (tree.type(name + 1) !== ":") return 0;
  let type = name + 2;
  while (tree.type(type) === "&" || tree.type(type) === "mutable_specifier") type++;
  const isPlain = tree.type(type) === "identifier" && !isLowerCase(x, type) && tree.type(type + 1) !== "::";
  return isPlain ? () => x.exprs.instance(headOf(x, type)) : 0;
}

/** Binds the names of the pattern after `opener`, which ends at one of `ends`. A name by itself gets `value`. */
function bindNames(x: Extractor, opener: Node, ends: RegExp, value: Lazy, bound: Set<Node>): void {
  const { tree } = x;
  let end = tree.next(opener);
  while (end && end - opener < 60 && !ends.test(tree.type(end))) end = tree.next(end);
  if (!ends.test(tree.type(end))) return;
  let after = end;
  if (tree.type(opener) === "let") {
    while (tree.next(after) && !/^(?:;|let)$/.test(tree.type(after))) after = tree.next(after);
  }
  if (tree.type(after) !== ";") after = end;
  for (let at = opener + 1; at < end; at++) {
    if (tree.type(at) !== "identifier" || !isLowerCase(x, at) || tree.type(at + 1) === "::") continue;
    // `in` is no keyword among tokens.
    if (tree.text(at) === "in") return;
    x.bind(at, { value: annotationOf(x, at) || (end - opener <= 3 ? value : 0), after });
    bound.add(at);
  }
}

/** Reads one group of tokens, and queues the groups inside it with what their closures are handed. */
function readGroup(x: Extractor, group: Node, handed: Lazy, queue: [Node, Lazy][], bound: Set<Node>): void {
  const { tree, exprs } = x;
  /** The value of the chain so far, such as `a::b(c).d?.e()`, and what its latest method was called on. */
  let chain: Lazy = 0;
  let receiver: Lazy = 0;
  /** Where the chain that ends a `let` is to be put. */
  let pending: { value: Lazy } | undefined;
  let before = "";
  for (let next = group + 1; next; next = tree.next(next)) {
    if (tree.isComment(next)) continue;
    const node = next;
    const type = tree.type(node);
    const value: Lazy = chain;
    chain = 0;
    if (type === "token_tree" || type === "token_repetition") {
      const items: Lazy = receiver;
      if (before !== "#") queue.push([node, items && (() => itemOf(x, x.value(items)))]);
      if (opens(tree, node, "(")) chain = value;
      else if (value && opens(tree, node, "[")) {
        chain = () => exprs.custom(operations.indexed, [x.value(value), UNKNOWN]);
      }
      receiver = 0;
    } else if (type === "::" && pastTypeArguments(tree, node) !== node) {
      next = tree.previous(pastTypeArguments(tree, node)) || node;
      chain = value;
    } else if (type === "." || type === "::" || type === "await") chain = value;
    else if (type === "?") chain = () => fieldAt(x, x.value(value), 0);
    else if (before === "." || before === "::") {
      if (before === ".") receiver = value;
      if (type === "integer_literal") chain = () => fieldAt(x, x.value(value), Number(tree.text(node)));
      else if (type === "super") chain = () => segment(x, x.value(value), type, Namespace.Type);
      else if (isName(tree, node) && (before === "." || value)) {
        chain = link(x, node, (namespace) => memberOf(x, x.value(value), tree.text(node), namespace));
      }
    } else if (DEFINES.has(before) || before === "#" || bound.has(node)) {
      if (before === "mod" && type === "identifier" && tree.type(node + 1) === ";") declareModule(x, node);
    } else if (
      /^(?:self|super|crate)$/.test(type) || isName(tree, node) ||
      (type === "metavariable" && tree.text(node) === "$crate")
    ) {
      chain = startChain(x, node);
    } else if (type === "let") {
      const slot: { value: Lazy } = pending = { value: 0 };
      bindNames(x, node, /^[=;]$/, () => x.value(slot.value), bound);
    } else if (type === ";" && pending) {
      pending.value = value;
      pending = undefined;
    } else if (type === "for") bindNames(x, node, /^[.;}]$/, 0, bound);
    else if (
      type === "|" && /^(?:[(,=]|identifier)$/.test(before) &&
      (before !== "identifier" || tree.text(node - 1) === "move")
    ) {
      bindNames(x, node, /^\|$/, handed, bound);
    } else if (type === "string_literal") {
      chain = node;
      for (const [, name] of tree.text(node).matchAll(/\{([A-Z][A-Z\d_]+)[:}]/g)) {
        x.refer(node, "read", () => x.lookup(name, node, Namespace.Value));
      }
    }
    before = type;
  }
}

function readTokens(x: Extractor, tokens: Node): void {
  const queue: [Node, Lazy][] = [[tokens, 0]];
  const bound = new Set<Node>();
  for (const [group, handed] of queue) readGroup(x, group, handed, queue, bound);
}

/** Defines the test that an item such as `check_test!(name, …)` makes. */
function defineTest(x: Extractor, node: Node, macro: string, tokens: Node): void {
  const { tree } = x;
  const name = tokens + 2;
  if (x.scope.home.kind !== "container" || !/(?:test|case)$|^test/.test(macro)) return;
  if (tree.type(name) !== "identifier" || !isLowerCase(x, name) || tree.type(name + 1) !== ",") return;
  const outer = tree.type(tree.parent(node)) === "expression_statement" ? tree.parent(node) : node;
  x.define({ kind: "test", name, node, outer, body: name + 1, flags: Flag.Test | Flag.TestCase });
}

/** The handlers for macro calls and macro bodies. */
export const macros: Declarers = {
  macro_invocation(x, node) {
    const { tree } = x;
    const path = tree.child(node, "macro");
    const name = lastName(tree, path);
    const tokens = tree.find(node, "token_tree");
    defineTest(x, node, tree.text(name), tokens);
    x.refer(
      name,
      "call",
      () => path === name ? x.lookup(tree.text(name), name, Namespace.Macro) : pathValue(x, path, Namespace.Macro),
    );
    x.skip(node);
    x.open("block");
    // Quoted tokens are data, to be compiled in another crate.
    if (!/^(?:(?:parse_)?quote(?:_spanned)?|stringify|cfg)$/.test(tree.text(name))) readTokens(x, tokens);
  },
  macro_rule(x, node) {
    x.skip(node);
    x.open("block");
    readTokens(x, x.tree.child(node, "right"));
  },
};
