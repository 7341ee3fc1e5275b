// Comparing texts by their lines.

/** A text's lines, without their endings. */
export function linesOf(text: string): string[] {
  return text === "" ? [] : text.replace(/\r?\n$/, "").split(/\r?\n/);
}

/** How often each line occurs, without its indentation. Lines with no word in them, such as a lone brace, are left out. */
export function lineCounts(text: string): Map<string, number> {
  const counts = new Map<string, number>();
  for (const raw of text.split("\n")) {
    const line = raw.trim();
    if (/[\p{L}\p{N}]/u.test(line)) counts.set(line, (counts.get(line) ?? 0) + 1);
  }
  return counts;
}

/** The lines that `a` holds more often than `b`, and by how many. */
export function surplus(a: ReadonlyMap<string, number>, b: ReadonlyMap<string, number>): Map<string, number> {
  const more = new Map<string, number>();
  for (const [line, count] of a) if (count > (b.get(line) ?? 0)) more.set(line, count - (b.get(line) ?? 0));
  return more;
}

const WORD_PART = /[\p{L}\p{N}_$]/u;

/** The offsets at which `word` stands on its own in a text. */
export function occurrences(text: string, word: string): number[] {
  const found: number[] = [];
  for (let at = word === "" ? -1 : text.indexOf(word); at >= 0; at = text.indexOf(word, at + word.length)) {
    if (!WORD_PART.test(text[at - 1] ?? "") && !WORD_PART.test(text[at + word.length] ?? "")) found.push(at);
  }
  return found;
}
