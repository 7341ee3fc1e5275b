// Ripwire replaces or removes only what it can show that it wrote: the manifest lists its skills, and a sum beside each
// one tells whether the user has edited it since.

import { fnv1a64 } from "../base/hash.ts";
import { compareText } from "../base/order.ts";
import { join } from "../base/path.ts";
import { decode } from "../base/text.ts";
import type { Host, Reader } from "../host/host.ts";
import type { Change } from "./change.ts";

const MANIFEST = ".ripwire-manifest-v1";
const SKILL = "SKILL.md";
const SUM = ".ripwire-sum";

function textAt(reader: Reader, path: string): string | undefined {
  const bytes = reader.read(path);
  return bytes && (decode(bytes)?.text ?? "");
}

function put(host: Host, path: string, text: string): void {
  host.writer.write(path, new TextEncoder().encode(text));
}

/** The skills that a folder's manifest lists; undefined when it has none of version 1. */
export function listedSkills(reader: Reader, folder: string): string[] | undefined {
  const lines = textAt(reader, join(folder, MANIFEST))?.split("\n").map((line) => line.trim());
  if (!lines?.includes("version=1")) return undefined;
  return [...new Set(lines.flatMap((line) => /^skill=(ripwire-[\w-]+)$/.exec(line)?.[1] ?? []))].sort(compareText);
}

/** The `ripwire-*` folders that hold a skill. */
export function presentSkills(reader: Reader, folder: string): string[] {
  const names = (reader.list(folder) ?? []).map(({ name }) => name);
  const holdsSkill = (name: string) => name.startsWith("ripwire-") && reader.stat(join(folder, name, SKILL));
  return names.filter(holdsSkill).sort(compareText);
}

function planSkill(host: Host, path: string, wanted: string | undefined, force: boolean): Change | undefined {
  const { reader, writer } = host;
  const kind = reader.stat(path)?.kind;
  const old = kind === "folder" ? textAt(reader, join(path, SKILL)) : undefined;
  const absent = kind === undefined || (kind === "folder" && old === undefined);
  if (old === wanted && (absent || kind === "folder")) return absent ? undefined : { path, action: "same" };
  const ours = absent || (old !== undefined && textAt(reader, join(path, SUM))?.trim() === fnv1a64(old));
  if (!ours && !force) return { path, action: "keep" };
  const apply = () => {
    // A symlink is removed, not followed: its target is not ours to change.
    if (kind !== "folder") writer.remove(path);
    if (wanted !== undefined) {
      put(host, join(path, SKILL), wanted);
      put(host, join(path, SUM), `${fnv1a64(wanted)}\n`);
    } else {
      for (const name of [SKILL, SUM]) writer.remove(join(path, name));
      if (reader.list(path)?.length === 0) writer.remove(path);
    }
  };
  return { path, action: wanted === undefined ? "remove" : absent ? "add" : "update", apply };
}

/** Steps that leave exactly the `wanted` skills of ours in a folder. `force` overrides the user's edits to them. */
export function planSkills(host: Host, folder: string, wanted: ReadonlyMap<string, string>, force: boolean): Change[] {
  const names = [...new Set([...wanted.keys(), ...listedSkills(host.reader, folder) ?? []])].sort(compareText);
  const changes: Change[] = [];
  let listing = "";
  for (const name of names) {
    const change = planSkill(host, join(folder, name), wanted.get(name), force);
    if (change) changes.push(change);
    if (change && change.action !== "remove") listing += `skill=${name}\n`;
  }
  const path = join(folder, MANIFEST);
  const old = textAt(host.reader, path);
  const text = listing ? `version=1\n${listing}` : undefined;
  if (text === old) return text ? [...changes, { path, action: "same" }] : changes;
  if (text === undefined) return [...changes, { path, action: "remove", apply: () => host.writer.remove(path) }];
  return [...changes, { path, action: old === undefined ? "add" : "update", apply: () => put(host, path, text) }];
}
