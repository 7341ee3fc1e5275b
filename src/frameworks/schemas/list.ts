// What joins code to its schemas. Each is active only where a schema is defined.

import type { FrameworkEntry } from "../entry.ts";

const languages = ["python", "script", "ruby", "php", "jvm", "csharp", "go", "rust", "schema"];

export const SCHEMAS: readonly FrameworkEntry[] = [
  { id: "sql", languages, sign: /\b(?:CREATE|create)\s+(?:TABLE|table|VIEW|view)\s/, load: () => import("./sql.ts") },
  { id: "prisma-schema", languages: ["script", "prisma"], sign: /^model \w+ \{/m, load: () => import("./prisma.ts") },
  {
    id: "grpc",
    languages,
    sign: /^(?:syntax|edition) ?= ?"(?:proto|20)|^service \w+ ?\{/m,
    load: () => import("./grpc.ts"),
  },
  {
    id: "graphql",
    languages,
    sign: /\btype (?:Query|Mutation)\s*\{|^type \w+ \{/m,
    load: () => import("./graphql.ts"),
  },
  { id: "mybatis", languages: ["jvm", "mybatis"], sign: /<mapper\s+namespace=/, load: () => import("./mybatis.ts") },
  { id: "schemas", languages, load: () => import("./uses.ts") },
];
