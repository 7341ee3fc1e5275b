// Chooses which of a file's annotations, calls and constants are kept as literals.

import { append } from "../../base/collections.ts";
import { isCallable } from "../../base/model.ts";
import type { Lines } from "../../base/text.ts";
import type { DefinitionBuilder } from "../builders.ts";
import { Op } from "../expr.ts";
import type { Extent } from "../extent.ts";
import type { Extractor } from "../extractor.ts";
import { type Node, ROOT } from "../tree.ts";
import { type CallForm, type Forms, NO_FORMS } from "./forms.ts";
import type { CallLiteral, LiteralId, Literals, LiteralSelection } from "./model.ts";
import { FormsReader } from "./reader.ts";
import { type Iterated, LiteralTable } from "./table.ts";

/** A constant that is longer than this is no key, and no table of keys. */
const MOST_CONSTANT = { text: 300, collection: 4000 } as const;
const MOST_RETURNS = 8;
/** A quoted text that starts like a path. */
const PATH = /["'`](?:https?:\/|\/|api\/)/;
/** What follows the name of a call whose first argument is a path, or is named like one that is passed on. */
const PATH_ARGUMENT = /(?:<[^()\n]{1,200}>)?\(\s*(?:(?:[\w.!]+\s+\?\s+)?["'`]\/\w|(?:url|endpoint)[,)]|path, \{)/y;

class Collector {
  readonly table: LiteralTable;
  readonly values: Record<number, LiteralId[]> = {};
  readonly handovers: LiteralId[] = [];
  readonly #x: Extractor;
  readonly #reader: FormsReader;
  readonly #selection: LiteralSelection;
  readonly #returns = new Map<DefinitionBuilder, Node[]>();
  /** The calls that make a router, and the names of variables that seem to hold one. */
  readonly #routers = new Set<Node | string>();

  constructor(
    x: Extractor,
    syntax: LiteralSyntax | undefined,
    selection: LiteralSelection,
    lines: Lines,
    extents: readonly Extent[],
  ) {
    this.#x = x;
    this.#reader = new FormsReader(x, syntax?.forms ?? NO_FORMS);
    this.#selection = selection;
    this.table = new LiteralTable(x, this.#reader, lines, extents, syntax?.iterated);
  }

  #addCall(node: Node): LiteralId {
    return this.table.addCall(node, this.#reader.form(node) as CallForm);
  }

  /** Keeps every annotation, and notes what each function returns. */
  scan(): void {
    const x = this.#x;
    const { tree } = x;
    const { size, types } = tree.columns;
    const matters = x.nodeRules.map(({ decorator, flow }) => decorator || flow === "return");
    for (let node = ROOT; node < size; node++) {
      if (!matters[types[node]]) continue;
      const { decorator, flow } = x.rule(node);
      if (flow === "return" && tree.child(node, 0)) {
        const { home } = x.scopeAt(node);
        if (home === home.def.scope) append(this.#returns, home.def, tree.child(node, 0));
      }
      if (!decorator) continue;
      // A list of annotations holds them a level or two down.
      for (let inside = node; inside < tree.after(node); inside++) {
        const form = tree.isNamed(inside) ? this.#reader.form(inside) : undefined;
        if (form?.is !== "call" || !form.annotation) continue;
        this.#addCall(inside);
        inside = tree.after(inside) - 1;
      }
    }
  }

  calls(bareCalls: boolean): void {
    const x = this.#x;
    const { tree } = x;
    for (const { name, role, value, offset } of x.references) {
      // An import that is written as an expression can be given the form of a call.
      const imported = role === "import" ? this.#reader.form(name) : undefined;
      if (imported?.is === "call" && this.#selection.calls.test(imported.name ?? "")) this.#addCall(name);
      if (offset !== undefined || (role !== "call" && !(bareCalls && role === "read" && value === name))) continue;
      const text = tree.text(name);
      PATH_ARGUMENT.lastIndex = tree.end(name);
      const takesPath = this.#selection.pathCalls && PATH_ARGUMENT.test(tree.source);
      if (!takesPath && !this.#selection.calls.test(text)) continue;
      const node = role === "call" ? this.#reader.callNamedBy(name) : 0;
      if (!node) {
        if (bareCalls && x.exprs.op(x.value(name)) === Op.Call && !x.bindingOf(text, name)) this.table.addCall(name);
        continue;
      }
      const form = this.#reader.form(node) as CallForm;
      // A decorator's call is already kept, as an annotation.
      if (x.rule(tree.parent(node)).decorator) continue;
      this.#addCall(node);
      if (this.#selection.routers.test(text)) this.#routers.add(node);
      if (form.args[0] && /^["'`]\//.test(tree.source.substr(tree.start(form.args[0]), 2))) {
        this.#routers.add(tree.text(this.#reader.callee(node, form).receiver).slice(0, 40));
      }
    }
  }

  /** Keeps the calls that take a router, so that routes added by the callee get its prefix. */
  routerArguments(): void {
    const x = this.#x;
    if (this.#routers.size === 0) return;
    const named = [...x.variables, ...x.defs.map(({ name, spec }) => ({ name, node: spec.name }))];
    for (const { name, node } of named) {
      const value = typeof node === "number" && this.#reader.assigned(node)?.value;
      if (value && this.#routers.has(this.#reader.unwrap(value))) this.#routers.add(name);
    }
    const uses = x.references.filter(({ name, role, value }) =>
      role === "read" && value === name && this.#routers.has(x.tree.text(name))
    );
    const passed = [...uses.map(({ name }) => name), ...[...this.#routers].filter((node) => typeof node === "number")];
    for (const call of new Set(passed.map((node) => this.#reader.callTaking(node)))) {
      if (call) this.handovers.push(this.#addCall(call));
    }
  }

  /** Whether a value may be a key, a part of one, or a router. `anyText` accepts a text that is no path. */
  #matters(written: Node, anyText: boolean, depth = 0): boolean {
    const x = this.#x;
    const node = this.#reader.unwrap(written);
    if (this.table.calls.has(node)) return true;
    const form = this.#reader.form(node);
    const size = x.tree.end(node) - x.tree.start(node);
    if (form?.is === "collection") return size <= MOST_CONSTANT.collection && PATH.test(x.tree.text(node));
    if (form?.is === "call") {
      const { receiver } = this.#reader.callee(node, form);
      return (size <= MOST_CONSTANT.text && PATH.test(x.tree.text(node))) ||
        (depth < 4 && this.table.calls.size > 0 && receiver !== 0 && this.#matters(receiver, false, depth + 1)) ||
        (depth < 4 && this.handovers.length > 0 && form.args.some((given) => this.#matters(given, false, depth + 1)));
    }
    if (form?.is === "text") {
      const text = size <= MOST_CONSTANT.text ? x.tree.text(node) : "";
      const words = form.parts.some((part) => typeof part === "string" && /\s/.test(part));
      return !words && (anyText ? /["'`:]/ : /["'`][^]*\//).test(text);
    }
    const binding = depth < 4 && x.rule(node).name ? x.bindingOf(x.tree.text(node), node) : undefined;
    const value = binding?.node && !binding.def && this.#reader.assigned(binding.node)?.value;
    return value ? this.#matters(value, anyText, depth + 1) : false;
  }

  constants(tailValues: boolean): void {
    const x = this.#x;
    const annotated = new Set(this.table.rows.flatMap((row) => row.is === "call" && row.annotates ? row.from : []));
    for (const def of x.defs) {
      const { kind, spec, index } = def;
      const selected = this.#selection.variables.test(def.name);
      let nodes: Node[] = [];
      if (kind === "var" || kind === "field") {
        const name = typeof spec.name === "number" ? spec.name : x.tree.child(spec.node, 0);
        nodes = [this.#reader.assigned(name)?.value ?? 0];
      } else if (isCallable(kind) && spec.body) {
        const tail = tailValues ? x.tree.child(spec.body, -1) : this.#reader.form(spec.body) ? spec.body : 0;
        nodes = [...this.#returns.get(def) ?? [], tail].slice(-MOST_RETURNS);
      }
      const anyText = !isCallable(kind) || annotated.has(index);
      const given = nodes.filter((node) => node && x.rule(this.#reader.unwrap(node)).literal !== "null");
      if (!given.some((node) => selected || this.#matters(node, anyText))) continue;
      this.values[index] = given.map((node) => this.table.add(node));
    }
  }

  /** Gives each call the nearest one that has it as an argument or in its block. */
  nest(): void {
    const { tree } = this.#x;
    const { calls, rows } = this.table;
    const open: Node[] = [];
    for (const node of [...calls.keys()].sort((a, b) => a - b)) {
      while (open.length > 0 && !tree.contains(open[open.length - 1], node)) open.pop();
      const call = rows[calls.get(node)! - 1] as CallLiteral;
      // A call's receiver lies inside it too, but before its name.
      const parent = open.findLast((outer) => rows[calls.get(outer)! - 1].offset < call.offset);
      call.parent = calls.get(parent ?? 0) ?? 0;
      open.push(node);
    }
  }
}

/** How a language writes what frameworks read. */
export interface LiteralSyntax {
  readonly forms: Forms;
  readonly iterated?: Iterated;
  /** A bare name can be a call. */
  readonly bareCalls?: boolean;
  /** A function gives the value of its last expression. */
  readonly tailValues?: boolean;
}

/** What to keep of a file, and how to read it. */
export interface LiteralRequest {
  readonly syntax: LiteralSyntax | undefined;
  readonly selection: LiteralSelection;
}

/** The literals of a finished walk. Its references must be in order of node, and its definitions numbered. */
export function collectLiterals(
  x: Extractor,
  { syntax, selection }: LiteralRequest,
  lines: Lines,
  extents: readonly Extent[],
): Literals {
  const collector = new Collector(x, syntax, selection, lines, extents);
  if (syntax) {
    collector.scan();
    collector.calls(syntax.bareCalls === true);
    collector.routerArguments();
    collector.constants(syntax.tailValues === true);
    collector.nest();
  }
  for (const call of x.writtenCalls) collector.table.addWritten(call);
  return { rows: collector.table.rows, values: collector.values, handovers: collector.handovers };
}
