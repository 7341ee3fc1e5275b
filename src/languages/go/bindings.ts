// Go's imports, variables and assignments.

import { Flag } from "../../base/model.ts";
import { type Lazy, WILDCARD } from "../../facts/builders.ts";
import { INDEXED } from "../../facts/expr.ts";
import type { Extractor } from "../../facts/extractor.ts";
import type { Declarers } from "../language.ts";
import type { Node } from "../../facts/tree.ts";
import { outerOf, visibility } from "./definitions.ts";
import { operations } from "./operations.ts";
import { IMPORTED, PACKAGE } from "./packages.ts";
import { partOf, stringOf } from "./values.ts";
import { storeInField } from "../common/implicit.ts";

/** The value of one of `count` names that are given the expressions `values`. */
function nth(x: Extractor, values: readonly Node[], position: number, count: number): Lazy {
  if (values.length === count || values.length === 0) return values[position] ?? 0;
  if (x.tree.type(values[0]) === "call_expression") return () => partOf(x, x.value(values[0]), position);
  return position === 0 ? values[0] : 0;
}

function markWritten(x: Extractor, target: Node): void {
  while (/^(?:index|unary)_expression$/.test(x.tree.type(target))) target = x.tree.child(target, "operand");
  x.mark(target, "write");
}

/** Handles the left of `:=` or `=`. `valueOf` gives what each of its `count` names receives. */
function receive(x: Extractor, node: Node, valueOf: (position: number, count: number) => Lazy): void {
  const { tree } = x;
  const left = tree.child(node, "left");
  const declares = tree.type(tree.next(left)) === ":=";
  tree.children(left).forEach((name, position, names) => {
    const text = declares ? tree.text(name) : "";
    if (text === "_") x.skip(name);
    else if (!declares || x.scope.bindings?.has(text)) markWritten(x, name);
    else x.bind(name, { value: valueOf(position, names.length), after: node });
  });
}

/** In a group of constants, one with no value repeats the type of the one above. */
const repeatedType = new WeakMap<Extractor, Node>();

function declareVariables(x: Extractor, node: Node): void {
  const { tree } = x;
  const constant = tree.type(node) === "const_spec";
  const list = tree.child(node, "value");
  if (constant && list) repeatedType.set(x, tree.child(node, "type"));
  const type = x.typed(constant ? repeatedType.get(x) ?? 0 : tree.child(node, "type"));
  const values = tree.children(list);
  tree.children(node, "name").forEach((name, position, names) => {
    const value = nth(x, values, position, names.length);
    if (tree.text(name) === "_") x.skip(name);
    else if (x.scope !== x.module.scope) x.bind(name, { type, value, after: node });
    else {
      x.define({
        kind: "var",
        name,
        node: names.length > 1 ? name : node,
        outer: outerOf(tree, node),
        body: list,
        type: type || value,
        flags: visibility(tree.text(name)) | (constant ? Flag.Constant : 0),
      });
    }
  });
}

/** The name that a package most likely has: `yaml` for `gopkg.in/yaml.v3`, `redis` for `…/go-redis/v9`. */
function likelyName(path: string): string {
  const last = path.replace(/[/.]v(?:[2-9]|[1-9]\d+)$/, "").replace(/^.*\//, "");
  return last.replace(/^go-|[-.]go$|\.v\d+$/g, "");
}

function importPackage(x: Extractor, node: Node): void {
  const { tree, exprs } = x;
  const literal = tree.child(node, "path");
  const path = stringOf(tree, literal) ?? "";
  const name = tree.text(tree.child(node, "name"));
  const value = () => exprs.module(path);
  x.refer(literal, "import", () => exprs.custom(operations.files, [value()]));
  x.skip(node);
  if (name === ".") x.alias(WILDCARD, () => exprs.custom(operations.files, [value()]));
  else if (name !== "_") x.alias(name || likelyName(path), value);
  if (name === "") x.alias(IMPORTED, value);
}

/** The handlers that bind names. */
export const bindings: Declarers = {
  package_clause(x, node) {
    const { tree } = x;
    x.alias(PACKAGE, () => x.exprs.external(tree.text(tree.child(node, 0))));
    const above = tree.previous(node);
    if (tree.isComment(above) && tree.start(node) - tree.end(above) <= 2) {
      let first = above;
      while (tree.isComment(first - 1) && tree.start(first) - tree.end(first - 1) <= 2) first--;
      x.module.spec.doc = first;
    }
    x.skip(node);
  },
  import_spec: importPackage,
  var_spec: declareVariables,
  const_spec: declareVariables,
  short_var_declaration(x, node) {
    const values = x.tree.children(x.tree.child(node, "right"));
    receive(x, node, (position, count) => nth(x, values, position, count));
  },
  assignment_statement(x, node) {
    receive(x, node, () => 0);
    const [target, value] = ["left", "right"].map((side) => x.tree.child(x.tree.child(node, side), 0));
    if (x.rule(target).member) storeInField(x, value, target);
  },
  receive_statement: (x, node) => receive(x, node, (position) => position === 0 ? x.tree.child(node, "right") : 0),
  range_clause: (x, node) =>
    receive(x, node, (position) => () => partOf(x, x.value(x.tree.child(node, "right")), position && INDEXED)),
  type_switch_statement(x, node) {
    const alias = x.tree.child(x.tree.child(node, "alias"), 0);
    const subject = x.tree.child(node, "value");
    if (alias) x.bind(alias, { value: subject, after: subject });
  },
  type_case(x, node) {
    const { tree } = x;
    const alias = tree.text(tree.child(tree.parent(node), "alias"));
    const types = tree.children(node, "type");
    if (alias && types.length === 1) x.bind(alias, { type: x.typed(types[0]), after: types[0] });
  },
  keyed_element(x, node) {
    const { tree } = x;
    const key = tree.child(node, "key") + 1;
    const literal = tree.parent(node);
    const type = tree.type(tree.child(tree.parent(literal), "type"));
    if (tree.type(key) !== "identifier" || /^(?:map|slice|(?:implicit_length_)?array)_type$/.test(type)) return;
    x.skip(key);
    const field = () => x.exprs.custom(operations.key, [x.value(literal)], x.module, tree.text(key));
    x.refer(key, "write", field);
    storeInField(x, tree.child(node, "value") + 1, field);
  },
};
