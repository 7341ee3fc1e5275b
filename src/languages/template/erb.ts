// ERB: its code is Ruby, which is parsed where it stands.

import { blank } from "../common/text.ts";
import type { Language } from "../language.ts";
import { language as ruby } from "../ruby/mod.ts";
import { Markup } from "./markup.ts";
import { operations, rules } from "./rails.ts";
import { scanLinks } from "./tags.ts";

const CODE = /(<%(?!%)[-=]*)([^]*?)(-?%>|$)/g;

/** Keeps the code. Each piece ends with a line break, which also ends a comment in it. */
function prepare(text: string): string {
  let at = 0;
  let kept = "";
  for (const { 0: all, 1: open, 2: code, 3: close, index } of text.matchAll(CODE)) {
    kept += blank(text.slice(at, index) + open) + (code.startsWith("#") ? blank(code) : code) +
      (close && "\n".padEnd(close.length));
    at = index + all.length;
  }
  return kept + blank(text.slice(at));
}

export const language: Language = {
  ...ruby,
  prepare,
  evaluate: {
    ...ruby.evaluate,
    instance_variable: (x, node) => x.exprs.custom(operations.variable, [], x.module, x.tree.text(node)),
  },
  finish(x) {
    ruby.finish?.(x);
    const m = new Markup(x);
    for (const { 0: all, index } of x.original.matchAll(CODE)) m.code.push({ start: index, end: index + all.length });
    scanLinks(m);
    m.finish();
  },
  rules,
};
