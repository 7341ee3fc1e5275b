// Apple's macros, and the C++ of a `.mm` file, which Objective-C's grammar does not know.

import { type Patch, spaces } from "../c/mask.ts";
import { prepare as prepareC } from "../c/prepare.ts";
import { alternatives } from "../common/text.ts";

const ENUMERATION = /\b(?:NS|CF)_(?:CLOSED_ENUM|ERROR_ENUM|ENUM|OPTIONS)\s*\([\w\s]+,\s*(\w+)\s*\)/g;
const ANNOTATION = new RegExp(
  alternatives(
    // A macro, with its arguments if it has any.
    /\b(?:[A-Z]+_(?=API_))?(?:NS|API|UI|CF)_\w*(?:AVAILABLE|DEPRECATED|NONNULL|SWIFT|INITIALIZER|REQUIRES|RETURNS|FORMAT|NOESCAPE|SELECTOR|TYPED|STRING_ENUM|AUDIT)\w*(?:\((?:[^()]|\([^()]{0,200}\)){0,400}\))?/,
    /\b__(?:block|weak|strong|unused|kindof|unsafe_unretained|autoreleasing|nullable|nonnull)\b/,
    /\bIB(?:Outlet|Inspectable)\b/,
    // Macros that are written like directives.
    /@[A-Z_]+(?= \{)|@(?=(?:weak|strong)ify\()/,
  ),
  "g",
);
const CPP_QUALIFIER = /(?<!\w)\w+::(?=\w)|^using\b[^;\n]*;/gm;
const RAW_STRING = /\bR"(\w{0,16})\([^]*?(?:\)\1"|$)/g;

function apple(code: string): Patch[] {
  const span = ({ 0: text, index }: RegExpExecArray) => ({ start: index, end: index + text.length });
  // `NS_ENUM(NSInteger, Name)` becomes `enum Name`, with the name where it was.
  const enumerations = [...code.matchAll(ENUMERATION)].flatMap((match) => {
    const { start, end } = span(match);
    const name = start + match[0].lastIndexOf(match[1]);
    const typedef = start - "typedef ".length;
    return [
      ...code.startsWith("typedef ", typedef) ? [{ start: typedef, end: start }] : [],
      { start, end: start + 4, text: "enum" },
      { start: start + 4, end: name },
      { start: name + match[1].length, end },
    ];
  });
  return [
    ...enumerations,
    ...[ANNOTATION, CPP_QUALIFIER].flatMap((pattern) => Array.from(code.matchAll(pattern), span)),
  ];
}

/** Blanks what the grammar cannot read. */
export function prepare(text: string): string {
  return prepareC(text.replace(RAW_STRING, (raw) => `""${spaces(raw.slice(2))}`), apple, true);
}
