// The frameworks of PHP.

import type { FrameworkEntry } from "../entry.ts";

const languages = ["php"];
const LARAVEL = /^use Illuminate\\|"laravel\/(?:framework|lumen-framework)"/m;

export const PHP: readonly FrameworkEntry[] = [
  { id: "laravel-routes", languages, sign: LARAVEL, load: () => import("./laravel_routes.ts") },
  { id: "laravel-messages", languages, sign: LARAVEL, load: () => import("./laravel_messages.ts") },
  { id: "laravel-container", languages, sign: LARAVEL, load: () => import("./laravel_container.ts") },
  { id: "eloquent", languages, sign: LARAVEL, load: () => import("./eloquent.ts") },
  {
    id: "wordpress",
    languages,
    sign: /^[ \t]*(?:add_action|add_filter|add_shortcode|register_rest_route)\(/m,
    load: () => import("./wordpress.ts"),
  },
];
