// C#. A namespace is a package, and a property is a method that is read.

import type { Language } from "../language.ts";
import { spreadTestMarks } from "../managed/marks.ts";
import { lookUpInOuterScope, openPackage } from "../managed/packages.ts";
import { definitions } from "./definitions.ts";
import { withoutConditions } from "./directives.ts";
import { findExtensions } from "./extensions.ts";
import { rules } from "./rules.ts";
import { statements } from "./statements.ts";
import { syntax } from "./syntax.ts";
import { evaluate } from "./values.ts";
import { literals } from "./literals.ts";
import { combined } from "../common/implicit.ts";
import { operators } from "./operators.ts";

export const language: Language = {
  syntax,
  literals,
  declare: combined({
    ...definitions,
    ...statements,
    base_list: lookUpInOuterScope,
    namespace_declaration: (x, node) => openPackage(x, node, x.tree.child(node, "name"), x.tree.child(node, "body")),
    file_scoped_namespace_declaration: (x, node) => openPackage(x, node, x.tree.child(node, "name")),
  }, operators),
  evaluate,
  prepare: withoutConditions,
  begin: findExtensions,
  finish: spreadTestMarks,
  typedArguments: true,
  separateCallables: true,
  rules,
};
