// Finds what is wrong or out of date in a repository's memory.

import { compareText } from "../base/order.ts";
import { inside, join } from "../base/path.ts";
import { Refusal } from "../base/refusal.ts";
import { decode, Lines } from "../base/text.ts";
import { type History, historyOf } from "../history/history.ts";
import { openRepository, type Repository, short } from "../history/repository.ts";
import { workingChanges } from "../history/working.ts";
import type { Index } from "../store/index.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { fingerprint, readCatalog } from "./catalog.ts";
import type { Decision, Problem, Store } from "./decision.ts";
import { changesSince, commitNamed, symbolChanged, whereItWent } from "./drift.ts";
import { readFeedback } from "./feedback.ts";
import { exists, FEEDBACK_FILE, kindAt } from "./files.ts";
import { readNotes, symbolsAt } from "./notes.ts";
import { pathPart } from "./scope.ts";
import { findStores, storeFor } from "./stores.ts";
import { isCommitRef, isLink } from "./targets.ts";

export type FindingKind = "malformed" | "format" | "dead-scope" | "dead-ref" | "changed" | "lifecycle";

export interface Finding extends Problem {
  kind: FindingKind;
}

export interface Checked {
  decisions: number;
  findings: Finding[];
  /** Citations that git could not be asked about. */
  unverified: number;
}

class Checker {
  readonly findings: Finding[] = [];
  unverified = 0;
  #names: Set<string> | undefined;
  #dirty: Promise<Set<string>> | undefined;
  #shas: ReturnType<History["messages"]> | undefined;

  constructor(
    readonly workspace: Workspace,
    readonly index: Index,
    readonly stores: readonly Store[],
    readonly repository: Repository | undefined,
    readonly history: History | undefined,
  ) {}

  /** Reports at the line of a field, or of the item in it that holds `value`. */
  report({ path }: Decision, kind: FindingKind, field: string, value: string, why: string): void {
    const text = this.workspace.readText(path)?.text ?? "";
    const start = Math.max(0, text.search(new RegExp(`^ *${field}\\s*:`, "im")));
    // The value may also be the start of a longer item.
    let at = text.indexOf(value, start);
    while (value !== "" && at >= 0 && /[\w:#.]/.test(text.charAt(at + value.length))) at = text.indexOf(value, at + 1);
    this.findings.push({ kind, path, line: new Lines(text).lineAt(Math.max(start, at)), why });
  }

  /** The workspace spelling of a path or a symbol id that is there, from the store's base or from the root. */
  locate({ store }: Decision, cited: string): string | undefined {
    return [join(store.base, cited), cited].find((one) => {
      if (one.includes("::")) return symbolsAt(this.workspace, this.index, this.workspace.roots[0], one).length > 0;
      return exists(this.workspace, one) || exists(this.workspace, pathPart(one));
    });
  }

  /** The last commit that changed a decision, which is the best record of its review. */
  async review({ path }: Decision): Promise<{ commit: number; sha: string } | undefined> {
    const commit = this.history?.commitsOf(path)[0];
    if (!this.history || commit === undefined) return undefined;
    return { commit, sha: (await (this.#shas ??= this.history.messages())).sha(commit) };
  }

  async reportGone(decision: Decision, kind: FindingKind, field: string, cited: string): Promise<void> {
    const changes = await changesSince(this.repository, (await this.review(decision))?.sha);
    const moved = /[/.]/.test(cited)
      ? await whereItWent(this.workspace, join(decision.store.base, cited), changes)
      : [];
    const hint = moved.length > 0 && moved.length <= 3 ? `; it may be ${moved.join(" or ")} now` : "";
    this.report(decision, kind, field, cited, `${cited} names nothing in the repository${hint}`);
  }

  /** Whether a scope that is no path from the base can still match something, as an area's name does. */
  isArea({ store, content: { scope } }: Decision): boolean {
    if (scope.includes("::")) return false;
    this.#names ??= new Set(this.index.paths().flatMap((path) => path.split("/")));
    const known = scope.split("/").every((segment) => this.#names!.has(segment));
    if (known && this.index.paths().some((path) => `/${path}/`.includes(`/${scope}/`))) return true;
    if (/[/.]/.test(scope)) return false;
    // A lone word is an area's name, unless history shows that it was a folder.
    const { history } = this;
    const files = Array.from({ length: history?.fileCount ?? 0 }, (_, file) => history!.path(file));
    return !files.some((path) => inside(join(store.base, scope), path) !== undefined);
  }

  async checkScope(decision: Decision): Promise<void> {
    const { scope } = decision.content;
    if (scope === "") return;
    const found = this.locate(decision, scope);
    if (found === undefined) {
      if (!this.isArea(decision)) await this.reportGone(decision, "dead-scope", "scope", scope);
      return;
    }
    const closest = storeFor(this.stores, pathPart(found));
    if (closest && closest !== decision.store) {
      this.report(decision, "dead-scope", "scope", scope, `${scope} takes its decisions from ${closest.folder}`);
    } else if (found.includes("::") && !decision.content.refs.includes(scope)) {
      await this.checkUnchanged(decision, "scope", scope, found);
    }
  }

  async checkRef(decision: Decision, ref: string): Promise<void> {
    const found = this.locate(decision, ref) ??
      (ref.includes("*") ? this.locate(decision, ref.split("*")[0]) : undefined);
    if (found !== undefined) return this.checkUnchanged(decision, "source_refs", ref, found);
    if (isLink(ref)) return;
    if (!isCommitRef(ref)) return this.reportGone(decision, "dead-ref", "source_refs", ref);
    if (this.repository && await commitNamed(this.repository, ref)) return;
    if (!this.repository || this.repository.shallow.length > 0) this.unverified++;
    else this.report(decision, "dead-ref", "source_refs", ref, `${ref} is no commit of this repository`);
  }

  /** A file that cannot be read leaves its citation unverified, and the other checks go on. */
  async checkUnchanged(decision: Decision, field: string, cited: string, found: string): Promise<void> {
    try {
      await this.compareWithReview(decision, field, cited, found);
    } catch (error) {
      if (!(error instanceof Refusal) || error.kind !== "denied") throw error;
      this.workspace.notice(error.message);
      this.unverified++;
    }
  }

  async compareWithReview(decision: Decision, field: string, cited: string, found: string): Promise<void> {
    const { repository, history, workspace } = this;
    const path = pathPart(found);
    if (decision.status !== "canonical" || kindAt(workspace, path) !== "file") return;
    const review = await this.review(decision);
    if (!repository || !history || !review) {
      if (!repository || history?.cut) this.unverified++;
      return;
    }
    this.#dirty ??= workingChanges(repository).then((changes) => new Set(changes.map((change) => change.path)));
    // Commits are numbered by date, and one from a merged branch can be older than a review that did not see it.
    const last = history.commitsOf(path)[0];
    if (last === review.commit && !(await this.#dirty).has(path)) return;
    let changed = false;
    if (found.includes("::")) {
      for (const symbol of symbolsAt(workspace, this.index, workspace.roots[0], found)) {
        changed ||= await symbolChanged(repository, review.sha, symbol);
      }
    } else {
      const [bytes] = await repository.filesAt(review.sha, [path]);
      const [before, now] = [bytes && decode(bytes, workspace.options.encoding), workspace.readText(path)];
      changed = before !== undefined && now !== undefined && fingerprint(before.text) !== fingerprint(now.text);
    }
    const why = `${cited} has changed since this decision was last reviewed, at ${short(review.sha)}`;
    if (changed) this.report(decision, "changed", field, cited, why);
  }

  checkLifecycle(decision: Decision, namesakes: (id: string) => readonly Decision[]): void {
    const { id, shelf, status, content } = decision;
    const report = (field: string, why: string) => this.report(decision, "lifecycle", field, "", why);
    if (shelf === "decisions" && status !== "canonical") {
      report("status", `it is ${status}, but Metatron serves every file here; --decision-reject=${id} moves it out`);
    }
    if (shelf === "candidate" && content.status === "canonical") report("status", "it is a candidate until promoted");
    const twin = namesakes(id).find((other) => other !== decision);
    if (twin && shelf === "candidate") report("type", `${twin.path} has the same id`);
    for (const old of content.supersedes) {
      if (old === id || namesakes(old).some((other) => other.content.supersedes.includes(id))) {
        report("supersedes", `it supersedes ${old}, which supersedes it`);
      } else if (
        namesakes(old).length === 0 &&
        !this.history?.commitsOf(join(decision.store.folder, `decisions/${old}.md`)).length
      ) {
        report("supersedes", `it supersedes ${old}, and no decision has that id`);
      }
    }
  }
}

/** Checks the only root's decisions, settings, notes file and feedback file. */
export async function checkMemory(workspace: Workspace): Promise<Checked> {
  const { stores, problems } = await findStores(workspace);
  const { decisions, errors, warnings } = await readCatalog(workspace, stores);
  const repository = decisions.length > 0 ? await openRepository(workspace) : undefined;
  const checker = new Checker(
    workspace,
    await workspace.index(),
    stores,
    repository,
    repository && await historyOf(repository),
  );
  const byId = Map.groupBy(decisions, ({ store, id }) => `${store.folder}/${id}`);
  for (const decision of decisions) {
    if (decision.status === "rejected") continue;
    checker.checkLifecycle(decision, (id) => byId.get(`${decision.store.folder}/${id}`) ?? []);
    if (decision.status !== "canonical" && decision.status !== "candidate") continue;
    await checker.checkScope(decision);
    for (const ref of decision.content.refs) await checker.checkRef(decision, ref);
  }
  const unread = [
    ...problems,
    ...errors,
    ...readNotes(workspace, await workspace.index(), workspace.roots[0]).problems,
    ...readFeedback(workspace, FEEDBACK_FILE).problems,
  ];
  const findings: Finding[] = [
    ...unread.map((problem) => ({ ...problem, kind: "malformed" as const })),
    ...warnings.map((problem) => ({ ...problem, kind: "format" as const })),
    ...checker.findings,
  ];
  findings.sort((a, b) => compareText(a.path, b.path) || a.line - b.line);
  return { decisions: decisions.length, findings, unverified: checker.unverified };
}
