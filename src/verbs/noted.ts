// The notes on what an answer is about, as a list of their own.

import { type NoteRow, notesOn, type Subjects } from "../memory/join.ts";
import type { Workspace } from "../workspace/workspace.ts";

/** The notes on one symbol or file. */
export interface NotedRow {
  id: string;
  notes: NoteRow[];
}

/** Undefined when there are none. */
export async function notedRows(workspace: Workspace, subjects: Subjects): Promise<NotedRow[] | undefined> {
  const rows = [...await notesOn(workspace, subjects)].map(([id, notes]) => ({ id, notes }));
  return rows.length > 0 ? rows : undefined;
}
