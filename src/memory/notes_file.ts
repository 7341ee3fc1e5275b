// The text of `.ripwire_notes`: one note a line, sorted, so that two branches' notes merge as a union.

import { compareText } from "../base/order.ts";
import { type Flaw, isConflictMarker } from "./decision.ts";

const HEADER = "# ripwire field notes v1: target, date, text, commit and branch, separated by tabs. Keep it sorted.";

export interface Note {
  /** A path, a symbol id, or the bare name of a symbol that has no scope. */
  target: string;
  date: string;
  text: string;
  sha?: string;
  branch?: string;
  /** A hash of its symbol's text, kept when that held edits which `sha` lacks. */
  seen?: string;
}

/** A note, and its line in the file. */
export interface ListedNote extends Note {
  line: number;
}

// Unicode's pictures for tab and line feed stand in for them. Backslash escapes would misread `C:\new` in older notes.
function quote(field: string): string {
  return field.replaceAll("\t", "␉").replace(/\r\n?|\n/g, "␊").replaceAll("\0", "␀");
}

function unquote(field: string): string {
  return field.replaceAll("␉", "\t").replaceAll("␊", "\n");
}

/** A note's line, without its ending. */
export function formatNote({ target, date, text, sha, branch, seen }: Note): string {
  const safe = target.startsWith("#") || isConflictMarker(target) ? `./${target}` : target;
  return [safe, date, text, ...sha ? [sha, branch ?? ""] : [], ...sha && seen ? [seen] : []].map(quote).join("\t");
}

function isRemark(line: string): boolean {
  return line.trim() === "" || line.trimStart().startsWith("#");
}

/** Drops a leading `./`, and the slash after a folder. A symbol's name may end in one, as `operator/` does. */
function plainTarget(target: string): string {
  const unslashed = target.includes(":") ? target : target.replace(/(?<=.)\/$/, "");
  return unslashed.replace(/^\.\/(?=.)/, "");
}

function parseLine(line: string): Note | undefined {
  if (isRemark(line) || isConflictMarker(line)) return undefined;
  const [target, date, ...rest] = line.split("\t").map((field) => unquote(field.trim()));
  // A tab that someone typed into the text is text: it runs on to the commit.
  const stamp = rest.findIndex((field, i) => i > 0 && /^[0-9a-f]{7,64}$/i.test(field));
  const text = (stamp < 0 ? rest : rest.slice(0, stamp)).join("\t").trim();
  const [sha, branch, seen] = stamp < 0 ? [] : rest.slice(stamp);
  if (!target || !text || !/^\d{4}-\d\d-\d\d$|^(?:undated)?$/.test(date)) return undefined;
  return {
    target: plainTarget(target),
    date,
    text,
    sha,
    branch: branch || undefined,
    ...seen ? { seen } : {},
  };
}

/** The distinct notes of a file, and the lines that hold none. Both sides of a merge conflict are read. */
export function parseNotes(text: string): { notes: ListedNote[]; flaws: Flaw[] } {
  const notes = new Map<string, ListedNote>();
  const flaws: Flaw[] = [];
  text.split(/\r\n?|\n/).forEach((raw, i) => {
    const note = parseLine(raw);
    const line = i + 1;
    if (note) {
      const key = `${note.target}\0${note.date}\0${note.text}\0${note.sha}\0${note.seen}`;
      if (!notes.has(key)) notes.set(key, { ...note, line });
    } else if (isConflictMarker(raw)) flaws.push({ line, why: "merge-conflict marker; notes on both sides are read" });
    else if (!isRemark(raw)) flaws.push({ line, why: "not a note: expected TARGET, YYYY-MM-DD and TEXT between tabs" });
  });
  return { notes: [...notes.values()], flaws };
}

/**
 * The file with one more note. Lines are kept as they are, and one that is not a note stays above the note that
 * followed it. A file in the middle of a merge is appended to, since sorting would scramble its conflict.
 */
export function withNote(text: string, note: Note): string {
  const ending = /\r\n?|\n/.exec(text)?.[0] ?? "\n";
  const lines = text === "" ? [HEADER] : text.replace(/(?:\r\n?|\n)$/, "").split(/\r\n?|\n/);
  const added = formatNote(note);
  if (lines.some(isConflictMarker)) return [...lines, added, ""].join(ending);

  let head: string[] | undefined;
  let pending: string[] = [];
  const above = new Map<string, string[]>();
  for (const line of lines) {
    if (!parseLine(line)) pending.push(line);
    else {
      above.set(line, (above.get(line) ?? []).concat(head ? pending : []));
      head ??= pending;
      pending = [];
    }
  }
  if (!above.has(added)) above.set(added, []);
  const sorted = [...above].sort((a, b) => compareText(a[0], b[0])).flatMap(([line, others]) => [...others, line]);
  return [...head ?? pending, ...sorted, ...head ? pending : [], ""].join(ending);
}

const REASON =
  /\b(?:because|since|so that|otherwise|due to|chose|chosen|over|instead|rather than|to (?:avoid|prevent|keep)|or else|broke|breaks|caused?s?|trade-?off|reason)\b|[,;] so\b/i;

/** Whether a text seems to say why. */
export function givesReason(text: string): boolean {
  return REASON.test(text);
}
