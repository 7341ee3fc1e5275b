// The routes of Next.js, in both its `app` and its `pages` folder.

import type { Framework, Wiring } from "../framework.ts";
import * as files from "./file_routes.ts";

/** The exports that Next.js runs to make a page. */
const DATA = [
  "generateMetadata",
  "generateViewport",
  "generateStaticParams",
  "getServerSideProps",
  "getStaticProps",
  "getStaticPaths",
];
/** The files of `app` whose default export Next.js runs, beside pages. */
const SPECIAL =
  /^(?:layout|template|loading|(?:global-)?(?:error|not-found)|default|sitemap|robots|manifest|(?:apple-)?icon|\w+-image)$/;

const placeIn = (folder: string, wiring: Wiring) => files.placeIn(folder, "next.config", "next", wiring);

function addPage(place: files.Place, path: string, around: readonly string[], wiring: Wiring): void {
  const wrappers = files.foldersDown(place).flatMap((folder) =>
    around.flatMap((stem) => files.defaultExport(files.scriptAt(folder, stem, wiring), wiring))
  );
  files.addFileRoute({
    router: `next ${place.root}`,
    methods: ["get"],
    path,
    page: true,
    handlers: files.defaultExport(wiring.unit, wiring),
    middleware: [...wrappers, ...files.exported(wiring.unit, DATA, wiring)],
  }, wiring);
}

function addApp(place: files.Place, wiring: Wiring): void {
  const { unit } = wiring;
  if (place.folders.some((folder) => folder.startsWith("_"))) return;
  const path = files.pathOfSegments(place.folders);
  // A page in a slot, or one that intercepts another route, has no URL of its own.
  const inner = place.folders.some((folder) => /^(?:@|\(\.+\))/.test(folder));
  if (place.stem === "route") files.addMethodExports({ router: `next ${place.root}`, path }, wiring);
  else if (place.stem === "page" && !inner) addPage(place, path, ["layout", "template"], wiring);
  else if (place.stem === "page" || SPECIAL.test(place.stem)) {
    wiring.entry([...files.defaultExport(unit, wiring), ...files.exported(unit, DATA, wiring)]);
  }
}

function addPages(place: files.Place, wiring: Wiring): void {
  const path = files.pathOfSegments([...place.folders, place.stem]);
  const handlers = files.defaultExport(wiring.unit, wiring);
  if (/^\/_(?:app|document|error)$/.test(path)) wiring.entry(handlers);
  else if (place.folders[0] === "api") files.addFileRoute({ router: `next ${place.root}`, path, handlers }, wiring);
  else addPage(place, path, ["_app"], wiring);
}

/** `middleware.ts` runs for every route, or for those that its matcher names. A matcher's pattern is not read. */
function addMiddleware(wiring: Wiring): void {
  const { unit } = wiring;
  const root = /^(?:(.*?)\/)??(?:src\/)?(?:middleware|proxy)\.[jt]s$/.exec(unit.path);
  if (!root || !files.scriptAt(root[1] ?? "", "next.config", wiring)) return;
  const hooks = [...files.exported(unit, ["middleware", "proxy"], wiring), ...files.defaultExport(unit, wiring)];
  wiring.entry(hooks);
  const [config] = files.exported(unit, ["config"], wiring);
  const matchers = config ? wiring.values(config)[0]?.entry("matcher").items.map(({ text }) => text) ?? [] : [""];
  for (const below of matchers) {
    if (below !== undefined && /^$|\/:\w+\*$/.test(below)) wiring.middleware(`next ${root[1] ?? ""}`, hooks, below);
  }
}

export const framework: Framework = {
  file(wiring) {
    const app = placeIn("(?:src/)?app", wiring);
    const pages = placeIn("(?:src/)?pages", wiring);
    if (app) addApp(app, wiring);
    else if (pages) addPages(pages, wiring);
    else addMiddleware(wiring);
  },
};
