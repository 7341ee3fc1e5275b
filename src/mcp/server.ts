// What both transports serve: instructions for the agent, the tool list, and calls that report their progress.

import { Server } from "@modelcontextprotocol/server";
import { VERSION } from "../base/version.ts";
import { callTool, type Policy } from "./call.ts";
import { listTools } from "./tools.ts";

const ADVICE = "ripwire parses this repository and answers questions about its code from a call graph that is " +
  "always up to date. Start a task with find, before you search or read files. Call uses or impact before you " +
  "change a definition, and edit_check and test_gate afterwards. " +
  "A symbol is NAME, Class.method, FILE:NAME or @FILE:LINE. limit and offset page rows; budget_tokens caps an answer. " +
  "In answers, n is a name, t a kind, p a path:line and ev the evidence; ev=name and <maybe> rows are guesses. " +
  "Counts are lower bounds.";

/** Progress is reported at most this many times an index. */
const PROGRESS_STEPS = 50;

function instructions({ pinned, workspaces: { home } }: Policy): string {
  if (pinned) return ADVICE;
  const need = home.length > 0 ? `Leave out path to ask about ${home.join(" and ")}` : "Every tool needs path";
  return `${ADVICE} ${need}: path is a repository's absolute folder, and paths joins several into one graph.`;
}

/** The SDK's server over the verb table. `revision` is the protocol's, where no handshake will tell it. */
export function createServer(policy: Policy, revision = ""): Server {
  const server = new Server({ name: "ripwire", version: VERSION }, {
    capabilities: { tools: {} },
    instructions: instructions(policy),
  });
  server.setRequestHandler("tools/list", () => ({ tools: listTools(policy) }));
  server.setRequestHandler("tools/call", ({ params }, { mcpReq: { signal, notify, _meta } }) => {
    const progressToken = _meta?.progressToken;
    let due = 0;
    const onProgress = (progress: number, total: number, message: string) => {
      if (progressToken === undefined || progress < due) return;
      due = progress + Math.ceil(total / PROGRESS_STEPS);
      const notice = { progressToken, progress, total, message };
      // Sending fails only when the client has disconnected.
      notify({ method: "notifications/progress", params: notice }).catch(() => {});
    };
    const request = { ...params, revision: server.getNegotiatedProtocolVersion() ?? revision };
    return callTool(policy, request, { signal, onProgress });
  });
  return server;
}
