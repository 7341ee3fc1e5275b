// What a file says about a value, in a form that the resolver can finish once it sees the other files.
// Local variables are already replaced by what they hold, so an expression depends on no function's body.

import { IntList } from "../base/collections.ts";
import { mix } from "../base/hash.ts";
import { CAPS } from "./caps.ts";

/** A row of a file's expression table. */
export type Expr = number & { readonly expr: unique symbol };

/** Nothing is known about the value. */
export const UNKNOWN = 0 as Expr;

/** An expression is an operation and three operands. */
export const EXPR_WIDTH = 4;

export enum Op {
  Unknown = 0,
  External = 1,
  Name = 2,
  Defined = 3,
  Module = 4,
  Member = 5,
  Call = 6,
  Instance = 7,
  Part = 8,
  Await = 9,
  Self = 10,
  Super = 11,
  Union = 12,
  Function = 13,
  CallbackParameter = 14,
  TypeParameter = 15,
  Package = 16,
  Custom = 17,
  Record = 18,
}

/** What an operand's word refers to. `list` is a list of expressions, and `constants` one of tagged words. */
export type OperandKind = "text" | "expr" | "list" | "constants" | "definition" | "number";

/** The operands of each operation. */
export const OPERANDS: Readonly<Record<Op, readonly OperandKind[]>> = {
  [Op.Unknown]: ["text"],
  [Op.External]: ["text", "list"],
  [Op.Name]: ["text", "definition", "number"],
  [Op.Defined]: ["definition"],
  [Op.Module]: ["text", "definition"],
  [Op.Member]: ["expr", "text", "number"],
  [Op.Call]: ["expr", "list", "number"],
  [Op.Instance]: ["expr", "list"],
  [Op.Part]: ["expr", "number"],
  [Op.Await]: ["expr"],
  [Op.Self]: ["definition"],
  [Op.Super]: ["definition"],
  [Op.Union]: ["list", "number"],
  [Op.Function]: ["list", "expr"],
  [Op.CallbackParameter]: ["expr", "number", "number"],
  [Op.TypeParameter]: ["text", "expr"],
  [Op.Package]: ["text"],
  [Op.Custom]: ["text", "list", "constants"],
  [Op.Record]: ["text", "list"],
};

/** An argument of a language's operation that is known when the file is read. `D` is how a definition is given. */
export type Constant<D = { readonly index: number }> = string | number | boolean | readonly string[] | D;

/** The low bits of a stored constant, which say what the rest of its word is. */
export enum ConstantTag {
  Text = 0,
  Number = 1,
  Boolean = 2,
  Texts = 3,
  Definition = 4,
}
export const CONSTANT_TAG_BITS = 3;

/** A language's own operation, as lowering sees it. `defineOperations` in languages/operations.ts makes them. */
export interface Operation<Operands extends readonly Expr[], Constants extends readonly unknown[]> {
  readonly name: string;
  /** Never set: it carries the types that `Exprs.custom` checks. */
  readonly signature?: (operands: Operands, constants: Constants) => void;
}

/** How a name is used, which picks among definitions that share it. */
export enum Namespace {
  Any = 0,
  Call = 1,
  Type = 2,
  Value = 3,
  Macro = 4,
}

/** For `part`: the last type argument, as indexing a list or a map gives. */
export const INDEXED = -1;
/** For `part`: what a loop over the value gives. */
export const ITERATED = -2;

/** For `part`: what an index gives. A written number picks an item of a tuple; to a map it is only a key. */
export function indexedBy(index: string): number {
  return /^\d\d?$/.test(index) ? FIRST_ITEM - Number(index) : INDEXED;
}
export const FIRST_ITEM = -3;

/** For `callbackParameter`: the type that is expected of the argument itself. */
export const WHOLE_ARGUMENT = -1;

/** Builds one file's expressions, each distinct one once. */
export class Exprs {
  readonly rows: IntList = new IntList(1024);
  /** Lists, each its length and then its items. The list at 0 is empty. */
  readonly lists: IntList = new IntList(256);
  readonly texts: string[] = [""];
  readonly #textIds = new Map<string, number>([["", 0]]);
  readonly #listIds = new Map<number, number>();
  #slots = new Int32Array(512);

  constructor() {
    for (let i = 0; i < EXPR_WIDTH; i++) this.rows.push(0);
    this.lists.push(0);
  }

  text(text: string): number {
    let id = this.#textIds.get(text);
    if (id === undefined) this.#textIds.set(text, id = this.texts.push(text) - 1);
    return id;
  }

  list(items: readonly number[]): number {
    if (items.length === 0) return 0;
    const { lists } = this;
    let hash = items.length;
    for (let i = 0; i < items.length; i++) hash = mix(hash, items[i]);
    // Keys stay small integers, and one that another list has taken is followed by the next.
    for (let key = hash >>> 3;; key++) {
      const at = this.#listIds.get(key);
      if (at === undefined) {
        this.#listIds.set(key, lists.length);
        lists.push(items.length);
        for (let i = 0; i < items.length; i++) lists.push(items[i]);
        return lists.length - items.length - 1;
      }
      let same = 0;
      while (same < lists.data[at] && lists.data[at + 1 + same] === (items[same] | 0)) same++;
      if (same === items.length && same === lists.data[at]) return at;
    }
  }

  op(expr: Expr): number {
    return this.rows.data[expr * EXPR_WIDTH];
  }

  #slotOf(op: number, a: number, b: number, c: number): number {
    const slots = this.#slots;
    const rows = this.rows.data;
    for (let slot = mix(mix(mix(op, a << 5), b), c) & slots.length - 1;; slot = slot + 1 & slots.length - 1) {
      const at = slots[slot] * EXPR_WIDTH;
      if (at === 0 || (rows[at] === op && rows[at + 1] === a && rows[at + 2] === b && rows[at + 3] === c)) return slot;
    }
  }

  #add(op: number, a: number, b = 0, c = 0): Expr {
    const slot = this.#slotOf(op, a, b, c);
    if (this.#slots[slot] !== 0) return this.#slots[slot] as Expr;
    const { rows } = this;
    const expr = this.#slots[slot] = rows.length / EXPR_WIDTH;
    rows.push(op);
    rows.push(a);
    rows.push(b);
    rows.push(c);
    if (expr * 2 > this.#slots.length) {
      this.#slots = new Int32Array(this.#slots.length * 4);
      const { data } = rows;
      for (let at = EXPR_WIDTH; at < rows.length; at += EXPR_WIDTH) {
        this.#slots[this.#slotOf(data[at], data[at + 1], data[at + 2], data[at + 3])] = at / EXPR_WIDTH;
      }
    }
    return expr as Expr;
  }

  /** A value of a built-in or library type, such as `external("list", [element])`. A tuple is `external("tuple", items)`. */
  external(name = "", args: readonly Expr[] = []): Expr {
    return this.#add(Op.External, this.text(name), this.list(args));
  }

  /** A value of which only the name of its variable is known. */
  untyped(variable: string): Expr {
    return this.#add(Op.Unknown, this.text(variable));
  }

  /** An argument that is passed by its parameter's name, for choosing among overloads. */
  named(parameter: string, value: Expr): Expr {
    return this.external(`=${parameter}`, [value]);
  }

  /** A name that no function binds, to be looked up outwards from the definition `scope`. See `ExpressionLowering.lookup`. */
  free(name: string, scope: number, namespace: Namespace): Expr {
    return this.#add(Op.Name, this.text(name), scope, namespace);
  }

  /** A definition of this file. */
  defined(definition: { index: number }): Expr {
    return this.#add(Op.Defined, definition.index);
  }

  /** What `Rules.module` finds for a specifier written inside `scope`. */
  module(specifier: string, scope: { index: number } = { index: 0 }): Expr {
    return this.#add(Op.Module, this.text(specifier), scope.index);
  }

  /** A package by its full dotted name; the empty name is the global one. */
  package(name: string): Expr {
    return this.#add(Op.Package, this.text(name));
  }

  member(owner: Expr, name: string, namespace: Namespace = Namespace.Any): Expr {
    return this.#add(Op.Member, owner, this.text(name), namespace);
  }

  /** The result of a call. `count` is the number of arguments, or -1 when it is not known. */
  call(callee: Expr, args: readonly Expr[] = [], count: number = args.length): Expr {
    return callee === UNKNOWN ? UNKNOWN : this.#add(Op.Call, callee, this.list(args), count);
  }

  /** A value of the type that `type` names. */
  instance(type: Expr, args: readonly Expr[] = []): Expr {
    return type === UNKNOWN ? UNKNOWN : this.#add(Op.Instance, type, this.list(args));
  }

  /** A type argument or tuple item by position, or INDEXED, ITERATED or what `indexedBy` gives. */
  part(whole: Expr, position: number): Expr {
    return whole === UNKNOWN ? UNKNOWN : this.#add(Op.Part, whole, position);
  }

  awaited(future: Expr): Expr {
    return future === UNKNOWN ? UNKNOWN : this.#add(Op.Await, future);
  }

  /** The receiver inside a type, an extension or an out-of-line method. */
  self(within: { index: number } | undefined): Expr {
    return within ? this.#add(Op.Self, within.index) : UNKNOWN;
  }

  /** The same receiver, seen as its bases. */
  super(within: { index: number } | undefined): Expr {
    return within ? this.#add(Op.Super, within.index) : UNKNOWN;
  }

  /** One of several values. Unknown ones are dropped. `cut` says that a cap left others out. */
  union(options: readonly Expr[], cut = false): Expr {
    if (options.length === 1 && !cut) return options[0];
    const known = [...new Set(options)].filter((option) => option !== UNKNOWN);
    if (known.length < (cut ? 1 : 2)) return known[0] ?? UNKNOWN;
    return this.#add(Op.Union, this.list(known.slice(0, CAPS.options)), Number(cut || known.length > CAPS.options));
  }

  /** What a variable holds. A reference to this means the value, where one to an `instance` would mean its type. */
  held(value: Expr): Expr {
    return this.#add(Op.Union, this.list([value]));
  }

  /** A closure or a function type. */
  function(parameters: readonly Expr[], result: Expr): Expr {
    return this.#add(Op.Function, this.list(parameters), result);
  }

  /** What `callee` passes as parameter `parameter` to the closure that is its argument `argument` of `count`. */
  callbackParameter(callee: Expr, argument: number, count: number, parameter: number): Expr {
    if (callee === UNKNOWN || argument > 255) return UNKNOWN;
    return this.#add(Op.CallbackParameter, callee, argument | count << 8, parameter);
  }

  /** A value whose type is a type parameter. `Self` stands for the receiver of the call. */
  typeParameter(name: string, bound: Expr = UNKNOWN): Expr {
    return this.#add(Op.TypeParameter, this.text(name), bound);
  }

  /** An object of no named type, with the given members. */
  record(members: readonly (readonly [name: string, value: Expr])[]): Expr {
    const known = members.filter(([name, value]) => value !== UNKNOWN && !name.includes(" "));
    if (known.length === 0) return UNKNOWN;
    return this.#add(
      Op.Record,
      this.text(known.map(([name]) => name).join(" ")),
      this.list(known.map(([, value]) => value)),
    );
  }

  /** A language's own operation, applied to expressions and to constants. */
  custom<Operands extends readonly Expr[], Constants extends readonly Constant[]>(
    operation: Operation<Operands, Constants>,
    operands: NoInfer<Operands>,
    ...constants: NoInfer<Constants>
  ): Expr {
    const words = constants.map((constant) => this.#constant(constant));
    return this.#add(Op.Custom, this.text(operation.name), this.list(operands), this.list(words));
  }

  /** `Unit.constants` reads these words back. */
  #constant(value: Constant): number {
    if (typeof value === "string") return this.text(value) << CONSTANT_TAG_BITS | ConstantTag.Text;
    if (typeof value === "number") return value << CONSTANT_TAG_BITS | ConstantTag.Number;
    if (typeof value === "boolean") return Number(value) << CONSTANT_TAG_BITS | ConstantTag.Boolean;
    if ("index" in value) return value.index << CONSTANT_TAG_BITS | ConstantTag.Definition;
    return this.list(value.map((text) => this.text(text))) << CONSTANT_TAG_BITS | ConstantTag.Texts;
  }
}
