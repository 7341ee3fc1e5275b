import { within } from "../../graph/walk.ts";
import { historiesOf } from "../../history/history.ts";
import { readChange } from "../../impact/change.ts";
import { Corpus } from "../../impact/corpus.ts";
import { type Gate, gateOf } from "../../impact/gate/gate.ts";
import type { FileDiff } from "../../impact/symbol_changes.ts";
import type { Sym } from "../../store/index.ts";
import type { Workspace } from "../../workspace/workspace.ts";

/** The test gate, as if all of some symbols and files had changed. There must be at least one. */
export async function gateFor(
  workspace: Workspace,
  symbols: readonly Sym[],
  paths: readonly string[] = [],
): Promise<Gate> {
  const index = await workspace.index();
  const read = (files: readonly string[]) => readChange(workspace, "a list of files", { files });
  const seeds = new Set(symbols.flatMap(({ number }) => [number, ...within(index, number)]));
  const { files, repositories } = await read([...paths, ...new Set(symbols.map(({ file }) => file.path))]);
  const whole = new Set(paths.length > 0 ? (await read(paths)).files.map(({ path }) => path) : []);
  const narrowed = (file: FileDiff): FileDiff =>
    whole.has(file.path) ? file : { ...file, symbols: file.symbols.filter(({ symbol = -1 }) => seeds.has(symbol)) };
  return gateOf(new Corpus(workspace, index), files.map(narrowed), await historiesOf(repositories));
}
