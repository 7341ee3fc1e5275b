// Cyclomatic and cognitive complexity and nesting, counted during the one walk over a tree.

import type { DefinitionBuilder } from "./builders.ts";
import type { Flow } from "./syntax.ts";
import type { Node, Tree } from "./tree.ts";

const SHORT_CIRCUIT = new Set(["&&", "||", "and", "or", "??", "?:"]);

interface Level {
  after: Node;
  def: DefinitionBuilder;
  /** Cognitive nesting, which closures add to. */
  weight: number;
  /** Control-flow nesting. */
  depth: number;
}

export class ComplexityCounter {
  readonly #tree: Tree;
  readonly #flowOf: (node: Node) => Flow | undefined;
  readonly #levels: Level[] = [];

  constructor(tree: Tree, flowOf: (node: Node) => Flow | undefined) {
    this.#tree = tree;
    this.#flowOf = flowOf;
  }

  #levelAt(node: Node, def: DefinitionBuilder): Level | undefined {
    const levels = this.#levels;
    while (levels.length > 0 && levels[levels.length - 1].after <= node) levels.pop();
    const level = levels.at(-1);
    return level?.def === def ? level : undefined;
  }

  #operator(node: Node): string {
    const tree = this.#tree;
    if (this.#flowOf(node) !== "logic") return "";
    const operator = tree.child(node, "operator") || tree.next(node + 1);
    return tree.end(operator) - tree.start(operator) > 3 ? "" : tree.text(operator);
  }

  /** Counts a structure that nests what it holds. */
  #open(node: Node, def: DefinitionBuilder): void {
    const level = this.#levelAt(node, def);
    const weight = (level?.weight ?? 0) + 1;
    const depth = (level?.depth ?? 0) + 1;
    def.ccx += weight;
    def.nest = Math.max(def.nest, depth);
    this.#levels.push({ after: this.#tree.after(node), def, weight, depth });
  }

  #if(node: Node, def: DefinitionBuilder): void {
    const tree = this.#tree;
    def.cx++;
    let previous = tree.previous(node);
    while (tree.isComment(previous)) previous = tree.previous(previous);
    if (tree.type(previous) === "else") def.ccx++;
    else this.#open(node, def);
    this.#else(node, def);
  }

  /** Counts a final `else`, be it a clause of its own or a bare keyword. */
  #else(node: Node, def: DefinitionBuilder): void {
    const tree = this.#tree;
    for (let child = node + 1; child < tree.after(node); child = tree.after(child)) {
      const clause = this.#flowOf(child) === "else";
      if (!clause && tree.type(child) !== "else") continue;
      let branch = clause ? tree.child(child, 0) : tree.next(child);
      while (tree.isComment(branch)) branch = tree.next(branch);
      if (this.#flowOf(branch) !== "if") def.ccx++;
    }
  }

  closure(node: Node, def: DefinitionBuilder): void {
    // The function that a definition consists of is not nested in it.
    if (this.#tree.contains(node, def.spec.body ?? 0)) return;
    const level = this.#levelAt(node, def);
    const weight = (level?.weight ?? 0) + 1;
    this.#levels.push({ after: this.#tree.after(node), def, weight, depth: level?.depth ?? 0 });
  }

  count(node: Node, flow: Flow, def: DefinitionBuilder): void {
    const tree = this.#tree;
    if (flow === "if") this.#if(node, def);
    else if (flow === "elif") {
      def.cx++;
      def.ccx++;
      this.#else(node, def);
    } else if (flow === "loop" || flow === "catch" || flow === "ternary") {
      def.cx++;
      this.#open(node, def);
    } else if (flow === "switch") this.#open(node, def);
    else if (flow === "case") {
      const start = tree.start(node);
      if (!/^(?:default\b|else\b|(?:case )?_\s*[:=])/.test(tree.source.slice(start, start + 12))) def.cx++;
    } else if (flow === "jump") {
      if (/label|identifier/.test(tree.type(tree.child(node, 0)))) def.ccx++;
    } else if (flow === "logic") {
      const operator = this.#operator(node);
      if (!SHORT_CIRCUIT.has(operator)) return;
      def.cx++;
      // A run of one operator reads as one thought, and a default value as none.
      if (operator[0] !== "?" && this.#operator(tree.parent(node)) !== operator) def.ccx++;
    }
  }
}
