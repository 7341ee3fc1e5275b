// One tool call: the same `ask` as the command line, between the protocol's arguments and its result.

import { type CallToolResult, ProtocolError, ProtocolErrorCode } from "@modelcontextprotocol/server";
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
import { receiptOf } from "./receipt.ts";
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
  /** Only the core tools are listed. */
  core?: boolean;
}

/** A call as the client sent it, under a revision of the protocol. */
export interface ToolRequest {
  name: string;
  arguments?: Record<string, unknown>;
  revision: string;
}

/** From this revision on, a bad argument is a tool's error, which the model gets to see. */
const ARGUMENT_ERRORS_AS_RESULTS = "2025-11-25";
/** An unknown argument of such a name asks a tool not to write, so passing over it would do harm. */
const HOLDS_BACK = /dry|preview|check|apply|simulate|confirm/i;

function invalid(refusal: Refusal): ProtocolError {
  const data = refusal.retry.length > 0 ? { retry: refusal.retry } : undefined;
  return new ProtocolError(ProtocolErrorCode.InvalidParams, describeRefusal(refusal), data);
}

interface Call {
  name: string;
  verb: Verb;
  args: Record<string, unknown>;
  /** The folders that it names, if any. */
  paths: string[] | undefined;
}

/** The verb behind a tool that this server offers. */
function verbOf(policy: Policy, tool: string): string {
  const name = VERB_OF_TOOL.get(tool);
  if (name === undefined) {
    const retry = nearest(tool, VERB_OF_TOOL.keys(), 3);
    throw invalid(new Refusal("argument", `there is no tool "${tool}"`, { retry }));
  }
  if (policy.edits || !writes(table[name])) return name;
  const message = `${tool} writes files; the server lacks --allow-remote-edits`;
  throw new ProtocolError(ProtocolErrorCode.MethodNotFound, message);
}

/** Drops unknown arguments, which some clients add to every call, with a remark on each. */
function knownArguments(verb: Verb, raw: Record<string, unknown>, remarks: string[]): Record<string, unknown> {
  const params = { ...ROOT_PARAMS, ...servedParams(verb) };
  const kept = Object.entries(raw).filter(([key]) => {
    if (Object.hasOwn(params, key)) return true;
    const [meant] = nearest(key, Object.keys(params), 1);
    // `validate` refuses it: a write must not go ahead on a misspelt argument.
    if (writes(verb) && (meant || HOLDS_BACK.test(key))) return true;
    remarks.push(`the unknown argument "${key.slice(0, 80)}" was ignored${meant ? `; did you mean "${meant}"?` : ""}`);
    return false;
  });
  return validate(params, Object.fromEntries(kept));
}

function readCall(policy: Policy, name: string, raw: Record<string, unknown>, remarks: string[]): Call {
  const verb = table[name];
  const { path, paths, ...args } = knownArguments(verb, raw, remarks);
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

function contentOf(answer: string, remarks: readonly string[]): CallToolResult["content"] {
  const texts = remarks.length > 0 ? [answer, printable([...new Set(remarks)].join("\n"))] : [answer];
  return texts.map((text) => ({ type: "text", text }));
}

async function answer(policy: Policy, call: Call, remarks: string[], options: RequestOptions): Promise<CallToolResult> {
  const ask = async (workspace: Workspace) => {
    // The stamp comes first: once a verb has written, nothing may make the request start again.
    const stamp = indexStamp(await workspace.index());
    return { stamp, reply: await askByName(workspace, call.name, call.args, policy) };
  };
  const roots = rootsOf(policy, call);
  const { result, notices } = await policy.workspaces.use(roots, (session) => session.request(ask, options));
  const { stamp, reply } = result;
  const text = serialize(forTool(reply), call.verb.mcpJson ? "json" : undefined).trimEnd();
  const all = [receiptOf(call.name, reply) ?? [], remarks, notices, reply.notices ?? []].flat();
  return { content: contentOf(text, all), _index: stamp };
}

/** Calls a tool. A refusal is a tool error that carries the retry, but under older revisions one of arguments is not. */
export async function callTool(policy: Policy, request: ToolRequest, options: RequestOptions): Promise<CallToolResult> {
  const name = verbOf(policy, request.name);
  const remarks: string[] = [];
  let call: Call | undefined;
  try {
    call = readCall(policy, name, request.arguments ?? {}, remarks);
    return await answer(policy, call, remarks, options);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (!call && request.revision < ARGUMENT_ERRORS_AS_RESULTS) throw invalid(error);
    const { kind, retry } = error;
    return { isError: true, content: contentOf(describeRefusal(error), remarks), _meta: { kind, retry } };
  }
}
