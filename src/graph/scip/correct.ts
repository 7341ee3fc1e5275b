// One file's edges, corrected by what a SCIP index says about its references.

import { Flag, isType, type Role } from "../../base/model.ts";
import type { Edge, Index, IndexedFile } from "../../store/index.ts";
import { symbolAt } from "../walk.ts";
import type { Verdict } from "./align.ts";
import { ScipRole } from "./decode.ts";

/** Whether an argument list follows a name, perhaps behind type arguments. */
export function isCalled(text: string, end: number): boolean {
  let rest = text.slice(end, end + 200).split("\n", 1)[0].replace(/^(?:!|\?\.|::)/, "");
  while (/^<.*>/.test(rest) && /<[^<>]*>/.test(rest)) rest = rest.replace(/<[^<>]*>/, "");
  return rest.startsWith("(");
}

/** SCIP does not tell a call from a mention, so the text must. */
function roleOf(index: Index, text: string, { roles, end, targets }: Verdict): Role {
  if (roles & ScipRole.Import) return "import";
  if (roles & ScipRole.Write || /^ ?=[^=>]/.test(text.slice(end, end + 3))) return "write";
  return isCalled(text, end) ? "call" : isType(index.symbol(targets[0]).kind) ? "type" : "read";
}

/** The targets of a reference. A constructor's type is called along with it. */
export function withTypes(index: Index, targets: readonly number[]): Set<number> {
  return new Set(targets.flatMap((target) => {
    const { flags, parent } = index.symbol(target);
    return flags & Flag.Constructor && isType(index.symbol(parent).kind) ? [parent, target] : target;
  }));
}

function correctSite(
  index: Index,
  file: IndexedFile,
  text: string,
  offset: number,
  ours: Edge[],
  verdict: Verdict,
): Edge[] {
  // The index may not cover the target's file, so where it names none of our symbols, it overrules only our name-only
  // edges.
  if (verdict.targets.length === 0) return ours.filter(({ evidence }) => evidence !== "name");
  const targets = withTypes(index, verdict.targets);
  const site = ours[0] ??
    {
      from: symbolAt(index, file, offset).number,
      role: roleOf(index, text, verdict),
      line: verdict.line,
      offset,
      exact: false,
    };
  const precise = Array.from(targets, (to): Edge => ({ ...site, to, evidence: "scip", split: verdict.targets.length }));
  // We also follow a call on, from a type to its constructor or from a variable to its function.
  const names = new Set(Array.from(targets, (to) => index.symbol(to).name));
  const agreed = ours.some(({ to }) => targets.has(to));
  const indirect = site.role === "call" &&
    verdict.targets.every((to) => ["var", "field"].includes(index.symbol(to).kind));
  const onward = ours.filter(({ to, evidence }) =>
    evidence !== "name" && !targets.has(to) && (indirect || (agreed && !names.has(index.symbol(to).name)))
  );
  return [...precise, ...onward];
}

/** All the edges out of a file, in order of source, offset and target. */
export function correctEdges(index: Index, file: IndexedFile, text: string, verdicts: Map<number, Verdict>): Edge[] {
  const all = index.symbolsIn(file.number).flatMap(({ number }) => index.edgesFrom(number));
  const judged = ({ role, offset }: Edge) => role !== "overrides" && role !== "declares" && verdicts.has(offset);
  const ours = Map.groupBy(all.filter(judged), ({ offset }) => offset);
  return [
    ...all.filter((edge) => !judged(edge)),
    ...verdicts.entries().flatMap(([offset, verdict]) =>
      correctSite(index, file, text, offset, ours.get(offset) ?? [], verdict)
    ),
  ].sort((a, b) => a.from - b.from || a.offset - b.offset || a.to - b.to);
}
