// The definitions that ActiveRecord's declarations and its schema make, found in the walk over a file.

import { Flag } from "../../base/model.ts";
import type { DefinitionBuilder, Lazy } from "../../facts/builders.ts";
import { type Expr, ITERATED, Namespace, UNKNOWN } from "../../facts/expr.ts";
import type { Extractor } from "../../facts/extractor.ts";
import type { Node } from "../../facts/tree.ts";
import { pascalCase } from "../../languages/common/text.ts";
import { selfAt } from "../../languages/common/values.ts";
import { argumentsOf } from "../../languages/ruby/values.ts";
import { plural, singular } from "../inflect.ts";
import { constantAt, macroName, optionOf, symbolsIn, wordOf } from "./declare.ts";

/** The name of the library type that stands for a query or a collection of one model. */
export const RELATION = "Relation";
/** The alias in which a model keeps its `table_name`. */
export const TABLE = "table name";

const ANY_ARGUMENTS = [{ name: "args", optional: true, passing: "rest" as const }];
/** Rails defines these whether or not anything calls them, so they are never dead code. */
const GENERATED = Flag.Public | Flag.Implicit;

function defineMethod(x: Extractor, name: string, node: Node, flags: number, type?: Lazy): DefinitionBuilder {
  return x.define({ kind: "method", name, node, flags, type, parameters: ANY_ARGUMENTS });
}

function ownRelation(x: Extractor, node: Node): Lazy {
  return () => x.exprs.external(RELATION, [x.exprs.typeParameter("Self", selfAt(x, node))]);
}

function result(x: Extractor, owner: Expr, name: string): Expr {
  return x.exprs.call(x.exprs.member(owner, name, Namespace.Call), [], -1);
}

function associatedClass(x: Extractor, node: Node, name: string, many: boolean): Expr {
  const named = wordOf(x, optionOf(x, node, "class_name") || optionOf(x, node, "source_type"));
  return constantAt(x, node, named || pascalCase(many ? singular(name) : name));
}

/** One record of an association: of its class, or of what its source is on the association that it goes through. */
function associated(x: Extractor, node: Node, name: string, many: boolean): Expr {
  const option = (key: string) => wordOf(x, optionOf(x, node, key));
  const through = option("through");
  if (option("polymorphic") === "true") return UNKNOWN;
  if (!through || option("class_name") || option("source_type")) {
    return x.exprs.instance(associatedClass(x, node, name, many));
  }
  const item = (owner: Expr, member: string) =>
    singular(member) === member ? result(x, owner, member) : x.exprs.part(result(x, owner, member), ITERATED);
  const sources = option("source") ? [option("source")] : [...new Set([singular(name), name])];
  return x.exprs.union(sources.map((source) => item(item(selfAt(x, node), through), source)));
}

function defineEnum(x: Extractor, node: Node, [first, second]: readonly Node[]): void {
  const { tree } = x;
  const paired = tree.type(first) === "pair";
  const name = wordOf(x, paired ? tree.child(first, "key") : first);
  const list = paired ? tree.child(first, "value") : second;
  const listed = !list || tree.type(list) === "pair" ? argumentsOf(x, node).slice(1) : tree.children(list);
  const affix = (key: string) => {
    const written = wordOf(x, optionOf(x, node, key) || optionOf(x, node, `_${key}`));
    return written === "true" ? name : written === "false" ? "" : written;
  };
  defineMethod(x, plural(name), first, GENERATED | Flag.Static);
  for (const item of listed.filter((one) => /pair|symbol|string/.test(tree.type(one)))) {
    const value = wordOf(x, tree.child(item, "key") || item);
    if (tree.parent(item) === tree.parent(first) && /^(?:prefix|suffix|default|validate|scopes)$/.test(value)) continue;
    const label = [affix("prefix"), value, affix("suffix")].filter(Boolean).join("_");
    // `draft?`, `draft!` and the scope `draft` all mean this one definition.
    defineMethod(x, `${label}?`, item, GENERATED);
  }
}

function defineDelegates(x: Extractor, node: Node, args: readonly Node[]): void {
  const to = wordOf(x, optionOf(x, node, "to"));
  const prefix = wordOf(x, optionOf(x, node, "prefix"));
  const target = () => {
    const self = selfAt(x, node);
    if (to === "class") return self;
    return /^[A-Z]/.test(to) ? constantAt(x, node, to) : to[0] === "@" ? x.exprs.member(self, to) : result(x, self, to);
  };
  for (const symbol of to ? symbolsIn(x, args) : []) {
    const name = wordOf(x, symbol);
    const own = prefix && prefix !== "false" ? `${prefix === "true" ? to : prefix}_${name}` : name;
    const from = defineMethod(x, own, symbol, Flag.Public, () => result(x, target(), name));
    const value = () => x.exprs.member(target(), name, Namespace.Call);
    x.references.push({ name: symbol, role: "call", value, args: 0, from });
  }
}

/** Tables and their columns are local, so that only a model finds them, and never a bare name. */
function defineSchema(x: Extractor, node: Node): void {
  const { tree, scope: { def } } = x;
  const method = tree.text(tree.child(node, "method"));
  const name = () => wordOf(x, argumentsOf(x, node)[0] ?? 0);
  const flags = GENERATED | Flag.Local;
  if (method === "create_table" && def.kind === "module") {
    const body = tree.child(node, "block");
    if (body) x.define({ kind: "struct", name: name(), node, body, flags, unbound: true });
  } else if (def.kind === "struct" && def.flags & Flag.Local && tree.text(tree.child(node, "receiver")) === "t") {
    if (!/index|constraint|foreign_key|timestamps/.test(method)) {
      x.define({ kind: "field", name: name(), node, flags, unbound: true, type: () => x.exprs.external("String") });
    }
  }
}

export function declareModelCall(x: Extractor, node: Node): void {
  const macro = macroName(x, node);
  if (!macro) return defineSchema(x, node);
  const args = argumentsOf(x, node);
  const name = args[0] && x.tree.type(args[0]) === "simple_symbol" ? wordOf(x, args[0]) : "";
  if (macro === "delegate") defineDelegates(x, node, args);
  else if (macro === "enum" && args.length > 0) defineEnum(x, node, args);
  else if (!name) return;
  else if (macro === "scope" && args[1] && /lambda|call/.test(x.tree.type(args[1]))) {
    defineMethod(x, name, node, Flag.Public | Flag.Static, ownRelation(x, node));
  } else if (/^(?:belongs_to|has_one|has_many|has_and_belongs_to_many)$/.test(macro)) {
    const many = macro.endsWith("many");
    const item = () => associated(x, node, name, many);
    defineMethod(x, name, node, GENERATED, many ? () => x.exprs.external(RELATION, [item()]) : item);
    const through = optionOf(x, node, "through");
    if (through) x.refer(through, "call", () => x.exprs.member(selfAt(x, node), wordOf(x, through), Namespace.Call));
    else if (!optionOf(x, node, "polymorphic")) x.refer(args[0], "type", () => associatedClass(x, node, name, many));
  } else if (/^(?:attribute|alias_attribute|has_(?:one|many)_attached|has_rich_text)$/.test(macro)) {
    defineMethod(x, name, node, GENERATED);
  } else if (macro === "store_accessor") {
    for (const symbol of symbolsIn(x, args.slice(1))) defineMethod(x, wordOf(x, symbol), symbol, GENERATED);
  }
}

export function declareTableName(x: Extractor, node: Node): void {
  const { tree } = x;
  if (x.scope.def.kind !== "cls" || tree.text(tree.child(node, "left")) !== "self.table_name") return;
  x.alias(TABLE, () => x.exprs.external(wordOf(x, tree.child(node, "right"))));
}
