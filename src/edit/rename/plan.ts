// Plans a rename: find the name by text, confirm each place by its edges, and resolve the result before it is written.

import { offsetsOfName } from "../../base/identifiers.ts";
import { isType } from "../../base/model.ts";
import { basename, dirname, extname, join } from "../../base/path.ts";
import { qualified } from "../../graph/symbols.ts";
import { candidateFiles } from "../../graph/unresolved/text_sites.ts";
import { namingOf } from "../../languages/naming.ts";
import { languageById } from "../../languages/registry.ts";
import { Unseen } from "../../quality/dead/unseen.ts";
import { FileFlag, type Index, type Sym } from "../../store/index.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { bytesAfter, type ChangeSet, checkChanges, type FileChange } from "../change_set.ts";
import { familyOf, isMember, namedLike } from "./family.ts";
import { checkFamily, checkFile, checkOutcome, checkRequest, checkSuperCalls, refuse } from "./guards.ts";
import { findKeys } from "./keys.ts";
import { type Leftover, mentionsIn, possibleUses } from "./leftovers.ts";
import { followInMemory } from "./memory.ts";
import { isShorthand, type RenameSite, sitesIn, spliceAt } from "./sites.ts";
import { Spellings, stemOf } from "./text.ts";
import { compareEdges, type Difference, type Moved } from "./verify.ts";

/** A rename that has passed every check. Offsets are those of the old text. */
export interface RenamePlan {
  readonly to: string;
  readonly family: readonly Sym[];
  readonly changes: ChangeSet;
  /** How many places in code are rewritten. */
  readonly sites: number;
  readonly leftovers: readonly Leftover[];
  readonly mentions: readonly { path: string; offset: number }[];
  readonly unsearched: number;
  /** The canonical decisions that name it. */
  readonly review: readonly string[];
}

type Texts = ReadonlyMap<number, Spellings>;
type Sites = ReadonlyMap<Spellings, readonly RenameSite[]>;

async function textsWith(unseen: Unseen, stem: string): Promise<Texts> {
  const { workspace, index } = unseen;
  const texts = new Map<number, Spellings>();
  for (const file of candidateFiles(index, stem)) {
    const source = workspace.source(file);
    if (offsetsOfName(source.text, stem).length === 0) continue;
    const parsed = file.flags & (FileFlag.Doc | FileFlag.Data) ? undefined : await unseen.parse(file);
    const { separateCallables = false } = (await languageById(file.language)!.load()).language;
    texts.set(file.number, new Spellings(index, file, source, parsed, stem, separateCallables));
  }
  return texts;
}

/** The definitions whose name is also a use of `symbol`, or the reverse: an embedded field, or a key of a typed literal. */
function tiedTo(index: Index, texts: Texts, symbol: Sym): Sym[] {
  const home = texts.get(symbol.file.number);
  const own = home?.nameOf(symbol);
  const fills = (text: Spellings | undefined, offset = -1, { number }: Sym) =>
    text?.keys.get(offset)?.some((member) => member?.number === number);
  return namedLike(index, stemOf(symbol.name)).filter((other) => {
    const text = texts.get(other.file.number);
    const offset = text?.nameOf(other);
    if (isMember(index, other) && isMember(index, symbol) && (fills(text, offset, symbol) || fills(home, own, other))) {
      return true;
    }
    if (!text || offset === undefined || isShorthand(text, offset)) return false;
    if (other.file.number === symbol.file.number && offset === own) return true;
    return text.edgesAt(offset).some(({ to, role }) => to === symbol.number && (role === "type" || role === "extends"));
  });
}

function changesFor(sites: Sites, to: string): FileChange[] {
  return [...sites].filter(([, own]) => own.length > 0).map(([text, own]) => ({
    path: text.file.path,
    source: text.source,
    splices: own.map((site) => spliceAt(text, site, to)),
  }));
}

/** Where a file must move to, if it is named after a type of the family. */
function newPathOf(path: string, family: readonly Sym[], to: string): string | undefined {
  const isNamed = family.some(({ file, kind, name, scope }) =>
    file.path === path && isType(kind) && scope === "" && namingOf(file.language).typeFile === "same" &&
    basename(path) === name + extname(path)
  );
  return isNamed ? join(dirname(path), to + extname(path)) : undefined;
}

/**
 * Resolves the renamed text. A site that loses its edge by being rewritten, and keeps it otherwise, spells an alias that
 * happens to have the definition's name, so it is left alone.
 */
async function settle(workspace: Workspace, all: Sites, family: readonly Sym[], to: string) {
  const before = await workspace.preview(new Map());
  const namesakes = [stemOf(family[0].name), to].flatMap((name) => namedLike(before, name));
  const attempt = async (sites: Sites): Promise<{ sites: Sites; after: Index } & Difference> => {
    const changes = changesFor(sites, to);
    const after = await workspace.preview(new Map(changes.map((change) => [change.path, bytesAfter(change)])));
    return { sites, after, ...compareEdges(before, after, changes, family, namesakes) };
  };
  const isLost = ({ lost }: Difference, text: Spellings, site: RenameSite) =>
    !site.fixed &&
    lost.some(({ from, offset, to }) =>
      before.fileOf(from) === text.file.number && text.spellingAt(offset) === site.offset &&
      family.some(({ number }) => number === to)
    );
  const without = (drop: (text: Spellings, site: RenameSite) => boolean): Sites =>
    new Map([...all].map(([text, sites]) => [text, sites.filter((site) => !drop(text, site))]));
  const first = await attempt(all);
  if (![...all].some(([text, sites]) => sites.some((site) => isLost(first, text, site)))) return first;
  const second = await attempt(without((text, site) => isLost(first, text, site)));
  return attempt(without((text, site) => isLost(first, text, site) && !isLost(second, text, site)));
}

/** Refuses an edge that a rename would bend to another definition. One that it would break is left over. */
function judge(unseen: Unseen, { lost, gained }: Difference, family: readonly Sym[], to: string): Leftover[] {
  const { workspace, index } = unseen;
  const isOurs = (symbol: number) => family.some(({ number }) => number === symbol);
  const fileOf = ({ from }: Moved) => index.symbol(from).file;
  const place = (edge: Moved) => `${fileOf(edge).path}:${edge.line}`;
  const spells = (edge: Moved, length: number) =>
    offsetsOfName(workspace.source(fileOf(edge)).text.slice(edge.offset, edge.offset + length), to).length > 0;
  for (const edge of gained) {
    const target = qualified(index.symbol(edge.to));
    if (edge.role === "overrides") refuse(`the method at ${place(edge)} would come to override ${target}`);
    // A key or a union that gains a target loses none, as when an earlier rename is undone.
    const isShared = edge.split > 1 || edge.evidence === "framework";
    const isTaken = edge.spliced
      ? !isOurs(edge.to) && stemOf(index.symbol(edge.to).name) === to
      : isOurs(edge.to) && spells(edge, to.length + 2) && !isShared;
    if (isTaken) refuse(`${to} at ${place(edge)} would be captured by ${target}`);
  }
  return lost.map((edge) => {
    const { text } = workspace.source(fileOf(edge));
    const isHidden = edge.spliced ? offsetsOfName(text, to).length > 0 : spells(edge, to.length + 2);
    if (isHidden) refuse(`${to} at ${place(edge)} would be captured by another scope`);
    return { path: fileOf(edge).path, offset: edge.offset, why: edge.spliced ? "unverified" : "derived" };
  });
}

/** Works out a rename and checks it. Nothing is written. */
export async function planRename(
  workspace: Workspace,
  index: Index,
  symbol: Sym,
  newName: string,
): Promise<RenamePlan> {
  const to = checkRequest(index, symbol, newName);
  const from = stemOf(symbol.name);
  const rules = (await languageById(symbol.file.language)!.load()).language.rules ?? {};
  const unseen = new Unseen(workspace, index);
  const texts = await textsWith(unseen, from);
  if (isMember(index, symbol)) await findKeys(unseen, texts);
  const members = familyOf(index, rules, symbol, (one) => tiedTo(index, texts, one));
  const family = [...members.values()];
  checkFamily(index, rules, family, to);
  for (const text of texts.values()) checkSuperCalls(text, family);

  const found = new Map([...texts.values()].map((text) => [text, sitesIn(text, members)]));
  for (const [text, { sites }] of found) if (sites.length > 0) checkFile(text, sites, to, !isMember(index, symbol));
  const outcome = await settle(workspace, new Map([...found].map(([text, { sites }]) => [text, sites])), family, to);
  checkOutcome(outcome.after, family, to);
  const broken = judge(unseen, outcome, family, to);
  const unwired = family.find(({ number }) => index.isWired(number) && !outcome.after.isWired(number));
  if (unwired && broken.length === 0) refuse(`a framework calls ${qualified(unwired)} by its name`);

  const code = changesFor(outcome.sites, to).map((one) => ({ ...one, newPath: newPathOf(one.path, family, to) }));
  const paths = new Map(code.map(({ path, newPath }) => [path, newPath ?? path]));
  const memory = await followInMemory(workspace, { before: index, after: outcome.after, family, paths });
  await checkChanges(workspace, code, { renames: { from, to } });

  const done = new Set(
    [...found].flatMap(([{ file }, { sites }]) => sites.map(({ offset }) => `${offset} ${file.path}`)),
  );
  const isOpen = ({ path, offset }: { path: string; offset: number }) => !done.has(`${offset} ${path}`);
  const { leftovers: possible, prose, unsearched } = await possibleUses(unseen, family, texts);
  const doubts = [...found].flatMap(([{ file }, { doubts }]) => doubts.map((doubt) => ({ path: file.path, ...doubt })));
  const leftovers = [...doubts, ...broken, ...possible.filter((one) => isOpen(one) || one.why === "file")];
  const followed = new Set(memory.changes.map(({ path }) => path));
  return {
    to,
    family,
    changes: [...code, ...memory.changes],
    sites: code.reduce((sum, { splices }) => sum + splices.length, 0),
    leftovers,
    mentions: [...prose.map(({ path, offset }) => ({ path, offset })), ...[...texts.values()].flatMap(mentionsIn)]
      .filter((one) => isOpen(one) && !followed.has(one.path)),
    unsearched,
    review: memory.review,
  };
}
