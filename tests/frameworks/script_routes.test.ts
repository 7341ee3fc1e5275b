import { assert } from "../support/assert.ts";
import { assertUpdatesEqualCold, wiringOf } from "./support.ts";

const EXPRESS = {
  "app.js": `const express = require("express");
const { signedIn, report } = require("./guards");
const app = express();
app.get("/open", (req, res) => res.send(app.get("title")));
app.use(signedIn);
app.use("/v1", require("./routes"));
app.get(["/a", "/b{/*rest}"], wrap(async (req, res) => {}));
app.all(/^\\/old\\/(\\d+)$/, function legacy(req, res) {});
app.use(report);
function wrap(handler) { return handler; }
module.exports = app;
`,
  "guards.js": `exports.signedIn = (req, res, next) => next();
exports.report = (error, req, res, next) => next();
exports.may = (right) => (req, res, next) => next();
`,
  "routes.js": `const router = require("express").Router();
const table = [{ path: "/boats", route: require("./boats") }];
table.forEach((row) => { router.use(row.path, row.route); });
module.exports = router;
`,
  "boats.js": `const { Router } = require("express");
const { may } = require("./guards");
const router = Router();
function show(req, res) {}
router.route("/:id").get(show).delete(may("sink"), (req, res) => {});
module.exports = router;
`,
};

Deno.test("Express: mounts, tables of mounts, chains, patterns and inline handlers", async () => {
  const { routes, edges } = await wiringOf(EXPRESS);
  assert.deepEqual(routes.map((route) => route.split(" ", 2).join(" ")), [
    "GET /a",
    "GET /b/{*rest}",
    "* /old/{_:int}",
    "GET /open",
    "DELETE /v1/boats/{id}",
    "GET /v1/boats/{id}",
  ]);
  assert.ok(routes.includes("DELETE /v1/boats/{id} DELETE /:id"));
  assert.ok(routes.includes("GET /a GET /a"));
  const from = (name) => edges.filter((edge) => edge.startsWith(`${name} call`));
  assert.deepEqual(from("GET /open"), ["GET /open call report"]);
  assert.deepEqual(from("show"), ["show call report", "show call signedIn"]);
  assert.ok(edges.includes("DELETE /:id call may"));
});

Deno.test("Express: routes that a loop adds from a map or a table", async () => {
  const { routes } = await wiringOf({
    "app.js": `import express from "express";
const app = express();
function file(req) {}
function up(req) {}
function down(req) {}
const files = new Map([["/a.js", "lib/a.js"], ["/b.js", "lib/b.js"]]);
for (const [url, source] of files) app.get(url, file);
[{ path: "/up", run: up }, { path: "/down", run: down }].forEach(({ path, run: handler }) => app.post(path, handler));
for (const [path, handler] of Object.entries({ "/u": up })) app.put(path, handler);`,
  });
  assert.deepEqual(routes, ["GET /a.js file", "GET /b.js file", "POST /down down", "PUT /u up", "POST /up up"]);
});

Deno.test("Express: a client's call with a callback is no route", async () => {
  const { routes, edges } = await wiringOf({
    ...EXPRESS,
    "web/page.js": `function load() { $.get("/v1/boats/7", function (data) {}); }
function drop(payload) { api.delete("/v1/boats/7", payload); }`,
  });
  assert.equal(routes.length, 6);
  assert.ok(edges.includes("load call show") && edges.includes("drop call DELETE /:id"));
});

Deno.test("Hono: base paths, sub-applications and chains; a test's closures get no symbol", async () => {
  const { routes, edges } = await wiringOf({
    "books.ts": `import { Hono } from "hono";
export const books = new Hono().get("/", (c) => c.text("")).post("/:id", (c) => c.text(""));`,
    "app.ts": `import { Hono } from "hono";
import { books } from "./books";
function purge(c) {}
export const app = new Hono().basePath("/api");
app.route("/books", books);
app.on(["PURGE"], "/cache", purge);`,
    "app.test.ts": `import { Hono } from "hono";
import { app } from "./app";
const own = new Hono();
own.get("/own", (c) => c.text(""));
test("posts", () => app.request("/api/books/3", { method: "POST" }));`,
  });
  assert.deepEqual(routes, [
    "GET /api/books/ books.GET /",
    "POST /api/books/{id} books.POST /:id",
    "PURGE /api/cache purge",
    "GET /own",
  ]);
  assert.ok(edges.includes("posts call books.POST /:id"));
});

Deno.test("Fastify: plugins, prefixes, hooks, route objects and autoloaded folders", async () => {
  const { routes, edges } = await wiringOf({
    "src/app.ts": `import Fastify from "fastify";
import load from "@fastify/autoload";
import { admin } from "./admin";
const app = Fastify();
app.register(admin, { prefix: "/admin" });
app.register(load, { dir: join(__dirname, "routes"), options: { prefix: "/v2" } });`,
    "src/admin.ts": `function check(request) {}
function audit(request) {}
function wipe(request) {}
export async function admin(fastify) {
  fastify.addHook("onRequest", check);
  fastify.route({ method: "DELETE", url: "/all", preHandler: [audit], handler: wipe });
}`,
    "src/routes/ships/_id/index.ts": `function crew(request) {}
export default async function ships(fastify) { fastify.get("/crew", { schema: {} }, crew); }`,
    "src/app.test.ts": `test("crew", () => app.inject({ method: "GET", url: "/v2/ships/1/crew" }));`,
  });
  assert.deepEqual(routes, ["DELETE /admin/all wipe", "GET /v2/ships/{id}/crew crew"]);
  assert.deepEqual(edges.filter((edge) => edge.includes(" call ")), [
    "crew call crew",
    "wipe call audit",
    "wipe call check",
  ]);
});

const nestMain = (setup) =>
  `import { NestFactory } from "@nestjs/core";
async function start() { const app = await NestFactory.create(Root); ${setup} }`;
const NEST = {
  "src/main.ts": nestMain(
    `app.setGlobalPrefix("api", { exclude: ["health", { path: "cats", method: RequestMethod.POST }] });
    app.enableVersioning({ type: VersioningType.URI, defaultVersion: "1" });`,
  ),
  "src/guards.ts": `import { applyDecorators, UseGuards } from "@nestjs/common";
import { Strategy } from "passport-jwt";
export class Owner { canActivate() {} }
export class Timing { intercept() {} }
export class Log { use() {} }
export class Jwt extends PassportStrategy(Strategy) { validate() {} }
export function Owned() { return applyDecorators(UseGuards(Owner)); }`,
  "src/cats.ts": `import { Controller, Get } from "@nestjs/common";
import { Log, Owned, Timing } from "./guards";
@Controller("cats")
export class Cats {
  @Get(":id") @Owned() one() {}
  @Post() @UseGuards(AuthGuard("jwt")) add() {}
  @Get() @Version("2") all() {}
}
@Controller({ path: "health", version: VERSION_NEUTRAL })
export class Health { @Get() check() {} }
@Module({ providers: [{ provide: APP_INTERCEPTOR, useClass: Timing }] })
export class Root { configure(consumer) { consumer.apply(Log).forRoutes(Health); } }`,
};

Deno.test("NestJS: the global prefix and its exclusions, versions, guards and middleware", async () => {
  const { routes, edges } = await wiringOf(NEST);
  assert.deepEqual(routes, [
    "GET /api/v1/cats/{id} Cats.one",
    "GET /api/v2/cats Cats.all",
    "GET /health Health.check",
    "POST /v1/cats Cats.add",
  ]);
  assert.equal(edges.filter((edge) => edge.endsWith("Timing.intercept")).length, 4);
  assert.deepEqual(edges.filter((edge) => !edge.endsWith("Timing.intercept")), [
    "Cats.add call Jwt.validate",
    "Cats.one call Owner.canActivate",
    "Health.check call Log.use",
  ]);
});

Deno.test("NestJS: RouterModule puts a path before the controllers of a module", async () => {
  const files = {
    "pets.ts": `import { Controller } from "@nestjs/common";
@Controller("pets") export class Pets { @Get() all() {} }
@Controller("vets") export class Vets { @Get() all() {} }`,
    "modules.ts": `import { Pets, Vets } from "./pets";
@Module({ controllers: [Pets] }) export class Inner {}
@Module({ controllers: [Vets] }) export class Outer {}`,
    "root.ts": `import { Inner, Outer } from "./modules";
const routes = [{ path: "admin", module: Outer, children: [{ path: "zoo", module: Inner }] }];
@Module({ imports: [RouterModule.register(routes)] }) class Root {}`,
  };
  assert.deepEqual((await wiringOf(files)).routes, ["GET /admin/vets Vets.all", "GET /admin/zoo/pets Pets.all"]);
  await assertUpdatesEqualCold(files, [
    { "root.ts": files["root.ts"].replace("zoo", "farm") },
    { "modules.ts": files["modules.ts"].replace("[Pets]", "[]") },
  ]);
});

Deno.test("an update equals a cold index when a set-up, a table or a decorator changes", async () => {
  await assertUpdatesEqualCold(NEST, [
    { "src/main.ts": nestMain(`app.setGlobalPrefix("rest");`) },
    { "src/main.ts": nestMain("") },
    { "src/setup.ts": `export function setUp(app) { app.setGlobalPrefix("late"); }` },
    { "src/guards.ts": NEST["src/guards.ts"].replace("UseGuards(Owner)", "UseGuards(Log)") },
  ]);
  await assertUpdatesEqualCold(EXPRESS, [{ "routes.js": EXPRESS["routes.js"].replace('"/boats"', '"/ships"') }]);
});

Deno.test("Next.js: both folders, groups, layouts and middleware", async () => {
  const { routes, edges } = await wiringOf({
    "web/package.json": `{ "dependencies": { "next": "15.0.0" } }`,
    "web/next.config.js": "",
    "web/src/middleware.ts": `export function middleware() {}\nexport const config = { matcher: ["/api/:path*"] };`,
    "web/src/app/layout.tsx": "export default function Frame() {}",
    "web/src/app/(shop)/maps/[id]/page.tsx": "export default function MapPage() {}",
    "web/src/app/_parts/page.tsx": "export default function Hidden() {}",
    "web/src/app/api/maps/[id]/route.ts": "export async function GET() {}\nexport const DELETE = async () => {};",
    "web/src/pages/docs/[...rest].tsx": "export default function Docs() {}\nexport function getStaticProps() {}",
    "web/src/pages/api/ping/index.ts": "export default function ping() {}",
    "web/src/load.ts": "export function load(id) { const { get } = useApi(); get(`/maps/${id}`); }",
    "tool/app/page.tsx": "export default function Other() {}",
  });
  assert.deepEqual(routes, [
    "DELETE /api/maps/{id} DELETE",
    "GET /api/maps/{id} GET",
    "* /api/ping ping",
    "GET /docs/{*rest} Docs",
    "GET /maps/{id} MapPage",
  ]);
  assert.deepEqual(edges, [
    "DELETE call middleware",
    "Docs call getStaticProps",
    "GET call middleware",
    "MapPage call Frame",
    "load call GET",
    "ping call middleware",
  ]);
});

Deno.test("Nuxt and SvelteKit: pages, server routes, loaders and actions", async () => {
  const { routes, edges } = await wiringOf({
    "n/nuxt.config.ts": "export default defineNuxtConfig({});",
    "n/app/pages/tides/[port].vue": "<template><p /></template>",
    "n/server/api/tides/[port].get.ts": "export default defineEventHandler(() => 1);",
    "s/package.json": `{ "devDependencies": { "@sveltejs/kit": "^2.0.0" } }`,
    "s/src/routes/(site)/[[lang]]/log/+page.svelte": "<p></p>",
    "s/src/routes/(site)/[[lang]]/log/+page.server.ts":
      "export function load() {}\nexport const actions = { sign: async () => {} };",
    "s/src/routes/feed/+server.ts": "export function PUT() {}",
  });
  assert.deepEqual(routes, [
    "GET /api/tides/{port} n/server/api/tides/[port].get.ts",
    "PUT /feed PUT",
    "GET /tides/{port} n/app/pages/tides/[port].vue",
    "GET /{lang?}/log s/src/routes/(site)/[[lang]]/log/+page.svelte",
    "POST /{lang?}/log actions.sign",
  ]);
  assert.deepEqual(edges, ["s/src/routes/(site)/[[lang]]/log/+page.svelte call load"]);
});
