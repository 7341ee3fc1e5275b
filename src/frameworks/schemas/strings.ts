// The strings of a file's code that hold another language.

import type { Extractor } from "../../facts/extractor.ts";
import { type Node, ROOT } from "../../facts/tree.ts";

/** The outermost strings whose text matches a pattern. */
export function stringsMatching({ tree }: Extractor, pattern: RegExp): Node[] {
  const strings: Node[] = [];
  for (let node = ROOT; node < tree.columns.size; node++) {
    if (!tree.isNamed(node) || !/string|heredoc_body|text_block/.test(tree.type(node))) continue;
    if (pattern.test(tree.text(node))) strings.push(node);
    node = tree.after(node) - 1;
  }
  return strings;
}
