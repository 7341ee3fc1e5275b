// Reading the manifests that say where modules are.

import { isRecord } from "../../base/collections.ts";

/** JSON that may have comments and trailing commas; undefined when it is malformed. Native parsing keeps edits fast. */
export function parseLenientJson(text: string): unknown {
  const keepStrings = (match: string) => match.startsWith('"') ? match : "";
  const plain = text.replace(/"(?:[^"\\\n]|\\.)*"?|\/\/.*|\/\*[^]*?(?:\*\/|$)/g, keepStrings)
    .replace(/"(?:[^"\\\n]|\\.)*"?|,(?=\s*[}\]])/g, keepStrings);
  try {
    return JSON.parse(plain);
  } catch {
    return undefined;
  }
}

/** A manifest as the resolver sees it. Versions are what most often differs between branches, and no edge rests on one. */
export function withoutVersions(text: string): string {
  return text.replace(/(?<=["' ][\^~=<>v]{0,2})\d+\.\d+\.\d[\w.+-]{0,80}(?=["'\s]|$)/g, "0");
}

/** The setting that a well-formed package manifest has. */
export const WELL_FORMED = " ";

/** A package manifest's fields as JSON, with each dependency under a name of its own, such as `dependencies.react`. */
export function packageSettings(text: string): Map<string, string> {
  const manifest = parseLenientJson(text);
  if (!isRecord(manifest)) return new Map();
  const fields = Object.entries(manifest).flatMap(([field, value]): [string, unknown][] =>
    /ependencies$/.test(field) && isRecord(value)
      ? Object.entries(value).map(([name, wanted]) => [`${field}.${name}`, wanted])
      : [[field, value]]
  );
  return new Map(fields.map(([name, value]) => [name, JSON.stringify(value)])).set(WELL_FORMED, "true");
}
