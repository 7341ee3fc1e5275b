import { assert } from "../support/assert.ts";
import { Project } from "../support/project.ts";

const names = (rows = []) => rows.map(({ n }) => n);

const APP = {
  "package.json": '{ "private": true }\n',
  "main.ts": 'import { used } from "./lib";\nused();\n',
  "lib.ts": `import { far } from "./far";
export function used() { shared(); }
export function unused() { ping(); shared(); far(); }
function ping() { pong(); }
function pong() { ping(); }
function shared() {}
export function probed() { behind(); }
function behind() {}
export function configured() {}
export class Gone { run() { this.step(); } step() {} }
// unused, ping and Gone are only spoken of here.
`,
  "far.ts": "export function far() {}\n",
  "jobs.yml": "handler: lib.configured\n",
  "lib.test.ts": 'import { probed } from "./lib";\ntest("probes", () => probed());\n',
};

Deno.test("dead code is what nothing reaches, cycles and chains included, with test-only code apart", async () => {
  using project = new Project(APP);
  const { dead, test_only } = await project.ask("dead_code");
  assert.deepEqual(names(dead), ["far", "unused", "ping", "pong", "Gone"]);
  assert.deepEqual(names(dead.filter(({ chained }) => chained)), ["far", "ping", "pong"]);
  assert.deepEqual(names(test_only), ["probed", "behind"]);
});

Deno.test("a library's public definitions are reached, unless they are asked about", async () => {
  using project = new Project({
    "go.mod": "module m\n",
    "a.go": "package a\nfunc Offered() { helper() }\nfunc helper() {}\nfunc idle() {}\n",
    "internal/b/b.go": "package b\nfunc Hidden() {}\n",
  });
  assert.deepEqual(names((await project.ask("dead_code")).dead), ["idle", "Hidden"]);
  assert.deepEqual(names((await project.ask("dead_code", { public: true })).dead), [
    "Offered",
    "helper",
    "idle",
    "Hidden",
  ]);
});

Deno.test("what a route, a decorator, a library or a computed name may call is not dead", async () => {
  using project = new Project({
    "app.py": `from flask import Flask
import lib
app = Flask(__name__)
BACKEND = "app.Backend"
@app.route("/")
def home(): return Visitor().go(Worker(), Converter())
@lib.register
def hook(): ...
class Worker(lib.Thread):
    def run(self): ...
class Converter:
    def to_url(self): ...
class Backend:
    def get_user(self): ...
class Visitor:
    def go(self, kind, other): getattr(self, "_visit_" + kind)()
    def _visit_name(self): ...
    def _idle(self): ...
def forgotten(): ...
`,
  });
  assert.deepEqual(names((await project.ask("dead_code")).dead), ["Visitor::_idle", "forgotten"]);
});

Deno.test("a page's exports, an ambient interface, a counted constant and a library's protocol are not dead", async () => {
  using project = new Project({
    "package.json": '{ "private": true }\n',
    "app/page.tsx": "export default function Page() {}\nexport const metadata = {};\nfunction idle() {}\n",
    "global.ts": "declare module '*.svg';\ninterface Window { app: string }\n",
    "main.go": "package main\nconst (\n\tnone = iota\n\tlow\n\thigh\n)\nconst spare = 1\nfunc main() { print(high) }\n",
    "main.swift": "struct Tool {}\nextension Tool: CommandPlugin { func performCommand() {} }\nrun(Tool())\n",
  });
  assert.deepEqual(names((await project.ask("dead_code")).dead), ["idle", "spare"]);
});

Deno.test("safe delete says what uses a definition, what might, and what would die with it", async () => {
  using project = new Project(APP);
  const ask = (symbol) => project.ask("safe_delete", { symbol });
  const unused = await ask("unused");
  assert.deepEqual([unused.verdict, names(unused.dies)], ["safe", ["far", "ping", "pong"]]);
  const shared = await ask("shared");
  assert.deepEqual([shared.verdict, shared.use.map((row) => row.in)], ["used", ["used", "unused"]]);
  const probed = await ask("probed");
  assert.deepEqual([probed.verdict, names(probed.dies)], ["tests", ["behind"]]);
  const configured = await ask("configured");
  assert.deepEqual([configured.verdict, configured.maybe[0].p], ["unsure", "jobs.yml:1"]);
  assert.equal((await ask("Gone")).verdict, "safe");
});

Deno.test("safe delete is unsure of a public interface and of an override", async () => {
  using project = new Project({
    "A.java": "public class A extends Thread { public void offered() {}\n @Override public void run() {} }\n",
  });
  const [offered, run] = [
    await project.ask("safe_delete", { symbol: "offered" }),
    await project.ask("safe_delete", { symbol: "run" }),
  ];
  assert.deepEqual([offered.verdict, offered.public, run.verdict, run.kept], ["unsure", true, "unsure", "override"]);
});
