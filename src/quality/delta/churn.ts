// Functions that keep being rewritten. The file's recent commits only say where to look: each is checked to have
// changed the function itself.

import { remember } from "../../base/collections.ts";
import { decode } from "../../base/text.ts";
import { historyOf } from "../../history/history.ts";
import { type Repository, short } from "../../history/repository.ts";
import { lexiconOf } from "../../languages/profiles.ts";
import { measure } from "../measure.ts";
import { isFunction } from "../scope.ts";
import type { Finding } from "./finding.ts";
import { isEdited, type Present } from "./pairs.ts";

const DAYS = 14;
const ENOUGH = 2;
/** The commits of one file that are looked at, newest first. */
const MOST_COMMITS = 30;

/** A commit to a file, with the file's text before it. */
interface Step {
  sha: string;
  before: string;
}

async function stepsOf(repository: Repository, paths: readonly string[]): Promise<Map<string, Step[]>> {
  const history = await historyOf(repository);
  const recent = paths.map((path) => ({
    path,
    commits: [...history?.commitsOf(path, DAYS).slice(0, MOST_COMMITS) ?? []],
  }))
    .filter(({ commits }) => commits.length >= ENOUGH);
  if (!history || recent.length === 0) return new Map();
  const messages = await history.messages();
  const commits = await repository.commits([...new Set(recent.flatMap(({ commits }) => commits.map(messages.sha)))]);
  const known = commits.filter(({ sha }) => !repository.shallow.includes(sha));
  const changes = await repository.changes(known.map(({ sha, parents }) => ({ base: parents[0], commit: sha })));
  const changesOf = new Map(
    known.map(({ sha }, i) => [sha, new Map(changes[i].map((change) => [repository.pathOf(change.path), change]))]),
  );
  const wanted = recent.flatMap(({ path, commits }) =>
    commits.map(messages.sha).flatMap((sha) => {
      const change = changesOf.get(sha)?.get(path);
      return change ? { path, sha, oid: change.before } : [];
    })
  );
  const blobs = await repository.blobs(wanted.map(({ oid }) => oid));
  const steps = wanted.map(({ path, sha }, i) => ({
    path,
    sha,
    before: decode(blobs[i] ?? Uint8Array.of(), repository.workspace.options.encoding)?.text ?? "",
  }));
  return Map.groupBy(steps, ({ path }) => path);
}

/** Edited functions that at least two commits changed in the 14 days up to HEAD. */
export async function rewrittenAgain(repository: Repository, present: readonly Present[]): Promise<Finding[]> {
  const edited = present.filter((one) => one.was && isFunction(one) && isEdited(one));
  if (edited.length === 0) return [];
  const pathOf = ({ was }: Present) => was!.past?.path ?? was!.path;
  const steps = await stepsOf(repository, [...new Set(edited.map(pathOf))]);
  const versions = new Map<Step, Promise<Map<string, { text: string; essence: number }>>>();
  const functionsBefore = async ({ before: text }: Step, { symbol: { file } }: Present) => {
    const definitions = await repository.workspace.definitionsOf(file.path, text);
    return new Map(
      measure({ text, definitions }, lexiconOf(file.language)!).map(({ localId, essence }, at) =>
        [localId, { essence, text: text.slice(definitions[at].span.start, definitions[at].span.end) }] as const
      ),
    );
  };
  const findings: Finding[] = [];
  for (const one of edited) {
    const commits: string[] = [];
    const { essence, past, localId } = one.was!;
    let state: { text?: string; essence: number } | undefined = { essence, text: past?.text };
    for (const step of steps.get(pathOf(one)) ?? []) {
      if (!state || commits.length === ENOUGH) break;
      // Parsing is needed only where the text is no longer there as it stands.
      if (state.text !== undefined && step.before.includes(state.text)) continue;
      const earlier = (await remember(versions, step, () => functionsBefore(step, one))).get(localId);
      if (earlier?.essence !== state.essence) commits.push(short(step.sha));
      state = earlier;
    }
    if (commits.length < ENOUGH) continue;
    findings.push({ kind: "short-horizon-churn", symbol: one.symbol, commits, minor: true, fresh: false });
  }
  return findings;
}
