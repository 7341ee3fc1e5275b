// Python, with pytest's fixtures as calls.

import type { Language } from "../language.ts";
import { bindings } from "./bindings.ts";
import { bindParameters, defineClass, defineFunction, describeModule } from "./definitions.ts";
import { rules } from "./rules.ts";
import { syntax } from "./syntax.ts";
import { evaluate } from "./values.ts";
import { literals } from "./literals.ts";
import { combined } from "../common/implicit.ts";
import { searchPath } from "./import_roots.ts";
import { protocols } from "./protocols.ts";

export const language: Language = {
  syntax,
  literals,
  declare: combined(
    {
      ...bindings,
      module: describeModule,
      function_definition: defineFunction,
      class_definition: defineClass,
      lambda: (x, node) => void bindParameters(x, x.tree.child(node, "parameters"), () => 0),
    },
    protocols,
    searchPath,
  ),
  evaluate,
  rules,
};
