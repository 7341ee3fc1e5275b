// The program behind an installed hook: it reads the agent's event, and replies in that agent's format.

import { agentNamed, AGENTS } from "../../agents/agents.ts";
import { editedPaths } from "../../agents/edit_event.ts";
import type { Answer } from "../../base/answer.ts";
import { isRecord } from "../../base/collections.ts";
import { fnv1a64 } from "../../base/hash.ts";
import { ancestors, dirname, inside, join, resolve, slashed } from "../../base/path.ts";
import { Refusal } from "../../base/refusal.ts";
import type { Host } from "../../host/host.ts";
import { findGitFolder } from "../../ingest/git_folder.ts";
import { isHome } from "../../workspace/roots.ts";
import { openSession } from "../../workspace/session.ts";
import type { DerivedStore, Workspace } from "../../workspace/workspace.ts";
import type { Remark } from "./after_edit.ts";

/** The result of `hook`. */
export interface HookResult {
  /** What the agent is told, if anything. */
  text?: string;
}

const REMEMBERED = 2048;
const ROWS_A_HEADING = 8;
const MOST_HEADINGS = 6;

function parseEvent(text: string): Record<string, unknown> {
  try {
    const event: unknown = JSON.parse(text);
    if (isRecord(event)) return event;
  } catch { /* Refused below. */ }
  throw new Refusal("argument", "a hook's input must be the JSON object that the agent sends");
}

/** The real form of a path whose file, or folder, may have been deleted. */
function realPathOf({ reader }: Host, path: string): string {
  const known = ancestors(path).find((one) => reader.realPath(one)) ?? path;
  return join(reader.realPath(known) ?? known, inside(known, path) ?? "");
}

/**
 * The project of an edited file: its checkout, since agents start hooks in any folder, or else the nearest folder with
 * notes. A home folder under git is none.
 */
function projectOf(host: Host, path: string): string | undefined {
  const root = findGitFolder(host, dirname(path))?.top ??
    ancestors(dirname(path)).find((folder) => host.reader.stat(join(folder, ".ripwire_notes")));
  return root !== undefined && isHome(host, root) ? undefined : root;
}

/** Words the remarks that this listener has not had, and records those. */
function news(derived: DerivedStore, listener: string, remarks: readonly Remark[]): string[] {
  const said = new Set(new TextDecoder().decode(derived.read("advice")).split("\n"));
  const keyOf = ({ key }: Remark) => fnv1a64(`${listener}\n${key}`);
  const groups = [...Map.groupBy(remarks.filter((remark) => !said.has(keyOf(remark))), ({ heading }) => heading)];
  const lines = groups.slice(0, MOST_HEADINGS).flatMap(([heading, rows]) => {
    for (const row of rows) said.add(keyOf(row));
    const more = rows.length > ROWS_A_HEADING ? [`  and ${rows.length - ROWS_A_HEADING} more`] : [];
    return [heading, ...rows.slice(0, ROWS_A_HEADING).map(({ text }) => `  ${text}`), ...more];
  });
  if (groups.length > MOST_HEADINGS) {
    lines.push(`${groups.length - MOST_HEADINGS} more such lists follow your next edit here.`);
  }
  if (lines.length > 0) derived.write("advice", new TextEncoder().encode([...said].slice(-REMEMBERED).join("\n")));
  return lines;
}

async function linesFor({ host, options }: Workspace, event: Record<string, unknown>): Promise<string[]> {
  const [start] = [event.cwd, event.workspace_roots].flat().filter((folder) => typeof folder === "string" && folder);
  const folder = resolve(host.cwd(), slashed(String(start ?? "."), host.windows));
  const paths = editedPaths(event).map((path) => realPathOf(host, resolve(folder, slashed(path, host.windows))));
  const root = paths.length > 0 ? projectOf(host, paths[0]) : undefined;
  if (root === undefined) return [];
  const { remarksOn } = await import("./after_edit.ts");
  // A subagent has not heard what its parent was told.
  const listener = [event.session_id ?? event.sessionId ?? event.conversation_id, event.agent_id].join();
  const session = openSession(host, { ...options, roots: [root] });
  try {
    const edited = paths.flatMap((path) => inside(root, path) ?? []);
    const ask = async (project: Workspace) => news(project.derived, listener, await remarksOn(project, edited));
    return (await session.request(ask)).result;
  } finally {
    session.close();
  }
}

/** Answers one call of an installed hook. Agents take exit status 2 as a veto, so no refusal here uses it. */
export async function run(workspace: Workspace, args: { agent: string; input: string }): Promise<Answer<HookResult>> {
  const format = AGENTS[agentNamed(args.agent, 1)].hooks;
  if (!format) throw new Refusal("argument", `ripwire has no hooks for ${args.agent}`);
  const lines = await linesFor(workspace, parseEvent(args.input)).catch((error) => {
    // The agent did not ask, so a project that cannot be read is no fault of its edit.
    if (error instanceof Refusal) return [];
    throw error;
  });
  if (lines.length === 0) return { tag: "hook", data: {}, document: "{}\n" };
  const text = ["ripwire, on the edit that you just made:", ...lines].join("\n");
  const reply = format.versioned
    ? { additional_context: text }
    : { hookSpecificOutput: { hookEventName: format.event, additionalContext: text } };
  return { tag: "hook", data: { text }, document: `${JSON.stringify(reply)}\n` };
}
