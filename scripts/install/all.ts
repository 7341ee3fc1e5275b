// deno task check:install: builds the executable, and runs the main job through each way of installing.

import { build } from "./job.ts";

await build();
await import("./executable.ts");
await import("./script.ts");
await import("./npm.ts");
await import("./global.ts");
await import("./registry.ts");
