// Runs every check of `--quality-delta`. The clone catalog is costly, so it is built only if a check asks for it.

import type { Repository } from "../../history/repository.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { Catalog } from "../clones/catalog.ts";
import { isFunction } from "../scope.ts";
import { rewrittenAgain } from "./churn.ts";
import { newCopies } from "./copies.ts";
import { deadCode } from "./dead.ts";
import { DELTA_KINDS, type Finding, isJudged } from "./finding.ts";
import type { Floor } from "./floor.ts";
import { maskedErrors, overBars, widerSurface } from "./growth.ts";
import { isEdited, pairUp } from "./pairs.ts";

/** Whether a finding fails the gate. */
export function gates({ minor, fresh }: Finding): boolean {
  return !minor && !fresh;
}

/** Everything that is worse than in the base version: what gates first, then the rest of what is major. */
export async function regressionsSince(
  workspace: Workspace,
  floor: Floor,
  repository?: Repository,
): Promise<Finding[]> {
  const index = await workspace.index();
  let made: Catalog | undefined;
  const catalog = () => made ??= new Catalog(workspace, index);
  const present = pairUp(workspace, index, floor, catalog);
  const judged = present.filter(({ symbol }) => isJudged(symbol));
  const findings = [
    ...judged.flatMap(overBars),
    ...maskedErrors(present, floor),
    ...widerSurface(index, judged),
    ...await deadCode(workspace, index, judged, floor),
    ...judged.some((one) => isFunction(one) && isEdited(one)) ? newCopies(index, catalog(), present) : [],
    ...repository ? await rewrittenAgain(repository, judged) : [],
  ];
  const kinds = Object.keys(DELTA_KINDS);
  return findings.filter(({ symbol }) => isJudged(symbol)).sort((a, b) =>
    Number(a.minor) - Number(b.minor) || Number(a.fresh) - Number(b.fresh) ||
    kinds.indexOf(a.kind) - kinds.indexOf(b.kind) || a.symbol.number - b.symbol.number
  );
}
