// Prints a sample of a tree's framework edges, each with the line at either end, for labelling.
//   deno run -A bench/framework_edges.ts TREE [COUNT] [SEED]
// The sample is uniform over edges, and the same for the same tree and seed.

import { hashText, mix } from "../src/base/hash.ts";
import { system } from "../src/host/system.ts";
import { openSession } from "../src/workspace/session.ts";

const [tree, count = "50", seed = "1"] = Deno.args;
if (!tree) throw new Error("usage: bench/framework_edges.ts TREE [COUNT] [SEED]");
const session = openSession(system, { roots: [tree] });
await session.request(async (workspace) => {
  const index = await workspace.index();
  const edges = Array.from({ length: index.symbolCount }, (_, symbol) => index.edgesFrom(symbol)).flat()
    .filter(({ evidence }) => evidence === "framework").map((edge) => {
      const [from, to] = [index.symbol(edge.from), index.symbol(edge.to)];
      return { edge, from, to, order: mix(hashText(`${seed} ${from.id} ${edge.line} ${to.id}`), Number(seed)) };
    });
  console.log(`${edges.length} framework edges`);
  edges.sort((a, b) => a.order - b.order).slice(0, Number(count)).forEach(({ edge, from, to }, at) => {
    const written = workspace.source(from.file).lines.text(edge.line).trim().slice(0, 140);
    const split = edge.split > 1 ? `, one of ${edge.split}` : "";
    console.log(`${at + 1}. ${from.file.path}:${edge.line} ${from.name}: ${written}`);
    console.log(`   ${edge.role}${split} ${to.id}`);
  });
});
session.close();
