// Files that are searched and read as manifests, and define nothing.

import type { Language } from "../language.ts";

export const language: Language = {};
