// Functions, their prototypes and their parameters.

import { Flag } from "../../base/model.ts";
import type { DefinitionSpec, ParameterSpec, Scope } from "../../facts/builders.ts";
import type { Extractor } from "../../facts/extractor.ts";
import type { Node } from "../../facts/tree.ts";
import { type Declarator, declaratorOf, hasSpecifier } from "./declarator.ts";
import { declaredType, type Flavor } from "./flavor.ts";
import { defineByMacro, isMacroHead } from "./macro_heads.ts";

const ENTRY = /^(?:w?main|w?WinMain|DllMain|LLVMFuzzer\w+|JNI_On\w+|Java_\w+|PyInit_\w+|luaopen_\w+)$/;

/** The flags that `static` or its absence gives. */
export function linkage(x: Extractor, declaration: Node): number {
  return hasSpecifier(x.tree, declaration, "static") ? Flag.Private : Flag.Public;
}

/** Reads a list of parameters, and binds them in `scope` where there is a body to see them. */
export function parametersOf(x: Extractor, flavor: Flavor, list: Node, scope?: Scope): ParameterSpec[] {
  const { tree } = x;
  const parameters: ParameterSpec[] = [];
  for (let node = list + 1; node < tree.after(list); node = tree.after(node)) {
    const kind = tree.type(node);
    const rest = kind === "..." || kind.startsWith("variadic");
    if (!rest && (!tree.isNamed(node) || kind === "ERROR" || tree.text(node) === "void")) continue;
    const declarator = declaratorOf(tree, kind === "identifier" ? node : tree.child(node, "declarator"));
    const type = declaredType(x, flavor, node, declarator);
    if (scope && declarator.name) x.bind(declarator.name, { type, scope });
    parameters.push({
      name: tree.text(declarator.name) || (rest ? "..." : ""),
      optional: rest || kind.startsWith("optional"),
      passing: rest ? "rest" : "position",
      type: flavor.overloads && !rest ? type : 0,
    });
  }
  return parameters;
}

/** Defines a function, or a prototype, whose text is `node`. */
export function defineFunction(
  x: Extractor,
  flavor: Flavor,
  declaration: Node,
  declarator: Declarator,
  node: Node,
): void {
  const { tree } = x;
  const { name, signature } = declarator;
  const hasBody = tree.type(declaration) === "function_definition";
  const flags = linkage(x, declaration) | (hasBody ? 0 : Flag.Declaration) |
    (hasBody && (ENTRY.test(tree.text(name)) || runsByAttribute(x, declaration, name)) ? Flag.Entry : 0);
  const type = declaredType(x, flavor, declaration, declarator);
  const spec: DefinitionSpec = { kind: "fn", name, node, body: tree.child(declaration, "body"), flags, type };
  // A function is in another only where a syntax error has swallowed the other's end.
  if (x.scope.home.kind === "function") spec.parent = x.scope.home.def.parent;
  const def = flavor.define(x, spec, declaration);
  def.parameters = parametersOf(x, flavor, tree.child(signature, "parameters"), hasBody ? def.scope : undefined);
}

function runsByAttribute({ tree, original }: Extractor, declaration: Node, name: Node): boolean {
  const head = original.slice(Math.max(0, tree.start(declaration) - 48), tree.start(name));
  return head.includes("structor") && /\(\(\s*_*(?:con|de)structor[^;}]*$/.test(head);
}

/** Whatever the grammar takes for a function with a body. */
export function functionDefinition(x: Extractor, flavor: Flavor, node: Node): void {
  const { tree } = x;
  const type = tree.child(node, "type");
  const declarator = declaratorOf(tree, tree.child(node, "declarator"));
  const start = tree.start(node);
  const head = declarator.signature ? declarator.name : type;
  const list = declarator.signature ? tree.child(declarator.signature, "parameters") : declarator.node;
  const typeless = declarator.signature
    ? !type || tree.start(type) === tree.end(type)
    : tree.type(list) === "parenthesized_declarator";
  if (x.scope.home.kind === "function" && start > 0 && tree.source[start - 1] !== "\n") {
    // A macro that loops over the block after it.
    if (typeless) x.mark(head, "call");
  } else if (typeless && isMacroHead(tree.text(head)) && tree.text(head) !== x.scope.def.name) {
    const def = defineByMacro(x, head, list, { node, body: tree.child(node, "body") });
    x.mark(head, "call");
    if (/\w[\s*&]+\w/.test(tree.text(list))) parametersOf(x, flavor, list, def.scope);
    else x.skip(list);
  } else if (declarator.signature && tree.text(declarator.name)) defineFunction(x, flavor, node, declarator, node);
  else if (typeless) defineFunction(x, flavor, node, { ...declarator, name: type }, node);
  else x.open("function");
}
