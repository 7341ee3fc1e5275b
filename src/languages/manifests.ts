// A data file as the resolver sees it: named settings. Each is an invalidation barrier, so a comment, a version or an
// unrelated dependency resolves no other file again.

import { basename } from "../base/path.ts";
import { packageSettings, withoutVersions } from "./common/manifests.ts";
import { cargoSettings } from "./rust/cargo.ts";

/** The setting that holds a file's whole text. */
export const WHOLE_TEXT = "";

const READERS = new Map([
  ["Cargo.toml", cargoSettings],
  ["package.json", packageSettings],
  ["deno.json", packageSettings],
  ["deno.jsonc", packageSettings],
  ["jsr.json", packageSettings],
]);

const SILENT_LINE = /^[ \t]*(?:(?:#|\/\/)(?!.*\*\/).*)?(?:[\r\n]+|$(?![^]))/gm;

/** The settings of a data file. Versions read as 0, and lines that are blank or only a comment are left out. */
export function settingsOf(path: string, saved: string): ReadonlyMap<string, string> {
  const text = withoutVersions(saved).replace(/\r\n?/g, "\n").replace(SILENT_LINE, "");
  return (READERS.get(basename(path))?.(text) ?? new Map<string, string>()).set(WHOLE_TEXT, text);
}
