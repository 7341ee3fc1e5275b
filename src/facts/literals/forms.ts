// How a language writes strings, collections and calls. Its `forms` table adds to what its syntax tables already say.

import { byType, type Child, type Node, type Tree } from "../tree.ts";

export interface CallForm {
  readonly is: "call";
  /** A name, or a member access that gives the receiver too. */
  readonly callee: Node;
  readonly receiver?: Node;
  readonly args: readonly Node[];
  /** Where the syntax has no name, as with a `%` that formats. */
  readonly name?: string;
  readonly typeArguments?: readonly Node[];
  readonly annotation?: boolean;
}

export type Form =
  | CallForm
  | { readonly is: "text"; readonly parts: readonly (string | Node)[] }
  | { readonly is: "collection"; readonly members: readonly Node[] }
  | { readonly is: "pair"; readonly key: Node; readonly value: Node }
  | { readonly is: "conditional"; readonly branches: readonly Node[] }
  /** It stands for another node. */
  | { readonly is: "inner"; readonly node: Node };

export type FormReader = (tree: Tree, node: Node) => Form | undefined;

/** By node type. */
export type Forms = Readonly<Record<string, FormReader>>;

export const NO_FORMS: Forms = {};

const QUOTE = /^(?:[a-zA-Z$@]{0,3}#*("""|'''|["'`])|:(["'])?|%[qQ]?[({[])/;
const isPlainPart = byType((type) => /string|escape|heredoc|interpolation_(?:start|quote)/.test(type));

/** A string or a symbol. Any child that is not plain text is interpolated. Escapes stay as they are written. */
export const quoted: FormReader = (tree, node) => {
  const written = tree.text(node);
  const [open = "", quote, symbolQuote] = QUOTE.exec(written) ?? [];
  const close = quote
    ? quote.length + (written.endsWith("#") ? /#*$/.exec(written)![0].length : 0)
    : symbolQuote || open[0] === "%"
    ? 1
    : 0;
  const parts: (string | Node)[] = [];
  let at = tree.start(node) + open.length;
  for (const child of tree.children(node)) {
    if (isPlainPart(tree)[tree.columns.types[child]]) continue;
    const wrapped = /interpolation|substitution/.test(tree.type(child));
    const inside = wrapped ? tree.children(child).find((part) => !tree.type(part).endsWith("_brace")) ?? 0 : child;
    // Braces that are tokens of the string itself belong to what they surround.
    const braced = Number(tree.type(tree.previous(child)) === "{");
    parts.push(tree.source.slice(at, tree.start(child) - braced), inside);
    at = tree.end(child) + braced;
  }
  parts.push(tree.source.slice(at, Math.max(at, tree.end(node) - close)));
  return { is: "text", parts: parts.filter((part) => part !== "") };
};

/** A binary expression, which is a text when its operator concatenates. */
export function concatenation(operator: string): FormReader {
  return (tree, node) => tree.find(node, operator) ? { is: "text", parts: tree.children(node) } : undefined;
}

/** Its children are items or pairs. */
export const collection: FormReader = (tree, node) => ({ is: "collection", members: tree.children(node) });

/** A key and a value; or only the value, where the node has one child. */
export const pair: FormReader = (tree, node) => {
  const [key, ...rest] = tree.children(node);
  return rest.length > 0 ? { is: "pair", key, value: rest[rest.length - 1] } : { is: "inner", node: key ?? 0 };
};

/** A ternary, whose last two children are its branches. */
export const conditional: FormReader = (tree, node) => ({ is: "conditional", branches: tree.children(node).slice(-2) });

export function inner(child: Child): FormReader {
  return (tree, node) => ({ is: "inner", node: tree.child(node, child) });
}

/** A call that the syntax tables do not describe. Its arguments are in the child of the type `list`. */
export function call(callee: Child, list: string): FormReader {
  return (tree, node) => ({ is: "call", callee: tree.child(node, callee), args: tree.children(tree.find(node, list)) });
}

/** An annotation that is written like `call`. */
export function annotation(callee: Child, list: string): FormReader {
  return (tree, node) => ({ ...call(callee, list)(tree, node) as CallForm, annotation: true });
}

/** A decorator: its one child is a name or a call, whose arguments are in the field `arguments`. */
export const decorator: FormReader = (tree, node) => {
  const written = tree.child(node, 0);
  const args = tree.child(written, "arguments");
  return { is: "call", callee: args ? tree.child(written, 0) : written, args: tree.children(args), annotation: true };
};
