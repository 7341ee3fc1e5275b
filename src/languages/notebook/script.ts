// A Jupyter notebook as the script that its cells make. Outputs are left out, and prose becomes comments. Jupyter saves
// each line of a cell on a line of its own, and the script keeps those line numbers.

const TOKEN = /"[^"\\\n]*(?:\\.[^"\\\n]*)*"(\s*:)?|[{}[\]\n]/g;
const MARKER = "# %% cell ";
/** A cell that a magic hands to another language. */
const FOREIGN = /^\s*%%(?!time|capture|prun)/;

interface Cell {
  readonly line: number;
  type?: string;
  readonly pieces: { line: number; text: string }[];
}

function textOf(literal: string): string {
  try {
    return JSON.parse(literal);
  } catch {
    return literal.slice(1, -1);
  }
}

/** Reads the JSON by its tokens, since a parser would not give lines. */
function read(json: string): { cells: Cell[]; language: string } {
  const cells: Cell[] = [];
  // The key at each level of nesting; empty in an array.
  const keys: string[] = [];
  let language = "python";
  let line = 1;
  for (const [token, colon] of json.matchAll(TOKEN)) {
    const inCell = keys[0] === "cells";
    if (token === "\n") line++;
    else if (token === "{" || token === "[") {
      if (inCell && keys.length === 2) cells.push({ line, pieces: [] });
      keys.push("");
    } else if (token === "}" || token === "]") keys.pop();
    else if (colon) keys[Math.max(keys.length - 1, 0)] = token.slice(1, -colon.length - 1);
    else if (inCell && keys[2] === "source") cells.at(-1)?.pieces.push({ line, text: textOf(token) });
    else if (inCell && keys[2] === "cell_type" && cells.length > 0) cells.at(-1)!.type = textOf(token);
    else if (/^metadata (?:kernelspec language|language_info name)$/.test(keys.join(" "))) language = textOf(token);
  }
  return { cells, language };
}

/** The script of a notebook. A text in which no list of cells is found is left as it is. */
export function scriptOf(json: string): string {
  if (!/^\s*\{[^]*?"cells"\s*:/.test(json)) return json;
  const { cells, language } = read(json);
  const lines: string[] = [];
  const add = (line: number, text: string) => {
    while (lines.length < line - 1) lines.push("");
    lines.push(text);
  };
  cells.forEach(({ line, type, pieces }, at) => {
    add(line, MARKER + (at + 1));
    const source = pieces.map(({ text }) => text).join("");
    const isCode = type === "code" && /python/i.test(language) && !FOREIGN.test(source);
    source.replace(/\r?\n$/, "").split(/\r?\n/).forEach((text, row) => {
      add(pieces[row]?.line ?? 0, isCode || text === "" ? text : `#  ${text}`);
    });
  });
  return `${lines.join("\n")}\n`;
}

/** The number, from 1, of the cell that holds an offset of a script. */
export function cellAt(script: string, offset: number): number | undefined {
  const at = script.lastIndexOf(MARKER, offset);
  return at < 0 ? undefined : parseInt(script.slice(at + MARKER.length, at + MARKER.length + 12)) || undefined;
}
