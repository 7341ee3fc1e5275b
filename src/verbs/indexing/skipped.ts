import type { Answer } from "../../base/answer.ts";
import { parsedCount, unreadSource } from "../../graph/coverage.ts";
import { sizeLimit } from "../../ingest/limits.ts";
import { languageOfPath, OTHER } from "../../languages/registry.ts";
import type { SkipReason } from "../../store/index.ts";
import type { Workspace } from "../../workspace/workspace.ts";

/** The result of `skipped`. */
export interface SkippedResult {
  indexed: number;
  left_out: number;
  oversize: number;
  with_errors: number;
  /** Source files in languages that are not parsed, which `languages` counts by their ending. */
  unread?: number;
  languages: { ending: string; file_count: number; example: string }[];
  files: { path: string; why: SkipReason; bytes?: number; limit?: number }[];
  partial: { path: string; errors: number }[];
}

/** Tells the files that are left out from those that are indexed in part. */
export async function run(workspace: Workspace): Promise<Answer<SkippedResult>> {
  const index = await workspace.index();
  const files = index.skipped().map(({ path, why, bytes }) =>
    why === "oversize" ? { path, why, bytes, limit: sizeLimit(languageOfPath(path) ?? OTHER) } : { path, why }
  );
  const partial = index.files().filter(({ errors }) => errors > 0).map(({ path, errors }) => ({ path, errors }))
    .sort((a, b) => b.errors - a.errors);
  const oversize = files.filter(({ why }) => why === "oversize").length;
  const unread = unreadSource(index);
  const languages = [...Map.groupBy(unread, ({ ending }) => ending)]
    .map(([ending, same]) => ({ ending, file_count: same.length, example: same[0].path }))
    .sort((a, b) => b.file_count - a.file_count);
  const counts = { indexed: parsedCount(index), left_out: files.length, oversize, with_errors: partial.length };
  return { tag: "skipped", data: { ...counts, unread: unread.length || undefined, files, languages, partial } };
}
