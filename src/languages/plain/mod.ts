// Files that are searched and read as manifests, and define nothing.

import type { Language } from "../kit/language.ts";

export const language: Language = {};
