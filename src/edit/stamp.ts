import type { Index } from "../store/index.ts";

/** Names one state of the index, so that a client can match an edit's receipt with the answers that it outdates. */
export function indexStamp({ fileCount, symbolCount, stamp }: Index): string {
  // Each file has a symbol of its own for its top level, which is no definition.
  return `[index: files=${fileCount} symbols=${symbolCount - fileCount} hash=${stamp}]`;
}
