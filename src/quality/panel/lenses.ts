// Six independent views of each function. None is weighted: what several of them point at is worth a look.

import { Flag, isCallable, isType } from "../../base/model.ts";
import type { History } from "../../history/history.ts";
import { versionIn } from "../../impact/symbol_changes.ts";
import { lexiconOf } from "../../languages/profiles.ts";
import type { Edge, Index, IndexedFile, Sym } from "../../store/index.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { BARS, measure } from "../measure.ts";
import { isFunction, isProduct } from "../scope.ts";
import { idiomsIn } from "./idioms.ts";
import { nameFaults } from "./names.ts";
import { bodyPieces } from "./tokens.ts";

/** The lenses, in the order in which they are shown. */
export const LENSES = ["structural", "lexical", "confusion", "historical", "colocation", "state"] as const;
export type Lens = typeof LENSES[number];

/** A function, and the evidence of each lens that fired on it. */
export interface Assessment {
  readonly symbol: Sym;
  readonly ccx: number;
  readonly evidence: Partial<Record<Lens, string>>;
}

/** A file is hot in the first tenth by churn, with at least this many commits. */
const LEAST_CHURN = 3;
const FAR = { definitions: 8, files: 4 } as const;
const NAMES_SHOWN = 4;
/** What follows a variable's name where its content is changed. */
const MUTATION =
  /^[\w$]+(?:(?:\.|->)\w+|\[[^\]\n]*\])*(?:\s*(?:[-+*/|&^]?=(?![=>])|\+\+|--)|\.(?:push|append|add|set|insert|update|pop|clear|delete|remove|put|extend|setdefault|store)\()/i;

function hotFiles(files: readonly IndexedFile[], histories: readonly History[]): Map<IndexedFile, number> {
  const churn = files.map(({ path }) => histories.reduce((sum, history) => sum + history.churn(path), 0));
  const bar = Math.max(LEAST_CHURN, churn.toSorted((a, b) => b - a)[Math.ceil(churn.length / 10) - 1]);
  return new Map(files.flatMap((file, i) => churn[i] >= bar ? [[file, churn[i]]] : []));
}

function colocationEvidence(index: Index, { file }: Sym, edges: readonly Edge[]): string | undefined {
  const far = [...new Set(edges.map(({ to }) => to))].map((to) => index.symbol(to))
    .filter((target) => target.file.number !== file.number && (isCallable(target.kind) || isType(target.kind)));
  const files = new Set(far.map((target) => target.file.number)).size;
  const lines = far.reduce((sum, { line, endLine }) => sum + endLine - line + 1, 0);
  return far.length >= FAR.definitions && files >= FAR.files
    ? `${far.length} definitions of ${lines} lines in ${files} other files`
    : undefined;
}

/** The variables outside any function that some edges touch, each with whether it is changed there. */
function sharedVariables(index: Index, edges: readonly Edge[], text: string): Map<number, boolean> {
  const touched = new Map<number, boolean>();
  for (const { to, role, offset } of edges) {
    const { kind, flags } = index.symbol(to);
    if (flags & Flag.Local || !(kind === "var" || (kind === "field" && flags & Flag.Static))) continue;
    touched.set(to, touched.get(to) || role === "write" || MUTATION.test(text.slice(offset, offset + 160)));
  }
  return touched;
}

/** Reads every function of the project's own code. */
export function readFunctions(workspace: Workspace, index: Index, histories: readonly History[]): Assessment[] {
  const files = index.files().filter(isProduct);
  const hot = hotFiles(files, histories);
  const assessments = files.flatMap((file) => {
    const version = versionIn(workspace, index, file);
    const lexicon = lexiconOf(file.language)!;
    const measures = measure(version, lexicon);
    const pieces = bodyPieces(version, lexicon);
    const { lines } = workspace.source(file);
    return version.definitions.filter((one) => isFunction(one) && !(one.flags & Flag.Test)).map((definition) => {
      const at = definition.index;
      const symbol = index.symbol(file.firstSymbol + at);
      const edges = index.edgesFrom(symbol.number).filter(({ evidence }) => evidence !== "name");
      const over = (Object.keys(BARS) as (keyof typeof BARS)[]).filter((key) => measures[at][key] > BARS[key]);
      const idioms = idiomsIn(pieces[at], version.text, lexicon);
      const evidence: Assessment["evidence"] = {
        structural: over.map((key) => `${key} ${measures[at][key]}`).join(", "),
        lexical: nameFaults(definition, pieces[at]).join(", "),
        confusion: Array.from(idioms, ([idiom, offset]) => `${idiom} at ${lines.lineAt(offset)}`).join(", "),
        historical: hot.has(file) ? `${hot.get(file)} commits to the file in 12 months` : undefined,
        colocation: colocationEvidence(index, symbol, edges),
      };
      return { symbol, ccx: definition.ccx, evidence, touched: sharedVariables(index, edges, version.text) };
    });
  });
  const mutable = new Set(assessments.flatMap(({ touched }) => [...touched.keys()].filter((one) => touched.get(one))));
  for (const { evidence, touched } of assessments) {
    const list = (verb: string, writes: boolean) => {
      const names = [...touched.keys()].filter((one) => mutable.has(one) && touched.get(one) === writes)
        .map((one) => index.symbol(one).name);
      const more = names.length > NAMES_SHOWN ? ` and ${names.length - NAMES_SHOWN} more` : "";
      return names.length > 0 ? `${verb} ${names.slice(0, NAMES_SHOWN).join(" ")}${more}` : [];
    };
    evidence.state = [list("writes", true), list("reads", false)].flat().join(", ");
  }
  return assessments;
}
