// Streamable HTTP, stateless, with plain JSON replies. Authentication and request limits are here, since the SDK has none.

import {
  createMcpHandler,
  DEFAULT_NEGOTIATED_PROTOCOL_VERSION,
  isLegacyRequest,
  type McpHttpHandler,
  ProtocolErrorCode,
  WebStandardStreamableHTTPServerTransport,
} from "@modelcontextprotocol/server";
import { Refusal } from "../base/refusal.ts";
import { type Incoming, listen, type Listener } from "../host/listen.ts";
import type { Policy } from "./call.ts";
import { createServer } from "./server.ts";

/** The limits on one request. */
export const HTTP_LIMITS = { bodyBytes: 8 * 1024 * 1024, headerBytes: 64 * 1024, readMs: 10_000 } as const;

/** Where to listen, and for whom. */
export interface Endpoint {
  hostname: string;
  port: number;
  token: string | undefined;
}

function isLoopback(hostname: string): boolean {
  return /^(?:localhost|127(?:\.\d{1,3}){3}|::1|\[::1\])$/i.test(hostname);
}

/** Reads `[HOST:]PORT`. Refuses a server that strangers could read, or anyone could write through. */
export function endpointOf(address: string, token: string | undefined, edits: boolean): Endpoint {
  const parts = /^(?:(?:\[([\da-f:.]+)\]|([\w.-]+)):)?(\d{1,5})$/i.exec(address);
  if (!parts || Number(parts[3]) > 65535) {
    throw new Refusal("argument", `--listen takes [HOST:]PORT, such as 8765 or 127.0.0.1:8765, not "${address}"`);
  }
  const hostname = parts[1] ?? parts[2] ?? "127.0.0.1";
  if (!token && (edits || !isLoopback(hostname))) {
    const what = edits ? "--allow-remote-edits" : `listening on ${hostname}, which is not loopback,`;
    throw new Refusal("denied", `${what} needs a token: set RIPWIRE_MCP_TOKEN or pass --mcp-token`);
  }
  return { hostname, port: Number(parts[3]), token };
}

function turnAway(status: number, message: string, headers: Record<string, string> = {}): Response {
  return Response.json({ jsonrpc: "2.0", id: null, error: { code: ProtocolErrorCode.InvalidRequest, message } }, {
    status,
    headers,
  });
}

const tooLarge = () => turnAway(413, `the body is over the limit of ${HTTP_LIMITS.bodyBytes} bytes`);

/** Compares digests, so that the time taken tells nothing about the token or its length. */
async function sameSecret(given: string, wanted: string): Promise<boolean> {
  const digest = async (text: string) =>
    new Uint8Array(await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text)));
  const [a, b] = await Promise.all([digest(given), digest(wanted)]);
  return a.reduce((difference, byte, at) => difference | byte ^ b[at], 0) === 0;
}

/** Rejects requests from web pages, including by DNS rebinding. Off loopback, the token does that. */
function fromOwnSite(headers: Headers, { hostname }: Endpoint): boolean {
  const host = URL.parse(`http://${headers.get("host") ?? ""}`);
  const origin = headers.has("origin") ? URL.parse(headers.get("origin") ?? "") : host;
  if (!host || !origin) return false;
  return isLoopback(hostname) ? isLoopback(host.hostname) && isLoopback(origin.hostname) : origin.host === host.host;
}

/** The reply to a request that may not be served, judged before its body is read. */
async function screen({ method, target, headers }: Incoming, endpoint: Endpoint): Promise<Response | undefined> {
  if (!fromOwnSite(headers, endpoint)) return turnAway(403, "the Origin or Host is not this server's");
  const bearer = /^Bearer +(.*)$/i.exec(headers.get("authorization") ?? "")?.[1] ?? "";
  if (endpoint.token && !await sameSecret(bearer, endpoint.token)) {
    return turnAway(401, "send the server's token as Authorization: Bearer TOKEN", { "www-authenticate": "Bearer" });
  }
  if (target.split("?")[0] !== "/mcp") return turnAway(404, "the endpoint is /mcp");
  if (method !== "POST") return turnAway(405, "the endpoint takes POST", { allow: "POST" });
  if (!headers.has("content-length") && !headers.has("transfer-encoding")) {
    return turnAway(411, "send a Content-Length, or a chunked body");
  }
  if (Number(headers.get("content-length")) > HTTP_LIMITS.bodyBytes) return tooLarge();
}

const BODY_LIMIT = { maxRequestBodySize: HTTP_LIMITS.bodyBytes };

/** Serves a revision that has a handshake. The SDK's own fallback for those would reply with a stream of events. */
async function respondToLegacy(policy: Policy, request: Request, isBatch: boolean): Promise<Response> {
  const revision = request.headers.get("mcp-protocol-version") ?? DEFAULT_NEGOTIATED_PROTOCOL_VERSION;
  const server = createServer(policy, revision);
  const transport = new WebStandardStreamableHTTPServerTransport({ enableJsonResponse: true, ...BODY_LIMIT });
  await server.connect(transport);
  try {
    const reply = await transport.handleRequest(request);
    // The transport answers a batch of one request with a bare object.
    return isBatch && reply.status === 200 ? Response.json([await reply.json()].flat()) : reply;
  } finally {
    await server.close();
  }
}

async function respond(policy: Policy, modern: McpHttpHandler, incoming: Incoming): Promise<Response> {
  const { method, headers } = incoming;
  const body = await incoming.text(HTTP_LIMITS.bodyBytes);
  if (body === undefined) return tooLarge();
  const request = new Request("http://localhost/mcp", { method, headers, body });
  return await isLegacyRequest(request, undefined, BODY_LIMIT)
    ? await respondToLegacy(policy, request, /^\s*\[/.test(body))
    : await modern.fetch(request);
}

/** Starts serving at `/mcp`. */
export function serveHttp(policy: Policy, endpoint: Endpoint, readMs: number = HTTP_LIMITS.readMs): Promise<Listener> {
  const options = { ...endpoint, headerBytes: HTTP_LIMITS.headerBytes, readMs };
  const modern = createMcpHandler(() => createServer(policy), {
    legacy: "reject",
    responseMode: "json",
    // It would warn at start-up that plain JSON replies carry no progress.
    logger: {},
    ...BODY_LIMIT,
  });
  return listen(options, async (request) => await screen(request, endpoint) ?? await respond(policy, modern, request));
}
