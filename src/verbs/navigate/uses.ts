// `--uses`: every reference and not only the calls, which is what a rename or a removal has to touch.

import type { Answer } from "../../base/answer.ts";
import type { Role } from "../../base/model.ts";
import { isTestCode } from "../../graph/symbols.ts";
import { unresolvedUses } from "../../graph/unresolved/mod.ts";
import { type Step, stepsInto } from "../../graph/walk.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { PageArgs } from "../page.ts";
import { formatPlace } from "../place.ts";
import { type Maybes, maybesOf, withSource } from "./maybe.ts";
import { countOf, type DefinitionRow, definitionRows, type Proof, proofOf, selectEach, uncertainty } from "./rows.ts";

const USUAL_ROWS = 100;
const USES: readonly Role[] = ["call", "read", "write", "import", "extends", "type", "link"];

/** One line that uses a definition in one way. */
export interface UseRow extends Proof {
  role: Role;
  path: string;
  line: number;
  /** The definition around the use; none at a file's top level. */
  enclosing_id?: string;
  definition?: number;
  text?: string;
}

/** The use sites of what a selector names. */
export interface UsesResult extends Maybes {
  of: string;
  definition_count: number;
  /** Always false: a name that the repository does not define is refused. */
  external: boolean;
  count: number;
  by_name?: number;
  counts_floor: true;
  definitions?: DefinitionRow[];
  uses: UseRow[];
}

/** Every place that names a definition. */
export async function run(workspace: Workspace, args: { symbol: string } & PageArgs): Promise<Answer<UsesResult>> {
  const index = await workspace.index();
  const symbols = selectEach(index, args.symbol);
  const weight = (step: Step) => uncertainty(step) * 2 + Number(isTestCode(index.symbol(step.from)));
  const steps = symbols
    .flatMap(({ number }, at) => stepsInto(index, number, USES).map((step) => ({ step, at, weight: weight(step) })))
    // The resolver's own links only pair a field with the function that is stored in it.
    .filter(({ step }) => step.role !== "link" || step.evidence === "framework")
    .sort((a, b) =>
      a.weight - b.weight || index.fileOf(a.step.from) - index.fileOf(b.step.from) || a.step.offset - b.step.offset
    );
  const rows = new Map<string, UseRow>();
  const sites = new Map<UseRow, Step>();
  for (const { step, at } of steps) {
    const user = index.symbol(step.from);
    const place = { path: user.file.path, line: step.line };
    const key = `${step.role} ${formatPlace(place)} ${step.evidence === "name" ? "" : at}`;
    if (rows.has(key)) continue;
    const enclosing_id = user.kind === "module" ? undefined : user.id;
    rows.set(key, {
      role: step.role,
      ...place,
      enclosing_id,
      ...proofOf(index, step),
      definition: symbols.length > 1 ? at + 1 : undefined,
    });
    sites.set(rows.get(key)!, step);
  }
  const uses = withSource(
    workspace,
    index,
    [...rows.values()],
    { limit: USUAL_ROWS, ...args },
    (row) => sites.get(row),
  );
  const counts = {
    count: uses.length,
    by_name: countOf(uses, ({ evidence }) => evidence === "name"),
    counts_floor: true,
  } as const;
  return {
    tag: "uses",
    data: {
      of: args.symbol,
      definition_count: symbols.length,
      external: false,
      ...counts,
      definitions: definitionRows(symbols),
      uses,
      ...maybesOf(workspace, index, unresolvedUses(index, workspace, symbols), args),
    },
  };
}
