// Zig's grammar binds `*`, `?`, `[]` and `!` tighter than a dot, reads an assignment as a declaration, and has no node
// for a call's arguments.

import { become, type Draft, group, ofType, type Reshaping } from "../../facts/reshape.ts";

const PREFIX = /^(?:pointer|nullable|slice|array|error_union)_type$/;
const POSTFIX = /^(?:field|call|index|dereference|null_coercion)_expression$/;

/** Turns `(*a).b` into `*(a.b)`. */
function rotate(node: Draft): void {
  const [outer, ...rest] = node.children;
  let prefix = outer;
  for (prefix.end = node.end; PREFIX.test(prefix.children.at(-1)!.type); prefix.end = node.end) {
    prefix = prefix.children.at(-1)!;
  }
  const operand = prefix.children.pop()!;
  prefix.children.push(group(node.type, [{ ...operand, field: outer.field }, ...rest], operand.field));
  become(node, outer);
}

export const reshaping: Reshaping = {
  types: ["enum_literal"],
  rewrite(node) {
    const { type, children } = node;
    if (type === "call_expression") {
      const open = children.findIndex((child) => child.type === "(");
      if (open > 0) children.push(group("arguments", children.splice(open)));
    } else if (type === "variable_declaration" && !ofType(node, "const") && !ofType(node, "var")) {
      node.type = "assignment_expression";
    } else if (type === "field_expression" && children[0].type === ".") node.type = "enum_literal";
    if (POSTFIX.test(node.type) && PREFIX.test(children[0].type)) rotate(node);
  },
};
