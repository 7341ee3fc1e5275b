// Treemaps, laid out by d3-hierarchy when the page is written, so that the page carries no library.

import { hierarchy, treemap, treemapSquarify } from "d3-hierarchy";
import { basename } from "../../base/path.ts";
import type { FileNode, FolderNode } from "./tree.ts";

type Node = FileNode | FolderNode;

/** The part of d3's node that is used here. */
interface Placed {
  data: Node;
  depth: number;
  value: number;
  x0: number;
  y0: number;
  x1: number;
  y1: number;
  children?: Placed[];
}

/** The size that tiles are measured in. The page stretches it over the room that it has. */
export const CANVAS = { width: 1000, height: 760 } as const;
/** How many levels of folders one view opens. */
const LEVELS = 3;
/** A folder's heading, and a character of it. Both must hold their text when the window is 1024 by 600. */
const HEADER = 22;
const CHARACTER = 12.5;
/** A tile with a side below this is not drawn. */
const LEAST_SIDE = 1.5;

/** A node, its left, top, width and height, and whether its content is drawn within it. */
export type Tile = [node: Node, x: number, y: number, width: number, height: number, open: boolean];

/** The tiles that show a folder, outer ones first. `linesOf` gives the size of a file or of a whole folder. */
export function tilesOf(folder: FolderNode, linesOf: (node: Node) => number): Tile[] {
  const depths = new Map<Node, number>([[folder, 0]]);
  const childrenOf = (node: Node) => {
    if (!("children" in node) || depths.get(node)! >= LEVELS) return undefined;
    for (const child of node.children) depths.set(child, depths.get(node)! + 1);
    return node.children;
  };
  const root = hierarchy(folder, childrenOf)
    .sum((node: Node) => "children" in node && depths.get(node)! < LEVELS ? 0 : linesOf(node))
    .sort((a: Placed, b: Placed) => b.value - a.value);
  const roomy = ({ data, depth, x0, x1, y0, y1 }: Placed) =>
    depth > 0 && x1 - x0 > (basename(data.path).length + 2) * CHARACTER && y1 - y0 > 2.5 * HEADER;
  treemap().tile(treemapSquarify).size([CANVAS.width, CANVAS.height]).paddingInner(1)
    .paddingOuter((node: Placed) => roomy(node) ? 2 : 0).paddingTop((node: Placed) => roomy(node) ? HEADER : 0)(root);
  const tenth = (value: number) => Math.round(value * 10) / 10;
  const visit = (placed: Placed): Tile[] => {
    const { data, x0, y0, x1, y1, children = [] } = placed;
    if (Math.min(x1 - x0, y1 - y0) < LEAST_SIDE) return [];
    const open = children.length > 0 && roomy(placed);
    return [[data, tenth(x0), tenth(y0), tenth(x1 - x0), tenth(y1 - y0), open], ...open ? children.flatMap(visit) : []];
  };
  return ((root as Placed).children ?? []).flatMap(visit);
}
