// Tasks with known answers: the rows of a data set, or a repository's own commits.

import { git } from "../change/clone.ts";

/** A row of the JSONL. */
export interface LabelledTask {
  id: string;
  repo: string;
  base_commit: string;
  /** An ancestor whose files stand in for those of `base_commit`, where indexing every commit would cost too much. */
  tree_commit?: string;
  language?: string;
  task: string;
  gold_files: string[];
  /** `path:Type.name` */
  gold_symbols?: string[];
}

export function readLines<Row>(file: string): Row[] {
  return Deno.readTextFileSync(file).split("\n").filter((line) => line.trim()).map((line) => JSON.parse(line));
}

/** The clone of `owner/name`, given a pattern such as `../clones/{owner}/{name}`. */
export function folderOf(pattern: string, repo: string): string {
  const [owner, name] = repo.split("/");
  return pattern.replace("{owner}", owner).replace("{name}", name);
}

// The benchmark has its own idea of a source file, so that the product does not choose what it is judged on.
const CODE = /\.(?:[cm]?[jt]sx?|py|go|rs|c|h|cc|cpp|hpp|java|kt|scala|cs|rb|php|swift|lua|vue|svelte)$/;
const TEMPLATE = /\.(?:html|erb|twig|jinja2?|j2|tmpl|gohtml|cshtml|razor|hbs|ejs)$/;
const STYLE = /\.(?:s?css|less)$/;
const NOT_SOURCE =
  /(?:^|\/)(?:_*tests?_*|tests_\w+|specs?|e2e|testdata|fixtures?|runtime[_-]tests|examples?|playgrounds?|bench\w*|docs?)\/|(?:^|\/)test_|[._-](?:tests?|spec|stories|min)\.\w+$|Tests?\.\w+$/;

/** Code and templates, outside tests, examples and documentation. */
export const isSource = (path: string): boolean => (CODE.test(path) || TEMPLATE.test(path)) && !NOT_SOURCE.test(path);
export const isTemplate = (path: string): boolean => TEMPLATE.test(path) || path.endsWith(".blade.php");
export const isSourceOrStyle = (path: string): boolean => isSource(path) || STYLE.test(path) && !NOT_SOURCE.test(path);

const HOUSEKEEPING = /^(?:chore|docs?|ci|build|test|style|release|revert|merge|bump|v?\d+\.\d)/i;
const MOST_FILES = 5;
const BATCH = 100;

/** A commit as a task. */
export interface CommitTask extends LabelledTask {
  /** The rest of its message. */
  body: string;
}

/** The commits that are not merges, newest first. */
export function commitsOf(folder: string): { id: string; time: number }[] {
  return git(folder, "rev-list", "--no-merges", "--timestamp", "HEAD").trim().split("\n").map((line) => {
    const [time, id] = line.split(" ");
    return { id, time: Number(time) };
  });
}

/**
 * The first `count` of the commits that modified 1 to 5 source files, housekeeping aside. The task is the subject alone,
 * since bodies tend to list the files, and it is asked at the commit's parent.
 */
export function tasksFromCommits(
  folder: string,
  count: number,
  { commits = commitsOf(folder), isGold = isSource } = {},
): CommitTask[] {
  const tasks: CommitTask[] = [];
  for (let at = 0; at < commits.length && tasks.length < count; at += BATCH) {
    const ids = commits.slice(at, at + BATCH).map(({ id }) => id);
    const format = "--format=%x00%H%n%P%n%s%n%b%x01";
    const log = git(folder, "log", "--no-walk=unsorted", "--no-renames", "--name-status", format, ...ids);
    for (const entry of log.split("\0").slice(1)) {
      const [message, changes] = entry.split("\x01").map((part) => part.split("\n"));
      const [id, base_commit, subject, ...body] = message;
      const gold_files = changes.filter((line) => line.startsWith("M\t")).map((line) => line.slice(2)).filter(isGold);
      const task = subject.replace(/\s*\(#\d+\)/g, "");
      const usable = base_commit && gold_files.length > 0 && gold_files.length <= MOST_FILES &&
        !HOUSEKEEPING.test(task) && task.split(" ").length >= 4;
      if (usable) tasks.push({ id, repo: folder, base_commit, task, gold_files, body: body.join("\n").trim() });
    }
  }
  return tasks.slice(0, count);
}

/** The old lines that one change replaces. For an insertion, they are the two lines that it comes between. */
export interface Hunk {
  path: string;
  first: number;
  last: number;
  insertion: boolean;
}

/** The hunks of a commit in some of its files, without context. */
export function hunksOf(folder: string, commit: string, paths: readonly string[]): Hunk[] {
  const options = ["-U0", "--no-renames", "--no-ext-diff", "--no-prefix"];
  const diff = git(folder, "-c", "core.quotePath=false", "diff", ...options, `${commit}^`, commit, "--", ...paths);
  return diff.split(/^diff --git /m).slice(1).flatMap((part) => {
    const path = part.match(/^--- ([^\t\n]*)/m)?.[1] ?? "";
    return [...part.matchAll(/^@@ -(\d+)(?:,(\d+))? /gm)].map(([, start, length = "1"]) => {
      const [first, count] = [Number(start), Number(length)];
      return { path, first, last: first + (count === 0 ? 1 : count - 1), insertion: count === 0 };
    });
  });
}
