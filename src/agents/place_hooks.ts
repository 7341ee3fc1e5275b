// Hooks share a file with the user's own settings, so ours are recognized by their command, and only they are touched.

import type { JSONPath } from "jsonc-parser";
import { isRecord } from "../base/collections.ts";
import { Refusal } from "../base/refusal.ts";
import { type AgentName, AGENTS, type HookFormat } from "./agents.ts";
import type { TextEdit } from "./change.ts";
import { parseSettings, valueAt } from "./settings.ts";
import { withMember, withoutEmpty, withoutMember } from "./settings_edit.ts";
import { powershellLine, shellLine } from "./shell.ts";

const INPUT_FLAG = "--hook-input=-";

/** A hook of ours, and where it stands in its file. */
export interface PlacedHook {
  event: string;
  command: string;
  matcher: unknown;
  /** The smallest part of the file that holds nothing else. */
  at: JSONPath;
}

function ourCommand(handler: unknown): string | undefined {
  const command = valueAt(handler, "command");
  return typeof command === "string" && command.endsWith(` ${INPUT_FLAG}`) && / hook \w+ \S+$/.test(command)
    ? command
    : undefined;
}

/** Our hooks in parsed settings. */
export function placedHooks({ hooks }: Record<string, unknown>): PlacedHook[] {
  const placed: PlacedHook[] = [];
  for (const [event, groups] of Object.entries(isRecord(hooks) ? hooks : {})) {
    for (const [i, group] of Array.isArray(groups) ? groups.entries() : []) {
      const inner = valueAt(group, "hooks");
      const handlers: unknown[] = Array.isArray(inner) ? inner : [group];
      for (const [j, handler] of handlers.entries()) {
        const command = ourCommand(handler);
        const at = handlers.length > 1 ? ["hooks", event, i, "hooks", j] : ["hooks", event, i];
        if (command) placed.push({ event, command, matcher: valueAt(group, "matcher"), at });
      }
    }
  }
  return placed;
}

/** The settings without our hooks, and without the lists that held nothing else. */
function withoutHooks(path: string, text: string): string {
  for (let hook; (hook = placedHooks(parseSettings(path, text)).at(-1));) {
    text = withoutEmpty(path, withoutMember(text, hook.at), ["hooks", hook.event]);
  }
  return text;
}

function withHook(path: string, text: string, format: HookFormat, command: string): string {
  const { event, matcher, timeout } = format;
  const settings = parseSettings(path, text);
  const [old, another] = placedHooks(settings);
  if (!another && old?.event === event && old.command === command && old.matcher === matcher) return text;
  const { hooks = {} } = settings;
  if (!isRecord(hooks) || (event in hooks && !Array.isArray(hooks[event]))) {
    throw new Refusal("failed", `${path}: "hooks" must map each event to a list`);
  }
  text = withoutHooks(path, text);
  if (format.versioned && settings.version === undefined) text = withMember(text, ["version"], 1);
  const handler = { type: "command", command, timeout };
  const group = format.flat ? { matcher, ...handler } : { matcher, hooks: [handler] };
  const listed = valueAt(parseSettings(path, text), "hooks", event);
  return listed ? withMember(text, ["hooks", event, -1], group) : withMember(text, ["hooks", event], [group]);
}

/** The command of an agent's hook, as the shell that it runs hooks in reads it. */
export function hookCommand(name: AgentName, launch: readonly string[], windows: boolean): string {
  const words = [...launch, "hook", name, INPUT_FLAG];
  return windows && AGENTS[name].hooks?.powershell ? powershellLine(words) : shellLine(words, windows);
}

/** Leaves one hook of ours, which runs `command`, or without one none. */
export function hooksEdit(path: string, format: HookFormat, command: string | undefined): TextEdit {
  return { path, edit: (text) => command ? withHook(path, text, format, command) : withoutHooks(path, text) };
}
