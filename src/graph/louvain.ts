// Communities by the Louvain method (Blondel et al., 2008). Nodes are visited in order, so the result is deterministic.

/** For each node, the weight of its link to each neighbour. It is symmetric, and a loop counts twice. */
export type Links = Map<number, number>[];

/** Sweeps converge long before this; it guards against rounding that would trade a node back and forth. */
const MOST_SWEEPS = 32;

/** Adds weight to one direction of a link. */
export function addLink(links: Links, from: number, to: number, weight: number): void {
  links[from].set(to, (links[from].get(to) ?? 0) + weight);
}

/** Moves each node to the neighbouring community that gains most modularity. Communities are numbered from 0. */
function moveNodes(links: Links): number[] {
  const degrees = links.map((own) => own.values().reduce((sum, weight) => sum + weight, 0));
  const whole = degrees.reduce((sum, degree) => sum + degree, 0);
  const [homes, totals] = [links.map((_, node) => node), [...degrees]];
  for (let sweep = 0, moved = whole > 0; moved && sweep < MOST_SWEEPS; sweep++) {
    moved = false;
    links.forEach((own, node) => {
      const old = homes[node];
      const pulls = new Map([[old, 0]]);
      for (const [other, weight] of own) {
        if (other !== node) pulls.set(homes[other], (pulls.get(homes[other]) ?? 0) + weight);
      }
      totals[old] -= degrees[node];
      let best = -Infinity;
      for (const [community, pull] of pulls) {
        const gain = pull - totals[community] * degrees[node] / whole;
        if (gain > best) [best, homes[node]] = [gain, community];
      }
      totals[homes[node]] += degrees[node];
      moved ||= homes[node] !== old;
    });
  }
  const numbers = new Map([...new Set(homes)].map((home, number) => [home, number]));
  return homes.map((home) => numbers.get(home) ?? 0);
}

/** The community of each node. */
export function louvain(links: Links): number[] {
  const homes = moveNodes(links);
  const count = new Set(homes).size;
  if (count === links.length) return homes;
  const merged: Links = Array.from({ length: count }, () => new Map());
  links.forEach((own, node) => own.forEach((weight, other) => addLink(merged, homes[node], homes[other], weight)));
  const outer = louvain(merged);
  return homes.map((home) => outer[home]);
}
