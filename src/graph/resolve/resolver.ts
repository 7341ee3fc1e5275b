// Evaluates expressions for one file. Evaluation is never memoized across files, so a file's result does not depend on
// the order in which files are resolved, and its recorded lookups are complete.

import { Flag, isCallable, isType } from "../../base/model.ts";
import { type Expr, EXPR_WIDTH, type Namespace, Op } from "../../facts/expr.ts";
import {
  derived,
  either,
  eitherOf,
  external,
  type Instance,
  isOpaque,
  NOTHING,
  optionsOf,
  type Rules,
  type Value,
} from "../../languages/rules.ts";
import { evaluatorOf } from "../../languages/operations.ts";
import { Def, type Unit } from "../../facts/unit.ts";
import { type Arguments, callbackParameter, memberBindings, partOf, resultOf } from "./calls.ts";
import { type Engine, Memo } from "./engine.ts";
import { substitute } from "../../languages/generics.ts";
import { basesOf, linearize, member } from "./members.ts";
import type { RecordingProject } from "./project.ts";
import { lookup, moduleValue } from "./scopes.ts";
import { CAPS } from "../../facts/caps.ts";
import { resultByName } from "./by_name.ts";

const PENDING = Symbol("pending");

export class FileResolver implements Engine {
  readonly project: RecordingProject;
  readonly unit: Unit;
  readonly rules: Rules;
  readonly inFramework: boolean = false;
  readonly #allRules: ReadonlyMap<string, Rules>;
  readonly #own: (Value | undefined)[];
  readonly #foreign = new Map<Unit, Map<number, Value>>();
  /** By sort, owner and key. */
  readonly #memos: Map<object, Map<string, unknown>>[] = [];
  #depth = 0;
  #steps: number;

  constructor(project: RecordingProject, unit: Unit, rules: ReadonlyMap<string, Rules>) {
    this.project = project;
    this.unit = unit;
    this.#allRules = rules;
    this.rules = this.rulesOf(unit.module);
    this.#own = new Array(unit.exprs.length / EXPR_WIDTH);
    this.#steps = CAPS.baseSteps + this.#own.length * CAPS.steps;
  }

  rulesOf(def: Def): Rules {
    return this.#allRules.get(def.unit.file.language) ?? {};
  }

  descend(): boolean {
    if (this.#depth >= CAPS.depth || this.#steps-- <= 0) return false;
    this.#depth++;
    return true;
  }

  ascend(): void {
    this.#depth--;
  }

  memo<T>(owner: object, key: string, make: () => T, sort: number = Memo.Plain): T | undefined {
    const owners = this.#memos[sort] ??= new Map();
    let memos = owners.get(owner);
    if (!memos) owners.set(owner, memos = new Map());
    let value = memos.get(key);
    if (value === undefined) {
      memos.set(key, PENDING);
      memos.set(key, value = make() ?? null);
    }
    return value === PENDING || value === null ? undefined : value as T;
  }

  evaluate(unit: Unit, expr: Expr): Value {
    if (expr === 0) return NOTHING;
    const isOwn = unit === this.unit;
    let foreign = isOwn ? undefined : this.#foreign.get(unit);
    const known = isOwn ? this.#own[expr] : foreign?.get(expr);
    if (known) return known;
    if (!this.descend()) return NOTHING;
    if (!isOwn && !foreign) this.#foreign.set(unit, foreign = new Map());
    // An expression that needs its own value finds it unknown.
    if (foreign) foreign.set(expr, NOTHING);
    else this.#own[expr] = NOTHING;
    const value = this.#compute(unit, expr);
    if (foreign) foreign.set(expr, value);
    else this.#own[expr] = value;
    this.ascend();
    return value;
  }

  /** The `typeOf` of each expression in a list. */
  values(unit: Unit, list: number): Value[] {
    return unit.items(list).map((expr) => this.typeOf(this.evaluate(unit, expr as Expr)));
  }

  #compute(unit: Unit, expr: Expr): Value {
    const at = expr * EXPR_WIDTH;
    const a = unit.exprs[at + 1] as Expr;
    const b = unit.exprs[at + 2] as Expr;
    const c = unit.exprs[at + 3];
    switch (unit.exprs[at]) {
      case Op.Name:
        return lookup(this, unit.def(b), unit.text(a), c as Namespace);
      case Op.Member:
        return this.#access(this.evaluate(unit, a), unit.text(b), c as Namespace);
      case Op.Call: {
        const callee = this.evaluate(unit, a);
        return callee.is === "unknown"
          ? resultByName(this, unit, a, c)
          : resultOf(this, callee, this.#arguments(unit, b), c);
      }
      case Op.Instance:
        return this.instance(this.evaluate(unit, a), this.values(unit, b).map((arg) => this.instance(arg)));
      case Op.External:
        return external(unit.text(a), this.values(unit, b));
      case Op.Defined:
        return { is: "defs", defs: [this.project.touch(unit.def(a))], evidence: "scope" };
      case Op.Self:
        return this.self(unit.def(a));
      case Op.Super: {
        const self = this.self(unit.def(a));
        return self.is === "instance" ? { ...self, super: true } : self;
      }
      case Op.Module:
        return this.rulesOf(unit.module).module?.(this, this.project.touch(unit.def(b)), unit.text(a)) ??
          { ...external(unit.text(a)), named: true };
      case Op.Package:
        return { is: "package", name: unit.text(a) };
      case Op.Part:
        return partOf(this, this.typeOf(this.evaluate(unit, a)), b);
      case Op.Await: {
        const futures = this.rulesOf(unit.module).futures;
        const unwrap = (value: Value) =>
          value.is === "external" && futures?.has(value.name) ? derived(value.args.at(-1) ?? NOTHING, value) : value;
        const future = this.typeOf(this.evaluate(unit, a));
        return either(optionsOf(future).map(unwrap), future.cut);
      }
      case Op.Union:
        return either(this.values(unit, a), b !== 0);
      case Op.Function: {
        const parameter = (position: number) => this.evaluate(unit, (unit.list(a)[position] ?? 0) as Expr);
        return { is: "function", parameter, result: () => this.typeOf(this.evaluate(unit, b)) };
      }
      case Op.Record: {
        const names = unit.text(a).split(" ");
        const member = (name: string) =>
          names.includes(name) ? this.evaluate(unit, unit.list(b)[names.indexOf(name)] as Expr) : undefined;
        return { is: "record", member };
      }
      case Op.CallbackParameter: {
        const callee = this.evaluate(unit, a);
        return derived(callbackParameter(this, callee, b & 255, b >> 8, c), callee);
      }
      case Op.TypeParameter:
        return { is: "parameter", name: unit.text(a), bound: this.instance(this.evaluate(unit, b)) };
      case Op.Custom: {
        const operands = unit.items(b).map((operand) => this.evaluate(unit, operand as Expr));
        const constants = unit.constants(c);
        for (const constant of constants) if (constant instanceof Def) this.project.touch(constant);
        return evaluatorOf(unit.text(a))?.(this, operands, ...constants) ?? NOTHING;
      }
      default:
        return NOTHING;
    }
  }

  #arguments(unit: Unit, list: number): Arguments {
    let values: Value[] | undefined;
    return () => values ??= this.values(unit, list);
  }

  /** A member, or else what its absence tells: that it is a library's, or a deeper package. */
  #access(owner: Value, name: string, namespace: Namespace): Value {
    const found = member(this, owner, name, namespace);
    if (found) return found;
    const valueType = this.typeOf(owner);
    if (valueType.is === "package") return { is: "package", name: valueType.name ? `${valueType.name}.${name}` : name };
    for (const option of optionsOf(valueType.is === "defs" ? this.instance(valueType) : valueType)) {
      const type = option.is === "parameter" ? option.bound : option;
      const bases = type.is === "instance" ? linearize(this, type) : [type];
      const of = bases.find((base) => base.is === "external");
      if (!of) continue;
      const cut = valueType.cut || bases.some(({ is }) => is === "unknown") || optionsOf(valueType).some(isOpaque);
      const named = of.named && !of.of;
      return { is: "external", name, args: [], of, named, opaque: !named, cut };
    }
    return NOTHING;
  }

  lookup(scope: Def, name: string, namespace: Namespace): Value {
    return lookup(this, scope, name, namespace);
  }

  member(owner: Value, name: string, namespace: Namespace): Value | undefined {
    return member(this, owner, name, namespace);
  }

  call(callee: Value, args: readonly Value[] = [], count: number = args.length): Value {
    return resultOf(this, callee, () => args, count);
  }

  moduleValue(value: Value): Value {
    return moduleValue(this, value);
  }

  bases(instance: Instance): readonly Value[] {
    return basesOf(this, instance);
  }

  typeOf(value: Value): Value {
    if (value.is !== "defs") return value;
    const holds = (def: Def) => def.kind === "var" || def.kind === "field" || (def.flags & Flag.Property) !== 0;
    if (!value.defs.some(holds) || !this.descend()) return value;
    const held = eitherOf(value.defs.filter(holds), CAPS.overloads, (def) => {
      if (def.type === 0 && def.outer?.kind === "enum") return this.self(def.outer);
      // A variable with definitions inside it is an object of those.
      if (def.type === 0) {
        return !isCallable(def.kind) && this.project.allChildren(def).length > 0 ? this.self(def) : NOTHING;
      }
      const type = this.typeOf(this.evaluate(def.unit, def.type));
      return value.receiver ? substitute(type, memberBindings(this, value, def)) : type;
    });
    this.ascend();
    return derived(held, value);
  }

  instance(named: Value, args: readonly Value[] = []): Value {
    const type = moduleValue(this, named);
    if (type.is === "external") return args.length > 0 || type.of || type.named ? external(type.name, args) : type;
    if (type.is === "package") return external(type.name.slice(type.name.lastIndexOf(".") + 1), args);
    if (type.is === "union") return either(type.options.map((option) => this.instance(option, args)), type.cut);
    if (type.is === "instance" && args.length > 0) return { ...type, args };
    if (type.is !== "defs") return type.is === "module" ? NOTHING : type;
    if (!this.descend()) return NOTHING;
    // A type is often both declared and defined; the definition has the members.
    const whole = type.defs.filter((def) => isType(def.kind) && !(def.flags & Flag.Declaration));
    const value = eitherOf(whole.length > 0 ? whole : type.defs, CAPS.overloads, (def): Value => {
      if (def.kind === "var" || def.kind === "field") {
        const held = this.typeOf({ ...type, defs: [def] });
        return held.is === "instance" ? NOTHING : this.instance(held, args);
      }
      if (def.kind !== "type" || def.type === 0) return { is: "instance", type: def, args };
      const bindings = new Map(def.generics.slice(0, args.length).map((name, i) => [name, args[i]]));
      return substitute(this.instance(this.evaluate(def.unit, def.type)), bindings);
    });
    this.ascend();
    return derived(value, type);
  }

  self(within: Def): Value {
    this.project.touch(within);
    if (within.owner !== 0) {
      const owner = this.evaluate(within.unit, within.owner);
      const self = this.instance(owner);
      // Methods can also be added to a plain object, which is then its own type.
      return self.is !== "instance" && owner.is === "defs" && /^(?:var|field)$/.test(owner.defs[0].kind)
        ? { is: "instance", type: owner.defs[0], args: [] }
        : self;
    }
    if (within.index === 0 || within.kind === "package") return NOTHING;
    const args = within.generics.map((name): Value => ({ is: "parameter", name, bound: NOTHING }));
    return { is: "instance", type: within, args };
  }
}
