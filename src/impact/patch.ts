// A pasted unified diff. Pasting loses trailing space and miscounts hunks, so this trusts the lines and not the numbers.

import { linesOf } from "../history/lines.ts";

export interface PatchHunk {
  /** Where it says that it starts in the old and in the new text. */
  readonly starts: readonly [number, number];
  /** Its lines in the old text and in the new. */
  readonly sides: readonly [string[], string[]];
}

export interface FilePatch {
  /** As written, with any `a/` or `b/`. Undefined on the side where the file is absent. */
  from: string | undefined;
  to: string | undefined;
  readonly hunks: PatchHunk[];
}

const ESCAPES: Readonly<Record<string, number>> = { a: 7, b: 8, t: 9, n: 10, v: 11, f: 12, r: 13 };

/** A path as git writes it: in C quotes with octal bytes if it is unusual, and perhaps followed by a tab and a date. */
function pathOf(field: string): string | undefined {
  const quoted = /^"((?:[^"\\]|\\.)*)"/.exec(field)?.[1];
  if (quoted === undefined) {
    const plain = field.split("\t")[0].trimEnd();
    return plain === "/dev/null" ? undefined : plain;
  }
  const bytes = [...quoted.matchAll(/\\([0-7]{3})|\\?(.)/gsu)].flatMap(([whole, octal, char]) => {
    if (octal) return [parseInt(octal, 8)];
    return whole !== char && char in ESCAPES ? [ESCAPES[char]] : [...new TextEncoder().encode(char)];
  });
  return new TextDecoder().decode(Uint8Array.from(bytes));
}

/** The files of a unified diff. Text around it, such as a commit message, is skipped. */
export function parsePatch(text: string): FilePatch[] {
  const patches: FilePatch[] = [];
  const lines = linesOf(text.replace(/^\ufeff/, ""));
  let announced = false;
  let hunk: PatchHunk | undefined;
  let promised = 0;
  for (let i = 0; i < lines.length; i++) {
    const line = lines[i];
    const last = patches.at(-1);
    const range = /^@@(?: -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))?)?/.exec(line);
    if (line.startsWith("diff --git ")) {
      const names = line.slice(11);
      const middle = names.length >> 1;
      patches.push({ from: pathOf(names.slice(0, middle)), to: pathOf(names.slice(middle + 1)), hunks: [] });
      [announced, hunk] = [true, undefined];
    } else if (
      line.startsWith("--- ") && lines[i + 1]?.startsWith("+++ ") && (!hunk || lines[i + 2]?.startsWith("@@"))
    ) {
      if (announced) patches.pop();
      patches.push({ from: pathOf(line.slice(4)), to: pathOf(lines[++i].slice(4)), hunks: [] });
      [announced, hunk] = [false, undefined];
    } else if (range && last) {
      last.hunks.push(hunk = { starts: [Number(range[1] ?? 1), Number(range[3] ?? 1)], sides: [[], []] });
      promised = Number(range[2] ?? 1) + Number(range[4] ?? 1);
    } else if (hunk && /^[ +-]|^$/.test(line)) {
      // After the promised lines, a blank or `-- ` is what follows the diff, unless more of the hunk comes.
      if (promised <= 0 && (line === "-- " || (line === "" && !/^[ +-]/.test(lines[i + 1] ?? "")))) continue;
      const sides = line[0] === "-" ? [hunk.sides[0]] : line[0] === "+" ? [hunk.sides[1]] : hunk.sides;
      for (const side of sides) side.push(line.slice(1));
      promised -= sides.length;
    } else if (announced && last) {
      if (line.startsWith("rename from ")) last.from = pathOf(line.slice(12));
      else if (line.startsWith("rename to ")) last.to = pathOf(line.slice(10));
      else if (line.startsWith("new file mode")) last.from = undefined;
      else if (line.startsWith("deleted file mode")) last.to = undefined;
    } else if (!line.startsWith("\\")) hunk = undefined;
  }
  return patches;
}

/** The text with one side of each hunk (0 is the old) swapped for the other; undefined if a hunk's side is not in it. */
function swap(text: string, hunks: readonly PatchHunk[], side: 0 | 1): string | undefined {
  const lines = linesOf(text);
  const pieces: string[][] = [];
  let done = 0;
  for (const { starts, sides } of hunks) {
    const wanted = sides[side].map((line) => line.trimEnd());
    const expected = starts[side] - Math.sign(wanted.length);
    let best: number | undefined;
    for (let at = done; at + wanted.length <= lines.length; at++) {
      if (best !== undefined && Math.abs(at - expected) >= Math.abs(best - expected)) break;
      if (wanted.every((line, i) => lines[at + i].trimEnd() === line)) best = at;
    }
    if (best === undefined) return undefined;
    pieces.push(lines.slice(done, best), sides[1 - side]);
    done = best + wanted.length;
  }
  return [...pieces.flat(), ...lines.slice(done), ""].join("\n");
}

/** The other side of a patch, given a text that is either side of it; undefined when it is neither. */
export function otherSide(text: string, { hunks }: FilePatch): { text: string; applied: boolean } | undefined {
  // Try the longer side first: a pure insertion's context is found in both texts.
  const size = (side: 0 | 1) => hunks.reduce((sum, { sides }) => sum + sides[side].length, 0);
  for (const side of size(1) >= size(0) ? [1, 0] as const : [0, 1] as const) {
    const other = swap(text, hunks, side);
    if (other !== undefined) return { text: other, applied: side === 1 };
  }
  return undefined;
}
