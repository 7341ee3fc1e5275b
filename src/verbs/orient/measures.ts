// How costly a symbol is to change, from the graph and the history.

import { remember } from "../../base/collections.ts";
import { Refusal } from "../../base/refusal.ts";
import { historiesOf, type History } from "../../history/history.ts";
import { openRepositories } from "../../history/repository.ts";
import { Usage } from "../../rank/usage.ts";
import type { Index, Sym } from "../../store/index.ts";
import type { Workspace } from "../../workspace/workspace.ts";

/** What changing a symbol is likely to cost. */
export interface ChangeCost {
  /** The symbols that call it or, for a type or variable, use it. */
  fan_in: number;
  /** Commits to its file in the last 12 months; absent without history. */
  churn?: number;
  /** Its users plus the files that tend to change with its file. */
  amplification: number;
  tested?: true;
}

/** Reads from git something that an answer can do without. A failure becomes a notice. */
export async function unlessUnreadable<T>(
  workspace: Workspace,
  what: string,
  none: T,
  read: () => Promise<T>,
): Promise<T> {
  try {
    return await read();
  } catch (error) {
    if (!(error instanceof Refusal) || error.kind === "stale") throw error;
    workspace.notice(`${what} not used: ${error.message}`);
    return none;
  }
}

/** The recent histories of the roots; none where there is no git. */
export function historiesIn(workspace: Workspace): Promise<History[]> {
  return unlessUnreadable(
    workspace,
    "history is",
    [],
    async () => historiesOf(await openRepositories(workspace), "recent"),
  );
}

/** Measures the rows of one answer. */
export class Measures {
  readonly usage: Usage;
  readonly #histories: readonly History[];
  readonly #files = new Map<string, { churn: number; partners: number }>();

  constructor(index: Index, histories: readonly History[]) {
    this.usage = new Usage(index);
    this.#histories = histories;
  }

  of({ number, file: { path } }: Sym): ChangeCost {
    const { churn, partners } = remember(this.#files, path, () => {
      const history = this.#histories.find((one) => one.fileAt(path) !== undefined);
      return { churn: history?.churn(path) ?? 0, partners: history?.partners(path).length ?? 0 };
    });
    const users = this.usage.count(number);
    return {
      fan_in: users,
      churn: this.#histories.length > 0 ? churn : undefined,
      amplification: users + partners,
      tested: this.usage.tested(number) || undefined,
    };
  }
}
