// A change set as a unified diff in git's form.

import { structuredPatch } from "diff";
import { splicedText } from "../base/encode.ts";
import type { FileChange } from "./change_set.ts";

/** Git reads a path with unusual characters as a C string. */
function quoted(path: string): string {
  return /["\\\s]/.test(path) ? JSON.stringify(path) : path;
}

/** One file's diff. `folder` is the root's path from the top of its repository, where git's paths start. */
export function diffOf({ path, newPath = path, source, splices }: FileChange, folder = ""): string {
  const [from, to] = [path, newPath].map((one) => folder ? `${folder}/${one}` : one);
  const [a, b] = [quoted(`a/${from}`), quoted(`b/${to}`)];
  const mark = source.bom ? "\ufeff" : "";
  const [before, after] = [source.text, splicedText(source.text, splices)].map((text) => mark + text);
  const hunks = structuredPatch("", "", before, after, "", "", { context: 3 }).hunks.flatMap((hunk) => [
    `@@ -${hunk.oldStart},${hunk.oldLines} +${hunk.newStart},${hunk.newLines} @@`,
    ...hunk.lines,
  ]);
  const move = from === to ? [] : [`rename from ${quoted(from)}`, `rename to ${quoted(to)}`];
  return [`diff --git ${a} ${b}`, ...move, `--- ${a}`, `+++ ${b}`, ...hunks, ""].join("\n");
}
