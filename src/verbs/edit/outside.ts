// A root that is a part of a repository does not see the uses in the rest of it.

import { offsetsOfName } from "../../base/identifiers.ts";
import { Flag } from "../../base/model.ts";
import { inside } from "../../base/path.ts";
import { stemOf } from "../../edit/rename/text.ts";
import { candidateFiles } from "../../graph/unresolved/text_sites.ts";
import type { Sym } from "../../store/index.ts";
import type { Workspace } from "../../workspace/workspace.ts";

/** How many files of the repository, outside the root, spell a definition's name. */
export async function filesOutside(workspace: Workspace, { name, flags }: Sym): Promise<number> {
  const outer = flags & (Flag.Private | Flag.Local) ? undefined : workspace.enclosing();
  if (!outer) return 0;
  const stem = stemOf(name);
  return candidateFiles(await outer.index(), stem).filter((file) =>
    inside(outer.opened!.prefix, file.path) === undefined && offsetsOfName(outer.source(file).text, stem).length > 0
  ).length;
}
