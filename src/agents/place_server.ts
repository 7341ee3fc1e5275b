// The entry named `ripwire` among an agent's MCP servers. One that the user has shaped is theirs, and is kept.

import { isRecord } from "../base/collections.ts";
import { Refusal } from "../base/refusal.ts";
import type { ServerFormat } from "./agents.ts";
import type { TextEdit } from "./change.ts";
import { parseSettings, valueAt } from "./settings.ts";
import { holdsComment, withMember, withoutEmpty, withoutMember } from "./settings_edit.ts";
import { parseToml, withoutTable, withTable } from "./toml_edit.ts";

/** What follows the command that starts ripwire, in the entry that `install` writes. */
export const SERVER_ARGUMENTS: readonly string[] = ["--mcp", "--mcp-tools=core"];

/** The arguments that `install` or `wrap` may have given: those of Deno or npx, and then the server's. */
const OUR_ARGUMENTS =
  /^(?:run\n.*\n--allow-run=git\n[^\n]+\n|-y\n[^\n]+\n|[^\n]*\/node_modules\/[^\n]+\n)?--mcp(?:\n--mcp-tools=core)?$/s;

/** A server as it is registered. */
export interface PlacedServer {
  /** The program and its arguments; none for a server at an address. */
  words: string[];
  disabled: boolean;
  /** It has settings besides its command. */
  customized: boolean;
}

function read(path: string, text: string, { key, type }: ServerFormat): { at: string[]; entry: unknown } {
  const settings = path.endsWith(".toml") ? parseToml(path, text) : parseSettings(path, text);
  if (key in settings && !isRecord(settings[key])) {
    throw new Refusal("failed", `${path}: "${key}" must map names to servers`);
  }
  // Version 2 of opencode keeps its servers one level down.
  const inner = type === "local" && valueAt(settings, key, "servers");
  const at = isRecord(inner) && !("type" in inner) ? [key, "servers", "ripwire"] : [key, "ripwire"];
  return { at, entry: valueAt(settings, ...at) };
}

function describe(entry: unknown): PlacedServer {
  const { command = [], args = [], type: _, ...rest } = isRecord(entry) ? entry : {};
  return {
    words: [command, args].flat().map(String),
    disabled: rest.enabled === false || rest.disabled === true,
    customized: Object.values(rest).some((value) => !isRecord(value) || Object.keys(value).length > 0),
  };
}

/** The server named `ripwire` in a settings file, if there is one. */
export function placedServer(path: string, text: string, format: ServerFormat): PlacedServer | undefined {
  const { entry } = read(path, text, format);
  return entry === undefined ? undefined : describe(entry);
}

function withServer(path: string, text: string, format: ServerFormat, words: string[]): string {
  const { at, entry } = read(path, text, format);
  const values: Record<string, string | string[]> = format.type === "local"
    ? { command: words }
    : { command: words[0], args: words.slice(1) };
  if (path.endsWith(".toml")) return withTable(text, at.join("."), values);
  if (!isRecord(entry)) return withMember(text, at, { type: format.type, ...values });
  return Object.entries(values).reduce((edited, [key, value]) => withMember(edited, [...at, key], value), text);
}

function withoutServer(path: string, text: string, at: string[]): string {
  if (path.endsWith(".toml")) return withoutTable(text, at.join("."));
  return withoutEmpty(path, withoutMember(text, at), at.slice(0, -1));
}

/** Whether an edit took. It does not in TOML that spells the servers as inline tables or dotted keys. */
function starts(path: string, text: string, format: ServerFormat, words: string[] | undefined): boolean {
  try {
    return placedServer(path, text, format)?.words.join("\n") === words?.join("\n");
  } catch (error) {
    if (error instanceof Refusal) return false;
    throw error;
  }
}

/** Registers the server that `launch` starts or, without one, takes it out. */
export function serverEdit(path: string, format: ServerFormat, launch: string[] | undefined, force: boolean): TextEdit {
  const words = launch && [...launch, ...SERVER_ARGUMENTS];
  const edit = (text: string) => {
    const { at, entry } = read(path, text, format);
    if (starts(path, text, format, words)) return text;
    if (entry !== undefined && !force) {
      const old = describe(entry);
      const commented = !path.endsWith(".toml") &&
        (words ? ["command", "args"].some((key) => holdsComment(text, [...at, key])) : holdsComment(text, at));
      if (commented || !OUR_ARGUMENTS.test(old.words.slice(1).join("\n"))) return undefined;
      if (!words && (old.customized || old.words.at(-1) !== SERVER_ARGUMENTS.at(-1))) return undefined;
    }
    // What is left of a server at an address would contradict the command.
    const base = !words || (entry !== undefined && describe(entry).words.length === 0)
      ? withoutServer(path, text, at)
      : text;
    const edited = words ? withServer(path, base, format, words) : base;
    if (starts(path, edited, format, words)) return edited;
    throw new Refusal("failed", `${path} has ${at[0]} in a form that ripwire cannot edit; see \`ripwire wrap\``);
  };
  return { path, edit };
}
