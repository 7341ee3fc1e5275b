// What ties a member to its type, for the search's steps from one to the other.

import { Flag, isType } from "../../base/model.ts";
import { holderName, isTestCode } from "../../graph/symbols.ts";
import { overridden } from "../../graph/walk.ts";
import type { Edge, Sym } from "../../store/index.ts";
import type { Corpus } from "../corpus.ts";
import { isProtocolMethod, namesBase } from "../statements.ts";

/** Whether a library may call a member on any object of its type. */
export function isCalledFromOutside(corpus: Corpus, { name, kind, flags, number }: Sym, owner: Sym): boolean {
  if (isType(kind)) return false;
  if (isTestCode(owner) && overridden(corpus.index, number).length > 0) return true;
  if (kind === "field" || flags & Flag.Override || isProtocolMethod(name)) return true;
  // It may override a method of a base that lies outside the repository.
  return !(flags & Flag.Private) && corpus.memo(hasForeignBase, owner, () => hasForeignBase(corpus, owner));
}

function hasForeignBase(corpus: Corpus, owner: Sym): boolean {
  const { index } = corpus;
  return supertypes(corpus, owner.number).values().some((type) => {
    if (supertypes(corpus, type).size > 1) return false;
    const { span, bodyStart } = index.definition(type);
    return namesBase(corpus.text(index.symbol(type).file.path).slice(span.start, bodyStart));
  });
}

/** A type and all that it extends. */
export function supertypes(corpus: Corpus, type: number): ReadonlySet<number> {
  return corpus.memo(supertypes, type, () => {
    const types = new Set([type]);
    for (const one of types) for (const base of corpus.memo(basesOf, one, () => basesOf(corpus, one))) types.add(base);
    return types;
  });
}

function basesOf({ index }: Corpus, type: number): number[] {
  return index.edgesFrom(type).filter(({ role }) => role === "extends").map(({ to }) => to);
}

/** The type of a member that is defined outside it, nearest first. */
export function ownerOf(corpus: Corpus, member: Sym): Sym | undefined {
  const distance = ({ file }: Sym) => Math.abs(file.number - member.file.number);
  const types = corpus.index.named(holderName(member)).filter(({ kind }) => isType(kind));
  return types.toSorted((a, b) => distance(a) - distance(b))[0];
}

/** Whether a type is named only to get at a member that has an edge of its own. */
export function onlyQualifies(
  corpus: Corpus,
  { from, role, offset = 0 }: Pick<Edge, "from" | "role"> & { offset?: number },
  { name }: Sym,
): boolean {
  const gap = (member: Edge) => member.offset - offset - name.length;
  return role === "read" &&
    corpus.index.edgesFrom(from).some((one) => one.evidence !== "framework" && gap(one) > 0 && gap(one) <= 2) &&
    /^[.:]/.test(corpus.text(corpus.index.symbol(from).file.path)[offset + name.length] ?? "");
}
