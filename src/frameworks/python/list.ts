// The frameworks of Python.

import type { FrameworkEntry } from "../entry.ts";

const languages = ["python"];

function imports(names: string): RegExp {
  return new RegExp(`^[ \\t]*(?:from|import) (?:${names})\\b`, "m");
}

export const PYTHON: readonly FrameworkEntry[] = [
  {
    id: "django",
    languages,
    sign: /^[ \t]*(?:from|import) django\b|DJANGO_SETTINGS_MODULE/m,
    load: () => import("./django.ts"),
  },
  { id: "django-models", languages, sign: imports("django"), load: () => import("./django_models.ts") },
  { id: "flask", languages, sign: imports("flask|quart"), load: () => import("./flask.ts") },
  { id: "fastapi", languages, sign: imports("fastapi"), load: () => import("./fastapi.ts") },
];
