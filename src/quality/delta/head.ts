// HEAD as the base version that the work tree is compared with. Only the files that differ from it are read.

import { noticeUnindexed, type Version, versionIn, versionOf } from "../../impact/symbol_changes.ts";
import { bytesBefore, type FileChange } from "../../history/working.ts";
import type { Lexicon } from "../../languages/common/lexicon.ts";
import { lexiconOf } from "../../languages/profiles.ts";
import { scan, Token } from "../../languages/common/tokenize.ts";
import { languageOf, languageOfPath, mayBeScript } from "../../languages/registry.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { type Print, printOf } from "../clones/print.ts";
import { measure } from "../measure.ts";
import type { Earlier, Floor } from "./floor.ts";

/** Adds `step` to the count of each name for every use of it. */
function countUses(counts: Map<string, number>, { text, definitions }: Version, lexicon: Lexicon, step: number): void {
  const add = (name: string, by: number) => counts.set(name, (counts.get(name) ?? 0) + by);
  scan(text, lexicon, (kind, start, end) => kind === Token.word && add(text.slice(start, end), step));
  for (const { name } of definitions) add(name, -step);
}

/** The base version, built from the old sides of these changes. */
export async function floorAtHead(workspace: Workspace, changes: readonly FileChange[]): Promise<Floor> {
  const index = await workspace.index();
  await noticeUnindexed(workspace, changes);
  const code = changes.filter(({ path, status }) =>
    status === "deleted"
      ? mayBeScript(path) || lexiconOf(languageOfPath(path)?.id ?? "")
      : lexiconOf(index.fileAt(path)?.language ?? "")
  );
  const read = () => bytesBefore(code);
  const blobs = await (code.find(({ old }) => old)?.old?.repository.whole(read) ?? read());
  const earlier: Earlier[] = [];
  const lost = new Map<string, number>();
  for (const [i, { path, from = path }] of code.entries()) {
    const file = index.fileAt(path);
    if (file) countUses(lost, versionIn(workspace, index, file), lexiconOf(file.language)!, -1);
    const before = await versionOf(workspace, from, blobs[i]);
    const lexicon = before && lexiconOf(languageOf(from, before.text)?.id ?? "");
    if (!before || !lexicon) continue;
    countUses(lost, before, lexicon, 1);
    measure(before, lexicon).forEach((measures, at) => {
      const definition = before.definitions[at];
      let print: Print | undefined;
      const text = before.text.slice(definition.span.start, definition.span.end);
      const past = { path: from, text, print: () => print ??= printOf(before.text, definition, lexicon) };
      earlier.push({ ...measures, path, past });
    });
  }
  return {
    label: "git-HEAD",
    changed: code.filter(({ status }) => status !== "deleted").map(({ path }) => path),
    earlier,
    onceUsed: [...lost].flatMap(([name, count]) => count > 0 ? index.named(name).map(({ number }) => number) : []),
  };
}
