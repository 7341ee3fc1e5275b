// Which files an agent has just edited, from the event that it sends to a hook. Each agent spells that its own way.

import { isRecord } from "../base/collections.ts";

/** VS Code runs a hook after every tool, and an older version's hooks run after searches. */
const EDITING_TOOL = /edit|write|replace|patch|create_?file|delete/i;
const PATH_KEY = /^(?:(?:file_?)?paths?|files)$/i;
/** A file's header in the patches of Codex and Copilot. */
const PATCHED_FILE = /^\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+)$/gm;
const DEEPEST = 4;

function pathsIn(value: unknown, key: string, depth: number): string[] {
  if (typeof value === "string") {
    if (PATH_KEY.test(key)) return [value];
    return value.includes("*** Begin Patch") ? Array.from(value.matchAll(PATCHED_FILE), ([, path]) => path.trim()) : [];
  }
  if (depth === DEEPEST) return [];
  if (Array.isArray(value)) return value.flatMap((item) => pathsIn(item, key, depth + 1));
  return isRecord(value) ? Object.entries(value).flatMap(([name, item]) => pathsIn(item, name, depth + 1)) : [];
}

/** The paths that an event's tool wrote, as it spelt them; none for any other event. */
export function editedPaths(event: Record<string, unknown>): string[] {
  const isAfterTool = /^(?:PostToolUse|AfterTool)$/i.test(String(event.hook_event_name ?? event.hookEventName));
  return isAfterTool && EDITING_TOOL.test(String(event.tool_name)) ? pathsIn(event.tool_input, "", 0) : [];
}
