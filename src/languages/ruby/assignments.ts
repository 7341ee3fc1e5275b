// What assigning declares in Ruby: variables, constants and fields.

import { Flag } from "../../base/model.ts";
import { assignedMember } from "../common/variables.ts";
import type { Lazy } from "../../facts/builders.ts";
import type { Extractor } from "../../facts/extractor.ts";
import type { Declarers } from "../language.ts";
import type { Node } from "../../facts/tree.ts";
import { argumentsOf, methodAt } from "./values.ts";

const CLASS_MAKER = /^(Class|Struct|Data|Module)\.(?:new|define)\b/;

function defineConstant(x: Extractor, statement: Node, name: Node, value: Lazy): void {
  const { tree } = x;
  const body = tree.child(statement, "right");
  // A heredoc's text follows the statement that starts it.
  const heredoc = tree.type(tree.next(statement)) === "heredoc_body" ? tree.next(statement) : 0;
  const span = heredoc ? { start: tree.start(statement), end: tree.end(heredoc) } : undefined;
  const shared = { name, node: tree.parent(name) === statement ? statement : name, span, body };
  const maker = tree.text(tree.child(body, "method")) && CLASS_MAKER.exec(tree.text(body))?.[1];
  if (!maker) return void x.define({ ...shared, kind: "var", type: value, flags: Flag.Public | Flag.Constant });
  const args = argumentsOf(x, body);
  const bases = maker === "Class" ? args.slice(0, 1) : [];
  for (const base of bases) x.mark(base, "extends");
  const parent = x.define({ ...shared, kind: "cls", flags: Flag.Public, bases });
  // A struct has a reader for each of its symbols.
  for (const node of args.filter((arg) => tree.type(arg) === "simple_symbol")) {
    x.later(() => x.define({ kind: "method", name: tree.text(node).slice(1), node, parent, flags: Flag.Public }));
  }
}

function assignField(x: Extractor, statement: Node, name: Node, value: Lazy): void {
  const { tree } = x;
  const holder = x.typeAround(statement);
  const span = { start: tree.start(name), end: tree.end(statement) };
  x.mark(name, "write");
  if (holder) x.later(() => assignedMember(x, holder, tree.text(name), { node: name, span }).values.push(value));
}

function assignTo(x: Extractor, statement: Node, target: Node, value: Lazy): void {
  const { tree } = x;
  switch (tree.type(target)) {
    case "identifier": {
      const known = x.bindingOf(tree.text(target), statement);
      if (known?.node && !known.def) x.mark(target, "write");
      else x.bind(target, { scope: x.scope.home });
      return x.assign(target, value);
    }
    case "constant":
      return defineConstant(x, statement, target, value);
    case "instance_variable":
    case "class_variable":
      return assignField(x, statement, target, value);
    case "call": {
      const method = tree.child(target, "method");
      x.skip(method);
      // `self.name = …` gives the attribute its value, and so does `Type.name = …` inside that type.
      const holder = x.typeAround(statement);
      if (holder && ["self", holder.name].includes(tree.text(tree.child(target, "receiver")))) {
        x.later(() => {
          const attribute = holder.scope.own(tree.text(method), 0)?.def;
          if (attribute && tree.type(attribute.spec.node) === "simple_symbol") attribute.values.push(value);
        });
      }
      return x.refer(
        method,
        "call",
        () => methodAt(x, target, tree.child(target, "receiver"), `${tree.text(method)}=`),
      );
    }
    case "exception_variable":
      return assignTo(x, statement, tree.child(target, 0), value);
    case "left_assignment_list":
    case "destructured_left_assignment":
    case "rest_assignment":
      return tree.children(target).forEach((item) => assignTo(x, statement, item, 0));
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

/** The handlers of everything that assigns. */
export const assignments: Declarers = {
  assignment: declareAssignment,
  operator_assignment: declareAssignment,
  in_clause: declarePattern,
  match_pattern: declarePattern,
  test_pattern: declarePattern,
  for: (x, node) => assignTo(x, node, x.tree.child(node, "pattern"), 0),
  rescue: (x, node) =>
    assignTo(x, node, x.tree.child(node, "variable"), x.typed(x.tree.child(x.tree.child(node, "exceptions"), 0))),
};
