// The texts of a workspace, for the evidence that the graph does not hold: names in strings, and names of what is gone.

import { remember } from "../base/collections.ts";
import { partitionPoint } from "../base/order.ts";
import { basename, dirname, inside, join } from "../base/path.ts";
import { Refusal } from "../base/refusal.ts";
import { Lines } from "../base/text.ts";
import { isCode } from "../graph/symbols.ts";
import { candidateFiles } from "../graph/unresolved/text_sites.ts";
import type { ProjectFiles } from "../languages/common/runners.ts";
import { scan, Token } from "../languages/common/tokenize.ts";
import { lexiconOf } from "../languages/profiles.ts";
import type { Index, IndexedFile, Sym } from "../store/index.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { occurrences } from "../history/lines.ts";
import { isTestPath } from "./runners.ts";

const MOST_BYTES = 4 << 20;

/** Texts and their lines and symbols, each read once for a request. */
export class Corpus {
  readonly workspace: Workspace;
  readonly index: Index;
  readonly #texts = new Map<string, string>();
  readonly #strings = new Map<number, string>();
  readonly #lines = new Map<string, Lines>();
  readonly #symbols = new Map<number, Sym[]>();
  readonly #resolved = new Map<number, Set<number>>();
  readonly #holders = new Map<string, IndexedFile[]>();
  readonly #postings = new Map<number, Int32Array>();
  readonly #memos = new Map<object, Map<unknown, unknown>>();
  readonly #isTest: (boolean | undefined)[] = [];
  #folders: Map<string, string[]> | undefined;

  constructor(workspace: Workspace, index: Index) {
    this.workspace = workspace;
    this.index = index;
  }

  /** Empty for a file that is absent, binary, very large or unreadable. */
  text(path: string): string {
    return remember(this.#texts, path, () => {
      try {
        const { workspace } = this;
        const file = this.index.fileAt(path);
        const size = file?.bytes ?? workspace.host.reader.stat(workspace.locate(path))?.size ?? 0;
        return size > MOST_BYTES ? "" : (file ? workspace.source(file) : workspace.readText(path))?.text ?? "";
      } catch (error) {
        if (error instanceof Refusal) return "";
        throw error;
      }
    });
  }

  /** The files whose text has been asked for. */
  pathsRead(): string[] {
    return [...this.#texts.keys()];
  }

  /** The code files that may hold any of these names, in order. The postings rule out the rest unread. */
  holding(names: Iterable<string>): readonly IndexedFile[] {
    const lists = Array.from(names, (name) => remember(this.#holders, name, () => this.#mayHold(name)));
    return lists.length === 1 ? lists[0] : [...new Set(lists.flat())].sort((a, b) => a.number - b.number);
  }

  #mayHold(name: string): IndexedFile[] {
    const { index } = this;
    const postings = (term: number) => remember(this.#postings, term, () => index.postings(term));
    return candidateFiles(index, name, postings).filter(isCode);
  }

  /** A file's text with everything but its strings made spaces. */
  stringsIn(file: IndexedFile): string {
    return remember(this.#strings, file.number, () => {
      const text = this.text(file.path);
      const lexicon = lexiconOf(file.language);
      if (!lexicon) return text;
      let kept = "";
      scan(text, lexicon, (kind, start, end) => {
        if (kind === Token.string) kept += " ".repeat(start - kept.length) + text.slice(start, end);
      });
      return kept;
    });
  }

  /** Whether runners take a file for a test by its path. */
  isTest({ number, path }: IndexedFile): boolean {
    return this.#isTest[number] ??= isTestPath(path);
  }

  /** Memoizes something that many steps of a search ask. `topic` stands for the question. */
  memo<K, V>(topic: object, key: K, make: () => V): V {
    return remember(remember(this.#memos, topic, () => new Map()) as Map<K, V>, key, make);
  }

  lineAt(path: string, offset: number): number {
    return remember(this.#lines, path, () => new Lines(this.text(path))).lineAt(offset);
  }

  symbolsIn(file: IndexedFile): Sym[] {
    return remember(this.#symbols, file.number, () => this.index.symbolsIn(file.number));
  }

  /** The innermost symbol around a line. */
  symbolAt(file: IndexedFile, line: number): Sym {
    const symbols = this.symbolsIn(file);
    let symbol = symbols[Math.max(0, partitionPoint(symbols.length, (i) => symbols[i].line <= line) - 1)];
    while (symbol.endLine < line && symbol.parent >= 0) symbol = symbols[symbol.parent - file.firstSymbol];
    return symbol;
  }

  #resolvedIn(file: IndexedFile): Set<number> {
    return remember(this.#resolved, file.number, () => {
      const edges = this.symbolsIn(file).flatMap(({ number }) => this.index.edgesFrom(number));
      return new Set(edges.filter(({ evidence }) => evidence !== "name").map(({ offset }) => offset));
    });
  }

  /** The occurrences of a name in a file that are neither a resolved reference nor a definition. */
  dangling(file: IndexedFile, name: string): { symbol: Sym; line: number; offset: number }[] {
    return occurrences(this.text(file.path), name).flatMap((offset) => {
      const line = this.lineAt(file.path, offset);
      const symbol = this.symbolAt(file, line);
      if (symbol.name === name && symbol.line === line) return [];
      return this.#resolvedIn(file).has(offset) ? [] : { symbol, line, offset };
    });
  }

  /** The files of the root that holds a path, and the path within that root. */
  projectOf(path: string): { files: ProjectFiles; path: string } {
    const label = this.workspace.roots.find((root) => inside(root.label, path) !== undefined)?.label ?? "";
    return { files: this.memo(this.projectOf, label, () => this.#filesOf(label)), path: inside(label, path) ?? path };
  }

  #filesOf(label: string): ProjectFiles {
    const folders = this.#folders ??= Map.groupBy(this.index.paths(), dirname);
    const listed = new Map<string, string[]>();
    const names = (folder: string) =>
      remember(listed, folder, () => (folders.get(join(label, folder)) ?? []).map(basename));
    const text = (file: string) =>
      names(dirname(file)).includes(basename(file)) ? this.text(join(label, file)) : undefined;
    return { names, text };
  }
}
