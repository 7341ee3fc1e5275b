// `--owners`: whom to ask about a file. Files with one author are only counted, since they leave no choice.

import type { Answer } from "../../base/answer.ts";
import { Refusal } from "../../base/refusal.ts";
import { selectOne } from "../../graph/select.ts";
import { mailmapOf } from "../../history/mailmap.ts";
import { contributionsTo, hundredths, type Ownership, ownershipOf, sharesOf } from "../../history/owners.ts";
import type { Index } from "../../store/index.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { type HistoryInfo, requireHistory } from "./past.ts";

/** Who has been changing each file, or the file of one symbol. */
export interface OwnersResult extends HistoryInfo {
  of?: string;
  file_count: number;
  /** The files that only one person ever changed. */
  uniform?: { file_count: number };
  files: (Ownership & { path: string; shares?: { name: string; share: number }[] })[];
}

const AUTHORS = 5;

function fileOf(index: Index, selector: string): string {
  if (index.paths().includes(selector)) return selector;
  const symbol = selectOne(index, selector);
  if (!selector.startsWith("@")) return symbol.file.path;
  throw new Refusal("argument", `owners takes a name, not a location; ${symbol.name} is defined there`, {
    retry: [symbol.id],
  });
}

/** Who has been changing each file, or the file of one symbol. */
export async function run(workspace: Workspace, { symbol }: { symbol?: string }): Promise<Answer<OwnersResult>> {
  const index = await workspace.index();
  const { repositories: [repository], histories: [history], info } = await requireHistory(workspace, "--owners");
  const person = mailmapOf(repository);
  if (symbol) {
    const path = fileOf(index, symbol);
    const commits = contributionsTo(history, path, person);
    const owned = ownershipOf(commits);
    const shares = sharesOf(commits).slice(0, AUTHORS).map(({ email, share }) => ({
      name: email,
      share: hundredths(share),
    }))
      .filter(({ share }) => share > 0);
    const rows = owned ? [{ path, ...owned, shares: shares.length > 1 ? shares : undefined }] : [];
    return { tag: "owners", data: { of: symbol, file_count: rows.length, ...info, files: rows } };
  }
  const all = index.files().flatMap(({ path }) => {
    const owned = ownershipOf(contributionsTo(history, path, person));
    return owned ? { row: { path, ...owned }, churn: history.churn(path) } : [];
  });
  const rows = all.filter(({ row }) => row.authors > 1).sort((a, b) => b.churn - a.churn).map(({ row }) => row);
  const uniform = rows.length < all.length ? { file_count: all.length - rows.length } : undefined;
  return { tag: "owners", data: { file_count: all.length, ...info, uniform, files: rows } };
}
