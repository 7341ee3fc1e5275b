// A sentence on what a tool wrote, since a model cannot tell that from an id or a byte range.

import type { Answer } from "../base/answer.ts";
import { NOTES_FILE } from "../memory/files.ts";
import type { DataOf, VerbName } from "../verbs/ask.ts";

const RECEIPTS: { [Name in VerbName]?: (data: DataOf<Name>) => string } = {
  replace_symbol_body: ({ symbol, file }) => `Replaced ${symbol} and saved ${file}.`,
  insert_before_symbol: ({ symbol, file }) => `Inserted the text above ${symbol} and saved ${file}.`,
  insert_after_symbol: ({ symbol, file }) => `Inserted the text below ${symbol} and saved ${file}.`,
  note_add: ({ id }) => `Added a note on ${id} to ${NOTES_FILE}.`,
  quality_baseline: ({ wrote }) => `Wrote ${wrote}. quality_delta compares with it until HEAD moves.`,
  submit_candidate_decision: ({ created, decision: [{ p }] }) =>
    created ? `Wrote the candidate ${p}. It binds nobody until a person promotes it.` : `${p} already says this.`,
  decision_feedback: ({ rated, reported }) =>
    rated > 0 || reported
      ? `Added ${rated} rating(s)${reported ? " and a report of what was missing" : ""} to .ripwire_feedback.`
      : "Nothing was written: there was no valid rating, and no report of what was missing.",
};

/** What a verb wrote, in plain words; undefined for one that has no such sentence. */
export function receiptOf(verb: string, { data }: Answer): string | undefined {
  return RECEIPTS[verb as VerbName]?.(data as never);
}
