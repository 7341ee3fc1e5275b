// Resolves one file's references into links.

import { IntList, remember } from "../../base/collections.ts";
import { EVIDENCE, type Evidence, Flag, isCallable, isType, type Role, ROLES } from "../../base/model.ts";
import { type Expr, EXPR_WIDTH, Op } from "../../facts/expr.ts";
import { type Definitions, derived, type Instance, optionsOf, type Value } from "../../languages/rules.ts";
import { D, type Def, R, RefBit, type Unit } from "../../facts/unit.ts";
import { EdgeBit, L, type Linked } from "../../store/layout.ts";
import { CAPS } from "../../facts/caps.ts";
import { byName, inSubtype, receiverAt } from "./by_name.ts";
import { callMember } from "./calls.ts";
import { type Doubt, doubtOf, openMentions } from "./doubts.ts";
import { linearize, ownMembers, sameParameters, sameType } from "./members.ts";
import { chooseOverloads } from "./overloads.ts";
import type { FileResolver } from "./resolver.ts";
import { moduleValue } from "./scopes.ts";

/** A reference's targets, as pairs of a symbol and the `info` of a link. */
type Targets = number[];

function infoOf(role: Role, evidence: Evidence, split: number, exact = false): number {
  return ROLES.indexOf(role) | EVIDENCE.indexOf(evidence) << EdgeBit.evidenceShift | (exact ? EdgeBit.exact : 0) |
    split << EdgeBit.splitShift;
}

/** The part of an open type that stands for all: the one in the file that is named after it, or else the first. */
function principal(parts: readonly Def[]): Def {
  const name = parts[0].name.toLowerCase();
  const whole = parts.filter(({ flags }) => !(flags & Flag.Declaration));
  return whole.find(({ unit }) => unit.module.name.toLowerCase().replace(/_|\.\w+$/g, "") === name) ?? whole[0] ??
    parts[0];
}

export class FileLinker {
  readonly #r: FileResolver;
  readonly #used = new Set<Unit>();

  constructor(resolver: FileResolver) {
    this.#r = resolver;
  }

  #add(targets: Targets, def: Def, info: number): void {
    const symbol = def.unit.file.firstSymbol + def.index;
    for (let at = 0; at < targets.length; at += 2) if (targets[at] === symbol) return;
    if (def.unit !== this.#r.unit) this.#r.project.touch(def);
    targets.push(symbol, info);
  }

  /** Puts definitions in the place of their declarations. */
  #defined(defs: readonly Def[]): readonly Def[] {
    const r = this.#r;
    if (defs.length > 1 && r.rules.openTypes && defs.every((def) => isType(def.kind) && sameType(r, def, defs[0]))) {
      return [principal(defs)];
    }
    if (!defs.some((def) => def.flags & Flag.Declaration)) return defs;
    return [
      ...new Set(defs.flatMap((def) => {
        const bodies = def.flags & Flag.Declaration
          ? r.memo(def, "bodies", () => r.rulesOf(def).definitionsOf?.(r, def))
          : undefined;
        return bodies?.length ? bodies : def;
      })),
    ];
  }

  #constructors(type: Def): readonly Def[] {
    const r = this.#r;
    const self = r.instance({ is: "defs", defs: [type], evidence: "scope" });
    for (const base of self.is === "instance" ? linearize(r, self) : []) {
      if (base.is !== "instance") continue;
      const all = r.project.allChildren(base.type).filter((def) => def.flags & Flag.Constructor);
      // Where constructors have names of their own, a call of the type means the one that is named as the type.
      const own = all.find(({ name }) => name === base.type.name) ?? all[0];
      if (own) return ownMembers(r, base.type, own.name).filter((def) => def.flags & Flag.Constructor);
    }
    return [];
  }

  #callTargets(callee: Value, args: () => Value[], count: number, targets: Targets, depth = 0): void {
    const r = this.#r;
    if (callee.is === "external") return;
    const groups = optionsOf(moduleValue(r, callee))
      .map((option) =>
        option.is === "instance" && option.type.kind !== "iface" && option.type.kind !== "type"
          ? callMember(r, option)
          : option
      )
      .filter((option) => option.is === "defs")
      .map((value) => ({
        value,
        defs: this.#defined(chooseOverloads(r, value.defs, args, count)).slice(0, CAPS.targets),
      }));
    const split = groups.reduce((sum, { defs }) => sum + defs.length, 0);
    for (const { value, defs } of groups) {
      for (const def of defs) {
        const exact = value.exact || (!callee.cut && this.#isInheritedAsIs(value, def));
        this.#add(targets, def, infoOf("call", value.evidence, split, exact));
        const inner = depth < CAPS.indirections && this.#calledThrough(value, def);
        if (inner) this.#callTargets(inner, args, count, targets, depth + 1);
      }
    }
  }

  /** Whether no class below the receiver's overrides a method that it inherits. The overrides beside it cannot run. */
  #isInheritedAsIs({ receiver, holder }: Definitions, def: Def): boolean {
    const r = this.#r;
    if (receiver?.is !== "instance" || receiver.type.kind !== "cls" || !holder || holder.type === receiver.type) {
      return false;
    }
    return r.shared(receiver.type, `inherits ${def.unit.file.firstSymbol + def.index}`, () => {
      const namesakes = r.project.named(def.name, CAPS.namesakes, "member");
      return namesakes.length > 0 && !namesakes.some((other) => other !== def && inSubtype(r, other, receiver));
    }) ?? false;
  }

  /** What else a call of a definition runs: a type's constructor, what a variable holds, or what an alias stands for. */
  #calledThrough(callee: Definitions, def: Def): Value | undefined {
    const r = this.#r;
    if (isType(def.kind)) {
      const defs = callee.constructors ?? this.#constructors(def);
      return { is: "defs", defs, evidence: callee.evidence, exact: !callee.orSubclass };
    }
    if (isCallable(def.kind) && !(def.flags & Flag.Property)) {
      const aliased = r.rulesOf(def).aliased?.(r, def);
      return aliased && derived(aliased, callee);
    }
    const held = r.typeOf({ ...callee, defs: [def] });
    // Anyone can give a field of a class another function, so its first one proves nothing. Its type still holds.
    const isOpen = def.kind !== "var" && def.outer?.kind !== "var";
    return isOpen && held.is !== "instance" ? undefined : held;
  }

  #plainTargets(value: Value, role: Role, targets: Targets): void {
    if (value.is === "module") {
      if (role === "import") {
        for (const unit of value.units) this.#add(targets, unit.module, infoOf(role, "import", 1));
      } else {
        const whole = moduleValue(this.#r, value);
        if (whole.is === "defs") this.#plainTargets(whole, role, targets);
      }
      return;
    }
    if (value.is === "defs" && value.defs.length === 1 && !(value.defs[0].flags & Flag.Declaration)) {
      return this.#add(targets, value.defs[0], infoOf(role, value.evidence, 1));
    }
    const narrow = ({ defs }: Definitions) => {
      // Of a getter and a setter, the setter is the one that takes a value.
      const accessors = defs.filter((def) =>
        !(def.flags & Flag.Property) || (def.parameters.length > 0) === (role === "write")
      );
      return this.#defined(accessors.length > 0 ? accessors : defs).slice(0, CAPS.targets);
    };
    const groups = optionsOf(value).filter((option) => option.is === "defs").map((option) => ({
      option,
      defs: narrow(option),
    }));
    const split = role === "import" ? 1 : groups.reduce((sum, { defs }) => sum + defs.length, 0);
    for (const { option, defs } of groups) {
      for (const def of defs) this.#add(targets, def, infoOf(role, option.evidence, split));
    }
  }

  /** What a reference names: for a call, its callee. */
  #subject(expr: number, role: Role): Expr {
    return (role === "call" ? this.#r.unit.exprs[expr * EXPR_WIDTH + 1] : expr) as Expr;
  }

  /** The subject, or for a value of a type, that type. */
  #named(expr: number, role: Role): Expr {
    const subject = this.#subject(expr, role);
    const [op, type] = this.#r.unit.operation(subject);
    return op === Op.Instance ? type as Expr : subject;
  }

  #resolve(expr: number, role: Role): Targets | null {
    const r = this.#r;
    const { unit } = r;
    const value = r.evaluate(unit, this.#named(expr, role));
    if (value.is === "unknown") return null;
    const targets: Targets = [];
    if (role === "call") {
      const at = expr * EXPR_WIDTH;
      this.#callTargets(value, () => r.values(unit, unit.exprs[at + 2]), unit.exprs[at + 3], targets);
    } else this.#plainTargets(value, role, targets);
    for (const option of optionsOf(value)) {
      if (option.is === "defs") { for (const def of option.defs.slice(0, CAPS.targets)) this.#used.add(def.unit); }
    }
    return targets;
  }

  #guess(expr: number, role: Role): Targets {
    const r = this.#r;
    const { unit } = r;
    const [op, owner, name] = unit.operation(this.#subject(expr, role));
    const targets: Targets = [];
    if (op !== Op.Member || (role !== "call" && role !== "read" && role !== "write")) return targets;
    const count = role === "call" ? unit.exprs[expr * EXPR_WIDTH + 3] : undefined;
    const defs = this.#defined(byName(r, receiverAt(r, unit, owner as Expr), unit.text(name), count, this.#used));
    for (const def of defs) {
      this.#add(targets, def, infoOf(role, "name", defs.length));
      const aliased = r.rulesOf(def).aliased?.(r, def);
      if (aliased) this.#callTargets(derived(aliased, { evidence: "name" }), () => [], -1, targets);
    }
    return targets;
  }

  /** The nearest methods of its bases that a method overrides. */
  #overridden(def: Def): Def[] {
    const r = this.#r;
    const holder = def.owner !== 0 ? def : def.outer!;
    if (holder !== def && !isType(holder.kind) && holder.kind !== "ext" && holder.bases.length === 0) return [];
    const self = r.self(holder);
    const ancestry = (value: Value) => value.is === "instance" ? linearize(r, value) : [];
    // An extension that names what it implements overrides that alone.
    const bases = holder.kind === "ext" && (holder.bases.length > 0 || self.is !== "instance")
      ? holder.bases.flatMap((base) => ancestry(r.instance(r.evaluate(r.unit, base))))
      : ancestry(self).slice(1);
    const covered = new Set<Def>();
    return bases.filter((base): base is Instance => base.is === "instance").flatMap((base) => {
      if (covered.has(base.type)) return [];
      const found = ownMembers(r, base.type, def.name).filter((other) =>
        other !== def && !(other.flags & Flag.Private) && (isCallable(other.kind) || other.kind === "field") &&
        !(r.rules.separateStatics && (other.flags ^ def.flags) & Flag.Static) &&
        (!r.rules.overloads || sameParameters(r, def, other))
      );
      if (found.length > 0) {
        for (const above of ancestry(base)) if (above.is === "instance") covered.add(above.type);
      }
      return found;
    });
  }

  /** Edges between definitions, which no reference spells out. */
  #relations(def: Def): Targets {
    const r = this.#r;
    const targets: Targets = [];
    if (def.kind === "method" && (r.rules.virtualConstructors || !(def.flags & Flag.Constructor))) {
      for (const base of this.#defined(this.#overridden(def))) this.#add(targets, base, infoOf("overrides", "type", 1));
    }
    for (const body of def.flags & Flag.Declaration ? this.#defined([def]) : []) {
      if (body !== def) this.#add(targets, body, infoOf("declares", "import", 1));
    }
    for (const { role, target } of r.rules.implied?.(r, def) ?? []) this.#add(targets, target, infoOf(role, "type", 1));
    return targets;
  }

  link(references: Int32Array, mentions: Int32Array): Omit<Linked, "lookups"> {
    const { unit } = this.#r;
    // A name in a type's body may be one of its bases, and also need them, so those come first.
    for (const type of unit.defs()) {
      if (isType(type.kind) && type.word(D.bases) !== 0) linearize(this.#r, { is: "instance", type, args: [] });
    }
    // References with one expression and role share their targets. Null means that they are matched by name.
    const slots = new Int32Array(unit.exprs.length / EXPR_WIDTH * ROLES.length);
    const resolved: (Targets | null)[] = [null];
    const slotAt = (at: number) => references[at + R.expr] * ROLES.length + (references[at + R.info] & RefBit.role);
    for (let at = 0; at < references.length; at += R.width) {
      const slot = slotAt(at);
      slots[slot] ||= resolved.push(this.#resolve(references[at + R.expr], ROLES[slot % ROLES.length])) - 1;
    }
    const rows = new IntList(references.length + 16);
    for (let index = 1; index < unit.count; index++) {
      const def = unit.def(index);
      emit(rows, this.#relations(def), index, def.line, def.word(D.start));
    }
    // Matching by name comes last, when it is known which files this one uses.
    const guesses: Targets[] = [];
    let ambiguous = 0;
    let unresolved = 0;
    for (let at = 0; at < references.length; at += R.width) {
      const slot = slotAt(at);
      const role = ROLES[slot % ROLES.length];
      const from = references[at + R.from];
      const known = resolved[slots[slot]];
      const targets = known ?? (guesses[slots[slot]] ??= this.#guess(references[at + R.expr], role));
      if (role === "call" && targets.length > 0 && targets[1] >> EdgeBit.splitShift > 1) ambiguous++;
      if (role === "call" && !known && targets.length === 0) unresolved++;
      // A method that calls its own name on something unknown is delegating, not recursing.
      if (!known && targets.length === 2 && targets[0] === unit.file.firstSymbol + from) continue;
      emit(rows, targets, from, references[at + R.line], references[at + R.offset]);
    }
    const doubts = new Map<number, Doubt | undefined>();
    const open = openMentions(mentions, references, (at) => {
      const slot = slotAt(at);
      return remember(doubts, slot, () => {
        const named = this.#named(references[at + R.expr], ROLES[slot % ROLES.length]);
        return doubtOf(this.#r, named, this.#r.evaluate(unit, named));
      });
    });
    return { links: bySource(rows, unit.count), open, ambiguous, unresolved };
  }
}

function emit(rows: IntList, targets: Targets, from: number, line: number, offset: number): void {
  for (let i = 0; i < targets.length; i += 2) {
    rows.push(from);
    rows.push(targets[i]);
    rows.push(line);
    rows.push(offset);
    rows.push(targets[i + 1]);
  }
}

/** Groups links by their source, keeping their order within each. */
function bySource({ data, length }: IntList, sources: number): Int32Array {
  const next = new Int32Array(sources + 1);
  for (let at = 0; at < length; at += L.width) next[data[at + L.from] + 1] += L.width;
  for (let source = 0; source < sources; source++) next[source + 1] += next[source];
  const links = new Int32Array(length);
  for (let at = 0; at < length; at += L.width) {
    const source = data[at + L.from];
    for (let word = 0; word < L.width; word++) links[next[source]++] = data[at + word];
  }
  return links;
}
