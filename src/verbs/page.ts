// Paging, so that every cut answer says in the same words what it withheld and how to get it.

import type { Param } from "./verb.ts";

/** The parameters of a paged verb. */
export const PAGING = {
  limit: { type: "integer", flag: "limit", value: "N", min: 1, summary: "Rows to show" },
  offset: { type: "integer", flag: "offset", value: "N", min: 0, summary: "Rows to skip" },
} as const satisfies Record<string, Param>;

/** The arguments of a paged verb. */
export interface PageArgs {
  limit?: number;
  offset?: number;
}

/** What an answer says about its cut. The optional part appears when rows were withheld or a page was asked for. */
export interface PageInfo {
  shown: number;
  capped: boolean;
  total?: number;
  has_more?: boolean;
  next_offset?: number;
  offset?: number;
  limit?: number;
}

/** One page of rows. `ask` applies it to a `paged` verb; a verb whose rows are nested calls it itself. */
export function page<Row>(all: readonly Row[], args: PageArgs, usual: number): { rows: Row[]; info: PageInfo } {
  const { limit = usual, offset = 0 } = args;
  const rows = all.slice(offset, offset + limit);
  const info: PageInfo = { shown: rows.length, capped: rows.length < all.length };
  const more = offset + rows.length < all.length;
  const asked = args.limit !== undefined || args.offset !== undefined;
  if (asked || more) Object.assign(info, { total: all.length, has_more: more, next_offset: offset + rows.length });
  if (asked) Object.assign(info, { offset, limit });
  return { rows, info };
}
