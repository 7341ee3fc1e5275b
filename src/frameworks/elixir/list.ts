// The frameworks of Elixir.

import type { FrameworkEntry } from "../entry.ts";

export const ELIXIR: readonly FrameworkEntry[] = [
  {
    id: "phoenix",
    languages: ["elixir"],
    sign: /\buse (?:Phoenix|Plug)\.|\{:phoenix,/,
    load: () => import("./phoenix.ts"),
  },
];
