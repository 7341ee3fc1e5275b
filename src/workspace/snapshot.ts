// Opens an index that lies in the cache: a head, which holds the delta and the scan, and the base that it names.

import { dirname, join } from "../base/path.ts";
import { programStamp } from "../host/assets.ts";
import type { OpenFile, Reader } from "../host/host.ts";
import { Overlay } from "../store/overlay.ts";
import { Damaged, openSections, required, type Sections, unpackTexts, whole } from "../store/sections.ts";
import { Segment } from "../store/segment.ts";
import { View } from "../store/view.ts";
import { Scan } from "./scan.ts";

/** An index, and the state of the tree that it describes. */
export interface Snapshot {
  readonly view: View;
  readonly scan: Scan;
}

/** What a head says of itself. */
export interface HeadLabel {
  /** The name of its base, in the same folder. */
  readonly base: string;
  /** Differs for every head that is written. */
  readonly token: string;
  /** Stands for the branch that was checked out. */
  readonly branch: string;
}

/** A snapshot that reads from open files. */
export interface StoredSnapshot extends Snapshot {
  readonly label: HeadLabel;
  readonly folder: string;
  close(): void;
}

/** The sections of a file of the cache, which is added to `opened`. */
export function sectionsAt(reader: Reader, path: string, opened: OpenFile[]): Sections {
  const file = reader.open(path);
  if (!file) throw new Damaged(`${path} is missing`);
  opened.push(file);
  return openSections(programStamp(), file);
}

/** Undefined when the head cannot be used, or has the token `known`. */
export function openSnapshot(reader: Reader, path: string, known?: string): StoredSnapshot | undefined {
  const opened: OpenFile[] = [];
  const close = () => opened.splice(0).forEach((file) => file.close());
  try {
    const folder = dirname(path);
    const head = sectionsAt(reader, path, opened);
    const [base, token, branch] = unpackTexts(required(head, "base"));
    if (token === known) return void close();
    const segment = new Segment(sectionsAt(reader, join(folder, base), opened));
    const order = head.get("order");
    const delta = order && { segment: new Segment(head), order: whole(order), moves: whole(required(head, "moves")) };
    const scan = Scan.from(head);
    return { view: new View(new Overlay(segment, delta), scan), scan, label: { base, token, branch }, folder, close };
  } catch {
    return void close();
  }
}
