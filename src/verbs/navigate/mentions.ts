// `--mentions`: the documents that name a definition. Only code spans count, since a name is often a plain word too.

import type { Answer } from "../../base/answer.ts";
import { isType } from "../../base/model.ts";
import { Refusal } from "../../base/refusal.ts";
import { select } from "../../graph/select.ts";
import { holderName } from "../../graph/symbols.ts";
import { FileFlag, type Index, type Sym } from "../../store/index.ts";
import type { Workspace } from "../../workspace/workspace.ts";

const MOST_LINES = 12;

/** The documents that name a definition, most mentions first. `lines` has the first few places. */
export interface MentionsResult {
  of: string;
  definition_count: number;
  document_count: number;
  counts_floor: true;
  documents: { path: string; mentions: number; lines: number[] }[];
}

/** The text between backticks on each line, outside fenced blocks. */
function* codeSpans(text: string): Generator<{ line: number; span: string }> {
  let fence: string | undefined;
  for (const [at, line] of text.split("\n").entries()) {
    const mark = /^\s*(`{3,})[^`]*$/.exec(line)?.[1];
    if (mark && (!fence || mark.length >= fence.length)) fence = fence ? undefined : mark;
    else if (!fence) {
      const parts = line.split(/`+/);
      for (let part = 1; part < parts.length - 1; part += 2) yield { line: at + 1, span: parts[part] };
    }
  }
}

/** Whether code names one of the symbols. `Other.run` does not name `Task.run`, where Other is a type with its own. */
function names(index: Index, span: string, symbols: readonly Sym[]): boolean {
  return symbols.some((symbol) => {
    for (let at = span.indexOf(symbol.name); at >= 0; at = span.indexOf(symbol.name, at + 1)) {
      const before = span.slice(Math.max(0, at - 100), at);
      if (/[\p{L}\p{N}_$]$/u.test(before) || /^[\p{L}\p{N}_$]/u.test(span.slice(at + symbol.name.length))) continue;
      const qualifier = /(\w+)(?:\.|::|#|->)$/.exec(before)?.[1];
      if (!qualifier || qualifier === holderName(symbol) || !index.named(qualifier).some(({ kind }) => isType(kind))) {
        return true;
      }
      if (symbol.scope && !index.named(symbol.name).some((other) => holderName(other) === qualifier)) return true;
    }
    return false;
  });
}

/** The documents to keep true when a definition changes. */
export async function run(workspace: Workspace, args: { symbol: string }): Promise<Answer<MentionsResult>> {
  const index = await workspace.index();
  const symbols = select(index, args.symbol);
  const { name, id } = symbols[0];
  if (args.symbol.trim().startsWith("@") && !name.startsWith("@")) {
    throw new Refusal("argument", `documents mention names, not lines; the definition there is ${name}`, {
      retry: [id],
    });
  }
  const documents = index.files().filter(({ flags }) => flags & FileFlag.Doc).flatMap((file) => {
    const { text } = workspace.source(file);
    const found = symbols.some((symbol) => text.includes(symbol.name))
      ? [...codeSpans(text)].filter(({ span }) => names(index, span, symbols))
      : [];
    const lines = [...new Set(found.map(({ line }) => line))].slice(0, MOST_LINES);
    return found.length > 0 ? { path: file.path, mentions: found.length, lines } : [];
  }).sort((a, b) => b.mentions - a.mentions);
  return {
    tag: "mentions",
    data: {
      of: args.symbol,
      definition_count: symbols.length,
      document_count: documents.length,
      counts_floor: true,
      documents,
    },
  };
}
