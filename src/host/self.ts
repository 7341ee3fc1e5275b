// Recipes and hooks must start this very ripwire, whether it is an executable, a bundle, a checkout or a package.

import { slashed } from "../base/path.ts";
import { failure } from "./failure.ts";
import { system } from "./system.ts";

/** How the running ripwire was started. */
export interface Self {
  /** The single executable, or Deno. */
  executable: string;
  /** What Deno runs, as a path or a specifier; undefined in the single executable. */
  entry?: string;
}

const windows = Deno.build.os === "windows";

function entryOf(url: URL): string {
  if (url.protocol === "file:") {
    const path = decodeURIComponent(url.pathname);
    return url.host ? `//${url.host}${path}` : slashed(windows ? path.slice(1) : path, windows);
  }
  const published = /^https:\/\/jsr\.io\/(@[^/]+\/[^/]+)\/([^/]+)\//.exec(url.href);
  return published ? `jsr:${published[1]}@${published[2]}/cli` : url.href;
}

/** Finds the running ripwire, so that another program can be told how to start it. */
export function self(): Self {
  try {
    const executable = slashed(Deno.execPath(), windows);
    if (Deno.build.standalone) return { executable };
    // From source, the main module may be a program that uses the library. A bundle is its own entry.
    const bundled = !import.meta.url.endsWith("/src/host/self.ts");
    // The self-extracting executable runs an unpacked copy, and says here which file the user started.
    const packed = bundled ? system.env("RIPWIRE_EXECUTABLE") : undefined;
    if (packed) return { executable: slashed(packed, windows) };
    return { executable, entry: entryOf(new URL(bundled ? Deno.mainModule : "../../cli.ts", import.meta.url)) };
  } catch (error) {
    throw failure("read", "the path of this program", error);
  }
}
