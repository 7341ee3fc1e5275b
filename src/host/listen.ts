// node:http rather than Deno.serve, which cannot limit how long a client takes over its headers.

import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import { messageOf, Refusal } from "../base/refusal.ts";

/** A request whose body has not been read, so that it can be turned away cheaply. */
export interface Incoming {
  method: string;
  /** The path and the query. */
  target: string;
  headers: Headers;
  /** The body; undefined when it is longer than `most` bytes. */
  text(most: number): Promise<string | undefined>;
}

/** The address to listen on, and the limits on a request. */
export interface ListenOptions {
  hostname: string;
  port: number;
  headerBytes: number;
  /** The time that a client has to send a whole request. */
  readMs: number;
}

/** A server that is accepting connections. */
export interface Listener {
  port: number;
  close(): Promise<void>;
}

const MOST_CONNECTIONS = 512;

function incoming(request: IncomingMessage): Incoming {
  const headers = new Headers();
  for (let at = 0; at < request.rawHeaders.length; at += 2) {
    headers.append(request.rawHeaders[at], request.rawHeaders[at + 1]);
  }
  const text = async (most: number) => {
    const chunks: Uint8Array<ArrayBuffer>[] = [];
    let size = 0;
    // The rest of a long body is read and dropped, so that its sender gets the reply.
    for await (const chunk of request) if ((size += chunk.length) <= most) chunks.push(chunk);
    return size > most ? undefined : await new Blob(chunks).text();
  };
  return { method: request.method ?? "", target: request.url ?? "", headers, text };
}

async function send(reply: Response, request: IncomingMessage, response: ServerResponse): Promise<void> {
  const body = await reply.bytes();
  response.writeHead(reply.status, { ...Object.fromEntries(reply.headers), "content-length": body.length });
  if (request.readableEnded) return void response.end(body);
  // Closing on a client that is still sending would lose it the reply, so the rest is discarded, within `readMs`.
  response.write(body);
  request.resume().once("end", () => response.end());
}

/** Starts an HTTP server. */
export async function listen(
  { hostname, port, headerBytes, readMs }: ListenOptions,
  handle: (request: Incoming) => Promise<Response>,
): Promise<Listener> {
  const limits = { maxHeaderSize: headerBytes, headersTimeout: readMs, requestTimeout: readMs };
  const server = createServer({ ...limits, connectionsCheckingInterval: readMs / 10 }, async (request, response) => {
    try {
      await send(await handle(incoming(request)), request, response);
    } catch {
      // The client left, or ran out of time, in the middle of its request.
      response.destroy();
    }
  });
  server.maxConnections = MOST_CONNECTIONS;
  try {
    await new Promise<void>((resolve, reject) => server.on("error", reject).listen(port, hostname, resolve));
  } catch (error) {
    throw new Refusal("unavailable", `cannot listen on ${hostname}:${port}: ${messageOf(error)}`);
  }
  const address = server.address();
  return {
    port: typeof address === "object" && address ? address.port : port,
    close: () => new Promise((resolve) => server.close(() => resolve()).closeAllConnections()),
  };
}
