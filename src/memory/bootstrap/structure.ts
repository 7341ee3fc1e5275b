// Drafts from what nearly all the classes or files of a folder have in common.

import { append, remember } from "../../base/collections.ts";
import { EVIDENCE, ROLES } from "../../base/model.ts";
import { compareText } from "../../base/order.ts";
import { basename, dirname } from "../../base/path.ts";
import type { Index, Sym } from "../../store/index.ts";
import type { Draft } from "../decision.ts";
import { ASIDE, EXAMPLES, LEAST_CASES, MOST_DRAFTS, NO_REASON } from "./evidence.ts";

/** A convention must hold for this share of a folder's members. */
const LEAST_SHARE = 0.9;

interface Convention {
  folder: string;
  /** Classes extend, and files import. */
  verb: "extend" | "import";
  target: Sym;
  followers: Sym[];
  /** How many members could have followed. */
  of: number;
}

/** The targets that nearly all of a folder's members point at. */
function conventionsOf(
  members: readonly Sym[],
  targetsOf: ReadonlyMap<number, Set<number>>,
  verb: Convention["verb"],
  index: Index,
): Convention[] {
  const conventions: Convention[] = [];
  for (const [folder, group] of Map.groupBy(members, ({ file }) => dirname(file.path))) {
    const followers = new Map<number, Sym[]>();
    for (const member of group) {
      for (const target of targetsOf.get(member.number) ?? []) append(followers, target, member);
    }
    for (const [target, list] of followers) {
      const of = group.filter(({ number }) => number !== target).length;
      if (list.length < LEAST_CASES || list.length / of < LEAST_SHARE) continue;
      conventions.push({ folder, verb, target: index.symbol(target), followers: list, of });
    }
  }
  return conventions;
}

function draftOf({ folder, verb, target, followers, of }: Convention): Draft {
  const members = verb === "extend" ? "classes" : "files";
  const place = folder === "" ? "the top folder" : `\`${folder}\``;
  const what = target.kind === "module" ? `\`${target.file.path}\`` : `\`${target.name}\` from \`${target.file.path}\``;
  return {
    name: `${basename(folder)} ${members} ${verb} ${target.name}`,
    pattern: `In ${place}, ${members} ${verb} ${what}.`,
    rationale: `${followers.length} of the ${of} ${members} there do. ${NO_REASON}`,
    scope: folder,
    confidence: "low",
    refs: [...new Set([target, ...followers.slice(0, EXAMPLES)].map(({ file }) => file.path))],
  };
}

/** Folders whose classes share a base, or whose files all import one thing that most other files do not. */
export function fromStructure(index: Index): Draft[] {
  const bases = new Map<number, Set<number>>();
  const imports = new Map<number, Set<number>>();
  index.eachEdge((from, to, role, evidence, split) => {
    if (split > 1 || EVIDENCE[evidence] === "name") return;
    if (ROLES[role] === "extends") remember(bases, from, () => new Set()).add(to);
    if (ROLES[role] === "import") {
      remember(imports, index.file(index.fileOf(from)).firstSymbol, () => new Set()).add(to);
    }
  });
  const files = index.files().filter(({ flags, symbolCount }) => !(flags & ASIDE) && symbolCount > 1);
  const symbols = files.flatMap(({ number }) => index.symbolsIn(number));
  const importers = new Map<number, number>();
  for (const { firstSymbol } of files) {
    for (const target of imports.get(firstSymbol) ?? []) importers.set(target, (importers.get(target) ?? 0) + 1);
  }
  const conventions = [
    ...conventionsOf(symbols.filter(({ kind, scope }) => kind === "cls" && scope === ""), bases, "extend", index),
    ...conventionsOf(symbols.filter(({ kind }) => kind === "module"), imports, "import", index)
      .filter(({ target, followers }) => importers.get(target.number)! <= followers.length * 3),
  ].sort((a, b) =>
    compareText(a.verb, b.verb) || b.followers.length - a.followers.length || a.target.number - b.target.number
  );

  const byFolder = Map.groupBy(conventions, ({ folder }) => folder);
  return [...byFolder.values()].slice(0, MOST_DRAFTS).map(([best]) => draftOf(best));
}
