// deno run -A bench/parse_identity.ts TREE...
// Parses every indexed file with our driver and with tree-sitter's runtime. Prints, by language, how much the driver
// parses, the CPU time that it saves with its failed attempts counted, and each file whose two trees differ.

import { cpuUsage } from "node:process";
import { remember } from "../src/base/collections.ts";
import { system } from "../src/host/system.ts";
import { loadGrammar, parseDirectly, parseInRuntime } from "../src/ingest/parser.ts";
import type { Tree } from "../src/facts/tree.ts";
import { languageById } from "../src/languages/registry.ts";
import { openSession } from "../src/workspace/session.ts";

const COLUMNS = ["types", "fields", "starts", "ends", "parents", "afters"] as const;

function areEqual({ columns: a }: Tree, { columns: b }: Tree): boolean {
  return a.size === b.size && a.errors === b.errors &&
    COLUMNS.every((name) => a[name].subarray(0, a.size).every((value, node) => value === b[name][node]));
}

async function timed<T>(action: () => Promise<T>): Promise<[T, number]> {
  const start = cpuUsage();
  const result = await action();
  const { user, system } = cpuUsage(start);
  return [result, (user + system) / 1000];
}

const totals = new Map<string, Record<"files" | "length" | "taken" | "driverMs" | "runtimeMs" | "differ", number>>();
for (const root of Deno.args) {
  const session = openSession(system, { roots: [root] });
  await session.request(async (workspace) => {
    for (const file of (await workspace.index()).files()) {
      const { grammar, load } = languageById(file.language)!;
      if (!grammar) continue;
      const saved = workspace.source(file).text;
      const text = (await load()).language.prepare?.(saved) ?? saved;
      const row = remember(
        totals,
        file.language,
        () => ({ files: 0, length: 0, taken: 0, driverMs: 0, runtimeMs: 0, differ: 0 }),
      );
      row.files++;
      row.length += text.length;
      await loadGrammar(grammar);
      const [direct, driverMs] = await timed(() => parseDirectly(grammar, text));
      const [usual, runtimeMs] = await timed(() => parseInRuntime(grammar, text));
      row.driverMs += direct ? driverMs : driverMs + runtimeMs;
      row.runtimeMs += runtimeMs;
      if (!direct) continue;
      row.taken += text.length;
      if (areEqual(direct, usual)) continue;
      row.differ++;
      console.log(`differs: ${root}/${file.path}`);
    }
  });
  session.close();
}
console.table(Object.fromEntries([...totals].map(([language, row]) => [language, {
  files: row.files,
  MB: Number((row.length / 1e6).toFixed(1)),
  "taken %": Math.round(row.taken / row.length * 100),
  "runtime ms": Math.round(row.runtimeMs),
  "saved %": Math.round((1 - row.driverMs / row.runtimeMs) * 100),
  differ: row.differ,
}])));
if ([...totals.values()].some(({ differ }) => differ > 0)) Deno.exit(1);
