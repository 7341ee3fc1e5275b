// Reads the calls, strings and maps of a file that renders templates, in any language, while its tree is at hand.

import type { DefinitionBuilder } from "../../facts/builders.ts";
import type { Expr } from "../../facts/expr.ts";
import type { Extractor } from "../../facts/extractor.ts";
import type { CallForm } from "../../facts/literals/forms.ts";
import { HOLE } from "../../facts/literals/model.ts";
import type { FormsReader } from "../../facts/literals/reader.ts";
import { type Node, ROOT } from "../../facts/tree.ts";
import { pass } from "../../languages/template/context.ts";
import { type Later, Written } from "../../languages/template/markup.ts";

/** A name in a template's context, and its value. */
export type Entry = readonly [name: string, value: Later];

export interface FoundCall {
  readonly name: string;
  readonly node: Node;
  readonly receiver: Node;
  readonly args: readonly Node[];
}

/** Calls that add to a context: by a name and a value, or by a map. */
const PUT = /^(?:Set|addAttribute|addObject|addAllAttributes|put|with|update|setdefault|insert|assign|share)$/;
const PLACEHOLDER = /%[sdv]|\{\w*\}/g;
const MAX_DEPTH = 6;

export class Source {
  readonly x: Extractor;
  readonly reader: FormsReader;
  readonly #puts = new Map<Node, Entry[]>();

  constructor(x: Extractor, reader: FormsReader) {
    this.x = x;
    this.reader = reader;
  }

  callAt(node: Node): FoundCall | undefined {
    const form = this.reader.form(node);
    if (form?.is !== "call") return undefined;
    const { name, receiver } = this.reader.callee(node, form as CallForm);
    return { name: form.name ?? this.x.tree.text(name).replace(/^.*[\\.]/s, ""), node, receiver, args: form.args };
  }

  /** The calls and annotations of some names inside a node. */
  calls(names: RegExp, within: Node = ROOT): FoundCall[] {
    const { tree } = this.x;
    const calls = new Map<Node, FoundCall>();
    for (let node = within; node < tree.after(within); node++) {
      const short = tree.after(node) === node + 1 && tree.end(node) - tree.start(node) < 40;
      const call = short && names.test(tree.text(node)) ? this.callAt(this.reader.callNamedBy(node)) : undefined;
      if (call) calls.set(call.node, call);
    }
    return [...calls.values()];
  }

  /** What a node stands for: for a variable or a constant of this file, the node that it was given. */
  followed(written: Node): Node {
    const { x, reader } = this;
    const node = reader.unwrap(written);
    const binding = node && x.rule(node).name ? x.bindingOf(x.tree.text(node), node, true) : undefined;
    const value = binding?.node && reader.assigned(binding.def ? binding.node : reader.lastWrite(binding, node))?.value;
    return value ? reader.unwrap(value) : node;
  }

  /** A node's value, later. Some wrappers, such as Go's composite literals, say more than what they hold. */
  value(node: Node): Later {
    return () => this.x.value(node) || this.x.value(this.reader.unwrap(node));
  }

  /** A node's text, with a HOLE for each part that is not known. */
  text(written: Node | undefined, depth = 0): string | undefined {
    const form = written && depth < MAX_DEPTH ? this.reader.form(this.followed(written)) : undefined;
    if (form?.is !== "text") return undefined;
    return form.parts.map((part) => typeof part === "string" ? part : this.text(part, depth + 1) ?? HOLE).join("")
      .replace(PLACEHOLDER, HOLE);
  }

  /** The pairs among some members or arguments, as nodes. */
  pairs(members: readonly Node[]): [name: string, value: Node][] {
    return members.flatMap((member): [string, Node][] => {
      const form = this.reader.form(this.reader.unwrap(member));
      if (form?.is !== "pair") return [];
      const key = this.reader.unwrap(form.key);
      return [[this.reader.form(key)?.is === "text" ? this.text(key) ?? "" : this.x.tree.text(key), form.value]];
    });
  }

  /** The members of the map or list that a node stands for. */
  members(node: Node | undefined): readonly Node[] {
    const form = node ? this.reader.form(this.followed(node)) : undefined;
    return form?.is === "collection" ? form.members : [];
  }

  /** The names that some arguments give: named ones, the entries of maps, and the variables that `compact` names. */
  entries(args: readonly Node[], depth = 0): Entry[] {
    const { x } = this;
    const isContext = (name: string) => /^(?:context|locals|data|ctx|extra_context)$/.test(name) && depth === 0;
    return depth > MAX_DEPTH ? [] : args.flatMap((arg): Entry[] => {
      const [[name, value] = []] = this.pairs([arg]);
      if (name !== undefined) {
        return [...isContext(name) ? this.entries([value!], 1) : [], [name, this.value(value!)]];
      }
      const node = this.followed(x.rule(arg).spread ? x.tree.child(arg, 0) : arg);
      const call = this.callAt(node);
      if (call?.name === "compact") {
        return call.args.flatMap((each) => this.text(each) ?? []).map((
          name,
        ) => [name, () => x.lookup(`$${name}`, node)]);
      }
      // A function that is given a map, and whose result is the context, adds to that map.
      const merged = /^(?:dict|array_merge|merge)$/.test(call?.name ?? "")
        ? call?.args
        : call?.args.flatMap((each) => this.members(each));
      return this.entries(merged ?? this.members(node), depth + 1);
    });
  }

  /** What the code in a node puts into a context: `model.addAttribute("a", a)`, `context["a"] = a`. */
  puts(within: Node): Entry[] {
    const { x, reader } = this;
    const { tree } = x;
    if (this.#puts.has(within)) return this.#puts.get(within)!;
    const entries = this.calls(PUT, within).flatMap(({ name, args }): Entry[] => {
      const key = args.length === 2 ? this.text(args[0]) : undefined;
      // Spring names an attribute after its type, and so by convention is the variable.
      const named = name.startsWith("add") && args.length === 1 && x.rule(args[0]).name ? tree.text(args[0]) : key;
      return named ? [[named, this.value(args[args.length - 1])]] : this.entries(args);
    });
    for (let node = within; node < tree.after(within); node++) {
      if (!/^(?:subscript|index_expression)/.test(tree.type(node))) continue;
      const key = this.text(tree.child(node, -1));
      const value = key && reader.assigned(node)?.value;
      if (value) entries.push([key, this.value(value)]);
    }
    this.#puts.set(within, entries);
    return entries;
  }

  /** The function or method around a node. */
  functionAround(node: Node): DefinitionBuilder {
    return this.x.scopeAt(node).home.def;
  }

  record(entries: readonly Entry[]): Expr {
    const { exprs } = this.x;
    const byName = [...Map.groupBy(entries, ([name]) => name)].filter(([name]) => /^[@\w]+$/.test(name));
    return exprs.record(
      byName.map(([name, same]) => [
        name,
        same.length === 1 ? same[0][1]() : exprs.union(same.map(([, value]) => value())),
      ]),
    );
  }

  /** Notes that the code at a node names a file, and may not render it. */
  names(at: Node, file: string): void {
    this.x.writtenCalls.push({ name: Written.render, offset: this.x.tree.start(at), args: [file, "read"] });
  }

  /** Notes that the code at a node renders a template, with some names and with the members of some values. */
  renders(at: Node, template: string, entries: readonly Entry[] = [], values: readonly Later[] = []): void {
    this.x.writtenCalls.push({ name: Written.render, offset: this.x.tree.start(at), args: [template] });
    if (!template.includes(HOLE)) {
      pass(this.x, template, () => [
        this.record(entries),
        ...values.map((value) => value()),
      ]);
    }
  }
}
