// Python's functions and classes.

import { Flag, type Parameter } from "../../base/model.ts";
import { AliasFlag, type DefinitionBuilder, type Lazy, type ParameterSpec } from "../../facts/builders.ts";
import type { Extractor } from "../../facts/extractor.ts";
import type { Node } from "../../facts/tree.ts";
import { operations } from "./operations.ts";
import { annotation } from "./values.ts";
import { ownClass } from "../common/implicit.ts";

const SET_UP =
  /^(?:(?:async)?(?:setUp|SetUp|tearDown|TearDown)(?:Class|Module|TestData)?|(?:setup|teardown)(?:_(?:method|class|module|function))?)$/;

const SPLATS = new Map<string, Parameter["passing"]>([["list_splat_pattern", "rest"], [
  "dictionary_splat_pattern",
  "keywords",
]]);

/** A leading underscore keeps a name out of the public interface. */
export function visibility(name: string): number {
  return name.startsWith("_") && !name.endsWith("__") ? 0 : Flag.Public;
}

function docstring(x: Extractor, body: Node): Node {
  const first = x.tree.child(body, 0);
  const literal = x.tree.type(first) === "expression_statement" ? x.tree.child(first, 0) : first;
  return x.tree.type(literal) === "string" ? literal : 0;
}

/** Gives the module its docstring. */
export function describeModule(x: Extractor, root: Node): void {
  x.module.spec.doc = docstring(x, root);
}

function decoratorsOf(x: Extractor, node: Node): string[] {
  const parent = x.tree.parent(node);
  if (x.tree.type(parent) !== "decorated_definition") return [];
  return x.tree.findAll(parent, "decorator").map((decorator) => x.tree.text(decorator).slice(1).trim());
}

function bindTypeParameters(x: Extractor, node: Node): string[] {
  const { tree } = x;
  return tree.children(tree.child(node, "type_parameters")).flatMap((parameter) => {
    const name = [parameter + 1, parameter + 2, parameter + 3].find((at) => tree.type(at) === "identifier");
    if (name) x.bindTypeParameter(name);
    return name ? tree.text(name) : [];
  });
}

/** Binds a list of parameters. `implied` gives the value of one that has no annotation. */
export function bindParameters(
  x: Extractor,
  list: Node,
  implied: (name: Node, position: number) => Lazy,
): ParameterSpec[] {
  const { tree } = x;
  const parameters: ParameterSpec[] = [];
  let passing: Parameter["passing"] = "either";
  for (const node of tree.children(list)) {
    const type = tree.type(node);
    if (type === "positional_separator") parameters.forEach((parameter) => parameter.passing = "position");
    if (type === "keyword_separator") passing = "keyword";
    const target = type === "identifier" || type.endsWith("_pattern") ? node : tree.child(node, 0);
    const splat = SPLATS.get(tree.type(target));
    const name = splat ? tree.child(target, 0) : target;
    if (tree.type(name) !== "identifier") continue;
    const written = tree.child(node, "type");
    const each: Lazy = written && (() => annotation(x, written));
    const value = splat ? () => x.exprs.external(splat === "rest" ? "tuple" : "dict", [x.value(each)]) : each;
    const fallback = splat ? 0 : implied(name, parameters.length);
    x.bind(name, { type: value, value: value ? 0 : fallback, after: list });
    parameters.push({
      name: tree.text(name),
      optional: Boolean(splat || tree.child(node, "value")),
      passing: splat || passing,
      type: value,
    });
    if (splat === "rest") passing = "keyword";
  }
  return parameters;
}

function testFlags(name: string, isFixture: boolean, holder: DefinitionBuilder): number {
  const testable = holder.kind === "module" || (holder.kind === "cls" && holder.flags & Flag.Test);
  if (isFixture || (testable && SET_UP.test(name))) return Flag.Fixture;
  return testable && name.startsWith("test") ? Flag.TestCase : 0;
}

function functionFlags(name: string, decorators: readonly string[], holder: DefinitionBuilder): number {
  const has = (pattern: RegExp) => decorators.some((decorator) => pattern.test(decorator));
  // A decorator such as `@app.route(…)` hands the function to a framework.
  const isRegistered = has(/^\w+(?:\.\w+)+\(/) && !has(/^(?:pytest|functools|mock|unittest)\./);
  const isHandler = has(/^\w+\.(?:route|api_route|get|post|put|patch|delete|websocket|command|task)\b/) &&
    !has(/^(?:mock|responses|respx|requests_mock)\./);
  return visibility(name) | (isHandler ? 0 : testFlags(name, has(/^(?:\w+\.)?fixture\b/), holder)) |
    (has(/^(?:staticmethod|classmethod)$/) ? Flag.Static : 0) |
    (has(/(?:^|[._])(?:property|setter|deleter)$/) ? Flag.Property : 0) |
    (has(/abstract/) ? Flag.Declaration : 0) |
    (has(/(?:^|\.)override$/) ? Flag.Override : 0) |
    (isRegistered ? Flag.Entry : 0) |
    (holder.kind === "cls" && name === "__init__" ? Flag.Constructor : /^__\w+__$/.test(name) ? Flag.Implicit : 0);
}

/** Defines a function or method. A test's or a fixture's parameters call the fixtures of their names. */
export function defineFunction(x: Extractor, node: Node): void {
  const { tree, exprs } = x;
  const name = tree.child(node, "name");
  const decorators = decoratorsOf(x, node);
  const outer = decorators.length > 0 ? tree.parent(node) : node;
  const list = tree.child(node, "parameters");
  // An overload only types the function that follows it, unless it is in a stub, where none does.
  if (
    decorators.some((decorator) => /(?:^|\.)overload$/.test(decorator)) &&
    tree.text(tree.next(outer)).includes(`def ${tree.text(name)}(`)
  ) {
    x.skip(name);
    x.open("function");
    bindParameters(x, list, () => 0);
    return;
  }
  const holder = x.scope.def;
  const isMethod = holder.kind === "cls";
  const flags = functionFlags(tree.text(name), decorators, holder);
  const body = tree.child(node, "body");
  const def = x.define({ kind: isMethod ? "method" : "fn", name, node, outer, body, doc: docstring(x, body), flags });
  const renamed = /^(?:\w+\.)?fixture\([^]*\bname\s*=\s*["'](\w+)/.exec(
    decorators.find((one) => /fixture\(/.test(one)) ?? "",
  );
  if (renamed) x.alias(renamed[1], () => exprs.defined(def), AliasFlag.Inside | AliasFlag.Exported, holder.scope);
  const result = tree.child(node, "return_type");
  if (result) def.type = () => annotation(x, result);
  def.spec.generics = bindTypeParameters(x, node);
  const receives = isMethod && !decorators.includes("staticmethod");
  const supplied = decorators.filter((decorator) => /parametrize|given/.test(decorator)).join();
  const parameters = bindParameters(x, list, (parameter, position) => {
    if (receives && position === 0) {
      return () => decorators.includes("classmethod") ? ownClass(x, holder) : exprs.self(holder);
    }
    const text = tree.text(parameter);
    if (!(flags & (Flag.TestCase | Flag.Fixture)) || supplied.split(/\W+/).includes(text)) return 0;
    const fixture = () => exprs.custom(operations.fixture, [], def, text);
    x.refer(parameter, "call", fixture);
    return () => exprs.custom(operations.yielded, [exprs.call(fixture())]);
  });
  def.parameters = receives && parameters[0]?.passing !== "rest" ? parameters.slice(1) : parameters;
}

/** Defines a class, with its bases and type parameters. */
export function defineClass(x: Extractor, node: Node): void {
  const { tree } = x;
  const name = tree.child(node, "name");
  const body = tree.child(node, "body");
  const list = tree.child(node, "superclasses");
  const bases = tree.children(list).filter((base) => tree.type(base) !== "keyword_argument");
  const heads = bases.map((base) => tree.type(base) === "subscript" ? tree.child(base, "value") : base);
  const isTest = /^Test(?![a-z])/.test(tree.text(name)) || /Test(?:Case|s|Base)?\b/.test(tree.text(list));
  const outer = tree.type(tree.parent(node)) === "decorated_definition" ? tree.parent(node) : node;
  const hasTests = isTest && /^[ \t]*(?:async )?def (?:test|setUp|setup_)/m.test(tree.text(body));
  const flags = visibility(tree.text(name)) | (hasTests ? Flag.Test : 0);
  const def = x.define({ kind: "cls", name, node, outer, body, doc: docstring(x, body), flags });
  const generic = bases.find((base, i) => base !== heads[i] && /(?:Generic|Protocol)$/.test(tree.text(heads[i]))) ?? 0;
  def.spec.generics = [
    ...bindTypeParameters(x, node),
    ...tree.children(generic, "subscript").map((item) => tree.text(item)),
  ];
  heads.forEach((head, i) => {
    if (tree.text(head) === def.name) {
      // The class does not exist yet, so its own name means what was imported under it.
      const imported = () => x.exprs.custom(operations.imported, [], x.module, def.name);
      x.skip(head);
      x.refer(head, "extends", imported);
      return void def.bases.push(imported);
    }
    x.mark(head, "extends");
    if (!/(?:^|\.)(?:object|Generic|Protocol|ABC)$/.test(tree.text(head))) {
      def.bases.push(() => annotation(x, bases[i]));
    }
  });
}
