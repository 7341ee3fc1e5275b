// Starts an MCP server. A client on stdio was started by the user and may edit; one over HTTP may edit only if that was allowed.

import type { Host } from "../host/host.ts";
import { inputStream, writeError, writeOut } from "../host/stdio.ts";
import { Workspaces } from "../mcp/workspaces.ts";
import { isHome } from "../workspace/roots.ts";
import type { Service } from "./parse.ts";

async function overStdio(host: Host, { workspace, redact, stable, core }: Service): Promise<void> {
  // Agents start a server in the project, but desktop programs may start it in the home folder, or above.
  const here = core && workspace.roots.length === 0 && !isHome(host, host.cwd());
  const workspaces = new Workspaces(host, here ? { ...workspace, roots: ["."] } : workspace);
  const { serveLines } = await import("../mcp/stdio.ts");
  workspaces.start();
  await serveLines({ workspaces, pinned: false, edits: true, redact, stable, core }, inputStream(), writeOut);
  workspaces.close();
}

async function overHttp(host: Host, address: string, service: Service): Promise<never> {
  const { workspace, redact, stable, core, remoteEdits: edits } = service;
  const { endpointOf, serveHttp } = await import("../mcp/http.ts");
  const endpoint = endpointOf(address, service.token ?? host.env("RIPWIRE_MCP_TOKEN"), edits);
  const workspaces = new Workspaces(host, workspace.roots.length > 0 ? workspace : { ...workspace, roots: ["."] });
  const { port } = await serveHttp({ workspaces, pinned: true, edits, redact, stable, core }, endpoint);
  workspaces.start();
  const hostname = endpoint.hostname.includes(":") ? `[${endpoint.hostname}]` : endpoint.hostname;
  writeError(`ripwire: listening on http://${hostname}:${port}/mcp, ${edits ? "with edits" : "read-only"}\n`);
  return await new Promise(() => {});
}

/** Serves MCP: on stdio until stdin closes, over HTTP until the process is stopped. */
export function serve(host: Host, service: Service): Promise<void> {
  return service.listen === undefined ? overStdio(host, service) : overHttp(host, service.listen, service);
}
