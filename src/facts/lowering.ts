// What a file's nodes stand for, as expressions. It is asked after the walk, when every binding is known.

import { type CallShape, isType } from "../base/model.ts";
import type { Assignment, Binding, Lazy } from "./builders.ts";
import { type Expr, Exprs, Namespace, UNKNOWN } from "./expr.ts";
import { DefinitionCollector, holdsMembers } from "./collector.ts";
import type { Node, Tree } from "./tree.ts";
import { CAPS } from "./caps.ts";

/** How a language's names and calls are to be read. */
export interface LoweringOptions {
  /** Calls keep their arguments' values, for overloads and type inference. It costs time and space. */
  typedArguments?: boolean;
  /** A variable never hides a method of the same name. */
  separateCallables?: boolean;
}

const PENDING = -1;

export abstract class ExpressionLowering extends DefinitionCollector {
  readonly exprs: Exprs = new Exprs();
  readonly #options: LoweringOptions;
  /** Each node's expression plus one; 0 before it is worked out. */
  readonly #values: Int32Array;
  /** Each name's place in `#bindings`, counted from 1; 0 before it is looked up. */
  readonly #bindingOf: Int32Array;
  readonly #bindings: (Binding | undefined)[] = [undefined];
  #depth = 0;

  constructor(tree: Tree, options: LoweringOptions, original: string) {
    super(tree, original);
    this.#options = options;
    this.#values = new Int32Array(tree.columns.size);
    this.#bindingOf = new Int32Array(tree.columns.size);
  }

  /** What the language's own handler makes of a node, if it has one for the node's type. */
  protected abstract handled(node: Node): Expr | undefined;

  /** Declares a type parameter in the innermost scope. */
  bindTypeParameter(name: Node, bound: Lazy = 0): void {
    const text = this.tree.text(name);
    const value = () => this.exprs.typeParameter(text, this.value(bound));
    this.skip(name);
    this.scope.add({ name: text, node: 0, from: 0, declared: { node: 0, value }, assignments: [] });
  }

  /** What a name means at a node: a local's value, or a name for the resolver to look up. */
  lookup(name: string, at: Node, namespace: Namespace = this.namespaceAt(at)): Expr {
    return this.#meaning(name, at, namespace, this.bindingOf(name, at));
  }

  /** The value of a node; unknown when it is only the name of a local variable. */
  unlessVariable(node: Node): Expr {
    const rule = this.rule(node);
    if (!rule.name) return this.value(node);
    if (this.isVariable(node)) return UNKNOWN;
    if (rule.evaluate) return this.value(node);
    return this.#meaning(this.tree.text(node), node, this.namespaceAt(node), this.#bindingAt(node));
  }

  /** The binding of the name at a node. Several passes ask, so it is looked up once. */
  #bindingAt(node: Node): Binding | undefined {
    if (this.#bindingOf[node] === 0) {
      const binding = this.bindingOf(this.tree.text(node), node);
      this.#bindingOf[node] = binding ? this.#bindings.push(binding) : 1;
    }
    return this.#bindings[this.#bindingOf[node] - 1];
  }

  /** Whether the name at a node is that of a local variable or a parameter. */
  isVariable(node: Node): boolean {
    const binding = this.#bindingAt(node);
    return binding !== undefined && !binding.def && !binding.imported;
  }

  #meaning(name: string, at: Node, namespace: Namespace, binding: Binding | undefined): Expr {
    if (binding?.def) return this.exprs.defined(binding.def);
    const hidden = binding?.node &&
      (namespace === Namespace.Macro || (this.#options.separateCallables && namespace === Namespace.Call));
    if (binding && !hidden) return this.#held(binding, at);
    let { def } = this.scopeAt(at);
    // A type's bases are named from outside it: looking among its inherited members would need them already.
    if (def.parent && isType(def.kind) && at < (def.spec.body ?? 0) && at > def.spec.node) def = def.parent;
    // A plain function adds nothing to a lookup, so all those in a container share their expressions.
    while (
      def.parent && !holdsMembers(def) && !holdsMembers(def.parent) && def.scope.kind !== "container" &&
      !this.aliased.has(def)
    ) {
      def = def.parent;
    }
    return this.exprs.free(name, def.index, namespace);
  }

  /** What a variable holds at a node: its declared type, or else the assignments that can reach the node. */
  #held(binding: Binding, at: Node): Expr {
    const { tree } = this;
    const exprOf = (assignment: Assignment): Expr => {
      if (assignment.expr === undefined) {
        assignment.expr = PENDING;
        assignment.expr = this.value(assignment.value);
      }
      return Math.max(assignment.expr, UNKNOWN) as Expr;
    };
    const narrowed = binding.narrowings?.findLast(({ node }) => tree.contains(node, at));
    if (narrowed && exprOf(narrowed) !== UNKNOWN) return exprOf(narrowed);
    if (binding.declared) return exprOf(binding.declared);
    const all = binding.assignments;
    if (all.length === 1) return exprOf(all[0]);
    const reaching: Expr[] = [];
    for (let i = all.findLastIndex(({ node }) => tree.after(node) <= at); i >= 0; i--) {
      if (reaching.length === CAPS.values) return this.exprs.union(reaching, true);
      reaching.push(exprOf(all[i]));
      if (reaching.at(-1) !== UNKNOWN && tree.contains(tree.parent(tree.parent(all[i].node)), at)) break;
    }
    return this.exprs.union(reaching) ||
      this.exprs.union(all.slice(0, CAPS.values).map(exprOf), all.length > CAPS.values);
  }

  /** Any one of some values, as an item of a literal or a function's result is. Literals past the cap lose nothing. */
  anyOf(values: readonly Lazy[]): Expr {
    const cut = values.slice(CAPS.values).some((value) =>
      typeof value !== "number" || this.rule(value).literal === undefined
    );
    return this.exprs.union(values.slice(0, CAPS.values).map((value) => this.value(value)), cut);
  }

  /** How the name or member access at a node is used. */
  namespaceAt(node: Node): Namespace {
    const role = this.roleAt(node);
    if (role === "call") return Namespace.Call;
    if (role === "type" || role === "extends" || this.rule(node).typeName) return Namespace.Type;
    return role === "read" || role === "write" ? Namespace.Value : Namespace.Any;
  }

  /** Works out a value. A type's node stands for a value of that type once it is wrapped in `exprs.instance`. */
  value(lazy: Lazy | undefined): Expr {
    if (!lazy || this.#depth > CAPS.nesting) return UNKNOWN;
    if (typeof lazy === "number" && this.#values[lazy] !== 0) return this.#values[lazy] - 1 as Expr;
    this.#depth++;
    let expr: Expr;
    if (typeof lazy === "function") expr = lazy();
    else {
      this.#values[lazy] = UNKNOWN + 1;
      expr = this.#evaluate(lazy);
      this.#values[lazy] = expr + 1;
    }
    this.#depth--;
    return expr;
  }

  /** The value whose member is asked for. A variable of unknown type keeps its name, which may be that of its class. */
  receiver(node: Node): Expr {
    return this.value(node) || (this.rule(node).name ? this.exprs.untyped(this.tree.text(node)) : UNKNOWN);
  }

  /** A value of the type written at a node, for later; none when there is no node. */
  typed(type: Node): Lazy {
    return type && (() => this.exprs.instance(this.value(type)));
  }

  #evaluate(node: Node): Expr {
    const { tree, exprs } = this;
    const rule = this.rule(node);
    const handled = this.handled(node);
    if (handled !== undefined) return handled;
    if (rule.name) return this.#meaning(tree.text(node), node, this.namespaceAt(node), this.#bindingAt(node));
    if (rule.member) {
      const name = tree.text(tree.child(node, rule.member[1]));
      return exprs.member(this.receiver(tree.child(node, rule.member[0])), name, this.namespaceAt(node));
    }
    const call = rule.call?.[1] ?? rule.methodCall?.[2];
    if (call !== undefined) return this.call(this.calleeOf(node), tree.child(node, call) || []);
    if (rule.wrapper !== undefined) return this.value(tree.child(node, rule.wrapper));
    if (rule.assignment?.[1] !== undefined) return this.value(tree.child(node, rule.assignment[1]));
    return rule.literal === undefined || rule.literal === "null" ? UNKNOWN : exprs.external(rule.literal);
  }

  /** What a call node of the syntax tables calls. */
  calleeOf(call: Node): Expr {
    const { tree } = this;
    const rule = this.rule(call);
    if (!rule.methodCall) return rule.call ? this.value(tree.child(call, rule.call[0])) : UNKNOWN;
    const owner = tree.child(call, rule.methodCall[0]);
    const name = tree.text(tree.child(call, rule.methodCall[1]));
    return owner
      ? this.exprs.member(this.receiver(owner), name, Namespace.Call)
      : this.lookup(name, call, Namespace.Call);
  }

  /** The result of calling `callee` with a list's arguments, or with the given ones. */
  call(callee: Expr, args: Node | readonly Node[]): Expr {
    if (args === 0) return this.exprs.call(callee, [], -1);
    const nodes = typeof args === "number" ? this.tree.children(args) : args;
    const count = nodes.some((node) => this.rule(node).spread) ? -1 : nodes.length;
    return this.exprs.call(callee, this.#options.typedArguments ? nodes.map((node) => this.value(node)) : [], count);
  }

  /** What the closure at `closure` is passed as a parameter, when it is an argument of a call. */
  callbackParameter(closure: Node, parameter: number): Lazy {
    return () => {
      const list = this.tree.parent(closure);
      const args = this.tree.children(list);
      const callee = this.calleeOf(this.tree.parent(list));
      return this.exprs.callbackParameter(callee, args.indexOf(closure), args.length, parameter);
    };
  }

  shapeOf(args: Node | readonly Node[]): CallShape {
    const shape: CallShape = { positional: 0, keywords: [], spread: false };
    for (const node of typeof args === "number" ? this.tree.children(args) : args) {
      const { spread, keyword } = this.rule(node);
      const name = keyword === undefined ? 0 : this.tree.child(node, keyword);
      if (spread) shape.spread = true;
      else if (name) shape.keywords.push(this.tree.text(name));
      else shape.positional++;
    }
    return shape;
  }
}
