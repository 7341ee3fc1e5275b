import type { Answer } from "../../base/answer.ts";
import { Refusal } from "../../base/refusal.ts";
import { historiesOf } from "../../history/history.ts";
import { openRepositories } from "../../history/repository.ts";
import { confineTyped } from "../../host/confine.ts";
import { View } from "../../store/view.ts";
import { encodeArtifact } from "../../workspace/artifact.ts";
import type { Workspace } from "../../workspace/workspace.ts";

/** The result of `index_out`. */
export interface IndexOutResult {
  files: number;
  symbols: number;
  artifacts: { path: string; bytes: number }[];
}

/** Writes the lean and the rich artifact. */
export async function run(workspace: Workspace, { base }: { base: string }): Promise<Answer<IndexOutResult>> {
  const { host, roots, derived } = workspace;
  const index = await workspace.index();
  if (!(index instanceof View)) {
    throw new Refusal("argument", "--index-out does not store the edges of --scip; leave that out");
  }
  const repositories = await openRepositories(workspace);
  for (const depth of ["whole", "recent"] as const) await historiesOf(repositories, depth);
  const rich = new Map(
    derived.names().flatMap((name) => {
      const bytes = derived.read(name);
      return bytes ? [[name, bytes] as const] : [];
    }),
  );
  const artifacts = Object.entries({ lean: new Map<string, Uint8Array>(), rich }).map(([kind, extras]) => {
    const path = `${base}.${kind}.ripwirecache`;
    const parts = encodeArtifact(index, extras, workspace.options);
    host.writer.write(confineTyped(host, roots.map((root) => root.path), path), parts);
    return { path, bytes: parts.reduce((sum, part) => sum + part.length, 0) };
  });
  return { tag: "index-out", data: { files: index.fileCount, symbols: index.symbolCount, artifacts } };
}
