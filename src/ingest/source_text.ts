// The text that offsets and lines of a source file refer to.

import { decode, type Decoded, withLineFeeds } from "../base/text.ts";
import { languageOfPath } from "../languages/registry.ts";

/** A source file's text. For a notebook that is the script of its cells, which cannot be written back. */
export function decodeSource(path: string, bytes: Uint8Array, encoding?: string): Decoded | undefined {
  const decoded = decode(bytes, encoding);
  const cells = languageOfPath(path)?.cells;
  return decoded && cells ? { ...decoded, text: cells.script(withLineFeeds(decoded.text)) } : decoded;
}
