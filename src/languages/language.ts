// What a language's module exports.

import type { Expr } from "../facts/expr.ts";
import type { Extractor, Handlers } from "../facts/extractor.ts";
import type { Reshaping } from "../facts/reshape.ts";
import type { Unit } from "../facts/unit.ts";
import type { Project, Rules } from "./rules.ts";
import type { Node } from "../facts/tree.ts";
import type { LiteralSyntax } from "../facts/literals/collect.ts";

/** Run in the walk over the tree, when it enters a node of the key's type: defines, binds, imports and marks. */
export type Declarers = Record<string, (x: Extractor, node: Node) => void>;

/** Run after the walk, on demand: what a node of the key's type stands for. They overrule the syntax tables. */
export type Evaluators = Record<string, (x: Extractor, node: Node) => Expr>;

/** What a language's module exports as `language`. */
export interface Language extends Handlers {
  /** The id of the language that this text is really in, as for a `.h` file. */
  dialect?(text: string): string | undefined;
  /** Blanks out what the grammar cannot parse. The result has the same length; lines are counted in the original. */
  prepare?(text: string): string;
  /** Rewrites the tree that the grammar gives. Tables and handlers see only the result. */
  reshaping?: Reshaping;
  /** How it writes the strings, collections and annotations that frameworks read. */
  literals?: LiteralSyntax;
  /** How names resolve across files. */
  rules?: Rules;
  /** For a template: the id of the language of the code that renders a file, by whose rules it is then resolved. */
  host?(project: Project, unit: Unit): string | undefined;
}
