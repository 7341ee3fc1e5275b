// An index as one file that another checkout can start from. It holds no stamps, so every file's content is compared.

import { fnv1a64 } from "../base/hash.ts";
import { resolve, slashed } from "../base/path.ts";
import { messageOf } from "../base/refusal.ts";
import { programStamp } from "../host/assets.ts";
import { Overlay } from "../store/overlay.ts";
import {
  Damaged,
  encodeSections,
  inMemory,
  openSections,
  packBytes,
  required,
  type Section,
  unpackBytes,
  whole,
} from "../store/sections.ts";
import { Segment } from "../store/segment.ts";
import { View } from "../store/view.ts";
import type { WorkspaceContext } from "./rescan.ts";
import type { DerivedStore, WorkspaceOptions } from "./workspace.ts";

const BASE = "base/";
const DELTA = "delta/";
const DERIVED = "derived/";

/** Offsets depend on the encoding, so an artifact serves only the one that it was built with. */
function stampFor({ encoding }: WorkspaceOptions): string {
  return encoding ? fnv1a64(programStamp() + encoding) : programStamp();
}

/** The parts of an artifact of an index, and of the given derived files. */
export function encodeArtifact(
  { overlay }: View,
  derived: ReadonlyMap<string, Uint8Array>,
  options: WorkspaceOptions,
): Uint8Array[] {
  const sections = new Map<string, Section>();
  for (const [name, section] of overlay.base.sections) sections.set(BASE + name, section);
  for (const [name, section] of overlay.delta?.sections ?? []) {
    // A delta that was read from the cache shares its file with this checkout's stamps.
    if (!name.startsWith("scan.") && name !== "base") sections.set(DELTA + name, section);
  }
  if (overlay.delta) {
    sections.set(`${DELTA}order`, inMemory(overlay.order)).set(`${DELTA}moves`, inMemory(overlay.moves));
  }
  for (const [name, bytes] of derived) sections.set(DERIVED + name, inMemory(packBytes(bytes)));
  return encodeSections(stampFor(options), sections);
}

/** The index in an artifact, whose derived files go to `derived`. An unusable one is reported and gives undefined. */
export function adoptArtifact(
  { host, notice, options }: WorkspaceContext,
  path: string,
  derived: DerivedStore,
): View | undefined {
  let file;
  try {
    file = host.reader.open(resolve(host.cwd(), slashed(path, host.windows)));
    if (!file) throw new Damaged("it does not exist");
    // Pages are verified as they are read, so reading every section verifies the whole artifact.
    const all = [...openSections(stampFor(options), file)].map(([name, section]) =>
      [name, inMemory(whole(section))] as const
    );
    const under = (prefix: string) =>
      new Map(
        all.filter(([name]) => name.startsWith(prefix)).map(([name, section]) => [name.slice(prefix.length), section]),
      );
    const delta = under(DELTA);
    const words = (name: string) => whole(required(delta, name));
    const over = delta.size > 0
      ? { segment: new Segment(delta), order: words("order"), moves: words("moves") }
      : undefined;
    const view = new View(new Overlay(new Segment(under(BASE)), over), { paths: () => [], skipped: () => [] });
    for (const [name, section] of under(DERIVED)) derived.write(name, unpackBytes(section).slice());
    return view;
  } catch (error) {
    notice(`cannot use the index ${path}, so the files are parsed instead: ${messageOf(error)}`);
    return undefined;
  } finally {
    file?.close();
  }
}
