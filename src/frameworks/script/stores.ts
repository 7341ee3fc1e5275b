// Pinia's stores and Redux Toolkit's slices. Each is made from an object of functions, which the library's result has
// as members, so the variable that holds one is given that type.

import type { Expr } from "../../facts/expr.ts";
import type { Extractor } from "../../facts/extractor.ts";
import type { Node } from "../../facts/tree.ts";
import { bare, isClosure } from "../../languages/typescript/values.ts";
import type { Framework } from "../framework.ts";
import { argumentsOf, calledName, propertyOf } from "./inline_handlers.ts";

/** What a setup function returns, or else the actions, getters and state among the options. */
function piniaStore(x: Extractor, given: Node): Expr {
  const { tree, exprs } = x;
  const resultOf = (node: Node) => exprs.call(x.value(node), [], -1);
  if (isClosure(tree, given)) return exprs.function([], resultOf(given));
  const parts = ["actions", "getters"].map((key) => x.value(propertyOf(tree, given, key)));
  return exprs.function([], exprs.union([...parts, resultOf(propertyOf(tree, given, "state"))]));
}

/** Dispatching a slice's action runs the reducer of its name. */
function reduxSlice(x: Extractor, options: Node): Expr {
  const member = (key: string) => x.value(propertyOf(x.tree, options, key));
  const reducers = member("reducers");
  return x.exprs.record([["actions", reducers], ["caseReducers", reducers], ["selectors", member("selectors")]]);
}

const STORES = new Map([["defineStore", piniaStore], ["createSlice", reduxSlice]]);

export const framework: Framework = {
  declare: {
    call_expression(x, call) {
      const { tree, scope: { def } } = x;
      if (def.kind !== "var" || def.type || bare(tree, def.spec.body ?? 0) !== call) return;
      const typeOf = STORES.get(calledName(tree, call));
      const given = argumentsOf(tree, call).find((arg) => isClosure(tree, arg) || tree.type(arg) === "object");
      if (typeOf && given) def.type = () => typeOf(x, given);
    },
  },
  signatures: { functions: { storeToRefs: ({ args }) => args[0] } },
};
