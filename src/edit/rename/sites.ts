// Which of the places that spell a name mean the definitions that are renamed, and what is written at each.

import type { Splice } from "../../base/encode.ts";
import { isCallable, isType } from "../../base/model.ts";
import type { Edge, Sym } from "../../store/index.ts";
import { preambleStart } from "../preamble.ts";
import { isMember } from "./family.ts";
import { type Spellings, stemOf } from "./text.ts";

/** A place that is rewritten. `side` is the half of a shorthand that it means. */
export interface RenameSite {
  readonly offset: number;
  /** It states a definition's name, or follows from another site, so no edge is expected there. */
  readonly fixed?: boolean;
  readonly side?: "key" | "value" | "both";
}

/** The sites of one file, and the places that may mean the definitions or something else. */
export interface FileSites {
  readonly sites: RenameSite[];
  readonly doubts: { offset: number; why: "ambiguous" | "guess" }[];
}

type Family = ReadonlyMap<number, Sym>;

/** Whether the token at an offset is both a key and a variable. */
export function isShorthand(text: Spellings, offset: number): boolean {
  const { shorthand } = text.naming;
  const tree = text.parsed?.tree;
  if (!shorthand || !tree) return false;
  const node = text.nodeAt(offset);
  const outer = tree.parent(node);
  return shorthand.node.test(tree.type(node)) ||
    (shorthand.node.test(tree.type(outer)) && tree.children(outer).length === 1);
}

/** The edges at a place that lead to what is written there, and not on to what that holds or constructs. */
function directEdges(text: Spellings, offset: number): Edge[] {
  const target = ({ to }: Edge) => text.index.symbol(to);
  const spelled = text.edgesAt(offset).filter((edge) =>
    stemOf(target(edge).name) === text.stem && edge.role !== "link"
  );
  const holders = spelled.filter((edge) => !isCallable(target(edge).kind) && !isType(target(edge).kind));
  const isCalledThrough = holders.length > 0 && spelled.every(({ role, split }) => role === "call" && split === 1);
  return isCalledThrough ? holders : spelled;
}

/** Whether the variable that a pattern binds at a key, as `{ total }` and `{ total: t }` do, holds one of the family. */
function destructures(text: Spellings, offset: number, family: Family): boolean {
  const { parsed, naming: { shorthand } } = text;
  if (!parsed || !shorthand) return false;
  const { tree } = parsed;
  const node = text.nodeAt(offset);
  const outer = tree.parent(node);
  const isKey = shorthand.pair.test(tree.type(outer)) && tree.child(outer, 0) === node;
  const value = isShorthand(text, offset) ? node : isKey ? tree.child(outer, -1) : 0;
  // A default value wraps the variable.
  const variable = /assignment/.test(tree.type(value)) ? tree.child(value, 0) : value;
  return text.usesOfVariable(variable).flatMap((use) => text.edgesAt(use))
    .filter(({ role }) => role === "read" || role === "call")
    .some(({ to, evidence, split }) => family.has(to) && evidence !== "name" && split === 1);
}

/** The names of a definition: its own, those of its overload signatures, and the uses of a parameter that declares it. */
function definitionSites(text: Spellings, symbol: Sym): RenameSite[] {
  const offset = text.nameOf(symbol);
  if (offset === undefined) return [];
  const side = isMember(text.index, symbol) ? "key" : "value";
  const others: number[] = [];
  const { parsed } = text;
  if (parsed && !isShorthand(text, offset)) {
    const variable = text.variableAt(offset);
    others.push(...text.offsets.filter((at) => variable !== 0 && text.variableAt(at) === variable));
    const definition = parsed.definitions[symbol.number - text.file.firstSymbol];
    const start = isCallable(symbol.kind) && parsed.nodes[definition.index] > 1
      ? preambleStart(parsed, definition)
      : offset;
    const { end } = definition.span;
    const depth = text.typesAt(offset).length;
    others.push(
      ...text.offsets.filter((at) =>
        at >= start && at < end && /signature$/.test(text.typesAt(at, 2)[1] ?? "") &&
        text.typesAt(at).length === depth &&
        parsed.tree.fieldName(text.nodeAt(at)) === "name"
      ),
    );
  }
  return [...others.map((offset) => ({ offset, fixed: true })), { offset, fixed: true, side }];
}

/** The name in the closing tag of an element whose opening tag has it at `offset`. */
function closingTag(text: Spellings, offset: number): number | undefined {
  const tree = text.parsed?.tree;
  let node = text.nodeAt(offset);
  while (tree && /member|identifier/.test(tree.type(node))) node = tree.parent(node);
  if (!tree?.type(node).endsWith("opening_element")) return undefined;
  const tag = tree.child(tree.parent(node), -1);
  const at = tree.start(tree.child(tag, 0)) + offset - tree.start(tree.child(node, 0));
  return text.offsets.includes(at) ? at : undefined;
}

/** Finds one file's sites. */
export function sitesIn(text: Spellings, family: Family): FileSites {
  const own = [...family.values()].filter(({ file }) => file.number === text.file.number);
  const sites = new Map(own.flatMap((symbol) => definitionSites(text, symbol)).map((site) => [site.offset, site]));
  const doubts: FileSites["doubts"] = [];
  for (const offset of text.offsets.filter((offset) => !sites.has(offset))) {
    const edges = directEdges(text, offset);
    const ours = edges.filter(({ to }) => family.has(to));
    const short = isShorthand(text, offset);
    const isFilled = text.keys.get(offset)?.every((member) => member && family.has(member.number));
    if (isFilled || destructures(text, offset, family)) sites.set(offset, { offset, side: "key", fixed: true });
    // Reading a variable leads to what it holds. Writing one does not, so that edge is a key's.
    const isVariable = text.variableAt(offset) && !short && ours.every(({ role }) => role !== "write");
    if (ours.length === 0 || sites.has(offset) || isVariable) continue;
    const sure = ours.filter(({ evidence }) => evidence !== "name");
    // A framework's key may also be a URL, a column or a file's name.
    const isQuoted = /string|symbol|text/.test(text.typesAt(offset, 1)[0] ?? "") || /["':]/.test(text.text[offset - 1]);
    if (sure.length === 0) doubts.push({ offset, why: "guess" });
    else if (isQuoted && sure.every(({ evidence }) => evidence === "framework")) continue;
    else if (edges.some(({ to, split }) => split > 1 && !family.has(to))) doubts.push({ offset, why: "ambiguous" });
    else if (!short) sites.set(offset, { offset });
    else if (sure.some(({ role }) => role === "import") || text.isInExportList(offset)) {
      sites.set(offset, { offset, side: "both" });
    } else {
      const isKey = sure.some(({ role }) => role === "write") ||
        text.typesAt(offset, 2).some((type) => type.endsWith("pattern"));
      if (isKey || !text.variableAt(offset)) sites.set(offset, { offset, side: isKey ? "key" : "value" });
    }
  }
  for (const { offset } of [...sites.values()]) {
    const closing = closingTag(text, offset);
    if (closing !== undefined) sites.set(closing, { offset: closing, fixed: true });
  }
  const isBound = own.some((symbol) => symbol.scope === "") ||
    [...sites.keys()].some((offset) => text.edgesAt(offset).some(({ role }) => role === "import"));
  for (const offset of isBound ? text.offsets.filter((offset) => !sites.has(offset)) : []) {
    const isListed = text.isProse(offset) && /["']/.test(text.text[offset - 1]) && text.isInExportList(offset);
    // A member that is named by an expression, as `[KEY]` is, has no reference in its name.
    const isInName = text.typesAt(offset, 2)[1] === "computed_property_name" && text.occurrencesAt(offset).length === 0;
    if (isListed || isInName) sites.set(offset, { offset, fixed: true });
  }
  return { sites: [...sites.values()].sort((a, b) => a.offset - b.offset), doubts };
}

/** What follows a key whose value is one variable: the colon, how the variable is bound, and its name. */
const VALUE = /^: ((?:ref |mut )*)([\p{L}\p{M}\p{N}_$]+)(?=\s*(?:[,})]|=(?![=>])))/u;

/** Whether a file writes `{ a: a }` more often than `{ a }`. */
function spellsPairsOut({ text, parsed, naming }: Spellings): boolean {
  let lead = text.match(/[{,]\s*(\w+): \1(?=\s*[,}])/g)?.length ?? 0;
  const { tree } = parsed!;
  for (let node = 1; node < tree.columns.size && lead > 0; node++) {
    if (naming.shorthand!.node.test(tree.type(node))) lead--;
  }
  return lead > 0;
}

/** A pair that would repeat one name, as its shorthand. A file that spells such pairs out keeps its style. */
function collapsed(text: Spellings, offset: number, to: string): Splice | undefined {
  const { stem, naming: { shorthand } } = text;
  if (!shorthand) return undefined;
  const isValue = text.text.startsWith(`${to}: `, offset - to.length - 2);
  const [start, key] = isValue ? [offset - to.length - 2, to] : [offset, stem];
  const value = VALUE.exec(text.text.slice(start + key.length, start + key.length + to.length + stem.length + 200));
  const { tree } = text.parsed!;
  const node = text.nodeAt(start);
  const isPair = shorthand.pair.test(tree.type(tree.parent(node))) && tree.start(node) === start;
  if (!value || !isPair || value[2] !== (isValue ? stem : to) || spellsPairsOut(text)) return undefined;
  return { start, end: start + key.length + value[0].length, text: value[1] + to + (shorthand.tail ?? "") };
}

/** What is written at a site. */
export function spliceAt(text: Spellings, { offset, side }: RenameSite, to: string): Splice {
  const { stem } = text;
  const end = offset + stem.length;
  if (side === "both" || !isShorthand(text, offset)) {
    return text.parsed && collapsed(text, offset, to) || { start: offset, end, text: to };
  }
  if (side !== "key") {
    return { start: offset, end: end + (text.naming.shorthand?.tail?.length ?? 0), text: `${stem}: ${to}` };
  }
  const how = /(?:\b(?:ref|mut) )*$/.exec(text.text.slice(Math.max(0, offset - 9), offset))![0];
  return { start: offset - how.length, end, text: `${to}: ${how}${stem}` };
}
