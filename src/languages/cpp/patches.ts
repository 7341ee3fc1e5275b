// Valid C++ that the grammar misreads, and the least that can be blanked to set it right.

import type { Patch } from "../c/mask.ts";
import { endMacroHeads } from "../c/prepare.ts";

/** A test or a section with a title. Without one, a macro and its block read as a function. */
const TITLED_MACRO = /^[ \t]*([A-Z][A-Z\d_]+)\((?=\s*(?:\w+,\s*)?")/gm;

/** In each, the group is what to blank, and ends the match. */
const MISREAD = [
  // An array of pointers.
  /\bnew [\w:]+ ?(\*+)(?=\[)/g,
  // A conversion defined outside its class.
  /\b(inline|constexpr)(?= [\w:<>, ]{1,200}::operator \w)/g,
  // A default for a pointer without a name.
  /[\w>] ?(\*)(?= +=)/g,
  // Empty braces as a default.
  /[(,][\w\s:<>&*]{1,200}= ?(\{\})(?=\s*[,)])/g,
  // A macro for `constexpr`, and one for a template's last parameter.
  /\bif ([A-Z][A-Z\d_]+)(?= ?\()/g,
  /\btemplate ?<[^;{}()]{0,300}?((?:,\s*|(?<=<))[A-Z][A-Z\d_]+\([^;{}]{1,400}?\))(?=>\s)/g,
  // The base of an enumeration without a name.
  /\benum( : [\w ]+)(?=\{)/g,
  // An instantiation, which defines nothing.
  /\b(extern template [^;{}]{1,400};)/g,
  // Macros for `try` and `catch`.
  /\b([A-Z_]*(?:TRY|CATCH\(\.\.\.\)))(?= \{)/g,
  // A dependent name that starts at the root.
  /\b(typename)(?= ::)/g,
  // A conversion to a type that is written as a modifier.
  /\b(unsigned|long|short)(?=\(\w)/g,
  // Pointers to members.
  /\((\w+::)(?=\*)/g,
];

/** What to blank in a C++ file, given its bare code. */
export function grammarPatches(code: string): Patch[] {
  const blanks = MISREAD.flatMap((pattern) =>
    Array.from(code.matchAll(pattern), ({ 0: all, 1: part, index }): Patch => {
      const end = index + all.length;
      return { start: end - part.length, end, text: part === "{}" ? "0 " : undefined };
    })
  );
  return [...blanks, ...endMacroHeads(code, TITLED_MACRO)];
}
