// SvelteKit's pages, loaders, form actions, endpoints and hooks.

import { join } from "../../base/path.ts";
import type { Def } from "../../facts/unit.ts";
import type { Framework, Wiring } from "../framework.ts";
import * as files from "./file_routes.ts";

const placeIn = (folder: string, wiring: Wiring) => files.placeIn(folder, "svelte.config", "@sveltejs/kit", wiring);

/** The `load` functions of `+page` or `+layout` in a folder. */
function loaders(folder: string, stem: string, wiring: Wiring): Def[] {
  return [`${stem}.server`, stem].flatMap((name) =>
    files.exported(files.scriptAt(folder, name, wiring), ["load"], wiring)
  );
}

function addRoutes(place: files.Place, wiring: Wiring): void {
  const { unit, resolver: { project } } = wiring;
  const route = { router: `sveltekit ${place.root}`, path: files.pathOfSegments(place.folders) };
  const folders = files.foldersDown(place);
  wiring.entry(files.exported(unit, ["load", "entries"], wiring));
  if (place.stem === "+server") {
    files.addMethodExports(route, wiring);
    files.addFileRoute({ ...route, handlers: files.exported(unit, ["fallback"], wiring) }, wiring);
  } else if (place.stem === "+page.server") {
    const actions = files.exported(unit, ["actions"], wiring).flatMap((all) => files.functionsIn(all, wiring));
    // A query picks the action, so they share a path.
    for (const action of actions) files.addFileRoute({ ...route, methods: ["post"], handlers: [action] }, wiring);
  } else if (place.stem.startsWith("+page") && unit.path.endsWith(".svelte")) {
    // `+page@` leaves some of its layouts.
    const layouts = (place.stem === "+page" ? folders : folders.slice(0, 1)).flatMap((folder) => [
      ...loaders(folder, "+layout", wiring),
      ...files.defaultExport(project.unitAt(join(folder, "+layout.svelte")), wiring),
    ]);
    const middleware = [...layouts, ...loaders(folders.at(-1)!, "+page", wiring)];
    files.addFileRoute({ ...route, methods: ["get"], page: true, handlers: [unit.module], middleware }, wiring);
  }
}

export const framework: Framework = {
  file(wiring) {
    const { unit } = wiring;
    const route = unit.path.includes("/+") && placeIn("src/routes", wiring);
    if (route) return addRoutes(route, wiring);
    const hooks = /(?:^|\/)src\/hooks(?:\.\w+)+$/.test(unit.path) && placeIn("src", wiring);
    if (!hooks) return;
    wiring.middleware(`sveltekit ${hooks.root}`, files.exported(unit, ["handle"], wiring));
    wiring.entry(files.exported(unit, ["handleError", "handleFetch", "reroute", "init"], wiring));
  },
};
