import { scanNamed, scanProject, type ScanReport } from "../../agents/scan/scan.ts";
import type { Answer } from "../../base/answer.ts";
import { typedPath } from "../../host/confine.ts";
import type { Workspace } from "../../workspace/workspace.ts";

const EXIT = { clean: undefined, warn: 1, critical: 2 };

/** Scans the named file or folder, or else the places where the project keeps skills. */
export function run({ host, roots }: Workspace, { target }: { target?: string }): Answer<ScanReport> {
  const root = roots[0].path;
  const data = target ? scanNamed(host.reader, root, typedPath(host, target)) : scanProject(host.reader, root);
  return { tag: "skillscan", data, exit: EXIT[data.verdict] };
}
