// The process's own streams, arguments and end.

import { Refusal } from "../base/refusal.ts";
import { failure, isAbsent } from "./failure.ts";

const encoder = new TextEncoder();

function writeAll(stream: { writeSync(bytes: Uint8Array): number }, text: string): void {
  const bytes = encoder.encode(text);
  for (let at = 0; at < bytes.length;) {
    try {
      at += stream.writeSync(bytes.subarray(at));
    } catch (error) {
      if (!(error instanceof Deno.errors.WouldBlock)) throw error;
      // The parent handed us a non-blocking pipe, and it is full.
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2);
    }
  }
}

/** Writes to stdout. A reader that has left, such as `head`, is no failure. */
export function writeOut(text: string): void {
  try {
    writeAll(Deno.stdout, text);
  } catch (error) {
    if (error instanceof Deno.errors.BrokenPipe) return;
    throw failure("write", "the answer", error);
  }
}

/** Writes to stderr. */
export function writeError(text: string): void {
  try {
    writeAll(Deno.stderr, text);
  } catch {
    // There is nowhere left to say so.
  }
}

/** Whether a person is watching stderr. */
export function errorIsTerminal(): boolean {
  return Deno.stderr.isTerminal();
}

/** Deno opens these paths only with every permission, so they are served through the process's own streams. */
const STREAMS: Readonly<Record<string, RegExp>> = {
  in: /^\/(?:dev\/stdin|(?:dev|proc\/self)\/fd\/0)$/,
  out: /^\/(?:dev\/stdout|(?:dev|proc\/self)\/fd\/1)$/,
};

/** Whether a path is another name of stdin or stdout. */
export function namesStream(path: string, which: "in" | "out"): boolean {
  return STREAMS[which].test(path);
}

/** The bytes of stdin, as they come. */
export function inputStream(): ReadableStream<Uint8Array> {
  return Deno.stdin.readable;
}

/**
 * All of stdin, or of a file, which may be a pipe with no known size. Refuses more than `most` bytes, and gives
 * undefined for a file that is absent.
 */
export async function readInput(most: number, path?: string): Promise<Uint8Array | undefined> {
  const name = path ?? "stdin";
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  let size = 0;
  try {
    for await (
      const chunk of (path === undefined || namesStream(path, "in") ? Deno.stdin : await Deno.open(path)).readable
    ) {
      size += chunk.length;
      if (size > most) throw new Refusal("argument", `${name} is longer than the limit of ${most} bytes`);
      chunks.push(chunk);
    }
  } catch (error) {
    if (isAbsent(error)) return undefined;
    throw failure("read", name, error);
  }
  return await new Blob(chunks).bytes();
}

/** The words after the program's name. */
export function commandLine(): readonly string[] {
  return Deno.args;
}

/** Ends the process, and any parser threads with it. */
export function exit(status: number): never {
  Deno.exit(status);
}
