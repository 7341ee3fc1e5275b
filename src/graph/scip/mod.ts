// `--scip`: a compiler's edges take the place of ours in the files that its index still describes.

import { IntList } from "../../base/collections.ts";
import { hashContent } from "../../base/hash.ts";
import { messageOf } from "../../base/refusal.ts";
import { VERSION } from "../../base/version.ts";
import type { Edge, Index } from "../../store/index.ts";
import type { Sources } from "./align.ts";
import { overlay, wordsOf } from "./overlay.ts";

const KEPT = "scip";

/** What laying an index over ours needs. */
export interface ScipSetting {
  /** The file as the user named it, and its bytes if it exists. */
  name: string;
  bytes: Uint8Array | undefined;
  /** The labels of the roots. */
  labels: readonly string[];
  sources: Sources;
  /** Keeps the result for the next request. */
  derived: { read(name: string): Uint8Array | undefined; write(name: string, bytes: Uint8Array): void };
  notice(message: string): void;
}

interface Summary {
  key: string;
  files: number[];
  stale: string[];
  totals: Index["totals"] & { precise: number };
}

/** The stored form: the summary's length, the summary as JSON, padding, then the edges' words. */
function pack(summary: Summary, words: Int32Array): Uint8Array {
  const json = new TextEncoder().encode(JSON.stringify(summary));
  const all = new Int32Array(1 + Math.ceil(json.length / 4) + words.length);
  all[0] = json.length;
  all.set(words, all.length - words.length);
  const bytes = new Uint8Array(all.buffer);
  bytes.set(json, 4);
  return bytes;
}

function unpack(bytes: Uint8Array): { summary: Summary; words: Int32Array } {
  const all = new Int32Array(bytes.buffer, bytes.byteOffset, bytes.length >> 2);
  const summary = JSON.parse(new TextDecoder().decode(bytes.subarray(4, 4 + all[0])));
  return { summary, words: all.subarray(1 + Math.ceil(all[0] / 4)) };
}

function tally(totals: Summary["totals"], edges: readonly Edge[], sign: number): Summary["totals"] {
  const calls = edges.filter(({ role }) => role === "call");
  return {
    ...totals,
    edges: totals.edges + sign * calls.length,
    ambiguous: totals.ambiguous +
      sign * new Set(calls.filter(({ split }) => split > 1).map(({ offset }) => offset)).size,
    precise: totals.precise + calls.filter(({ evidence }) => evidence === "scip").length,
  };
}

/** The stored form, or why the bytes are no SCIP index. */
async function build(index: Index, bytes: Uint8Array, key: string, setting: ScipSetting): Promise<Uint8Array | string> {
  const [{ decodeScip }, { align }, { correctEdges }] = await Promise.all([
    import("./decode.ts"),
    import("./align.ts"),
    import("./correct.ts"),
  ]);
  let scip: ReturnType<typeof decodeScip>;
  try {
    scip = decodeScip(bytes);
  } catch (error) {
    return messageOf(error);
  }
  const { current, stale } = align(index, scip, setting.sources, setting.labels);
  const files = [...current.keys()].sort((a, b) => a - b);
  const words = new IntList();
  let totals = { ...index.totals, precise: 0 };
  for (const number of files) {
    const file = index.file(number);
    const edges = correctEdges(index, file, setting.sources(file).text, current.get(number)!);
    const before = index.symbolsIn(number).flatMap((symbol) => index.edgesFrom(symbol.number));
    totals = tally(tally(totals, before, -1), edges, 1);
    for (const edge of edges) for (const word of wordsOf(edge)) words.push(word);
  }
  return pack({ key, files, stale, totals }, words.toArray());
}

/** The index with SCIP's edges. A file that is missing, damaged or out of date is reported, and our own edges stand. */
export async function withScip(index: Index, setting: ScipSetting): Promise<Index> {
  const { name, bytes, derived, notice } = setting;
  const unused = (reason: string) => {
    notice(`the SCIP index ${name} ${reason}; it is not used`);
    return index;
  };
  if (!bytes) return unused("does not exist");
  const key = JSON.stringify([VERSION, hashContent(bytes), index.stamp, index.symbolCount, index.totals]);
  let packed = derived.read(KEPT);
  if (!packed || unpack(packed).summary.key !== key) {
    const built = await build(index, bytes, key, setting);
    if (typeof built === "string") return unused(`is damaged (${built})`);
    derived.write(KEPT, packed = built);
  }
  const { summary: { files, stale, totals }, words } = unpack(packed);
  const examples = `${stale.slice(0, 3).join(", ")}${stale.length > 3 ? ", …" : ""}`;
  if (files.length === 0) {
    return unused(`is stale or of another tree: it matches no file${examples && ` (${examples})`}`);
  }
  if (stale.length > 0) {
    const share = `${stale.length} of ${stale.length + files.length} files`;
    notice(`the SCIP index ${name} is stale for ${share} (${examples}); it is not used for those`);
  }
  return overlay(index, new Set(files), words, totals);
}
