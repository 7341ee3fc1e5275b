import type { Answer } from "../../base/answer.ts";
import { Refusal } from "../../base/refusal.ts";
import { describeProblem } from "../../memory/decision.ts";
import { symbolChanged, textHash } from "../../memory/drift.ts";
import { exclusively, NOTES_FILE, rewrite } from "../../memory/files.ts";
import { formatNote, givesReason, type Note, withNote } from "../../memory/notes_file.ts";
import { type NoteRow, plainRow, readNotes, symbolsAt } from "../../memory/notes.ts";
import { headOf, repositoryOf } from "../../memory/past.ts";
import { noteTarget } from "../../memory/targets.ts";
import type { Workspace } from "../../workspace/workspace.ts";

/** The result of `note_add`. */
export interface NoteAddResult {
  id: string;
  dangling: boolean;
  note: NoteRow;
}

/** A note is often written right after an edit. It is then about the edited text, not about HEAD's. */
async function uncommittedText(workspace: Workspace, target: string, head: string): Promise<string | undefined> {
  const [symbol, another] = symbolsAt(workspace, await workspace.index(), workspace.roots[0], target);
  const repository = symbol && !another && await repositoryOf(workspace, symbol.file.path);
  return repository && await symbolChanged(repository, head, symbol) ? textHash(workspace, symbol) : undefined;
}

/** Adds a field note, and prints the line that was written. */
export async function run(workspace: Workspace, args: { note: string }): Promise<Answer<NoteAddResult>> {
  // Selectors hold colons too, but never one before a space.
  const cut = args.note.search(/:\s/);
  const [given, text] = [args.note.slice(0, Math.max(cut, 0)).trim(), args.note.slice(cut + 1).trim()];
  if (given === "" || text === "") {
    throw new Refusal("argument", 'a note is "TARGET: text", with a file or a symbol, a colon, a space and the text');
  }
  const { target, dangling } = await noteTarget(workspace, given);
  const head = await headOf(workspace);
  const note: Note = {
    target,
    date: head?.day ?? "undated",
    text,
    sha: head?.sha,
    branch: head && (head.branch ?? "HEAD"),
  };
  note.seen = head && await uncommittedText(workspace, target, head.sha);
  const index = await workspace.index();
  const holder = workspace.enclosing() ?? workspace;
  if (holder.opened) {
    // A bare name is known to be unique only in the subfolder.
    const [symbol] = target.includes("::") ? [] : symbolsAt(workspace, index, workspace.roots[0], target);
    note.target = `${holder.opened.prefix}/${symbol?.id ?? target}`;
  }
  await exclusively(holder, () => rewrite(holder, NOTES_FILE, (old) => withNote(old, note)));

  const notices = readNotes(workspace, index, workspace.roots[0], []).problems.slice(0, 3).map(describeProblem);
  if (dangling) notices.push(`${target} does not exist yet, so the note is dangling until it does`);
  if (!givesReason(text)) {
    notices.push("tip: say why (because…, instead of…), so that a reader can tell when it stops applying");
  }
  return {
    tag: "note-add",
    data: { id: target, dangling, note: plainRow(note) },
    notices,
    document: `${formatNote(note)}\n`,
  };
}
