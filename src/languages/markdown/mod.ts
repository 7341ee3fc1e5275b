// Markdown's sections. Headings are found line by line, which needs no grammar.

import type { Language } from "../language.ts";
import { defineSections, type Heading, linesOf } from "../common/sections.ts";

const MAX_TITLE = 300;

/** A heading's text without its closing marks, its anchor, the targets of its links and its emphasis. */
function titleOf(text: string): string {
  return text.slice(0, MAX_TITLE)
    .replace(/\s#+$|\s\{#[\w-]+\}$/, "")
    .replace(/!?\[([^\]]*)\]\([^)]*\)/g, "$1")
    .replace(/`|\*\*/g, "")
    .trim();
}

function headingsOf(text: string): Heading[] {
  const lines = linesOf(text);
  const headings: Heading[] = [];
  // What ends the front matter, code fence or comment that the line is in.
  let closer = lines[0].line === "---" && lines.some(({ line }, i) => i > 0 && line === "---") ? /^---$/ : undefined;
  let paragraph: { line: string; start: number } | undefined;
  for (const { line, start } of closer ? lines.slice(1) : lines) {
    const above = paragraph;
    paragraph = undefined;
    if (closer) {
      if (closer.test(line)) closer = undefined;
      continue;
    }
    const fence = /^\s*(?:(`{3,})[^`]*$|(~{3,}))/.exec(line);
    const marked = /^ {0,3}(#{1,6})\s(.*)/.exec(line);
    if (fence) closer = new RegExp(`^\\s*${fence[1] ?? fence[2]}+$`);
    else if (line.startsWith("<!--") && !line.includes("-->")) closer = /-->/;
    else if (marked) headings.push({ title: titleOf(marked[2]), level: marked[1].length, start });
    else if (above && /^ {0,3}(?:=+|--+)$/.test(line)) {
      headings.push({ title: titleOf(above.line), level: line.includes("=") ? 1 : 2, start: above.start });
    } else if (/^ {0,3}(?![-*+>|<] ?|\d+\. )\S/.test(line)) paragraph = above ?? { line, start };
  }
  return headings.filter(({ title }) => title !== "");
}

export const language: Language = { begin: (x) => defineSections(x, headingsOf(x.original)) };
