// web-tree-sitter's runtime, started on first use. Grammars are loaded into its memory and its table of functions.

import { Parser } from "web-tree-sitter";
import { codeUnits } from "../../base/text.ts";
import { loadWasm, withoutNode } from "../../host/assets.ts";

/** The pinned runtime, whose memory layout `flatten` reads. */
export const RUNTIME = { package: "web-tree-sitter@0.27.2", file: "web-tree-sitter.wasm" } as const;

/** The runtime's input buffer holds 10 KB. */
const CHUNK = 5000;

/**
 * Growing the memory detaches its buffer, and from a thread's first detached buffer on, V8 checks for one at every use of
 * a typed array. Pages that are never touched cost nothing.
 */
const FIRST_MEMORY = 128 << 20;

export interface Runtime {
  readonly memory: WebAssembly.Memory;
  /** The indirect function table, which C's function pointers index. */
  readonly functions: WebAssembly.Table;
  /** C's stack pointer. */
  readonly stackTop: WebAssembly.Global;
  /** Adds a function of WebAssembly to the table. */
  pointerTo(added: () => void): number;
  realloc(address: number, bytes: number): number;
  free(address: number): void;
  /** Sets the text that web-tree-sitter's parsers read, whatever they are handed. */
  feed(text: string): void;
}

function instantiate(module: WebAssembly.Module, imports: WebAssembly.Imports): [WebAssembly.Instance, Runtime] {
  const memory = imports.env.memory as WebAssembly.Memory;
  let input: Uint16Array = new Uint16Array(0);
  // Hands the parser its text a block at a time. The runtime's own copies it one character at a time, a tenth of a
  // parse.
  imports.env.tree_sitter_parse_callback = (
    buffer: number,
    at: number,
    _row: number,
    _column: number,
    count: number,
  ) => {
    const units = new Uint16Array(memory.buffer);
    // A block must not end between the halves of a surrogate pair.
    const block = input.subarray(at, at + CHUNK + (input[at + CHUNK - 1] >> 10 === 0x36 ? 1 : 0));
    units.set(block, buffer >>> 1);
    units[count >>> 1] = block.length;
    units[(count >>> 1) + 1] = 0;
  };
  const instance = new WebAssembly.Instance(module, imports);
  const functions = imports.env.__indirect_function_table as WebAssembly.Table;
  return [instance, {
    memory,
    functions,
    stackTop: imports.env.__stack_pointer as WebAssembly.Global,
    pointerTo(added) {
      const pointer = functions.grow(1);
      functions.set(pointer, added);
      return pointer;
    },
    realloc: instance.exports.realloc as Runtime["realloc"],
    free: instance.exports.free as Runtime["free"],
    feed: (text) => input = codeUnits(text).subarray(0, -1),
  }];
}

async function start(): Promise<Runtime> {
  const module = loadWasm(RUNTIME.package, RUNTIME.file);
  const { promise, resolve } = Promise.withResolvers<Runtime>();
  await withoutNode(() =>
    Parser.init({
      INITIAL_MEMORY: FIRST_MEMORY,
      instantiateWasm(imports: WebAssembly.Imports, done: (i: WebAssembly.Instance, m: WebAssembly.Module) => void) {
        const [instance, runtime] = instantiate(module, imports);
        resolve(runtime);
        done(instance, module);
      },
    })
  );
  return promise;
}

let started: Promise<Runtime> | undefined;

/** This thread's runtime. */
export function openRuntime(): Promise<Runtime> {
  return started ??= start();
}
