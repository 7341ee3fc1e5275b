// JSON keeps the shapes that clients of the C++ tool already read.

import { isRecord } from "../base/collections.ts";

type Data = Record<string, unknown>;

/** For each outermost tag, the lists that the C++ tool's JSON names differently from its XML. */
const RENAMED: Record<string, Record<string, string>> = {
  "r": { f: "r" },
  "callers": { s: "callers" },
  "callees": { s: "callees" },
  "impact": { s: "impact" },
  "test-gate": { t: "tests_to_run", u: "untested_blast_radius" },
};

function rowsOf(value: unknown): Data[] {
  return Array.isArray(value) ? value : [];
}

/** `sigs` is a list of files with their `symbols`; what was said about the section moves up as `sigs_*`. */
function signatures({ f: files, ...about }: Data): Data {
  const sigs = rowsOf(files).map(({ d, ...file }) => ({
    ...file,
    symbols: rowsOf(d).map(({ text, ...symbol }) => ({ ...symbol, sig: text ?? symbol.sig })),
  }));
  return { ...Object.fromEntries(Object.entries(about).map(([key, value]) => [`sigs_${key}`, value])), sigs };
}

/** JSON on one line, with the controls that `JSON.stringify` lets through escaped as well. */
export function stringify(value: unknown): string {
  return JSON.stringify(value).replace(/[\x7f-\x9f]/g, (char) => `\\u00${char.charCodeAt(0).toString(16)}`);
}

/** An answer's data as JSON, in the C++ tool's shape where that has one. Otherwise keys equal XML names. */
export function toJson(tag: string, data: object): string {
  const shaped: Data = {};
  for (const [key, value] of Object.entries(data)) {
    if (key === "header" && isRecord(value)) Object.assign(shaped, value);
    else if (key === "sigs" && isRecord(value)) Object.assign(shaped, signatures(value));
    else shaped[RENAMED[tag]?.[key] ?? key] = value;
  }
  return `${stringify(shaped)}\n`;
}
