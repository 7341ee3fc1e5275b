// ExUnit's tests.

import { Flag } from "../../base/model.ts";
import type { Extractor } from "../../facts/extractor.ts";
import type { Node } from "../../facts/tree.ts";
import { callAtom } from "./callees.ts";
import { bindPattern, optionOf, writtenArguments } from "./nodes.ts";

/** A case, a group of cases, or a hook. */
const EXUNIT = /^(?:(test|property|feature)|(describe)|(doctest)|setup|setup_all|(using))$/;

/** Defines what one of ExUnit's macros does, and says whether the call is one. */
export function declareTest(x: Extractor, node: Node): boolean {
  const { tree } = x;
  const target = tree.child(node, "target");
  const [word, isCase, isGroup, isDoctest, isUsing] = EXUNIT.exec(tree.text(target)) ?? [];
  if (!word || x.scope.def.kind === "fn") return false;
  const [first = 0, second = 0] = writtenArguments(tree, node);
  const body = tree.find(node, "do_block") || optionOf(tree, node, "do");
  const titled = isCase || isGroup;
  if (titled ? tree.type(first) !== "string" : !body && !first) return false;
  x.skip(target);
  if (isUsing) x.define({ kind: "macro", name: target, node, body, flags: Flag.Implicit, unbound: true });
  else {
    const name = titled ? tree.text(first).slice(1, -1).trim() : isDoctest ? `doctest ${tree.text(first)}` : word;
    const flags = Flag.Test | (isCase || isDoctest ? Flag.TestCase : isGroup ? 0 : Flag.Fixture);
    x.define({ kind: "test", name: name.replace(/\s+/g, " "), node, body, flags });
  }
  const context = titled ? second : first;
  if (body && context && !isGroup) bindPattern(x, context);
  else if (!titled) { for (const atom of [first, ...tree.children(first)]) callAtom(x, atom, 0, 1); }
  return true;
}
