import { assert } from "../support/assert.ts";
import { assertUpdatesEqualCold, wiringOf } from "./support.ts";

const SERVER = {
  "server.js": `import express from "express";
const app = express();
function list(req) {}
function make(req) {}
function change(req) {}
function drop(req) {}
app.get("/api/kites", list);
app.post("/api/kites", make);
app.post("/api/kites/:id", change);
app.delete("/api/kites/:id", drop);`,
};

async function requests(client) {
  const { edges } = await wiringOf({ ...SERVER, "client.ts": client });
  return edges.filter((edge) => edge.includes(" call "));
}

Deno.test("requests: libraries' clients and generated ones", async () => {
  assert.deepEqual(
    await requests(`const api = axios.create({ baseURL: "/api" });
function a() { api.get("kites"); }
class B { b() { this.http.post<Kite>("api/kites", {}); } }
function c() { $.ajax({ url: "/api/kites/" + id, type: "DELETE" }); }
function d() { (options.client ?? client).post({ url: "/api/kites/{id}", ...options }); }
function e() { __request(OpenAPI, { method: "GET", url: "/api/kites" }); }
function f() { client.DELETE("/api/kites/{id}"); }
function g() { window.$http.get("/api/kites"); }`),
    ["B.b call make", "a call list", "c call drop", "d call change", "e call list", "f call drop", "g call list"],
  );
});

Deno.test("requests: maps, mocks and other sites make none", async () => {
  assert.deepEqual(
    await requests(`function a() { cache.get("/api/kites"); new Map().get("/api/kites"); }
function b() { nock("http://localhost").get("/api/kites"); }
function remote(path) { return fetch("https://kites.dev" + path); }
function c() { remote("/api/kites"); }
function d() { console.log("/api/kites"); }`),
    [],
  );
});

const WRAPPERS = `function server(path, options) { return fetch("/api" + path, options); }
export function save(path) { return server(path, { method: "POST" }); }`;

Deno.test("requests: a project's wrappers give the base and the method, whatever they are called", async () => {
  assert.deepEqual(
    await requests(`${WRAPPERS}
function a() { server("/kites"); }
function b(id) { server(\`/kites/\${id}\`, { method: "DELETE" }); }
function c(id) { save(id ? \`/kites/\${id}\` : "/kites"); }`),
    ["a call list", "b call drop", "c call change", "c call make"],
  );
});

Deno.test("requests: an update equals a cold index when a wrapper changes", async () => {
  const page = `import { save } from "./client";\nexport function a() { save("/kites"); }`;
  await assertUpdatesEqualCold({ ...SERVER, "client.ts": WRAPPERS, "page.ts": page }, [
    { "client.ts": WRAPPERS.replace("POST", "GET") },
    { "client.ts": WRAPPERS.replace('"/api"', '"/other"') },
  ]);
});
