// The window that `--since` names. Ages count from HEAD's date, so that the answer does not depend on the clock.

import { Refusal } from "../base/refusal.ts";
import { DAY, type History, months, type Window } from "./history.ts";
import type { Repository } from "./repository.ts";

const DAYS: Readonly<Record<string, number>> = {
  hour: 1 / 24,
  day: 1,
  week: 7,
  month: months(12) / 12,
  year: months(12),
};

/** The window of a history after a revision, a date in UTC, or an age such as "2 weeks ago". */
async function windowSince(repository: Repository, history: History, since: string): Promise<Window> {
  const [, count, unit] = /^(\d+)[ .](hour|day|week|month|year)s?(?:[ .]ago)?$/.exec(since) ?? [];
  if (unit) return Number(count) * DAYS[unit];
  const time = /^\d{4}-\d\d-\d\d$/.test(since) ? Date.parse(since) / 1000 : NaN;
  if (!Number.isNaN(time)) return (history.head.time - time) / DAY;
  const base = await repository.resolve(since);
  if (base === undefined) {
    throw new Refusal(
      "not-found",
      `--since takes a revision, YYYY-MM-DD or an age such as "2 weeks ago", not "${since}"`,
    );
  }
  const later = new Set(await (await repository.objects()).walk(history.head.sha, [base], 2 ** 31 - 1));
  const { sha } = await history.messages();
  return new Set(history.times.keys().filter((commit) => later.has(sha(commit))));
}

/** The window of each history; none without `since`. The repositories are those of the histories, in their order. */
export async function windowsSince(
  repositories: readonly Repository[],
  histories: readonly History[],
  since: string | undefined,
): Promise<Window[]> {
  return since ? await Promise.all(histories.map((history, i) => windowSince(repositories[i], history, since))) : [];
}
