// Promoting, rejecting and superseding decisions, which only a person may do. No MCP tool reaches this module.

import { basename } from "../base/path.ts";
import { Refusal } from "../base/refusal.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { type Catalog, findDecision, readCatalog } from "./catalog.ts";
import { parseDecision, withField } from "./decision_file.ts";
import type { Decision, Shelf } from "./decision.ts";
import { exclusively, kindAt, rewrite } from "./files.ts";
import { shelfPath, writableStores } from "./propose.ts";

/** Runs a change under the lock, and reads back the decisions at the paths that it returns. */
async function changing(workspace: Workspace, change: (catalog: Catalog) => string[]): Promise<Decision[]> {
  const stores = await writableStores(workspace);
  return exclusively(workspace, async () => {
    const paths = change(await readCatalog(workspace, stores));
    const { decisions } = await readCatalog(workspace, stores);
    return paths.flatMap((path) => decisions.filter((decision) => decision.path === path));
  });
}

function setField(workspace: Workspace, { path }: Decision, name: string, value: string | readonly string[]): void {
  rewrite(workspace, path, (text) => {
    const changed = withField(text, name, value);
    if (parseDecision(changed).content) return changed;
    throw new Refusal(
      "failed",
      `cannot set ${name} in the front matter of ${path} without breaking it; edit it by hand`,
    );
  });
}

/** Where a decision's file would lie on a shelf. Refuses a place that another file has. */
function placeOn(workspace: Workspace, decision: Decision, shelf: Shelf): string {
  const path = `${shelfPath(workspace, decision.store, shelf)}/${basename(decision.path)}`;
  if (path === decision.path || kindAt(workspace, path) === undefined) return path;
  throw new Refusal("failed", `${path} already exists; rename one of the two`);
}

function move(workspace: Workspace, decision: Decision, path: string): string {
  if (path !== decision.path) workspace.host.writer.rename(workspace.locate(decision.path), workspace.locate(path));
  return path;
}

/**
 * Moves a candidate, or a rejected decision, among the decisions. Its text changes only if it says that it is a
 * candidate.
 */
export function promote(workspace: Workspace, id: string): Promise<Decision[]> {
  return changing(workspace, (catalog) => {
    const decision = findDecision(catalog, id, ({ status }) => status === "candidate");
    const { status, content } = decision;
    if (status !== "candidate" && status !== "rejected") {
      const standing = status === "canonical" ? "already among the decisions" : status;
      throw new Refusal("argument", `${decision.id} is ${standing}`);
    }
    const path = placeOn(workspace, decision, "decisions");
    // The move comes last: Metatron serves whatever lies among the decisions, even after a refusal.
    if (content.status === "candidate") setField(workspace, decision, "status", "canonical");
    return [move(workspace, decision, path)];
  });
}

/** Moves a decision to `rejected/`, where neither tool serves it and it stops the same rule being proposed again. */
export function reject(workspace: Workspace, id: string): Promise<Decision[]> {
  return changing(workspace, (catalog) => {
    const decision = findDecision(catalog, id, ({ status }) => status === "candidate");
    if (decision.status === "rejected") throw new Refusal("argument", `${decision.id} is already rejected`);
    return [move(workspace, decision, placeOn(workspace, decision, "rejected"))];
  });
}

/** Marks one decision as replaced by another. The first write already hides the old one, so a crash leaves no gap. */
export function supersede(workspace: Workspace, oldId: string, newId: string): Promise<Decision[]> {
  return changing(workspace, (catalog) => {
    const [old, next] = [oldId, newId].map((id) => findDecision(catalog, id, ({ shelf }) => shelf === "decisions"));
    if (old === next) throw new Refusal("argument", `${old.id} cannot supersede itself`);
    if (next.status !== "canonical") {
      const advice = next.status === "candidate" ? `; run --decision-promote=${next.id} first` : "";
      throw new Refusal("argument", `${next.id} is ${next.status}, so it cannot replace ${old.id}${advice}`);
    }
    if (old.store !== next.store) throw new Refusal("argument", `${old.path} and ${next.path} are in different stores`);
    const replaced = [...new Set([...next.content.supersedes, old.id])];
    setField(workspace, next, "supersedes", replaced.length === 1 ? old.id : replaced);
    setField(workspace, old, "status", "superseded");
    return [old.path, next.path];
  });
}
