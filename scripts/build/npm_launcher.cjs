#!/usr/bin/env node
// Starts the bundle beside this file with the Deno that npm installed for it.

const { dirname, join } = require("node:path");
const process = require("node:process");
const manifest = require("./package.json");

for (const name of ["NODE_OPTIONS", "DENO_V8_FLAGS", "DENO_SERVE_ADDRESS", "DENO_COMPAT", "DENO_COVERAGE_DIR"]) {
  delete process.env[name];
}
Object.assign(process.env, { RIPWIRE_EXECUTABLE: __filename, DENO_NO_UPDATE_CHECK: "1", DENO_NO_PACKAGE_JSON: "1" });

// The deno package's own command runs in this process, which spares a second start of Node.
const deno = require.resolve("deno/package.json");
process.argv.splice(2, 0, "run", ...manifest.config.flags, join(__dirname, "program", "main.js"));
require(join(dirname(deno), require(deno).bin));
