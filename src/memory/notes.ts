// Field notes as answers show them: matched to today's symbols, and marked when those have changed.

import { append } from "../base/collections.ts";
import { isCallable, isType } from "../base/model.ts";
import { ancestors, basename, dirname, inside, join } from "../base/path.ts";
import { Refusal } from "../base/refusal.ts";
import { keep, kept } from "../history/kept.ts";
import type { Index, Sym } from "../store/index.ts";
import type { Root, Workspace } from "../workspace/workspace.ts";
import { describeProblem, type Problem } from "./decision.ts";
import { exists, NOTES_FILE, readKept } from "./files.ts";
import { type ListedNote, type Note, parseNotes } from "./notes_file.ts";

/** A note in an answer: `<note d sha branch>text</note>`. */
export interface NoteRow {
  /** HEAD's date when it was written. */
  date: string;
  sha?: string;
  branch?: string;
  /** The folder that it is about, when it is shown on a file inside. */
  on?: string;
  /** Its symbol's text is not what it was when the note was written. */
  changed?: true;
  /** `sha` is not in this clone, so whether the symbol changed is unknown. */
  unverified?: true;
  /** It was written on a bare name that this many symbols now have. */
  candidate_count?: number;
  text: string;
}

interface Notes {
  notes: ListedNote[];
  problems: Problem[];
}

/** The notes of the file in one folder, and its lines that hold none. Targets are as it spells them. */
function notesIn(workspace: Workspace, folder: string): Notes {
  const path = join(folder, NOTES_FILE);
  const { notes, flaws } = parseNotes(readKept(workspace, path)?.text ?? "");
  return { notes, problems: flaws.map((flaw) => ({ path, ...flaw })) };
}

/**
 * The notes that bear on a root, with targets relative to it: those of its own file, of the files in `folders` below it,
 * and of the files above it in its repository. A note on the root itself, or on a folder above it, has the target `.`.
 */
export function readNotes(workspace: Workspace, index: Index, root: Root, folders?: readonly string[]): Notes {
  const top = join(root.label);
  const { notes, problems } = notesIn(workspace, top);
  const add = (holder: Workspace, folder: string, retarget: (path: string, name?: string) => string | undefined) => {
    const found = notesIn(holder, folder);
    problems.push(...found.problems);
    for (const note of found.notes) {
      const path = `${folder}/${note.target}`.replace(/^\//, "");
      const isName = !/[/.:]/.test(note.target) && !exists(holder, path);
      const target = retarget(path, isName ? note.target : undefined);
      if (target !== undefined) notes.push({ ...note, target });
    }
  };
  for (const folder of folders ?? index.paths().filter((path) => basename(path) === NOTES_FILE).map(dirname)) {
    if (!inside(top, folder)) continue;
    add(workspace, folder, (path, name) => {
      const meant = name ? byBareName(index, name, `${folder}/`) : [];
      return meant.length === 1 ? inside(top, meant[0].id) : name ?? inside(top, path);
    });
  }
  const outer = workspace.enclosing(root);
  const prefix = outer?.opened?.prefix ?? "";
  for (const folder of outer ? ancestors(dirname(prefix)) : []) {
    add(outer!, folder, (path, name) => {
      // Any other bare name is about another package.
      if (name) return byBareName(index, name, top && `${top}/`).length > 0 ? name : undefined;
      return inside(path, prefix) === undefined ? inside(prefix, path) : ".";
    });
  }
  return { notes, problems };
}

/**
 * The symbols under a prefix that a bare name stands for: code with no scope, or else headings, keys and members. The
 * C++ ripwire writes a method's name alone.
 */
function byBareName(index: Index, name: string, prefix: string): Sym[] {
  const all = index.named(name).filter(({ kind, file }) => kind !== "module" && file.path.startsWith(prefix));
  const code = all.filter(({ scope, kind }) => scope === "" && kind !== "sec");
  return code.length > 0 ? code : all.filter(({ scope, kind }) => scope === "" || isCallable(kind) || isType(kind));
}

/** The symbols that a target stands for in a root: none if it is a path. An id without a `#tag` covers every overload. */
export function symbolsAt(workspace: Workspace, index: Index, root: Root, target: string): Sym[] {
  const cut = target.indexOf("::");
  const prefix = root.label === "" ? "" : `${join(root.label)}/`;
  if (cut < 0 && exists(workspace, prefix + target)) return [];
  if (cut < 0) return byBareName(index, target, prefix);
  const file = index.fileAt(prefix + target.slice(0, cut));
  const id = prefix + target;
  const all = file ? index.symbolsIn(file.number) : [];
  const found = all.filter((symbol) => symbol.id === id || symbol.id.startsWith(`${id}#`));
  // The C++ ripwire counts a type as its own scope.
  return found.length > 0 ? found : all.filter((symbol) => `${symbol.id}::${symbol.name}` === id);
}

/** How many different things these symbols are. Overloads count once. */
export function holdersOf(symbols: readonly Sym[]): number {
  return new Set(symbols.map(({ file, scope }) => `${file.number} ${scope}`)).size;
}

/** A note as a row, before anything is known of its target. */
export function plainRow({ date, sha, branch, text }: Note): NoteRow {
  return { date, sha: sha?.slice(0, 9), branch, text };
}

/** Rows for notes on symbols. Git and the parser are needed once for each state of a symbol's file. */
export async function rowsOnSymbols(
  workspace: Workspace,
  pairs: readonly { note: Note; symbol: Sym }[],
): Promise<NoteRow[]> {
  if (!pairs.some(({ note }) => note.sha)) return pairs.map(({ note }) => plainRow(note));
  const verdicts = new Map(kept<[string, [hash: number, changed: boolean]][]>(workspace.derived, "note-drift", "1"));
  let learned = false;
  const rows: NoteRow[] = [];
  for (const { note, symbol } of pairs) {
    const row = plainRow(note);
    rows.push(row);
    if (!note.sha) continue;
    const key = `${note.sha} ${note.seen ?? ""} ${symbol.id}`;
    if (verdicts.get(key)?.[0] !== symbol.file.hash) {
      const { repositoryOf } = await import("./past.ts");
      const { commitNamed, symbolChanged, textHash } = await import("./drift.ts");
      const repository = await repositoryOf(workspace, symbol.file.path);
      const commit = repository && await commitNamed(repository, note.sha);
      if (!repository || !commit) {
        row.unverified = true;
        continue;
      }
      const changed = note.seen
        ? note.seen !== await textHash(workspace, symbol)
        : await symbolChanged(repository, commit, symbol).catch((error) => {
          if (!(error instanceof Refusal) || error.kind !== "unavailable") throw error;
        });
      if (changed === undefined || repository.lacked > 0) {
        row.unverified = true;
        continue;
      }
      verdicts.set(key, [symbol.file.hash, changed]);
      learned = true;
    }
    if (verdicts.get(key)![1]) row.changed = true;
  }
  if (learned) keep(workspace.derived, "note-drift", "1", [...verdicts]);
  return rows;
}

/** One root's part of `notesOn`. */
export async function notesInRoot(
  workspace: Workspace,
  root: Root,
  symbols: readonly Sym[],
  files: readonly string[],
  folders: readonly string[],
): Promise<Map<string, NoteRow[]>> {
  const index = await workspace.index();
  const { notes, problems } = readNotes(workspace, index, root, folders);
  if (problems.length > 0) workspace.notice(describeProblem(problems[0]));
  const byTarget = Map.groupBy(notes, ({ target }) => target);

  const pairs: { note: Note; symbol: Sym; candidate_count?: number }[] = [];
  for (const symbol of new Map(symbols.map((one) => [one.number, one])).values()) {
    const id = inside(join(root.label), symbol.id);
    if (id === undefined || symbol.kind === "module") continue;
    for (const target of new Set([id, id.replace(/#[^:]*$/, ""), `${id}::${symbol.name}`, symbol.name])) {
      const meant = byTarget.has(target) ? symbolsAt(workspace, index, root, target) : [];
      if (!meant.some(({ number }) => number === symbol.number)) continue;
      const holders = holdersOf(meant);
      for (const note of byTarget.get(target)!) {
        pairs.push({ note, symbol, candidate_count: holders > 1 ? holders : undefined });
      }
    }
  }
  const found = new Map<string, NoteRow[]>();
  const rows = await rowsOnSymbols(workspace, pairs);
  pairs.forEach(({ symbol, candidate_count }, i) => append(found, symbol.id, { ...rows[i], candidate_count }));

  for (const path of new Set([...symbols.map(({ file }) => file.path), ...files])) {
    const local = inside(join(root.label), path);
    for (const target of local === undefined ? [] : ancestors(local).map((folder) => folder || ".")) {
      const on = target === local ? undefined : join(root.label, target) || ".";
      for (const note of byTarget.get(target) ?? []) append(found, path, { ...plainRow(note), on });
      byTarget.delete(target);
    }
  }
  return found;
}
