// A name in the files that have no mentions: markup, data, unparsed text, and what was left out of the index. The
// search postings say which of them to read.

import { isCompound, offsetsOfName } from "../../base/identifiers.ts";
import { Refusal } from "../../base/refusal.ts";
import { eachTerm } from "../../base/terms.ts";
import { Lines } from "../../base/text.ts";
import { MentionBit } from "../../facts/mentions.ts";
import { markupWordTest } from "../../languages/markup_words.ts";
import { holdsSecrets, isProse, unreadLanguage } from "../../languages/other.ts";
import { languageById, languageOfPath } from "../../languages/registry.ts";
import { FileFlag, type Index, type IndexedFile } from "../../store/index.ts";
import type { Site, Texts, Why } from "./site.ts";

/** How much of the files that are left out of the index one search reads, smallest first. */
const MOST_SKIPPED_BYTES = 8 << 20;
/** How much of a long line is looked at, to either side of a name. */
const NEAR = 200;
const TEMPLATE_FOLDER = /(?:^|\/)_?(?:templates?|views?|layouts?|includes|partials)\//i;
const TRANSLATIONS = /(?:^|\/)(?:_?locales?|i18n|l10n|translations)\/|(?:^|\/)messages[\w-]*\.properties$/i;
const TEMPLATE_MARK = /\{[{%]|[<[]%|[$#]\{|<\?/;
const IN_TEMPLATE_CODE = /(?:\{[{%]|[<[]%|[$#]\{|<\?)(?:(?!\}|%[>\]]|\?>).)*$/;
const STATEMENT_WORD = /\b(?:select|where|join|unless|return|elsif|elif)\b/i;
const COMMENT_LINE = /^\s*(?:#+\s|\/\/|\/?\*+\s|--\s|;+\s|!\s)/;
const COMMENT_OPEN = /(?:<!--|\{#\s|<%#|\{\{(?:--|!)|@\*)(?:(?!-->|#\}|%>|\}\}|\*@).)*$/;

/** The files that may hold a word, by the postings of its rarest term. Undefined if it has no term, when any file may. */
export function filesThatMayHold(
  index: Index,
  word: string,
  postings: Index["postings"] = (term) => index.postings(term),
): Set<number> | undefined {
  const lists: Int32Array[] = [];
  eachTerm(word, 0, word.length, (term) => lists.push(postings(term)));
  if (lists.length === 0) return undefined;
  const rarest = lists.reduce((a, b) => b.length < a.length ? b : a);
  const files = new Set<number>();
  for (let at = 0; at < rarest.length; at += 2) files.add(index.fileOf(rarest[at]));
  return files;
}

/** `filesThatMayHold`, as files in order. */
export function candidateFiles(index: Index, word: string, postings?: Index["postings"]): readonly IndexedFile[] {
  const numbers = filesThatMayHold(index, word, postings);
  return numbers ? Array.from(numbers, (number) => index.file(number)) : index.files();
}

/** What a name in a file is shown as. Undefined for prose and minified text, and for source, which has mentions. */
function whyIn({ path, flags, language }: IndexedFile): Why | undefined {
  if (/[.-]min\.\w+$/.test(path)) return undefined;
  if (flags & FileFlag.Doc) return TEMPLATE_FOLDER.test(path) || path.endsWith(".mdx") ? "template" : undefined;
  if (flags & FileFlag.Other && isProse(path)) return undefined;
  if (flags & FileFlag.Other && unreadLanguage(path)) return "language";
  if (flags & FileFlag.Data) return TRANSLATIONS.test(path) ? undefined : "config";
  return languageById(language)?.content ? "template" : undefined;
}

/** Whether a word is part of a hyphenated one, of an address, or of a sentence: five or more words in a row. */
function isOrdinaryWord(before: string, after: string): boolean {
  if (/[a-z]-$/i.test(before) || /^-[a-z]/i.test(after)) return true;
  if (/(?:^|[\s"'(=])(?:\.{0,2}|\w+:\/)\/(?:[\w./-]*\/)?$/.test(before)) return true;
  const run = /(?:[a-z\u00c0-\uffff]+,? ){0,4}$/i.exec(before.slice(-80))![0] +
    /^(?:,? [a-z\u00c0-\uffff]+){0,4}/i.exec(after)![0];
  return run.split(" ").length >= 5 && !STATEMENT_WORD.test(run);
}

function sitesIn(path: string, file: IndexedFile | undefined, text: string, name: string, why: Why): Site[] {
  const offsets = offsetsOfName(text, name);
  if (offsets.length === 0) return [];
  const lines = new Lines(text);
  const isOwnWord = why === "template" ? markupWordTest(path) : undefined;
  return offsets.flatMap((offset): Site | [] => {
    const line = lines.lineAt(offset);
    const end = offset + name.length;
    const before = text.slice(Math.max(lines.start(line), offset - NEAR), offset);
    const after = text.slice(end, Math.min(lines.start(line + 1), end + NEAR));
    const inCode = IN_TEMPLATE_CODE.test(before);
    // A template runs its expressions even inside the comments of the text that it writes.
    const isComment = COMMENT_OPEN.exec(before)?.[0] ?? (COMMENT_LINE.test(before) ? before : undefined);
    if (isComment !== undefined && !TEMPLATE_MARK.test(isComment.slice(2))) return [];
    if (!inCode && isOwnWord?.(before, name, after)) return [];
    const called = /^[?!]?\(/.test(after);
    if (file && file.flags & FileFlag.Doc && !inCode && !/^import\b|<$/.test(before)) return [];
    const isCode = called || inCode || /[\w)\]](?:\.|->|::|[#@])$/.test(before);
    const mayBeProse = !isCode && (why === "template" || why === "config") && !isCompound(name);
    if (mayBeProse && isOrdinaryWord(before, after)) return [];
    const isValue = /(?:["'>]|[:=]\s*)$/.test(before) && /^(?:["'<]|\s*$)/.test(after);
    const isVariable = /\W[@$]$/.test(before) && !called;
    const flags = (called ? MentionBit.called : 0) | ((isCode || isValue) && !isVariable ? 0 : MentionBit.weak);
    return { path, file, offset, line, why: inCode && why === "config" ? "template" : why, flags };
  });
}

/** Every occurrence of a name, outside comments and prose, in the indexed files that are not source. */
export function textSites(index: Index, texts: Texts, name: string): Site[] {
  // Where a name can end in `?` or `!`, that makes it another name.
  const marks = ["?", "!"].filter((mark) => index.named(name + mark).some(({ kind }) => kind !== "sec"));
  return candidateFiles(index, name).flatMap((file) => {
    const why = whyIn(file);
    if (!why) return [];
    const { text } = texts.source(file);
    return sitesIn(file.path, file, text, name, why).filter(({ offset }) =>
      !marks.includes(text[offset + name.length])
    );
  });
}

/** The same in the files that were left out, and how many of those were too large or could not be read. */
export function skippedSites(index: Index, texts: Texts, name: string): { sites: Site[]; unsearched: number } {
  const files = index.skipped().filter(({ path, why }) => {
    const content = languageOfPath(path)?.content;
    return why !== "binary" && why !== "minified" && content !== "doc" && !isProse(path) && !holdsSecrets(path);
  });
  let left = MOST_SKIPPED_BYTES;
  let unsearched = 0;
  const sites = files.sort((a, b) => a.bytes - b.bytes).flatMap(({ path, why, bytes }) => {
    try {
      const readable = why !== "unreadable" && why !== "bad-name" && (left -= bytes) >= 0;
      if (readable) return sitesIn(path, undefined, texts.readText(path)?.text ?? "", name, "skipped");
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
    }
    unsearched++;
    return [];
  });
  return { sites, unsearched };
}
