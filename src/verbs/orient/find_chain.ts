// A task of the form "how does X reach Y" is answered with the chain of calls.

import { Refusal } from "../../base/refusal.ts";
import { trySelect } from "../../graph/select.ts";
import type { Sym } from "../../store/index.ts";
import { chainBetween } from "../navigate/path_between.ts";
import { isAuxiliary } from "../navigate/rows.ts";
import { clip } from "../signature.ts";
import { find, type SearchContext } from "./ranked.ts";

/** One call of a chain, at its site. */
export interface ChainStep {
  path: string;
  line: number;
  caller: string;
  callee: string;
  /** The callee is named there as a value, and may be called elsewhere. */
  passed?: true;
  /** The call rests on the name alone. */
  guessed?: true;
  text: string;
}

/** The calls from one definition to another. Without steps, none was found, which proves nothing. */
export interface CallChain {
  from: string;
  to: string;
  steps: ChainStep[];
}

const QUESTIONS = [
  /\bhow (?:does|do|can|is|are) (.+?) (?:reach|call|get to|lead to|end up (?:in|at|calling)|trigger|invoke|connected to)s? (.+?)\W*$/i,
  /\b(?:path|chain|flow|calls) from (.+?) to (.+?)\W*$/i,
  /^(\S+) (?:->|→) (\S+)$/,
];
/** An end that is described in words may be any of this many definitions. */
const GUESSES = 6;

function selected({ index }: SearchContext, selector: string): Sym[] {
  try {
    return trySelect(index, selector);
  } catch (error) {
    if (error instanceof Refusal) return [];
    throw error;
  }
}

/** The definitions that one end of the question names, or else describes. */
async function endOf(context: SearchContext, text: string): Promise<Sym[]> {
  const bare = text.replace(/`|\(\)?(?=\s|$)/g, "");
  const names = [bare, ...bare.split(/\s+/).filter((word) => /[a-z][A-Z]|\w[_.:]+\w/.test(word))];
  const named = names.map((name) => selected(context, name)).find(({ length }) => length > 0);
  const all = named ??
    (await find(context.workspace, text, GUESSES)).hits.map(({ symbol }) => context.index.symbol(symbol));
  return all.every(isAuxiliary) ? all : all.filter((one) => !isAuxiliary(one));
}

/** Undefined when the task asks no such question. */
export async function chainFor(context: SearchContext): Promise<CallChain | undefined> {
  const { workspace, index, task } = context;
  const [, from, to] = QUESTIONS.map((question) => task.title.match(question)).find(Boolean) ?? [];
  if (!from) return undefined;
  const [sources, targets] = [await endOf(context, from), await endOf(context, to)];
  const apart = sources.filter(({ number }) => !targets.some((target) => target.number === number));
  const label = ({ scope, name }: Sym) => scope ? `${scope.replaceAll("::", ".")}.${name}` : name;
  const steps = chainBetween(index, apart, targets).flatMap(({ symbol, step }): ChainStep | [] => {
    if (!step) return [];
    const caller = index.symbol(step.from);
    return {
      path: caller.file.path,
      line: step.line,
      caller: label(caller),
      callee: label(index.symbol(symbol)),
      passed: step.role === "read" || step.role === "write" || undefined,
      guessed: step.evidence === "name" || undefined,
      text: clip(workspace.source(caller.file).lines.text(step.line).trim(), 120),
    };
  });
  return { from: steps[0]?.caller ?? from, to: steps.at(-1)?.callee ?? to, steps };
}
