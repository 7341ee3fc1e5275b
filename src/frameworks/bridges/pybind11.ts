// pybind11, and nanobind, which is written alike: the C++ functions and members that `def` offers to Python.

import type { Extractor } from "../../facts/extractor.ts";
import type { Node, Tree } from "../../facts/tree.ts";
import { extensionKey } from "../../languages/python/extensions.ts";
import type { Framework } from "../framework.ts";
import { implementations } from "./c.ts";
import { exportToPython, importFromExtensions } from "./python.ts";

const DEF = "pybind11 def";
const MODULE = /\b(?:PYBIND11_(?:MODULE|PLUGIN)|NB_MODULE)\(\s*(\w+)/g;
/** The head of `py::class_<T>(m, "Name")`, or of a variable of that type. */
const CLASS = /\bclass_\s*<[^;]*?>\s*(\w*)\s*[({]\s*\w+\s*,\s*"(\w+)"/;
const DEFINES = /^def(?:_static|_read(?:only|write)|_property|_prop_r[ow]|_r[ow])?(?:_readonly)?(?:_static)?$/;

/** The name of the class that a chain of `def` calls adds to; empty for a module. */
function classOf({ tree, original }: Extractor, call: Node): string {
  let start = call;
  while (tree.type(tree.child(start, "function")) === "field_expression") {
    start = tree.child(tree.child(start, "function"), "argument");
  }
  const text = tree.text(start);
  if (tree.type(start) !== "identifier") return CLASS.exec(text)?.[2] ?? "";
  const before = original.slice(0, tree.start(start));
  const declared = [...before.matchAll(new RegExp(String.raw`(?:(\w+)\s*=\s*[\w:]*)?${CLASS.source}`, "g"))];
  return declared.findLast(([, assigned, variable]) => (assigned ?? variable) === text)?.[3] ?? "";
}

/** What an argument names, through `&`, casts and `overload_cast<…>(…)`. 0 for a lambda or an option. */
function boundBy(tree: Tree, node: Node): Node {
  const type = tree.type(node);
  if (type === "pointer_expression") return tree.child(node, "argument");
  if (type === "cast_expression") return boundBy(tree, tree.child(node, "value"));
  if (type !== "call_expression") return /identifier$|^template_function$/.test(type) ? node : 0;
  const isWrapper = /_cast\b|\binit\b/.test(tree.text(tree.child(node, "function")));
  return isWrapper ? boundBy(tree, tree.child(tree.child(node, "arguments"), 0)) : 0;
}

function declareBinding(x: Extractor, node: Node): void {
  const { tree } = x;
  const method = tree.child(node, "field");
  if (!tree.source.startsWith("def", tree.start(method)) || !DEFINES.test(tree.text(method))) return;
  const call = tree.parent(node);
  const [first = 0, ...rest] = tree.children(tree.child(call, "arguments"));
  const name = /^"(\w+)"$/.exec(tree.text(first))?.[1];
  if (!name) return;
  // A property has a getter and a setter.
  const bound = rest.slice(0, tree.text(method).includes("prop") ? 2 : 1).map((given) => boundBy(tree, given));
  const args = [classOf(x, call), name, ...bound.filter(Boolean).map((named) => () => x.value(named))];
  x.writtenCalls.push({ name: DEF, offset: tree.start(method), args });
}

/** Python calls a class by the name that `class_` gives it. */
function declareClass(x: Extractor, node: Node): void {
  const { tree } = x;
  const offset = tree.start(node);
  const name = tree.source.startsWith("class_", offset) && CLASS.exec(tree.source.slice(offset, offset + 400))?.[2];
  const type = tree.child(tree.child(tree.child(node, "arguments"), 0), "type");
  if (name && type) x.writtenCalls.push({ name: DEF, offset, args: ["", name, () => x.value(type)] });
}

export const framework: Framework = {
  declare: {
    translation_unit(x) {
      if (!/PYBIND11_|NB_MODULE/.test(x.original)) return;
      for (const [, name] of x.original.matchAll(MODULE)) x.keys.push(extensionKey(name));
    },
    field_expression: declareBinding,
    template_function: declareClass,
    template_type: declareClass,
  },
  calls: {
    [DEF]({ args: [holder, name, ...bound] }, wiring) {
      const named = bound.flatMap(({ definitions, types }) => definitions.length > 0 ? definitions : types);
      const defs = named.flatMap((def) => implementations(wiring, def));
      exportToPython(wiring, holder.text ?? "", name.text!, defs);
    },
  },
  file: importFromExtensions,
};
