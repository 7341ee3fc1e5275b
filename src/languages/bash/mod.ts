// Shell scripts. A command is a call when the script, or a file that it sources, defines a function of that name.

import { Flag } from "../../base/model.ts";
import { ancestors, basename, dirname, join } from "../../base/path.ts";
import { sole } from "../common/nearby.ts";
import { fileModule } from "../common/resolved.ts";
import { AliasFlag, WILDCARD } from "../../facts/builders.ts";
import { Namespace } from "../../facts/expr.ts";
import type { Extractor } from "../../facts/extractor.ts";
import type { Language } from "../language.ts";
import { found, type Project, type Rules } from "../rules.ts";
import type { Syntax } from "../../facts/syntax.ts";
import type { Node } from "../../facts/tree.ts";
import type { Unit } from "../../facts/unit.ts";

const syntax: Syntax = {
  names: ["variable_name"],
  assignments: { variable_assignment: ["name", "value"] },
  flow: {
    if_statement: "if",
    elif_clause: "elif",
    else_clause: "else",
    ternary_expression: "ternary",
    for_statement: "loop",
    c_style_for_statement: "loop",
    while_statement: "loop",
    case_statement: "switch",
    case_item: "case",
    list: "logic",
    binary_expression: "logic",
  },
};

const BATS_TEST = /^([ \t]*)@test[ \t]+(["'])(.+)\2[ \t]*\{/gm;
const HOOK = /^(?:setup|teardown)(?:_file|_suite)?$|^(?:setUp|tearDown)$/;
/** Commands whose first argument can be a function to run. */
const RUNNERS = /^(?:run|trap|time|eval)$/;

/** Respells a Bats test as a function, which the grammar knows. */
function prepare(text: string): string {
  return text.replace(BATS_TEST, (all, indent: string) => `${indent.padEnd(all.length - "() {".length, "t")}() {`);
}

function declareFunction(x: Extractor, node: Node): void {
  const { tree } = x;
  const name = tree.child(node, "name");
  const text = tree.text(name);
  const body = tree.child(node, "body");
  const title = /^@test\s+(["'])(.+)\1/.exec(x.original.slice(tree.start(node), tree.start(body)))?.[2];
  if (title) return void x.define({ kind: "test", name: title.trim(), node, body, flags: Flag.Test | Flag.TestCase });
  const isHook = HOOK.test(text) && /@test|shunit/.test(x.original);
  const flags = (text.startsWith("_") ? 0 : Flag.Public) | (isHook ? Flag.Fixture : 0);
  // Wherever it is written, a function is global once its definition has run.
  const def = x.define({ kind: "fn", name, node, body, flags });
  if (def.parent !== x.module) x.alias(text, () => x.exprs.defined(def), AliasFlag.Exported, x.module.scope);
  const count = tree.text(body).matchAll(/\$\{?([1-9])\b/g).reduce(
    (most, [, digit]) => Math.max(most, Number(digit)),
    0,
  );
  def.parameters = Array.from(
    { length: count },
    (_, i) => ({ name: `$${i + 1}`, optional: true, passing: "position" }),
  );
}

function declareVariable(x: Extractor, name: Node, statement: Node): void {
  const { tree } = x;
  const declaration = tree.type(tree.parent(statement)) === "declaration_command" ? tree.parent(statement) : 0;
  const keyword = tree.text(declaration && declaration + 1);
  if (tree.type(name) !== "variable_name" || tree.type(tree.parent(statement)) === "command") return;
  if (x.scope.home.kind === "function") {
    if (/^(?:local|declare|typeset)$/.test(keyword)) x.bind(name);
  } else if (!x.scope.own(tree.text(name), 0)) {
    const flags = Flag.Public | (keyword === "readonly" ? Flag.Constant : 0);
    x.define({ kind: "var", name, node: statement, outer: declaration, flags });
  }
}

function visitCommand(x: Extractor, node: Node): void {
  const { tree } = x;
  const name = tree.child(tree.child(node, "name"), 0);
  const args = tree.children(node, "argument");
  const text = tree.text(name);
  if (tree.type(name) !== "word") return;
  if (/^(?:source|\.|load)$/.test(text) && args[0]) {
    // Whatever a variable or a substitution gives is most often the script's folder; the rest is the path.
    const path = tree.text(args[0]).replace(/["']/g, "").replace(/^.*(?:[)}`]|\$\w+)\/?/s, "");
    const module = () => x.exprs.module(text === "load" && !/\.\w+$/.test(path) ? `${path}.bash` : path);
    x.refer(args[0], "import", module);
    return x.alias(WILDCARD, module, AliasFlag.Inside | AliasFlag.Exported, x.module.scope);
  }
  const call = (word: Node, given: readonly Node[] | 0) =>
    x.refer(word, "call", () => x.lookup(tree.text(word), word, Namespace.Call), given);
  call(name, /\$[@*]|\[@\]/.test(tree.text(node)) ? 0 : args);
  if (RUNNERS.test(text) && tree.type(args[0]) === "word") call(args[0], 0);
}

function sourced(project: Project, folder: string, path: string): Unit | undefined {
  const near = ancestors(folder).values().map((up) => project.unitAt(join(up, path))).find(Boolean);
  if (near) return near;
  const tail = `/${path.replace(/^(?:\.\.?\/)+/, "")}`;
  const elsewhere = project.cached(
    `bash path ${tail}`,
    () => sole(project.pathsNamed(basename(path)).filter((other) => other.endsWith(tail))),
  );
  return elsewhere === undefined ? undefined : project.unitAt(elsewhere);
}

const rules: Rules = {
  module({ project }, scope, path) {
    const unit = path === "" || path.startsWith("/") ? undefined : sourced(project, dirname(scope.unit.path), path);
    return fileModule(unit);
  },
  // A library relies on what its user has sourced. Only a compound name cannot be an ordinary program's.
  global({ project }, _, name, namespace) {
    if (namespace !== Namespace.Call || !/_|::/.test(name)) return undefined;
    const defs = project.cached(
      `bash global ${name}`,
      () => project.inPackage("", name).filter((def) => def.kind === "fn"),
    );
    return defs.length === 1 ? found(defs, "name") : undefined;
  },
};

export const language: Language = {
  syntax,
  prepare,
  separateCallables: true,
  declare: {
    function_definition: declareFunction,
    command: visitCommand,
    variable_assignment: (x, node) => declareVariable(x, x.tree.child(node, "name"), node),
    declaration_command: (x, node) =>
      x.tree.findAll(node, "variable_name").forEach((name) => declareVariable(x, name, name)),
    for_statement(x, node) {
      const name = x.tree.child(node, "variable");
      if (x.scope.home.kind === "function" && !x.bindingOf(x.tree.text(name), node)) x.bind(name);
    },
  },
  rules,
};
