// An installation is planned first, so that a refusal or a dry run leaves everything in place.

import { rewrittenBytes, sameBytes } from "../base/encode.ts";
import { Refusal } from "../base/refusal.ts";
import { decode, type Decoded, withLineFeeds } from "../base/text.ts";
import type { Host } from "../host/host.ts";

/** One step of an installation. */
export interface Change {
  path: string;
  /** `keep` leaves something that is the user's own. */
  action: "add" | "update" | "remove" | "same" | "keep";
  apply?: () => void;
}

/** A change to our part of a file that the user owns. */
export interface TextEdit {
  path: string;
  /** The new text, or undefined if our part is not as we wrote it. An absent file is empty. */
  edit(text: string): string | undefined;
}

/** What is left of a file that held only our part. */
const NOTHING_LEFT = /^\s*(?:\{\s*(?:"version": 1\s*)?\}\s*)?$/;

/** A file of the user's, which is empty if it is absent. */
export function readUserFile({ reader }: Host, path: string): Decoded & { bytes?: Uint8Array } {
  const bytes = reader.read(path);
  const decoded = decode(bytes ?? new Uint8Array());
  if (!decoded) throw new Refusal("failed", `${path} is not a text file`);
  return { ...decoded, bytes };
}

/** The line ending that a text uses. */
export function endOfLine(text: string): string {
  return text.includes("\r\n") ? "\r\n" : "\n";
}

/** Adds lines at the end, after a blank one. A text that lacks a final line break still does. */
export function withParagraph(text: string, lines: readonly string[]): string {
  const eol = endOfLine(text);
  const body = lines.join(eol);
  return text === "" ? body + eol : text.endsWith("\n") ? text + eol + body + eol : text + eol + eol + body;
}

/** Joins the text around some whole lines that are cut, so that it undoes `withParagraph`. */
export function withoutParagraph(before: string, after: string): string {
  if (after === "") return before.replace(/(?:\r?\n){1,2}$/, "");
  return before.replace(/(?<=\n)\r?\n$/, "") + after.replace(/^\r?\n/, "");
}

function planFile(host: Host, path: string, edits: readonly TextEdit[]): Change[] {
  // Settings are often a link into a repository of dotfiles, which a rename would cut.
  const real = host.reader.realPath(path);
  const stat = host.reader.stat(path);
  if (!real && stat) throw new Refusal("failed", `${path} is a link that leads nowhere`);
  const { bytes, ...old } = readUserFile(host, path);
  if (withLineFeeds(old.text) !== old.text) {
    throw new Refusal("failed", `${path} ends its lines with CR alone; save it with LF or CRLF`);
  }
  const kept: Change[] = [];
  let { text } = old;
  for (const { edit } of edits) {
    const edited = edit(text);
    if (edited === undefined) kept.push({ path, action: "keep" });
    else text = edited;
  }
  if (text === old.text) return kept.length > 0 ? kept : [{ path, action: "same" }];
  if (stat?.kind === "file" && NOTHING_LEFT.test(text)) {
    return [{ path, action: "remove", apply: () => host.writer.remove(path) }];
  }
  const content = rewrittenBytes(path, bytes ?? new Uint8Array(), old, text);
  // A running agent rewrites its settings too.
  const onlyIf = () => bytes ? sameBytes(host.reader.read(path), bytes) : !host.reader.stat(path);
  const apply = () => {
    if (host.writer.write(real ?? path, content, { onlyIf })) return;
    throw new Refusal("stale", `${path} changed meanwhile and was left alone; run the command again`);
  };
  return [{ path, action: bytes ? "update" : "add", apply }, ...kept];
}

/** The steps that make some edits, with one write for each file. */
export function planEdits(host: Host, edits: readonly TextEdit[]): Change[] {
  const byFile = Map.groupBy(edits, ({ path }) => host.reader.realPath(path) ?? path);
  return [...byFile.values()].flatMap((ofFile) => planFile(host, ofFile[0].path, ofFile));
}
