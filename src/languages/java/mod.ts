// Java. A method reference is a read of the method.

import type { Language } from "../language.ts";
import { spreadTestMarks } from "../managed/marks.ts";
import { importRooted, lookUpInOuterScope, openPackage } from "../managed/packages.ts";
import { managedRules } from "../managed/rules.ts";
import { definitions } from "./definitions.ts";
import { statements } from "./statements.ts";
import { syntax } from "./syntax.ts";
import { evaluate } from "./values.ts";
import { literals } from "./literals.ts";

export const language: Language = {
  syntax,
  literals,
  declare: {
    ...definitions,
    ...statements,
    superclass: lookUpInOuterScope,
    super_interfaces: lookUpInOuterScope,
    extends_interfaces: lookUpInOuterScope,
    package_declaration: (x, node) => openPackage(x, node, x.tree.child(node, -1)),
    import_declaration(x, node) {
      importRooted(x, x.tree.child(node, 0), x.tree.find(node, "asterisk") !== 0);
      x.skip(node);
    },
  },
  evaluate,
  finish: spreadTestMarks,
  typedArguments: true,
  separateCallables: true,
  rules: { ...managedRules, sealedNamespaces: true },
};
