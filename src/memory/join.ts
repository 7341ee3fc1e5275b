// What other verbs ask of the repository's memory. Without notes or decisions each call costs a few system calls and
// loads nothing more. A file that cannot be read becomes a notice: a problem with notes or decisions never fails the
// verb's own answer.

import { ancestors, dirname, join } from "../base/path.ts";
import { Refusal } from "../base/refusal.ts";
import { estimateTokens } from "../base/tokens.ts";
import type { Sym } from "../store/index.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { kindAt, NOTES_FILE } from "./files.ts";
import type { NoteRow } from "./notes.ts";
import type { Area } from "./scope.ts";
import type { DecisionRow, Eligible } from "./serve.ts";
import { findStores } from "./stores.ts";

export { decisionFolders, holdsDecisions } from "./stores.ts";
export type { DecisionRow, NoteRow };

/** What an answer is about. A symbol implies its file; list a file alone when all of it is in play. */
export interface Subjects {
  symbols?: readonly Sym[];
  /** Workspace paths. */
  files?: readonly string[];
}

/** Put it in an answer under the key `decisions`. `total` appears when some were withheld. */
export interface DecisionList {
  total?: number;
  /** Files that could not be read, and may hold a decision that applies. */
  malformed?: number;
  rows: DecisionRow[];
}

/** The share of a work packet's budget that decisions may take. */
export const DECISION_SHARE = 0.15;

async function leniently<T>(workspace: Workspace, what: string, action: () => Promise<T>): Promise<T | undefined> {
  try {
    return await action();
  } catch (error) {
    if (!(error instanceof Refusal) || error.kind === "stale") throw error;
    workspace.notice(`${what} are left out: ${error.message}`);
    return undefined;
  }
}

/**
 * The notes on these symbols and files, keyed by `Sym.id` or by path: put each list under the key
 * `note` of its row. A symbol's file is included, and a folder's notes go to the first file inside it.
 */
export async function notesOn(workspace: Workspace, subjects: Subjects): Promise<Map<string, NoteRow[]>> {
  const found = new Map<string, NoteRow[]>();
  const hasNotes = (holder: Workspace, folder: string) => kindAt(holder, join(folder, NOTES_FILE)) !== undefined;
  const paths = [...subjects.symbols?.map(({ file }) => file.path) ?? [], ...subjects.files ?? []];
  const folders = [...new Set(paths.flatMap((path) => ancestors(dirname(path))))]
    .filter((folder) => hasNotes(workspace, folder));
  for (const root of workspace.roots) {
    const outer = workspace.enclosing(root);
    const above = outer?.opened ? ancestors(dirname(outer.opened.prefix)) : [];
    if (folders.length === 0 && !above.some((folder) => hasNotes(outer!, folder))) continue;
    const own = await leniently(workspace, "notes", async () => {
      const { notesInRoot } = await import("./notes.ts");
      return notesInRoot(workspace, root, subjects.symbols ?? [], subjects.files ?? [], folders);
    });
    for (const [key, rows] of own ?? []) found.set(key, rows);
  }
  return found;
}

function areasOf({ symbols = [], files = [] }: Subjects, prefix?: string): Area[] {
  const narrowed = new Set(symbols.map(({ file }) => file.path));
  const ids = new Set(symbols.filter(({ kind }) => kind !== "module").map(({ id }) => id));
  return [...ids, ...new Set([...narrowed, ...files])].map((name) => ({
    name: prefix ? `${prefix}/${name}` : name,
    rooted: true,
    partial: narrowed.has(name),
  }));
}

type Serve = typeof import("./serve.ts");

function withDecisions(
  opened: Workspace,
  subjects: Subjects,
  choose: (serve: Serve, eligible: Eligible, workspace: Workspace) => Promise<{ rows: DecisionRow[]; total: number }>,
): Promise<DecisionList | undefined> {
  const workspace = opened.enclosing() ?? opened;
  return leniently(workspace, "decisions", async () => {
    const layout = await findStores(workspace);
    const none = layout.stores.every(({ folder }) => kindAt(workspace, join(folder, "decisions")) === undefined);
    if (none && layout.problems.length === 0) return undefined;
    const serve = await import("./serve.ts");
    const eligible = await serve.eligibleFor(workspace, layout, areasOf(subjects, workspace.opened?.prefix));
    serve.noticeProblems(workspace, eligible.errors, 1);
    const { rows, total } = await choose(serve, eligible, workspace);
    const malformed = new Set(eligible.errors.map(({ path }) => path)).size || undefined;
    return total === 0 && !malformed ? undefined : { total: total > rows.length ? total : undefined, malformed, rows };
  });
}

/**
 * Names the decisions that govern these symbols and files, closest scope first, in about 50 tokens each. Undefined when
 * there are none. For `--for`, `--situ` and `--pr-context`.
 */
export async function decisionsGoverning(
  workspace: Workspace,
  subjects: Subjects,
  most = 5,
): Promise<DecisionList | undefined> {
  if (!subjects.symbols?.length && !subjects.files?.length) return undefined;
  return await withDecisions(workspace, subjects, async ({ governing, rowMaker }, eligible, holder) => {
    const all = governing(eligible);
    const shown = all.slice(0, most);
    return { rows: shown.map((await rowMaker(holder, shown)).short), total: all.length };
  });
}

/**
 * The decisions that bear on a task, by its words and by the scope of `subjects`, with their reasons. The list costs at
 * most `budget` by `estimateTokens`: one that does not fit loses its reason, then all but its gist, and then is only
 * counted. Undefined when there are none. For `--pack-task`, with `DECISION_SHARE` of its budget.
 */
export async function decisionsForTask(
  workspace: Workspace,
  task: string,
  subjects: Subjects,
  budget: number,
): Promise<DecisionList | undefined> {
  const list = await withDecisions(workspace, subjects, async (serve, eligible, holder) => {
    const all = serve.relevantTo(eligible, task);
    const best = all.slice(0, serve.MOST_SERVED);
    const make = await serve.rowMaker(holder, best.map(({ decision }) => decision));
    let left = budget - estimateTokens({ total: all.length, malformed: eligible.errors.length, rows: [{}] });
    const rowOf = new Map<string, DecisionRow>();
    for (const { decision } of best) {
      const whole = make.whole(decision);
      const row = [whole, { ...whole, why: undefined }, make.short(decision)].find((one) =>
        estimateTokens(one) <= left
      );
      if (!row) break;
      rowOf.set(decision.path, row);
      left -= estimateTokens(row);
    }
    const ordered = await serve.inServingOrder(holder, best.slice(0, rowOf.size));
    return { rows: ordered.map(({ decision }) => rowOf.get(decision.path)!), total: all.length };
  });
  return list && estimateTokens(list) <= budget ? list : undefined;
}
