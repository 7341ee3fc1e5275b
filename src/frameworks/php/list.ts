// The frameworks of PHP.

import type { FrameworkEntry } from "../entry.ts";

const languages = ["php"];
const LARAVEL = /^use Illuminate\\|"laravel\/(?:framework|lumen-framework)"/m;
const SYMFONY =
  /^use Symfony\\(?:Bundle\\Framework|Component\\(?:Routing\\A|Messenger|EventDispatcher))|"symfony\/framework-bundle"/m;

export const PHP: readonly FrameworkEntry[] = [
  { id: "laravel-routes", languages, sign: LARAVEL, load: () => import("./laravel_routes.ts") },
  { id: "laravel-messages", languages, sign: LARAVEL, load: () => import("./laravel_messages.ts") },
  { id: "laravel-container", languages, sign: LARAVEL, load: () => import("./laravel_container.ts") },
  { id: "eloquent", languages, sign: LARAVEL, load: () => import("./eloquent.ts") },
  { id: "symfony-routes", languages: ["php", "yaml"], sign: SYMFONY, load: () => import("./symfony_routes.ts") },
  { id: "symfony-messages", languages, sign: SYMFONY, load: () => import("./symfony_messages.ts") },
  {
    id: "wordpress",
    languages,
    sign: /^[ \t]*(?:add_action|add_filter|add_shortcode|register_rest_route)\(/m,
    load: () => import("./wordpress.ts"),
  },
];
