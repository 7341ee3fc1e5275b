// Checks of paths and anchors. Docs also name their readers' files, so a missing path counts only with a sign that it
// is this repository's: a link, a line number, the history, or a folder of such files around it.

import { append, remember } from "../../base/collections.ts";
import { partitionPoint } from "../../base/order.ts";
import { ancestors, basename, dirname, extname, inside, join } from "../../base/path.ts";
import { locationOf } from "../../graph/symbols.ts";
import type { History } from "../../history/history.ts";
import { occurrences } from "../../history/lines.ts";
import { addRules, type IgnoreRules, isIgnored } from "../../ingest/ignore.ts";
import { languageOfPath } from "../../languages/registry.ts";
import { kindAt, rootOf } from "../../memory/files.ts";
import { FileFlag, type Index, type IndexedFile } from "../../store/index.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { filesWith } from "../words.ts";
import { type Claim, isTutorial } from "./claims.ts";
import type { Verdict } from "./verdict.ts";

type PathClaim = Extract<Claim, { kind: "path" }>;

/** Paths that any project may have, the reader's too. */
const COMMONPLACE = /^(?:src|lib|app|tests?|config|dist|build|public)\/(?:(?:index|main|app|lib|config)\.\w+)?$|^\w+$/i;
const BARE_IMAGE = /^[^/]+\.(?:png|jpe?g|gif|svg)$/i;

export class Places {
  readonly #workspace: Workspace;
  readonly #index: Index;
  readonly #histories: readonly History[];
  /** Files and folders, by their last segment. */
  readonly #byName = new Map<string, string[]>();
  /** The endings of the files in each folder. */
  readonly #endings = new Map<string, Set<string>>();
  readonly #named = new Map<string, boolean>();
  readonly #rules = new Map<string, IgnoreRules>();

  constructor(workspace: Workspace, index: Index, histories: readonly History[]) {
    this.#workspace = workspace;
    this.#index = index;
    this.#histories = histories;
    for (const path of index.paths()) {
      append(this.#byName, basename(path), path);
      for (const folder of ancestors(dirname(path))) {
        if (this.#endings.has(folder)) break;
        this.#endings.set(folder, new Set());
        append(this.#byName, basename(folder), folder);
      }
      this.#endings.get(dirname(path))!.add(extname(path));
    }
  }

  #exists(path: string): boolean {
    return kindAt(this.#workspace, path) !== undefined;
  }

  #existed(path: string, folder: boolean): boolean {
    return this.#histories.some((history) => {
      if (!folder) return history.fileAt(path) !== undefined;
      const first = partitionPoint(history.fileCount, (file) => history.path(file) < `${path}/`);
      return first < history.fileCount && history.path(first).startsWith(`${path}/`);
    });
  }

  #isNamedInCode(word: string): boolean {
    const search = () =>
      !filesWith(this.#workspace, this.#index, word, ({ flags }) => !(flags & FileFlag.Doc)).next().done;
    return remember(this.#named, word, search);
  }

  #rulesIn(folder: string): IgnoreRules {
    return remember(this.#rules, folder, () => {
      const file = join(folder, ".gitignore");
      const text = kindAt(this.#workspace, file) === "file" ? this.#workspace.readText(file)?.text : undefined;
      return addRules(folder === "" ? undefined : this.#rulesIn(dirname(folder)), folder && `${folder}/`, text ?? "");
    });
  }

  /** A file that git ignores is made by a build, and so may be absent. */
  #missing(path: string): Verdict {
    const steps = ancestors(path).filter((step) => step !== "");
    if (steps.some((step) => isIgnored(this.#rulesIn(dirname(step)), step, step !== path))) return "unchecked";
    const same = this.#byName.get(basename(path)) ?? [];
    return { why: "missing-file", actual: same.length === 1 ? same[0] : undefined };
  }

  #anchor(
    file: IndexedFile | undefined,
    { at, until = at, symbol }: Pick<PathClaim, "at" | "until" | "symbol">,
  ): Verdict {
    if (!file) return "holds";
    const named = this.#index.named(symbol ?? "").filter((one) => one.file.number === file.number);
    const tgt = named[0] && locationOf(named[0]);
    if (until !== undefined && until > file.lines) {
      return { why: "past-eof", actual: `${file.lines} lines`, seen_at: tgt };
    }
    if (symbol === undefined) return "holds";
    const { text, lines } = this.#workspace.source(file);
    const written = occurrences(text, symbol).map((offset) => lines.lineAt(offset));
    if (written.length === 0) {
      const [moved] = this.#index.named(symbol);
      if (moved) return { why: "line-moved", seen_at: locationOf(moved) };
      return at === undefined ? { why: "undefined" } : "holds";
    }
    if (at === undefined || named.length === 0 || written.some((line) => line >= at && line <= until!)) return "holds";
    const holds = named.some(({ number, endLine }) =>
      lines.lineAt(this.#index.definition(number).leadStart) <= until! && at <= endLine
    );
    return holds ? "holds" : { why: "line-moved", seen_at: tgt };
  }

  /** A link leads from its document's folder. */
  link(doc: string, { path, at }: Extract<Claim, { kind: "link" }>, thorough: boolean): Verdict {
    const target = join(dirname(doc), path);
    if (this.#exists(target)) return this.#anchor(this.#index.fileAt(target), { at });
    // It may lead out of the root, or into a submodule, a link or a build's output.
    const known = ancestors(dirname(target)).find((folder) => this.#exists(folder) || folder === "")!;
    if (target.startsWith("..") || !this.#endings.has(known)) return "unchecked";
    // A section of a site that a script or a setting names may be generated.
    const [section, page] = inside(known, target)!.split("/");
    if (page && languageOfPath(target)?.content === "doc" && this.#isNamedInCode(section)) return "unchecked";
    // Some sites resolve links from a folder further up.
    if (ancestors(dirname(doc)).some((folder) => this.#exists(join(folder, path)))) return "holds";
    // A build may supply a file that was never committed there, if a script or a setting names it.
    // Generators also find an image by its name alone.
    const supplied = thorough && !this.#existed(target, false) &&
      ((BARE_IMAGE.test(path) && this.#byName.has(path)) || this.#isNamedInCode(basename(target)));
    return supplied ? "unchecked" : this.#missing(target);
  }

  /** The paths from the root that a path in a document's prose may stand for. */
  spellings(doc: string, path: string): string[] {
    const bases = new Set([rootOf(this.#workspace, doc)?.root.label ?? "", ...ancestors(dirname(doc))]);
    return Array.from(bases, (base) => join(base, path));
  }

  /**
   * A path in prose may start at the root, at any folder above the document, or further in. `thorough`: what the
   * history never held was never here.
   */
  path(doc: string, claim: PathClaim, thorough: boolean): Verdict {
    const path = join(claim.path);
    const spelled = this.spellings(doc, path);
    const exact = spelled.find((one) => this.#exists(one));
    const found = exact ? [exact] : this.#byName.get(basename(path))?.filter((one) => one.endsWith(`/${path}`)) ?? [];
    if (found.length > 0) return found.length > 1 ? "holds" : this.#anchor(this.#index.fileAt(found[0]), claim);
    const folder = claim.path.endsWith("/");
    if (path.startsWith("..") || (!folder && !path.includes("/") && !languageOfPath(path))) return "unchecked";
    if (claim.at === undefined && (isTutorial(doc) || (thorough && COMMONPLACE.test(path)))) return "unchecked";
    const nested = path.includes("/");
    if (nested && spelled.some((one) => this.#existed(one, folder))) return this.#missing(path);
    if (claim.hedged && claim.at === undefined) return "unchecked";
    const homely = spelled.some((one) => this.#endings.get(dirname(one))?.has(extname(one)));
    if (claim.at !== undefined) {
      return (thorough ? homely && nested : homely || languageOfPath(path)) ? this.#missing(path) : "unchecked";
    }
    if (!nested) {
      // A one-word file name such as `setup.py` is too common for its past presence to be evidence.
      const code = languageOfPath(path)?.content === undefined && (!thorough || /[-_]|[a-z][A-Z]/.test(path));
      return code && !folder && homely && spelled.some((one) => this.#existed(one, false))
        ? this.#missing(path)
        : "unchecked";
    }
    return !folder && homely && !thorough ? this.#missing(path) : "unchecked";
  }
}
