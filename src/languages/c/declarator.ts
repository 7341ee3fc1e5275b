// A declarator wraps a name in pointers, arrays and parameter lists, and is read from the inside out.

import type { Node, Tree } from "../../facts/tree.ts";

export interface Declarator {
  /** All of it, with any initializer. */
  readonly node: Node;
  /** What it declares; none for a parameter without a name. */
  readonly name: Node;
  /** The node that holds the parameters, when it declares a function and not a pointer to one. */
  readonly signature: Node;
  /** Whether a pointer, reference or array lies between the type and the name. */
  readonly indirect: boolean;
  /** Whether it has parameters anywhere, as a pointer to a function does. */
  readonly callable: boolean;
  readonly value: Node;
}

/** Takes a declarator apart. */
export function declaratorOf(tree: Tree, node: Node): Declarator {
  let [name, signature, value] = [node, 0, 0];
  let [indirect, callable] = [false, false];
  for (let type; (type = tree.type(name)).endsWith("_declarator") && type !== "structured_binding_declarator";) {
    let inner = tree.child(name, "declarator");
    if (type === "init_declarator") value = tree.child(name, "value");
    else if (type.endsWith("function_declarator")) [signature, callable] = [name, true];
    else {
      if (/pointer|array|reference/.test(type)) [signature, indirect] = [0, true];
      inner ||= tree.children(name).find((child) =>
        /declarator$|identifier$|_name$/.test(tree.type(child)) &&
        tree.fieldName(child) !== "size"
      ) ?? 0;
    }
    name = inner;
  }
  return { node, name, signature, indirect, callable, value };
}

/** Whether a declaration has a specifier such as `static`. */
export function hasSpecifier(tree: Tree, declaration: Node, word: string): boolean {
  for (let child = declaration + 1; child < tree.after(declaration); child = tree.after(child)) {
    if (tree.end(child) - tree.start(child) === word.length && tree.source.startsWith(word, tree.start(child))) {
      return true;
    }
  }
  return false;
}
