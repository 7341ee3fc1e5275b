// The SDK's own stdio transport drops a malformed line in silence, takes no batch, and abandons open requests at the
// end of stdin.

import { type JSONRPCMessage, parseJSONRPCMessage, ProtocolErrorCode } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { stringify } from "../serialize/json.ts";
import type { Policy } from "./call.ts";
import { createServer } from "./server.ts";

/** The one revision of the protocol that has JSON-RPC batches. */
const BATCHING_REVISION = "2025-03-26";

/** The most characters in one message. */
export const MOST_LINE = 32_000_000;

/** The lines of a stream; undefined stands for one that was too long to keep. */
async function* linesOf(input: ReadableStream<Uint8Array>): AsyncGenerator<string | undefined> {
  const decoder = new TextDecoder();
  let line: string | undefined = "";
  for await (const chunk of input) {
    for (const [position, part] of decoder.decode(chunk, { stream: true }).split("\n").entries()) {
      if (position > 0) {
        yield line;
        line = "";
      }
      line = line !== undefined && line.length + part.length <= MOST_LINE ? line + part : undefined;
    }
  }
  yield line;
}

function rejection(value: unknown, code: ProtocolErrorCode, cause: string): object {
  const given = typeof value === "object" && value !== null && "id" in value ? value.id : null;
  const id = typeof given === "string" || typeof given === "number" ? given : null;
  return { jsonrpc: "2.0", id, error: { code, message: `the line is ${cause}` } };
}

class LineTransport {
  onmessage?: (message: JSONRPCMessage) => void;
  onclose?: () => void;
  /** For each open request's id, who waits for its reply. A cancelled request gets none. */
  readonly #waiting = new Map<unknown, ((reply?: object) => void)[]>();
  readonly #openLines = new Set<Promise<void>>();
  #takesBatches = false;

  constructor(private readonly write: (text: string) => void) {}

  start(): Promise<void> {
    return Promise.resolve();
  }

  send(message: JSONRPCMessage): Promise<void> {
    if ("method" in message || !this.#settle(message.id, message)) this.write(`${stringify(message)}\n`);
    return Promise.resolve();
  }

  close(): Promise<void> {
    this.onclose?.();
    return Promise.resolve();
  }

  receive(line: string | undefined): void {
    const open = this.#replyToLine(line).then((reply) => {
      if (reply) this.write(`${stringify(reply)}\n`);
      this.#openLines.delete(open);
    });
    this.#openLines.add(open);
  }

  /** Resolves once every request has been answered or cancelled. */
  async settled(): Promise<void> {
    await Promise.all(this.#openLines);
  }

  async #replyToLine(line: string | undefined): Promise<object | undefined> {
    if (line === undefined) return rejection(null, ProtocolErrorCode.InvalidRequest, `over ${MOST_LINE} characters`);
    let value: unknown;
    try {
      value = JSON.parse(line);
    } catch {
      return rejection(null, ProtocolErrorCode.ParseError, "not JSON");
    }
    if (!Array.isArray(value) || value.length === 0) return await this.#replyTo(value);
    if (!this.#takesBatches) {
      return rejection(null, ProtocolErrorCode.InvalidRequest, `a batch, which only revision ${BATCHING_REVISION} has`);
    }
    const replies = (await Promise.all(value.map((one) => this.#replyTo(one)))).filter((reply) => reply);
    return replies.length > 0 ? replies : undefined;
  }

  async #replyTo(value: unknown): Promise<object | undefined> {
    let message: JSONRPCMessage;
    try {
      message = parseJSONRPCMessage(value);
    } catch {
      return rejection(value, ProtocolErrorCode.InvalidRequest, "not a JSON-RPC 2.0 message");
    }
    let reply: Promise<object | undefined> | undefined;
    if ("method" in message) {
      const { method, params } = message;
      if (method === "initialize") this.#takesBatches = params?.protocolVersion === BATCHING_REVISION;
      if (method === "notifications/cancelled") this.#settle(params?.requestId);
      // A subscription is answered only when the server closes.
      if ("id" in message && method !== "subscriptions/listen") {
        const { id } = message;
        reply = new Promise((resolve) => this.#waiting.set(id, [...this.#waiting.get(id) ?? [], resolve]));
      }
    }
    this.onmessage?.(message);
    return await reply;
  }

  /** Hands a reply to the oldest request of its id. Returns whether there was one. */
  #settle(id: unknown, reply?: object): boolean {
    const [first, ...rest] = this.#waiting.get(id) ?? [];
    if (rest.length > 0) this.#waiting.set(id, rest);
    else this.#waiting.delete(id);
    first?.(reply);
    return first !== undefined;
  }
}

/** Serves a message a line until the input ends and what was asked has been answered. */
export async function serveLines(
  policy: Policy,
  input: ReadableStream<Uint8Array>,
  write: (text: string) => void,
): Promise<void> {
  const transport = new LineTransport(write);
  const server = serveStdio(() => createServer(policy), { transport });
  for await (const line of linesOf(input)) if (line?.trim() !== "") transport.receive(line);
  await transport.settled();
  await server.close();
}
