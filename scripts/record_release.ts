// deno run -A scripts/record_release.ts [CHECKOUT]
// Records what a release offers and stores, which tests/released then requires of every later version.

import { runProbe } from "../tests/released/run_probe.ts";

const record = runProbe(Deno.realPathSync(Deno.args[0] ?? "."));
const file = new URL(`../tests/released/records/${record.version}.json`, import.meta.url);
Deno.writeTextFileSync(file, `${JSON.stringify(record, null, 2)}\n`);
console.log(`recorded ${record.version}`);
