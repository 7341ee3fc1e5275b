// Rule files that the user names. Unlike sources, they may lie outside the root, but not behind one of its links.

import { resolve, slashed } from "../../base/path.ts";
import { Refusal } from "../../base/refusal.ts";
import { decode } from "../../base/text.ts";
import { confineTyped, typedPath } from "../../host/confine.ts";
import type { Workspace } from "../../workspace/workspace.ts";

/** The location of a path that the user typed: from the current folder, or else, if it is there, from the root. */
export function locateNamed({ host, roots }: Workspace, path: string): string {
  const places = [typedPath(host, path), resolve(roots[0].path, slashed(path, host.windows))];
  const place = places.find((one) => host.reader.stat(one)) ?? places[0];
  const confined = confineTyped(host, roots.map((root) => root.path), place);
  return host.reader.realPath(confined) ?? confined;
}

/** The text of a plain file. `label` is how a refusal names it. */
export function readNamed({ host: { reader } }: Workspace, location: string, label: string): string {
  const kind = reader.stat(location)?.kind;
  if (kind === undefined) throw new Refusal("not-found", `there is no file ${label}`);
  const bytes = kind === "file" ? reader.read(location) : undefined;
  const text = bytes && decode(bytes)?.text;
  if (text === undefined) throw new Refusal("argument", `${label} is not a text file`);
  return text;
}
