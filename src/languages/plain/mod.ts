// Files that are searched and read as manifests, and define nothing.

import type { Language } from "../language.ts";

export const language: Language = {
  dialect: (text) => /^\s*</.test(text) && /<mapper\s+namespace=/.test(text.slice(0, 4000)) ? "mybatis" : undefined,
};
