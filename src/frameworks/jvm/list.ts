// The frameworks of Java and Kotlin.

import type { FrameworkEntry } from "../entry.ts";

const languages = ["java", "kotlin"];

export const JVM: readonly FrameworkEntry[] = [
  { id: "spring-web", languages, sign: /\borg\.springframework\.web\b/, load: () => import("./spring_web.ts") },
  { id: "spring", languages, sign: /\borg\.springframework\./, load: () => import("./spring.ts") },
  { id: "jax-rs", languages, sign: /\bja(?:vax|karta)\.ws\.rs\b/, load: () => import("./jax_rs.ts") },
];
