// Who knows a file: its authors, weighted so that recent and focused commits count most.

import { compareText } from "../base/order.ts";
import { type History, months } from "./history.ts";
import type { Person } from "./mailmap.ts";

/** The half-life of a commit's weight, in days before HEAD. */
const HALF_LIFE = months(6);
/** A bulk change to many files says little of who knows one of them. */
const BULK_WEIGHT = 0.1;
const SOLE_SHARE = 0.8;

export interface Ownership {
  authors: number;
  /** One author holds more than 80% of the weight. */
  single_owner: boolean;
  top: string;
  share: number;
}

/** A commit as ownership sees it. `age` is in days. */
export interface Contribution {
  readonly email: string;
  readonly age: number;
  readonly bulk: boolean;
}

/** Rounds a share for printing. */
export const hundredths = (share: number): number => Math.round(share * 100) / 100;

/** Each author's share of the recency-weighted commits, largest first. */
export function sharesOf(commits: readonly Contribution[]): { email: string; share: number }[] {
  // Counting from the newest commit gives the same shares, and keeps old files from rounding to nothing.
  const newest = commits.reduce((least, { age }) => Math.min(least, age), Infinity);
  const weights = new Map<string, number>();
  let sum = 0;
  for (const { email, age, bulk } of commits) {
    const weight = 0.5 ** ((age - newest) / HALF_LIFE) * (bulk ? BULK_WEIGHT : 1);
    weights.set(email, (weights.get(email) ?? 0) + weight);
    sum += weight;
  }
  return [...weights].sort((a, b) => b[1] - a[1] || compareText(a[0], b[0]))
    .map(([email, weight]) => ({ email, share: weight / sum }));
}

/** Undefined without commits. */
export function ownershipOf(commits: readonly Contribution[]): Ownership | undefined {
  const shares = sharesOf(commits);
  if (shares.length === 0) return undefined;
  const [{ email, share }] = shares;
  return { authors: shares.length, single_owner: share > SOLE_SHARE, top: email, share: hundredths(share) };
}

/** The commits to a file, without those of bots unless there are no others. */
export function contributionsTo(history: History, path: string, person: (author: string) => Person): Contribution[] {
  const all = Array.from(history.commitsOf(path), (commit) => ({
    email: person(history.author(commit)).email,
    age: history.age(commit),
    bulk: history.isBulk(commit),
  }));
  const people = all.filter(({ email }) => !email.includes("[bot]"));
  return people.length > 0 ? people : all;
}
