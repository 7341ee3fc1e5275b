// Kotlin. It shares packages with Java and Scala.

import type { Language } from "../language.ts";
import { spreadTestMarks } from "../managed/marks.ts";
import { importRooted, openPackage } from "../managed/packages.ts";
import { definitions } from "./definitions.ts";
import { prepare } from "./prepare.ts";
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
    package_header: (x, node) => openPackage(x, node, x.tree.child(node, 0)),
    import(x, node) {
      importRooted(x, x.tree.child(node, 0), x.tree.find(node, "*") !== 0, x.tree.child(node, 1));
      x.skip(node);
    },
  }, operators),
  evaluate,
  prepare,
  finish: spreadTestMarks,
  typedArguments: true,
  separateCallables: true,
  rules,
};
