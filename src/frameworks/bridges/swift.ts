// Swift's calls of Objective-C and C, and Objective-C's messages to Swift. To each language the other's types look
// like a library's, so a use is joined to its target by the type's name and the member's signature.

import { append } from "../../base/collections.ts";
import { isCompound } from "../../base/identifiers.ts";
import { Flag } from "../../base/model.ts";
import { type Expr, Op } from "../../facts/expr.ts";
import type { Def, Unit } from "../../facts/unit.ts";
import { selectorOf } from "../../languages/objc/operations.ts";
import { isOpaque, optionsOf, type Value } from "../../languages/rules.ts";
import type { Framework, Reference, Wiring } from "../framework.ts";
import { withAncestors } from "../helpers.ts";
import { cKey, exportFunctions, implementations } from "./c.ts";
import { selectorSignature, shortSignatures, swiftSignature } from "./selectors.ts";

/** The language that exports. */
type Side = "objc" | "swift";

const RENAME = "objc name";
const ANY = "*";
const SINGLETON = /^(?:shared|default|standard|current|main)/;

function keyOf(side: Side, type: string, signature = ""): string {
  return `${side} ${type}.${signature}`;
}

/** The name and the constants of the operation that a reference was lowered to, with its first operand. */
function operationAt(unit: Unit, expr: Expr): { name: string; constants: readonly unknown[]; operand?: Expr } {
  const [op, name, operands, constants] = unit.operation(expr);
  if (op !== Op.Custom) return { name: "", constants: [] };
  return { name: unit.text(name), constants: unit.constants(constants), operand: unit.items(operands)[0] as Expr };
}

/** Exports a type's members, its inherited ones included. A signature means the nearest member that has it. */
function exportType(wiring: Wiring, side: Side, type: Def, name: string, signaturesOf: (def: Def) => string[]): void {
  const { resolver } = wiring;
  const exact = new Map<string, Def>();
  const short = new Map<string, Def[]>();
  for (const holder of type.kind === "ext" ? [type] : withAncestors([type], wiring)) {
    for (const def of resolver.project.allChildren(holder)) {
      if ((def.kind !== "method" && def.kind !== "field") || def.flags & Flag.Private) continue;
      const [own, ...others] = new Set(signaturesOf(def));
      if (exact.has(own)) continue;
      exact.set(own, def);
      for (const other of others) append(short, other, def);
    }
  }
  for (const [signature, defs] of short) if (defs.length === 1 && !exact.has(signature)) exact.set(signature, defs[0]);
  for (const [signature, def] of exact) {
    const targets = implementations(wiring, def);
    wiring.exports(keyOf(side, name, signature), targets);
    if (def.outer === type) wiring.exports(keyOf(side, ANY, signature), targets);
  }
  if (type.kind !== "ext") wiring.exports(keyOf(side, name), [type]);
}

function exportObjectiveC(wiring: Wiring): void {
  for (const type of wiring.unit.allChildren(0)) {
    // An implementation is reached through its interface, and a class extension is private.
    const isCategory = type.kind === "ext" && wiring.unit.path.endsWith(".h");
    if (type.kind !== "cls" && type.kind !== "iface" && !isCategory) continue;
    exportType(wiring, "objc", type, type.name, (def) => [
      selectorSignature(selectorOf(def)),
      ...shortSignatures(selectorOf(def), def.flags & Flag.Static ? type.name : ""),
      // A Boolean property is read by its getter's name.
      ...def.kind === "field" ? [swiftSignature(`is_${def.name}`, [])] : [],
    ]);
  }
}

function exportSwift(wiring: Wiring): void {
  const { unit } = wiring;
  const renames = wiring.calls(unit).filter(({ name }) => name === RENAME);
  const renamed = (def: Def) => renames.find(({ site }) => site.from === def)?.arg(0).text;
  for (const type of unit.allChildren(0)) {
    // Only a class with a superclass, or a protocol that says so, can be one of Objective-C's.
    if (type.kind !== "ext" && type.kind !== "iface" && (type.kind !== "cls" || type.bases.length === 0)) continue;
    exportType(wiring, "swift", type, renamed(type) ?? type.name, (def) => {
      const selector = renamed(def);
      if (selector) return [selectorSignature(selector)];
      const labels = def.parameters.map(({ name, passing }) => passing === "position" ? "_" : name);
      const setter = def.kind === "field" ? [swiftSignature(`set_${def.name}`, ["_"])] : [];
      return [swiftSignature(def.name, labels), ...setter];
    });
  }
}

/** Imports a member of a value from the other language. Without the value's type, a telling name is a possible use. */
function importMember(
  wiring: Wiring,
  side: Side,
  use: Reference,
  owner: Value,
  signature: string,
  written: string,
): void {
  for (const option of optionsOf(owner)) {
    const type = option.is === "external" && option.of?.named && SINGLETON.test(option.name) ? option.of : option;
    const names = type.is === "instance"
      ? [type.type.name, ...wiring.ancestors(type.type)]
      : type.is === "external" && /^[A-Z]/.test(type.name) && !type.opaque
      ? [type.name]
      : [];
    for (const name of names) wiring.imports(keyOf(side, name, signature), use);
    if (names.length === 0 && isCompound(written)) wiring.imports(keyOf(side, ANY, signature), use, true);
  }
}

/** The type of the class around a place, whose inherited members a bare name can mean. */
function selfAt({ resolver }: Wiring, { from }: Reference["site"]): Value | undefined {
  let holder: Def | undefined = from;
  while (holder && holder.kind !== "cls" && holder.kind !== "ext") holder = holder.outer;
  return holder && resolver.self(holder);
}

function importIntoSwift(wiring: Wiring): void {
  const { unit, resolver } = wiring;
  for (const use of wiring.references()) {
    const value = resolver.evaluate(unit, use.subject);
    if (use.role === "import" || (value.is !== "external" && value.is !== "unknown")) continue;
    const { name: operation, constants: [written, given] } = operationAt(unit, use.subject);
    const name = typeof written === "string" ? written : value.is === "external" ? value.name : "";
    const labels: string[] = operation === "swift.callee" && Array.isArray(given) ? given : [];
    const member = (owner: Value, named = name) =>
      importMember(wiring, "objc", use, owner, swiftSignature(named, labels), [name, ...labels].join("_"));
    if (value.is === "unknown" || value.of) member(value.is === "external" ? value.of! : value);
    else if (value.named || isOpaque(value)) {
      wiring.imports(keyOf("objc", name), use);
      // A C function takes no labels, and one with a short name is rather the system's.
      const isPlain = labels.every((label) => label === "_");
      if (use.role === "call" && isPlain) wiring.imports(cKey(name), use, !isCompound(name));
      const self = selfAt(wiring, use.site);
      if (/^[A-Z]/.test(name) && use.role === "call") member(value, "init");
      else if (/^[^A-Z]/.test(name) && self) member(self);
    }
  }
}

function importIntoObjectiveC(wiring: Wiring): void {
  const { unit, resolver } = wiring;
  for (const use of wiring.references()) {
    const value = resolver.evaluate(unit, use.subject);
    if (value.is === "defs") continue;
    const { name: operation, constants: [selector], operand } = operationAt(unit, use.subject);
    if (operation === "objc.send" && typeof selector === "string") {
      const receiver = resolver.typeOf(resolver.evaluate(unit, operand!));
      const type = receiver.is === "defs" ? resolver.instance(receiver) : receiver;
      importMember(wiring, "swift", use, type, selectorSignature(selector), selector.replaceAll(":", "_"));
    } else if (value.is === "external" && value.of) {
      importMember(wiring, "swift", use, value.of, selectorSignature(value.name), value.name);
    } else if (value.is === "external" && /^[A-Z]/.test(value.name)) wiring.imports(keyOf("swift", value.name), use);
  }
}

export const framework: Framework = {
  declare: {
    attribute(x, node) {
      const name = /^@objc\(([\w:]+)\)$/.exec(x.tree.text(node))?.[1];
      if (name) x.writtenCalls.push({ name: RENAME, offset: x.tree.start(node), args: [name] });
    },
  },
  file(wiring) {
    const { language } = wiring.unit.file;
    if (language === "swift") {
      exportSwift(wiring);
      return importIntoSwift(wiring);
    }
    exportFunctions(wiring);
    if (language !== "objc") return;
    exportObjectiveC(wiring);
    importIntoObjectiveC(wiring);
  },
};
