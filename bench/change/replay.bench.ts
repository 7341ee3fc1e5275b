// Does --test-gate name the tests that a commit's author changed?
//
//   REPLAY_REPOS=../hono,../flask deno bench -A bench/change/replay.bench.ts
//
// REPLAY_COMMITS (100) is how many commits to replay in each, after passing over the newest REPLAY_SKIP (0).
// REPLAY_MISSES=1 prints each test that was not among the first five rows. What is timed is the gate of the last commit.

import { Clone, percent } from "./clone.ts";
import { replaysOf, stage } from "./commits.ts";

const count = Number(Deno.env.get("REPLAY_COMMITS") ?? 100);
const skip = Number(Deno.env.get("REPLAY_SKIP") ?? 0);
/** The reasons that are not found in the code. */
const GUESSES = ["cochange", "sibling", "scope"];
const DEPTH = 10_000;

async function evaluate(source: string, clone: Clone): Promise<void> {
  const replays = replaysOf(clone, DEPTH).slice(skip, skip + count);
  const sum = { tests: 0, named: 0, inCode: 0, shown: 0, five: 0, share: 0, pageShare: 0 };
  for (const replay of replays) {
    stage(clone, replay);
    const usual = await clone.ask("test_gate", {});
    const { t, suite } = usual.capped ? await clone.ask("test_gate", { limit: usual.tests }) : usual;
    sum.share += t.length / Math.max(1, suite);
    sum.pageShare += usual.shown / Math.max(1, suite);
    for (const test of replay.tests) {
      const rank = t.findIndex(({ p }) => p === test) + 1;
      sum.tests++;
      sum.named += Number(rank > 0);
      sum.inCode += Number(rank > 0 && !GUESSES.includes(t[rank - 1].why));
      sum.shown += Number(rank > 0 && rank <= usual.shown);
      sum.five += Number(rank > 0 && rank <= 5);
      if (Deno.env.get("REPLAY_MISSES") && (rank === 0 || rank > 5)) {
        const sources = replay.sources.map(({ path }) => path).join(" ");
        console.log(`${replay.sha.slice(0, 9)} rank ${rank || "none"} of ${t.length}: ${test} for ${sources}`);
      }
    }
  }
  console.log(
    `${source}: ${replays.length} commits, ${sum.tests} test files; named ${percent(sum.named, sum.tests)}, ` +
      `for a reason in the code ${percent(sum.inCode, sum.tests)}, ` +
      `on the first page ${percent(sum.shown, sum.tests)}, in the first five ${percent(sum.five, sum.tests)}; ` +
      `share of the suite named ${percent(sum.share, replays.length)}, on the first page ${
        percent(sum.pageShare, replays.length)
      }`,
  );
}

for (const source of Deno.env.get("REPLAY_REPOS")?.split(",") ?? []) {
  const clone = new Clone(source);
  addEventListener("unload", () => clone[Symbol.dispose]());
  await evaluate(source, clone);
  Deno.bench(`warm test gate in ${source}`, async () => void await clone.ask("test_gate", {}));
}
