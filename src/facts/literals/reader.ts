// Reads the form of a node, and finds the node that gives a variable its value.

import { append } from "../../base/collections.ts";
import type { Binding } from "../builders.ts";
import type { Extractor } from "../extractor.ts";
import type { Node } from "../tree.ts";
import type { CallForm, Form, Forms } from "./forms.ts";

/** A call with its callee taken apart. */
export interface WrittenCallee {
  readonly name: Node;
  readonly receiver: Node;
  readonly typeArguments: readonly Node[];
}

const TYPE_ARGUMENTS = /^type_argument(?:s|_list)$/;

export class FormsReader {
  readonly #x: Extractor;
  readonly #forms: Forms;
  #writes: Map<string, Node[]> | undefined;

  constructor(x: Extractor, forms: Forms) {
    this.#x = x;
    this.#forms = forms;
  }

  /** The language's own reading, or else what its syntax tables say. */
  form(node: Node): Form | undefined {
    const { tree } = this.#x;
    const type = tree.type(node);
    if (Object.hasOwn(this.#forms, type)) return this.#forms[type](tree, node);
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

  callee(node: Node, form: CallForm): WrittenCallee {
    const x = this.#x;
    const callee = this.unwrap(form.callee);
    const { member } = x.rule(callee);
    const name = member ? this.unwrap(x.tree.child(callee, member[1])) : callee;
    // Type arguments follow the name, or the whole callee.
    const list = [name, callee, form.callee].flatMap((
      before,
    ) => [x.tree.next(before), x.tree.next(x.tree.next(before))])
      .find((next) => TYPE_ARGUMENTS.test(x.tree.type(next)) && x.tree.contains(node, next));
    return {
      name,
      receiver: form.receiver || (member ? x.tree.child(callee, member[0]) : 0),
      typeArguments: form.typeArguments ?? x.tree.children(list ?? 0),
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
    for (let node = name, up = 0; node && up < 3; node = tree.parent(node), up++) {
      for (let next = tree.next(node); next; next = tree.next(next)) {
        const operator = tree.type(next);
        if (operator === ",") break;
        if (!/^[:+.]?=$/.test(operator)) continue;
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
