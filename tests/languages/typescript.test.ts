import { Flag } from "../../src/base/model.ts";
import { assert } from "../support/assert.ts";
import { graphOf } from "../support/graph.ts";

Deno.test("typescript: aliases, barrels and default exports lead to the definition", async () => {
  const graph = await graphOf({
    "geo/area.ts": "export function square() {}\nexport default function circle() {}\nexport function tidy() {}\n",
    "geo/impl.ts": 'export { square as tile, default as round } from "./area.js";\nexport * as all from "./area";\n',
    "geo/index.ts": 'export * from "./impl";\n',
    "use.ts": `import { tile as tidy, round, all } from "./geo";
import square from "./geo/area";
import { tile } from "library";
function a() { tidy(); }
function b() { square(); round(); }
function c() { all.tidy(); tile(); }
async function d() { const { square } = await import("./geo/area"); await square<number>(1); }
function e(tidy) { tidy(); }`,
  });
  assert.deepEqual(graph.targets("use.ts::a"), ["geo/area.ts::square"]);
  assert.deepEqual(graph.targets("use.ts::b"), ["geo/area.ts::circle"]);
  assert.deepEqual(graph.targets("use.ts::c"), ["geo/area.ts::tidy"]);
  assert.deepEqual(graph.targets("use.ts::d"), ["geo/area.ts::square"]);
  assert.deepEqual(graph.targets("use.ts::e"), []);
  graph.has("use.ts import geo/index.ts");
});

Deno.test("typescript: tsconfig paths, extends and workspace packages", async () => {
  const graph = await graphOf({
    "base.json": '{ // shared\n"compilerOptions": { "baseUrl": "./src", "paths": { "@store/*": ["live/*"], } } }',
    "tsconfig.json": '{"extends": "./base"}',
    "src/live/stock.ts": "export function count() {}\n",
    "src/store/stock.ts": "export function count() {}\n",
    "packages/ui/package.json": '{"name":"@acme/ui","exports":{".":{"import":"./dist/index.mjs"},"./*":"./dist/*.js"}}',
    "packages/ui/src/index.ts": "export function show() {}\n",
    "packages/ui/src/hide.ts": "export function hide() {}\n",
    "src/page.ts":
      'import { count } from "@store/stock";\nimport { show } from "@acme/ui";\nimport { hide } from "@acme/ui/hide";\nfunction page() { count(); show(); hide(); }\n',
  });
  assert.deepEqual(graph.targets("src/page.ts::page"), [
    "packages/ui/src/hide.ts::hide",
    "packages/ui/src/index.ts::show",
    "src/live/stock.ts::count",
  ]);
});

Deno.test("javascript: CommonJS in its several forms, and prototypes", async () => {
  const graph = await graphOf({
    "a.js": "exports.one = function () {};\nfunction two() {}\nmodule.exports.two = two;\n",
    "b.js": "function three() {}\nmodule.exports = { three, four() {}, five: () => 5 };\n",
    "c.js":
      "module.exports = Route;\nfunction Route() { this.start(); }\nRoute.prototype.start = function () { this.stop(); };\nRoute.prototype.stop = function () {};\n",
    "d.js":
      "var app = exports = module.exports = {};\napp.init = function () { this.listen(); };\napp.listen = function () {};\n",
    "use.js": `const { one: first } = require("./a"), b = require("./b");
var Route = require("./c");
function run() { first(); require("./a").two(); b.three(); b.four(); b.five(); new Route().stop(); require("./d").init(); }`,
  });
  assert.deepEqual(graph.targets("use.js::run"), [
    "a.js::one",
    "a.js::two",
    "b.js::five",
    "b.js::four",
    "b.js::three",
    "c.js::Route",
    "c.js::Route::stop",
    "d.js::app::init",
  ]);
  graph.has(
    "c.js::Route::start call c.js::Route::stop",
    "c.js::Route call c.js::Route::start",
    "d.js::app::init call d.js::app::listen",
  );
});

Deno.test("typescript: receivers are typed, and built-ins get no edge", async () => {
  const graph = await graphOf({
    "a.ts": `interface Store { get(key: string): string }
class Shelf implements Store { get(key: string) { return key; } #check() {} open() { this.#check(); } }
class Bin { get() {} }
class Box<T> { constructor(private item: T, readonly shelf: Shelf) {} take(): T { return this.item; } }
class Crate extends Box<Bin> { constructor() { super(1, 2); } take() { return super.take(); } }
async function load(): Promise<Shelf[]> { return []; }
function builtins(seen: Map<string, string>, other) { seen.get("a"); other.get(); [1].map(String); }
function generic(box: Box<Bin>) { box.take().get(); }
function field({ shelf }: Box<Bin>) { shelf.get("a"); }
async function awaited() { for (const shelf of await load()) shelf.open(); }
function closure(bins: Map<string, Bin[]>) { bins.get("a")!.forEach((bin) => bin.get()); }
function guessed(thing) { thing.take(); }`,
  });
  assert.deepEqual(graph.targets("a.ts::builtins"), []);
  assert.deepEqual(graph.targets("a.ts::generic"), ["a.ts::Bin::get", "a.ts::Box::take"]);
  assert.deepEqual(graph.targets("a.ts::field"), ["a.ts::Shelf::get"]);
  assert.deepEqual(graph.targets("a.ts::awaited"), ["a.ts::Shelf::open", "a.ts::load"]);
  assert.deepEqual(graph.targets("a.ts::closure"), ["a.ts::Bin::get"]);
  assert.deepEqual(graph.targets("a.ts::guessed"), ["a.ts::Box::take ~", "a.ts::Crate::take ~"]);
  graph.has(
    "a.ts::Shelf::open call a.ts::Shelf::#check",
    "a.ts::Shelf::get overrides a.ts::Store::get",
    "a.ts::Crate extends a.ts::Box",
  );
  graph.has("a.ts::Crate::take call a.ts::Box::take", "a.ts::Crate::constructor call a.ts::Box::constructor");
});

Deno.test("typescript: a callback's parameter is typed through call signatures written without semicolons", async () => {
  const graph = await graphOf({
    "a.ts": `class Context { text() {} }
type Handler<P> = (c: Context) => void
interface Route {
  <P extends string>(handler: Handler<P>): Promise<P>

  // with a path
  <
    P extends string
  >(path: P, ...handlers: Handler<P>[]): void
}
class App { get!: Route }
let app
beforeEach(() => { app = new App() })
describe("app", () => { it.skip("answers", () => { app.get("/", (c) => c.text()) }) })`,
  });
  assert.deepEqual(graph.targets("a.ts::app::answers"), ["a.ts::App::get", "a.ts::Context::text"]);
  assert.ok(graph.symbols.get("a.ts::app::answers").flags & Flag.TestCase);
  assert.ok(graph.symbols.get("a.ts::beforeEach").flags & Flag.Fixture);
});

Deno.test("tsx: a component is called by its element, and markup is not", async () => {
  const graph = await graphOf({
    "a.tsx":
      "const Chip = memo(() => <b />);\nfunction section() {}\nconst Shelf = () => <section><Chip>a</Chip></section>;\nconst all = [1].map(section);\nuse(function named() { section(); });\n",
  });
  assert.deepEqual(graph.targets("a.tsx::Shelf"), ["a.tsx::Chip"]);
  graph.has("a.tsx::all read a.tsx::section", "a.tsx read a.tsx::named", "a.tsx::named call a.tsx::section");
});

Deno.test("typescript: a definition's text starts at export and leaves out its doc and decorators", async () => {
  const { symbols } = await graphOf({
    "a.ts": `// licence

/** Fee. */
export const fee = (kg: number, zone = 1, ...rest): number => kg > 1 && zone ? 1 : 2;
export function pad(a: string): void;
export function pad(a: string, b?: number) {}
/** A tank. */
@sealed
export class Tank {
  /** Fills. */
  @logged()
  async fill() { for (;;) { if (a) {} else if (b) {} else {} } }
}`,
  });
  const fee = symbols.get("a.ts::fee");
  assert.deepEqual([fee.doc, fee.signature, fee.cx], [
    "/** Fee. */",
    "export const fee = (kg: number, zone = 1, ...rest): number =>",
    3,
  ]);
  assert.deepEqual(fee.parameters.map(({ name, optional }) => [name, optional]), [["kg", false], ["zone", true], [
    "rest",
    true,
  ]]);
  assert.equal(symbols.get("a.ts::pad").line, 6);
  assert.deepEqual([symbols.get("a.ts::Tank").signature, symbols.get("a.ts::Tank").lead], [
    "export class Tank",
    "/** A tank. */\n@sealed",
  ]);
  const fill = symbols.get("a.ts::Tank::fill");
  assert.deepEqual([fill.signature, fill.doc, fill.cx, fill.ccx, fill.nest], [
    "async fill()",
    "/** Fills. */",
    4,
    5,
    2,
  ]);
});

Deno.test("vue and svelte: scripts are indexed on their own lines, and markup uses what it names", async () => {
  const graph = await graphOf({
    "price.ts": "export function format() {}\n",
    "UserCard.vue": "<template><p>é🍜</p></template>\n",
    "Page.vue": `<template>\n  <user-card @click="save" /> {{ format(1) }}\n</template>\n<script setup lang="ts">
import UserCard from "./UserCard.vue"
import { format } from "./price"
function save() { format() }
</script>\n<style>a { save: 1 }</style>`,
    "List.svelte":
      '<script>\nimport Page from "./Page.vue";\nfunction add() {}\n</script>\n<Page on:click={() => add()} />\n',
  });
  graph.has(
    "Page.vue::save call price.ts::format",
    "Page.vue call UserCard.vue",
    "Page.vue read Page.vue::save",
    "Page.vue call price.ts::format",
  );
  graph.has("List.svelte call Page.vue", "List.svelte call List.svelte::add");
  assert.equal(graph.symbols.get("Page.vue::save").line, 7);
});

Deno.test("typescript: objects of no named type, and type tests, lead to the right member", async () => {
  const graph = await graphOf({
    "a.ts": `class Pump { start() {} }
class Decoy { start() {} close() {} }
const api = { pumps: { stop() {} } };
function open() { function close() {} return { close, pump: new Pump() }; }
function returned() { const { close } = open(); close(); }
function props({ pump }: { pump: Pump }) { pump.start(); api.pumps.stop(); }
function tested(x: unknown) { if (x && x instanceof Pump) x.start(); }
function listen(options: { on: { ready?: (pump: Pump) => void } }) {}
function options() { listen({ on: { ready: (pump) => pump.start() } }); }
function mapped(ids: number[]) { ids.map(() => new Pump())[0].start(); }`,
  });
  assert.deepEqual(graph.targets("a.ts::returned"), ["a.ts::open", "a.ts::open::close"]);
  assert.deepEqual(graph.targets("a.ts::props"), ["a.ts::Pump::start", "a.ts::api::pumps::stop"]);
  graph.has("a.ts::options read a.ts::options::ready", "a.ts::options::ready call a.ts::Pump::start");
  assert.deepEqual(graph.targets("a.ts::tested"), ["a.ts::Pump::start"]);
  assert.deepEqual(graph.targets("a.ts::mapped"), ["a.ts::Pump", "a.ts::Pump::start"]);
});

Deno.test("typescript: utility types, records and objects that implement an interface", async () => {
  const graph = await graphOf({
    "a.ts": `interface Logger { warnOnce(): void }
class Hot { accept() {} }
interface Config extends Readonly<Omit<Base, "a"> & { logger: Logger; all: Record<string, Hot> }> {}
function create(): Logger { return { warnOnce() {} }; }
function use(config: Config) { config.logger.warnOnce(); config.all.client.accept(); }
function meta() { import.meta.hot.accept(); }`,
  });
  assert.deepEqual(graph.targets("a.ts::use"), ["a.ts::Hot::accept", "a.ts::Logger::warnOnce"]);
  assert.deepEqual(graph.targets("a.ts::meta"), []);
  graph.has("a.ts::create::warnOnce overrides a.ts::Logger::warnOnce");
});

Deno.test("javascript: a module that is one function or class is used where it is passed on or extended", async () => {
  const graph = await graphOf({
    "view.js": "module.exports = View;\nfunction View() {}\n",
    "app.js":
      'var View = require("./view");\nfunction setUp(app) { app.set("view", View); }\nclass Page extends View {}\n',
  });
  graph.has("app.js::setUp read view.js::View", "app.js::Page extends view.js::View");
});

Deno.test("javascript: functions assigned in chains and below other objects", async () => {
  const graph = await graphOf({
    "router.js": "var proto = module.exports = function () {};\nproto.set = proto.header = function () {};\n",
    "layer.js": `var Router = require("./router");
function Layer() { this.handle = Router; }
Layer.prototype.run = function () { this.handle(); Router(); Router.set(); };
app.response.message = function () {};`,
  });
  assert.deepEqual(graph.targets("layer.js::Layer::run"), [
    "layer.js::Layer::handle",
    "router.js::proto",
    "router.js::proto::set",
  ]);
  graph.has("router.js::proto::set call router.js::proto::header");
  assert.ok(graph.symbols.has("layer.js::response::message"));
});

Deno.test("typescript: a method of a variable that has a runner's name declares no test", async () => {
  const graph = await graphOf({
    "watch.ts": `export function watch(before, context) {
  before.items.find((item) => item);
  context.on("close", () => {});
}`,
    "watch.test.js": 'const { it } = require("node:test");\nbefore(() => {});\nit.only("closes", () => {});\n',
  });
  const tests = [...graph.symbols].filter(([, { kind }]) => kind === "test").map(([id]) => id);
  assert.deepEqual(tests, ["watch.test.js::before", "watch.test.js::closes"]);
});
