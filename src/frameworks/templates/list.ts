// What renders templates, and what extends their languages.

import type { FrameworkEntry } from "../entry.ts";
import { RENDERS } from "./sign.ts";

const CODE = ["python", "script", "php", "jvm", "go", "rust"];

export const TEMPLATES: readonly FrameworkEntry[] = [
  { id: "renderers", languages: CODE, sign: RENDERS, load: () => import("./renderers.ts") },
  { id: "template-extensions", languages: ["python", "script", "php", "go"], load: () => import("./extensions.ts") },
  { id: "angular-templates", languages: ["script"], sign: /@angular\/core/, load: () => import("./angular.ts") },
  {
    id: "rails-views",
    languages: ["ruby"],
    sign: /\bActionController\b|\bApplication(?:Controller|Mailer)\b|\bgem ["']rails|\berb\b/,
    load: () => import("./rails.ts"),
  },
  { id: "spring-views", languages: ["jvm"], sign: /@Controller\b|\bModelAndView\b/, load: () => import("./spring.ts") },
  {
    id: "aspnet-views",
    languages: ["csharp"],
    sign: /\b(?:Partial)?View\(|\bPageModel\b|\bComponentBase\b/,
    load: () => import("./aspnet.ts"),
  },
  { id: "templates", languages: [...CODE, "ruby", "csharp", "template"], load: () => import("./edges.ts") },
];
