// CodeCharta's input format: cc.json, version 1.3.

import { fileImports } from "../../graph/imports.ts";
import type { Index } from "../../store/index.ts";
import type { FileNode, FolderNode } from "./tree.ts";

const METRICS = {
  loc: ["Lines", "Lines in the file"],
  symbols: ["Definitions", "Definitions in the file"],
  cx: ["Cyclomatic complexity", "Paths through the file's functions"],
  cognitive_cx: ["Cognitive complexity", "How hard the file's control flow is to follow"],
  fan_in: ["Importers", "Files of the repository that import it"],
  fan_out: ["Imports", "Files of the repository that it imports"],
  churn: ["Churn", "Commits that changed it in the 12 months up to HEAD"],
} as const;

/** The document, with an edge for each import. */
export function codeCharta(index: Index, tree: FolderNode): string {
  const imports = fileImports(index);
  const importers = new Int32Array(index.fileCount);
  for (const { to } of imports.flat()) importers[to]++;
  const nodeOf = (node: FolderNode | FileNode): object => {
    if ("children" in node) {
      return { name: node.name || "root", type: "Folder", attributes: {}, children: node.children.map(nodeOf) };
    }
    const { name, file: { number }, loc, symbols, cx, cognitive_cx, churn } = node;
    const fan = { fan_in: importers[number], fan_out: imports[number].length };
    return { name, type: "File", attributes: { loc, symbols, cx, cognitive_cx, ...fan, churn } };
  };
  const nameOf = (file: number) => `/root/${index.file(file).path}`;
  const descriptors = Object.entries(METRICS).map((
    [key, [title, description]],
  ) => [key, { title, description, hintLowValue: "", hintHighValue: "", link: "", direction: -1 }]);
  return JSON.stringify({
    // The folder's name would make the answer depend on where it is checked out.
    projectName: "project",
    apiVersion: "1.3",
    attributeDescriptors: Object.fromEntries(descriptors),
    nodes: [nodeOf(tree)],
    edges: imports.flatMap((list, from) =>
      list.map(({ to }) => ({ fromNodeName: nameOf(from), toNodeName: nameOf(to), attributes: { imports: 1 } }))
    ),
  });
}
