import type { Answer } from "../../base/answer.ts";
import { remember } from "../../base/collections.ts";
import { compareText } from "../../base/order.ts";
import { join } from "../../base/path.ts";
import type { FileChange } from "../../history/working.ts";
import { describeProblem } from "../../memory/decision.ts";
import { changesSince, whereItWent } from "../../memory/drift.ts";
import { exists } from "../../memory/files.ts";
import type { Note } from "../../memory/notes_file.ts";
import { holdersOf, type NoteRow, plainRow, readNotes, rowsOnSymbols, symbolsAt } from "../../memory/notes.ts";
import { repositoryOf } from "../../memory/past.ts";
import type { Root, Workspace } from "../../workspace/workspace.ts";
import { page, type PageArgs, type PageInfo } from "../page.ts";

export interface TargetRow {
  id: string;
  dangling: boolean;
  /** Where its symbol is. */
  path?: string;
  line?: number;
  /** How many files hold a symbol of this bare name. */
  candidate_count?: number;
  /** Where a dangling target may be now. */
  moved_to?: string[];
  notes: NoteRow[];
}

/** The result of `notes`. */
export interface NotesResult {
  notes: Partial<PageInfo> & { count: number; dangling: number; malformed?: number; targets: TargetRow[] };
}

const ROWS = 200;
const MOST_SUGGESTED = 3;

/** Lists the field notes by target. */
export async function run(workspace: Workspace, args: PageArgs): Promise<Answer<NotesResult>> {
  const index = await workspace.index();
  const files = workspace.roots.map((root) => ({ root, ...readNotes(workspace, index, root) }));
  const problems = files.flatMap((file) => file.problems);
  const count = files.reduce((sum, { notes }) => sum + notes.length, 0);
  const targets = files.flatMap(({ root, notes }) =>
    [...Map.groupBy(notes, ({ target }) => target)].sort((a, b) => compareText(a[0], b[0])).map(([target, own]) => {
      const symbols = symbolsAt(workspace, index, root, target);
      const isPath = exists(workspace, join(root.label, target));
      const isBareName = !isPath && !/[/.:]/.test(target);
      const id = isBareName ? target : `${join(root.label)}/${target}`.replace(/^\//, "");
      return { root, id, own, symbols, dangling: symbols.length === 0 && !isPath };
    })
  );

  const since = new Map<string, Promise<FileChange[]>>();
  const changes = (root: Root, { sha }: Note) =>
    remember(
      since,
      `${root.label} ${sha}`,
      async () => changesSince(await repositoryOf(workspace, join(root.label)), sha),
    );
  const { rows, info } = page(targets, args, ROWS);
  const shown: TargetRow[] = [];
  for (const { root, id, own, symbols, dangling } of rows) {
    const holders = holdersOf(symbols);
    const symbol = holders === 1 ? symbols[0] : undefined;
    const moved = dangling ? await whereItWent(workspace, id, await changes(root, own.at(-1)!)) : [];
    shown.push({
      id,
      dangling,
      path: symbol?.file.path,
      line: symbol?.line,
      candidate_count: holders > 1 ? holders : undefined,
      moved_to: moved.length > 0 && moved.length <= MOST_SUGGESTED ? moved : undefined,
      notes: symbol ? await rowsOnSymbols(workspace, own.map((note) => ({ note, symbol }))) : own.map(plainRow),
    });
  }
  const totals = {
    count,
    dangling: targets.filter((one) => one.dangling).length,
    malformed: problems.length || undefined,
  };
  const notes = { ...totals, ...info.total === undefined ? {} : info, targets: shown };
  return { tag: "ctx", data: { notes }, notices: problems.slice(0, 10).map(describeProblem) };
}
