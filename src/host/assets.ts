// The files that ripwire itself is made of: WebAssembly modules, and the stamp that tells its builds apart.

import { hashContent } from "../base/hash.ts";
import { compareText } from "../base/order.ts";
import { messageOf, Refusal } from "../base/refusal.ts";
import { failure } from "./failure.ts";

/** The bundler defines it as the `programStamp` of the source that it bundled. */
declare const RIPWIRE_BUILD: string | undefined;

/** Whether this is the bundle, where every module lies in one folder beside the workers and `wasm/`. */
export const BUNDLED: boolean = typeof RIPWIRE_BUILD === "string";

/** Has Deno download an npm package, given as `name@version`, unless it holds it already. The bundle needs none. */
export async function fetchPackage(pinned: string): Promise<void> {
  if (BUNDLED) return;
  try {
    await import(`npm:${pinned}/package.json`, { with: { type: "json" } });
  } catch (error) {
    const [cause] = messageOf(error).split("\n");
    throw new Refusal(
      "unavailable",
      `cannot download ${pinned} (\`deno install\` gets all ahead): ${cause}`,
    );
  }
}

/** Compiles a WebAssembly file of an npm package, given as `name@version`. */
export function loadWasm(pinned: string, file: string): WebAssembly.Module {
  const url = new URL(import.meta.resolve(`${BUNDLED ? "./wasm/" : "npm:"}${pinned}/${file}`));
  let bytes: Uint8Array<ArrayBuffer>;
  try {
    bytes = Deno.readFileSync(url);
  } catch (error) {
    throw failure("read", `${file} of ${pinned}`, error);
  }
  return new WebAssembly.Module(bytes);
}

/** Runs `start` as if there were no Node: code that finds `process` loads node:fs, which doubles its start-up. */
export function withoutNode<T>(start: () => T): T {
  const process = Object.getOwnPropertyDescriptor(globalThis, "process");
  Reflect.deleteProperty(globalThis, "process");
  try {
    return start();
  } finally {
    if (process) Object.defineProperty(globalThis, "process", process);
  }
}

/** The folders of `src/` whose code decides what the cache holds. */
const DERIVING_LAYERS = [
  "base",
  "facts",
  "languages",
  "frameworks",
  "ingest",
  "store",
  "graph",
  "workspace",
  "history",
  "impact",
  "rank",
  "memory",
  "quality",
];
const DERIVING_CODE = ["../../grammars/", ...DERIVING_LAYERS.map((name) => `../${name}/`)];

function hashFolder(folder: URL): number[] {
  return [...Deno.readDirSync(folder)].sort((a, b) => compareText(a.name, b.name)).flatMap(({ name, isDirectory }) =>
    isDirectory ? hashFolder(new URL(`${name}/`, folder)) : hashContent(Deno.readFileSync(new URL(name, folder)))
  );
}

function hashSource(): string {
  const hashes = Float64Array.from(DERIVING_CODE.flatMap((path) => hashFolder(new URL(path, import.meta.url))));
  return hashContent(new Uint8Array(hashes.buffer)).toString(16);
}

let stamp: string | undefined;

/** Changes whenever the code that fills the cache does, so that no version number can be forgotten. */
export function programStamp(): string {
  if (typeof RIPWIRE_BUILD === "string") return RIPWIRE_BUILD;
  // A registry's address holds the version.
  if (!import.meta.url.startsWith("file:")) return import.meta.url;
  try {
    return stamp ??= hashSource();
  } catch (error) {
    throw failure("read", "ripwire's own source", error);
  }
}
