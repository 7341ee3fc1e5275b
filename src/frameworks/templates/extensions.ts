// The filters, tags, functions and global values that code registers with a template engine.

import { Namespace } from "../../facts/expr.ts";
import { type Node, ROOT } from "../../facts/tree.ts";
import { offer, type Offered } from "../../languages/template/context.ts";
import type { Framework } from "../framework.ts";
import { Source } from "./source.ts";

const SIGN =
  /\bLibrary\(|template_(?:filter|global)|context_processor|\.(?:filters|globals)\b|FuncMap|Twig(?:Filter|Function)|registerHelper|\badd(?:Filter|Global)\(/;
/** Decorators, and calls that take a name and a function. */
const REGISTER =
  /^(?:filter|simple_tag|inclusion_tag|tag|(?:add_)?(?:app_)?template_(?:filter|global)|Twig(?:Filter|Function)|registerHelper|addFilter|addGlobal)$/;

function kindOf(name: string): Offered {
  return /filter/i.test(name) ? "filter" : name === "registerHelper" ? "helper" : "function";
}

function register(source: Source, kind: Offered, name: string | undefined, given: Node): void {
  const { x } = source;
  const node = source.reader.unwrap(given);
  // PHP writes a method as a pair of its object and its name.
  const [owner, method] = source.members(node).map((member) => source.reader.unwrap(member));
  const named = source.text(method);
  const callee = x.tree.text(node).endsWith("(...)") ? () => x.calleeOf(node) : () => x.value(node);
  if (name) offer(x, kind, name, named ? () => x.exprs.member(x.value(owner), named, Namespace.Call) : callee);
}

function decorated(source: Source, decorator: Node): void {
  const { x } = source;
  const call = source.callAt(decorator);
  const def = x.defs.find(({ spec }) => spec.node > decorator && x.tree.parent(spec.node) === x.tree.parent(decorator));
  if (!call || !def) return;
  const returned = x.tree.children(def.spec.body ?? 0).filter((node) => x.tree.type(node) === "return_statement");
  const context = () => source.entries(returned.map((node) => x.tree.child(node, 0)));
  if (/context_processor$/.test(call.name)) context().forEach(([name, value]) => offer(x, "global", name, value));
  if (!REGISTER.test(call.name)) return;
  const first = source.text(call.args[0]);
  const named = source.text(source.pairs(call.args).find(([key]) => key === "name")?.[1]);
  offer(
    x,
    kindOf(call.name),
    named ?? (call.name === "inclusion_tag" ? undefined : first) ?? def.name,
    () => x.exprs.defined(def),
  );
  if (call.name === "inclusion_tag" && first) source.renders(call.args[0], first, context());
}

export const framework: Framework = {
  finish(x, reader) {
    if (!SIGN.test(x.original)) return;
    const source = new Source(x, reader);
    const { tree } = x;
    for (const { name, args, receiver } of source.calls(REGISTER)) {
      if (args.length > 1 && (!/^(?:filter|tag)$/.test(name) || tree.text(receiver) === "register")) {
        register(source, kindOf(name), source.text(args[0]), args[1]);
      }
    }
    for (const { args, receiver } of source.calls(/^update$/)) {
      const table = /\.(filters|globals)$/.exec(tree.text(receiver))?.[1];
      for (const [name, value] of table ? source.entries(args) : []) {
        offer(x, table === "filters" ? "filter" : "global", name, value);
      }
    }
    for (let node = ROOT; node < tree.columns.size; node++) {
      const type = tree.type(node);
      if (type === "decorator") decorated(source, node);
      else if (type === "composite_literal" && /\bFuncMap$/.test(tree.text(tree.child(node, 0)))) {
        for (const [name, value] of source.pairs(source.members(node))) register(source, "func", name, value);
      } else if (type === "subscript") {
        const table = /\.(filters|globals)$/.exec(tree.text(tree.child(node, 0)))?.[1];
        const value = table && reader.assigned(node)?.value;
        if (value) {
          register(source, table === "filters" ? "filter" : "global", source.text(tree.child(node, -1)), value);
        }
      }
    }
  },
};
