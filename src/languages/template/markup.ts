// What the scanners of all template languages record: references by offset, local names, includes and URLs.

import type { Role, Span } from "../../base/model.ts";
import { partitionPoint } from "../../base/order.ts";
import type { DefinitionBuilder } from "../../facts/builders.ts";
import { type Expr, ITERATED, Namespace, UNKNOWN } from "../../facts/expr.ts";
import type { Extractor } from "../../facts/extractor.ts";
import { HOLE } from "../../facts/literals/model.ts";
import { defineAt, referAt } from "../common/written.ts";
import { type Offered, pass } from "./context.ts";
import { operations } from "./operations.ts";

/** A value to work out after the scan. */
export type Later = () => Expr;

export const OPAQUE: Later = () => UNKNOWN;

/** The names of the written calls that templates and their renderers report to the frameworks' rules. */
export const Written = { render: "renders template", route: "links route", url: "links url" } as const;

/** A mention of a route, by its name or by its URL. */
export interface Link {
  readonly kind: "route" | "url";
  readonly offset: number;
  readonly target: string;
  /** Set when it makes a request. */
  method?: string;
}

export interface Local {
  readonly name: string;
  readonly value: Later;
  /** The offset at which it goes out of scope. */
  until: number;
}

export class Markup {
  readonly x: Extractor;
  readonly text: string;
  readonly links: Link[] = [];
  /** Where the code is. */
  readonly code: Span[] = [];
  readonly #locals = new Map<string, Local[]>();
  readonly #references: { offset: number; role: Role; value: Later; outside: boolean }[] = [];
  readonly #macros: DefinitionBuilder[] = [];

  /** `text` is the file's, with all that is not the template blanked. */
  constructor(x: Extractor, text: string = x.original) {
    this.x = x;
    this.text = text;
  }

  /** With `outside`, it belongs to the file and not to the macro around it. */
  refer(offset: number, role: Role, value: Later, outside = false): void {
    this.#references.push({ offset, role, value, outside });
  }

  /** A name without arguments: a call when it turns out to be a method, and otherwise a read. */
  mention(offset: number, value: Later): void {
    this.refer(offset, "call", () => this.x.exprs.custom(operations.only, [value()], true));
    this.refer(offset, "read", () => this.x.exprs.custom(operations.only, [value()], false));
  }

  bind(name: string, value: Later, until = Infinity): Local {
    const local = { name, value, until };
    this.#locals.set(name, [...this.#locals.get(name)?.slice(-8) ?? [], local]);
    return local;
  }

  local(name: string, at: number): Later | undefined {
    return this.#locals.get(name)?.findLast(({ until }) => at < until)?.value;
  }

  /** The locals at an offset, as the members of one value. */
  locals(at: number): Later {
    const visible = [...this.#locals.keys()].slice(0, 40).map((name) =>
      [name, this.local(name, at) ?? OPAQUE] as const
    );
    return this.record(visible);
  }

  record(members: readonly (readonly [name: string, value: Later])[]): Later {
    return () => this.x.exprs.record(members.map(([name, value]) => [name, value()]));
  }

  /** All that the template is passed. */
  readonly context: Later = () => this.x.exprs.custom(operations.context, [], this.x.module);

  /** The instance variables that it is passed, which alone a Rails view hands on to its partials. */
  readonly variables: Later = () => this.x.exprs.custom(operations.variables, [], this.x.module);

  free(name: string, namespace: Namespace): Later {
    return () => this.x.exprs.custom(operations.name, [], this.x.module, name, namespace);
  }

  used(value: Later): Later {
    return once(() => this.x.exprs.custom(operations.used, [value()]));
  }

  member(owner: Later, name: string, namespace: Namespace = Namespace.Value, variable = ""): Later {
    const { exprs } = this.x;
    return once(() =>
      exprs.custom(
        operations.member,
        [owner(), exprs.member(this.used(owner)(), name, namespace)],
        name,
        namespace,
        variable,
      )
    );
  }

  /** What a loop over a value gives. */
  itemOf(value: Later, position: number = ITERATED): Later {
    return once(() => this.x.exprs.part(this.used(value)(), position));
  }

  offered(kind: Offered, name: string): Later {
    return () => this.x.exprs.custom(operations.offered, [], this.x.module, kind, name);
  }

  /** Includes another template. It sees `given`, and unless it is `isolated`, all that this one does. */
  include(offset: number, name: string | undefined, given: readonly Later[] = [], isolated = false): void {
    if (!name) return;
    if (name.includes(HOLE)) return void this.x.writtenCalls.push({ name: Written.render, offset, args: [name] });
    const sources = isolated ? given : [...given, this.locals(offset), this.context];
    this.refer(offset, "call", () => this.x.exprs.custom(operations.file, [], this.x.module, name));
    pass(this.x, name, () => sources.map((source) => source()));
  }

  /** Defines a macro or a named block. Its end may be set later, through `span`. */
  define(name: string, span: Span, nameStart: number, bodyStart: number): DefinitionBuilder {
    const def = defineAt(this.x, { kind: "macro", name, span, offsets: { name: nameStart, body: bodyStart } });
    this.#macros.push(def);
    return def;
  }

  /** Hands what was found to the extractor. `from` holds the references that no macro does. */
  finish(from: DefinitionBuilder = this.x.module): void {
    const macros = this.#macros;
    for (const { offset, role, value, outside } of this.#references.sort((a, b) => a.offset - b.offset)) {
      const last = macros[partitionPoint(macros.length, (at) => macros[at].spec.span!.start <= offset) - 1];
      referAt(this.x, offset, role, value, last && !outside && offset < last.spec.span!.end ? last : from);
    }
    for (const { kind, offset, target, method } of this.links) {
      this.x.writtenCalls.push({ name: Written[kind], offset, args: method ? [target, method] : [target] });
    }
  }
}

/** Memoizes a value, so that a long chain of members is lowered once. */
export function once(make: Later): Later {
  let expr: Expr | undefined;
  return () => expr ??= make();
}
