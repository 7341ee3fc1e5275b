import { assert } from "../support/assert.ts";
import { wiringOf } from "./support.ts";

Deno.test("emitters: an event reaches the listeners of its own emitter", async () => {
  const { edges, possible } = await wiringOf({
    "a.ts": `import { EventEmitter } from "node:events";
const bus = new EventEmitter();
const other = new EventEmitter();
enum Events { Ring = "ring" }
function heard() {}
function elsewhere() {}
function sunk() {}
function landed() {}
bus.on("ring", heard);
other.on("ring", elsewhere);
function ring() { bus.emit(Events.Ring); }
function unsure(emitter) { emitter.emit("ring"); }
class Craft extends EventEmitter { start() { this.emit("start"); } }
class Boat extends Craft { stop() { this.emit("stop"); } }
class Plane extends Craft {}
new Boat().on("stop", sunk);
new Plane().on("stop", landed);
function watch(plane: Plane) { plane.once("start", () => {}); }`,
  });
  assert.deepEqual(edges, ["Boat.stop call sunk", "Craft.start call watch", "ring call heard"]);
  assert.deepEqual(possible, ["unsure elsewhere", "unsure heard"]);
});

Deno.test("NestJS: events, schedules and Bull's processors", async () => {
  const { edges, possible, wired } = await wiringOf({
    "a.ts": `import { Injectable } from "@nestjs/common";
import { EventEmitter2 } from "@nestjs/event-emitter";
import { Processor } from "@nestjs/bull";
const MAIL = "mail";
class Paid { static getName() { return "order.paid"; } }
class Orders {
  constructor(private events: EventEmitter2, @InjectQueue(MAIL) private mail, @InjectQueue("pdf") private pdf) {}
  pay() { this.events.emit(Paid.getName(), new Paid()); }
  greet() { this.mail.add("welcome", {}); }
  print() { this.pdf.add("welcome", {}); }
  addJob({ name, data }) { this.mail.add(name, data); }
  part() { this.addJob({ name: "farewell", data: {} }); }
  @OnEvent(Paid.getName()) ship() {}
  @Cron("0 * * * *") sweep() {}
}
@Processor(MAIL) class Mail {
  @Process("welcome") welcome() {}
  @Process({ name: "farewell" }) farewell() {}
}
@Processor("pdf") class Pdf extends WorkerHost { process() {} }`,
  });
  assert.deepEqual(edges, [
    "Orders.greet call Mail.welcome",
    "Orders.part call Mail.farewell",
    "Orders.pay call Orders.ship",
    "Orders.print call Pdf.process",
  ]);
  assert.deepEqual(possible, ["Orders.addJob Mail.farewell", "Orders.addJob Mail.welcome"]);
  assert.ok(wired.includes("Orders.sweep"));
});

Deno.test("BullMQ: a job reaches the worker of its queue", async () => {
  const { edges } = await wiringOf({
    "queue.ts": `import { Queue } from "bullmq";\nexport const paint = new Queue("paint");`,
    "send.ts": `import { paint } from "./queue";\nfunction order() { paint.add("door", {}); new Set().add("door"); }`,
    "work.ts": `import { Worker } from "bullmq";
new Worker("paint", async (job) => {});
new Worker("sand", async (job) => {});`,
  });
  assert.deepEqual(edges, ["order call process paint"]);
});

Deno.test("Electron: messages go between the processes, in the right direction", async () => {
  const { edges } = await wiringOf({
    "main.js": `const { ipcMain } = require("electron");
ipcMain.handle("open", async () => {});
function onMainTick() {}
ipcMain.on("tick", onMainTick);
function push(win) { win.webContents.send("tick"); }`,
    "preload.js": `const { ipcRenderer } = require("electron");
function open() { return ipcRenderer.invoke("open"); }
function onWindowTick() {}
ipcRenderer.on("tick", onWindowTick);
function tick() { ipcRenderer.send("tick"); }`,
  });
  assert.deepEqual(edges, ["open call handle open", "push call onWindowTick", "tick call onMainTick"]);
});

Deno.test("Tauri: commands and events cross between the languages", async () => {
  const { edges } = await wiringOf({
    "src-tauri/src/main.rs": `#[tauri::command(async)]
fn weigh(app: AppHandle) { app.emit("weighed", 1); }
fn tare() {}`,
    "src/a.ts": `import { invoke } from "@tauri-apps/api/core";
import { listen } from "@tauri-apps/api/event";
function show() {}
function start() { listen("weighed", show); invoke<number>("weigh"); invoke("tare"); }`,
  });
  assert.deepEqual(edges, ["start call weigh", "weigh call show"]);
});
