// The work tree's changes, asked about one definition at a time. Only the files that are asked about are parsed.

import { remember } from "../base/collections.ts";
import type { Definition } from "../base/model.ts";
import type { Sym } from "../store/index.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { Callee, Side } from "./calls/binding.ts";
import { changedSymbols, currentVersion, type FileDiff, type Version } from "./symbol_changes.ts";
import type { FileChange } from "../history/working.ts";

/** A definition that HEAD has and its file no longer does. */
export interface Deletion extends Side {
  readonly path: string;
  readonly id: string;
}

/** What differs from HEAD, by definition. */
export class Uncommitted {
  readonly #workspace: Workspace;
  readonly #changes: ReadonlyMap<string, FileChange>;
  readonly #diffs = new Map<string, FileDiff>();
  readonly #versions = new Map<string, Promise<Version | undefined>>();

  constructor(workspace: Workspace, changes: readonly FileChange[]) {
    this.#workspace = workspace;
    this.#changes = new Map(changes.map((change) => [change.path, change]));
  }

  /** The diffs of those of the files that changed. */
  async #diffsOf(paths: readonly string[]): Promise<FileDiff[]> {
    const unread = paths.flatMap((path) => this.#diffs.has(path) ? [] : this.#changes.get(path) ?? []);
    for (const diff of await changedSymbols(this.#workspace, unread)) this.#diffs.set(diff.path, diff);
    return paths.flatMap((path) => this.#diffs.get(path) ?? []);
  }

  /** Whether a symbol is new, or its own text was edited. */
  async touches({ file, number }: Sym): Promise<boolean> {
    const [diff] = await this.#diffsOf([file.path]);
    return diff?.symbols.some(({ symbol }) => symbol === number) ?? false;
  }

  /** In path order. */
  async deletions(): Promise<Deletion[]> {
    const paths = [...this.#changes.values()].filter(({ old }) => old).map(({ path }) => path);
    return (await this.#diffsOf(paths)).flatMap(({ path, before: version, symbols }) =>
      symbols.flatMap(({ status, id, before: definition }) =>
        status === "deleted" && version && definition ? { path, id, version, definition } : []
      )
    );
  }

  /** A symbol as it is and as it was at HEAD: in its own file, or in another from which the change moved it. */
  async calleeOf(symbol: Sym): Promise<Callee> {
    const { path, firstSymbol } = symbol.file;
    const version = await remember(this.#versions, path, () => currentVersion(this.#workspace, path)) as Version;
    const now = { version, definition: version.definitions[symbol.number - firstSymbol] };
    const [diff] = await this.#diffsOf([path]);
    if (!diff) return { symbol, was: now, now };

    const change = diff.symbols.find((one) => one.symbol === symbol.number);
    const same = ({ name, scope }: Definition) => name === now.definition.name && scope === now.definition.scope;
    if (!diff.before || change?.status === "added") {
      return { symbol, was: (await this.deletions()).find(({ definition }) => same(definition)), now };
    }
    const namesakes = diff.before.definitions.filter(symbol.kind === "module" ? ({ parent }) => parent < 0 : same);
    const definition = change?.before ?? namesakes.find(({ localId }) => localId === now.definition.localId) ??
      namesakes[0];
    return { symbol, was: { version: diff.before, definition }, now };
  }
}
