// What joins code to its templates.

import type { FrameworkEntry } from "../entry.ts";

export const TEMPLATES: readonly FrameworkEntry[] = [];
