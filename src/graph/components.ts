// Cycles and reachability in a plain directed graph, given as the list of each node's successors.

/** Reachability is worked out for this many 32-node words at a time, which bounds its memory. */
const BLOCK = 128;

/**
 * The strongly connected components of a graph, each in ascending order. A component comes after all that it leads to.
 * This is Tarjan's algorithm with a stack of its own.
 */
export function components(next: readonly (readonly number[])[]): number[][] {
  const order = new Int32Array(next.length);
  const low = new Int32Array(next.length);
  const cursor = new Int32Array(next.length);
  const done = new Uint8Array(next.length);
  const open: number[] = [];
  const found: number[][] = [];
  let clock = 0;
  for (let start = 0; start < next.length; start++) {
    for (const path = order[start] ? [] : [start]; path.length > 0;) {
      const at = path.at(-1)!;
      if (!order[at]) {
        order[at] = low[at] = ++clock;
        open.push(at);
      }
      const to = next[at][cursor[at]];
      if (to !== undefined && !order[to]) path.push(to);
      else if (to !== undefined) {
        if (!done[to]) low[at] = Math.min(low[at], low[to]);
        cursor[at]++;
      } else {
        path.pop();
        if (low[at] !== order[at]) continue;
        const members = open.splice(open.lastIndexOf(at));
        for (const member of members) done[member] = 1;
        found.push(members.sort((a, b) => a - b));
      }
    }
  }
  return found;
}

function bitCount(word: number): number {
  const pairs = word - ((word >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

/** For each node, how many it reaches, itself included. `groups` are the graph's `components`. */
export function closureSizes(next: readonly (readonly number[])[], groups: readonly (readonly number[])[]): number[] {
  const groupOf = new Int32Array(next.length);
  groups.forEach((members, group) => members.forEach((node) => groupOf[node] = group));
  const below = groups.map((members) => new Set(members.flatMap((node) => next[node].map((to) => groupOf[to]))));
  const sizes = new Int32Array(groups.length);
  const width = Math.min(BLOCK, Math.ceil(next.length / 32));
  for (let first = 0; first < next.length; first += width * 32) {
    const bits = new Int32Array(groups.length * width);
    groups.forEach((members, group) => {
      const row = group * width;
      for (const node of members) {
        if (node >= first && node < first + width * 32) bits[row + ((node - first) >> 5)] |= 1 << node;
      }
      for (const other of below[group]) for (let at = 0; at < width; at++) bits[row + at] |= bits[other * width + at];
      for (let at = 0; at < width; at++) sizes[group] += bitCount(bits[row + at]);
    });
  }
  return Array.from(groupOf, (group) => sizes[group]);
}
