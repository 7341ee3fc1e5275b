// What joins code to its schemas.

import type { FrameworkEntry } from "../entry.ts";

export const SCHEMAS: readonly FrameworkEntry[] = [];
