// Builds a file's literals from its nodes, each node once.

import { partitionPoint } from "../../base/order.ts";
import type { Lines } from "../../base/text.ts";
import type { Binding, Scope } from "../builders.ts";
import { type Expr, Op, UNKNOWN } from "../expr.ts";
import type { Extent } from "../extent.ts";
import type { Extractor } from "../extractor.ts";
import type { Node, Tree } from "../tree.ts";
import type { CallForm } from "./forms.ts";
import { type CallLiteral, HOLE, type Literal, type LiteralId, type WrittenCall } from "./model.ts";
import type { FormsReader } from "./reader.ts";

/** Past these, a value is unknown. A rule reads only the first few levels, and no key is this long. */
const MOST = { depth: 12, members: 400, text: 400, written: 120 } as const;

/** For the name that declares a loop's variable: the list that the loop goes over. */
export type Iterated = (tree: Tree, name: Node) => { list: Node; part?: number | string } | undefined;

export class LiteralTable {
  readonly rows: Literal[] = [];
  /** Each kept call by its node. */
  readonly calls = new Map<Node, LiteralId>();
  readonly #x: Extractor;
  readonly #reader: FormsReader;
  readonly #lines: Lines;
  readonly #extents: readonly Extent[];
  readonly #iterated: Iterated | undefined;
  readonly #ids = new Map<Node, LiteralId>();
  readonly #functions = new Map<Scope, LiteralId>();
  readonly #ordinals = new Map<string, number>();

  /** The references of `x` must be in order of node, and its definitions numbered. */
  constructor(x: Extractor, reader: FormsReader, lines: Lines, extents: readonly Extent[], iterated?: Iterated) {
    this.#iterated = iterated;
    this.#x = x;
    this.#reader = reader;
    this.#lines = lines;
    this.#extents = extents;
  }

  #place(offset: number): { offset: number; line: number } {
    return { offset, line: this.#lines.lineAt(offset) };
  }

  #ordinal(name: string): number {
    const ordinal = this.#ordinals.get(name) ?? 0;
    this.#ordinals.set(name, ordinal + 1);
    return ordinal;
  }

  /** The literal that a node stands for. */
  add(written: Node, depth = 0): LiteralId {
    const node = this.#reader.unwrap(written);
    let id = this.#ids.get(node);
    if (id !== undefined) return id;
    if (!node || depth > MOST.depth) return 0;
    this.#ids.set(node, 0);
    this.#ids.set(node, id = this.#read(node, depth + 1));
    return id;
  }

  #read(node: Node, depth: number): LiteralId {
    const x = this.#x;
    const form = this.#reader.form(node);
    const place = this.#place(x.tree.start(node));
    if (form?.is === "call") return this.addCall(node, form, depth);
    if (form?.is === "collection") return this.#collection(node, form.members, depth);
    if (form?.is === "text") {
      const parts = form.parts.slice(0, MOST.members).map((part) =>
        typeof part !== "string" ? this.add(part, depth) : part.length > MOST.text ? 0 : part.replaceAll(HOLE, "")
      );
      const symbol = x.tree.source[place.offset] === ":" || undefined;
      return this.rows.push({ is: "text", ...place, parts, symbol });
    }
    const scope = x.scopeAt(node);
    if (scope.node === node && scope.kind === "function") return this.#function(scope);
    const { member, name } = x.rule(node);
    const short = x.tree.end(node) - place.offset <= MOST.written;
    const written = short ? x.tree.text(node) : "";
    const binding = name ? x.bindingOf(written, node) : undefined;
    const loop = binding?.node ? this.#iterated?.(x.tree, binding.node) : undefined;
    // In Ruby a bare name that is no variable is a call.
    if (name && (!binding || binding.def) && x.exprs.op(x.value(node)) === Op.Call) return this.addCall(node);
    return this.rows.push({
      is: "name",
      ...place,
      written,
      expr: x.value(node),
      branches: form?.is === "conditional" ? form.branches.map((branch) => this.add(branch, depth)) : undefined,
      among: loop && this.add(loop.list, depth),
      part: loop?.part,
      owner: member && this.add(x.tree.child(node, member[0]), depth),
      ...(binding?.node && !binding.def ? this.#variable(binding, node, depth) : {}),
    });
  }

  #function(scope: Scope): LiteralId {
    if (this.#functions.has(scope)) return this.#functions.get(scope)!;
    const from = scope.def.index;
    const definition = scope === scope.def.scope ? from : -1;
    const place = this.#place(this.#x.tree.start(scope.node));
    const id = this.rows.push({ is: "function", ...place, ordinal: this.#ordinal(""), definition, from });
    this.#functions.set(scope, id);
    return id;
  }

  #variable(binding: Binding, use: Node, depth: number): { value?: LiteralId; parameter?: [LiteralId, number] } {
    const write = this.#reader.lastWrite(binding, use);
    const { home } = this.#x.scopeAt(binding.node);
    const given = this.#reader.assigned(write);
    const position = home === home.def.scope
      ? home.def.parameters.findIndex(({ name }) => name.replace("$", "") === binding.name.replace("$", ""))
      : given
      ? -1
      : [...home.bindings?.keys() ?? []].indexOf(binding.name);
    if (write === binding.node && position >= 0) {
      return { parameter: [this.#function(home), position], value: given && this.add(given.value, depth) };
    }
    if (!given) return {};
    const value = this.add(given.value, depth);
    if (!/^[+.]/.test(given.operator) || depth > MOST.depth) return { value };
    const parts = [this.#variable(binding, write, depth + 1).value ?? 0, value];
    return { value: this.rows.push({ is: "text", ...this.#place(this.#x.tree.start(write)), parts }) };
  }

  #key(node: Node, depth: number): LiteralId {
    const { tree } = this.#x;
    const key = this.#reader.unwrap(node);
    if (key !== node || tree.after(key) > key + 1 || this.#reader.form(key)) return this.add(key, depth);
    return this.rows.push({ is: "text", ...this.#place(tree.start(key)), parts: [tree.text(key)] });
  }

  #collection(node: Node, members: readonly Node[], depth: number): LiteralId {
    const items: LiteralId[] = [];
    const entries: [LiteralId, LiteralId][] = [];
    for (const member of members.slice(0, MOST.members)) {
      const form = this.#reader.form(this.#reader.unwrap(member));
      if (form?.is !== "pair") items.push(this.add(member, depth));
      else entries.push([this.#key(form.key, depth), this.add(form.value, depth)]);
    }
    return this.rows.push({ is: "collection", ...this.#place(this.#x.tree.start(node)), items, entries });
  }

  #referenceAt(name: Node): Expr {
    const { references } = this.#x;
    const reference = references[partitionPoint(references.length, (at) => references[at].name < name)];
    return reference?.name === name ? this.#x.value(reference.value) : UNKNOWN;
  }

  /** The definition that an annotation stands before or in, and whether it is on one of its parameters. */
  #annotated(node: Node): Pick<CallLiteral, "from" | "annotates"> {
    const offset = this.#x.tree.start(node);
    const extents = this.#extents;
    const next = partitionPoint(extents.length, (at) => extents[at].start <= offset);
    if (extents[next]?.leadStart <= offset) return { from: next, annotates: "definition" };
    const from = this.#x.scopeAt(node).def.index;
    return { from, annotates: offset < extents[from].nameStart ? "definition" : "parameter" };
  }

  /** Adds a call. One with no form is a bare name that calls, as in Ruby. */
  addCall(node: Node, form: CallForm = { is: "call", callee: node, args: [] }, depth = 0): LiteralId {
    if (this.calls.has(node)) return this.calls.get(node)!;
    const x = this.#x;
    const callee = this.#reader.callee(node, form);
    const short = x.tree.end(callee.name) - x.tree.start(callee.name) <= MOST.written;
    const name = form.name ?? (short ? x.tree.text(callee.name).replace(/^.*[\\.]/s, "") : "");
    const id = this.rows.push({
      is: "call",
      ...this.#place(x.tree.start(callee.name || node)),
      name,
      ordinal: this.#ordinal(name),
      callee: this.#referenceAt(callee.name),
      expr: form.annotation ? UNKNOWN : x.value(node),
      receiver: this.add(callee.receiver, depth),
      args: form.args.length > 0 ? this.#collection(node, form.args, depth) : 0,
      typeArguments: callee.typeArguments.map((type) => x.value(type)),
      from: x.scopeAt(node).def.index,
      parent: 0,
      ...(form.annotation ? this.#annotated(node) : {}),
    });
    this.calls.set(node, id);
    this.#ids.set(node, id);
    return id;
  }

  addWritten({ name, offset, args, options = {} }: WrittenCall): void {
    const place = this.#place(offset);
    const add = (given: string | (() => Expr)) =>
      this.rows.push(
        typeof given === "string"
          ? { is: "text", ...place, parts: [given] }
          : { is: "name", ...place, written: "", expr: given() },
      );
    const entries = Object.entries(options).map(([key, value]) => [add(key), add(value)] as const);
    const from = this.#extents.findLastIndex(({ leadStart, end }) => leadStart <= offset && offset < end);
    this.rows.push({
      is: "call",
      ...place,
      name,
      ordinal: this.#ordinal(name),
      callee: UNKNOWN,
      expr: UNKNOWN,
      receiver: 0,
      args: this.rows.push({ is: "collection", ...place, items: args.map(add), entries }),
      typeArguments: [],
      from: Math.max(from, 0),
      parent: 0,
    });
  }
}
