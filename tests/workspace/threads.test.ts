// Resolving on several threads gives the index that one thread gives.

import * as fc from "fast-check";
import { openLinker } from "../../src/graph/linker.ts";
import { startThread } from "../../src/host/workers.ts";
import { partsOf } from "../../src/store/portable.ts";
import { take } from "../../src/workspace/link_share.ts";
import { openSession } from "../../src/workspace/session.ts";
import { VERSIONS } from "../store/versions.ts";
import { assert } from "../support/assert.ts";
import { dumpIndex } from "../support/dump.ts";
import { Project } from "../support/project.ts";

const FILES = Object.fromEntries(Object.entries(VERSIONS).map(([path, [first]]) => [path, first]));
const shared = (length) => new Int32Array(new SharedArrayBuffer(length * 4));

Deno.test("each file is taken once, however the threads take turns", () => {
  fc.assert(
    fc.property(fc.array(fc.nat(3), { maxLength: 60, size: "max" }), (turns) => {
      const count = turns.length;
      const job = { files: [...Array(count).keys()], taken: shared(count) };
      const takers = [take(job, 0), take(job), take(job), take(job)];
      const taken = turns.map((turn) => takers[turn].next().value);
      assert.deepEqual(taken.sort((a, b) => a - b), job.files);
      assert.deepEqual(takers.flatMap((taker) => [...taker]), []);
    }),
    { seed: 3 },
  );
});

Deno.test("a thread links every language as this one does, in a base and under a delta", async () => {
  using project = new Project(FILES);
  for (const edit of [{}, { "src/pets.ts": VERSIONS["src/pets.ts"][3], "notes.md": null }]) {
    await project.write(edit).request(async (workspace) => {
      const view = await workspace.index();
      const files = view.files().map(({ number }) => number);
      const link = await openLinker(view, files, (path) => workspace.readText(path)?.text);
      const thread = startThread("workspace");
      const job = { files, taken: shared(files.length), roots: workspace.roots, index: partsOf(view.overlay) };
      const share = await thread.ask(job, 120_000).finally(thread.stop);
      assert.deepEqual(share.sort((a, b) => a.file - b.file), files.map((file) => ({ file, linked: link(file) })));
    });
  }
});

/** A request whose own thread is slow, so that the update calls in another. */
async function slowly(project, request = {}) {
  const session = openSession(await project.host(), { roots: [project.root], cache: false, workers: 2 });
  let resolvedHere = 0;
  const onProgress = (_done, _total, step) => {
    if (step !== "resolving") return;
    request.onResolved?.(++resolvedHere);
    Atomics.wait(shared(1), 0, 0, 200);
  };
  return await session.request(dumpIndex, { signal: request.signal, onProgress }).finally(() => session.close());
}

Deno.test("a long update hands files to a spare core, and can still be cancelled", async () => {
  const more = Array.from({ length: 200 }, (_, i) => [`more/m${i}.py`, `from m${i + 1} import f as g\ndef f(): g()\n`]);
  using project = new Project({ ...FILES, ...Object.fromEntries(more) });
  let resolvedHere = 0;
  const { result } = await slowly(project, { onResolved: (count) => resolvedHere = count });
  assert.deepEqual(result, await project.request(dumpIndex, { cache: false, workers: 1 }));
  assert.ok(resolvedHere < more.length);

  const cancel = new AbortController();
  const onResolved = (count) => count === 4 && cancel.abort();
  await assert.rejects(slowly(project, { signal: cancel.signal, onResolved }), /cancelled/);
});
