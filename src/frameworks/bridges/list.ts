// The bindings by which one language calls another.

import type { FrameworkEntry } from "../entry.ts";

const PYO3 = /\bpyo3::|#\[py(?:module|function|methods)\b/;
const PYBIND = /\b(?:pybind11|nanobind)[/:]|\b(?:PYBIND11|NB)_MODULE\b/;

export const BRIDGES: readonly FrameworkEntry[] = [
  { id: "swift", languages: ["swift", "c"], needsAll: true, load: () => import("./swift.ts") },
  { id: "cgo", languages: ["go", "c"], sign: /^(?:import )?\s*"C"\r?$/m, load: () => import("./cgo.ts") },
  { id: "pyo3", languages: ["rust", "python"], sign: PYO3, load: () => import("./pyo3.ts") },
  { id: "pybind11", languages: ["cpp", "cuda", "python"], sign: PYBIND, load: () => import("./pybind11.ts") },
];
