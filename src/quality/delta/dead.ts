// Functions that the change left without a user.

import { Flag } from "../../base/model.ts";
import { lexiconOf } from "../../languages/profiles.ts";
import { FileFlag, type Index, type Sym } from "../../store/index.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { Usage } from "../dead/usage.ts";
import { isFunction } from "../scope.ts";
import type { Finding } from "./finding.ts";
import type { Floor } from "./floor.ts";
import type { Present } from "./pairs.ts";

async function isDead(usage: Usage, symbol: Sym): Promise<boolean> {
  return isFunction(symbol) && usage.users(symbol.number).size === 0 && !await usage.keptBy(symbol) &&
    usage.possibleUsers(symbol).size === 0;
}

/** New functions that nothing uses, and old ones that lost their last user. */
export async function deadCode(
  workspace: Workspace,
  index: Index,
  present: readonly Present[],
  floor: Floor,
): Promise<Finding[]> {
  const usage = new Usage(workspace, index);
  const added = new Set(present.filter(({ was }) => !was).map(({ symbol }) => symbol.number));
  const findings: Finding[] = [];
  for (const number of new Set([...added, ...floor.onceUsed])) {
    const symbol = index.symbol(number);
    const fresh = added.has(number);
    const open = lexiconOf(symbol.file.language)?.open && symbol.kind !== "method";
    const offered = (symbol.flags & Flag.Public) !== 0 && !open;
    if ((fresh && offered) || symbol.file.flags & FileFlag.Example || !await isDead(usage, symbol)) continue;
    findings.push({ kind: "dead-code", symbol, minor: offered, fresh });
  }
  return findings;
}
