// A handler that is written as a closure gets a symbol. Otherwise its code would belong to the function or the file
// that declares all the routes, and a request to any of them would seem to run it.

import { Flag } from "../../base/model.ts";
import type { Extractor } from "../../facts/extractor.ts";
import type { Node } from "../../facts/tree.ts";

/**
 * A handler for closure nodes. `head` matches the text of a call up to its arguments' first comma, and captures the
 * method and the path. The symbol is named after them, as in `GET /items`.
 */
export function inlineHandler(head: RegExp): (x: Extractor, closure: Node) => void {
  return (x, closure) => {
    const { tree } = x;
    let list = tree.parent(closure);
    if (x.rule(list).keyword !== undefined) list = tree.parent(list);
    const call = tree.parent(list);
    if (
      !(x.rule(call).call ?? x.rule(call).methodCall) || x.scope.def.flags & Flag.Test ||
      !tree.contains(tree.child(list, -1), closure)
    ) return;
    const first = tree.child(list, 0);
    if (tree.contains(first, closure)) return;
    const written = tree.source.slice(Math.max(tree.start(call), tree.start(list) - 20), tree.end(first));
    const [, method = "", path] = head.exec(written) ?? [];
    if (path === undefined) return;
    const name = `${method.toUpperCase()} ${path || "/"}`.trim();
    x.define({ kind: "fn", name, node: closure, body: tree.child(closure, "body"), flags: Flag.Entry, unbound: true });
  };
}
