// Reads the form of a node, and finds the node that gives a variable its value.

import { append, remember } from "../../base/collections.ts";
import type { Binding } from "../builders.ts";
import type { Extractor } from "../extractor.ts";
import { byType, type Node, type Tree } from "../tree.ts";
import type { CallForm, Form, FormReader, Forms } from "./forms.ts";

/** A call with its callee taken apart. */
export interface WrittenCallee {
  readonly name: Node;
  readonly receiver: Node;
  readonly typeArguments: readonly Node[];
}

const READERS = new Map<Forms, (tree: Tree) => readonly (FormReader | undefined)[]>();
const isTypeArguments = byType((type) => /^type_argument(?:s|_list)$/.test(type));
const isAssigning = byType((type) => /^[:+.]?=$/.test(type));

export class FormsReader {
  readonly #x: Extractor;
  /** By node type. */
  readonly #readers: readonly (FormReader | undefined)[];
  /** A node is read again for each call around it and each name that leads to it. */
  readonly #known = new Map<Node, Form | undefined>();
  #writes: Map<string, Node[]> | undefined;

  constructor(x: Extractor, forms: Forms) {
    this.#x = x;
    this.#readers = remember(
      READERS,
      forms,
      () => byType((type) => Object.hasOwn(forms, type) ? forms[type] : undefined),
    )(x.tree);
  }

  /** The language's own reading, or else what its syntax tables say. */
  form(node: Node): Form | undefined {
    const read = this.#readers[this.#x.tree.columns.types[node]];
    const { call, methodCall, wrapper } = this.#x.rule(node);
    if (!read && !call && !methodCall && wrapper === undefined) return undefined;
    let form = this.#known.get(node);
    if (!form) this.#known.set(node, form = read ? read(this.#x.tree, node) : this.#usualForm(node));
    return form;
  }

  #usualForm(node: Node): Form | undefined {
    const { tree } = this.#x;
    const { call, methodCall, wrapper } = this.#x.rule(node);
    if (call) return { is: "call", callee: tree.child(node, call[0]), args: tree.children(tree.child(node, call[1])) };
    if (methodCall) {
      const [receiver, callee, list] = methodCall.map((child) => tree.child(node, child));
      return { is: "call", callee, receiver, args: tree.children(list) };
    }
    return wrapper === undefined ? undefined : { is: "inner", node: tree.child(node, wrapper) };
  }

  /** The node without the parentheses, casts and the like around it. */
  unwrap(node: Node): Node {
    for (let form = this.form(node); form?.is === "inner"; form = this.form(node)) node = form.node;
    return node;
  }

  #typeArgumentsAfter(before: Node, call: Node): Node {
    const { tree } = this.#x;
    const lists = isTypeArguments(tree);
    for (let next = tree.next(before), left = 2; left > 0; next = tree.next(next), left--) {
      if (lists[tree.columns.types[next]] && tree.contains(call, next)) return next;
    }
    return 0;
  }

  callee(node: Node, form: CallForm): WrittenCallee {
    const x = this.#x;
    const callee = this.unwrap(form.callee);
    const { member } = x.rule(callee);
    const name = member ? this.unwrap(x.tree.child(callee, member[1])) : callee;
    // Type arguments follow the name, or the whole callee.
    const list = this.#typeArgumentsAfter(name, node) || this.#typeArgumentsAfter(callee, node) ||
      this.#typeArgumentsAfter(form.callee, node);
    return {
      name,
      receiver: form.receiver || (member ? x.tree.child(callee, member[0]) : 0),
      typeArguments: form.typeArguments ?? x.tree.children(list),
    };
  }

  /** The call that has this node as its name. */
  callNamedBy(name: Node): Node {
    const { tree } = this.#x;
    for (let node = tree.parent(name), up = 0; node && up < 4; node = tree.parent(node), up++) {
      const form = this.form(node);
      if (form?.is === "call") return this.callee(node, form).name === name ? node : 0;
    }
    return 0;
  }

  /** The call that has this node as an argument. */
  callTaking(argument: Node): Node {
    const { tree } = this.#x;
    for (let node = tree.parent(argument), up = 0; node && up < 4; node = tree.parent(node), up++) {
      const form = this.form(node);
      if (form?.is === "call") return form.args.some((given) => this.unwrap(given) === argument) ? node : 0;
    }
    return 0;
  }

  /** What follows the `=` after a name, which may end a longer target such as `self.url`, or start a list of them. */
  assigned(name: Node): { operator: string; value: Node } | undefined {
    const { tree } = this.#x;
    const assigns = isAssigning(tree);
    for (let node = name, up = 0; node && up < 3; node = tree.parent(node), up++) {
      for (let next = tree.next(node); next; next = tree.next(next)) {
        const operator = tree.type(next);
        if (operator === ",") break;
        if (!assigns[tree.columns.types[next]]) continue;
        while (next && !tree.isNamed(next)) next = tree.next(next);
        return { operator, value: next };
      }
      const parent = tree.parent(node);
      const form = this.form(parent);
      if (form?.is === "pair" && form.key === node) return { operator: "=", value: form.value };
      const alone = tree.start(parent) === tree.start(node) || tree.end(parent) === tree.end(node);
      if (!alone || tree.type(tree.previous(node)) === ",") return undefined;
    }
    return undefined;
  }

  /** The name in the last assignment to a variable that ends before a node, or else in its declaration. */
  lastWrite(binding: Binding, before: Node): Node {
    const x = this.#x;
    if (!this.#writes) {
      this.#writes = new Map();
      for (const { name, role, value } of x.references) {
        if (role === "write" && value === name) append(this.#writes, x.tree.text(name), name);
      }
    }
    const { tree } = x;
    const writes = [binding.node, ...this.#writes.get(binding.name) ?? []].filter((name) =>
      name === binding.node || (name < before && name > binding.node &&
        !tree.contains(this.assigned(name)?.value ?? 0, before) && x.bindingOf(binding.name, name) === binding)
    );
    // One in a branch that the node is not in may not have run, so it counts only when no other gives a value.
    const certain = writes.findLast((name) => {
      const value = this.assigned(name)?.value;
      return value && x.rule(value).literal !== "null" && tree.contains(x.scopeAt(name).node, before);
    });
    return certain ?? writes[writes.length - 1];
  }
}
