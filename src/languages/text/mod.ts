// Sections of reStructuredText, AsciiDoc and plain text: underlined titles, and lines that start with `=`.

import type { Language } from "../language.ts";
import { defineSections, type Heading, linesOf } from "../common/sections.ts";

function isRule(line: string): boolean {
  return line.length >= 3 && "=-~^*#+\"'`".includes(line[0]) && line === line[0].repeat(line.length);
}

function headingsOf(text: string): Heading[] {
  const lines = linesOf(text);
  // A style of underline takes the level at which it first appears.
  const styles: string[] = [];
  return lines.flatMap(({ line, start }, i): Heading | [] => {
    const marked = /^(={1,6}) (\w.*)/.exec(line);
    if (marked) return { title: marked[2], level: marked[1].length, start };
    const below = lines[i + 1]?.line ?? "";
    const above = lines[i - 1]?.line ?? "";
    const title = line.trim();
    const underlined = isRule(below) && below.length >= title.length;
    if (title === "" || isRule(title) || !underlined || (above !== "" && above !== below)) return [];
    const style = below[0] + (above && "over");
    if (!styles.includes(style)) styles.push(style);
    return {
      title: title.replaceAll("`", ""),
      level: styles.indexOf(style) + 1,
      start: above ? lines[i - 1].start : start,
    };
  });
}

export const language: Language = { begin: (x) => defineSections(x, headingsOf(x.original)) };
