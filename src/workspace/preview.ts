// An index of text that is not on disk, so that an edit can be judged before it is written.

import { Refusal } from "../base/refusal.ts";
import { ingestFile } from "../ingest/ingest_file.ts";
import type { Facts } from "../ingest/outcome.ts";
import type { Index } from "../store/index.ts";
import type { WorkspaceContext } from "./rescan.ts";
import type { Snapshot } from "./snapshot.ts";
import { update } from "./update.ts";

/** See `Workspace.preview`. */
export async function preview(
  context: WorkspaceContext,
  { view, scan }: Snapshot,
  files: ReadonlyMap<string, Uint8Array>,
): Promise<Index> {
  if (files.size === 0) return view;
  const fresh = new Map<string, Facts>();
  for (const [path, bytes] of files) {
    const open = () => ({ size: bytes.length, read: (at: number, n: number) => bytes.slice(at, at + n), close() {} });
    const job = { path, location: path, size: bytes.length, encoding: context.options.encoding };
    const outcome = await ingestFile({ ...context.host.reader, read: () => bytes, open }, job);
    if ("skipped" in outcome) throw new Refusal("failed", `${path} could no longer be indexed (${outcome.skipped})`);
    fresh.set(path, outcome);
  }
  return update(context, view, { scan, fresh, indexed: view.files().map(({ path }) => path) });
}
