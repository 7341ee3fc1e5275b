// Includes and macros. The grammar leaves a macro's body as one token, so its names are found in its text.

import { Flag } from "../../base/model.ts";
import type { ParameterSpec } from "../../facts/builders.ts";
import { Namespace } from "../../facts/expr.ts";
import type { Extractor } from "../../facts/extractor.ts";
import type { Declarers } from "../language.ts";
import type { Node } from "../../facts/tree.ts";
import { INCLUDES } from "./includes.ts";
import { maskProse } from "./mask.ts";

/** A name, with what qualifies or selects it before and any bracket or paste after. */
const USE = /(\.|->|#\s*)?\b([A-Za-z_]\w*(?:::\w+)*)(?=(\s*\(|\s*##)?)/g;
const KEYWORD =
  /^(?:if|else|do|while|for|switch|case|break|return|goto|sizeof|void|char|int|long|unsigned|const|static|struct|__\w+__)$/;

function referInBody(x: Extractor, body: Node, parameters: readonly ParameterSpec[]): void {
  const { tree, exprs } = x;
  const code = maskProse(tree.text(body));
  const own = new Set(parameters.map(({ name }) => name));
  for (const { 1: before, 2: path, 3: after, index } of code.matchAll(USE)) {
    const [first, ...rest] = path.split("::");
    const isCall = after?.endsWith("(") ?? false;
    if (before || own.has(first) || KEYWORD.test(first) || (after && !isCall)) continue;
    // A variable that the body declares hides any other of its name.
    if (
      !isCall && /^ ?=[^=]/.test(code.substr(index + path.length, 3)) &&
      /\w[ *]+$/.test(code.slice(Math.max(0, index - 4), index))
    ) {
      own.add(first);
      continue;
    }
    const namespace = isCall ? Namespace.Call : Namespace.Any;
    const value = () =>
      rest.reduce(
        (owner, name, i) => exprs.member(owner, name, i === rest.length - 1 ? namespace : Namespace.Type),
        exprs.free(first, 0, rest.length > 0 ? Namespace.Type : namespace),
      );
    const offset = tree.start(body) + index + path.length - (rest.at(-1) ?? first).length;
    x.references.push({ name: body, offset, role: isCall ? "call" : "read", value, args: 0, from: x.scope.def });
  }
}

function isIncludeGuard(x: Extractor, node: Node, name: Node): boolean {
  const { tree } = x;
  const parent = tree.parent(node);
  return tree.type(parent) === "preproc_ifdef" && tree.parent(parent) === 1 && tree.child(parent, 1) === node &&
    tree.text(tree.child(parent, "name")) === tree.text(name) && tree.child(parent, 2) !== 0;
}

function defineMacro(x: Extractor, node: Node): void {
  const { tree } = x;
  const name = tree.child(node, "name");
  const list = tree.child(node, "parameters");
  const value = tree.child(node, "value");
  const body = x.original[tree.start(value)] > " " ? value : 0;
  if (!tree.text(name) || (!body && isIncludeGuard(x, node, name))) return x.skip(node);
  const parameters = (tree.text(list).match(/\w*\.\.\.|\w+/g) ?? []).map((written): ParameterSpec => {
    const rest = written.endsWith("...");
    return { name: written.replace(/\b\.\.\.$/, ""), optional: rest, passing: rest ? "rest" : "position" };
  });
  const flags = Flag.Public | (list ? 0 : Flag.Constant);
  x.define({ kind: "macro", name, node, body: list && body, parent: x.module, flags, parameters });
  if (body) referInBody(x, body, parameters);
}

export const preprocessor: Declarers = {
  preproc_def: defineMacro,
  preproc_function_def: defineMacro,
  preproc_include(x, node) {
    const path = x.tree.child(node, "path");
    const written = x.tree.text(path);
    if (!/^["<]/.test(written)) return;
    const value = () => x.exprs.module(written);
    x.refer(path, "import", value);
    x.alias(INCLUDES, value, undefined, x.module.scope);
  },
};
