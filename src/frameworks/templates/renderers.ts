// The code that renders a template. A string that names one counts whatever function it is given to, so a project's
// own wrappers need no rule. A name without its ending counts only in the calls that are known to render.

import type { DefinitionBuilder } from "../../facts/builders.ts";
import { type Node, ROOT } from "../../facts/tree.ts";
import { bladeFile, TEMPLATE_ENDING } from "../../languages/template/names.ts";
import type { Framework } from "../framework.ts";
import { RENDERS } from "./sign.ts";
import { type Entry, type FoundCall, Source } from "./source.ts";

const RENDERING = /^(?:[rR]ender\w*|view|make|markdown|ExecuteTemplate|HTML|get_template|TemplateResponse|tmpl)$/;
/** Calls that name a template without using it. */
const MENTIONING = /^assert|^(?:endswith|endsWith|HasSuffix|replace|get|post|redirect|route|path|url|join|write\w*)$/;
const FIELD = /^(?:\w+_)?template(?:_name)?$|^templateUrl$/;
const NAME = /^[^\s:*<>]+(?:::[^\s:*<>]+)?$/;

/** What a class-based view of Django passes: itself, its model's objects, and what its methods add. */
function classContext(source: Source, view: DefinitionBuilder): Entry[] {
  const { x } = source;
  const given = (name: string) => source.reader.assigned(view.scope.own(name, 0)?.node ?? 0)?.value ?? 0;
  const model = given("model");
  const one = () => x.exprs.instance(x.value(model));
  const many = () => x.exprs.external("list", [one()]);
  const isList = /ListView/.test(x.original.slice(x.tree.start(view.spec.node), x.tree.start(view.spec.body ?? 0)));
  const lower = x.tree.text(model).toLowerCase();
  const names = [
    source.text(given("context_object_name")) ?? "",
    ...isList ? ["object_list", "page_obj", `${lower}_list`] : ["object", lower],
  ];
  return [
    ["view", () => x.exprs.self(view)],
    ["form", () => x.exprs.instance(x.value(given("form_class")))],
    ...names.map((name): Entry => [name, isList ? many : one]),
    ...source.puts(view.spec.node),
  ];
}

function renderedBy(source: Source, call: FoundCall, at: Node, name: string): void {
  const { x } = source;
  const others = call.args.filter((arg) => !x.tree.contains(arg, at));
  const around = x.scopeAt(call.node).home.node;
  const entries = [...source.entries(others), ...around === ROOT ? [] : source.puts(around)];
  // `get_template(name).render(context)` gives the context to a second call.
  const next = /^(?:get_?[tT]emplate|ParseFiles|ParseFS)$/.test(call.name) && around !== ROOT
    ? source.calls(/^(?:render|Execute|ExecuteTemplate)$/, around)
    : [];
  const data = (next[0]?.args ?? others.filter((arg) => arg > at)).slice(-1).map((arg) => source.value(arg));
  source.renders(at, name, [...entries, ...next.flatMap(({ args }) => source.entries(args))], data);
}

/** The call that has a node as an argument, named or not, or as the pattern that it formats. */
function callAround(source: Source, node: Node): FoundCall | undefined {
  for (let up = 0; node && up < 5; up++) {
    const call = source.callAt(node = source.x.tree.parent(node));
    if (call && !/^(?:format|Sprintf|sprintf)$/.test(call.name)) return call;
    if (/statement|declara|block|assignment/.test(source.x.tree.type(node))) break;
  }
  return undefined;
}

function namedByString(source: Source, node: Node, name: string): void {
  const { x } = source;
  const call = callAround(source, node);
  const holder = x.scopeAt(node).def;
  if (call) {
    if (!MENTIONING.test(call.name) && call.name !== "Component") renderedBy(source, call, node, name);
  } else if (FIELD.test(holder.name) && holder.parent?.kind === "cls") {
    source.renders(node, name, classContext(source, holder.parent));
  } else {
    // It is held in a variable, or returned: any rendering call of the function may get it.
    const { node: around } = x.scopeAt(node).home;
    const later = around === ROOT ? undefined : source.calls(RENDERING, around).find((each) => each.node > node);
    if (later) renderedBy(source, later, node, name);
    else if (around !== ROOT && /^(?:return|expression)_/.test(x.tree.type(x.tree.parent(node)))) {
      source.renders(node, name, source.puts(around));
    } else source.names(node, name);
  }
}

export const framework: Framework = {
  finish(x, reader) {
    if (!RENDERS.test(x.original)) return;
    const source = new Source(x, reader);
    const { tree } = x;
    for (let node = ROOT; node < tree.columns.size; node++) {
      if (!/string/.test(tree.type(node)) || reader.form(node)?.is !== "text") continue;
      const last = tree.after(node) - 1;
      if (tree.end(node) - tree.start(node) < 200 && TEMPLATE_ENDING.test(tree.text(node).slice(0, -1))) {
        let whole = node;
        while (reader.form(tree.parent(whole))?.is === "text") whole = tree.parent(whole);
        const name = source.text(whole)!;
        if (NAME.test(name) && TEMPLATE_ENDING.test(name)) namedByString(source, whole, name);
      }
      node = last;
    }
    const isPhp = x.original.includes("<?php");
    for (const call of source.calls(RENDERING)) {
      // Laravel's `Route::view` takes a path first.
      const at = call.args.find((arg) => /^[^/]/.test(source.text(arg) ?? ""));
      const name = source.text(at);
      if (!at || !name || !NAME.test(name) || TEMPLATE_ENDING.test(name)) continue;
      if (call.name === "make" && !/^(?:View|view\(\))$/.test(tree.text(call.receiver))) continue;
      renderedBy(source, call, at, isPhp && !name.endsWith(".php") ? bladeFile(name) : name);
    }
  },
};
