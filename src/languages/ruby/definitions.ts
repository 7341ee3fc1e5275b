// Ruby's classes, modules, methods and variables.

import { Flag } from "../../base/model.ts";
import type { DraftParameter, Lazy, Scope } from "../kit/draft.ts";
import type { Extractor } from "../kit/extractor.ts";
import type { Declarers } from "../kit/language.ts";
import type { Node } from "../kit/tree.ts";
import { calleeOf, methodAt } from "./values.ts";

/** The scopes in which a bare `private` or `protected` is in force. */
const hidden = new WeakSet<Scope>();

/** The flags that its place gives a method. Ruby's private methods can be called from subclasses, so none is Private. */
export function placeFlags(x: Extractor, node: Node): number {
  const { tree } = x;
  const singleton = tree.type(node) === "singleton_method" ||
    tree.type(tree.parent(tree.parent(node))) === "singleton_class";
  const marked = /^(?:private|protected)/.test(tree.text(tree.child(tree.parent(tree.parent(node)), "method")));
  return (singleton ? Flag.Static : 0) | (marked || (hidden.has(x.scope) && !singleton) ? 0 : Flag.Public);
}

function declareType(x: Extractor, node: Node): void {
  const { tree } = x;
  const names: Node[] = [];
  for (let name = tree.child(node, "name"); name; name = tree.child(name, "scope")) {
    names.unshift(tree.child(name, "name") || name);
  }
  x.skip(tree.child(node, "name"));
  const base = tree.child(tree.child(node, "superclass"), 0);
  const body = tree.child(node, "body") || tree.find(node, "end");
  for (const name of names) {
    // `class A::B` reopens A in passing.
    const flags = name !== names.at(-1)
      ? Flag.Declaration
      : /Test(?:Case)?$|Spec$/.test(tree.text(base))
      ? Flag.Test
      : 0;
    x.define({ kind: "cls", name, node, body, flags: flags | Flag.Public });
  }
  if (!base) return;
  x.scope.draft.bases.push(base);
  x.mark(base, "extends");
}

function bindParameters(x: Extractor, list: Node, implied: (position: number) => Lazy): DraftParameter[] {
  const { tree } = x;
  return tree.children(list).flatMap((item, position): DraftParameter | [] => {
    const type = tree.type(item);
    if (type === "destructured_parameter") bindParameters(x, item, () => 0);
    const name = type === "identifier" ? item : tree.child(item, "name");
    const value = tree.child(item, "value");
    if (name) x.bind(name, { value: value || implied(position) });
    if (type === "block_parameter") return [];
    const passing = type === "hash_splat_parameter"
      ? "keywords"
      : /splat|forward/.test(type)
      ? "rest"
      : type === "keyword_parameter"
      ? "keyword"
      : "position";
    return { name: tree.text(name || item), optional: value !== 0 || /splat|forward/.test(type), passing };
  });
}

function declareMethod(x: Extractor, node: Node): void {
  const { tree } = x;
  const name = tree.child(node, "name");
  const text = tree.text(name);
  const holder = x.scope.draft;
  const tested = holder.flags & Flag.Test
    ? (text.startsWith("test_") ? Flag.TestCase : /^(?:setup|teardown)$/.test(text) ? Flag.Fixture : 0)
    : 0;
  const special = text === "initialize"
    ? Flag.Constructor
    : /^\W|^(?:to_s|each|inspect|method_missing|included|extended|inherited)$/.test(text)
    ? Flag.Implicit
    : 0;
  const body = tree.child(node, "body");
  const flags = placeFlags(x, node) | tested | special;
  const draft = x.define({
    kind: holder.kind === "cls" ? "method" : "fn",
    name,
    node,
    body: body || tree.find(node, "end"),
    flags,
  });
  draft.parameters = bindParameters(x, tree.child(node, "parameters"), () => 0);
  if (!special) x.returns(tree.type(body) === "body_statement" ? tree.child(body, -1) : body);
}

function assignTo(x: Extractor, statement: Node, target: Node, value: Lazy): void {
  const { tree } = x;
  const text = tree.text(target);
  switch (tree.type(target)) {
    case "identifier":
      if (!x.bindingOf(text, statement)?.node || x.bindingOf(text, statement)?.draft) {
        x.bind(target, { scope: x.scope.home });
      } else x.mark(target, "write");
      return x.assign(target, value);
    case "constant": {
      const isClass = /^(?:Class|Struct|Data|Module)\.(?:new|define)\b/.test(
        tree.source.substr(tree.start(tree.child(statement, "right")), 20),
      );
      // A heredoc's text follows the statement that starts it.
      const heredoc = tree.type(tree.next(statement)) === "heredoc_body" ? tree.next(statement) : 0;
      const shared = {
        span: heredoc ? { start: tree.start(statement), end: tree.end(heredoc) } : undefined,
        name: target,
        node: tree.parent(target) === statement ? statement : target,
        body: tree.child(statement, "right"),
      };
      return void x.define(
        isClass
          ? { ...shared, kind: "cls", flags: Flag.Public }
          : { ...shared, kind: "var", type: value, flags: Flag.Public | Flag.Constant },
      );
    }
    case "instance_variable":
    case "class_variable": {
      const holder = x.typeAround(statement);
      x.mark(target, "write");
      return x.later(() => {
        const field = holder &&
          (holder.scope.own(text, 0)?.draft ??
            x.define({
              kind: "field",
              name: text,
              node: target,
              parent: holder,
              span: { start: tree.start(target), end: tree.end(statement) },
            }));
        field?.values.push(value);
      });
    }
    case "call":
      x.skip(tree.child(target, "method"));
      return x.refer(
        tree.child(target, "method"),
        "call",
        () => methodAt(x, target, tree.child(target, "receiver"), `${tree.text(tree.child(target, "method"))}=`),
      );
    case "left_assignment_list":
    case "destructured_left_assignment":
    case "rest_assignment":
    case "exception_variable":
      return tree.children(target).forEach((item) =>
        assignTo(x, statement, item, tree.type(target) === "exception_variable" ? value : 0)
      );
  }
}

function declareAssignment(x: Extractor, node: Node): void {
  assignTo(x, node, x.tree.child(node, "left"), x.tree.child(node, "right"));
}

/** Binds the names in the pattern of an `in` or a `=>`. A key that stands alone is a variable too. */
function declarePattern(x: Extractor, node: Node): void {
  const { tree } = x;
  const pattern = tree.child(node, "pattern");
  for (let at = pattern; at < tree.after(pattern); at++) {
    const type = tree.type(at);
    if (type.endsWith("_reference_pattern") || type === "interpolation") at = tree.after(at) - 1;
    else if (type === "identifier") assignTo(x, node, at, 0);
    else if (type === "keyword_pattern" && !tree.child(at, "value")) {
      x.bind(tree.child(at, "key"), { scope: x.scope.home });
    }
  }
}

function declareBlock(x: Extractor, node: Node): void {
  const call = x.tree.parent(node);
  bindParameters(
    x,
    x.tree.child(node, "parameters"),
    (position) => () =>
      x.tree.type(call) === "call" ? x.exprs.callbackParameter(calleeOf(x, call), 0, 1, position) : x.value(0),
  );
  if (x.scope === x.scope.draft.scope) x.returns(x.tree.child(x.tree.child(node, "body"), -1));
}

export const definitions: Declarers = {
  class: declareType,
  module: declareType,
  method: declareMethod,
  singleton_method: declareMethod,
  assignment: declareAssignment,
  operator_assignment: declareAssignment,
  in_clause: declarePattern,
  match_pattern: declarePattern,
  test_pattern: declarePattern,
  block: declareBlock,
  do_block: declareBlock,
  lambda: declareBlock,
  for: (x, node) => assignTo(x, node, x.tree.child(node, "pattern"), 0),
  rescue: (x, node) =>
    assignTo(x, node, x.tree.child(node, "variable"), x.typed(x.tree.child(x.tree.child(node, "exceptions"), 0))),
  return: (x, node) => x.returns(x.tree.child(x.tree.child(node, 0), 0)),
  identifier(x, node) {
    const name = x.tree.text(node);
    const binding = x.bindingOf(name, node);
    if (binding && !binding.draft) return;
    x.skip(node);
    if (name === "private" || name === "protected") hidden.add(x.scope);
    else if (name === "public") hidden.delete(x.scope);
    else x.refer(node, "call", () => methodAt(x, node, 0, name), []);
  },
};
