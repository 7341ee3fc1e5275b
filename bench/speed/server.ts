// How a long update treats a client: the slowest answer to a ping, and how long a cancellation takes.

import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { system } from "../../src/host/system.ts";
import { openSession } from "../../src/workspace/session.ts";
import { EXECUTABLE, TASK } from "./timing.ts";

const PING_MS = 50;
/** The shares of an update's progress at which it is cancelled: in parsing, in resolving, and at its very end. */
const CANCELLED_AT = [0.25, 0.7, 1];

const sleep = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

/** Pings a new server throughout its first call. Gives the slowest in milliseconds, and how often it told its progress. */
export async function slowestPing(root: string, cache: string): Promise<{ slowest: number; reports: number }> {
  const client = new Client({ name: "bench", version: "0" });
  const env = { ...Deno.env.toObject(), RIPWIRE_CACHE_DIR: cache };
  await client.connect(new StdioClientTransport({ command: EXECUTABLE, args: [root, "--mcp"], env }));
  let [slowest, reports, running] = [0, 0, true];
  const call = client.callTool({ name: "explore", arguments: { task: TASK } }, undefined, {
    onprogress: () => reports++,
    timeout: 600_000,
  }).finally(() => running = false);
  for (; running; await sleep(PING_MS)) {
    const start = performance.now();
    await client.ping();
    slowest = Math.max(slowest, performance.now() - start);
  }
  await call;
  await client.close();
  return { slowest, reports };
}

/** The longest time, in milliseconds, from cancelling a cold index to the end of its work. A server's clients cannot see that. */
export async function slowestCancel(root: string): Promise<number> {
  let slowest = 0;
  for (const share of CANCELLED_AT) {
    const session = openSession(system, { roots: [root], cache: false });
    const cancel = new AbortController();
    let asked: number | undefined;
    const onProgress = (done: number, total: number) => {
      if (asked !== undefined || done < total * share) return;
      asked = performance.now();
      // As a client's notice does, this waits for the event loop.
      setTimeout(() => cancel.abort());
    };
    await session.request((workspace) => workspace.index(), { signal: cancel.signal, onProgress }).catch(() => {});
    slowest = Math.max(slowest, performance.now() - asked!);
    session.close();
  }
  return slowest;
}
