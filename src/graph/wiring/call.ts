// A kept call, as a framework's rule sees it.

import type { Expr } from "../../facts/expr.ts";
import type { CallLiteral, LiteralId } from "../../facts/literals/model.ts";
import type { Def } from "../../facts/unit.ts";
import type { Argument, Call, Site } from "../../frameworks/framework.ts";
import type { Value } from "../../languages/rules.ts";
import { type Frame, LiteralArgument } from "./argument.ts";
import { definitionsOf, libraryName, typesOf } from "./values.ts";

export class LiteralCall implements Call {
  readonly name: string;
  readonly site: Site;
  readonly annotates: Call["annotates"];
  readonly #frame: Frame;
  readonly #id: LiteralId;
  readonly #literal: CallLiteral;

  constructor(frame: Frame, id: LiteralId) {
    const literal = this.#literal = frame.unit.literals.rows[id - 1] as CallLiteral;
    this.#frame = frame;
    this.#id = id;
    this.name = literal.name;
    this.annotates = literal.annotates;
    this.site = { from: frame.unit.def(literal.from), line: literal.line, offset: literal.offset };
  }

  #at(id: LiteralId | undefined): Argument {
    return new LiteralArgument(this.#frame, id || undefined, this.site.from);
  }

  #evaluate(expr: Expr): Value {
    return this.#frame.evaluation.resolver.evaluate(this.#frame.unit, expr);
  }

  get receiver(): Argument {
    return this.#at(this.#literal.receiver);
  }

  get options(): Argument {
    return this.#at(this.#literal.args);
  }

  get args(): readonly Argument[] {
    return this.options.items;
  }

  arg(...places: readonly (number | string)[]): Argument {
    for (const place of places) {
      const argument = typeof place === "number" ? this.args.at(place) : this.options.entry(place);
      if (argument?.given) return argument;
    }
    return this.#at(undefined);
  }

  get typeArguments(): readonly Def[] {
    return this.#literal.typeArguments.flatMap((expr) =>
      typesOf(this.#frame.evaluation.resolver, this.#evaluate(expr))
    );
  }

  get callees(): readonly Def[] {
    return definitionsOf(this.#frame.evaluation.resolver.moduleValue(this.#evaluate(this.#literal.callee)));
  }

  get library(): string | undefined {
    return libraryName(this.#evaluate(this.#literal.callee));
  }

  get result(): Argument {
    return this.#at(this.#id);
  }

  get parent(): Call | undefined {
    return this.#literal.parent ? new LiteralCall(this.#frame, this.#literal.parent) : undefined;
  }

  get children(): readonly Call[] {
    return this.#frame.unit.callsIn(this.#id).map((id) => new LiteralCall(this.#frame, id));
  }
}
