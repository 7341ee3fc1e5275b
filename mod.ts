/**
 * Ripwire as a library: open a repository, query a verb, get a typed result. Run as a program, it is the command line.
 * The examples ask about Ripwire's own source.
 *
 * ```ts
 * import assert from "node:assert/strict";
 * import { open } from "@ripwire/cli";
 *
 * using repository = open("src/serialize", { cache: false });
 * const { data } = await repository.query("callers", { symbol: "toXml" });
 * const [{ name, path, evidence }] = data.callers;
 * assert.deepEqual({ name, path, evidence }, { name: "serialize", path: "mod.ts", evidence: "import" });
 * ```
 * @module
 */

// So that a program which was cached or compiled ahead has every grammar.
import "./grammars/packages.ts";
import type { Answer } from "./src/base/answer.ts";
import { system } from "./src/host/system.ts";
import {
  type ArgsOf,
  ask,
  type AskOptions,
  type DataOf,
  query,
  type ResultOf,
  type VerbName,
} from "./src/verbs/ask.ts";
import { openSession } from "./src/workspace/session.ts";
import type { RequestOptions, Workspace, WorkspaceOptions } from "./src/workspace/workspace.ts";

export { Refusal, type RefusalKind } from "./src/base/refusal.ts";
export { VERSION } from "./src/base/version.ts";
export { type Format, serialize } from "./src/serialize/mod.ts";
export type * from "./src/verbs/results.ts";
export type { Answer, ArgsOf, DataOf, RequestOptions, ResultOf, VerbName };

/** How to open a repository. */
export interface OpenOptions extends Omit<WorkspaceOptions, "roots">, AskOptions {}

/** Roots whose index stays warm, and is brought up to date before each answer. */
export interface Repository extends Disposable {
  /**
   * Runs a verb. The answer's `data` is the verb's declared result, such as {@link CallersResult}. Rejects with a
   * {@link Refusal} when the request cannot be answered.
   *
   * ```ts
   * import assert from "node:assert/strict";
   * import { type ImpactResult, open, Refusal } from "@ripwire/cli";
   *
   * using repository = open("src/serialize", { cache: false });
   * const impact: ImpactResult = (await repository.query("impact", { symbol: "elementOf" })).data;
   * assert.ok(impact.dependents.some(({ name, depth }) => name === "serialize" && depth > 1));
   *
   * const misspelled = repository.query("callers", { symbol: "toXnl" });
   * await assert.rejects(misspelled, (error) => error instanceof Refusal && error.kind === "not-found");
   * ```
   */
  query<Name extends VerbName>(
    verb: Name,
    args: ArgsOf<Name>,
    options?: RequestOptions,
  ): Promise<Answer<ResultOf<Name>>>;
  /**
   * Like {@link Repository.query}, but `data` has the short names of the XML, so that {@link serialize} prints what the
   * command line would.
   *
   * ```ts
   * import assert from "node:assert/strict";
   * import { open, serialize } from "@ripwire/cli";
   *
   * using repository = open("src/serialize", { cache: false });
   * const answer = await repository.ask("callers", { symbol: "toXml" });
   * assert.equal(answer.data.s[0].n, "serialize");
   * assert.match(serialize(answer), /<s t="fn" n="serialize" p="mod\.ts:\d+"/);
   * ```
   */
  ask<Name extends VerbName>(verb: Name, args: ArgsOf<Name>, options?: RequestOptions): Promise<Answer<DataOf<Name>>>;
  /** Releases the index and the parser threads. */
  close(): void;
}

/** Opens one folder, or several as one graph. Nothing is indexed until a verb needs it. */
export function open(roots: string | readonly string[], options: OpenOptions = {}): Repository {
  const { redact, ...workspace } = options;
  const session = openSession(system, { ...workspace, roots: typeof roots === "string" ? [roots] : roots });
  const close = () => session.close();
  async function answer<Data extends object>(
    run: (workspace: Workspace) => Promise<Answer<Data>>,
    request?: RequestOptions,
  ): Promise<Answer<Data>> {
    const { result, notices } = await session.request(run, request);
    return notices.length > 0 ? { ...result, notices: [...notices, ...result.notices ?? []] } : result;
  }
  return {
    query: (verb, args, request) => answer((workspace) => query(workspace, verb, args, { redact }), request),
    ask: (verb, args, request) => answer((workspace) => ask(workspace, verb, args, { redact }), request),
    close,
    [Symbol.dispose]: close,
  };
}

if (import.meta.main) import("./src/cli/main.ts").then(({ main }) => main());
