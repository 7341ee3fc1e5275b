import { ancestors, dirname, join } from "../../base/path.ts";
import { fewAround } from "../common/nearby.ts";
import { Want } from "../kit/expr.ts";
import type { Language } from "../kit/language.ts";
import { found, type Rules } from "../kit/rules.ts";
import type { Syntax } from "../kit/syntax.ts";
import { definitions } from "./definitions.ts";
import { evaluate } from "./values.ts";
import { variables } from "./variables.ts";

const syntax: Syntax = {
  names: ["name", "qualified_name", "variable_name"],
  typeContexts: ["named_type"],
  members: {
    member_access_expression: ["object", "name"],
    nullsafe_member_access_expression: ["object", "name"],
    scoped_property_access_expression: ["scope", "name"],
    class_constant_access_expression: [0, 1],
  },
  calls: { function_call_expression: ["function", "arguments"] },
  methodCalls: {
    member_call_expression: ["object", "name", "arguments"],
    nullsafe_member_call_expression: ["object", "name", "arguments"],
    scoped_call_expression: ["scope", "name", "arguments"],
  },
  keywordArguments: { argument: "name" },
  spreads: ["variadic_unpacking", "variadic_placeholder"],
  assignments: {
    assignment_expression: ["left", "right"],
    augmented_assignment_expression: ["left", "right"],
    update_expression: ["argument"],
  },
  wrappers: { parenthesized_expression: 0, named_type: 0, optional_type: 0, clone_expression: 0, argument: -1 },
  literals: {
    string: "string",
    encapsed_string: "string",
    integer: "int",
    float: "float",
    boolean: "bool",
    null: "null",
  },
  closures: ["anonymous_function", "arrow_function"],
  decorators: ["attribute_list"],
  ignored: ["namespace_name", "declare_directive", "use_list", "named_label_statement", "goto_statement"],
  flow: {
    if_statement: "if",
    else_if_clause: "elif",
    else_clause: "else",
    conditional_expression: "ternary",
    for_statement: "loop",
    foreach_statement: "loop",
    while_statement: "loop",
    do_statement: "loop",
    switch_statement: "switch",
    match_expression: "switch",
    case_statement: "case",
    default_statement: "case",
    match_conditional_expression: "case",
    try_statement: "try",
    catch_clause: "catch",
    finally_clause: "finally",
    binary_expression: "logic",
    break_statement: "jump",
    continue_statement: "jump",
    return_statement: "return",
    throw_expression: "throw",
  },
};

const rules: Rules = {
  separateCallables: true,
  sealedNamespaces: true,
  callMembers: ["__invoke"],
  commonMembers: new Set(
    "getMessage getCode getPrevious format count current next key rewind valid offsetGet offsetSet method expects"
      .split(" "),
  ),

  module({ project }, scope, path) {
    const unit = ancestors(dirname(scope.unit.path)).values().map((up) =>
      project.unitAt(join(up, path.replace(/^\//, "")))
    ).find(Boolean);
    return unit && { is: "module", units: [unit] };
  },

  // Functions and constants fall back to the global namespace; a class does only from there.
  global({ project }, scope, name, want) {
    const inNamespace = scope.space !== "" || scope.kind === "package";
    const all = fewAround(project, scope.unit, `php ${name}`, () => project.inPackage("", name));
    const defs = all.filter(({ kind }) =>
      kind === "fn" ? want === Want.Call : kind === "var" ? want !== Want.Call : !inNamespace && kind !== "package"
    );
    return found(defs, "scope");
  },
};

/** PHP, with the types in its doc comments, and PHPUnit's and Pest's tests. */
export const language: Language = { syntax, declare: { ...definitions, ...variables }, evaluate, rules };
