// `--clones`: duplicate functions as rows. Groups among tests and examples come last, where repeating is often meant.

import type { Answer } from "../../base/answer.ts";
import { isTestCode } from "../../graph/symbols.ts";
import { Catalog } from "../../quality/clones/catalog.ts";
import { cloneGroups, type Group } from "../../quality/clones/groups.ts";
import { isOwn } from "../../quality/scope.ts";
import { FileFlag } from "../../store/index.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { positionOf } from "../place.ts";

const MEMBERS_SHOWN = 12;

interface GroupRow {
  type: 1 | 2 | 3;
  tokens: number;
  size: number;
  similarity?: number;
  test?: true;
  shown?: number;
  members: { name: string; path: string; line: number }[];
}

/** Functions that copy each other, those that would save the most first. */
export interface ClonesResult {
  group_count: number;
  type3: number;
  functions: number;
  excluded_files?: number;
  counts_floor: true;
  groups: GroupRow[];
}

/** Functions that copy each other, those that would save the most first. */
export async function run(workspace: Workspace, { limit }: { limit?: number }): Promise<Answer<ClonesResult>> {
  const index = await workspace.index();
  const catalog = new Catalog(workspace, index);
  const inTests = (symbol: number) =>
    isTestCode(index.symbol(symbol)) || index.symbol(symbol).file.flags & FileFlag.Example;
  const saving = ({ tokens, members, similarity }: Group) => tokens * (members.length - 1) * similarity ** 4;
  const found = cloneGroups(index, catalog).map((group) => ({ ...group, test: group.members.every(inTests) }))
    .sort((a, b) => Number(a.test) - Number(b.test) || saving(b) - saving(a) || a.members[0] - b.members[0]);
  const most = Math.max(MEMBERS_SHOWN, limit ?? 0);
  const group = found.map(({ type, tokens, members, similarity, test }): GroupRow => ({
    type,
    tokens,
    size: members.length,
    similarity: type === 3 ? Math.floor(similarity * 100) / 100 : undefined,
    test: test || undefined,
    shown: members.length > most ? most : undefined,
    members: members.slice(0, most).map((member) => index.symbol(member))
      .map((symbol) => ({ name: symbol.name, ...positionOf(symbol) })),
  }));
  const type3 = group.filter(({ type }) => type === 3).length;
  const excluded_files = index.files().filter((file) => !isOwn(file)).length || undefined;
  const counts = { group_count: group.length - type3, type3, functions: catalog.entries.length, excluded_files };
  return { tag: "clones", data: { ...counts, counts_floor: true, groups: group } };
}
