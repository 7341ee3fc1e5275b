// Library functions that give back what they are handed: a function with something added, or a module's component.

import { type Expr, UNKNOWN } from "../../facts/expr.ts";
import type { Extractor } from "../../facts/extractor.ts";
import type { Node } from "../../facts/tree.ts";
import { operations } from "./operations.ts";

/** Calling the result calls the first argument. */
const WRAPPER =
  /^(?:memo|forwardRef|observer|styled|debounce|throttle|memoize|memoizeOne|once|curry|promisify|callbackify|cache|useCallback|with[A-Z]\w*)$/;
/** These give such a wrapper, as in `connect(options)(Component)`. */
const WRAPPER_MAKER = /^(?:connect|inject|reduxForm|with[A-Z]\w*)$/;
/** The first argument loads a module, and the result stands for its default export. */
const LOADER = /^(?:lazy|dynamic|loadable|defineAsyncComponent)$/;

function nameOf({ tree }: Extractor, callee: Node): string {
  return tree.text(tree.child(callee, "property") || (tree.type(callee) === "identifier" ? callee : 0));
}

/** What a call of a wrapper or a loader gives, where `result` is what any call would. Unknown for other calls. */
export function unwrapped(x: Extractor, call: Node, result: () => Expr): Expr {
  const { tree, exprs } = x;
  const callee = tree.child(call, "function");
  const first = tree.child(tree.child(call, "arguments"), 0);
  const name = nameOf(x, callee);
  if (LOADER.test(name)) {
    const loaded = exprs.awaited(exprs.call(x.value(first), [], -1));
    return loaded && exprs.custom(operations.wrapped, [result(), exprs.custom(operations.loaded, [loaded])]);
  }
  const wraps = WRAPPER.test(name) || WRAPPER_MAKER.test(nameOf(x, tree.child(callee, "function")));
  return wraps && x.value(first) !== UNKNOWN ? exprs.custom(operations.wrapped, [result(), x.value(first)]) : UNKNOWN;
}
