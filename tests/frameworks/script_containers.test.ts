import { assert } from "../support/assert.ts";
import { Project } from "../support/project.ts";
import { assertUpdatesEqualCold, wiringOf } from "./support.ts";

/** What a function calls by more than a name, each as `Scope.name`. */
async function callees(files, name) {
  using project = new Project(files);
  return await project.request(async (workspace) => {
    const index = await workspace.index();
    const from = Array.from({ length: index.symbolCount }, (_, at) => at).find((at) => index.symbol(at).name === name);
    return index.edgesFrom(from).filter(({ role, evidence }) => role === "call" && evidence !== "name")
      .map(({ to }) => index.symbol(to)).map(({ scope, name }) => scope ? `${scope}.${name}` : name).sort();
  });
}

const ANGULAR = {
  "a.ts": `import { inject, InjectionToken } from "@angular/core";
class Oven { heat() {} }
interface Clock { now(): number }
class WallClock implements Clock { now() { return 1; } }
const CLOCK = new InjectionToken<Clock>("clock");
@Component({ providers: [{ provide: CLOCK, useClass: WallClock }] })
class Kitchen {
  private oven = inject(Oven);
  private clock = inject(CLOCK);
  bake() { this.oven.heat(); this.clock.now(); }
  ngOnInit() {}
}`,
};

Deno.test("Angular: inject gives a class or a token's type, and a token leads to its provider", async () => {
  assert.deepEqual(await callees(ANGULAR, "bake"), ["Clock.now", "Oven.heat"]);
  const { edges, wired } = await wiringOf(ANGULAR);
  assert.deepEqual(edges, ["Kitchen.clock read WallClock"]);
  assert.ok(wired.includes("Kitchen.ngOnInit"));
});

Deno.test("Pinia: the actions of a store with options and of one with a setup function", async () => {
  const files = {
    "a.ts": `import { defineStore } from "pinia";
export const useLamp = defineStore("lamp", { actions: { flick() { this.dim(); }, dim() {} } });
export const useFan = defineStore("fan", () => { function flick() {} return { flick }; });`,
    "b.ts": `import { useFan, useLamp } from "./a";
function press() { useLamp().flick(); }
function pull() { const { flick } = useFan(); flick(); }`,
  };
  assert.deepEqual(await callees(files, "press"), ["useLamp", "useLamp.flick"]);
  assert.deepEqual(await callees(files, "pull"), ["useFan", "useFan.flick"]);
  assert.deepEqual(await callees(files, "flick"), ["useLamp.dim"]);
});

Deno.test("Redux Toolkit: an action runs the reducer of its name", async () => {
  const files = {
    "a.ts": `import { createSlice } from "@reduxjs/toolkit";
export const tally = createSlice({ name: "tally", reducers: { up(state) {}, down: (state) => {} } });
export const { up } = tally.actions;`,
    "b.ts": `import { tally, up } from "./a";
function click() { dispatch(up()); dispatch(tally.actions.down()); }`,
  };
  assert.deepEqual(await callees(files, "click"), ["tally.down", "tally.up", "up"]);
});

const NUXT = {
  "nuxt.config.ts": "export default defineNuxtConfig({});",
  "components/tide/Chart.vue": "<template><p /></template>",
  "components/tide/TideClock.vue": "<template><p /></template>",
  "components/Chart.vue": "<template><p /></template>",
  "composables/sea.ts": "export function useSea() {}",
  "composables/useMoon.ts": "export default function () {}",
  "lib/sun.ts": "export function useSun() {}",
  "app.vue": `<script setup>
function start() { useSea(); useMoon(); useSun(); }
</script>
<template><TideChart /><lazy-tide-clock /><!-- <Chart /> --></template>`,
};

Deno.test("Nuxt: components and composables need no import", async () => {
  assert.deepEqual((await wiringOf(NUXT)).edges, [
    "app.vue call components/tide/Chart.vue",
    "app.vue call components/tide/TideClock.vue",
  ]);
  assert.deepEqual(await callees(NUXT, "start"), ["default", "useSea"]);
  await assertUpdatesEqualCold(NUXT, [{ "utils/sun.ts": "export function useSun() {}" }]);
});
