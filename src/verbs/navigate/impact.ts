// `--impact`: what a change to a definition could break, before it is made. Proven rows come before guessed ones.

import type { Answer } from "../../base/answer.ts";
import { isTestCode } from "../../graph/symbols.ts";
import { unresolvedUses } from "../../graph/unresolved/mod.ts";
import { partsOf, reach } from "../../graph/walk.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { type NotedRow, notedRows } from "../noted.ts";
import type { PageArgs } from "../page.ts";
import { type Maybes, maybesOf } from "./maybe.ts";
import {
  countOf,
  type DefinitionRow,
  definitionRows,
  type Proof,
  proofOf,
  rowOf,
  selectEach,
  type SymbolRow,
} from "./rows.ts";

/** A definition that a change can reach. Its evidence is `name` when every path to it has such a step. */
export interface ImpactRow extends SymbolRow, Proof {
  /** Steps from the change. */
  depth: number;
  /** The name of the definition that it is reached through, beyond the first step. */
  through?: string;
}

/** All that depends on what a selector names. */
export interface ImpactResult extends Maybes {
  of: string;
  definition_count: number;
  reaches: number;
  files: number;
  /** How many of `reaches` are test code. */
  tests?: number;
  by_name?: number;
  counts_floor: true;
  definitions?: DefinitionRow[];
  noted?: NotedRow[];
  dependents: ImpactRow[];
}

/** The users of a definition and of its members, and then their callers, however far. */
export async function run(
  workspace: Workspace,
  args: { symbol: string; depth?: number } & PageArgs,
): Promise<Answer<ImpactResult>> {
  const index = await workspace.index();
  const symbols = selectEach(index, args.symbol);
  const starts = symbols.flatMap(({ number }) => partsOf(index, number));
  const reached = [...reach(index, starts, { depth: args.depth, anyUseOfStarts: true }).values()]
    .flatMap(({ step, ...rest }) => step ? { ...rest, step, user: index.symbol(rest.symbol) } : [])
    .sort((a, b) =>
      Number(a.byName) - Number(b.byName) || Number(isTestCode(a.user)) - Number(isTestCode(b.user)) ||
      a.depth - b.depth ||
      a.symbol - b.symbol
    );
  const dependents = reached.map(({ user, depth, step, byName }): ImpactRow => ({
    ...rowOf(user),
    depth,
    through: depth > 1 ? index.symbol(step.to).name : undefined,
    ...proofOf(index, byName ? { ...step, evidence: "name" } : step),
  }));
  return {
    tag: "impact",
    data: {
      of: args.symbol,
      definition_count: symbols.length,
      reaches: dependents.length,
      files: new Set(reached.map(({ user }) => user.file.number)).size,
      tests: countOf(reached, ({ user }) => isTestCode(user)),
      by_name: countOf(reached, ({ byName }) => byName),
      counts_floor: true,
      definitions: definitionRows(symbols),
      noted: await notedRows(workspace, { symbols }),
      dependents,
      ...maybesOf(workspace, index, unresolvedUses(index, workspace, symbols), args),
    },
  };
}
