// Turns what a user typed as a note's target, a scope or a source ref into the spelling that is stored.

import { inside, isAbsolute, join, normalize, slashed } from "../base/path.ts";
import { Refusal } from "../base/refusal.ts";
import { selectOne } from "../graph/select.ts";
import type { Index, Sym } from "../store/index.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { exists, kindAt } from "./files.ts";
import { symbolsAt } from "./notes.ts";
import { normalizeScope, pathPart } from "./scope.ts";

function refuseControls(text: string): void {
  if ([...text].some((char) => char < " ")) {
    throw new Refusal("argument", `${JSON.stringify(text)} holds a control character, so it names nothing`);
  }
}

/** An absolute path as seen from the only root; undefined when it lies elsewhere. */
function underRoot({ host, roots }: Workspace, path: string): string | undefined {
  return inside(roots[0].path, path) ?? inside(roots[0].path, host.reader.realPath(path) ?? path);
}

/** A path or an id as the repository spells it, where it was typed in a subfolder and names something there. */
export function fromOpened(workspace: Workspace, given: string): string {
  const { opened } = workspace;
  if (!opened || given === "" || isAbsolute(given)) return given;
  const [path, ...names] = given.split("::");
  const moved = join(opened.prefix, slashed(path, true));
  return exists(workspace, pathPart(moved)) || path.startsWith(".") ? [moved, ...names].join("::") : given;
}

/** A path, or an id that starts with one, relative to the only root. Refuses one that leads outside. */
export function rootRelative(workspace: Workspace, given: string): string {
  refuseControls(given);
  const [written, ...names] = fromOpened(workspace, given).split("::");
  const path = normalize(slashed(written, true));
  const local = isAbsolute(path) ? underRoot(workspace, path) : path;
  if (local === undefined || local.split("/")[0] === "..") {
    throw new Refusal("denied", `${given} leads outside the root`);
  }
  return [local, ...names].join("::");
}

/** The symbol that a selector names, or the refusal for one that names none. Refuses one that names several. */
function lookUp(index: Index, selector: string): Sym | Refusal {
  try {
    return selectOne(index, selector);
  } catch (error) {
    if (error instanceof Refusal && error.kind === "not-found") return error;
    throw error;
  }
}

/** How `.ripwire_notes` spells a target, and whether nothing is there yet. */
export async function noteTarget(workspace: Workspace, given: string): Promise<{ target: string; dangling: boolean }> {
  const index = await workspace.index();
  const local = given.startsWith("@") && kindAt(workspace, given) === undefined
    ? given
    : rootRelative(workspace, given);
  if (local === "") throw new Refusal("argument", "a note needs a file, a folder or a symbol, not the whole root");
  if (kindAt(workspace, local) !== undefined) return { target: local, dangling: false };

  const isPath = /[\\/]/.test(given) && !local.includes(":");
  const symbol = isPath ? undefined : lookUp(index, local);
  if (symbol && !(symbol instanceof Refusal)) {
    // The format spells a symbol with no scope by its bare name, which will do only while nothing else has that name.
    const namesakes = /^[\w$]+$/.test(symbol.name) ? symbolsAt(workspace, index, workspace.roots[0], symbol.name) : [];
    const bare = symbol.scope === "" && namesakes.length === 1 && namesakes[0].number === symbol.number;
    return { target: bare ? symbol.name : symbol.id, dangling: false };
  }
  const path = local.split("::")[0];
  // `Cart.totl` is a mistyped member rather than a file that is yet to come.
  const member = !path.includes("/") && index.named(path.split(".")[0]).length > 0 &&
    !index.paths().some((other) => other.endsWith(path.slice(path.lastIndexOf("."))));
  const future = /^[^:]*[./][^:]*$/.test(path) && !member && kindAt(workspace, path) === undefined;
  if (symbol && !future) throw symbol;
  return { target: local, dangling: true };
}

/** A scope relative to the only root. A selector becomes its symbol's id; any other word stays an area's name. */
export async function scopeFrom(workspace: Workspace, given: string): Promise<string> {
  const trimmed = given.trim();
  // As in `.gitignore`, a leading slash may only anchor the path at the root.
  const top = /^\/([^/]*)/.exec(trimmed)?.[1];
  const anchored = top !== undefined && underRoot(workspace, normalize(trimmed)) === undefined &&
    (top === "" || (top !== ".." && kindAt(workspace, top) !== undefined));
  const scope = normalizeScope(rootRelative(workspace, anchored ? trimmed.slice(1) : trimmed));
  if (!/\S:\S/.test(scope) || kindAt(workspace, scope) !== undefined) return scope;
  const { workspace: holder, prefix } = workspace.opened ?? { workspace, prefix: "" };
  const symbol = lookUp(await holder.index(), inside(prefix, scope) ?? scope);
  if (!(symbol instanceof Refusal)) return prefix ? `${prefix}/${symbol.id}` : symbol.id;
  if (kindAt(workspace, pathPart(scope)) !== undefined) throw symbol;
  return scope;
}

/** Whether a source ref has the form of a commit's id. */
export function isCommitRef(ref: string): boolean {
  return /^[0-9a-f]{7,64}$/.test(ref);
}

/** Whether a source ref points outside the repository: a URL or an issue's number. */
export function isLink(ref: string): boolean {
  return /^[a-z][a-z+]+:\/\/|^(?:[\w.-]+\/[\w.-]+)?#\d+$|^[A-Z]+-\d+$/.test(ref);
}
