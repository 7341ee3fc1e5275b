// What the resolver reads of an index, as plain data that can be sent to a thread. Facts that parser threads made lie in
// shared memory, and are not copied.

import { Overlay } from "./overlay.ts";
import { inMemory, joined, whole } from "./sections.ts";
import { Segment } from "./segment.ts";

const RESOLVER_READS = /^(?:files|paths|outlines|references|mentions|kind|(?:names|keys)(?:\.\w+)?)$/;

type PortableSegment = readonly (readonly [name: string, parts: readonly Int32Array[]])[];

export interface PortableIndex {
  readonly base: PortableSegment;
  readonly delta: PortableSegment | undefined;
  readonly order: Int32Array;
}

function pack({ sections }: Segment): PortableSegment {
  return [...sections].filter(([name]) => RESOLVER_READS.test(name))
    .map(([name, section]) => [name, section.parts ?? [whole(section)]]);
}

function unpack(sections: PortableSegment): Segment {
  return new Segment(
    new Map(sections.map(([name, parts]) => [name, parts.length === 1 ? inMemory(parts[0]) : joined(parts)])),
  );
}

export function partsOf({ base, delta, order }: Overlay): PortableIndex {
  return { base: pack(base), delta: delta && pack(delta), order };
}

export function overlayOf({ base, delta, order }: PortableIndex): Overlay {
  return new Overlay(unpack(base), delta && { segment: unpack(delta), order, moves: new Int32Array(0) });
}
