// The text of `metatron.toml`. This module loads the TOML library, so it is imported only when that file has changed.

import { parse, TomlError } from "smol-toml";
import { messageOf } from "../base/refusal.ts";
import type { Flaw } from "./decision.ts";

/** The settings as written, or why they cannot be read. */
export interface Settings {
  gate?: string;
  folder?: string;
  flaw?: Flaw;
}

/** Reads the `[metatron]` table. It never throws. */
export function parseSettings(text: string): Settings {
  try {
    const table = parse(text.replace(/\r\n?/g, "\n")).metatron as Record<string, unknown> | undefined;
    const setting = (name: string) => table?.[name] === undefined ? undefined : String(table[name]);
    return { gate: setting("review_gate"), folder: setting("context_dir") };
  } catch (error) {
    return { flaw: { line: error instanceof TomlError ? error.line : 1, why: messageOf(error).split("\n")[0] } };
  }
}
