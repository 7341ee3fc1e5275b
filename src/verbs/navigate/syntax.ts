// The index keeps no trees, so the verbs that need one parse its file again.

import { Refusal } from "../../base/refusal.ts";
import type { Parsed } from "../../ingest/parsed.ts";
import type { IndexedFile } from "../../store/index.ts";
import type { Workspace } from "../../workspace/workspace.ts";

/** An indexed file's syntax. Its definitions are the file's symbols, in the same order. */
export async function parsedOf(workspace: Workspace, file: IndexedFile): Promise<Parsed> {
  const parsed = await workspace.parse(file.path, workspace.source(file).text);
  if (!parsed) throw new Refusal("unavailable", `${file.path} is too large or too deeply nested to parse again`);
  return parsed;
}
