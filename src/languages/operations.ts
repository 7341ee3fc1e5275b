// Operations that only one language or family has, such as pytest's fixture lookup. Lowering stores one with
// `exprs.custom`, and the resolver evaluates it once other files can be seen.
//
// An operation is declared by its evaluator, so none can lack one, and the evaluator's parameters type its uses.

import type { Constant, Expr, Operation } from "../facts/expr.ts";
import type { Def } from "../facts/unit.ts";
import type { Resolver, Value } from "./rules.ts";

type Evaluator = (r: Resolver, operands: readonly Value[], ...constants: Constant<Def>[]) => Value;

/** Lowering gives an expression where the evaluator takes a value, and anything with an index for a definition. */
type OperationOf<F> = F extends
  (r: Resolver, operands: infer Operands extends readonly Value[], ...constants: infer Constants) => Value ? Operation<
    Readonly<{ [I in keyof Operands]: Expr }>,
    { [I in keyof Constants]: Constants[I] extends Def ? { readonly index: number } : Constants[I] }
  >
  : never;

const evaluators = new Map<string, Evaluator>();

/** Declares operations. Each evaluator takes the resolver, a tuple of its operands' values, and then its constants. */
export function defineOperations<
  Table extends Record<string, (r: Resolver, operands: never, ...constants: never[]) => Value>,
>(family: string, table: Table): { readonly [Name in keyof Table]: OperationOf<Table[Name]> } {
  const operations = Object.entries(table).map(([key, evaluate]) => {
    const name = `${family}.${key}`;
    if (evaluators.has(name)) throw new Error(`the operation ${name} is declared twice`);
    evaluators.set(name, evaluate as Evaluator);
    return [key, { name }];
  });
  return Object.fromEntries(operations);
}

/** The evaluator of a stored operation. Loading a language declares every operation that its lowering can store. */
export function evaluatorOf(name: string): Evaluator | undefined {
  return evaluators.get(name);
}
