// Drafts from files that history shows to change together.

import { compareText } from "../../base/order.ts";
import { basename } from "../../base/path.ts";
import { COCHANGE_MONTHS, type History, type Messages, months } from "../../history/history.ts";
import { FileFlag, type Index } from "../../store/index.ts";
import type { Draft } from "../decision.ts";
import { commonScope, EXAMPLES, LEAST_CASES, MOST_DRAFTS, NO_REASON } from "./evidence.ts";

/** Of the commits that change either file of a pair, this share must change both. */
const LEAST_SHARE = 0.8;
const LOCK_FILE = /[.-]lock\b|\.sum$/;

function sharedCommits(history: History, messages: Messages, a: string, b: string): string[] {
  const others = new Set(history.commitsOf(b));
  return [...history.commitsOf(a)].filter((commit) => others.has(commit) && !history.isBulk(commit))
    .slice(0, EXAMPLES).map((commit) => messages.sha(commit));
}

/** Pairs of files of which neither changes without the other. Tests and lock files follow without a rule. */
export async function fromCochange(index: Index, history: History): Promise<Draft[]> {
  const days = months(COCHANGE_MONTHS);
  const changes = (path: string) => history.commitsOf(path, days).filter((commit) => !history.isBulk(commit)).length;
  const busy = new Set(
    index.paths().filter((path) =>
      !LOCK_FILE.test(basename(path)) && !((index.fileAt(path)?.flags ?? 0) & FileFlag.Test) &&
      changes(path) >= LEAST_CASES
    ),
  );
  const pairs = [...busy].flatMap((a) =>
    history.partners(a, { days, least: LEAST_CASES }).filter(({ path }) => a < path && busy.has(path))
      .map(({ path: b, together }) => ({ a, b, together, either: changes(a) + changes(b) - together }))
  ).filter(({ together, either }) => together / either >= LEAST_SHARE);
  pairs.sort((x, y) => y.together - x.together || compareText(x.a, y.a) || compareText(x.b, y.b));

  const messages = await history.messages();
  const used = new Set<string>();
  const drafts: Draft[] = [];
  for (const { a, b, together, either } of pairs) {
    // Among pairs of files with the same names, only one is proposed.
    if (drafts.length === MOST_DRAFTS || used.has(basename(a)) || used.has(basename(b))) continue;
    used.add(basename(a)).add(basename(b));
    drafts.push({
      name: `change ${basename(a)} with ${basename(b)}`,
      pattern: `Change \`${a}\` and \`${b}\` together.`,
      rationale:
        `Of the ${either} commits that changed either in the last ${COCHANGE_MONTHS} months, ${together} changed both. ${NO_REASON}`,
      scope: commonScope([a, b]),
      confidence: "low",
      refs: [a, b, ...sharedCommits(history, messages, a, b)],
    });
  }
  return drafts;
}
