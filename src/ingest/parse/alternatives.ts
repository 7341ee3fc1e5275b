// Merging and splitting in the graph-structured stack. Stacks that reach the same state at the same offset are merged,
// and the cell there then has several parse alternatives. Their order decides which tree an ambiguous text gets, so
// every order here matches the runtime's.

import { BOTTOM, Cell, EXTRA, type Stacks } from "./stacks.ts";

/** Beyond these limits the runtime drops alternatives, so the driver gives up. */
const MOST_ALTERNATIVES = 8;
const MOST_PATHS = 64;

/** The driver cannot be sure of the runtime's tree. */
export class Unsure extends Error {}

function alternativesOf({ cells }: Stacks, cell: number): number[] {
  const alternatives: number[] = [];
  for (let next = cells[cell + Cell.alternatives]; next !== 0; next = cells[next + Cell.alternatives]) {
    alternatives.push(next);
  }
  return alternatives.length > 0 ? alternatives : [cell];
}

function setAlternatives(stacks: Stacks, cell: number, alternatives: readonly number[]): void {
  // They are copied, since a cell may be in another list, or the child of a rule.
  let previous = cell;
  for (const alternative of alternatives) {
    const copy = stacks.copy(alternative, stacks.cells[alternative + Cell.below], stacks.cells[cell + Cell.state]);
    stacks.cells[previous + Cell.alternatives] = copy;
    previous = copy;
  }
}

/** Whether two alternatives are one symbol over the same text with as many children, on stacks in one state. */
function areAlike(stacks: Stacks, a: number, b: number): boolean {
  const { cells } = stacks;
  const [belowA, belowB] = [cells[a + Cell.below], cells[b + Cell.below]];
  return cells[a + Cell.symbol] === cells[b + Cell.symbol] && cells[a + Cell.start] === cells[b + Cell.start] &&
    cells[belowA + Cell.end] === cells[belowB + Cell.end] &&
    cells[belowA + Cell.state] === cells[belowB + Cell.state] &&
    stacks.childrenOf(a).length === stacks.childrenOf(b).length;
}

function addAlternative(stacks: Stacks, cell: number, alternative: number): void {
  const below = stacks.cells[alternative + Cell.below];
  if (below === cell) return;
  const precedence = stacks.cells[alternative + Cell.precedence];
  const score = stacks.cells[below + Cell.score] + precedence;
  const known = alternativesOf(stacks, cell);
  const alike = known.findIndex((other) => areAlike(stacks, other, alternative));
  if (alike < 0) {
    if (known.length === MOST_ALTERNATIVES) throw new Unsure();
    setAlternatives(stacks, cell, [...known, alternative]);
  } else if (stacks.cells[known[alike] + Cell.below] !== below) {
    merge(stacks, stacks.cells[known[alike] + Cell.below], below);
  } else {
    // Of two trees on the same base, the first is kept unless the second has higher dynamic precedence.
    if (precedence <= stacks.cells[known[alike] + Cell.precedence]) return;
    setAlternatives(stacks, cell, known.with(alike, alternative));
    stacks.cells[cell + Cell.score] = score;
  }
  stacks.cells[cell + Cell.score] = Math.max(stacks.cells[cell + Cell.score], score);
}

/** Adds the parse alternatives of `other` to `into`. */
export function merge(stacks: Stacks, into: number, other: number): void {
  for (const alternative of alternativesOf(stacks, other)) addAlternative(stacks, into, alternative);
}

/** A path down the graph-structured stack, which has reached `base` and has `left` more cells to pop. */
interface Path {
  readonly base: number;
  readonly left: number;
  readonly taken?: { alternative: number; above: Path };
}

/** Every path that pops `count` cells, fewest extras first. Each is copied to a linear stack, grouped by its base. */
export function unmerge(stacks: Stacks, top: number, count: number): Map<number, number[]> {
  const finished: Path[] = [];
  for (let open: Path[] = [{ base: top, left: count }]; open.length > 0;) {
    const [firsts, others]: Path[][] = [[], []];
    for (const path of open) {
      if (path.left === 0 || path.base === BOTTOM) finished.push(path);
      else {
        alternativesOf(stacks, path.base).forEach((alternative, i) => {
          const left = path.left - (stacks.cells[alternative + Cell.symbol] < EXTRA ? 1 : 0);
          (i === 0 ? firsts : others).push({
            base: stacks.cells[alternative + Cell.below],
            left,
            taken: { alternative, above: path },
          });
        });
      }
    }
    open = firsts.concat(others);
    if (open.length >= MOST_PATHS) throw new Unsure();
  }
  const plain = new Map<number, number[]>();
  for (const { base, taken } of finished) {
    let stack = base;
    for (let step = taken; step; step = step.above.taken) stack = stacks.copy(step.alternative, stack, 0);
    plain.set(base, [...plain.get(base) ?? [], stack]);
  }
  return plain;
}

/** Orders trees by their symbols and numbers of children, node by node. */
function compareTrees(stacks: Stacks, a: number, b: number): number {
  const { cells } = stacks;
  for (const pairs = [[a, b]]; pairs.length > 0;) {
    const [x, y] = pairs.pop()!;
    const bySymbol = (cells[x + Cell.symbol] & ~EXTRA) - (cells[y + Cell.symbol] & ~EXTRA);
    if (bySymbol !== 0) return bySymbol;
    if (cells[x + Cell.last] === cells[y + Cell.last] && cells[x + Cell.action] === cells[y + Cell.action]) continue;
    const [ofX, ofY] = [stacks.childrenOf(x), stacks.childrenOf(y)];
    if (ofX.length !== ofY.length) return ofX.length - ofY.length;
    ofX.forEach((child, i) => pairs.push([child, ofY[i]]));
  }
  return 0;
}

/** Of two linear stacks whose top rules cover the same text, the one that the grammar prefers. */
export function preferred(stacks: Stacks, a: number, b: number): number {
  const { cells } = stacks;
  const [ruleA, ruleB] = [a, b].map((cell) => {
    while (cells[cell + Cell.symbol] >= EXTRA) cell = cells[cell + Cell.below];
    return cell;
  });
  const order = cells[ruleB + Cell.precedence] - cells[ruleA + Cell.precedence] || compareTrees(stacks, ruleA, ruleB);
  return order > 0 ? b : a;
}
