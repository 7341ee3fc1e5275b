// A line has drifted when the code that it names was deleted and the line was not updated. A line written after the
// deletion, or kept by the commit that made it, must refer to something else: an older version, a dependency, the
// reader's code.

import { remember } from "../../base/collections.ts";
import { decode } from "../../base/text.ts";
import type { History } from "../../history/history.ts";
import type { Repository } from "../../history/repository.ts";
import { kindAt } from "../../memory/files.ts";
import type { IndexedFile } from "../../store/index.ts";

const unwrapped = (text: string) => text.replace(/\s+/g, " ").trim();

/**
 * Tells from a repository's history whether a line of a document was overlooked when the code that it names was
 * deleted.
 */
export class Overlooked {
  readonly #repository: Repository;
  readonly #history: History;
  readonly #texts = new Map<string, Promise<string>>();

  constructor(repository: Repository, history: History) {
    this.#repository = repository;
    this.#history = history;
  }

  async #stoodAt(revision: string, doc: IndexedFile, line: number): Promise<boolean> {
    const old = await remember(this.#texts, `${revision}:${doc.path}`, async () => {
      const [bytes] = await this.#repository.filesAt(revision, [doc.path]);
      return unwrapped((bytes && decode(bytes)?.text) ?? "");
    });
    return old.includes(unwrapped(this.#repository.workspace.source(doc).lines.text(line, line)));
  }

  /** `where` is a revision and a file that still defined the name. */
  async name(doc: IndexedFile, line: number, where: string): Promise<boolean> {
    const colon = where.indexOf(":");
    const [revision, path] = [where.slice(0, colon), where.slice(colon + 1)];
    if (revision === "HEAD") return true;
    const [last] = this.#history.commitsOf(path);
    const revised = kindAt(this.#repository.workspace, path) === undefined && !this.#history.isBulk(last) &&
      this.#history.commitsOf(doc.path).includes(last);
    return !revised && await this.#stoodAt(revision, doc, line);
  }

  /** `paths` are those that the line may mean. A folder has no commits of its own, and passes. */
  async file(doc: IndexedFile, line: number, paths: readonly string[]): Promise<boolean> {
    const [last] = paths.flatMap((path) => this.#history.commitsOf(path)[0] ?? []);
    if (last === undefined) return true;
    const path = paths.find((one) => this.#history.fileAt(one) !== undefined)!;
    const [committed] = await this.#repository.filesAt("HEAD", [path]);
    return committed !== undefined || await this.#stoodAt((await this.#history.messages()).sha(last), doc, line);
  }
}
