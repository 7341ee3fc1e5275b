// Rewrites a syntax tree before it is walked, for a grammar whose nodes the syntax tables cannot describe: one in which
// every construct is a call, or in which `a.b(c)` is a flat run of siblings.

import { remember } from "../base/collections.ts";
import { type Node, ROOT, Tree, type Vocabulary } from "./tree.ts";

/** A node that can still be changed. Children must stay in source order, inside their parent's span. */
export interface Draft {
  type: string;
  /** As in `Vocabulary.named`. */
  named: number;
  field: string;
  start: number;
  end: number;
  children: Draft[];
}

/** How a language rewrites its grammar's trees. */
export interface Reshaping {
  /** The rules, tokens and fields that it adds to the grammar's. */
  readonly types: readonly string[];
  readonly tokens?: readonly string[];
  readonly fields?: readonly string[];
  /** Undoes what `Language.prepare` respelled only for the grammar's sake. */
  restore?(source: string): string;
  /** Changes a node that has children, after those have been rewritten. */
  rewrite(node: Draft, source: string): void;
}

/** A new node around some others, of which there must be one at least. */
export function group(type: string, children: Draft[], field = ""): Draft {
  return { type, named: 1, field, start: children[0].start, end: children[children.length - 1].end, children };
}

/** Makes a node another one, in the same field of its parent. */
export function become(node: Draft, other: Draft): void {
  Object.assign(node, other, { field: node.field });
}

/** The first child in a field. */
export function inField(node: Draft | undefined, field: string): Draft | undefined {
  return node?.children.find((child) => child.field === field);
}

/** The first child of a type. */
export function ofType(node: Draft | undefined, type: string): Draft | undefined {
  return node?.children.find((child) => child.type === type);
}

/** The children that are rules, without comments. */
export function rulesIn(node: Draft | undefined): Draft[] {
  return node?.children.filter(({ named }) => named === 1) ?? [];
}

/** A grammar's vocabulary with what a reshaping adds. */
export function extendVocabulary(base: Vocabulary, { types, tokens = [], fields = [] }: Reshaping): Vocabulary {
  const fieldNames = [...base.fieldNames, ...fields.filter((field) => !base.fields.has(field))];
  return {
    types: [...base.types, ...types, ...tokens],
    named: Uint8Array.from([...base.named, ...types.map(() => 1), ...tokens.map(() => 0)]),
    fields: new Map(fieldNames.map((field, id) => [field, id])),
    fieldNames,
  };
}

interface Extended {
  readonly vocabulary: Vocabulary;
  /** By `named`, and then by name. */
  readonly ids: readonly Map<string, number>[];
}

/** The walk compiles its tables once for each vocabulary, so a grammar must always get the same one. */
const extended = new Map<Vocabulary, Extended>();

function extend(base: Vocabulary, reshaping: Reshaping): Extended {
  const vocabulary = extendVocabulary(base, reshaping);
  const ids = [0, 1, 2].map(() => new Map<string, number>());
  vocabulary.types.forEach((type, id) => ids[vocabulary.named[id]].set(type, id));
  return { vocabulary, ids };
}

function rewritten(tree: Tree, reshaping: Reshaping): Draft {
  const { size, types } = tree.columns;
  const drafts = new Array<Draft>(size);
  // Going backwards meets every node after its children.
  for (let node = size - 1; node >= ROOT; node--) {
    const children: Draft[] = [];
    for (let child = node + 1; child < tree.after(node); child = tree.after(child)) children.push(drafts[child]);
    drafts[node] = {
      type: tree.type(node),
      named: tree.vocabulary.named[types[node]],
      field: tree.fieldName(node),
      start: tree.start(node),
      end: tree.end(node),
      children,
    };
    if (children.length > 0) reshaping.rewrite(drafts[node], tree.source);
  }
  return drafts[ROOT];
}

/** The tree that a language's handlers and tables see. */
export function reshape(tree: Tree, reshaping: Reshaping): Tree {
  const { vocabulary, ids } = remember(extended, tree.vocabulary, () => extend(tree.vocabulary, reshaping));
  const order: (readonly [draft: Draft, parent: Node])[] = [];
  const pending = [[rewritten(tree, reshaping), 0] as (typeof order)[number]];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const node = order.push(next);
    const { children } = next[0];
    for (let at = children.length - 1; at >= 0; at--) pending.push([children[at], node]);
  }
  const size = order.length + 1;
  const [types, fields] = [new Uint16Array(size), new Uint16Array(size)];
  const [starts, ends, parents, afters] = [0, 1, 2, 3].map(() => new Int32Array(size));
  for (let node = size - 1; node >= ROOT; node--) {
    const [draft, parent] = order[node - 1];
    const type = ids[draft.named].get(draft.type);
    if (type === undefined) throw new Error(`a reshaping does not declare the type ${draft.type}`);
    types[node] = type;
    fields[node] = vocabulary.fields.get(draft.field) ?? 0;
    starts[node] = draft.start;
    ends[node] = draft.end;
    parents[node] = parent;
    afters[node] ||= node + 1;
    if (parent) afters[parent] ||= afters[node];
  }
  const { errors } = tree.columns;
  return new Tree(reshaping.restore?.(tree.source) ?? tree.source, vocabulary, {
    size,
    types,
    fields,
    starts,
    ends,
    parents,
    afters,
    errors,
  });
}
