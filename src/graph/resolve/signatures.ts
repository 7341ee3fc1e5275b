// Lets the active frameworks' signatures answer where the resolver meets a library.

import { isType } from "../../base/model.ts";
import { dispatcher } from "../../frameworks/registry.ts";
import type { LibraryCall, Signature, Signatures } from "../../frameworks/signatures.ts";
import {
  either,
  type External,
  type Instance,
  NOTHING,
  optionsOf,
  type Resolver,
  type Rules,
  type Value,
} from "../../languages/rules.ts";
import type { Engine } from "./engine.ts";
import { linearize } from "./members.ts";
import type { RecordingProject } from "./project.ts";
import { FileResolver } from "./resolver.ts";

type Typed = External | Instance;

/** Of more ancestors than this, those that have rules are picked out once for a file. */
const FEW = 4;

/** A library's method, with the instance of ours that inherits it. */
interface Inherited extends External {
  readonly on?: Instance;
}

function isTyped(value: Value): value is Typed {
  return value.is === "external" || value.is === "instance";
}

/** The first answer of the rules for a value's type and its ancestors, nearest first. */
function firstAnswer<Rule>(
  r: Resolver,
  value: Typed,
  table: string,
  rulesFor: (type: string) => readonly Rule[],
  ask: (rule: Rule, type: Typed) => Value | undefined,
): Value | undefined {
  const rulesOf = (type: Typed) => rulesFor(type.is === "instance" ? type.type.name : type.name);
  const ancestors = value.is === "instance" ? linearize(r as Engine, value) : [value];
  const ruled = () => ancestors.filter(isTyped).filter((type) => rulesOf(type).length > 0);
  for (const type of ancestors.length > FEW ? r.memo(ancestors, table, ruled)! : ruled()) {
    for (const rule of rulesOf(type)) {
      const answer = ask(rule, type);
      if (answer) return answer;
    }
  }
  return undefined;
}

function libraryCall(callee: Inherited, all: readonly Value[]): LibraryCall {
  const args = all.filter((value) => value.is !== "external" || !value.name.startsWith("="));
  const at = (place: number | string) =>
    typeof place === "number"
      ? args[place]
      : all.find((value): value is External => value.is === "external" && value.name === `=${place}`)?.args[0];
  return {
    name: callee.name,
    callee,
    receiver: callee.on ?? callee.of,
    held: callee.on?.args.length ? callee.on.args : callee.of?.args ?? [],
    args,
    arg: (...places) => places.map(at).find(Boolean) ?? NOTHING,
  };
}

/** The signatures of the frameworks that are active for one language. */
export class SignatureSet {
  readonly #functions;
  readonly #methods: (type: string) => readonly ((name: string) => readonly Signature[])[];
  readonly #members;
  readonly #reads;
  readonly #methodReads;
  readonly #globals;

  constructor(all: readonly Signatures[]) {
    this.#functions = dispatcher(all.map(({ functions }) => functions));
    this.#methods = dispatcher(
      all.map(({ methods = {} }) =>
        Object.fromEntries(Object.entries(methods).map(([type, table]) => [type, dispatcher([table])]))
      ),
    );
    this.#members = dispatcher(all.map(({ members }) => members));
    this.#globals = all.flatMap(({ global }) => global ?? []);
    this.#reads = dispatcher(all.map(({ reads }) => reads));
    const methodReads = all.map(({ methodReads }) => methodReads).filter(Boolean);
    this.#methodReads = methodReads.length > 0 ? dispatcher(methodReads) : undefined;
  }

  #call(r: Resolver, callee: External, args: readonly Value[]): Value | undefined {
    const methods = callee.of ? this.#methods(callee.of.name).flatMap((table) => table(callee.name)) : [];
    for (const signature of [...methods, ...this.#functions(callee.name)]) {
      const result = signature(libraryCall(callee, args), r);
      if (result) return result;
    }
    return undefined;
  }

  #member(r: Resolver, asked: Value, name: string): Value | undefined {
    const onType = asked.is === "defs" && isType(asked.defs[0].kind);
    const owner = onType ? r.instance(asked) : asked;
    if (!isTyped(owner)) return undefined;
    const gained = firstAnswer(r, owner, "members", this.#members, (rule) => rule({ name, owner, onType }, r));
    if (gained || owner.is !== "instance") return gained;
    return firstAnswer(
      r,
      owner,
      "methods",
      this.#methods,
      (table, of): Inherited | undefined =>
        of.is === "external" && table(name).length > 0 ? { is: "external", name, args: [], of, on: owner } : undefined,
    );
  }

  /** What reading a variable gives, where `held` is what it was given. */
  read(r: Resolver, variable: Value, held: Value): Value {
    if (variable.is !== "defs") return held;
    const { defs: [def], receiver } = variable;
    const readAs = (value: Value) =>
      isTyped(value) && firstAnswer(r, value, "reads", this.#reads, (rule) => rule({ def, value, receiver }, r)) ||
      value;
    return either(optionsOf(held).map(readAs), held.cut);
  }

  /** What a method gives when it is read as a property; usually only itself. */
  readMethod(r: Resolver, method: Value): Value {
    if (!this.#methodReads || method.is !== "defs" || method.defs[0].kind !== "method") return method;
    const { defs: [def], receiver } = method;
    const value = r.call(method);
    return isTyped(value) &&
        firstAnswer(r, value, "method reads", this.#methodReads, (rule) => rule({ def, value, receiver }, r)) ||
      method;
  }

  /** A language's rules, with the signatures added to its hooks. */
  extend(rules: Rules): Rules {
    return {
      ...rules,
      global: (r, scope, name, namespace) =>
        this.#globals.values().map((global) => global(name, scope, r)).find(Boolean) ??
          rules.global?.(r, scope, name, namespace),
      libraryCall: (r, callee, args) => this.#call(r, callee, args) ?? rules.libraryCall?.(r, callee, args),
      missingMember: (r, owner, name, namespace) =>
        rules.missingMember?.(r, owner, name, namespace) ?? this.#member(r, owner, name),
    };
  }
}

/** The resolver of a file whose language has signatures. */
export class SignatureResolver extends FileResolver {
  override readonly inFramework = true;
  readonly #signatures: SignatureSet;

  constructor(project: RecordingProject, rules: ReadonlyMap<string, Rules>, signatures: SignatureSet) {
    super(project, rules);
    this.#signatures = signatures;
  }

  override typeOf(value: Value): Value {
    const held = super.typeOf(value);
    return held === value ? this.#signatures.readMethod(this, value) : this.#signatures.read(this, value, held);
  }
}
