// How Kotlin writes strings, arrays, calls and annotations. A trailing lambda is a call's last argument.

import type { LiteralSyntax } from "../../facts/literals/collect.ts";
import { type CallForm, collection, concatenation, inner, pair, quoted } from "../../facts/literals/forms.ts";
import type { Node, Tree } from "../../facts/tree.ts";

function callOf(tree: Tree, node: Node): CallForm {
  const callee = tree.child(node, 0);
  const lambda = tree.findAll(node, "annotated_lambda");
  const list = tree.find(node, "value_arguments");
  if (list || tree.type(callee) !== "call_expression") {
    return { is: "call", callee, args: [...tree.children(list), ...lambda] };
  }
  const before = callOf(tree, callee);
  return { ...before, args: [...before.args, ...lambda] };
}

export const literals: LiteralSyntax = {
  forms: {
    string_literal(tree, node) {
      const form = quoted(tree, node);
      if (form?.is !== "text") return form;
      // The grammar leaves `$name` in the text.
      const split = (part: string) => part.split(/\$\w+/).flatMap((text, at) => at > 0 ? [0, text] : text);
      return { is: "text", parts: form.parts.flatMap((part) => typeof part === "string" ? split(part) : part) };
    },
    binary_expression: concatenation("+"),
    collection_literal: collection,
    value_argument: pair,
    user_type: inner(-1),
    navigation_expression: (tree, node) =>
      /^(?:class|java)$/.test(tree.text(tree.child(node, -1))) ? inner(0)(tree, node) : undefined,
    call_expression(tree, node) {
      const outer = tree.parent(node);
      const hasLambda = outer === node - 1 && tree.type(tree.next(node)) === "annotated_lambda";
      return hasLambda && tree.find(node, "value_arguments") ? undefined : callOf(tree, node);
    },
    annotation(tree, node) {
      const written = tree.child(node, -1);
      const form = tree.type(written) === "constructor_invocation" ? callOf(tree, written) : undefined;
      return { is: "call", callee: written, args: [], ...form, annotation: true };
    },
  },
};
