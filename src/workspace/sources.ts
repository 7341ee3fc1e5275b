// Reads the text of an indexed file, and notices when it is no longer the text that the index describes.

import { remember } from "../base/collections.ts";
import { hashContent } from "../base/hash.ts";
import { Lines } from "../base/text.ts";
import type { OpenFile } from "../host/host.ts";
import { decodeSource } from "../ingest/source_text.ts";
import { quietStat, stampMatches } from "../ingest/stamp.ts";
import type { IndexedFile } from "../store/index.ts";
import { locationOf } from "./roots.ts";
import type { Scan } from "./scan.ts";
import type { WorkspaceContext } from "./rescan.ts";
import type { Source } from "./workspace.ts";

/** A file no longer holds the text that the index describes. */
export class Changed extends Error {
  override readonly name = "Changed";
}

/** A smaller file costs no more to read whole. */
const WHOLE_BYTES = 16 << 10;
const MOST_OPEN = 64;
const utf8 = new TextDecoder();

function isUntouched({ host, roots }: WorkspaceContext, scan: Scan, path: string): boolean {
  return stampMatches(scan.sources.stamps, scan.rowOf(path), quietStat(host.reader, locationOf(roots, path)));
}

export function readSource(context: WorkspaceContext, scan: Scan, file: IndexedFile): Source {
  const { reader } = context.host;
  const location = locationOf(context.roots, file.path);
  const bytes = quietStat(reader, location)?.kind === "file" ? reader.read(location) : undefined;
  const same = bytes?.length === file.bytes &&
    (isUntouched(context, scan, file.path) || hashContent(bytes) === file.hash);
  const decoded = same && decodeSource(file.path, bytes, context.options.encoding);
  if (!bytes || !decoded) throw new Changed(file.path);
  let lines: Lines | undefined;
  return {
    ...decoded,
    bytes,
    get lines(): Lines {
      return lines ??= new Lines(decoded.text);
    },
  };
}

/** Reads parts of large ASCII files, each opened and checked once for a request. */
export class Parts {
  readonly #open = new Map<string, OpenFile | undefined>();

  /** Undefined when the whole file must be read instead. */
  read(context: WorkspaceContext, scan: Scan, file: IndexedFile, start: number, end: number): string | undefined {
    if (!file.ascii || file.bytes < WHOLE_BYTES) return undefined;
    if (this.#open.size > MOST_OPEN) this.close();
    const open = remember(this.#open, locationOf(context.roots, file.path), () => {
      return isUntouched(context, scan, file.path)
        ? context.host.reader.open(locationOf(context.roots, file.path))
        : undefined;
    });
    const bytes = open?.size === file.bytes ? open.read(start, end - start) : undefined;
    return bytes && utf8.decode(bytes);
  }

  close(): void {
    for (const open of this.#open.values()) open?.close();
    this.#open.clear();
  }
}
