import type { Answer } from "../../base/answer.ts";
import { sizeLimit } from "../../ingest/limits.ts";
import { languageOfPath } from "../../languages/registry.ts";
import type { SkipReason } from "../../store/index.ts";
import type { Workspace } from "../../workspace/workspace.ts";

/** The result of `skipped`. */
export interface SkippedResult {
  indexed: number;
  left_out: number;
  oversize: number;
  with_errors: number;
  files: { path: string; why: SkipReason; bytes?: number; limit?: number }[];
  partial: { path: string; errors: number }[];
}

/** Tells the files that are left out from those that are indexed in part. */
export async function run(workspace: Workspace): Promise<Answer<SkippedResult>> {
  const index = await workspace.index();
  const files = index.skipped().map(({ path, why, bytes }) =>
    why === "oversize" ? { path, why, bytes, limit: sizeLimit(languageOfPath(path)) } : { path, why }
  );
  const partial = index.files().filter(({ errors }) => errors > 0).map(({ path, errors }) => ({ path, errors }))
    .sort((a, b) => b.errors - a.errors);
  const oversize = files.filter(({ why }) => why === "oversize").length;
  return {
    tag: "skipped",
    data: { indexed: index.fileCount, left_out: files.length, oversize, with_errors: partial.length, files, partial },
  };
}
