// `--history`: a definition's commits within a token budget. The list comes first, and hunks take what is left.

import type { Answer } from "../../base/answer.ts";
import { Refusal } from "../../base/refusal.ts";
import { selectOne } from "../../graph/select.ts";
import { hunksOf } from "../../history/hunks.ts";
import { mailmapOf } from "../../history/mailmap.ts";
import { requireHead, requireRepository, short } from "../../history/repository.ts";
import { changedSymbols, currentVersion, type Version } from "../../impact/symbol_changes.ts";
import { type Step, trailOf } from "../../impact/commits/trail.ts";
import { revisionLabel, workingChanges } from "../../history/working.ts";
import { printedTokens } from "../../serialize/wire.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { page, type PageArgs, type PageInfo } from "../page.ts";
import { positionOf } from "../place.ts";
import { clip } from "../signature.ts";

interface CommitRow {
  sha: string;
  date: string;
  author: string;
  how: Step["how"];
  /** Its id before a move or a rename. */
  from?: string;
  /** Its file in that commit, where that is not its file now. */
  path?: string;
  subject: string;
  body?: { text: string };
  /** `withheld` counts the lines that were cut from its end. */
  hunk?: { withheld?: number; text: string };
}

/** The commits that changed one definition, newest first. */
export interface HistoryResult extends PageInfo {
  symbol_name: string;
  path: string;
  line: number;
  commit_count: number;
  /** The work tree's text of it is not committed. */
  uncommitted?: true;
  /** How many of the rows shown lost their message and hunk to the budget. */
  brief?: number;
  at?: string;
  history_cut?: true;
  commits: CommitRow[];
}

const BUDGET = 2000;
const HEAD_TOKENS = 110;
/** The share of the budget that bare rows may take; the rest is for messages and hunks. */
const LIST_SHARE = { whole: 0.7, cut: 0.45 };
const BODY_CHARS = 400;
const HUNK_LINES = 40;
const LEAST_HUNK_LINES = 4;

function bodyOf(body: string): CommitRow["body"] {
  const text = body.split("\n").filter((line) => !/^(?:[\w-]+-by|Change-Id): |^-{5,}$/i.test(line)).join("\n")
    .replace(/\n{2,}/g, "\n").trim();
  return text === "" ? undefined : { text: clip(text, BODY_CHARS) };
}

/** The row with as much of its message and hunk as `tokens` more allow. */
function detailed(row: CommitRow, step: Step, message: string, tokens: number): CommitRow | undefined {
  const lines = hunksOf(step.before, step.after, 1).flatMap((hunk, i) => i > 0 ? ["@@", ...hunk.lines] : hunk.lines);
  const limit = printedTokens(row) + tokens;
  for (const body of [bodyOf(message), undefined]) {
    for (let count = Math.min(lines.length, HUNK_LINES);; count = Math.max(LEAST_HUNK_LINES, count >> 1)) {
      const hunk = count > 0
        ? { withheld: lines.length - count || undefined, text: lines.slice(0, count).join("\n") }
        : undefined;
      if (printedTokens({ ...row, body, hunk }) <= limit) return { ...row, body, hunk };
      if (count <= LEAST_HUNK_LINES) break;
    }
  }
  return undefined;
}

/** The first rows that fit, and at least one. */
function within(rows: readonly CommitRow[], tokens: number): CommitRow[] {
  let spent = 0;
  return rows.filter((row, i) => (spent += printedTokens(row)) <= tokens || i === 0);
}

/** The commits that changed one definition, newest first. */
export async function run(
  workspace: Workspace,
  args: PageArgs & { symbol: string; budget_tokens?: number },
): Promise<Answer<HistoryResult>> {
  const index = await workspace.index();
  const repository = await requireRepository(workspace, "--history");
  const head = requireHead(repository, "--history");
  const symbol = selectOne(index, args.symbol);
  if (symbol.kind === "module") throw new Refusal("argument", `${symbol.id} is a file; name a definition in it`);
  const changes = await workingChanges(repository);
  const [diff] = await changedSymbols(workspace, changes.filter(({ path }) => path === symbol.file.path));
  const edit = diff?.symbols.find((one) => one.symbol === symbol.number);
  const start = edit?.before && diff.before ? { version: diff.before, definition: edit.before } : {
    version: await currentVersion(workspace, symbol.file.path) as Version,
    definition: index.definition(symbol.number),
  };
  const path = diff?.from ?? symbol.file.path;
  const { steps, cut } = await trailOf(repository, head.sha, { path, ...start, committed: edit?.status !== "added" });

  const budget = (args.budget_tokens ?? BUDGET) - HEAD_TOKENS - printedTokens(symbol.id);
  const wanted = page(steps, args, steps.length).rows;
  const commits = await repository.commits(wanted.map(({ commit }) => commit.sha));
  const person = mailmapOf(repository);
  const bare = wanted.map(({ commit: { sha, subject, author }, how, from, path }, i): CommitRow => {
    const earlier = path === symbol.file.path ? undefined : path;
    return { sha: short(sha), date: commits[i].day, author: person(author).name, how, from, path: earlier, subject };
  });
  const rows = printedTokens(bare) <= budget * LIST_SHARE.whole ? bare : within(bare, budget * LIST_SHARE.cut);
  let left = budget - printedTokens(rows);
  let brief = 0;
  const shown = rows.map((row, i) => {
    const whole = detailed(row, wanted[i], commits[i].body, left / Math.min(3, rows.length - i));
    if (whole) left -= printedTokens(whole) - printedTokens(row);
    else brief++;
    return whole ?? row;
  });
  const data: HistoryResult = {
    symbol_name: symbol.name,
    ...positionOf(symbol),
    commit_count: steps.length,
    uncommitted: edit && true,
    ...page(steps, rows.length < wanted.length ? { ...args, limit: rows.length } : args, rows.length).info,
    brief: brief || undefined,
    at: revisionLabel(repository, changes.length > 0),
    history_cut: cut || undefined,
    commits: shown,
  };
  return { tag: "history", data };
}
