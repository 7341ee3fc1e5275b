// Whether a definition's span can be trusted. Around a syntax error the parser guesses, and a wrong guess can stretch a
// function over its neighbours. There a span counts only if the layout confirms it.

import { type Definition, isCallable, isType, type Span } from "../base/model.ts";
import { type Lines, withLineFeeds } from "../base/text.ts";
import type { Parsed } from "../ingest/parsed.ts";
import { lexiconOf } from "../languages/profiles.ts";
import type { Index, Sym } from "../store/index.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { conflictsIn, sideOf } from "./conflicts.ts";
import { hasRunawayComment, indentOf, isBalanced, layoutConflict } from "./layout.ts";

/** One reading of a file. The index gives all but the tree, which is parsed only if it is needed. */
interface Reading {
  text: string;
  lines: Lines;
  language: string;
  errors: number;
  definitions: readonly Definition[];
  parse(): Promise<Parsed | undefined>;
}

/** How many error nodes, and tokens that the parser made up, touch a span. */
export function errorsIn({ tree, errors }: Parsed, { start, end }: Span): number {
  let count = 0;
  for (let node = 1; errors > 0 && node < tree.columns.size; node++) {
    const [from, to] = [tree.start(node), tree.end(node)];
    if (from === to ? from >= start && from <= end : from < end && to > start && tree.type(node) === "ERROR") count++;
  }
  return count;
}

const holds = (outer: Span, inner: Span) => outer.start <= inner.start && inner.end <= outer.end;

async function doubtIn(reading: Reading, definition: Definition): Promise<string | undefined> {
  const { text, lines, errors } = reading;
  const { span, kind } = definition;
  const lexicon = lexiconOf(reading.language);
  const first = lines.lineAt(span.start);
  const touchesError = async () => {
    const parsed = errors > 0 && await reading.parse();
    return parsed !== false && (!parsed || errorsIn(parsed, span) > 0);
  };
  if (!lexicon) {
    const doubtful = errors > 0 && (lines.lineAt(span.end) > first || await touchesError());
    return doubtful ? "the file has a syntax error" : undefined;
  }
  const own = text.slice(span.start, span.end);
  const nested = reading.definitions.filter((inner) =>
    inner.span.start > span.start && holds(span, inner.span) && (isCallable(inner.kind) || isType(inner.kind)) &&
    inner.kind !== "macro"
  );
  const depth = indentOf(lines.text(first));
  if (hasRunawayComment(own, depth, lexicon)) return "a comment in it seems to lack its end";
  // Two faults can cancel out, and branches of the preprocessor can pair brackets differently from the grammar.
  const suspect = errors > 0 || (lexicon.preprocessor && /^[ \t]*#/m.test(own) && !isBalanced(own, lexicon)) ||
    (isCallable(kind) && nested.some(({ line }) => line > definition.line && indentOf(lines.text(line)) <= depth));
  // A directive ends with its line, whatever is around it.
  if (!suspect || (lexicon.preprocessor && own.startsWith("#"))) return undefined;

  const cause = errors > 0 ? "the file has a syntax error" : "its nesting is unclear";
  let conflict = layoutConflict(text, lines, definition, lexicon, false);
  const inString = conflict ? undefined : layoutConflict(text, lines, definition, lexicon, true);
  if (inString && await touchesError()) conflict = inString;
  // Indentation says nothing of definitions that share a line.
  const sharesLine = /[{;]/.test(text.slice(lines.start(first), span.start));
  if (!conflict && sharesLine && errors > 0 && (nested.length > 0 || await touchesError())) {
    conflict = "it shares its first line with other code";
  }
  return conflict && `${cause}, and ${conflict}`;
}

/** Why a symbol's span may hold more or less than its definition; undefined when it is established. */
export async function doubtAbout(workspace: Workspace, index: Index, symbol: Sym): Promise<string | undefined> {
  if (symbol.kind === "module") return undefined;
  const { file } = symbol;
  const source = workspace.source(file);
  const text = withLineFeeds(source.text);
  const definition = index.definition(symbol.number);
  const conflicts = conflictsIn(text);
  if (conflicts.length === 0) {
    const definitions = index.symbolsIn(file.number).map(({ number }) => index.definition(number));
    const { language, errors } = file;
    const parse = () => workspace.parse(file.path, text);
    return doubtIn({ text, lines: source.lines, language, errors, definitions, parse }, definition);
  }

  // Each side of the merge that has the definition must give it this same span.
  const { span, name } = definition;
  const near = conflicts.find(({ end }) => end >= span.start) ?? conflicts[conflicts.length - 1];
  const unclear = `the merge conflict at line ${source.lines.lineAt(near.start)} hides where it ends`;
  const cut = conflicts.filter((one) => one.start < span.end && span.start < one.end && !holds(span, one));
  const sides = (["ours", "theirs"] as const).filter((side) => cut.every((one) => holds(one[side], span)));
  for (const side of sides) {
    const resolved = sideOf(text, conflicts, side);
    const parsed = await workspace.parse(file.path, resolved);
    const same = parsed?.definitions.find((other) =>
      other.name === name && other.span.start === span.start && other.span.end === span.end
    );
    if (!parsed || !same) return unclear;
    const doubt = await doubtIn({ ...parsed, text: resolved, parse: () => Promise.resolve(parsed) }, same);
    if (doubt) return doubt;
  }
  return sides.length > 0 ? undefined : unclear;
}
