import { FileFlag } from "../../base/model.ts";
import { ancestors, basename, dirname, join } from "../../base/path.ts";
import { closest, filePaths, sole } from "../common/nearby.ts";
import { Want } from "../kit/expr.ts";
import type { Language } from "../kit/language.ts";
import { found, NOTHING, OUTSIDE, type Project, type Rules } from "../kit/rules.ts";
import type { Syntax } from "../kit/syntax.ts";
import type { Unit } from "../kit/unit.ts";
import { calls } from "./calls.ts";
import { definitions } from "./definitions.ts";
import { evaluate } from "./values.ts";

const syntax: Syntax = {
  names: ["identifier", "constant", "instance_variable", "class_variable"],
  members: { scope_resolution: ["scope", "name"] },
  keywordArguments: { pair: "key" },
  spreads: ["splat_argument", "hash_splat_argument", "forward_argument"],
  assignments: { assignment: ["left", "right"], operator_assignment: ["left", "right"] },
  wrappers: { parenthesized_statements: -1, begin: -1 },
  literals: {
    string: "String",
    integer: "Integer",
    float: "Float",
    simple_symbol: "Symbol",
    hash: "Hash",
    regex: "Regexp",
    string_array: "Array",
    nil: "null",
  },
  closures: ["block", "do_block", "lambda"],
  flow: {
    if: "if",
    unless: "if",
    if_modifier: "if",
    unless_modifier: "if",
    elsif: "elif",
    else: "else",
    conditional: "ternary",
    while: "loop",
    until: "loop",
    for: "loop",
    while_modifier: "loop",
    until_modifier: "loop",
    case: "switch",
    case_match: "switch",
    when: "case",
    in_clause: "case",
    begin: "try",
    rescue: "catch",
    rescue_modifier: "catch",
    ensure: "finally",
    binary: "logic",
    return: "return",
  },
};

/** Reopening one of these adds to it; it does not make it ours. */
const CORE =
  /^(?:Object|Kernel|String|Array|Hash|Integer|Symbol|Module|Class|Time|File|Numeric|Range|Enumerable|NilClass)$/;

function inAnotherGem(project: Project, folder: string, file: string): Unit | undefined {
  const paths = project.cached(
    `ruby lib ${file}`,
    () => filePaths(project.pathsNamed(basename(file)).filter((path) => path.endsWith(`/lib/${file}`))),
  );
  return sole(closest(paths, folder, (path) => project.unitAt(path)));
}

const rules: Rules = {
  implicitSelf: true,
  openTypes: true,
  separateStatics: true,
  commonMembers: new Set(
    ("each each_with_index each_pair map flat_map select reject find detect inject reduce any? all? none? empty? include? " +
      "key? nil? is_a? respond_to? first last size length count keys values fetch merge merge! delete clear push pop shift " +
      "unshift concat join split strip sub gsub match match? start_with? end_with? to_s to_a to_h to_i to_sym inspect call " +
      "send name message read write close open sort sort_by uniq compact flatten replace update slice index hash new")
      .split(" "),
  ),
  library: {
    first: "first",
    last: "first",
    pop: "first",
    shift: "first",
    find: "first",
    select: "receiver",
    reject: "receiver",
    sort: "receiver",
    fetch: "unknown",
    map: "unknown",
    send: "unknown",
    const_get: "unknown",
  },

  module({ project }, scope, specifier) {
    const folder = dirname(scope.unit.path);
    const file = specifier.endsWith(".rb") ? specifier : `${specifier}.rb`;
    const near = specifier.startsWith("./")
      ? [join(folder, file)]
      : ancestors(folder).flatMap((up) => ["lib", "test", "spec"].map((source) => join(up, source, file)));
    const unit = near.values().map((path) => project.unitAt(path)).find(Boolean) ?? inAnotherGem(project, folder, file);
    return unit && { is: "module", units: [unit] };
  },

  // Constants and top-level methods are global, whoever required their file. Those of tests stay with the tests.
  global({ project }, scope, name) {
    const apart = (FileFlag.Test | FileFlag.Example) & ~scope.unit.file.flags;
    if (CORE.test(name)) return undefined;
    const defs = project.cached(
      `ruby global ${apart} ${name}`,
      () => project.inPackage("", name).filter((def) => !(def.unit.file.flags & apart)),
    );
    return defs[0]?.kind !== "fn" ? found(defs, "scope") : defs.length === 1 ? found(defs, "name") : undefined;
  },

  // An attribute's writer is the attribute.
  missingMember: (r, owner, name, want) => /\w=$/.test(name) ? r.member(owner, name.slice(0, -1), want) : undefined,

  custom(r, scope, text, [self]) {
    const name = text.slice("own ".length);
    const method = r.member(self, name, Want.Call) ?? r.lookup(scope, name, Want.Call);
    if (method.is === "defs") return method;
    // A mixin or a base class calls what those that take it in define.
    const others = self.is === "instance" && !rules.commonMembers!.has(name) ? r.project.named(name, 40) : [];
    const derived = others.filter((def) => {
      const holder = def.kind === "method" ? r.self(def.outer!) : NOTHING;
      return holder.is === "instance" && self.is === "instance" &&
        r.bases(holder).some((base) => base.is === "instance" && base.type.name === self.type.name);
    });
    return found(derived.slice(0, 4), "name") ?? (self.is === "unknown" ? NOTHING : OUTSIDE);
  },
};

/** Ruby, with RSpec's and Minitest's tests. */
export const language: Language = { syntax, declare: { ...definitions, ...calls }, evaluate, rules };
