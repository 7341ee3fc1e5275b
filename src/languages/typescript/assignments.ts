// Assignments that define: CommonJS exports, fields of `this`, and methods added to an object or its prototype.

import { Flag } from "../../base/model.ts";
import { assignedMember } from "../common/variables.ts";
import { AliasFlag, type Lazy, MODULE_VALUE } from "../../facts/builders.ts";
import type { Extractor } from "../../facts/extractor.ts";
import type { Node } from "../../facts/tree.ts";
import { usedAsValue } from "./functions.ts";
import { bare, isClosure, statementOf, thisHolder } from "./values.ts";
import { lastAssigned } from "./variables.ts";
import { storeInField } from "../common/implicit.ts";
import { documentedType } from "./jsdoc.ts";

/** A longer expression is not looked at for the name of an owner. */
const MAX_OWNER_LENGTH = 80;

function declareExport(x: Extractor, node: Node, name: Node | string, value: Node): void {
  const { tree } = x;
  const text = typeof name === "string" ? name : tree.text(name);
  const exportAs = (held: Lazy) => x.alias(text, held, AliasFlag.Exported, x.module.scope);
  const around = x.scope.def;
  const body = tree.child(value, "body");
  const isFunction = isClosure(tree, value);
  if (isFunction && around.spec.body === body) return exportAs(() => x.exprs.defined(around));
  if (!isFunction && tree.type(value) !== "class") return exportAs(value);
  const def = x.define({
    kind: isFunction ? "fn" : "cls",
    name: text === MODULE_VALUE ? tree.child(value, "name") || "default" : name,
    node: isFunction ? node : value,
    outer: statementOf(tree, node),
    body,
    flags: Flag.Public,
    unbound: true,
  });
  exportAs(() => x.exprs.defined(def));
}

function assignField(x: Extractor, node: Node, name: string, value: Node): void {
  const { tree } = x;
  const holder = thisHolder(x, node);
  if (holder?.kind !== "cls" && holder?.kind !== "fn") return;
  x.later(() => {
    const span = { start: tree.start(node), end: tree.end(node) };
    const field = assignedMember(x, holder, name, { node: tree.child(node, "left"), span, flags: Flag.Public });
    if (field.kind !== "field") return;
    field.type ||= documentedType(x, node, "type");
    field.values.push(value);
    // The field of a constructor function is no local of it.
    field.flags &= ~Flag.Local | holder.flags;
  });
}

/** `owner.name = function () {}`, where the owner may end in `.prototype`. */
function assignMethod(x: Extractor, node: Node, owner: string, value: Node): void {
  const { tree } = x;
  const [, path, typeName] = /^((?:[\w$]+\.)*?([\w$]+))(?:\.prototype)?$/.exec(owner) ?? [];
  const closure = lastAssigned(tree, value);
  if (!typeName || !isClosure(tree, closure) || x.scope.def.spec.body === tree.child(closure, "body")) return;
  const left = tree.child(node, "left");
  const object = tree.child(left, "object");
  const name = tree.child(left, "property");
  const spec = {
    kind: "method",
    name,
    outer: statementOf(tree, node),
    flags: Flag.Public,
    owner: { name: typeName, type: path === owner ? object : tree.child(object, "object") },
  } as const;
  if (closure === value) {
    if (x.scope.home.kind === "function") usedAsValue(x, name, node);
    x.define({ ...spec, node, body: tree.child(value, "body") });
  } else {
    // In `a.b = a.c = function () {}`, b is another name for c.
    const from = x.define({ ...spec, node: left, body: value, type: () => x.exprs.call(x.value(closure), [], -1) });
    x.references.push({ name, role: "call", value: () => x.value(closure), args: 0, from });
  }
  x.skip(left);
}

/** Defines what an assignment to a member does, if anything. */
export function declareAssignment(x: Extractor, node: Node): void {
  const { tree } = x;
  const left = tree.child(node, "left");
  if (tree.type(left) !== "member_expression") return;
  const value = bare(tree, tree.child(node, "right"));
  const object = tree.child(left, "object");
  const name = tree.child(left, "property");
  const owner = tree.end(object) - tree.start(object) < MAX_OWNER_LENGTH ? tree.text(object) : "";
  storeInField(x, value, left);
  if (owner === "module" && tree.text(name) === "exports") declareExport(x, node, MODULE_VALUE, value);
  else if (owner === "exports" || owner === "module.exports") declareExport(x, node, name, value);
  else if (owner === "this") assignField(x, node, tree.text(name), value);
  else assignMethod(x, node, owner, value);
}
