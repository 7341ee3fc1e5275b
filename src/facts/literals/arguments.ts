// The arguments that a call's expression keeps, so that a framework's signature can say what the call gives.

import { CONSTANT_TAG_BITS, ConstantTag, type Expr, EXPR_WIDTH, type Exprs, Op } from "../expr.ts";
import type { Extractor } from "../extractor.ts";
import type { Node } from "../tree.ts";
import type { Forms } from "./forms.ts";
import { FormsReader } from "./reader.ts";

/** A kept string is a value of the language's string type, whose one type argument is named by this and its text. */
export const QUOTED = '"';

const MOST = { arguments: 8, text: 120 } as const;
/** An argument that is written like a type: `User`, `models.User`, `\App\User::class`. */
const TYPE_LIKE = /^(?:\w*[.\\])*[A-Z]/;

/** Which calls keep their arguments, by name. */
export interface KeptArguments {
  readonly forms: Forms;
  readonly always: RegExp;
  /** Only when the first is written like a type, since these have common names such as `get`. */
  readonly withType: RegExp;
}

function calleeName(exprs: Exprs, callee: Expr): string {
  const op = exprs.op(callee);
  const operand = (position: number) => exprs.rows.data[callee * EXPR_WIDTH + position];
  if (op === Op.Name || op === Op.Member) return exprs.texts[operand(op === Op.Name ? 1 : 2)];
  const c = operand(3);
  // A language's own lookup has the name as its last constant.
  const last = op === Op.Custom && c !== 0 ? exprs.lists.data[c + exprs.lists.data[c]] : -1;
  return last % (1 << CONSTANT_TAG_BITS) === ConstantTag.Text ? exprs.texts[last >> CONSTANT_TAG_BITS] : "";
}

function argument(x: Extractor, reader: FormsReader, written: Node): Expr {
  const { exprs, tree } = x;
  const textOf = (node: Node) => {
    const form = reader.form(node);
    const text = form?.is === "text" && form.parts.every((part) => typeof part === "string") && form.parts.join("");
    return text && text.length <= MOST.text ? text : undefined;
  };
  const node = reader.unwrap(written);
  const form = reader.form(node);
  if (form?.is === "pair") return exprs.named(textOf(form.key) ?? tree.text(form.key), argument(x, reader, form.value));
  const text = textOf(node);
  const value = x.value(node) || x.value(written);
  if (text === undefined) return value;
  const type = exprs.op(value) === Op.External ? exprs.texts[exprs.rows.data[value * EXPR_WIDTH + 1]] : "";
  return exprs.external(type, [exprs.external(QUOTED + text)]);
}

/** The arguments of a call, or undefined when no signature asks for them. */
export function keptArguments(
  x: Extractor,
  kept: KeptArguments,
  callee: Expr,
  args: Node | readonly Node[],
): Expr[] | undefined {
  const name = calleeName(x.exprs, callee);
  const always = kept.always.test(name);
  if (!always && !kept.withType.test(name)) return undefined;
  const nodes = typeof args === "number" ? x.tree.children(args) : args;
  if (!always && !TYPE_LIKE.test(x.tree.source.substr(x.tree.start(nodes[0] ?? 0), 80))) return undefined;
  const reader = new FormsReader(x, kept.forms);
  return nodes.slice(0, MOST.arguments).map((node) => argument(x, reader, node));
}
