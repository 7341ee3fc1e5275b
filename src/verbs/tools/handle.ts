// A handle names a definition and the bytes of its file, so a body is never served for text that the client has not seen.

import { fnv1a64 } from "../../base/hash.ts";
import type { Kind } from "../../base/model.ts";
import { Refusal } from "../../base/refusal.ts";
import type { Index, IndexedFile, Sym } from "../../store/index.ts";
import type { Workspace } from "../../workspace/workspace.ts";

/** A definition as the MCP tools list it. */
export interface Item {
  name: string;
  kind: Kind;
  path: string;
  line: number;
  handle: string;
}

function contentHash(workspace: Workspace, file: IndexedFile): string {
  return workspace.memo(`handle:${file.path}`, String(file.hash), () => fnv1a64(workspace.source(file).bytes));
}

/** The file of each id that a handle was made for, which spares a search of the whole index. */
function issued(workspace: Workspace): Map<string, string> {
  return workspace.memo("handles", "", () => new Map());
}

/** A definition with its handle. */
export function itemOf(workspace: Workspace, { id, name, kind, file, line }: Sym): Item {
  const idHash = fnv1a64(id);
  issued(workspace).set(idHash, file.path);
  return { name, kind, path: file.path, line, handle: `sym#${idHash}@${contentHash(workspace, file)}` };
}

function search(workspace: Workspace, index: Index, idHash: string): Sym | undefined {
  const path = issued(workspace).get(idHash);
  const known = path === undefined ? undefined : index.fileAt(path);
  for (const file of known ? [known] : index.files()) {
    const found = index.symbolsIn(file.number).find(({ id }) => fnv1a64(id) === idHash);
    if (found) return found;
  }
}

/** The definition behind a handle. Refuses one that is malformed or stale. */
export function resolveHandle(workspace: Workspace, index: Index, handle: string): Sym {
  const parts = /^sym#([\da-f]{16})@([\da-f]{16})$/.exec(handle);
  if (!parts) {
    throw new Refusal("argument", "the handle is malformed; find_symbol gives one of the form sym#ID@CONTENT");
  }
  const symbol = search(workspace, index, parts[1]);
  if (!symbol) throw new Refusal("stale", "the handle is stale: its definition is gone; ask find_symbol again");
  if (contentHash(workspace, symbol.file) === parts[2]) return symbol;
  const retry = [itemOf(workspace, symbol).handle];
  throw new Refusal("stale", `the handle is stale: ${symbol.file.path} has changed since it was made`, { retry });
}
