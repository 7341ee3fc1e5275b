// What both transports serve: instructions for the agent, the tool list, and calls that report their progress.

import { VERSION } from "../base/version.ts";
import { callTool, type Policy } from "./call.ts";
import { AjvJsonSchemaValidator, CallToolRequestSchema, ListToolsRequestSchema, Server } from "./sdk.ts";
import { listTools } from "./tools.ts";

const ADVICE = "Ask ripwire before you read files. Start a task with find, or from_trace for an error. " +
  "Before changing a symbol call impact; afterwards edit_check, and quality_delta before you finish. " +
  "A symbol is NAME, Class.method, FILE:NAME or @FILE:LINE. limit and offset page rows; budget_tokens caps an answer. " +
  "Graph counts are floors: zero means none was found.";

/** Progress is reported at most this many times an index. */
const PROGRESS_STEPS = 50;

/** Each server would otherwise build its own, and over HTTP there is a server a request. */
const jsonSchemaValidator = new AjvJsonSchemaValidator();

/** The SDK calls a request that fails this schema an internal error, and one that fails its later check invalid. */
const AnyToolCall = CallToolRequestSchema.pick({ method: true }).loose();

function instructions({ pinned, workspaces }: Policy): string {
  if (pinned) return ADVICE;
  const need = workspaces.home.length > 0
    ? "Leave out path unless you mean another repository"
    : "Every tool needs path";
  return `${ADVICE} ${need}: path is a repository's absolute folder, and paths joins several into one graph.`;
}

/** The SDK's server over the verb table, ready for a transport. */
export function createServer(policy: Policy): Server {
  const server = new Server({ name: "ripwire", version: VERSION }, {
    capabilities: { tools: {} },
    instructions: instructions(policy),
    jsonSchemaValidator,
  });
  server.setRequestHandler(ListToolsRequestSchema, () => ({ tools: listTools(policy) }));
  server.setRequestHandler(AnyToolCall, (request, { signal, sendNotification }) => {
    const { params } = CallToolRequestSchema.parse(request);
    const progressToken = params._meta?.progressToken;
    let due = 0;
    const onProgress = (progress: number, total: number) => {
      if (progressToken === undefined || progress < due) return;
      due = progress + Math.ceil(total / PROGRESS_STEPS);
      const notice = { progressToken, progress, total, message: "indexing" };
      // Sending fails only when the client has disconnected.
      sendNotification({ method: "notifications/progress", params: notice }).catch(() => {});
    };
    return callTool(policy, params.name, params.arguments ?? {}, { signal, onProgress });
  });
  return server;
}
