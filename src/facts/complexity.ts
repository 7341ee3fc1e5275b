// Cyclomatic and cognitive complexity and nesting, counted during the one walk over a tree.

import type { Draft } from "./draft.ts";
import type { Flow } from "./syntax.ts";
import type { Node, Tree } from "./tree.ts";

const SHORT_CIRCUIT = new Set(["&&", "||", "and", "or", "??", "?:"]);

interface Level {
  after: Node;
  draft: Draft;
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

  #levelAt(node: Node, draft: Draft): Level | undefined {
    const levels = this.#levels;
    while (levels.length > 0 && levels[levels.length - 1].after <= node) levels.pop();
    const level = levels.at(-1);
    return level?.draft === draft ? level : undefined;
  }

  #operator(node: Node): string {
    const tree = this.#tree;
    if (this.#flowOf(node) !== "logic") return "";
    const operator = tree.child(node, "operator") || tree.next(node + 1);
    return tree.end(operator) - tree.start(operator) > 3 ? "" : tree.text(operator);
  }

  /** Counts a structure that nests what it holds. */
  #open(node: Node, draft: Draft): void {
    const level = this.#levelAt(node, draft);
    const weight = (level?.weight ?? 0) + 1;
    const depth = (level?.depth ?? 0) + 1;
    draft.ccx += weight;
    draft.nest = Math.max(draft.nest, depth);
    this.#levels.push({ after: this.#tree.after(node), draft, weight, depth });
  }

  #if(node: Node, draft: Draft): void {
    const tree = this.#tree;
    draft.cx++;
    let previous = tree.previous(node);
    while (tree.isComment(previous)) previous = tree.previous(previous);
    if (tree.type(previous) === "else") draft.ccx++;
    else this.#open(node, draft);
    this.#else(node, draft);
  }

  /** Counts a final `else`, be it a clause of its own or a bare keyword. */
  #else(node: Node, draft: Draft): void {
    const tree = this.#tree;
    for (let child = node + 1; child < tree.after(node); child = tree.after(child)) {
      const clause = this.#flowOf(child) === "else";
      if (!clause && tree.type(child) !== "else") continue;
      let branch = clause ? tree.child(child, 0) : tree.next(child);
      while (tree.isComment(branch)) branch = tree.next(branch);
      if (this.#flowOf(branch) !== "if") draft.ccx++;
    }
  }

  closure(node: Node, draft: Draft): void {
    // The function that a definition consists of is not nested in it.
    if (this.#tree.contains(node, draft.spec.body ?? 0)) return;
    const level = this.#levelAt(node, draft);
    const weight = (level?.weight ?? 0) + 1;
    this.#levels.push({ after: this.#tree.after(node), draft, weight, depth: level?.depth ?? 0 });
  }

  count(node: Node, flow: Flow, draft: Draft): void {
    const tree = this.#tree;
    if (flow === "if") this.#if(node, draft);
    else if (flow === "elif") {
      draft.cx++;
      draft.ccx++;
      this.#else(node, draft);
    } else if (flow === "loop" || flow === "catch" || flow === "ternary") {
      draft.cx++;
      this.#open(node, draft);
    } else if (flow === "switch") this.#open(node, draft);
    else if (flow === "case") {
      const start = tree.start(node);
      if (!/^(?:default\b|else\b|(?:case )?_\s*[:=])/.test(tree.source.slice(start, start + 12))) draft.cx++;
    } else if (flow === "jump") {
      if (/label|identifier/.test(tree.type(tree.child(node, 0)))) draft.ccx++;
    } else if (flow === "logic") {
      const operator = this.#operator(node);
      if (!SHORT_CIRCUIT.has(operator)) return;
      draft.cx++;
      // A run of one operator reads as one thought, and a default value as none.
      if (operator[0] !== "?" && this.#operator(tree.parent(node)) !== operator) draft.ccx++;
    }
  }
}
