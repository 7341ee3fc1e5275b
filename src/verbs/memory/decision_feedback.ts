import type { Answer } from "../../base/answer.ts";
import { readCatalog } from "../../memory/catalog.ts";
import { appendFeedback, type FeedbackEvent, isRating, servedBy } from "../../memory/feedback.ts";
import { exclusively } from "../../memory/files.ts";
import { headOf } from "../../memory/past.ts";
import { findStores } from "../../memory/stores.ts";
import { scopeFrom } from "../../memory/targets.ts";
import type { Workspace } from "../../workspace/workspace.ts";

export interface FeedbackArgs {
  query_id?: string;
  ratings?: Readonly<Record<string, number>>;
  helpful?: readonly number[];
  unhelpful?: readonly number[];
  what_was_missing?: string;
  missing_scope?: string;
}

/** The result of `decision_feedback`. */
export interface FeedbackResult {
  rated: number;
  /** Ratings outside 1..10, or of a position that the query did not serve. */
  dropped?: number;
  /** A missing-context report was kept. */
  reported: boolean;
}

const HELPFUL = 8;
const UNHELPFUL = 3;

/** Records ratings of served decisions, and what an agent found missing. */
export async function run(workspace: Workspace, args: FeedbackArgs): Promise<Answer<FeedbackResult>> {
  const { decisions } = await readCatalog(workspace, (await findStores(workspace)).stores, ["decisions"]);
  const served = servedBy(args.query_id?.trim().replace(/^metatron:query /, "") ?? "", decisions);
  const given = new Map([
    ...(args.unhelpful ?? []).map((position) => [position, UNHELPFUL] as const),
    ...(args.helpful ?? []).map((position) => [position, HELPFUL] as const),
    ...Object.entries(args.ratings ?? {}).map(([position, rating]) => [Number(position), rating] as const),
  ]);
  const ratings = [...given].flatMap(([position, rating]) => {
    const decision = served[position - 1];
    return decision && isRating(rating) ? [[decision.path, rating] as const] : [];
  });
  const missing = args.what_was_missing?.trim() || undefined;
  const event: FeedbackEvent = {
    v: 1,
    date: (await headOf(workspace))?.day,
    ratings: ratings.length > 0 ? Object.fromEntries(ratings) : undefined,
    missing,
    scope: missing && await scopeFrom(workspace, args.missing_scope ?? ""),
  };
  if (event.ratings || missing) await exclusively(workspace, () => appendFeedback(workspace, [event]));
  const data = {
    rated: ratings.length,
    dropped: given.size - ratings.length || undefined,
    reported: missing !== undefined,
  };
  return { tag: "feedback", data };
}
