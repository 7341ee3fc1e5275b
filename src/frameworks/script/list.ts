// The frameworks of JavaScript and TypeScript.

import type { FrameworkEntry } from "../entry.ts";

const languages = ["script"];

/** An import of one of the packages, or a line of a manifest that gives it a version. */
function uses(packages: string): RegExp {
  const imported = `(?:from |require\\(|import\\()["'](?:npm:|node:)?(?:${packages})["'/@]`;
  return new RegExp(`${imported}|"(?:${packages})": *"(?:[~^>]?=?\\d|latest|catalog:)`);
}

export const SCRIPT: readonly FrameworkEntry[] = [
  {
    id: "script-routers",
    languages,
    sign: uses("express|fastify|hono|@koa/router|koa-router"),
    load: () => import("./routers.ts"),
  },
  { id: "fastify", languages, sign: uses("fastify"), load: () => import("./fastify.ts") },
  { id: "nest", languages, sign: uses("@nestjs/common"), load: () => import("./nest.ts") },
  {
    id: "injectors",
    languages,
    sign: uses("@angular/core|@nestjs/common"),
    load: () => import("./injectors.ts"),
  },
  { id: "next", languages, sign: uses("next"), load: () => import("./next.ts") },
  { id: "nuxt", languages, sign: /"nuxt": *"|\bdefineNuxtConfig\(/, load: () => import("./nuxt.ts") },
  { id: "astro", languages, sign: uses("astro"), load: () => import("./astro.ts") },
  { id: "sveltekit", languages, sign: uses("@sveltejs/kit"), load: () => import("./sveltekit.ts") },
  { id: "stores", languages, sign: uses("pinia|@reduxjs/toolkit"), load: () => import("./stores.ts") },
  {
    id: "emitters",
    languages,
    sign: uses("events|eventemitter[23]|mitt|@nestjs/event-emitter"),
    load: () => import("./emitters.ts"),
  },
  { id: "bull", languages, sign: uses("bull|bullmq|@nestjs/bull(?:mq)?"), load: () => import("./bull.ts") },
  { id: "electron", languages, sign: uses("electron"), load: () => import("./electron.ts") },
  { id: "tauri", languages: ["script", "rust"], sign: uses("@tauri-apps/api"), load: () => import("./tauri.ts") },
];
