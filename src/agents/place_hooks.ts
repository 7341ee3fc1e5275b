// Hooks share a file with the user's own settings, so ours are recognized by their command, and only they are touched.

import type { JSONPath } from "jsonc-parser";
import { join } from "../base/path.ts";
import { Refusal } from "../base/refusal.ts";
import { rewrittenBytes } from "../base/encode.ts";
import { decode } from "../base/text.ts";
import type { Host } from "../host/host.ts";
import { type AgentName, AGENTS, type HookFormat } from "./agents.ts";
import type { Change } from "./change.ts";
import { isRecord, parseSettings, valueAt } from "./settings.ts";
import { withMember, withoutMember } from "./settings_edit.ts";
import { shellLine } from "./shell.ts";

const INPUT_FLAG = "--hook-input=-";
/** What is left of a file that held only our hooks. */
const NO_SETTINGS = /^\s*\{\s*(?:"version": 1\s*)?\}\s*$/;

/** A hook of ours, and where it stands in its file. */
export interface PlacedHook {
  event: string;
  command: string;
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
        if (command) placed.push({ event, command, at });
      }
    }
  }
  return placed;
}

/** The settings without our hooks, and without the lists that held nothing else. */
function withoutHooks(path: string, text: string): string {
  for (let hook; (hook = placedHooks(parseSettings(path, text)).at(-1));) {
    text = withoutMember(text, hook.at);
    for (const at of [["hooks", hook.event], ["hooks"]]) {
      const left = valueAt(parseSettings(path, text), ...at);
      if (left && Object.keys(left).length === 0) text = withoutMember(text, at);
    }
  }
  return text;
}

function withHooks(path: string, text: string, format: HookFormat, command: string): string {
  const settings = parseSettings(path, text);
  const events = Object.values(format.events);
  const current = placedHooks(settings);
  const inPlace = (event: string) => current.some((hook) => hook.event === event && hook.command === command);
  if (current.length === events.length && events.every(inPlace)) return text;
  const misshapen = (event: string) => !Array.isArray(valueAt(settings, "hooks", event) ?? []);
  if (!isRecord(settings.hooks ?? {}) || settings.hooks === null || events.some(misshapen)) {
    throw new Refusal("failed", `${path}: "hooks" must map each event to a list`);
  }
  text = withoutHooks(path, text.trim() === "" ? "{}\n" : text);
  if (format.flat && settings.version === undefined) text = withMember(text, ["version"], 1);
  const handler = { type: "command", command, timeout: format.timeout };
  for (const event of events) {
    const matcher = event === format.events.search ? format.matcher : undefined;
    const group = format.flat ? handler : { matcher, hooks: [handler] };
    const listed = valueAt(parseSettings(path, text), "hooks", event);
    text = listed ? withMember(text, ["hooks", event, -1], group) : withMember(text, ["hooks", event], [group]);
  }
  return text;
}

/** The step that makes an agent's hooks start ripwire with `launch`, or, without one, takes them out. */
export function planHooks(host: Host, name: AgentName, launch: readonly string[] | undefined): Change[] {
  const { hooks: format, folder } = AGENTS[name];
  if (!format) return [];
  const path = join(folder(host), format.file);
  // Settings are often a link into a repository of dotfiles, which a rename would cut.
  const real = host.reader.realPath(path);
  if (!real && host.reader.stat(path)) throw new Refusal("failed", `${path} is a link that leads nowhere`);
  const bytes = host.reader.read(path);
  const old = decode(bytes ?? new Uint8Array());
  if (!old) throw new Refusal("failed", `${path} is not a text file`);
  const text = launch
    ? withHooks(path, old.text, format, shellLine([...launch, "hook", name, INPUT_FLAG], host.windows))
    : withoutHooks(path, old.text);
  if (text === old.text) return launch ? [{ path, action: "same" }] : [];
  if (real === path && NO_SETTINGS.test(text)) {
    return [{ path, action: "remove", apply: () => host.writer.remove(path) }];
  }
  parseSettings(path, text);
  const content = rewrittenBytes(path, bytes ?? new Uint8Array(), old, text);
  return [{ path, action: bytes ? "update" : "add", apply: () => host.writer.write(real ?? path, content) }];
}
