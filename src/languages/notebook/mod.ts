// Jupyter notebooks: Python, with IPython's magics.

import { blank } from "../common/text.ts";
import type { Language } from "../language.ts";
import { language as python } from "../python/mod.ts";

/** `%time` runs the Python after it. */
const TIMED = /(?<=^[ \t]*)%(?:time|timeit|prun) +(?!-)/gm;
/** Any other magic, a shell command or a request for help. `% x` and `!= x` go on with an expression. */
const MAGIC = /(?<=^[ \t]*(?:\w+ *= *)?)(?:%{1,2}[a-z]|!(?!=)).*|(?<=^[ \t]*)(?:[\w.]+\?{1,2}|\?{1,2}[\w.]+)$/gm;

/** Each magic becomes a constant, so that a block that holds only one is not left empty. */
function prepare(text: string): string {
  const plain = text.replace(TIMED, (magic) => "0;".padEnd(magic.length))
    .replace(MAGIC, (magic) => `0${blank(magic.slice(1))}`);
  return python.prepare?.(plain) ?? plain;
}

export const language: Language = { ...python, prepare };
