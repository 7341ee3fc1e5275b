// Spring MVC's views: the names that a controller returns, and the model that it fills.

import type { DefinitionBuilder } from "../../facts/builders.ts";
import { type Node, ROOT } from "../../facts/tree.ts";
import type { Framework } from "../framework.ts";
import { type Entry, Source } from "./source.ts";

const VIEW = /^\/?[\w/.-]+(?: ?::.*)?$/;

function decapitalized(name: string): string {
  return name.charAt(0).toLowerCase() + name.slice(1);
}

/** What `@ModelAttribute` methods give to every view of their controller. */
function shared(source: Source, method: DefinitionBuilder): Entry[] {
  const { x } = source;
  return x.defs.filter(({ parent }) => parent === method.parent).flatMap((def): Entry[] => {
    const [annotation] = source.calls(/^ModelAttribute$/, def.spec.node);
    if (!annotation || typeof def.spec.name !== "number" || annotation.node > def.spec.name) return [];
    const name = source.text(annotation.args[0]) ?? decapitalized(x.tree.text(x.tree.child(def.spec.node, "type")));
    return [[name, () => x.exprs.call(x.exprs.defined(def), [], -1)], ...source.puts(def.spec.node)];
  });
}

function view(source: Source, at: Node, given: readonly Entry[] = []): void {
  const { x } = source;
  const name = source.text(at);
  const method = source.functionAround(at);
  if (
    !name || !VIEW.test(name) ||
    /@ResponseBody\b/.test(x.original.slice(x.tree.start(method.spec.node), x.tree.start(at)))
  ) return;
  // A handler's own objects are in the model, under the names of their types, which their variables share.
  const parameters = method.parameters.map(({ name, type }): Entry => [name, () => x.value(type)]);
  source.renders(at, name.replace(/ ?::.*/, ""), [
    ...given,
    ...source.puts(method.spec.node),
    ...parameters,
    ...shared(source, method),
  ]);
}

export const framework: Framework = {
  finish(x, reader) {
    if (!/@Controller\b|\bModelAndView\b/.test(x.original)) return;
    const source = new Source(x, reader);
    const { tree } = x;
    for (const { args: [name, key, value] } of source.calls(/^(?:ModelAndView|setViewName)$/)) {
      if (name) view(source, name, value ? [[source.text(key) ?? "", () => x.value(value)]] : []);
    }
    if (!/@Controller\b/.test(x.original)) return;
    const returned = (node: Node): void => {
      if (/^(?:ternary|if|when)_(?:expression|entry)$|^(?:block|function_body)$/.test(tree.type(node))) {
        tree.children(node).slice(-2).forEach(returned);
      } else view(source, node);
    };
    for (let node = ROOT; node < tree.columns.size; node++) {
      const isShort = tree.type(node) === "function_body" && tree.find(node, "=");
      if (x.rule(node).flow === "return" || isShort) returned(tree.child(node, 0));
    }
  },
};
