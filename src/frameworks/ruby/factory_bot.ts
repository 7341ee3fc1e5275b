// FactoryBot: a factory is a definition, which `create(:user)` calls and which gives an instance of its class.

import { Flag } from "../../base/model.ts";
import type { Extractor } from "../../facts/extractor.ts";
import type { Node } from "../../facts/tree.ts";
import type { Def } from "../../facts/unit.ts";
import { pascalCase } from "../../languages/common/text.ts";
import { external, NOTHING, type Resolver, type Value } from "../../languages/rules.ts";
import { argumentsOf } from "../../languages/ruby/values.ts";
import type { Framework } from "../framework.ts";
import { instanceTypes } from "../helpers.ts";
import { textOf } from "../signatures.ts";
import { callbacksOf } from "./active_record.ts";
import { constantAt, optionOf, wordOf } from "./declare.ts";

const MAKING = "(?:create|build|build_stubbed)(?:_list|_pair)?";
/** Ends a factory's name, so that it is no method's. */
const SUFFIX = " factory";

function declareFactory(x: Extractor, node: Node): void {
  const { tree, scope: { def: outer } } = x;
  const nested = outer.name.endsWith(SUFFIX);
  if (!(nested || outer.kind === "module") || tree.text(tree.child(node, "method")) !== "factory") return;
  const [first] = argumentsOf(x, node);
  if (!first || tree.type(first) !== "simple_symbol") return;
  const [named, parent] = ["class", "parent"].map((key) => wordOf(x, optionOf(x, node, key)));
  const inherited = parent ? x.defs.find(({ name }) => name === parent + SUFFIX) : nested ? outer : undefined;
  const own = named || (parent || wordOf(x, first));
  const model = () => constantAt(x, node, own.split("/").map(pascalCase).join("::"));
  x.define({
    kind: "fn",
    name: wordOf(x, first) + SUFFIX,
    node,
    body: tree.child(node, "block"),
    flags: Flag.Implicit,
    unbound: true,
    type: !named && inherited ? inherited.type : () => x.exprs.instance(model()),
  });
}

function factoriesOf(name: string | undefined, { project }: Resolver): readonly Def[] {
  return name ? project.named(name + SUFFIX, 4) : [];
}

function productOf(factory: Def | undefined, r: Resolver): Value {
  return factory ? r.evaluate(factory.unit, factory.type) : NOTHING;
}

export const framework: Framework = {
  declare: { call: declareFactory },
  signatures: {
    functions: {
      [MAKING]({ name, args }, r) {
        const [factory] = factoriesOf(textOf(args[0]), r);
        return factory && (/list|pair/.test(name) ? external("Array", [productOf(factory, r)]) : productOf(factory, r));
      },
    },
  },
  calls: {
    [`${MAKING}|attributes_for|association`](call, wiring) {
      const { receiver, callees, site } = call;
      if (callees.length > 0 || (receiver.given && !/^Factory(?:Bot|Girl)$/.test(receiver.written))) return;
      const given = call.name === "association" ? call.arg("factory", 0) : call.arg(0);
      wiring.use(site, factoriesOf(given.items[0]?.exactText, wiring.resolver));
    },
    factory(call, wiring) {
      const { site } = call;
      if (!site.from.name.endsWith(SUFFIX)) return;
      const { resolver } = wiring;
      const types = instanceTypes(productOf(site.from, resolver));
      const parents = site.from.outer!.index > 0 ? [site.from.outer!] : factoriesOf(call.arg("parent").text, resolver);
      wiring.use(site, [...parents, ...types, ...types.flatMap((type) => callbacksOf(type, "create", wiring))]);
    },
  },
};
