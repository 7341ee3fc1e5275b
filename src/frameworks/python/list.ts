// The frameworks of Python.

import type { FrameworkEntry } from "../entry.ts";

const languages = ["python"];

function imports(names: string): RegExp {
  return new RegExp(`^[ \\t]*(?:from|import) (?:${names})\\b`, "m");
}

const django = /^[ \t]*(?:from|import) django\b|DJANGO_SETTINGS_MODULE/m;

export const PYTHON: readonly FrameworkEntry[] = [
  { id: "django", languages, sign: django, load: () => import("./django.ts") },
  { id: "django-urls", languages, sign: imports("django"), load: () => import("./django_urls.ts") },
  { id: "django-models", languages, sign: imports("django"), load: () => import("./django_models.ts") },
  { id: "rest-framework", languages, sign: imports("rest_framework"), load: () => import("./rest_framework.ts") },
  { id: "flask", languages, sign: imports("flask|quart|apiflask"), load: () => import("./flask.ts") },
  { id: "fastapi", languages, sign: imports("fastapi|starlette"), load: () => import("./fastapi.ts") },
  {
    id: "sqlalchemy",
    languages,
    sign: imports("(?:flask_)?sqlalchemy|sqlmodel"),
    load: () => import("./sqlalchemy.ts"),
  },
  { id: "python-signals", languages, sign: imports("django|blinker|flask"), load: () => import("./signals.ts") },
  {
    id: "python-jobs",
    languages,
    sign: imports("celery|(?:django_)?rq|dramatiq|django[._]tasks"),
    load: () => import("./jobs.ts"),
  },
];
