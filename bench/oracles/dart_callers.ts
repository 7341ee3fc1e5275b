// Who uses each function and method of a Dart package, according to the SDK's analysis server. It prints a truth file
// for bench/edges.ts.
//
//   deno run -A bench/oracles/dart_callers.ts TREE [MOST] > truth.jsonl
//
// It takes at most MOST definitions under lib, evenly spaced, and needs `dart` and a .dart_tool/package_config.json.
// A caller is a file with a resolved invocation. The server gives one answer for a method and for all that override it
// or that it overrides, so those are left out. Files that only tear a function off count neither way.

import { relative, resolve } from "node:path";
import { createInterface } from "node:readline";
import { spawn } from "node:child_process";

interface Place {
  file: string;
  offset: number;
  startLine: number;
}
interface Declaration {
  name: string;
  kind: string;
  fileIndex: number;
  offset: number;
  line: number;
}
interface Result {
  kind: string;
  isPotential: boolean;
  location: Place;
}
interface Message {
  id?: string;
  event?: string;
  result?: { id: string; files: string[]; declarations: Declaration[]; hierarchyItems?: { memberElement?: object }[] };
  params?: { id: string; results: Result[]; isLast: boolean };
}

const root = resolve(Deno.args[0]);
const most = Number(Deno.args[1] ?? 200);
const server = spawn("dart", ["language-server", "--protocol=analyzer"], { stdio: ["pipe", "pipe", "inherit"] });
const lines = createInterface({ input: server.stdout })[Symbol.asyncIterator]();

async function next(wanted: (message: Message) => boolean): Promise<Message> {
  for (;;) {
    const { value, done } = await lines.next();
    if (done) throw new Error("the analysis server ended");
    const message: Message = value.startsWith("{") ? JSON.parse(value) : {};
    if (wanted(message)) return message;
  }
}

let count = 0;
async function ask(method: string, params: object): Promise<NonNullable<Message["result"]>> {
  const id = `${++count}`;
  server.stdin.write(`${JSON.stringify({ id, method, params })}\n`);
  return (await next((message) => message.id === id)).result!;
}

await ask("analysis.setAnalysisRoots", { included: [root], excluded: [] });
const { files, declarations } = await ask("search.getElementDeclarations", {});
const own = declarations.filter(({ kind, fileIndex, name }) =>
  /^(?:FUNCTION|METHOD)$/.test(kind) && /^\w+$/.test(name) && files[fileIndex].startsWith(`${root}/lib/`)
).map((one) => ({ ...one, file: files[one.fileIndex] })).sort((a, b) =>
  a.file.localeCompare(b.file) || a.offset - b.offset
);
const commit = new TextDecoder().decode(
  new Deno.Command("git", { args: ["rev-parse", "HEAD"], cwd: root }).outputSync().stdout,
);
const selectorOf = ({ file, line, name }: (typeof own)[number]) => `${relative(root, file)}:${line}:${name}`;
console.log(JSON.stringify({ commit: commit.trim(), functions: own.map(selectorOf) }));

for (const one of own.filter((_, at) => at % Math.ceil(own.length / most) === 0)) {
  const place = { file: one.file, offset: one.offset };
  const { hierarchyItems = [] } = one.kind === "METHOD" ? await ask("search.getTypeHierarchy", place) : {};
  if (hierarchyItems.filter(({ memberElement }) => memberElement).length > 1) continue;
  const { id } = await ask("search.findElementReferences", { ...place, includePotential: true });
  const results: Result[] = [];
  for (let isLast = id === undefined; !isLast;) {
    const { params } = await next(({ event, params }) => event === "search.results" && params?.id === id);
    results.push(...params!.results);
    isLast = params!.isLast;
  }
  const filesOf = (some: Result[]) => [...new Set(some.map(({ location }) => relative(root, location.file)))].sort();
  const callers = filesOf(results.filter(({ kind, isPotential }) => kind === "INVOCATION" && !isPotential));
  const unknown = filesOf(results).filter((file) => !callers.includes(file));
  console.log(JSON.stringify({ selector: selectorOf(one), callers, unknown }));
}
server.kill();
