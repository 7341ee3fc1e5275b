import type { DefinitionBuilder, DefinitionSpec, Lazy } from "../../facts/builders.ts";
import type { Expr } from "../../facts/expr.ts";
import type { Extractor } from "../../facts/extractor.ts";
import type { Node } from "../../facts/tree.ts";
import type { Declarator } from "./declarator.ts";

/** Where a language departs from C's way of declaring things. */
export interface Flavor {
  /** A value of the type that a specifier and a declarator spell. */
  typeOf(x: Extractor, type: Node, declarator?: Declarator): Expr;
  /** Adds a definition, given what C would make of `declaration`. */
  define(x: Extractor, spec: DefinitionSpec, declaration: Node): DefinitionBuilder;
  /** Parameters keep their types, which tell overloads apart. */
  readonly overloads?: boolean;
  /** Declares a variable of a function. False leaves it to C's way. */
  local?(x: Extractor, declaration: Node, declarator: Declarator): boolean;
}

/** A value of the type that a declaration gives to one of its declarators, for later. */
export function declaredType(x: Extractor, flavor: Flavor, declaration: Node, declarator?: Declarator): Lazy {
  return () => flavor.typeOf(x, x.tree.child(declaration, "type"), declarator);
}
