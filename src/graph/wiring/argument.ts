// Evaluates a file's literals for a framework's rules: follows variables, constants and calls across files.

import { isCallable } from "../../base/model.ts";
import { HOLE, type Literal, type LiteralId } from "../../facts/literals/model.ts";
import type { Def, Unit } from "../../facts/unit.ts";
import type { Argument, Call, Site } from "../../frameworks/framework.ts";
import { NOTHING, type Resolver, type Value } from "../../languages/rules.ts";
import { formatted, FORMATTERS } from "./format.ts";
import { definitionId } from "../../frameworks/helpers.ts";
import { definitionsOf, libraryName, typesOf } from "./values.ts";

/** What evaluating needs from the file that is being wired. */
export interface Evaluation {
  readonly resolver: Resolver;
  /** What a definition was given or returns. It records the lookup. */
  valueIds(def: Def): readonly LiteralId[];
  /** The text that a library's function gives back, by the frameworks' tables. */
  libraryText(call: Call): string | undefined;
  /** Whether a call gives back its receiver, by the frameworks' tables. */
  isChained(call: Call): boolean;
  callAt(frame: Frame, id: LiteralId): Call;
  /** Counts one step. False once the file has used up its steps, as values that are built from themselves make it. */
  step(): boolean;
}

/** Where a literal is read: its file, and the call whose callee's body it lies in. */
export interface Frame {
  readonly evaluation: Evaluation;
  readonly unit: Unit;
  readonly entered?: { readonly callee: Def; readonly call: Call };
  readonly depth: number;
  /** Which branch every conditional is taken to give. With none, a conditional is not known. */
  readonly branch?: number;
}

const MAX_DEPTH = 24;

export class LiteralArgument implements Argument {
  readonly #frame: Frame;
  readonly #literal: Literal | undefined;
  readonly #id: LiteralId;
  /** The definition that holds the place where it is written. */
  readonly #from: Def;
  #source: Argument | null | undefined;
  readonly given: boolean;

  constructor(frame: Frame, id: LiteralId | undefined, from: Def) {
    this.#frame = frame;
    this.#id = id ?? 0;
    this.#literal = id && frame.depth <= MAX_DEPTH && frame.evaluation.step()
      ? frame.unit.literals.rows[id - 1]
      : undefined;
    this.#from = from;
    this.given = id !== undefined;
  }

  #at(id: LiteralId | undefined): LiteralArgument {
    return new LiteralArgument(this.#frame, id, this.#from);
  }

  #under(branch: number | undefined): LiteralArgument {
    return new LiteralArgument({ ...this.#frame, branch }, this.#id, this.#from);
  }

  /** The first value of a variable, or what a function returns. Its first and last returns are its two branches. */
  #valueOf(def: Def | undefined, call?: Call): Argument | undefined {
    const { evaluation, depth, branch } = this.#frame;
    const ids = def ? evaluation.valueIds(def) : [];
    const id = ids.length === 1 || branch === 0 ? ids[0] : branch && ids.at(-1);
    if (!def || !id) return undefined;
    const entered = call && { callee: def, call };
    return new LiteralArgument({ evaluation, unit: def.unit, entered, depth: depth + 1, branch }, id, def);
  }

  /** What it takes its value from: a variable's value, a map's entry, a call's argument or a function's result. */
  get #next(): Argument | undefined {
    if (this.#source === undefined) this.#source = this.#follow() ?? null;
    return this.#source ?? undefined;
  }

  #follow(): Argument | undefined {
    const literal = this.#literal;
    if (literal?.is === "call") {
      const call = this.#frame.evaluation.callAt(this.#frame, this.#id);
      if (this.#frame.evaluation.isChained(call)) return call.receiver;
      // What `require` gives is the variable that the module exports.
      if (call.name === "require") return this.#valueOf(this.definitions[0]);
      return call.callees.length === 1 && isCallable(call.callees[0].kind)
        ? this.#valueOf(call.callees[0], call)
        : undefined;
    }
    if (literal?.is !== "name") return undefined;
    if (literal.parameter) {
      const { entered } = this.#frame;
      const [owner, position] = literal.parameter;
      const passed = entered?.callee === this.#at(owner).definitions[0] &&
        entered?.call.arg(position, entered.callee.parameters[position].name);
      // A conditional among the arguments takes the same branch as those in the callee.
      if (passed instanceof LiteralArgument && passed.given) return passed.#under(this.#frame.branch);
      return passed && literal.value ? this.#at(literal.value) : undefined;
    }
    if (literal.value) return this.#at(literal.value);
    const { branch } = this.#frame;
    if (literal.branches && branch !== undefined) return this.#at(literal.branches[branch]);
    const held = this.#valueOf(this.definitions.find(({ kind }) => kind === "var" || kind === "field"));
    const entry = held ?? (literal.owner ? this.#at(literal.owner).entry(this.#lastWord) : undefined);
    return entry?.given ? entry : undefined;
  }

  get #lastWord(): string {
    return /[\w$]*$/.exec(this.written)![0];
  }

  get text(): string | undefined {
    const literal = this.#literal;
    if (literal?.is === "text") {
      const text = literal.parts.map((part) => typeof part === "string" ? part : this.#at(part).text ?? HOLE).join("");
      return text.length > 0 && text.replaceAll(HOLE, "") === "" ? undefined : text;
    }
    if (literal?.is !== "call") return this.#next?.text;
    const call = this.#frame.evaluation.callAt(this.#frame, this.#id);
    return this.#frame.evaluation.libraryText(call) ?? this.#next?.text ??
      (FORMATTERS.test(call.name) ? formatted(call) : undefined);
  }

  get texts(): readonly string[] {
    const each = [0, 1].map((branch) => this.#under(branch).text);
    return each.includes(undefined) ? [] : [...new Set(each as string[])];
  }

  get exactText(): string | undefined {
    const { text } = this;
    return text?.includes(HOLE) ? undefined : text;
  }

  get written(): string {
    const literal = this.#literal;
    return literal?.is === "name" ? literal.written : literal?.is === "text" && literal.symbol ? `:${this.text}` : "";
  }

  get word(): string {
    return this.exactText ?? this.#lastWord;
  }

  get items(): readonly Argument[] {
    const literal = this.#literal;
    if (literal?.is === "collection") return literal.items.map((item) => this.#at(item));
    const held = this.#next?.items;
    // A name that holds one value says more than that value does.
    return held && (held.length !== 1 || held[0] !== this.#next) ? held : this.given ? [this] : [];
  }

  /** What a loop over it gives, or one part of that. None when it is no known collection. */
  #rows(part: number | string | undefined): readonly Argument[] {
    const { entries } = this;
    if (entries.length > 0) return typeof part === "number" ? entries.flatMap((entry) => entry[part] ?? []) : [];
    const items = this.items.filter((item) => item !== this);
    if (part === undefined) return items;
    return items.map((item) => typeof part === "string" ? item.entry(part) : item.items[part] ?? this.#at(undefined));
  }

  get alternatives(): readonly Argument[] {
    const literal = this.#literal;
    if (literal?.is !== "name") return [this];
    const owners = literal.owner ? this.#at(literal.owner).alternatives : [];
    const all = literal.among
      ? this.#at(literal.among).#rows(literal.part)
      : literal.branches?.flatMap((branch) => this.#at(branch).alternatives) ??
        (literal.value && !literal.parameter
          ? this.#at(literal.value).alternatives
          : owners.map((owner) => owner.entry(this.#lastWord)));
    return all.length > 0 && all.some(({ given }) => given) && (all.length > 1 || !literal.value) ? all : [this];
  }

  get entries(): readonly (readonly [Argument, Argument])[] {
    const literal = this.#literal;
    return literal?.is === "collection"
      ? literal.entries.map(([key, value]) => [this.#at(key), this.#at(value)])
      : this.#next?.entries ?? [];
  }

  entry(key: string): Argument {
    return this.entries.find(([written]) => written.text === key)?.[1] ?? this.#at(undefined);
  }

  get value(): Value {
    const literal = this.#literal;
    const { unit, evaluation: { resolver } } = this.#frame;
    if (literal?.is === "function" && literal.definition >= 0) {
      return { is: "defs", defs: [unit.def(literal.definition)], evidence: "scope" };
    }
    return literal?.is === "name" || literal?.is === "call" ? resolver.evaluate(unit, literal.expr) : NOTHING;
  }

  get definitions(): readonly Def[] {
    const { value } = this;
    // A module that is one value, as `module.exports = router` makes it, stands for that value.
    return definitionsOf(value.is === "module" ? this.#frame.evaluation.resolver.moduleValue(value) : value);
  }

  get types(): readonly Def[] {
    return typesOf(this.#frame.evaluation.resolver, this.value);
  }

  get closureIn(): Def | undefined {
    return this.#literal?.is === "function" ? this.#frame.unit.def(this.#literal.from) : this.#next?.closureIn;
  }

  get module(): Unit | undefined {
    const value = this.#frame.evaluation.resolver.typeOf(this.value);
    return value.is === "module" ? value.units[0] : undefined;
  }

  get library(): string | undefined {
    return libraryName(this.#frame.evaluation.resolver.typeOf(this.value)) || this.call?.library;
  }

  get call(): Call | undefined {
    return this.#next?.call ??
      (this.#literal?.is === "call" ? this.#frame.evaluation.callAt(this.#frame, this.#id) : undefined);
  }

  get identity(): string | undefined {
    const literal = this.#literal;
    const { path } = this.#frame.unit;
    const inherited = this.#next?.identity;
    if (inherited) return inherited;
    if (literal?.is === "call" && literal.name !== "require") return `${path}#${literal.name}#${literal.ordinal}`;
    if (literal?.is === "name" && literal.parameter) {
      return this.#at(literal.parameter[0]).parameter(literal.parameter[1]);
    }
    const [def] = this.definitions;
    return def ? definitionId(def) : literal?.is === "function" ? `${path}##${literal.ordinal}` : undefined;
  }

  get isParameter(): boolean {
    return this.#next?.isParameter ?? (this.#literal?.is === "name" && this.#literal.parameter !== undefined);
  }

  parameter(position: number): string | undefined {
    const { identity } = this;
    return identity && `${identity}(${position})`;
  }

  get site(): Site | undefined {
    return this.#literal && { from: this.#from, line: this.#literal.line, offset: this.#literal.offset };
  }
}
