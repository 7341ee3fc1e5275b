// What a language's handlers record while a file is walked: definitions, variables, aliases and references.

import { Flag, isCallable, isType, type Role, ROLES } from "../base/model.ts";
import { assertFits, bitsFor } from "./bits.ts";
import {
  AliasFlag,
  type Assignment,
  type Binding,
  type DefinitionBuilder,
  type DefinitionSpec,
  type Lazy,
  Scope,
  WILDCARD,
} from "./builders.ts";
import type { NodeRule } from "./tables.ts";
import { type Node, ROOT, type Tree } from "./tree.ts";
import type { WrittenCall } from "./literals/model.ts";

/** A use of a name. */
export interface Reference {
  /** The node of the name, which gives its position. */
  readonly name: Node;
  readonly role: Role;
  readonly value: Lazy;
  /** A call's arguments: their list's node, or each of them. */
  readonly args: Node | readonly Node[];
  readonly from: DefinitionBuilder;
  /** Where the name is, when it lies inside a token that the grammar leaves whole, such as a macro's body. */
  readonly offset?: number;
}

export interface Alias {
  readonly scope: DefinitionBuilder;
  readonly name: string;
  readonly value: Lazy;
  readonly flags: number;
}

export interface BindOptions {
  /** The value that its declared type gives it. */
  type?: Lazy;
  /** Its first value. */
  value?: Lazy;
  /** It can be seen only after this node, as when `let x = x.next()` shadows. By default, in all its scope. */
  after?: Node;
  /** By default, the innermost. */
  scope?: Scope;
}

const MAX_NAME = 300;
const MARKS = [undefined, "skip", ...ROLES] as const;
/** The bit of a node at which a scope opens. */
export const OPENS = 1 << bitsFor(MARKS);
assertFits("a node's mark", bitsFor(MARKS) + 1, 8);

/** Whether it is a type, an extension or an out-of-line method. */
export function holdsMembers({ kind, spec }: DefinitionBuilder): boolean {
  return isType(kind) || kind === "ext" || spec.owner !== undefined;
}

export abstract class DefinitionCollector {
  readonly tree: Tree;
  /** The file's text before `Language.prepare`. */
  readonly original: string;
  readonly defs: DefinitionBuilder[] = [];
  readonly references: Reference[] = [];
  readonly aliases: Alias[] = [];
  /** The variables of functions and blocks. */
  readonly variables: Binding[] = [];
  /** Calls for frameworks' rules, from a language that has no syntax tree to read them from. */
  readonly writtenCalls: WrittenCall[] = [];
  /** See `Unit.keys`. */
  readonly keys: number[] = [];
  readonly module: DefinitionBuilder;
  /** The innermost scope at the node being visited. */
  scope: Scope;
  /** The node that the walk is at. */
  protected visiting: Node = ROOT;
  /** Each visited node's place in `scopes`, which gains an entry whenever the scope changes. */
  readonly #scopeOf: Int32Array;
  readonly #scopes: (Scope | undefined)[] = [undefined];
  /** Scopes that open when the walk reaches their node. */
  protected readonly opening = new Map<Node, Scope>();
  /** By node: a place in MARKS, and the OPENS bit. */
  protected readonly marks: Uint8Array;
  protected readonly callArguments = new Map<Node, Node | readonly Node[]>();
  protected readonly deferred: (() => void)[] = [];
  protected readonly aliased = new Set<DefinitionBuilder>();
  protected readonly flattened = new Set<Node>();
  protected readonly assigned: { name: Node; assignment: Assignment }[] = [];

  constructor(tree: Tree, original: string) {
    this.tree = tree;
    this.original = original;
    const { size } = tree.columns;
    this.#scopeOf = new Int32Array(size);
    this.marks = new Uint8Array(size);
    this.scope = new Scope(undefined, "container", ROOT);
    const span = { start: 0, end: original.length };
    this.module = this.#def({ kind: "module", name: "", node: ROOT, span }, "", undefined, this.scope);
  }

  /** What the language says about a node's type. */
  abstract rule(node: Node): NodeRule<unknown, unknown>;

  /** The innermost scope at a node that the walk has passed. */
  scopeAt(node: Node): Scope {
    while (node && this.#scopeOf[node] === 0) node = this.tree.parent(node);
    return this.#scopes[this.#scopeOf[node]] ?? this.module.scope;
  }

  /** Notes that a node lies in the current scope. */
  protected place(node: Node): void {
    const scopes = this.#scopes;
    if (scopes[scopes.length - 1] !== this.scope) scopes.push(this.scope);
    this.#scopeOf[node] = scopes.length - 1;
  }

  protected roleAt(node: Node): Role | "skip" | undefined {
    return MARKS[this.marks[node] & ~OPENS];
  }

  protected setRole(node: Node, role: Role | "skip"): void {
    this.marks[node] = this.marks[node] & OPENS | MARKS.indexOf(role);
  }

  /** The nearest type or extension around a node, or an out-of-line method, which knows its type. */
  typeAround(node: Node): DefinitionBuilder | undefined {
    let def: DefinitionBuilder | undefined = this.scopeAt(node).def;
    while (def && !holdsMembers(def)) def = def.parent;
    return def;
  }

  #def(spec: DefinitionSpec, name: string, parent: DefinitionBuilder | undefined, scope: Scope): DefinitionBuilder {
    const def: DefinitionBuilder = {
      index: this.defs.length,
      spec,
      name,
      kind: spec.kind,
      parent,
      scope,
      flags: spec.flags ?? 0,
      type: spec.type ?? 0,
      values: [],
      bases: spec.bases ?? [],
      parameters: spec.parameters ?? [],
      cx: 1,
      ccx: 0,
      nest: 0,
    };
    this.defs.push(scope.def = def);
    return def;
  }

  /**
   * Adds a definition. When its node is the one being visited, `scope` is the scope inside it from here on, so bind
   * its parameters next; for a node further in, bind them with `scope: def.scope`.
   */
  define(spec: DefinitionSpec): DefinitionBuilder {
    const { kind, node } = spec;
    const nameNode = typeof spec.name === "string" ? 0 : spec.name;
    const name = (typeof spec.name === "string" ? spec.name : this.tree.text(nameNode)).slice(0, MAX_NAME) ||
      "(unnamed)";
    this.skip(nameNode);
    const home = spec.parent?.scope ?? this.scope;
    const inner = isCallable(kind) || kind === "test"
      ? "function"
      : kind === "var" || kind === "field"
      ? "block"
      : "container";
    const outer = spec.parent && this.tree.contains(home.node, node) && node > this.visiting ? home : this.scope;
    const def = this.#def(spec, name, home.def, new Scope(outer, inner, node));
    if (home.home.kind === "function") def.flags |= Flag.Local;
    def.flags |= home.def.flags & (Flag.Test | Flag.Local);
    if (!spec.unbound && !spec.owner && kind !== "test" && kind !== "sec") {
      home.add({ name, node: nameNode, from: 0, def, assignments: [] });
    }
    if (node === this.visiting) this.scope = def.scope;
    else if (node > this.visiting) {
      this.opening.set(node, def.scope);
      this.marks[node] |= OPENS;
    }
    return def;
  }

  /** Opens a scope for the node being visited, beyond those that the syntax tables open. */
  open(kind: "function" | "block"): Scope {
    return this.scope = new Scope(this.scope, kind, this.visiting);
  }

  /** Declares a variable or parameter by its name's node, or a name such as `it` that is written nowhere. */
  bind(name: Node | string, { type, value, after, scope = this.scope }: BindOptions = {}): Binding {
    const node = typeof name === "string" ? 0 : name;
    this.skip(node);
    const binding = scope.add({
      name: typeof name === "string" ? name : this.tree.text(name),
      node,
      from: after ? this.tree.end(after) : 0,
      declared: type ? { node, value: type } : undefined,
      assignments: value ? [{ node: 0, value }] : [],
    });
    if (node) this.variables.push(binding);
    return binding;
  }

  /** Notes that the node being visited gives a value to the variable that `name` means, wherever that is declared. */
  assign(name: Node, value: Lazy): void {
    this.assigned.push({ name, assignment: { node: this.visiting, value } });
  }

  /** Notes that a variable has a type within a node, as after `instanceof`. */
  narrow(name: Node, type: Lazy, within: Node): void {
    const binding = within && this.rule(name).name ? this.bindingOf(this.tree.text(name), name) : undefined;
    if (binding && !binding.def) (binding.narrowings ??= []).push({ node: within, value: type });
  }

  /** Notes a value that the innermost function or closure returns. */
  returns(value: Lazy): void {
    const { home } = this.scope;
    if (home.kind !== "function" || !value) return;
    (home === home.def.scope ? home.def.values : home.results ??= []).push(value);
  }

  /** Makes a name stand for something defined elsewhere: an import, a re-export, WILDCARD or MODULE_VALUE. */
  alias(name: string, value: Lazy, flags: number = AliasFlag.Inside, scope: Scope = this.scope): void {
    if (scope.home.kind === "function" && flags & AliasFlag.Inside && name !== WILDCARD) {
      scope.add({ name, node: 0, from: 0, imported: true, declared: { node: 0, value }, assignments: [] });
    } else {
      const inside = scope.home.kind === "function" ? flags & ~AliasFlag.Exported : flags;
      this.aliased.add(scope.home.def);
      this.aliases.push({ scope: scope.home.def, name, value, flags: name === WILDCARD ? inside : flags });
    }
  }

  /** Runs an action after the walk and `finish`, when every other definition is known. */
  later(action: () => void): void {
    this.deferred.push(action);
  }

  /** Keeps a block that the walk has yet to reach from opening a scope, as with a namespace's body. */
  flatten(block: Node): void {
    this.flattened.add(block);
  }

  /** Makes the walk skip a node and everything in it. */
  skip(node: Node): void {
    if (node) this.setRole(node, "skip");
  }

  /** Gives the name or member access at `node`, which the walk has yet to reach, a role other than `read`. */
  mark(node: Node, role: Role, args: Node | readonly Node[] = 0): void {
    while (node && this.rule(node).wrapper !== undefined) node = this.tree.child(node, this.rule(node).wrapper!);
    if (!node || this.roleAt(node)) return;
    this.setRole(node, role);
    if (args) this.callArguments.set(node, args);
  }

  /** Adds a reference that the tables cannot describe. For a call, `value` is the callee. */
  refer(name: Node, role: Role, value: Lazy, args: Node | readonly Node[] = 0): void {
    if (name) this.references.push({ name, role, value, args, from: this.scope.def });
  }

  /** The binding that a name has at a node. Those of containers count only with `anywhere`. */
  bindingOf(name: string, at: Node, anywhere = false): Binding | undefined {
    const offset = this.tree.start(at);
    for (let scope: Scope | undefined = this.scopeAt(at); scope; scope = scope.outer) {
      if (!scope.bindings || (!anywhere && scope.kind === "container" && !scope.hasVariables)) continue;
      const binding = scope.own(name, offset);
      if (binding && (anywhere || !binding.def || scope.kind !== "container")) return binding;
    }
    return undefined;
  }
}
