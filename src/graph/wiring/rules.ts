// Runs the active frameworks' rules over one file, and writes down what they say.

import { remember } from "../../base/collections.ts";
import { isCallable, type Role, ROLES } from "../../base/model.ts";
import { type Expr, Namespace } from "../../facts/expr.ts";
import { HOLE, type LiteralId } from "../../facts/literals/model.ts";
import { type Def, R, RefBit, type Unit } from "../../facts/unit.ts";
import type {
  Argument,
  Call,
  Framework,
  MountSpec,
  Prefix,
  Reference,
  RouterId,
  RouteSpec,
  Site,
  Wiring,
} from "../../frameworks/framework.ts";
import { dispatcher, wholeName } from "../../frameworks/registry.ts";
import { optionsOf } from "../../languages/rules.ts";
import { type FileWiring, packJson, type StoredSite, type WiringRow } from "../../store/wiring.ts";
import { fileKey, literalsKey } from "../resolve/keys.ts";
import { linearize } from "../resolve/members.ts";
import type { FileResolver } from "../resolve/resolver.ts";
import { type Evaluation, type Frame, LiteralArgument } from "./argument.ts";
import { definitionId, markKey } from "../../frameworks/helpers.ts";
import { LiteralCall } from "./call.ts";

/** Ample for real code, and a bound for a text that is built from itself. */
const STEPS = { file: 200_000, literal: 2000 } as const;

/** The rules of the frameworks that are active for one language. */
export class RuleSet {
  readonly calls;
  readonly annotations;
  readonly variables;
  readonly texts;
  readonly files;
  readonly pathCalls;
  readonly chains: RegExp;

  constructor(frameworks: readonly Framework[]) {
    this.calls = dispatcher(frameworks.map(({ calls }) => calls));
    this.annotations = dispatcher(frameworks.map(({ annotations }) => annotations));
    this.variables = dispatcher(frameworks.map(({ variables }) => variables));
    this.texts = dispatcher(frameworks.map(({ texts }) => texts));
    this.chains = wholeName(frameworks.flatMap(({ chains }) => chains ?? []));
    this.pathCalls = frameworks.flatMap(({ pathCalls }) => pathCalls ?? []);
    this.files = frameworks.flatMap(({ file }) => file ?? []);
  }
}

export class FileWirer implements Wiring, Evaluation {
  readonly unit: Unit;
  readonly resolver: FileResolver;
  readonly #rules: RuleSet;
  readonly #rows: WiringRow[] = [];
  readonly #routeOffsets = new Set<number>();
  #steps: number;
  readonly #symbols = new Map<Def, number>();
  readonly #references: Int32Array;

  constructor(resolver: FileResolver, rules: RuleSet, references: Int32Array) {
    this.#references = references;
    this.resolver = resolver;
    this.unit = resolver.unit;
    this.#rules = rules;
    this.#steps = STEPS.file + STEPS.literal * this.unit.literals.rows.length;
  }

  #frame(unit: Unit): Frame {
    return { evaluation: this, unit, depth: 0 };
  }

  /** Runs every rule that applies to the file. */
  run(): FileWiring | undefined {
    const { unit } = this;
    const rules = this.#rules;
    for (const call of this.calls(unit)) {
      if (!call.annotates) rules.calls(call.name).forEach((rule) => rule(call, this));
      else rules.annotations(call.name).forEach((rule) => rule(call, call.site.from, this));
      if (!call.annotates && rules.calls(call.name).length === 0) rules.pathCalls.forEach((rule) => rule(call, this));
    }
    for (const index of Object.keys(unit.literals.values)) {
      const def = unit.def(Number(index));
      for (const rule of rules.variables(def.name)) this.values(def).forEach((value) => rule(value, def, this));
    }
    for (const id of unit.literals.handovers) this.#handOver(new LiteralCall(this.#frame(unit), id));
    for (const rule of rules.files) rule(this);
    if (this.#rows.length === 0) return undefined;
    const symbols = Int32Array.from(this.#symbols.keys(), (def) => def.unit.file.firstSymbol + def.index);
    return { symbols, rows: packJson(this.#rows) };
  }

  /** A function that is passed a router adds its routes to that router. */
  #handOver(call: Call): void {
    for (const callee of call.callees.filter(({ kind }) => isCallable(kind))) {
      call.args.forEach(({ identity }, position) => {
        if (identity) this.mount(`${definitionId(callee)}(${position})`, identity, { at: call.site });
      });
    }
  }

  #read(def: Def): Def {
    if (def.unit !== this.unit) this.resolver.project.lookups.definitions.add(literalsKey(def));
    return def;
  }

  valueIds(def: Def): readonly LiteralId[] {
    return this.#read(def).unit.literals.values[def.index] ?? [];
  }

  libraryText(call: Call): string | undefined {
    return this.#rules.texts(call.name).values().map((rule) => rule(call, this)).find((text) => text !== undefined);
  }

  callAt(frame: Frame, id: LiteralId): Call {
    return new LiteralCall(frame, id);
  }

  step(): boolean {
    return this.#steps-- > 0;
  }

  isChained(call: Call): boolean {
    return this.#rules.chains.test(call.name) && call.receiver.given && call.callees.length === 0;
  }

  annotations(def: Def): readonly Call[] {
    return this.#read(def).unit.annotationsOf(def.index).map((id) => new LiteralCall(this.#frame(def.unit), id));
  }

  values(def: Def): readonly Argument[] {
    return this.valueIds(def).map((id) => new LiteralArgument(this.#frame(def.unit), id, def));
  }

  calls(unit: Unit): readonly Call[] {
    if (unit !== this.unit) this.resolver.project.lookups.files.add(fileKey("literals", unit.path));
    return unit.literals.rows.flatMap(({ is }, at) => is === "call" ? new LiteralCall(this.#frame(unit), at + 1) : [])
      .sort((a, b) => a.site.offset - b.site.offset);
  }

  *references(): Iterable<Reference> {
    const { unit } = this;
    const rows = this.#references;
    for (let at = 0; at < rows.length; at += R.width) {
      const role = ROLES[rows[at + R.info] & RefBit.role];
      const subject = (role === "call" ? unit.operation(rows[at + R.expr])[1] : rows[at + R.expr]) as Expr;
      const site = { from: unit.def(rows[at + R.from]), line: rows[at + R.line], offset: rows[at + R.offset] };
      yield { site, role, subject };
    }
  }

  callsWithin(call: Call): readonly Call[] {
    const [callee, ...others] = call.callees;
    if (!callee || others.length > 0 || !isCallable(callee.kind)) return [];
    const { unit } = callee;
    if (unit !== this.unit) this.resolver.project.lookups.files.add(fileKey("literals", unit.path));
    const frame = { ...this.#frame(unit), entered: { callee, call } };
    return unit.literals.rows.flatMap((row, at) =>
      row.is === "call" && row.from === callee.index && !row.annotates ? new LiteralCall(frame, at + 1) : []
    );
  }

  marked(mark: string): readonly Unit[] {
    return this.resolver.project.unitsWithKey(markKey(mark));
  }

  members(type: Def, name: string): readonly Def[] {
    const value = this.resolver.member({ is: "instance", type, args: [] }, name, Namespace.Any);
    return value ? optionsOf(value).flatMap((option) => option.is === "defs" ? option.defs : []) : [];
  }

  ancestors(type: Def): readonly string[] {
    return linearize(this.resolver, { is: "instance", type, args: [] }).slice(1)
      .flatMap((base) => base.is === "instance" ? base.type.name : base.is === "external" ? base.name : []);
  }

  #numbers(defs: readonly Def[]): number[] {
    return [...new Set(defs)].map((def) =>
      remember(this.#symbols, this.resolver.project.touch(def), () => this.#symbols.size)
    );
  }

  /** Adds a row that has a place. A place in another file is that file's to report. */
  #add({ from, line, offset }: Site, make: (at: StoredSite) => WiringRow): void {
    if (from.unit === this.unit) this.#rows.push(make({ from: from.index, line, offset }));
  }

  use(site: Site, targets: readonly Def[], role: Role = "call"): void {
    if (targets.length > 0) this.#add(site, (at) => ({ is: "use", at, targets: this.#numbers(targets), role }));
  }

  entry(defs: readonly Def[]): void {
    if (defs.length > 0) this.#rows.push({ is: "entry", targets: this.#numbers(defs) });
  }

  provides(kind: string, key: string | undefined, defs: readonly Def[]): void {
    if (defs.length > 0) this.#rows.push({ is: "provides", kind, key: key ?? HOLE, targets: this.#numbers(defs) });
  }

  consumes(kind: string, key: string | undefined, site: Site, role: Role = "call"): void {
    if (key !== undefined) this.#add(site, (at) => ({ is: "consumes", kind, key, at, role }));
  }

  exports(key: string, defs: readonly Def[]): void {
    if (defs.length > 0) this.#rows.push({ is: "exports", key, targets: this.#numbers(defs) });
  }

  imports(key: string, { site, role }: Pick<Reference, "site" | "role">, possible?: boolean): void {
    this.#add(site, (at) => ({ is: "imports", key, at, role, possible }));
  }

  route(site: Site, { router, methods = [], path = HOLE, name, handlers, middleware = [], page }: RouteSpec): void {
    this.#routeOffsets.add(site.offset);
    this.#add(site, (at) => ({
      is: "route",
      at,
      router,
      methods: methods.map((method) => method.toUpperCase()),
      path,
      name,
      page,
      targets: this.#numbers(handlers),
      middleware: this.#numbers(middleware),
    }));
  }

  declaresRoute({ site }: Call): boolean {
    return this.#routeOffsets.has(site.offset);
  }

  router(router: RouterId | undefined, { path = "", name = "" }: Prefix): void {
    if (router && (path || name)) this.#rows.push({ is: "router", router, path, name });
  }

  mount(router: RouterId | undefined, on: RouterId | undefined, how: MountSpec = {}): void {
    const { path = "", name = "", replaces, at } = how;
    if (router && router !== on) this.#rows.push({ is: "mount", router, on, path, name, replaces, offset: at?.offset });
  }

  middleware(router: RouterId | undefined, defs: readonly Def[], below?: string, after?: Site): void {
    if (defs.length > 0) {
      this.#rows.push({ is: "middleware", router, targets: this.#numbers(defs), below, after: after?.offset });
    }
  }

  request(site: Site, method: string | undefined, url: string | undefined): void {
    if (url) this.#add(site, (at) => ({ is: "request", at, method: method?.toUpperCase(), url, role: "call" }));
  }

  link(site: Site, url: string | undefined, method?: string): void {
    if (url) this.#add(site, (at) => ({ is: "request", at, method: method?.toUpperCase(), url, role: "link" }));
  }
}
