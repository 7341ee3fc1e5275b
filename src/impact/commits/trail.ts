// The commits that changed one definition. The log is walked from the newest commit with every name and place that the
// definition is known to have had; where it first appears, the commit's other files are searched for where it came from.

import { type Definition, isCallable } from "../../base/model.ts";
import { decode } from "../../base/text.ts";
import { occurrences } from "../../history/lines.ts";
import { changesBetween, type Logged, readLog } from "../../history/log.ts";
import { likeness, lineHashes, type MovedChange } from "../../history/renames.ts";
import type { Repository } from "../../history/repository.ts";
import { compareVersions, plainText, type Version } from "../symbol_changes.ts";

/** A name and place that the definition has had. */
interface Alias {
  readonly path: string;
  readonly scope: string;
  readonly name: string;
  readonly localId: string;
  /** Its text at the oldest point seen so far; undefined from before it existed. */
  text: string | undefined;
}

export interface Step {
  readonly commit: Logged;
  readonly how: "added" | "changed" | "moved" | "renamed" | "removed";
  readonly path: string;
  /** The id that it had before a move or a rename. */
  readonly from?: string;
  readonly before: string;
  readonly after: string;
}

const COMMITS_A_READ = 100;
const ALIKE = 0.5;

function textOf({ text }: Version, { leadStart, span }: Definition): string {
  return text.slice(text.lastIndexOf("\n", leadStart) + 1, span.end).replaceAll("\r\n", "\n");
}

function aliasOf(path: string, version: Version, definition: Definition): Alias {
  const { scope, name, localId } = definition;
  return { path, scope, name, localId, text: textOf(version, definition) };
}

function find(version: Version | undefined, alias: Alias, like = alias.text): Definition | undefined {
  const named =
    version?.definitions.filter(({ parent, scope, name }) =>
      parent >= 0 && name === alias.name && scope === alias.scope
    ) ?? [];
  if (!version || named.length < 2) return named[0];
  const wanted = lineHashes(like ?? "");
  const score = (one: Definition) =>
    likeness(lineHashes(textOf(version, one)), wanted) + (one.localId === alias.localId ? 0.01 : 0);
  return named.reduce((best, one) => score(one) > score(best) ? one : best);
}

/** Whether a change can be seen to leave the definition alone without parsing either side. */
function plainlyUntouched({ name, text }: Alias, before: string, after: string): boolean {
  if (text === undefined) return occurrences(before, name).length === occurrences(after, name).length;
  // The lines around it must agree too, or it may have lost a decorator or its last statement.
  const [a, b] = [before, after].map((side) => {
    const at = side.indexOf(text);
    if (at < 0) return undefined;
    const above = side.slice(side.lastIndexOf("\n", at - 2) + 1, at);
    return above + /^\s*.*/.exec(side.slice(at + text.length, at + text.length + 400))?.[0];
  });
  return a !== undefined && a === b;
}

class Tracer {
  readonly steps: Step[] = [];
  readonly aliases: Alias[];
  readonly #repository: Repository;
  readonly #texts = new Map<string | undefined, string>();
  readonly #absent = new Set<string | undefined>();
  #parsed: { key: string; version: Version }[] = [];

  constructor(repository: Repository, first: Alias) {
    this.#repository = repository;
    this.aliases = [first];
  }

  /** Reads both sides of these changes, in place of those read before unless `more`. */
  async load(changes: readonly MovedChange[], more = false): Promise<void> {
    const { encoding } = this.#repository.workspace.options;
    if (!more) this.#texts.clear();
    const oids = [...new Set(changes.flatMap(({ before, after }) => [before, after]))].filter((oid) =>
      !this.#texts.has(oid)
    );
    (await this.#repository.blobs(oids)).forEach((bytes, i) => {
      if (oids[i] && !bytes) this.#absent.add(oids[i]);
      this.#texts.set(oids[i], (bytes && decode(bytes, encoding)?.text.replaceAll("\r\n", "\n")) ?? "");
    });
  }

  /** Whether the clone lacks a side of a change that was loaded. */
  lacks({ before, after }: MovedChange): boolean {
    return this.#absent.has(before) || this.#absent.has(after);
  }

  #text(oid: string | undefined): string {
    return this.#texts.get(oid) ?? "";
  }

  async #version(path: string, oid: string | undefined): Promise<Version | undefined> {
    if (oid === undefined) return undefined;
    const key = `${oid} ${path}`;
    const text = this.#text(oid);
    const version = this.#parsed.find((one) => one.key === key)?.version ??
      { text, definitions: await this.#repository.workspace.definitionsOf(path, text) };
    this.#parsed = [{ key, version }, ...this.#parsed.slice(0, 7)];
    return version;
  }

  /** The definition, deleted by the same commit, that a new one was made from. */
  async #origin(added: Alias, kind: Definition["kind"], changes: readonly MovedChange[]): Promise<Alias | undefined> {
    const olds = changes.filter(({ before }) => before !== undefined);
    await this.load(olds, true);
    const wanted = lineHashes(added.text ?? "");
    let best: { alias: Alias; score: number } | undefined;
    for (const { path, from = path, before, after } of olds) {
      const lines = new Set(lineHashes(this.#text(before)));
      const shared = wanted.filter((line) => lines.has(line)).length;
      const lost =
        occurrences(this.#text(before), added.name).length > occurrences(this.#text(after), added.name).length;
      if (path !== added.path && !lost && shared < wanted.length * ALIKE) continue;
      const was = await this.#version(from, before) as Version;
      for (const { status, before: old } of compareVersions(path, was, await this.#version(path, after))) {
        if (status !== "deleted" || !old || old.parent < 0 || isCallable(old.kind) !== isCallable(kind)) continue;
        const alias = aliasOf(from, was, old);
        const renamed = lineHashes(alias.text?.replaceAll(old.name, () => added.name) ?? "");
        const score = likeness(renamed, wanted) +
          (old.name !== added.name ? 0 : old.scope === added.scope ? 0.5 : 0.35);
        if (score >= ALIKE && score > (best?.score ?? 0)) best = { alias, score };
      }
    }
    return best?.alias;
  }

  #adopt(alias: Alias): void {
    const known = this.aliases.find(({ path, scope, name }) =>
      path === alias.path && scope === alias.scope && name === alias.name
    );
    if (known) known.text = alias.text;
    else this.aliases.push(alias);
  }

  async #inspect(commit: Logged, alias: Alias, changes: readonly MovedChange[]): Promise<Step | undefined> {
    const change = changes.find(({ path }) => path === alias.path);
    if (!change) return undefined;
    const { path, from } = change;
    if (from === undefined && plainlyUntouched(alias, this.#text(change.before), this.#text(change.after))) return;
    const [was, now] = [await this.#version(from ?? path, change.before), await this.#version(path, change.after)];
    const current = find(now, alias);
    const after = now && current ? textOf(now, current) : "";
    const old = find(was, alias, after || undefined);
    if (!old && !current) {
      if (from !== undefined) this.#adopt({ ...alias, path: from, text: undefined });
      alias.text = undefined;
      return undefined;
    }
    const source = was && old
      ? aliasOf(from ?? path, was, old)
      : await this.#origin({ ...alias, text: after }, (current as Definition).kind, changes);
    alias.text = undefined;
    if (!source) return { commit, how: "added", path, before: "", after };
    this.#adopt(source);
    const step = { commit, path, before: source.text ?? "", after };
    if (!current) return { ...step, how: "removed" };
    if (old && from === undefined) {
      return plainText(step.before) === plainText(after) ? undefined : { ...step, how: "changed" };
    }
    return {
      ...step,
      how: source.name === alias.name ? "moved" : "renamed",
      from: `${source.path}::${source.localId}`,
    };
  }

  async visit(commit: Logged, changes: readonly MovedChange[]): Promise<void> {
    // Aliases under which it currently exists are tried first. A commit yields at most one step.
    for (const alias of this.aliases.toSorted((a, b) => Number(a.text === undefined) - Number(b.text === undefined))) {
      const step = await this.#inspect(commit, alias, changes);
      if (step) return void this.steps.push(step);
    }
  }
}

/** The steps of the definition that the file at `path` holds in `version`, newest first. */
export async function trailOf(
  repository: Repository,
  tip: string,
  start: { path: string; version: Version; definition: Definition; committed: boolean },
): Promise<{ steps: Step[]; cut: boolean }> {
  const { commits, cut } = await readLog(repository, tip);
  const first = aliasOf(start.path, start.version, start.definition);
  const tracer = new Tracer(repository, start.committed ? first : { ...first, text: undefined });
  for (let next = 0; next < commits.length;) {
    const paths = new Set(tracer.aliases.map(({ path }) => path));
    const batch: number[] = [];
    for (; next < commits.length && batch.length < COMMITS_A_READ; next++) {
      if (commits[next].paths.some((entry) => paths.has(typeof entry === "string" ? entry : entry[0]))) {
        batch.push(next);
      }
    }
    const pairs = batch.map((i) => ({ base: commits[i].parents[0], commit: commits[i].sha }));
    const diffs = await changesBetween(repository, pairs);
    await tracer.load(diffs.flatMap(({ changes }) => changes.filter(({ path }) => paths.has(path))));
    for (const [i, at] of batch.entries()) {
      if (diffs[i].changes.some((change) => paths.has(change.path) && tracer.lacks(change))) {
        repository.discloseLack("older changes are not shown");
        return { steps: tracer.steps, cut: true };
      }
      await tracer.visit(commits[at], diffs[i].changes);
      if (tracer.aliases.every(({ path }) => paths.has(path))) continue;
      next = at + 1;
      break;
    }
  }
  return { steps: tracer.steps, cut: cut || repository.lacked > 0 };
}
