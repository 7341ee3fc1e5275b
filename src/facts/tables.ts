// A language's tables and handlers, rearranged by node type number so that the walk looks nothing up by name.

import type { Flow, Syntax } from "./syntax.ts";
import type { Child, Vocabulary } from "./tree.ts";

/** Everything that a language says about one node type. */
export interface NodeRule<Declarer, Evaluator> {
  declare: Declarer | undefined;
  evaluate: Evaluator | undefined;
  name: boolean;
  typeName: boolean;
  typeContext: boolean;
  member: readonly [Child, Child] | undefined;
  call: readonly [Child, Child] | undefined;
  methodCall: readonly [Child, Child, Child] | undefined;
  keyword: Child | undefined;
  spread: boolean;
  assignment: readonly [Child, Child?] | undefined;
  wrapper: Child | undefined;
  literal: string | undefined;
  block: boolean;
  closure: boolean;
  decorator: boolean;
  ignored: boolean;
  flow: Flow | undefined;
}

/** One rule for each type of a vocabulary. Keywords, punctuation and comments get a rule that says nothing. */
export function compileTables<Declarer, Evaluator>(
  vocabulary: Vocabulary,
  syntax: Syntax,
  declarers: Record<string, Declarer> | undefined,
  evaluators: Record<string, Evaluator> | undefined,
): NodeRule<Declarer, Evaluator>[] {
  function ruleFor(type: string): NodeRule<Declarer, Evaluator> {
    const has = (list: readonly string[] | undefined) => list?.includes(type) ?? false;
    const get = <T>(table: Readonly<Record<string, T>> | undefined) =>
      table && Object.hasOwn(table, type) ? table[type] : undefined;
    return {
      declare: get(declarers),
      evaluate: get(evaluators),
      name: has(syntax.names) || has(syntax.typeNames),
      typeName: has(syntax.typeNames),
      typeContext: has(syntax.typeContexts),
      member: get(syntax.members),
      call: get(syntax.calls),
      methodCall: get(syntax.methodCalls),
      keyword: get(syntax.keywordArguments),
      spread: has(syntax.spreads),
      assignment: get(syntax.assignments),
      wrapper: get(syntax.wrappers),
      literal: get(syntax.literals),
      block: has(syntax.blocks),
      closure: has(syntax.closures),
      decorator: has(syntax.decorators),
      ignored: has(syntax.ignored),
      flow: get(syntax.flow),
    };
  }
  const silent = ruleFor("");
  return vocabulary.types.map((type, id) => vocabulary.named[id] === 1 ? ruleFor(type) : silent);
}
