// `--communities`: the groups of definitions that call each other more than they call the rest.

import type { Answer } from "../../base/answer.ts";
import type { Kind } from "../../base/model.ts";
import { dirname } from "../../base/path.ts";
import { Refusal } from "../../base/refusal.ts";
import { addLink, type Links, louvain } from "../../graph/louvain.ts";
import { qualified } from "../../graph/symbols.ts";
import type { Index, Sym } from "../../store/index.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { page, type PageArgs, type PageInfo } from "../page.ts";
import { type Place, placeOf } from "../place.ts";
import { productCalls } from "./calls.ts";

const MOST = { modules: 20, members: 5, membersOfOne: 40, bridges: 12 } as const;

/** A community, with the folder that holds most of it and its best connected members. */
export interface CommunityRow {
  id: number;
  size: number;
  dir: string;
  label: string;
  members: (Place & { kind: Kind; name: string })[];
}

/** The communities of the call graph, largest first, and the calls between them. */
export interface CommunitiesResult extends PageInfo {
  modules: number;
  bridge_count: number;
  counts_floor: true;
  communities: CommunityRow[];
  bridges: { from: number; to: number; calls: number }[];
}

/** Members come best connected first, and a community's id is its place by size. */
function partition(index: Index): { groups: Sym[][]; bridges: CommunitiesResult["bridges"] } {
  const calls = productCalls(index);
  const links: Links = Array.from({ length: index.symbolCount }, () => new Map());
  for (const { from, to } of calls) {
    addLink(links, from.number, to.number, 1);
    addLink(links, to.number, from.number, 1);
  }
  const homes = louvain(links);
  const linked = [...links.keys()].filter((node) => links[node].size > 0).sort((a, b) => links[b].size - links[a].size);
  const groups = [...Map.groupBy(linked, (node) => homes[node]).values()].sort((a, b) => b.length - a.length);
  const ids = new Map(groups.map(([first], id) => [homes[first], id]));
  const idOf = ({ number }: Sym) => ids.get(homes[number]) ?? 0;
  const crossing = calls.map(({ from, to }) => ({ from: idOf(from), to: idOf(to) })).filter(({ from, to }) =>
    from !== to
  );
  const bridges = [...Map.groupBy(crossing, ({ from, to }) => `${from} ${to}`).values()]
    .map((same) => ({ ...same[0], calls: same.length })).sort((a, b) => b.calls - a.calls);
  return { groups: groups.map((group) => group.map((node) => index.symbol(node))), bridges };
}

function rowOf(id: number, group: readonly Sym[], shown: readonly Sym[]): CommunityRow {
  const [[dir]] = [...Map.groupBy(group, ({ file }) => dirname(file.path))].sort((a, b) => b[1].length - a[1].length);
  const members = shown.map((symbol) => ({ kind: symbol.kind, name: qualified(symbol), ...placeOf(symbol) }));
  return { id, size: group.length, dir: dir || ".", label: qualified(group[0]), members };
}

/** Lists the communities or, given an id, one's members. */
export async function run(workspace: Workspace, args: { id?: number } & PageArgs): Promise<Answer<CommunitiesResult>> {
  const { id } = args;
  const { groups, bridges: all } = partition(await workspace.index());
  if (id !== undefined && id >= groups.length) {
    throw new Refusal("not-found", `there is no community ${id}; there are ${groups.length}, numbered from 0`);
  }
  const bridges = all.filter(({ from, to }) => id === undefined || from === id || to === id);
  const answer = (communities: CommunityRow[], info: PageInfo): Answer<CommunitiesResult> => {
    const counts = { modules: groups.length, bridge_count: bridges.length, ...info, counts_floor: true } as const;
    return { tag: "communities", data: { ...counts, communities, bridges: bridges.slice(0, MOST.bridges) } };
  };
  if (id !== undefined) {
    const { rows, info } = page(groups[id], args, MOST.membersOfOne);
    return answer([rowOf(id, groups[id], rows)], info);
  }
  const { rows, info } = page([...groups.entries()], args, MOST.modules);
  return answer(rows.map(([id, group]) => rowOf(id, group, group.slice(0, MOST.members))), info);
}
