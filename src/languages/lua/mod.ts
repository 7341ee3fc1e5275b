import { Flag } from "../../base/model.ts";
import { ancestors, dirname, join } from "../../base/path.ts";
import { INDEXED } from "../kit/expr.ts";
import type { Language } from "../kit/language.ts";
import { found, NOTHING, type Project, type Rules } from "../kit/rules.ts";
import type { Syntax } from "../kit/syntax.ts";
import type { Unit } from "../kit/unit.ts";
import { declare, metatable, requiredBy } from "./definitions.ts";

const syntax: Syntax = {
  names: ["identifier"],
  members: { dot_index_expression: ["table", "field"], method_index_expression: ["table", "method"] },
  calls: { function_call: ["name", "arguments"] },
  spreads: ["vararg_expression"],
  assignments: { assignment_statement: [0, 1] },
  wrappers: { parenthesized_expression: 0 },
  literals: { string: "string", number: "number", true: "boolean", false: "boolean", nil: "null" },
  blocks: ["block", "for_statement"],
  closures: ["function_definition"],
  ignored: ["attribute", "label_statement", "goto_statement"],
  flow: {
    if_statement: "if",
    elseif_statement: "elif",
    else_statement: "else",
    for_statement: "loop",
    while_statement: "loop",
    repeat_statement: "loop",
    binary_expression: "logic",
    break_statement: "jump",
    return_statement: "return",
  },
};

const STANDARD =
  /^(?:string|table|math|io|os|coroutine|debug|package|utf8|print|pairs|ipairs|type|assert|error|require|select|unpack|tostring|tonumber|pcall)$/;

function findModule(project: Project, folder: string, name: string): Unit | undefined {
  const path = name.replaceAll(".", "/");
  const homes = ancestors(folder).flatMap((up) => ["", "lua", "src", "lib"].map((source) => join(up, source, path)));
  return homes.values().map((home) => project.unitAt(`${home}.lua`) ?? project.unitAt(`${home}/init.lua`)).find(
    Boolean,
  );
}

const rules: Rules = {
  outOfLineMembers: true,
  commonMembers: new Set(
    "find match gmatch gsub sub format len lower upper rep byte read write close lines flush seek".split(" "),
  ),
  module({ project }, scope, name) {
    const unit = findModule(project, dirname(scope.unit.path), name);
    return unit && { is: "module", units: [unit] };
  },
  global({ project }, _, name) {
    if (STANDARD.test(name)) return undefined;
    const globals = project.cached(
      `lua global ${name}`,
      () => project.inPackage("", name).filter((def) => def.flags & Flag.Public),
    );
    return globals.length <= 2 ? found(globals, "name") : undefined;
  },
  custom(r, _, text, [named]) {
    if (text === "table" && named.is === "defs") return { is: "instance", type: named.defs[0], args: [] };
    const object = r.settle(named);
    return object.is === "instance" ? object : NOTHING;
  },
};

/** Lua, with busted's tests. */
export const language: Language = {
  syntax,
  declare,
  evaluate: {
    function_call(x, node) {
      const { tree } = x;
      const specifier = requiredBy(tree, node);
      if (specifier) return x.exprs.module(specifier);
      const args = tree.child(node, "arguments");
      if (tree.text(tree.child(node, "name")) !== "setmetatable") return x.call(x.calleeOf(node), args);
      // At the top it sets a module up; in a function it makes an object.
      return x.scopeAt(node).home.kind === "container"
        ? x.value(tree.child(args, 0))
        : metatable(x, tree.child(args, 1));
    },
    function_definition(x, node) {
      const scope = x.scopeAt(node);
      return scope === scope.draft.scope
        ? x.exprs.defined(scope.draft)
        : x.exprs.function([], x.value(scope.results?.[0]));
    },
    bracket_index_expression: (x, node) => x.exprs.part(x.value(x.tree.child(node, "table")), INDEXED),
    binary_expression: (x, node) =>
      x.tree.find(node, "or") ? x.exprs.union(x.tree.children(node).map((side) => x.value(side))) : x.value(0),
  },
  rules,
};
