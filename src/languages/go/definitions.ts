// Go's functions, methods, types and fields.

import { Flag } from "../../base/model.ts";
import { typeAt } from "../common/values.ts";
import { AliasFlag, type Lazy, type ParameterSpec } from "../../facts/builders.ts";
import type { Extractor } from "../../facts/extractor.ts";
import type { Declarers } from "../language.ts";
import type { Node, Tree } from "../../facts/tree.ts";
import { UNDERLYING } from "./packages.ts";
import { defineSubtest } from "./subtests.ts";
import { declaredIn, resultOf, sliceOf } from "./values.ts";

/** Methods of the standard library's interfaces, which it calls on our types. */
const STANDARD_METHOD =
  /^(?:(?:Go)?String|Error|Unwrap|Is|As|Format|Len|Less|Swap|Push|Pop|Read(?:At|Byte|From|Rune)?|Write(?:At|Byte|String|To)?|Close|Seek|ServeHTTP|RoundTrip|Scan|Value|(?:M|Unm)arshal[A-Z]\w*)$/;
const SUITE_HOOK = /^(?:(?:Set[uU]p|TearDown)(?:Suite|Test|SubTest)|(?:Before|After)Test)$/;

/** A capital letter exports a name. */
export function visibility(name: string): number {
  return /^\p{Lu}/u.test(name) ? Flag.Public : 0;
}

/** The declaration around a spec that is not one of a group, or else the spec. */
export function outerOf(tree: Tree, spec: Node): Node {
  return tree.type(tree.parent(spec) + 2) === "(" || tree.type(tree.parent(spec)) === "var_spec_list"
    ? spec
    : tree.parent(spec);
}

/** The name in `T`, `*T`, `pkg.T` and `T[U]`. */
function headOf(tree: Tree, type: Node): Node {
  while (type && tree.type(type) !== "type_identifier") {
    type = tree.child(type, tree.type(type) === "qualified_type" ? "name" : 0);
  }
  return type;
}

function bindList(x: Extractor, list: Node, after: Node): ParameterSpec[] {
  const { tree } = x;
  return declaredIn(tree, list).map(({ name, declaration }) => {
    const written = tree.child(declaration, "type");
    const rest = tree.type(declaration) === "variadic_parameter_declaration";
    const type: Lazy = rest ? () => sliceOf(x, typeAt(x, written)) : x.typed(written);
    if (name) x.bind(name, { type, after });
    return { name: tree.text(name) || "_", optional: rest, passing: rest ? "rest" : "position", type };
  });
}

/** Binds the parameters and named results of a function, and returns the former. */
function bindSignature(x: Extractor, node: Node): ParameterSpec[] {
  const list = x.tree.child(node, "parameters");
  const result = x.tree.child(node, "result");
  const parameters = bindList(x, list, result || list);
  if (x.tree.type(result) === "parameter_list") bindList(x, result, result);
  return parameters;
}

function bindTypeParameters(x: Extractor, node: Node): string[] {
  return declaredIn(x.tree, x.tree.child(node, "type_parameters")).map(({ name, declaration }) => {
    x.bindTypeParameter(name, x.tree.child(declaration, "type"));
    return x.tree.text(name);
  });
}

function functionFlags({ tree }: Extractor, node: Node, name: string): number {
  if (name === "main" || name === "init") return Flag.Entry;
  const parameters = tree.child(node, "parameters");
  if (/^(?:Test|Benchmark|Fuzz)(?![a-z])/.test(name) && /^\(\w*\s*\*(?:\w+\.)?[TBFM]\)$/.test(tree.text(parameters))) {
    return Flag.Test | (tree.text(parameters).endsWith("M)") ? Flag.Fixture : Flag.TestCase);
  }
  if (/^Example(?![a-z])/.test(name) && !tree.child(parameters, 0) && !tree.child(node, "result")) {
    return Flag.Test | Flag.TestCase;
  }
  const above = tree.previous(node);
  const exported = tree.isComment(above) && /^\/\/(?:export|go:(?:linkname|wasmexport)) /.test(tree.text(above));
  return visibility(name) | (exported ? Flag.Entry : 0);
}

function defineFunction(x: Extractor, node: Node): void {
  const name = x.tree.child(node, "name");
  const body = x.tree.child(node, "body");
  const flags = functionFlags(x, node, x.tree.text(name)) | (body ? 0 : Flag.Declaration);
  const def = x.define({ kind: "fn", name, node, body, flags, type: () => resultOf(x, node) });
  def.spec.generics = bindTypeParameters(x, node);
  def.parameters = bindSignature(x, node);
}

function methodFlags(x: Extractor, name: string): number {
  const isHook = SUITE_HOOK.test(name);
  if ((isHook || /^Test(?![a-z])/.test(name)) && x.aliases.some(({ name }) => name === "testing" || name === "suite")) {
    return Flag.Test | (isHook ? Flag.Fixture : Flag.TestCase);
  }
  return visibility(name) | (STANDARD_METHOD.test(name) ? Flag.Override : 0);
}

function defineMethod(x: Extractor, node: Node): void {
  const { tree } = x;
  const name = tree.child(node, "name");
  const receiver = tree.child(node, "receiver");
  const type = tree.child(tree.child(receiver, 0), "type");
  const head = headOf(tree, type);
  const def = x.define({
    kind: "method",
    name,
    node,
    body: tree.child(node, "body"),
    flags: methodFlags(x, tree.text(name)),
    owner: head ? { name: tree.text(head), type } : undefined,
    type: () => resultOf(x, node),
  });
  for (const parameter of tree.children(tree.child(tree.parent(head), "type_arguments"))) {
    x.bindTypeParameter(parameter + 1);
  }
  bindList(x, receiver, receiver);
  def.parameters = bindSignature(x, node);
}

function defineType(x: Extractor, node: Node): void {
  const { tree } = x;
  const name = tree.child(node, "name");
  const type = tree.child(node, "type");
  const shape = tree.type(type);
  const kind = shape === "struct_type" ? "struct" : shape === "interface_type" ? "iface" : "type";
  const body = kind === "struct" ? tree.child(type, 0) : kind === "iface" ? tree.find(type, "{") : 0;
  const def = x.define({ kind, name, node, outer: outerOf(tree, node), body, flags: visibility(tree.text(name)) });
  def.spec.generics = bindTypeParameters(x, node);
  if (kind !== "type") return;
  if (tree.type(node) === "type_alias") def.type = x.typed(type);
  else if (shape === "function_type") {
    // Without methods it is no more than its signature, which tells what calling it gives.
    x.later(() => def.type = ownersIn(x).has(def.name) ? 0 : type);
  } else if (/^(?:slice|array|map|channel)_type$/.test(shape)) def.bases.push(type);
  else x.alias(UNDERLYING, x.typed(type), AliasFlag.Exported);
}

const owners = new WeakMap<Extractor, Set<string | undefined>>();

/** The names of the types that the file gives methods. */
function ownersIn(x: Extractor): Set<string | undefined> {
  if (!owners.has(x)) owners.set(x, new Set(x.defs.map(({ spec }) => spec.owner?.name)));
  return owners.get(x)!;
}

/** Whether a struct or interface type is the whole of the definition being visited. */
function isNamed(x: Extractor, type: Node): boolean {
  return x.tree.parent(type) === x.scope.def.spec.node && /^(?:struct|iface)$/.test(x.scope.def.kind);
}

function defineFields(x: Extractor, node: Node): void {
  const { tree } = x;
  if (!isNamed(x, tree.parent(tree.parent(node)))) return;
  const written = tree.child(node, "type");
  const type = x.typed(written);
  const names = tree.children(node, "name");
  for (const name of names) {
    const flags = visibility(tree.text(name));
    if (tree.text(name) === "_") continue;
    x.define({ kind: "field", name, node: names.length > 1 ? name : node, outer: node, type, flags });
  }
  if (names.length > 0) return;
  // Referring first makes it the struct, and not the field, that extends the embedded type.
  const head = headOf(tree, written);
  x.refer(head, "extends", () => x.value(written));
  x.define({ kind: "field", name: head, node, type, flags: visibility(tree.text(head)) | Flag.Implicit });
  if (tree.type(written) === "qualified_type") x.skip(written);
}

/** The handlers that add definitions. */
export const definitions: Declarers = {
  function_declaration: defineFunction,
  method_declaration: defineMethod,
  type_spec: defineType,
  type_alias: defineType,
  field_declaration: defineFields,
  func_literal: (x, node) => void bindSignature(x, node),
  parameter_declaration(x, node) {
    for (const name of x.tree.children(node, "name")) x.skip(name);
  },
  method_elem(x, node) {
    if (!isNamed(x, x.tree.parent(node))) return;
    const name = x.tree.child(node, "name");
    const flags = visibility(x.tree.text(name)) | Flag.Declaration;
    x.define({ kind: "method", name, node, flags, type: () => resultOf(x, node) }).parameters = bindSignature(x, node);
  },
  type_elem(x, node) {
    if (!isNamed(x, x.tree.parent(node)) || x.tree.child(node, 1)) return;
    x.mark(node, "extends");
    x.scope.def.bases.push(node);
  },
  call_expression(x, node) {
    const { tree } = x;
    const callee = tree.child(node, "function");
    // `Parse[T](text)` and `handlers[i](text)` parse alike, and both call what their first name says.
    if (tree.type(callee) === "index_expression") x.mark(tree.child(callee, "operand"), "call");
    else defineSubtest(x, node);
  },
  type_conversion_expression(x, node) {
    const type = x.tree.child(node, "type");
    if (x.tree.type(type) === "generic_type") x.mark(type, "call", [x.tree.child(node, "operand")]);
  },
};
