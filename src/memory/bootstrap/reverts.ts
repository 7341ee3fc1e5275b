// Drafts from reverts: a change that was reverted is likely to be tried again.

import type { History } from "../../history/history.ts";
import { type Repository, short } from "../../history/repository.ts";
import type { Index } from "../../store/index.ts";
import type { Draft } from "../decision.ts";
import { ASIDE, commonScope, EXAMPLES, MOST_DRAFTS, NO_REASON } from "./evidence.ts";

/** How many of the newest reverts are read for a reason. */
const REVERTS_READ = 60;
const LONGEST_QUOTE = 400;
/** A line of a message that gives no reason: a trailer, a squashed subject, a rule, a comment, or a note of git's. */
const BOILERPLATE = /^(?:[A-Za-z]+(?:-[A-Za-z]+)+: |\* |-{3,}$|Reverts? \S*#\d+$|\(cherry picked|#)|\bReverts? "/;

function isOwnCode(index: Index, path: string): boolean {
  const file = index.fileAt(path);
  return file !== undefined && !(file.flags & ASIDE);
}

/** What a revert's author wrote, without git's boilerplate, trailers, and the subjects that a squash repeats. */
function statedReason(body: string): string {
  const text = body.replace(/This reverts commits?\s+[0-9a-f]+(?:,\s+reversing\s+changes made to [0-9a-f]+)?\.?/gi, "")
    .split("\n").map((line) => line.trim()).filter((line) => !BOILERPLATE.test(line))
    .join(" ").replace(/\s+/g, " ").trim();
  if (text.split(" ").length < 3) return "";
  return text.length > LONGEST_QUOTE ? `${text.slice(0, text.lastIndexOf(" ", LONGEST_QUOTE))}…` : text;
}

/** A subject without the pull request numbers at its end. */
function withoutNumber(subject: string): string {
  return subject.replace(/(?<!\(#\d+\) ?)(?:\(#\d+\)\s*)+$/, "").trim();
}

/** The change that a subject says it reverts. */
function revertedBy(subject: string): string | undefined {
  const rest = /^(?:\w+(?:\([^)]*\))?!?: )?revert(?:ed|s)?(?:\([^)]*\))?[: ]\s*(.+)/i.exec(withoutNumber(subject))?.[1];
  return rest && withoutNumber(/^"(.*)"$/.exec(rest)?.[1] ?? rest);
}

interface Revert {
  sha: string;
  /** The subject of what it took back. */
  change: string;
  paths: string[];
}

/** The newest reverts of code that still exists, apart from those whose change came back later. */
async function standingReverts(index: Index, history: History): Promise<Revert[]> {
  const messages = await history.messages();
  const seenLater = new Set<string>();
  const found: Revert[] = [];
  for (let commit = 0; commit < history.commitCount && found.length < REVERTS_READ; commit++) {
    const subject = withoutNumber(messages.subject(commit));
    const change = revertedBy(subject);
    const restored = change ? revertedBy(change) : /^(?:reapply|reland):? "?(.*?)"?$/i.exec(subject)?.[1];
    if (change && /[A-Za-z]/.test(change) && !restored && !seenLater.has(change) && !history.isBulk(commit)) {
      const touched = Array.from(history.filesOf(commit), (file) => history.path(file));
      const paths = touched.filter((path) => isOwnCode(index, path)).sort();
      if (paths.length > 0) found.push({ sha: messages.sha(commit), change, paths });
    }
    seenLater.add(withoutNumber(restored ?? change ?? subject));
  }
  return found;
}

/** Drafts of the reverts that still stand: those that state a reason first, then the newest. */
export async function fromReverts(index: Index, repository: Repository, history: History): Promise<Draft[]> {
  const found = await standingReverts(index, history);
  const commits = await repository.commits(found.map(({ sha }) => sha));
  const drafts = found.map(({ sha, change, paths }, i): Draft => {
    const reason = statedReason(commits[i].body);
    const said = reason ? `Its message says: "${reason}"` : `Its subject is "${commits[i].subject}". ${NO_REASON}`;
    return {
      name: `reverted ${change.replace(/^\w+(?:\([^)]*\))?!?: /, "")}`,
      pattern: `Reverted once: "${change}". Read that revert before trying it again.`,
      rationale: `Commit ${short(sha)} reverted it on ${commits[i].day}. ${said}`,
      scope: commonScope(paths),
      confidence: reason ? "medium" : "low",
      refs: [sha, ...paths.slice(0, EXAMPLES)],
    };
  });
  return drafts.sort((a, b) => Number(b.confidence === "medium") - Number(a.confidence === "medium")).slice(
    0,
    MOST_DRAFTS,
  );
}
