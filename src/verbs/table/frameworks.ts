import type * as results from "../results.ts";
import type { Loaded, Verb } from "../verb.ts";

export const frameworks = {
  routes: {
    group: "orient",
    summary: "The application's HTTP routes, with their handlers",
    details:
      `n and p are the handler; a route with no n has one outside the repository, and p is then its declaration. \
method="*" takes any. path has every prefix applied; {id} is a parameter, {*rest} any number of segments and {?} a part \
that is known only at run time. clients and tests count the definitions that request it. Routes that only tests declare \
are left out, and counted in in_tests. A method and a path, such as "GET /items/7", is a selector wherever a symbol is.`,
    flag: "routes",
    subject: "filter",
    mcp: ["routes"],
    batchable: true,
    params: {
      filter: { type: "string", value: "SUBSTR", summary: "Part of a method and path, a route's name or a handler" },
    },
    paged: { key: "routes", rows: 200 },
    load: (): Loaded<results.RoutesResult> => import("../orient/routes.ts"),
  },
} as const satisfies Record<string, Verb>;
