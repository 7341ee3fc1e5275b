// The frameworks of Rust.

import type { FrameworkEntry } from "../entry.ts";

const languages = ["rust"];

export const RUST: readonly FrameworkEntry[] = [
  { id: "axum", languages, sign: /\baxum::/, load: () => import("./axum.ts") },
  { id: "actix", languages, sign: /\bactix_web::/, load: () => import("./actix.ts") },
];
