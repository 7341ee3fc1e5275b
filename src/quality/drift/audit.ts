// Checks every claim of some documents.

import { remember } from "../../base/collections.ts";
import { dirname } from "../../base/path.ts";
import { type History, historyOf } from "../../history/history.ts";
import { openRepositories } from "../../history/repository.ts";
import { kindAt } from "../../memory/files.ts";
import { FileFlag, type Index, type IndexedFile } from "../../store/index.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { filesWith } from "../words.ts";
import { type Claim, claimsIn, isCodeShaped } from "./claims.ts";
import { type Former, formerDefinitions } from "./former.ts";
import { Overlooked } from "./overlooked.ts";
import { Places } from "./places.ts";
import { checkValue } from "./values.ts";
import type { Verdict } from "./verdict.ts";

/** From this many commits on, a history is taken to show what the repository has held. */
const THOROUGH = 50;
/** A document that began more commits than this after a name was last seen means something else by it. */
const SAME_ERA = 200;
/** A bare name that was deleted more commits ago than this may well refer to a dependency by now. */
const BARE_BACK = 150;

type SymbolClaim = Extract<Claim, { kind: "symbol" }>;

export interface Checked {
  readonly doc: IndexedFile;
  readonly claim: Claim;
  readonly verdict: Verdict;
}

/** The verdict on a name that no code holds. Docs also name other projects' code, which is no drift. */
function absent(index: Index, claim: SymbolClaim, former: Former[string] | undefined, presumed: boolean): Verdict {
  const { owner, name, hedged, ref } = claim;
  const ours = owner === undefined || index.named(owner).length > 0;
  if (former) {
    if (owner === undefined && !ref.endsWith(")") && former.back > BARE_BACK) return "unchecked";
    const same = ours || former.scopes.includes(owner) || former.where.includes(`${owner}.`);
    return same ? { why: "undefined", was: former.where } : "unchecked";
  }
  return presumed && ours && !hedged && isCodeShaped(name) && ref.endsWith(")") ? { why: "undefined" } : "unchecked";
}

/** A folder that was deleted whole, under a document that was kept up since, has likely become a project of its own. */
function movedOut(workspace: Workspace, history: History, where: string, doc: string): boolean {
  const path = where.slice(where.indexOf(":") + 1);
  const [deleted] = history.commitsOf(path);
  return history.commitsOf(doc)[0] <= deleted && kindAt(workspace, dirname(path)) === undefined;
}

/** In the order of the documents and their lines. */
export async function audit(workspace: Workspace, index: Index, docs: readonly IndexedFile[]): Promise<Checked[]> {
  const pasts = (await Promise.all(
    (await openRepositories(workspace)).map(async (repository) => ({
      repository,
      history: await historyOf(repository),
    })),
  )).flatMap(({ repository, history }) =>
    history ? { repository, history, overlooked: new Overlooked(repository, history) } : []
  );
  const long = pasts.some(({ history }) => history.commitCount >= THOROUGH);
  const places = new Places(workspace, index, pasts.map(({ history }) => history));
  const claims = docs.flatMap((doc) => claimsIn(workspace.source(doc).text).map((claim) => ({ doc, claim })));

  const written = new Map<string, boolean>();
  const isSource = ({ flags }: IndexedFile) => !(flags & FileFlag.Doc);
  const isDefined = (name: string) => index.named(name).some(({ file }) => isSource(file));
  const isWritten = (name: string) =>
    remember(written, name, () => isDefined(name) || !filesWith(workspace, index, name, isSource).next().done);
  const gone = new Set(
    claims.flatMap(({ claim }) => claim.kind === "symbol" && !isWritten(claim.name) ? claim.name : []),
  );
  const former = new Map<string, Former[string]>();
  for (const { repository, history } of pasts) {
    for (const entry of Object.entries(await formerDefinitions(repository, history, [...gone].sort()))) {
      former.set(...entry);
    }
  }

  // Evidence from one document is enough, since its translations say the same.
  const offered = new Set(claims.flatMap(({ claim }) => claim.kind === "path" && claim.offered ? claim.ref : []));
  const verdictOf = async (doc: IndexedFile, claim: Claim): Promise<Verdict> => {
    const ages = pasts.flatMap(({ history }) => history.commitsOf(doc.path).at(-1) ?? []);
    // History gives no evidence about the names in an uncommitted document.
    const thorough = long && ages.length > 0;
    const overlooked = thorough ? pasts.find(({ repository }) => repository.holds(doc.path))?.overlooked : undefined;
    if (claim.kind === "link") return places.link(doc.path, claim, thorough);
    if (claim.kind === "path") {
      const verdict = offered.has(claim.ref) ? "unchecked" : places.path(doc.path, claim, thorough);
      if (!overlooked || typeof verdict === "string" || verdict.why !== "missing-file" || claim.at) return verdict;
      return await overlooked.file(doc, claim.line, places.spellings(doc.path, claim.path)) ? verdict : "unchecked";
    }
    if (claim.kind !== "symbol") return checkValue(workspace, index, claim);
    if (!gone.has(claim.name)) return "holds";
    const known = former.get(claim.name);
    if (known && pasts.some(({ history }) => movedOut(workspace, history, known.where, doc.path))) return "unchecked";
    // Prose may capitalize the name of something that the code keeps in a lower-case variable.
    if (known && isWritten(claim.name[0].toLowerCase() + claim.name.slice(1)) && known.back > 0) return "unchecked";
    if (known && overlooked && !await overlooked.name(doc, claim.line, known.where)) return "unchecked";
    return absent(index, claim, known && known.back <= Math.max(0, ...ages) + SAME_ERA ? known : undefined, !thorough);
  };
  const checked: Checked[] = [];
  for (const { doc, claim } of claims) checked.push({ doc, claim, verdict: await verdictOf(doc, claim) });
  return checked;
}
