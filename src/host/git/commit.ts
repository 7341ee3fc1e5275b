// Commit objects, read the same way for both back ends.

/** What a log holds of a commit. */
export interface CommitSummary {
  readonly sha: string;
  readonly parents: readonly string[];
  /** The author as written, before `.mailmap`. */
  readonly name: string;
  readonly email: string;
  /** The committer's date, in seconds since 1970. */
  readonly time: number;
  readonly subject: string;
}

export interface Commit extends CommitSummary {
  readonly tree: string;
  /** The committer's date as YYYY-MM-DD in their own time zone. */
  readonly day: string;
  /** The message after its first paragraph. */
  readonly body: string;
}

const utf8 = new TextDecoder();
const LAST_TIME = 2 ** 32 - 1;

function textOf(bytes: Uint8Array): string {
  const text = utf8.decode(bytes);
  const declared = /^encoding (.+)$/m.exec(text.slice(0, text.indexOf("\n\n")));
  try {
    return declared ? new TextDecoder(declared[1]).decode(bytes) : text;
  } catch {
    return text;
  }
}

/** A commit's date from its digits, within 32 bits. */
export function timeOf(digits = ""): number {
  return Math.min(Number(digits) || 0, LAST_TIME);
}

/** A message's first paragraph on one line, and the rest. */
export function splitMessage(written: string): Pick<Commit, "subject" | "body"> {
  const message = written.replaceAll("\r\n", "\n").trim();
  const gap = message.indexOf("\n\n");
  return {
    subject: (gap < 0 ? message : message.slice(0, gap)).replaceAll("\n", " "),
    body: gap < 0 ? "" : message.slice(gap + 2).trim(),
  };
}

/** Reads a commit object. What is malformed in it comes back empty. */
export function parseCommit(sha: string, bytes: Uint8Array): Commit {
  const text = textOf(bytes);
  const gap = text.indexOf("\n\n");
  const header = gap < 0 ? text : text.slice(0, gap);
  const author = /^author ([^<\n]*)<([^>\n]*)>/m.exec(header);
  const date = /^committer [^\n]*> (\d+)(?: ([+-])(\d\d)(\d\d))?/m.exec(header);
  const time = timeOf(date?.[1]);
  const zone = date?.[2] ? (date[2] === "-" ? -1 : 1) * (Number(date[3]) * 3600 + Number(date[4]) * 60) : 0;
  return {
    sha,
    tree: /^tree ([0-9a-f]+)$/m.exec(header)?.[1] ?? "",
    parents: Array.from(header.matchAll(/^parent ([0-9a-f]{40,64})$/gm), (match) => match[1]),
    name: author?.[1].trim() ?? "",
    email: author?.[2] ?? "",
    time,
    day: new Date((time + zone) * 1000).toISOString().slice(0, 10),
    ...splitMessage(gap < 0 ? "" : text.slice(gap + 2)),
  };
}
