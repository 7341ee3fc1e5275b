// Expressions that readers are known to misread.

import { CONDITION_WORDS, type Lexicon } from "../../languages/common/lexicon.ts";
import { Token } from "../../languages/common/tokenize.ts";
import type { Piece } from "./tokens.ts";

/** An idiom, and the offset of its first use. */
export type Idioms = Map<string, number>;

/** What has been seen in the expression that is open at one depth of brackets. */
interface Frame {
  readonly seen: Set<string>;
  /** It is the condition of an `if`, or brackets within one. */
  readonly condition: boolean;
}

const LOGIC = new Map([["&&", "and"], ["and", "and"], ["||", "or"], ["or", "or"]]);
const BOUNDARY = new Set([";", ",", "=", ":=", "=>", "return", "then", "do", "for", ...CONDITION_WORDS]);

const endsOperand = (piece: Piece | undefined) => piece && (piece.kind !== Token.mark || /^[)\]]$/.test(piece.text));

/** The idioms among a body's tokens. `source` is the text that their offsets point into. */
export function idiomsIn(pieces: readonly Piece[], source: string, lexicon: Lexicon): Idioms {
  const found: Idioms = new Map();
  const frames: Frame[] = [{ seen: new Set(), condition: false }];
  pieces.forEach(({ kind, text, offset }, i) => {
    const note = (idiom: string) => found.has(idiom) || found.set(idiom, offset);
    const [previous, next] = [pieces[i - 1], pieces[i + 1]];
    const { seen, condition } = frames.at(-1)!;
    const newLine = previous && source.slice(previous.offset, offset).includes("\n");
    // Not every language ends its statements with a mark.
    if (newLine && kind !== Token.mark && !LOGIC.has(text) && !LOGIC.has(previous.text)) {
      if (endsOperand(previous) || (previous.text === ":" && !seen.has("?"))) seen.clear();
    }
    const spaced = /\s/.test(source[offset - 1] ?? "") && /\s/.test(source[offset + text.length] ?? "");
    if (text === "=" && condition && lexicon.assignsInConditions) note("assignment-in-condition");
    if (/^[([{]$/.test(text)) {
      const opens = CONDITION_WORDS.has(previous?.text) || (condition && !endsOperand(previous));
      frames.push({ seen: new Set(), condition: text === "(" && opens });
    } else if (/^[)\]}]$/.test(text)) {
      if (frames.length > 1) frames.pop();
      if (text === "}" || condition && !frames.at(-1)!.condition) frames.at(-1)!.seen.clear();
    } else if (text === "if" && !newLine && endsOperand(previous) && previous.text !== "else" && !lexicon.ternary) {
      if (seen.has("?") && seen.has("else")) note("nested-ternary");
      seen.clear();
      seen.add("?");
    } else if (BOUNDARY.has(text)) seen.clear();
    else if (text === "?" && lexicon.ternary && spaced) {
      if (seen.has("?")) note("nested-ternary");
      seen.clear();
      seen.add("?");
    } else if (text === ":" || text === "else") {
      for (const operator of ["and", "or", "bit", "equal"]) seen.delete(operator);
      seen.add(text);
    } else if (LOGIC.has(text) && endsOperand(previous) && !lexicon.flatLogic) {
      seen.add(LOGIC.get(text)!).delete("bit");
      seen.delete("equal");
      if (seen.has("and") && seen.has("or")) note("mixed-and-or");
    } else if (lexicon.looseBitwise && (/^[=!]==?$/.test(text) || (/^[&|^]$/.test(text) && endsOperand(previous)))) {
      seen.add(text.length === 1 ? "bit" : "equal");
      if (seen.has("bit") && seen.has("equal")) note("bitwise-beside-comparison");
    } else if ((text === "++" || text === "--") && lexicon.assignsInConditions) {
      const [before, after] = endsOperand(previous) && !newLine ? [pieces[i - 2], next] : [previous, pieces[i + 2]];
      const operator = /^(?:[-+*/%<>]|[-+*/=!<>]?=|&&|\|\|)$/;
      if (operator.test(before?.text) || operator.test(after?.text)) note("increment-in-expression");
    }
  });
  return found;
}
