// Keys name members without being references: those of a literal, of a pattern, and the keywords of a constructor's
// call. The type of what holds a key says which member it is.

import { Flag, isType } from "../../base/model.ts";
import type { Tree } from "../../facts/tree.ts";
import type { Follow } from "../../languages/common/located.ts";
import { hierarchy, type Unseen } from "../../quality/dead/unseen.ts";
import type { IndexedFile, Sym } from "../../store/index.ts";
import { symbolAt } from "../../graph/walk.ts";
import type { Spellings } from "./text.ts";

/** The fields that a keyword sets in a call of a type whose constructor is generated, as a data class's is. */
function fieldsSetAt(text: Spellings, offset: number): Sym[] {
  const { index, file } = text;
  const { tree } = text.parsed!;
  const node = text.nodeAt(offset);
  const list = tree.parent(tree.parent(node));
  const isKeyword = tree.start(tree.parent(node)) === offset && /^[=:]$/.test(tree.text(tree.next(node)));
  if (!isKeyword || !/argument/.test(tree.type(list))) return [];
  const open = tree.start(list);
  const callee = open - /\w*$/.exec(text.text.slice(Math.max(0, open - 200), open))![0].length;
  const targets = index.edgesFrom(symbolAt(index, file, offset).number)
    .filter(({ role, offset, evidence }) => role === "call" && evidence !== "name" && offset === callee)
    .map(({ to }) => index.symbol(to));
  if (targets.some(({ kind, flags }) => !isType(kind) && !(flags & Flag.Implicit))) return [];
  const types = hierarchy(index, targets.map(({ number }) => number), "up");
  return index.named(text.stem).filter(({ parent, kind }) => types.has(parent) && kind !== "method");
}

/** Fills in each file's `keys`. */
export async function findKeys(unseen: Unseen, texts: ReadonlyMap<number, Spellings>): Promise<void> {
  const { index } = unseen;
  const files = new Map<Tree, IndexedFile>();
  const follow: Follow = async ({ tree, node }) => {
    const variable = texts.get(files.get(tree)!.number)?.variableAt(tree.start(node));
    if (variable) return [{ tree, node: tree.parent(variable) }];
    const offset = tree.start(node);
    const edges = index.edgesFrom(symbolAt(index, files.get(tree)!, offset).number);
    const found = [];
    for (
      const { to } of edges.filter((edge) => edge.offset === offset && edge.evidence !== "name" && edge.role !== "link")
    ) {
      const { file } = index.symbol(to);
      const parsed = await unseen.parse(file);
      if (!parsed) continue;
      files.set(parsed.tree, file);
      found.push({ tree: parsed.tree, node: parsed.nodes[to - file.firstSymbol] });
    }
    return found;
  };
  for (const text of texts.values()) {
    if (!text.parsed) continue;
    const { tree } = text.parsed;
    files.set(tree, text.file);
    const keyMembers = await text.naming.keyMembers?.();
    for (const offset of text.offsets) {
      const names = await keyMembers?.({ tree, node: text.nodeAt(offset) }, follow) ?? [];
      const members = names.map(({ tree, node }) => {
        const around = symbolAt(index, files.get(tree)!, tree.start(node));
        return texts.get(around.file.number)?.nameOf(around) === tree.start(node) && around.name === text.stem
          ? around
          : undefined;
      });
      const all = [...members, ...fieldsSetAt(text, offset)];
      if (all.length > 0) text.keys.set(offset, all);
    }
  }
}
