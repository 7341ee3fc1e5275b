// One tool call: the same `ask` as the command line, between the protocol's arguments and its result.

import type { Answer } from "../base/answer.ts";
import { nearest } from "../base/nearest.ts";
import { Refusal } from "../base/refusal.ts";
import { indexStamp } from "../edit/stamp.ts";
import { describeRefusal, serialize } from "../serialize/mod.ts";
import { printable } from "../serialize/printable.ts";
import { servedParams, validate, writes } from "../verbs/arguments.ts";
import { askByName, table } from "../verbs/ask.ts";
import type { Verb } from "../verbs/verb.ts";
import type { RequestOptions, Workspace } from "../workspace/workspace.ts";
import { type CallToolResult, ErrorCode } from "./sdk.ts";
import { ROOT_PARAMS, VERB_OF_TOOL } from "./tools.ts";
import type { Workspaces } from "./workspaces.ts";

/** What a server lets its clients do. */
export interface Policy {
  workspaces: Workspaces;
  /** No call may name a folder other than the start-up roots. */
  pinned: boolean;
  edits: boolean;
  redact: boolean;
  /** The map comes in path order, which keeps a client's prompt cache valid across edits. */
  stable: boolean;
}

/** The SDK answers with the `code`, `message` and `data` of what a handler throws. */
class ProtocolError extends Error {
  constructor(readonly code: ErrorCode, message: string, readonly data?: object) {
    super(message);
  }
}

function invalid(refusal: Refusal): ProtocolError {
  const data = refusal.retry.length > 0 ? { retry: refusal.retry } : undefined;
  return new ProtocolError(ErrorCode.InvalidParams, describeRefusal(refusal), data);
}

interface Call {
  name: string;
  verb: Verb;
  args: Record<string, unknown>;
  /** The folders that it names, if any. */
  paths: string[] | undefined;
}

function readCall(policy: Policy, tool: string, raw: Record<string, unknown>): Call {
  const name = VERB_OF_TOOL.get(tool);
  if (name === undefined) {
    throw new Refusal("argument", `there is no tool "${tool}"`, { retry: nearest(tool, VERB_OF_TOOL.keys(), 3) });
  }
  const verb = table[name];
  if (writes(verb) && !policy.edits) {
    throw new ProtocolError(ErrorCode.MethodNotFound, `${tool} writes files; the server lacks --allow-remote-edits`);
  }
  const { path, paths, ...args } = validate({ ...ROOT_PARAMS, ...servedParams(verb) }, raw);
  if (path && paths) throw new Refusal("argument", `give "path" or "paths", not both`);
  const named = (path ? [path] : paths) as string[] | undefined;
  if (!named && policy.workspaces.home.length === 0) {
    throw new Refusal("argument", `"path" needs a value, the repository's folder: the server was given no root`);
  }
  if (policy.stable && verb.flag === "" && "stable" in verb.params) args.stable ??= true;
  return { name, verb, args, paths: named };
}

function rootsOf({ workspaces, pinned }: Policy, { verb, paths }: Call): readonly string[] {
  if (!paths) return workspaces.home;
  if (!pinned) {
    const roots = workspaces.canonical(paths);
    if (writes(verb)) workspaces.checkWritable(roots);
    return roots;
  }
  try {
    if (paths.join() === "." || workspaces.isHome(workspaces.canonical(paths))) return workspaces.home;
  } catch (error) {
    // One answer for every other path, so that a client cannot learn which exist.
    if (!(error instanceof Refusal)) throw error;
  }
  throw new Refusal("denied", `this server is pinned to one workspace; leave out "path"`);
}

/** Over MCP, `regressions` is the list of them, where the command line has their number. */
function forTool(reply: Answer): Answer {
  if (reply.tag !== "quality-delta" || !("r" in reply.data && "regressions" in reply.data)) return reply;
  const { r, regressions, ...rest } = reply.data;
  return { ...reply, data: { ...rest, regression_count: regressions, regressions: r } };
}

async function answer(policy: Policy, call: Call, options: RequestOptions): Promise<CallToolResult> {
  const ask = async (workspace: Workspace) => {
    // The stamp comes first: once a verb has written, nothing may make the request start again.
    const stamp = indexStamp(await workspace.index());
    return { stamp, reply: await askByName(workspace, call.name, call.args, policy) };
  };
  const roots = rootsOf(policy, call);
  const { result, notices } = await policy.workspaces.use(roots, (session) => session.request(ask, options));
  const { stamp, reply } = result;
  const texts = [serialize(forTool(reply), call.verb.mcpJson ? "json" : undefined).trimEnd()];
  const remarks = [...new Set([...notices, ...reply.notices ?? []])];
  if (remarks.length > 0) texts.push(printable(remarks.join("\n")));
  return { content: texts.map((text) => ({ type: "text", text })), _index: stamp };
}

/** Calls a tool. Wrong arguments are a protocol error; a verb's refusal is a tool error that carries the retry. */
export async function callTool(
  policy: Policy,
  tool: string,
  raw: Record<string, unknown>,
  options: RequestOptions,
): Promise<CallToolResult> {
  let call: Call | undefined;
  try {
    call = readCall(policy, tool, raw);
    return await answer(policy, call, options);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (!call) throw invalid(error);
    const { kind, retry } = error;
    return { isError: true, content: [{ type: "text", text: describeRefusal(error) }], _meta: { kind, retry } };
  }
}
