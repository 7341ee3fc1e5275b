// Scores `--routes` against the table that a framework prints of its own routes.
//   deno run -A bench/routes.ts TREE TABLE [-v]
// A line of TABLE is a route when one of its words starts with a slash. Its methods are the upper-case words before
// that one, joined by commas or bars; with none it takes any. So the output of `flask routes`, `rails routes` and
// Django's `show_urls` can be given as it is. A last word such as `handler=NAME` must be our handler's name or class.
// Paths are compared without their parameters' names and a final slash. -v lists the wrong and the missed.

import { normalizePath, segmentsOf } from "../src/graph/wiring/paths.ts";
import { pathOfPattern } from "../src/frameworks/web/patterns.ts";
import { system } from "../src/host/system.ts";
import { run } from "../src/verbs/orient/routes.ts";
import { openSession } from "../src/workspace/session.ts";

interface Row {
  readonly method: string;
  readonly path: string;
  readonly handlers: readonly (string | undefined)[];
}

const METHOD = /^(?:GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS)$/;

function comparable(path: string): string {
  return `/${segmentsOf(path.replace(/\{[^{}]*\}/g, "{}")).join("/")}`;
}

function printedRows(line: string): Row[] {
  const words = line.trim().split(/\s+/);
  const at = words.findIndex((word) => word.startsWith("/"));
  if (at < 0) return [];
  const written = words[at].replace("(.:format)", "");
  const path = comparable(
    normalizePath([/[$^\\]|\(\?/.test(written) ? pathOfPattern(written.replaceAll("^", ""))! : written]),
  );
  const all = words.slice(0, at).flatMap((word) => word.split(/[,|]/)).filter((word) => METHOD.test(word));
  // Frameworks add these two by themselves.
  const declared = all.filter((method) => method !== "HEAD" && method !== "OPTIONS");
  const handlers = /^handler=(.+)/.exec(words.at(-1)!)?.slice(1) ?? [];
  return (declared.length > 0 ? declared : all.length > 0 ? all : ["*"]).map((method) => ({ method, path, handlers }));
}

function agree(ours: Row, printed: Row): boolean {
  return ours.path === printed.path &&
    (ours.method === printed.method || printed.method === "*" || ours.method === "*") &&
    printed.handlers.every((handler) => ours.handlers.includes(handler));
}

const [tree, table] = Deno.args.filter((word) => word !== "-v");
if (!table) throw new Error("usage: bench/routes.ts TREE TABLE [-v]");
const session = openSession(system, { roots: [tree] });
const { result } = await session.request((workspace) => run(workspace, {}));
session.close();
const ours = result.data.routes.map(({ method, url_path, name, scope }): Row => ({
  method,
  path: comparable(url_path),
  handlers: [name, scope],
}));
const printed = Deno.readTextFileSync(table).split("\n").flatMap(printedRows);
const missed = printed.filter((row) => !ours.some((one) => agree(one, row)));
const wrong = ours.filter((one) => !printed.some((row) => agree(one, row)));
for (const [outcome, rows] of Deno.args.includes("-v") ? Object.entries({ missed, wrong }) : []) {
  for (const { method, path, handlers } of rows) console.log(`${outcome}: ${method} ${path} ${handlers.join(" ")}`);
}
const share = (all: readonly Row[], bad: readonly Row[]) =>
  `${all.length - bad.length} of ${all.length} (${(1 - bad.length / all.length).toFixed(3)})`;
console.log(`found ${share(printed, missed)}; true ${share(ours, wrong)}`);
