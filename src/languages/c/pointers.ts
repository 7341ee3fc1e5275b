// Functions that are stored in the fields of a record: by assignment, by designator or by position.

import { type Expr, UNKNOWN } from "../../facts/expr.ts";
import type { Extractor } from "../../facts/extractor.ts";
import type { Node } from "../../facts/tree.ts";
import { storeInField } from "../common/implicit.ts";
import { nodesIn } from "../common/nodes.ts";
import type { Declarers } from "../language.ts";
import { defineOperations } from "../operations.ts";
import { found, NOTHING, type Value } from "../rules.ts";
import type { Flavor } from "./flavor.ts";
import { filledBy } from "./values.ts";

const operations = defineOperations("c.pointers", {
  field(r, [record]: [Value], position: number) {
    const type = r.typeOf(record);
    const fields = type.is === "instance"
      ? r.project.allChildren(type.type).filter(({ kind }) => kind === "field")
      : [];
    return found(fields.slice(position, position + 1), "type") ?? NOTHING;
  },
});

/** The name in `f`, `&f` or `(type) f`, unless it is spelled as a constant. */
function functionAt({ tree }: Extractor, node: Node): Node {
  while (/^(?:pointer|cast)_expression$/.test(tree.type(node))) node = tree.child(node, -1);
  return tree.type(node) === "identifier" && /[a-z]/.test(tree.text(node)) ? node : 0;
}

/** The record that a list fills by position. Unknown for an array's own list, and for one nested in a record's. */
function recordOf(x: Extractor, flavor: Flavor, list: Node): Expr {
  const { tree } = x;
  let depth = 0;
  let parent = tree.parent(list);
  for (; tree.type(parent) === "initializer_list"; parent = tree.parent(parent)) depth++;
  const dimensions = nodesIn(tree, tree.child(parent, "declarator"), "array_declarator").length;
  return depth === dimensions ? filledBy(x, flavor, list) : UNKNOWN;
}

export function functionPointers(flavor: Flavor): Declarers {
  return {
    assignment_expression(x, node) {
      const target = x.tree.child(node, "left");
      if (x.rule(target).member) storeInField(x, functionAt(x, x.tree.child(node, "right")), target);
    },
    initializer_list(x, node) {
      const { tree } = x;
      let counted = true;
      tree.children(node).forEach((item, position) => {
        if (tree.type(item) === "initializer_pair") {
          counted = false;
          storeInField(x, functionAt(x, tree.child(item, "value")), tree.children(item, "designator").at(-1) ?? 0);
        } else if (tree.type(item) === "call_expression") {
          // A macro may stand for any number of items.
          counted = false;
        } else if (counted) {
          const field = () => x.exprs.custom(operations.field, [recordOf(x, flavor, node)], position);
          storeInField(x, functionAt(x, item), field);
        }
      });
    },
  };
}
