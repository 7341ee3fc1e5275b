// Intraprocedural data flow between the variables of one function. It reads only the tree's shape and the language's
// syntax tables, and over-approximates: it may report a flow that cannot happen, and misses only aliases and the side
// effects of callees.

import { append } from "../base/collections.ts";
import { isCallable } from "../base/model.ts";
import { partitionPoint } from "../base/order.ts";
import type { Occurrence, Parsed } from "../ingest/parsed.ts";
import type { Node } from "../facts/tree.ts";

/** What an occurrence does. `store` sets a part of the variable, and `receiver` calls a method on it. */
export type Access =
  | "param"
  | "decl"
  | "assign"
  | "update"
  | "store"
  | "receiver"
  | "call"
  | "call-arg"
  | "return"
  | "read";

/** One occurrence of a variable. */
export interface Site {
  readonly node: Node;
  readonly name: string;
  readonly line: number;
  /** The node that declares it; 0 for a name from outside the function. */
  readonly variable: Node;
  readonly access: Access;
  /** The node whose variables give it its new value; 0 when it gets none from here. */
  readonly value: Node;
}

const OPERATOR = /^(?:[-+*/%&|^?.]{1,2}|<<|>>>?|&\^)=$/;
const GIVES = new Set(["=", ":=", "<-", "in", "of"]);
const BRANCHES = new Set(["if", "elif", "ternary", "loop", "switch", "logic"]);
const ARMS = new Set(["elif", "else", "case", "catch"]);

/** Whether it replaces the variable's whole value. */
export function defines({ access }: Site): boolean {
  return access === "param" || access === "decl" || access === "assign" || access === "update";
}

/** Whether it needs the variable's value so far. */
export function reads({ access }: Site): boolean {
  return access !== "param" && access !== "decl" && access !== "assign";
}

/** Whether the variable may hold something else afterwards. */
export function changes(site: Site): boolean {
  return defines(site) || site.value !== 0;
}

/** The variables of one definition. */
export class Dataflow {
  /** In source order. */
  readonly sites: readonly Site[];
  readonly #parsed: Parsed;
  readonly #root: Node;
  readonly #bodyStart: number;
  readonly #functions: ReadonlySet<Node>;
  readonly #byVariable = new Map<string, Site[]>();

  /** `definition` is a position in `parsed.definitions`. */
  constructor(parsed: Parsed, definition: number) {
    this.#parsed = parsed;
    this.#root = parsed.nodes[definition];
    this.#functions = new Set(parsed.nodes.filter((_, at) => isCallable(parsed.definitions[at].kind)));
    const { span, bodyStart } = parsed.definitions[definition];
    this.#bodyStart = definition === 0 ? 0 : bodyStart;
    const { tree } = parsed;
    const own = parsed.occurrences().filter(({ node, member, role }, at, all) =>
      !member && ["bind", "read", "write", "call"].includes(role) && all[at - 1]?.node !== node &&
      tree.start(node) >= span.start && tree.end(node) <= span.end
    );
    this.sites = own.map((occurrence) => this.#siteOf(occurrence));
    for (const site of this.sites) append(this.#byVariable, `${site.variable} ${site.name}`, site);
  }

  #flow(node: Node): string | undefined {
    return this.#parsed.syntax.flow?.[this.#parsed.tree.type(node)];
  }

  #is(table: "closures" | "blocks", node: Node): boolean {
    return this.#parsed.syntax[table]?.includes(this.#parsed.tree.type(node)) ?? false;
  }

  /** The nodes around one, innermost first, up to the definition. */
  *#around(node: Node): Generator<[child: Node, parent: Node]> {
    const { tree } = this.#parsed;
    for (let child = node; child > this.#root; child = tree.parent(child)) yield [child, tree.parent(child)];
  }

  /** What is assigned to the pattern around a name: what follows `=`, `in` and the like, or comes before `as`. */
  #assigned(name: Node): { value: Node; compound: boolean } {
    const { tree, syntax } = this.#parsed;
    const namedAfter = (node: Node): Node => node && !tree.isNamed(node) ? namedAfter(tree.next(node)) : node;
    for (const [child, parent] of this.#around(name)) {
      const loop = this.#flow(parent) === "loop";
      const assignment = syntax.assignments?.[tree.type(parent)];
      if (assignment && tree.child(parent, assignment[0]) === child) {
        const value = assignment[1] === undefined ? 0 : tree.child(parent, assignment[1]);
        const operator = tree.text(tree.next(child));
        return {
          value,
          compound: assignment[1] === undefined || OPERATOR.test(operator) || /^(?:\+\+|--)$/.test(operator),
        };
      }
      if (tree.find(parent, "++") || tree.find(parent, "--")) return { value: 0, compound: true };
      if (this.#is("closures", parent)) return { value: this.#receiverOf(parent), compound: false };
      // The `=` before a function's body gives its parameters nothing.
      if (this.#functions.has(parent)) break;
      const operator = tree.next(child);
      if (OPERATOR.test(tree.text(operator))) return { value: namedAfter(tree.next(operator)), compound: true };
      if (tree.text(tree.previous(child)) === "as") return { value: tree.child(parent, 0), compound: false };
      for (let next = tree.next(child); next; next = tree.next(next)) {
        const token = tree.isNamed(next) ? "" : tree.type(next);
        if (token === ";" || (token === "," && tree.fieldName(child) === "declarator")) break;
        if (GIVES.has(token) || (loop && token === ":")) {
          return { value: namedAfter(next), compound: false };
        }
        if (loop && tree.type(next) === "in") return { value: next, compound: false };
      }
      if (tree.fieldName(child) === "declarator" && tree.child(parent, "value")) {
        return { value: tree.child(parent, "value"), compound: false };
      }
      // A pattern of a case takes its value from what is switched on.
      if (this.#flow(parent) === "case" && child === tree.child(parent, 0)) {
        const subject = this.#around(parent).find(([, outer]) => this.#flow(outer) === "switch");
        return { value: subject ? tree.child(subject[1], 0) : 0, compound: false };
      }
      if (this.#flow(parent) || this.#is("blocks", parent)) break;
    }
    return { value: 0, compound: false };
  }

  /** What feeds the parameters of a closure: the receiver of the call that it is passed to, as in `items.map(…)`. */
  #receiverOf(closure: Node): Node {
    const { tree, syntax } = this.#parsed;
    for (const [child, parent] of this.#around(closure).take(3)) {
      const callee = (syntax.calls?.[tree.type(parent)] ?? syntax.methodCalls?.[tree.type(parent)])?.[0];
      if (tree.child(parent, "receiver")) return tree.child(parent, "receiver");
      if (callee !== undefined) return tree.child(parent, callee) === child ? 0 : tree.child(parent, callee);
    }
    return 0;
  }

  /** How a name that is not assigned is used, from the nearest construct around it that says. */
  #use(name: Node): { access: Access; value: Node } {
    const { tree, syntax } = this.#parsed;
    let leading = true;
    for (const [child, parent] of this.#around(name)) {
      const type = tree.type(parent);
      const args = syntax.calls?.[type]?.[1] ?? syntax.methodCalls?.[type]?.[2];
      if (args !== undefined && tree.child(parent, args) === child) return { access: "call-arg", value: 0 };
      if (args !== undefined && leading) {
        // A call whose result is thrown away is made for its effect, perhaps on the receiver.
        const outer = tree.parent(parent);
        const alone = tree.parent(child) === parent && !this.#flow(outer) &&
          (/statement|block|body/.test(tree.type(outer)) && !syntax.assignments?.[tree.type(outer)]);
        return { access: "receiver", value: alone ? tree.child(parent, args) : 0 };
      }
      const assignment = syntax.assignments?.[type];
      if (assignment && leading && tree.child(parent, assignment[0]) === child) {
        const value = assignment[1] === undefined ? parent : tree.child(parent, assignment[1]);
        // `[a, b] = pair` holds no member or element access that starts at the name.
        const part = tree.start(child) === tree.start(name) || tree.text(child).startsWith("*");
        return {
          access: part && tree.text(tree.next(name)) !== "," && tree.text(child) !== tree.text(name)
            ? "store"
            : "assign",
          value,
        };
      }
      if (this.#flow(parent) === "return") return { access: "return", value: 0 };
      if (assignment || this.#is("closures", parent) || this.#is("blocks", parent)) break;
      leading &&= child === tree.child(parent, 0);
    }
    return { access: "read", value: 0 };
  }

  #siteOf({ node, name, role, variable }: Occurrence): Site {
    const { tree, lines } = this.#parsed;
    const site = { node, name, variable, line: lines.lineAt(tree.start(node)) };
    if (role === "call") return { ...site, access: "call", value: 0 };
    if (role === "read") return { ...site, ...this.#use(node) };
    const { value, compound } = this.#assigned(node);
    const listed = this.#around(node).take(4).some(([child]) => tree.fieldName(child) === "parameters");
    const declared = listed || tree.start(node) < this.#bodyStart ? "param" : "decl";
    return { ...site, value, access: compound ? "update" : role === "bind" ? declared : "assign" };
  }

  /** Every occurrence of a site's variable. */
  sitesOf({ variable, name }: Site): readonly Site[] {
    return this.#byVariable.get(`${variable} ${name}`)!;
  }

  /** The innermost part of the function around a node that may be skipped. */
  #region(node: Node): Node {
    const { tree } = this.#parsed;
    for (const [child, parent] of this.#around(node)) {
      const flow = this.#flow(parent) ?? "";
      if (flow === "try" || (BRANCHES.has(flow) && child !== tree.child(parent, 0) && this.#isArm(child, parent))) {
        return child;
      }
      if (ARMS.has(flow) || this.#is("closures", parent)) return parent;
    }
    return this.#root;
  }

  #isArm(child: Node, parent: Node): boolean {
    const { tree } = this.#parsed;
    return child !== tree.child(parent, 0) && !["condition", "initializer", "left"].includes(tree.fieldName(child));
  }

  /** Whether two nodes lie in different arms of one `if`. */
  #exclusive(a: Node, b: Node): boolean {
    const { tree } = this.#parsed;
    const [arm, branch] = this.#around(a).find(([, parent]) => tree.contains(parent, b)) ?? [0, 0];
    return this.#flow(branch) === "if" && this.#isArm(arm, branch) && tree.fieldName(arm) !== "" &&
      this.#around(b).some(([child, parent]) => parent === branch && tree.fieldName(child) === "alternative");
  }

  /** Reaching definitions: the writes whose value can reach a read. */
  reaching(read: Site): Site[] {
    const { tree } = this.#parsed;
    const all = this.sitesOf(read).filter(changes);
    // A comprehension names its variable after it uses it.
    const done = (site: Site) =>
      site !== read && (site.node < read.node || site.node === site.variable) &&
      !(site.value && tree.contains(site.value, read.node));
    const found = new Set<Site>();
    let last: Site | undefined;
    for (const site of all.filter(done).reverse()) {
      if (this.#exclusive(site.node, read.node)) continue;
      found.add(site);
      if (defines(site) && tree.contains(this.#region(site.node), read.node)) {
        last = site;
        break;
      }
    }
    // A later write reaches the read through a loop's back edge, or may happen before a closure runs.
    for (const [, outer] of this.#around(read.node)) {
      if (last && tree.contains(outer, last.node)) break;
      const repeats = this.#flow(outer) === "loop" ? outer : this.#is("closures", outer) ? this.#root : 0;
      for (const site of repeats ? all : []) if (tree.contains(repeats, site.node)) found.add(site);
    }
    return [...found];
  }

  /** The reads of local variables that a change takes its value from. */
  inputs(change: Site): Site[] {
    const { tree } = this.#parsed;
    const [first, end] = [change.value, tree.after(change.value)]
      .map((node) => partitionPoint(this.sites.length, (at) => this.sites[at].node < node));
    const inside = this.sites.slice(first, end).filter((site) => site.variable !== 0 && reads(site));
    return reads(change) ? [change, ...inside] : inside;
  }
}
