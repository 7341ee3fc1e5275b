// Evaluates expressions for one file after another. Only interface queries are memoized across files, so a file's result
// does not depend on the order in which files are resolved, and its recorded lookups are complete.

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
import { Frame } from "./frame.ts";
import { substitute } from "../../languages/generics.ts";
import { basesOf, linearize, member, ownMembers } from "./members.ts";
import type { RecordingProject } from "./project.ts";
import { lookup, moduleValue } from "./scopes.ts";
import { CAPS } from "../../facts/caps.ts";
import { resultByName } from "./by_name.ts";
import { type Answer, InterfaceQueries } from "./interfaces.ts";
import { Lookups } from "./lookups.ts";

const PENDING = Symbol("pending");
const NO_RULES: Rules = {};

/** One serves all the files of a language, since a shared value, such as a function's type, may call back into it. */
export class FileResolver implements Engine {
  readonly project: RecordingProject;
  unit!: Unit;
  rules: Rules = NO_RULES;
  readonly inFramework: boolean = false;
  readonly #allRules: ReadonlyMap<string, Rules>;
  readonly queries: InterfaceQueries = new InterfaceQueries();
  #frame = new Frame(0);
  #last = { language: "", rules: NO_RULES };

  constructor(project: RecordingProject, rules: ReadonlyMap<string, Rules>) {
    this.project = project;
    this.#allRules = rules;
  }

  #enter(unit: Unit, frame: Frame): void {
    this.unit = unit;
    this.rules = this.rulesOf(unit.module);
    this.#frame = frame;
  }

  get inQuery(): boolean {
    return this.#frame.subject !== undefined;
  }

  /** Starts on a file. */
  open(unit: Unit): void {
    this.#enter(unit, new Frame(unit.exprs.length / EXPR_WIDTH));
  }

  rulesOf({ unit: { file: { language } } }: Def): Rules {
    if (language !== this.#last.language) this.#last = { language, rules: this.#allRules.get(language) ?? NO_RULES };
    return this.#last.rules;
  }

  descend(): boolean {
    const frame = this.#frame;
    if (frame.depth === 0 || frame.steps-- <= 0) return false;
    frame.depth--;
    return true;
  }

  ascend(): void {
    this.#frame.depth++;
  }

  memo<T>(owner: object, key: string, make: () => T, sort: number = Memo.Plain): T | undefined {
    const owners = this.#frame.memos[sort] ??= new Map();
    let memos = owners.get(owner);
    if (!memos) owners.set(owner, memos = new Map());
    let value = memos.get(key);
    if (value === undefined) {
      memos.set(key, PENDING);
      memos.set(key, value = make() ?? null);
    }
    return value === PENDING || value === null ? undefined : value as T;
  }

  shared<T>(subject: Def, key: string, make: () => T, sort: number = Memo.Plain): T | undefined {
    const frame = this.#frame;
    // A type's bases are named without those bases, so a query's own subject is not asked at a lower level.
    if (subject === frame.subject) return this.memo(subject, key, make, sort);
    const answer = frame.levels === 0 ? undefined : this.queries.find(subject, key, sort, frame.levels) ??
      this.queries.add(subject, key, sort, this.#answer(subject, () => this.memo(subject, key, make, sort)));
    frame.height = Math.max(frame.height, answer?.height ?? Infinity);
    if (answer) this.project.lookups.take(answer);
    return answer?.value as T | undefined;
  }

  #answer(subject: Def, make: () => unknown): Answer {
    const { unit, project, project: { lookups } } = this;
    const outer = this.#frame;
    const inner = new Frame(0, subject, outer.levels - 1);
    const recorded = project.lookups = new Lookups();
    this.#enter(subject.unit, inner);
    try {
      const value = make();
      const { files, definitions, used, takenBy } = recorded.share();
      return {
        files,
        definitions,
        used,
        takenBy,
        value,
        height: inner.height + 1,
        levels: outer.levels,
        other: undefined,
      };
    } finally {
      project.lookups = lookups;
      this.#enter(unit, outer);
    }
  }

  evaluate(unit: Unit, expr: Expr): Value {
    if (expr === 0) return NOTHING;
    const frame = this.#frame;
    const own = unit === this.unit ? frame.own : undefined;
    let foreign = own ? undefined : frame.foreign.get(unit);
    const known = own ? own[expr] : foreign?.get(expr);
    if (known) return known;
    if (!this.descend()) return NOTHING;
    if (!own && !foreign) frame.foreign.set(unit, foreign = new Map());
    // An expression that needs its own value finds it unknown.
    if (own) own[expr] = NOTHING;
    else foreign!.set(expr, NOTHING);
    const value = this.#compute(unit, expr);
    if (own) own[expr] = value;
    else foreign!.set(expr, value);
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

  ownMembers(type: Def, name: string): readonly Def[] {
    return ownMembers(this, type, name);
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
