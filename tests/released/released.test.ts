// Whatever a release offered is still offered, and whatever it stored still opens. Additions pass.
// scripts/record_release.ts writes a record for each release.

import { readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { assert } from "../support/assert.ts";
import { READS_OF_STORED } from "./questions.ts";
import { runProbe } from "./run_probe.ts";

const near = (path) => fileURLToPath(new URL(path, import.meta.url));

/** The places where `now` lacks or differs from something in `was`. A list may have gained rows anywhere. */
function losses(was, now, path) {
  if (Array.isArray(was) && Array.isArray(now)) {
    const lost = was.filter((row) => now.every((other) => losses(row, other, path).length > 0));
    return lost.map((row) => `${path} lacks ${JSON.stringify(row)}`);
  }
  if (typeof was !== "object" || was === null) return was === now ? [] : [`${path} was ${was}, and is ${now}`];
  return Object.entries(was).flatMap(([key, value]) => losses(value, now?.[key], `${path}.${key}`));
}

Deno.test("nothing that was released is taken away", async (t) => {
  const paths = readdirSync(near("records")).map((name) => near(`records/${name}`));
  assert.ok(paths.length > 0);
  const now = runProbe(near("../.."), paths);
  for (const [place, path] of paths.entries()) {
    const was = JSON.parse(readFileSync(path, "utf8"));
    await t.step(`${was.version}: flags, arguments, tools, exports and output names`, () => {
      const lost = Object.entries(was.names).flatMap(([owner, names]) =>
        losses(names.match(/\S+/g) ?? [], now.names[owner]?.split(" ") ?? [], owner)
      );
      assert.deepEqual(lost, []);
    });
    await t.step(`${was.version}: stored files`, () => {
      const lost = was.readBacks[0].flatMap((data, i) => losses(data, now.readBacks[place][i], READS_OF_STORED[i][0]));
      assert.deepEqual(lost, []);
    });
  }
});
