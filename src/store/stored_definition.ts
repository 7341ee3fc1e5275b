import type { Definition, Kind, Parameter, Span } from "../base/model.ts";
import { D } from "../facts/unit.ts";
import type { Sym } from "./index.ts";

/** A definition read from its row alone. A large file's whole outline is opened only for what the row lacks. */
export class StoredDefinition implements Definition {
  readonly index: number;
  readonly parent: number;
  readonly flags: number;
  readonly line: number;
  readonly endLine: number;
  readonly span: Span;
  readonly leadStart: number;
  readonly bodyStart: number;
  readonly doc: Span;
  readonly cx: number;
  readonly ccx: number;
  readonly nest: number;
  readonly #symbol: () => Sym;
  readonly #whole: () => Definition;

  constructor(index: number, row: Int32Array, symbol: () => Sym, whole: () => Definition) {
    this.index = index;
    this.parent = row[D.parent];
    this.flags = row[D.flags];
    this.line = row[D.line];
    this.endLine = row[D.endLine];
    this.span = { start: row[D.start], end: row[D.end] };
    this.leadStart = row[D.leadStart];
    this.bodyStart = row[D.bodyStart];
    this.doc = { start: row[D.docStart], end: row[D.docEnd] };
    this.cx = row[D.cx];
    this.ccx = row[D.ccx];
    this.nest = row[D.nest];
    this.#symbol = symbol;
    this.#whole = whole;
  }

  get name(): string {
    return this.#symbol().name;
  }
  get kind(): Kind {
    return this.#symbol().kind;
  }
  get scope(): string {
    return this.#symbol().scope;
  }
  get space(): string {
    return this.#whole().space;
  }
  get localId(): string {
    return this.#whole().localId;
  }
  get parameters(): readonly Parameter[] {
    return this.#whole().parameters;
  }
}
