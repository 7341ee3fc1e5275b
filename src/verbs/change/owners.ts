// `--owners`: whom to ask about a file. Files with one author are only counted, since they leave no choice.

import type { Answer } from "../../base/answer.ts";
import { Refusal } from "../../base/refusal.ts";
import { selectOne } from "../../graph/select.ts";
import { mailmapOf } from "../../history/mailmap.ts";
import { contributionsTo, hundredths, type Ownership, ownershipOf, sharesOf } from "../../history/owners.ts";
import type { Index } from "../../store/index.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { type PastInfo, requirePast } from "./past.ts";

export interface OwnersData extends PastInfo {
  of?: string;
  files: number;
  /** The files that only one person ever changed. */
  uniform?: { files: number };
  f: (Ownership & { p: string; a?: { n: string; share: number }[] })[];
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
export async function run(workspace: Workspace, { symbol }: { symbol?: string }): Promise<Answer<OwnersData>> {
  const index = await workspace.index();
  const { repositories: [repository], histories: [history], info } = await requirePast(workspace, "--owners");
  const person = mailmapOf(repository);
  if (symbol) {
    const p = fileOf(index, symbol);
    const commits = contributionsTo(history, p, person);
    const owned = ownershipOf(commits);
    const a = sharesOf(commits).slice(0, AUTHORS).map(({ email, share }) => ({ n: email, share: hundredths(share) }))
      .filter(({ share }) => share > 0);
    const f = owned ? [{ p, ...owned, a: a.length > 1 ? a : undefined }] : [];
    return { tag: "owners", data: { of: symbol, files: f.length, ...info, f } };
  }
  const all = index.files().flatMap(({ path }) => {
    const owned = ownershipOf(contributionsTo(history, path, person));
    return owned ? { row: { p: path, ...owned }, churn: history.churn(path) } : [];
  });
  const f = all.filter(({ row }) => row.authors > 1).sort((a, b) => b.churn - a.churn).map(({ row }) => row);
  const uniform = f.length < all.length ? { files: all.length - f.length } : undefined;
  return { tag: "owners", data: { files: all.length, ...info, uniform, f } };
}
