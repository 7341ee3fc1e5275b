// Which words of a string may name a definition: those of a name, of a path or of code. The rest is prose or data.

import { isCompound } from "../base/identifiers.ts";
import type { Span } from "../base/model.ts";
import { MentionBit } from "../facts/mentions.ts";

/** How far a string is looked at, to either side of a word. */
const NEAR = 120;
const ENDS = /^(?:[?!=]|\(\))?(?:["'`]|$)/;
const PATH_GOES_ON = /^(?:\.|::?|[#@\\])[A-Za-z_]/;
const URL_START = /^["'`]?(?:\/|\w+:\/\/)/;
const CALL = /^[?!]?\(/;
const CALL_IN_MESSAGE = /^[?!]?\((?:\):? [a-z=]|%[a-z#+])/;
/** A template's expression, a bound attribute, a format field, or the entity of a query. */
const EXPRESSION_BEFORE = /(?:\{[{%]|[#$]\{|<%)[^}%]*$|[)\]]="[^"]*$|\{[\w.]*\.$|\b(?:FROM|JOIN|UPDATE) $/;
const [TYPE_BEFORE, TYPE_AFTER] = [/\w\[(?:[\w.]+, ?)*$|\w \| $/, /^(?:\[\w| \| \w)/];
/** A first argument that labels the closure after it, as the name of an event or of a benchmark does. */
const [LABEL_BEFORE, LABEL_AFTER] = [/\(["'`]$/, /^["'`], ?(?:async )?(?:\([\w, ]*\) ?=>|function\b)/];
/** A string that follows a value may select a member of it, as in `spyOn(box, "open")` or `box["open"]`. */
const SELECTS = /(?:[\w)],\s*|[\w)]\[)["'`:]$|\w(?:\.|::?|[#@\\])$/;
const INTERPOLATION = /^[$#]?\{/;

/** The MentionBit flags of a word in the plain part of a string; undefined when it can name nothing. */
export function stringFlags(text: string, { start, end }: Span, part: Span): number | undefined {
  const word = text.slice(start, end);
  const before = text.slice(Math.max(part.start, start - NEAR), start);
  const after = text.slice(end, Math.min(part.end, end + NEAR));
  const called = CALL.test(after) ? MentionBit.called : 0;
  if (!/\s/.test(before)) {
    // The parts of a URL are an address, unless they spell a type or its method, as some routers' do.
    if (URL_START.test(before) && !/^[A-Z]/.test(word) && !before.endsWith(".")) return undefined;
    if (ENDS.test(after) && !INTERPOLATION.test(text.slice(end, end + 2))) {
      if (/(?:\/|\w-)$/.test(before)) return MentionBit.weak;
      const lead = text.slice(Math.max(0, start - 24), start);
      if (LABEL_BEFORE.test(lead) && LABEL_AFTER.test(text.slice(end, end + NEAR))) return undefined;
      return called | (SELECTS.test(lead) ? MentionBit.strict : 0);
    }
    // A type or module within a dotted path, or an item of a list with no spaces.
    const compound = isCompound(word);
    if ((compound || /^[A-Z]/.test(word)) && PATH_GOES_ON.test(after)) return MentionBit.weak;
    if (compound && !/\s/.test(after)) return MentionBit.weak;
  }
  if (called) return CALL_IN_MESSAGE.test(after) ? undefined : MentionBit.weak | called;
  const isType = /^[A-Z]/.test(word) && (TYPE_BEFORE.test(before) || TYPE_AFTER.test(after));
  const isMember = before.endsWith(".") && /[\w)]\.$/.test(before) && isCompound(word);
  return isType || isMember || EXPRESSION_BEFORE.test(before) ? MentionBit.weak : undefined;
}
