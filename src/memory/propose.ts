// Adds decision files. Nothing here can make one binding: a proposal is a candidate, or waits for its pull request.

import { fnv1a64 } from "../base/hash.ts";
import { inside, join } from "../base/path.ts";
import { Refusal } from "../base/refusal.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { readCatalog } from "./catalog.ts";
import { formatDecision } from "./decision_file.ts";
import { type Decision, describeProblem, type Draft, type Shelf, SHELVES, type Store } from "./decision.ts";
import { exclusively, kindAt, rewrite } from "./files.ts";
import { repositoryOf } from "./past.ts";
import { pathPart } from "./scope.ts";
import { findStores, storeFor } from "./stores.ts";
import { likenessTo } from "./words.ts";

/** Patterns that share this much of their words are near duplicates. */
const NEAR_DUPLICATE = 0.75;
const MOST_KEYWORDS = 10;
const SLUG_LENGTH = 48;
/** Names that Metatron skips or that Windows cannot hold. */
const RESERVED = /^(?:index|log|readme|con|prn|aux|nul|com\d|lpt\d)$/;

export interface ProposeOptions {
  /** Under the `pr` gate, write among the decisions. Only a person at the command line may ask for this. */
  followGate?: boolean;
  /** Write nothing for a near duplicate. An exact one is never written. */
  yieldToNear?: boolean;
}

/** What became of a draft. */
export interface Proposal {
  /** The new decision, or the one that already says the same. */
  decision: Decision;
  created: boolean;
  /** An older decision that the new one nearly restates. */
  near?: Decision;
}

/** Every store, for a verb that will write. Refuses while a setting cannot be followed. */
export async function writableStores(workspace: Workspace): Promise<Store[]> {
  const { stores, problems } = await findStores(workspace);
  if (problems.length > 0) throw new Refusal("failed", describeProblem(problems[0]));
  return stores;
}

/** A shelf that can be written to. A link could make a candidate land among the decisions. */
export function shelfPath(workspace: Workspace, store: Store, shelf: Shelf): string {
  const path = join(store.folder, shelf);
  if ((kindAt(workspace, path) ?? "folder") === "folder") return path;
  throw new Refusal("denied", `${path} is a link or a file; it must be a plain folder`);
}

/** A name of letters, digits and dashes alone, so that no pattern can choose where its file goes. */
function freeSlug(pattern: string, taken: ReadonlySet<string>): string {
  const words = pattern.normalize("NFKD").toLowerCase().replace(/[\u0300-\u036f'’]/g, "").match(/[a-z0-9]+/g) ?? [];
  let slug = "";
  for (const word of words.filter((one) => !/^(?:an?|the)$/.test(one)).slice(0, 7)) {
    if (slug.length + word.length >= SLUG_LENGTH) break;
    slug += slug ? `-${word}` : word;
  }
  if (slug === "" || RESERVED.test(slug)) slug = `${slug || "rule"}-${fnv1a64(pattern).slice(0, 6)}`;
  let free = slug;
  for (let n = 2; taken.has(`${free}.md`); n++) free = `${slug}-${n}`;
  return free;
}

/** The first text of `context.md`, which tells a reader without ripwire what the folders are for. */
function entryPoint(store: Store): string {
  const shelf = (name: Shelf) => join(inside(store.base, store.folder) ?? "", name);
  return `# Repository Context

## Intent
<!-- What this repository is for, in a few sentences. -->

## Constraints
- Each file in \`${
    shelf("decisions")
  }/\` is a rule that binds once a person has reviewed it. Read those for the code that you will change.
- Files in \`${shelf("candidate")}/\` are proposals and bind nobody. Only a person promotes or rejects one.

## Evolved Context
<!-- Facts that will age, one a line as [YYYY-MM-DD] text. Add to the end. -->
`;
}

function closest(known: readonly Decision[], pattern: string): Decision | undefined {
  const likeness = likenessTo(pattern);
  const scored = known.map((decision) => ({ decision, score: likeness(decision.content.pattern) }));
  return scored.filter(({ score }) => score >= NEAR_DUPLICATE).sort((a, b) => b.score - a.score)[0]?.decision;
}

async function proposeOne(
  workspace: Workspace,
  store: Store,
  draft: Draft,
  options: ProposeOptions,
): Promise<Proposal> {
  const pattern = draft.pattern.trim().replace(/\r\n?/g, "\n");
  const scope = inside(store.base, draft.scope) ?? draft.scope;
  const known = (await readCatalog(workspace, [store])).decisions;
  const same = known.find(({ content }) => content.pattern === pattern && content.scope === scope);
  const near = same ?? closest(known, pattern);
  if (near && (same || options.yieldToNear)) return { decision: near, created: false };

  // Without git there is no pull request to wait for, so a file among the decisions would bind at once.
  const gated = options.followGate && store.gate === "pr" && await repositoryOf(workspace, store.base) !== undefined;
  const shelf = gated ? "decisions" : "candidate";
  const taken = SHELVES.map((one) => join(store.folder, one)).filter((folder) => kindAt(workspace, folder) === "folder")
    .flatMap((folder) => workspace.host.reader.list(workspace.locate(folder)) ?? []);
  const slug = freeSlug(draft.name ?? pattern, new Set(taken.map(({ name }) => name.toLowerCase())));
  const path = `${shelfPath(workspace, store, shelf)}/${slug}.md`;
  const refs = draft.refs?.map((ref) => inside(store.base, ref) || ref);
  const keywords = [...new Set(draft.keywords?.map((word) => word.trim()))].filter(Boolean).slice(0, MOST_KEYWORDS);
  rewrite(workspace, path, () => formatDecision({ ...draft, scope, refs, keywords }));
  const entry = join(store.base, "context.md");
  if (kindAt(workspace, entry) === undefined) rewrite(workspace, entry, () => entryPoint(store));

  const decision = (await readCatalog(workspace, [store], [shelf])).decisions.find((one) => one.path === path);
  if (!decision) throw new Refusal("failed", `${path} was written but cannot be read back; --decisions-check says why`);
  return { decision, created: true, near };
}

/** `propose` for a caller that already holds the lock. */
export async function proposeUnderLock(
  workspace: Workspace,
  drafts: readonly Draft[],
  options: ProposeOptions = {},
): Promise<Proposal[]> {
  if (drafts.some(({ pattern }) => pattern.trim() === "")) throw new Refusal("argument", "the pattern cannot be empty");
  const stores = await writableStores(workspace);
  const proposals: Proposal[] = [];
  for (const draft of drafts) {
    proposals.push(await proposeOne(workspace, storeFor(stores, pathPart(draft.scope)) ?? stores[0], draft, options));
  }
  return proposals;
}

/** Takes the lock, and writes each draft into the closest store above its scope, which is relative to the root. */
export async function propose(
  workspace: Workspace,
  drafts: readonly Draft[],
  options?: ProposeOptions,
): Promise<Proposal[]> {
  // Other writers should not have to wait while the tree is indexed.
  await (workspace.opened?.workspace ?? workspace).index();
  return await exclusively(workspace, () => proposeUnderLock(workspace, drafts, options));
}
