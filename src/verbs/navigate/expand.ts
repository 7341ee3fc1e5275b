// `--expand`: bodies with what a reader would look up next, so that one call takes the place of opening several files.

import type { Answer } from "../../base/answer.ts";
import { Flag, isType } from "../../base/model.ts";
import { doubtAbout } from "../../edit/doubt.ts";
import { importsOf } from "../../graph/imports.ts";
import { select } from "../../graph/select.ts";
import { calleesOf, type Step, within } from "../../graph/walk.ts";
import { type NoteRow, notesOn } from "../../memory/join.ts";
import { printedTokens } from "../../serialize/wire.ts";
import type { Index, Sym } from "../../store/index.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { placeOf } from "../place.ts";
import { clip, signatureOf } from "../signature.ts";
import { bodyOf, type BodyRow, type Range } from "./body.ts";
import { isAuxiliary, selectorsIn, strongest, uncertainty } from "./rows.ts";

const DEFAULT_BUDGET = 8000;
const MOST = { bodies: 16, siblings: 10, imports: 6, signatures: 12, lead: 1500 } as const;
/** A whole file replaces its bodies only for a saving that is worth a different shape of answer. */
const WORTHWHILE = 40;

/** A callee or a type, with its signature as text. `evidence` appears when it is only a guess from the name. */
export interface SignatureRow {
  name: string;
  path: string;
  line?: number;
  evidence?: "name";
  text: string;
}

/** Signatures; `total` appears when some were withheld. */
export interface Signatures {
  total?: number;
  rows: SignatureRow[];
}

/** A body with what a reader would look up next. */
export interface ExpandedRow extends BodyRow {
  /** Why the text may hold more or less than the definition. */
  doubtful?: string;
  siblings?: string[];
  imported_files?: string[];
  /** The doc comment and decorators above it. */
  lead?: { text: string };
  calls?: Signatures;
  types?: Signatures;
  notes?: NoteRow[];
}

/** Bodies, or the one file that holds them. */
export interface ExpandResult {
  mode: "bodies" | "whole-file";
  bodies?: { shown: number; total: number; capped: boolean; rows: ExpandedRow[] };
  source?: { path: string; symbol_names: string[]; text: string; notes?: NoteRow[] };
}

interface Selection {
  symbol: Sym;
  range?: Range;
}

function selectionsOf(index: Index, selector: string): Selection[] {
  const parts = /^(.+):(\d+)-(\d+)$/s.exec(selector);
  const range = parts ? { first: Number(parts[2]), last: Number(parts[3]) } : undefined;
  const symbols = select(index, parts?.[1] ?? selector).sort((a, b) => Number(isAuxiliary(a)) - Number(isAuxiliary(b)));
  return symbols.map((symbol) => ({ symbol, range }));
}

function firstFew(names: readonly string[], most: number): string[] {
  return names.length > most ? [...names.slice(0, most), `+${names.length - most}`] : [...names];
}

/** The names defined beside it, nearest first. */
function siblingsOf(index: Index, symbol: Sym): string[] {
  const distance = ({ number }: Sym) => Math.abs(number - symbol.number);
  const beside = index.symbolsIn(symbol.file.number)
    .filter(({ parent, name, kind }) => parent === symbol.parent && name !== symbol.name && kind !== "test")
    .sort((a, b) => distance(a) - distance(b));
  return firstFew([...new Set(beside.map(({ name }) => name))], MOST.siblings);
}

class Expander {
  readonly #workspace: Workspace;
  readonly #index: Index;
  /** Symbols whose body or signature the answer holds already. */
  readonly #shown: Set<number>;
  readonly #files = new Set<number>();

  constructor(workspace: Workspace, index: Index, wanted: readonly Selection[]) {
    this.#workspace = workspace;
    this.#index = index;
    this.#shown = new Set(wanted.flatMap(({ symbol, range }) => range ? [] : within(index, symbol.number)));
  }

  #signatures(steps: readonly Step[]): Signatures | undefined {
    const targets = [...Map.groupBy(steps, ({ to }) => to).values()].map(strongest)
      .filter((step) =>
        !this.#shown.has(step.to) && step.via === undefined && (uncertainty(step) === 0 || step.split === 1)
      )
      .sort((a, b) => uncertainty(a) - uncertainty(b));
    const rows = targets.slice(0, MOST.signatures).map(({ to, evidence }): SignatureRow => {
      const symbol = this.#index.symbol(to);
      this.#shown.add(to);
      const text = signatureOf(this.#workspace, this.#index, symbol, 160);
      return { name: symbol.name, ...placeOf(symbol), evidence: evidence === "name" ? evidence : undefined, text };
    });
    return rows.length > 0 ? { total: targets.length > rows.length ? targets.length : undefined, rows } : undefined;
  }

  /** A body's siblings, imports and signatures. Not given for a range, whose reader has seen them already. */
  context(symbol: Sym): Partial<ExpandedRow> {
    if (symbol.kind === "module" || symbol.kind === "sec") return {};
    const index = this.#index;
    const { span, leadStart, bodyStart } = index.definition(symbol.number);
    const inner = within(index, symbol.number);
    const used = new Set(inner.flatMap((number) => index.edgesFrom(number)).map(({ to }) => index.fileOf(to)));
    const imports = (this.#files.has(symbol.file.number) ? [] : importsOf(index, symbol.file))
      .sort((a, b) => Number(used.has(b.to)) - Number(used.has(a.to))).map(({ to }) => index.file(to).path);
    this.#files.add(symbol.file.number);
    const lead = this.#workspace.source(symbol.file).text.slice(leadStart, span.start).trim()
      .replace(/\r?\n[ \t]*/g, "\n");
    const inSignature = index.edgesFrom(symbol.number)
      .filter(({ offset, to }) => offset < bodyStart && isType(index.symbol(to).kind));
    const calls = inner.flatMap((number) => calleesOf(index, number));
    const built = new Set(
      calls.filter(({ to }) => index.symbol(to).flags & Flag.Constructor).map(({ offset }) => offset),
    );
    return {
      siblings: siblingsOf(index, symbol),
      imported_files: firstFew(imports, MOST.imports),
      lead: lead ? { text: clip(lead, MOST.lead) } : undefined,
      types: this.#signatures(inSignature),
      // A constructor says more than its class.
      calls: this.#signatures(calls.filter(({ to, offset }) => !built.has(offset) || !isType(index.symbol(to).kind))),
    };
  }
}

/** Bodies, with the signatures and notes that they need. */
export async function run(
  workspace: Workspace,
  args: { symbols: readonly string[]; max_tokens?: number },
): Promise<Answer<ExpandResult>> {
  const index = await workspace.index();
  const asked = selectorsIn(index, args.symbols).flatMap((selector) => selectionsOf(index, selector));
  const all = [...new Map(asked.map((one) => [`${one.symbol.number} ${JSON.stringify(one.range)}`, one])).values()];
  const wanted = all.slice(0, MOST.bodies);
  const notes = await notesOn(workspace, { symbols: wanted.map(({ symbol }) => symbol) });
  const takeNotes = (key: string) => {
    const rows = notes.get(key) ?? [];
    notes.delete(key);
    return rows;
  };

  const budget = args.max_tokens ?? DEFAULT_BUDGET;
  let left = budget - 40;
  const rows: ExpandedRow[] = [];
  for (const { symbol, range } of wanted) {
    if (rows.length > 0 && left < 60) break;
    const note = [...takeNotes(symbol.id), ...takeNotes(symbol.file.path)];
    const doubtful = await doubtAbout(workspace, index, symbol);
    rows.push({ ...bodyOf(workspace, index, symbol, left - printedTokens(note), range), doubtful, notes: note });
    left -= printedTokens(rows[rows.length - 1]);
  }
  // Bodies come first, and context takes what is left.
  const expander = new Expander(workspace, index, wanted);
  for (const [at, row] of rows.entries()) {
    const context = wanted[at].range || row.next ? {} : expander.context(wanted[at].symbol);
    if (printedTokens(context) > left) continue;
    left -= printedTokens(context);
    Object.assign(row, context);
  }
  const bodies = {
    shown: rows.length,
    total: all.length,
    capped: rows.length < all.length || rows.some(({ next }) => next),
    rows,
  };

  const { file } = wanted[0].symbol;
  if (
    !bodies.capped && !rows.some(({ doubtful }) => doubtful) &&
    wanted.every(({ symbol, range }) => symbol.file.number === file.number && !range)
  ) {
    const { lines } = workspace.source(file);
    const symbol_names = wanted.map(({ symbol }) => symbol.name);
    const source = {
      path: file.path,
      symbol_names,
      text: lines.text(1, lines.count),
      notes: rows.flatMap(({ notes: note }) => note ?? []),
    };
    if (file.bytes < budget * 8 && printedTokens(source) + WORTHWHILE < printedTokens(bodies)) {
      return { tag: "ctx", data: { mode: "whole-file", source } };
    }
  }
  return { tag: "ctx", data: { mode: "bodies", bodies } };
}
