// Astro's pages, endpoints and middleware.

import type { Framework, Wiring } from "../framework.ts";
import * as files from "./file_routes.ts";

const placeIn = (folder: string, wiring: Wiring) => files.placeIn(folder, "astro.config", "astro", wiring);

function addRoutes(place: files.Place, wiring: Wiring): void {
  const { unit } = wiring;
  const segments = [...place.folders, place.stem];
  if (segments.some((segment) => segment.startsWith("_"))) return;
  const route = { router: `astro ${place.root}`, path: files.pathOfSegments(segments) };
  wiring.entry(files.exported(unit, ["getStaticPaths", "prerender"], wiring));
  if (unit.path.endsWith(".astro")) {
    return files.addFileRoute({ ...route, methods: ["get"], page: true, handlers: [unit.module] }, wiring);
  }
  files.addMethodExports(route, wiring);
  files.addFileRoute({ ...route, handlers: files.exported(unit, ["ALL"], wiring) }, wiring);
}

export const framework: Framework = {
  file(wiring) {
    const { unit } = wiring;
    const page = unit.path.includes("pages/") && placeIn("src/pages", wiring);
    if (page) return addRoutes(page, wiring);
    const around = /(?:^|\/)src\/middleware(?:\/index)?\.\w+$/.test(unit.path) && placeIn("src", wiring);
    if (around) wiring.middleware(`astro ${around.root}`, files.exported(unit, ["onRequest"], wiring));
  },
};
