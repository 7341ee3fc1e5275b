// What is the same in every language.

import type { FrameworkEntry } from "../entry.ts";

export const WEB: readonly FrameworkEntry[] = [
  {
    id: "http-clients",
    languages: ["script", "python", "ruby", "php", "jvm", "csharp", "go", "rust"],
    load: () => import("./clients.ts"),
  },
];
