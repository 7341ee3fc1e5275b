// Finds where decisions are kept: a store at each root, and in a monorepo one in any folder below it.

import { ancestors, basename, dirname, inside, isAbsolute, join, normalize } from "../base/path.ts";
import { Refusal } from "../base/refusal.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { type Problem, SHELVES, type Store } from "./decision.ts";
import { kindAt, rootOf } from "./files.ts";
import { parseCached, type Parser } from "./parse_cache.ts";
import type { Settings } from "./settings_file.ts";

const SETTINGS_FILE = "metatron.toml";
const FOLDER = "context";
const OLDER_FOLDER = "metatron";

/** Every store, outermost first, and the settings that could not be followed. A root's store need not exist yet. */
export interface Layout {
  stores: Store[];
  problems: Problem[];
}

async function settingsParser(): Promise<Parser<Settings>> {
  const { parseSettings } = await import("./settings_file.ts");
  return { parse: (text) => ({ value: parseSettings(text) }), unread: (flaw) => ({ flaw }) };
}

async function settingsAt(workspace: Workspace, base: string): Promise<Settings> {
  if (kindAt(workspace, join(base, SETTINGS_FILE)) === undefined) return {};
  const [kept] = await parseCached(
    workspace,
    { kind: "settings", folder: base, names: [SETTINGS_FILE] },
    settingsParser,
  );
  return kept?.value ?? { flaw: { line: 1, why: "a link or a folder; it must be a plain file" } };
}

function hasShelf(workspace: Workspace, folder: string): boolean {
  return ["decisions", "candidate"].some((shelf) => kindAt(workspace, join(folder, shelf)) === "folder");
}

function staysInside(workspace: Workspace, base: string, name: string): boolean {
  if (isAbsolute(name) || /(?:^|\/)(?:\.\.|\.git)(?:\/|$)/i.test(name)) return false;
  try {
    const folder = join(base, name);
    if (name.includes("/") || kindAt(workspace, folder) === "other") workspace.locate(folder);
    return !name.includes("\0");
  } catch (error) {
    if (error instanceof Refusal) return false;
    throw error;
  }
}

/** Adds the store at `base`, if it has one. Settings that it lacks come from `outer`. Returns the settings in force. */
async function addStore(workspace: Workspace, layout: Layout, base: string, outer?: Settings): Promise<Settings> {
  const own = await settingsAt(workspace, base);
  const settings = { gate: own.gate ?? outer?.gate, folder: own.folder ?? outer?.folder };
  const file = join(base, SETTINGS_FILE);
  if (own.flaw) layout.problems.push({ path: file, ...own.flaw });

  const gateVariable = workspace.host.env("METATRON_REVIEW_GATE");
  const gate = (gateVariable ?? settings.gate ?? "pr").trim().toLowerCase();
  if (gate !== "pr" && gate !== "candidates") {
    const why = `the review gate is "${gate}"; expected pr or candidates`;
    layout.problems.push({ path: gateVariable ? "METATRON_REVIEW_GATE" : file, line: 1, why });
  }

  const folderVariable = workspace.host.env("METATRON_CONTEXT_DIR");
  const configured = folderVariable ?? (settings.folder || undefined);
  const older = configured === undefined && hasShelf(workspace, join(base, OLDER_FOLDER)) &&
    kindAt(workspace, join(base, FOLDER)) === undefined;
  const name = normalize((configured ?? (older ? OLDER_FOLDER : FOLDER)).replaceAll("\\", "/"));
  if (!staysInside(workspace, base, name)) {
    const path = folderVariable ? "METATRON_CONTEXT_DIR" : configured ? file : join(base, name);
    layout.problems.push({ path, line: 1, why: `the decisions folder "${name}" leads outside the repository's files` });
  } else if (!outer || hasShelf(workspace, join(base, name))) {
    const folder = join(base, name);
    // A root's `context_dir = "docs/context"` is not also a store of `docs`.
    if (!layout.stores.some((store) => store.folder === folder)) {
      layout.stores.push({ base, folder, gate: gate === "candidates" ? gate : "pr" });
    }
  }
  return settings;
}

const ON_A_SHELF = /\/(?:decisions|candidate)\/(?:[^/]+\.md|\.gitkeep)$/i;

/** The folders that may be the base of a store, going by the files that the index has seen. */
function likelyBases(paths: readonly string[]): string[] {
  const bases = new Set<string>();
  let shelf = "\0";
  for (const path of paths) {
    if (path.startsWith(shelf) || !ON_A_SHELF.test(path)) continue;
    shelf = `${dirname(path)}/`;
    for (const base of ancestors(dirname(dirname(dirname(path))))) bases.add(base);
  }
  return [...bases].sort();
}

/** The stores of a workspace. With none on disk it costs a few system calls and one pass over the paths. */
export async function findStores(workspace: Workspace): Promise<Layout> {
  const layout: Layout = { stores: [], problems: [] };
  const { opened } = workspace;
  const own = likelyBases((await (opened?.workspace ?? workspace).index()).paths());
  // From a subfolder, the rest of the repository is not indexed. Only the stores above and below it can apply.
  const bases = opened ? [...ancestors(opened.prefix).reverse(), ...own.map((base) => join(opened.prefix, base))] : own;
  for (const root of workspace.roots) {
    const top = join(root.label);
    const settings = await addStore(workspace, layout, top);
    for (const base of bases) {
      if (base !== top && rootOf(workspace, base)?.root === root) await addStore(workspace, layout, base, settings);
    }
  }
  return layout;
}

/** The closest store above a workspace path. */
export function storeFor(stores: readonly Store[], path: string): Store | undefined {
  return stores.findLast((store) => inside(store.base, path) !== undefined);
}

/** Whether changing this file could change which decisions are canonical. */
export async function holdsDecisions(workspace: Workspace, path: string): Promise<boolean> {
  if (basename(path).toLowerCase() === SETTINGS_FILE) return true;
  const folder = dirname(workspace.locate(path));
  const holder = workspace.enclosing() ?? workspace;
  const { stores } = await findStores(holder);
  return stores.some((store) => `${holder.locate(store.folder)}/decisions` === folder);
}

/** The folders of decision files, each with a final slash. A search of documents would serve candidates from them. */
export async function decisionFolders(workspace: Workspace): Promise<string[]> {
  const { stores } = await findStores(workspace);
  return stores.flatMap(({ folder }) => SHELVES.map((shelf) => `${join(folder, shelf)}/`));
}
