// One walk over a file's tree. A language's handlers tell it what is defined, bound and imported; it finds the
// references itself, from the syntax tables. Values are worked out afterwards, when every binding is known.

import type { Role } from "../base/model.ts";
import { ComplexityCounter } from "./complexity.ts";
import type { Expr } from "./expr.ts";
import { OPENS } from "./collector.ts";
import type { Syntax } from "./syntax.ts";
import { compileTables, type NodeRule } from "./tables.ts";
import { type Node, ROOT, type Tree, type Vocabulary } from "./tree.ts";
import { ExpressionLowering, type LoweringOptions } from "./lowering.ts";

type Declarer = (x: Extractor, node: Node) => void;
type Evaluator = (x: Extractor, node: Node) => Expr;

/** The part of a language that reads one file. */
export interface Handlers extends LoweringOptions {
  syntax?: Syntax;
  declare?: Record<string, Declarer>;
  evaluate?: Record<string, Evaluator>;
  /** The arguments that a call keeps for a framework's signature; undefined when none asks for them. */
  keptArguments?(x: Extractor, callee: Expr, args: Node | readonly Node[]): Expr[] | undefined;
  /** Runs before the walk. A language with no grammar does all its work here. */
  begin?(x: Extractor): void;
  /** Runs after the walk, before any value is worked out. */
  finish?(x: Extractor): void;
}

const compiled = new Map<Handlers, Map<Vocabulary, NodeRule<Declarer, Evaluator>[]>>();

function rulesFor(handlers: Handlers, vocabulary: Vocabulary): NodeRule<Declarer, Evaluator>[] {
  if (!compiled.has(handlers)) compiled.set(handlers, new Map());
  const known = compiled.get(handlers)!;
  const rules = known.get(vocabulary) ??
    compileTables(vocabulary, handlers.syntax ?? {}, handlers.declare, handlers.evaluate);
  known.set(vocabulary, rules);
  return rules;
}

/** What a language's handlers are given. They record with `DefinitionCollector`'s methods, and work out values with `ExpressionLowering`'s. */
export class Extractor extends ExpressionLowering {
  readonly #handlers: Handlers;
  /** By node type. */
  readonly nodeRules: readonly NodeRule<Declarer, Evaluator>[];

  constructor(tree: Tree, handlers: Handlers, original: string) {
    super(tree, handlers, original);
    this.#handlers = handlers;
    this.nodeRules = rulesFor(handlers, tree.vocabulary);
  }

  rule(node: Node): NodeRule<Declarer, Evaluator> {
    return this.nodeRules[this.tree.columns.types[node]];
  }

  protected handled(node: Node): Expr | undefined {
    return this.rule(node).evaluate?.(this, node);
  }

  override call(callee: Expr, args: Node | readonly Node[]): Expr {
    const kept = args !== 0 && this.#handlers.keptArguments?.(this, callee, args);
    if (!kept) return super.call(callee, args);
    const { spread, positional, keywords } = this.shapeOf(args);
    return this.exprs.call(callee, kept, spread ? -1 : positional + keywords.length);
  }

  /** Visits every node once. */
  walk(): void {
    const { tree } = this;
    const { size, types, afters } = tree.columns;
    const complexity = new ComplexityCounter(tree, (node) => this.rule(node).flow);
    const named = tree.vocabulary.named;
    this.#handlers.begin?.(this);
    let typesUntil = 0;
    for (let node = ROOT; node < size; node++) {
      if (named[types[node]] !== 1) continue;
      while (afters[this.scope.node] <= node && this.scope.outer) this.scope = this.scope.outer;
      const rule = this.nodeRules[types[node]];
      if (this.marks[node] & OPENS) this.scope = this.opening.get(node)!;
      this.place(node);
      if (rule.ignored || this.roleAt(node) === "skip") {
        node = afters[node] - 1;
        continue;
      }
      this.visiting = node;
      if (rule.closure || rule.block) this.#enter(node, rule.closure, complexity);
      if (rule.typeContext && node >= typesUntil) typesUntil = afters[node];
      rule.declare?.(this, node);
      this.place(node);
      if (this.roleAt(node) === "skip") node = afters[node] - 1;
      else {
        if (rule.flow) complexity.count(node, rule.flow, this.scope.def);
        this.#visit(node, rule, rule.typeName || node < typesUntil);
      }
    }
    this.visiting = size;
    this.scope = this.module.scope;
    this.#handlers.finish?.(this);
    for (const action of this.deferred) action();
    for (const { name, assignment } of this.assigned) {
      const binding = this.bindingOf(tree.text(name), name, true);
      if (binding?.def) binding.def.values.push(assignment.value);
      else binding?.assignments.push(assignment);
    }
  }

  #enter(node: Node, closure: boolean, complexity: ComplexityCounter): void {
    if (!closure) {
      if (!this.flattened.has(node)) this.open("block");
      return;
    }
    const { def, kind } = this.scope;
    // A closure that is a definition's body shares its scope, so that what it returns is what the definition returns.
    if (this.scope === def.scope && kind === "function" && this.tree.parent(def.spec.body ?? 0) === node) return;
    this.open("function");
    complexity.closure(node, def);
  }

  #visit(node: Node, rule: NodeRule<Declarer, Evaluator>, inType: boolean): void {
    const { tree } = this;
    if (rule.name || rule.member) {
      const name = rule.member ? tree.child(node, rule.member[1]) : node;
      if (rule.member && name && tree.after(name) === name + 1) this.skip(name);
      const role = (this.roleAt(node) ?? (inType || this.rule(name).typeName ? "type" : "read")) as Role;
      this.setRole(node, role);
      this.refer(name, role, node, role === "call" ? this.callArguments.get(node) : 0);
    } else if (rule.call) this.mark(tree.child(node, rule.call[0]), "call", tree.child(node, rule.call[1]) || []);
    else if (rule.methodCall) {
      const name = tree.child(node, rule.methodCall[1]);
      this.skip(name);
      this.refer(name, "call", () => this.calleeOf(node), tree.child(node, rule.methodCall[2]) || []);
    } else if (rule.assignment) {
      const target = tree.child(node, rule.assignment[0]);
      const handled = this.roleAt(target) !== undefined;
      this.mark(target, "write");
      const plain = rule.assignment[1] !== undefined && tree.type(tree.next(target)) === "=";
      if (plain && !handled && this.rule(target).name) this.assign(target, tree.child(node, rule.assignment[1]!));
    } else if (rule.keyword !== undefined) this.skip(tree.child(node, rule.keyword));
  }
}
