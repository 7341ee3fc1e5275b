// The whole graph, drawn by folder.

import { EVIDENCE, ROLES } from "../../base/model.ts";
import { dirname } from "../../base/path.ts";
import { isCode } from "../../graph/symbols.ts";
import type { Index } from "../../store/index.ts";
import type { Diagram } from "./diagram.ts";

/** More than this cannot be read, and Mermaid refuses over 500 arrows. */
const MOST = { boxes: 40, arrows: 150 } as const;
const BY_NAME = EVIDENCE.indexOf("name");
const DECLARES = ROLES.indexOf("declares");

const depthOf = (folder: string) => folder === "" ? 0 : folder.split("/").length;

/** The box of each folder: itself, or the ancestor that it is folded into. The deepest and smallest fold first. */
function fold(sizes: ReadonlyMap<string, number>, most: number): (folder: string) => string {
  const boxes = new Map(sizes);
  for (let depth = [...sizes.keys()].reduce((a, one) => Math.max(a, depthOf(one)), 0); depth > 0; depth--) {
    const level = [...boxes].filter(([folder]) => depthOf(folder) === depth).sort((a, b) => a[1] - b[1]);
    for (const [folder, size] of level) {
      if (boxes.size <= most) break;
      boxes.delete(folder);
      boxes.set(dirname(folder), (boxes.get(dirname(folder)) ?? 0) + size);
    }
  }
  const boxOf = (folder: string): string => boxes.has(folder) || folder === "" ? folder : boxOf(dirname(folder));
  return boxOf;
}

/** Folders of code, with the number of references from each to each other. */
export function folderDiagram(index: Index, most: number = MOST.boxes): Diagram {
  const code = index.files().filter(isCode);
  const own = Map.groupBy(code, ({ path }) => dirname(path));
  // Tests, examples and vendored code are the first to be folded.
  const weights = Array.from(
    own,
    ([folder, files]) => [folder, files.reduce((sum, { flags, lines }) => sum + (flags ? 0 : lines), 0)] as const,
  );
  const boxOf = fold(new Map(weights), most);
  const groups = [...Map.groupBy(code, ({ path }) => boxOf(dirname(path)))];
  const positions = new Int32Array(index.symbolCount).fill(-1);
  groups.forEach(([, files], at) => {
    for (const { firstSymbol, symbolCount } of files) positions.fill(at, firstSymbol, firstSymbol + symbolCount);
  });
  const counts = new Map<number, number>();
  index.eachEdge((source, target, role, evidence) => {
    const [from, to] = [positions[source], positions[target]];
    if (from === to || from < 0 || to < 0 || evidence === BY_NAME || role === DECLARES) return;
    counts.set(from * groups.length + to, (counts.get(from * groups.length + to) ?? 0) + 1);
  });
  const heaviest = [...counts].sort((a, b) => b[1] - a[1] || a[0] - b[0]).slice(0, Math.max(MOST.arrows, most * 3));
  return {
    caption:
      `${own.size} folders in ${groups.length} boxes; the ${heaviest.length} heaviest of ${counts.size} arrows; ` +
      "an arrow counts resolved references, and is a floor",
    boxes: groups.map(([folder, { length }]) => ({
      label: `${folder || "."} (${length} file${length > 1 ? "s" : ""})`,
    })),
    arrows: heaviest.sort((a, b) => a[0] - b[0])
      .map(([key, count]) => ({ from: Math.floor(key / groups.length), to: key % groups.length, count })),
  };
}
