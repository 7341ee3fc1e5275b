// One file as a rename reads it: where a name is spelled, and what the syntax and the graph say of each place.

import { append } from "../../base/collections.ts";
import { offsetsOfName } from "../../base/identifiers.ts";
import { partitionPoint } from "../../base/order.ts";
import { type Node, ROOT } from "../../facts/tree.ts";
import type { Occurrence, Parsed } from "../../ingest/parsed.ts";
import { type Naming, namingOf } from "../../languages/naming.ts";
import type { Edge, Index, IndexedFile, Sym } from "../../store/index.ts";
import type { Source } from "../../workspace/workspace.ts";

/** What may stand between the start of a reference and its name: a sigil, a quote, or namespaces with backslashes. */
const LEAD = /^(?:[@$:"'`~]{1,2}|\\?(?:\w+\\)*)$/;
const MOST_LEAD = 200;
/** How far back the start of an export list is looked for. */
const LIST_CHARS = 8000;

/** The part of a name that every use spells: without a sigil, a setter's `=` or a selector's one colon. */
export function stemOf(name: string): string {
  return /^[@$~]*([^:=]+)[:=]?$/.exec(name)?.[1] ?? name;
}

export class Spellings {
  readonly naming: Naming;
  readonly text: string;
  /** Where the stem stands as a whole word. */
  readonly offsets: readonly number[];
  readonly occurrences: readonly Occurrence[];
  /** The members that each key stands for. A member of a type without a name is no definition. */
  readonly keys = new Map<number, (Sym | undefined)[]>();
  /** The file's edges, by the offset of the stem that they stand on. */
  readonly #edges = new Map<number, Edge[]>();
  readonly #byNode: Map<Node, Occurrence[]>;

  constructor(
    readonly index: Index,
    readonly file: IndexedFile,
    readonly source: Source,
    readonly parsed: Parsed | undefined,
    readonly stem: string,
    /** A call never means a variable. */
    readonly separateCallables: boolean,
  ) {
    this.naming = namingOf(file.language);
    this.text = source.text;
    this.offsets = offsetsOfName(this.text, stem).filter((offset) => !this.#isPartOfName(offset));
    this.occurrences = parsed?.occurrences() ?? [];
    this.#byNode = Map.groupBy(this.occurrences, ({ node }) => node);
    for (const edge of index.symbolsIn(file.number).flatMap(({ number }) => index.edgesFrom(number))) {
      if (edge.role === "overrides" || edge.role === "declares") continue;
      append(this.#edges, this.spellingAt(edge.offset) ?? edge.offset, edge);
    }
  }

  /** Whether the token there is a longer name, as `empty?`, `total$` and `#total` are. */
  #isPartOfName(offset: number): boolean {
    const token = this.parsed?.tree.text(this.nodeAt(offset)) ?? "";
    return token !== this.stem && token.length < 2 + this.stem.length && this.naming.identifier.test(token) &&
      stemOf(token) !== this.stem;
  }

  /** Where the stem stands, if a reference that starts at `start` spells it. */
  spellingAt(start: number): number | undefined {
    const offset = this.offsets[partitionPoint(this.offsets.length, (at) => this.offsets[at] < start)];
    return offset - start <= MOST_LEAD && LEAD.test(this.text.slice(start, offset)) ? offset : undefined;
  }

  /** The innermost node at an offset. */
  nodeAt(offset: number): Node {
    if (!this.parsed) return 0;
    const { size, starts, ends, parents } = this.parsed.tree.columns;
    let node = partitionPoint(size, (at) => at === 0 || starts[at] <= offset) - 1;
    while (node > ROOT && ends[node] <= offset) node = parents[node];
    return node;
  }

  /** The types of the node at an offset and of those around it, innermost first. */
  typesAt(offset: number, most = Infinity): string[] {
    const types: string[] = [];
    for (let node = this.nodeAt(offset); node && types.length < most; node = this.parsed!.tree.parent(node)) {
      types.push(this.parsed!.tree.type(node));
    }
    return types;
  }

  edgesAt(offset: number): readonly Edge[] {
    return this.#edges.get(offset) ?? [];
  }

  occurrencesAt(offset: number): readonly Occurrence[] {
    const node = this.nodeAt(offset);
    const outer = this.parsed?.tree.parent(node) ?? 0;
    // A name with a sigil can be a node around the word.
    const wraps = outer !== 0 && stemOf(this.parsed!.tree.text(outer).slice(0, this.stem.length + 3)) === this.stem;
    return this.#byNode.get(node) ?? (wraps && this.#byNode.get(outer) || []);
  }

  /** The node that declares the local variable that is meant there; 0 when none is. */
  variableAt(offset: number): Node {
    // The tokens of a macro's arguments do not say which names are members.
    if (/(?:[^.]\.|::)$/.test(this.text.slice(Math.max(0, offset - 2), offset))) return 0;
    return this.occurrencesAt(offset).find(({ variable, role }) =>
      variable && !(this.separateCallables && role === "call")
    )?.variable ?? 0;
  }

  /** Where the variable that a node declares is named. */
  usesOfVariable(declaration: Node): number[] {
    return this.occurrences.filter(({ variable }) => variable === declaration && variable !== 0)
      .map(({ node }) => this.parsed!.tree.start(node));
  }

  /** Whether a place is in a comment or a string. */
  isProse(offset: number): boolean {
    const [own = "", outer = ""] = this.typesAt(offset, 2);
    return /comment|string|heredoc|text|regex/.test(own) || /comment/.test(outer);
  }

  isInExportList(offset: number): boolean {
    return this.naming.exportList?.test(this.text.slice(Math.max(0, offset - LIST_CHARS), offset)) ?? false;
  }

  /** Where a definition of this file states its name. A type or a variable beside it may have the same one. */
  nameOf(symbol: Sym): number | undefined {
    const { span, leadStart } = this.index.definition(symbol.number);
    const { lines } = this.source;
    const all = this.offsets.filter((offset) =>
      offset >= Math.min(leadStart, span.start) && offset < span.end && lines.lineAt(offset) === symbol.line
    );
    const isOther = (offset: number) =>
      offset < span.start || this.isProse(offset) ||
      this.occurrencesAt(offset).some(({ role, variable }) => variable || role === "type" || role === "extends");
    return all.find((offset) => !isOther(offset)) ?? all.findLast((offset) => this.variableAt(offset)) ?? all[0];
  }
}
