import { assert } from "../support/assert.ts";
import { markupEdges } from "./support.ts";

/** The `markupEdges` of some files, which must be the same when they are saved with CRLF. */
export async function edgesOf(files, wanted) {
  const edges = await markupEdges(files, wanted);
  const windows = Object.entries(files).map(([path, text]) => [path, text.replaceAll("\n", "\r\n")]);
  assert.deepEqual(await markupEdges(Object.fromEntries(windows), wanted), edges, "CRLF changes the edges");
  return edges;
}
