// The variables that Scala's patterns bind.

import type { Lazy } from "../../facts/builders.ts";
import type { Extractor } from "../../facts/extractor.ts";
import type { Node } from "../../facts/tree.ts";
import { operations } from "./operations.ts";

const MAX_DEPTH = 40;

/** Binds, or hands to `declare`, the variables of a pattern that is matched against `value`. A capitalised name is a constant. */
export function bindPattern(
  x: Extractor,
  pattern: Node,
  value: Lazy,
  declare?: (name: Node, type: Lazy) => void,
  depth = 0,
): void {
  const { tree, exprs } = x;
  const inner = (part: Node, held: Lazy) =>
    depth < MAX_DEPTH ? bindPattern(x, part, held, declare, depth + 1) : undefined;
  const type = tree.child(pattern, "type");
  switch (tree.type(pattern)) {
    case "identifier":
      if (declare) declare(pattern, value);
      else if (/^[\p{Ll}_]/u.test(tree.text(pattern))) x.bind(pattern, { type: value });
      return;
    case "typed_pattern":
      return inner(tree.child(pattern, "pattern"), x.typed(type));
    case "capture_pattern": {
      const captured = tree.child(pattern, "pattern");
      inner(tree.child(pattern, "name"), x.typed(tree.child(captured, "type")) || value);
      return inner(captured, value);
    }
    case "case_class_pattern":
      return tree.children(pattern, "pattern").forEach((part, i) =>
        inner(part, () => exprs.custom(operations.extracted, [x.value(type), x.value(value)], i))
      );
    case "infix_pattern":
      x.skip(tree.child(pattern, "operator"));
      inner(tree.child(pattern, "left"), () => exprs.part(x.value(value), 0));
      return inner(tree.child(pattern, "right"), value);
    case "tuple_pattern":
      return tree.children(pattern).forEach((part, i) => inner(part, () => exprs.part(x.value(value), i)));
    case "identifiers":
    case "alternative_pattern":
    case "repeat_pattern":
      return tree.children(pattern).forEach((part) => inner(part, value));
  }
}
