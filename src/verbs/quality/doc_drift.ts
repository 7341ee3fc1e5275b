// `--doc-drift`: chooses the documents to check, and lists their false claims by file.

import type { Answer } from "../../base/answer.ts";
import { Refusal } from "../../base/refusal.ts";
import { audit } from "../../quality/drift/audit.ts";
import { type Claim, isRecord } from "../../quality/drift/claims.ts";
import type { Drift } from "../../quality/drift/verdict.ts";
import { FileFlag } from "../../store/index.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { page, type PageArgs, type PageInfo } from "../page.ts";

const ROWS = 60;
const NOT_OURS = FileFlag.Vendored | FileFlag.Generated | FileFlag.Test;

interface DriftRow extends Drift {
  kind: Claim["kind"] | "file-line";
  line: number;
  ref: string;
}

/** The claims in the docs that the tree contradicts. */
export interface DocDriftResult extends PageInfo {
  document_count: number;
  /** Changelogs and the like, which were passed over. */
  records?: number;
  checked: number;
  unchecked: number;
  drift: number;
  counts_floor: true;
  documents: { path: string; claims: DriftRow[] }[];
}

/** The claims in the docs that the tree contradicts. */
export async function run(
  workspace: Workspace,
  { kind: filter = "", gate, ...paging }: PageArgs & { kind?: string; gate?: boolean },
): Promise<Answer<DocDriftResult>> {
  const index = await workspace.index();
  const all = index.files().filter(({ path, flags }) =>
    flags & FileFlag.Doc && path.includes(filter) && (filter !== "" || !(flags & NOT_OURS))
  );
  if (filter !== "" && all.length === 0) throw new Refusal("not-found", `no document has "${filter}" in its path`);
  // A record is checked only when it is asked for by name.
  const docs = all.filter(({ path }) => !isRecord(path) || isRecord(filter));
  const results = await audit(workspace, index, docs);
  const drifted = results.flatMap(({ doc, claim, verdict }) => {
    if (typeof verdict === "string") return [];
    const kind = claim.kind === "path" && claim.at !== undefined ? "file-line" : claim.kind;
    const { why, ...evidence } = verdict;
    return { path: doc.path, row: { kind, line: claim.line, why, ref: claim.ref, ...evidence } satisfies DriftRow };
  });
  const { rows, info } = page(drifted, paging, ROWS);
  const unchecked = results.filter(({ verdict }) => verdict === "unchecked").length;
  const data: DocDriftResult = {
    document_count: docs.length,
    records: all.length - docs.length || undefined,
    checked: results.length - unchecked,
    unchecked,
    drift: drifted.length,
    counts_floor: true,
    ...info,
    documents: Array.from(
      Map.groupBy(rows, ({ path }) => path),
      ([path, own]) => ({ path, claims: own.map(({ row }) => row) }),
    ),
  };
  return { tag: "doc-drift", data, exit: gate && drifted.length > 0 ? 2 : undefined };
}
