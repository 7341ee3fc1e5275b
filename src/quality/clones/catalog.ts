// The fingerprints of every function in the workspace. They are kept by each file's content hash, so that after an edit
// only that file is read again.

import { IntList, remember } from "../../base/collections.ts";
import type { Definition } from "../../base/model.ts";
import { keepParts, keptParts } from "../../history/kept.ts";
import { versionIn } from "../../impact/symbol_changes.ts";
import { programStamp } from "../../host/assets.ts";
import { lexiconOf } from "../../languages/profiles.ts";
import type { Index, IndexedFile } from "../../store/index.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { isFunction, isOwnCode } from "../scope.ts";
import { BANDS, MIN_TOKENS, type Print, printOf, sketchOf } from "./print.ts";

const NAME = "quality-prints";
/** Raise it when a print or a sketch changes. */
const VERSION = 3;
/** A record is a definition's position in its file, its tokens, and its keys: the shape, then the sketch. */
const RECORD = 3 + BANDS;
/** Reading fewer bytes than this again costs less than rewriting what is kept. */
const WORTH_KEEPING = 500_000;

/** A function that is large enough to be a clone. */
export interface Entry {
  readonly symbol: number;
  readonly tokens: number;
  /** Clones share at least one. The first is the shape. */
  readonly keys: Int32Array;
}

/** The keys under which clones of a print are found. */
export function keysOf(print: Print): Int32Array {
  return Int32Array.of(print.shape, ...sketchOf(print));
}

const keyOf = ({ hash, language }: IndexedFile) => `${hash} ${language}`;

function readKept(workspace: Workspace, stamp: string): Map<string, Int32Array> {
  const [names, ...parts] = keptParts(workspace.derived, NAME, stamp) ?? [];
  const keys = names ? new TextDecoder().decode(names).split("\n") : [];
  return new Map(parts.map((part, i) => [keys[i], new Int32Array(part.buffer, part.byteOffset, part.length >>> 2)]));
}

export class Catalog {
  /** In symbol order. */
  readonly entries: Entry[] = [];
  readonly #workspace: Workspace;
  readonly #index: Index;
  readonly #prints = new Map<number, Print>();
  readonly #texts = new Map<number, string>();

  constructor(workspace: Workspace, index: Index) {
    this.#workspace = workspace;
    this.#index = index;
    const stamp = `${VERSION} ${programStamp()}`;
    const kept = readKept(workspace, stamp);
    const current = new Map<string, Int32Array>();
    let read = 0;
    for (const file of index.files().filter(isOwnCode)) {
      const records = remember(current, keyOf(file), () => {
        if (!kept.has(keyOf(file))) read += file.bytes;
        return kept.get(keyOf(file)) ?? this.#recordsOf(file);
      });
      for (let at = 0; at < records.length; at += RECORD) {
        const keys = records.subarray(at + 2, at + RECORD);
        this.entries.push({ symbol: file.firstSymbol + records[at], tokens: records[at + 1], keys });
      }
    }
    if (read > (kept.size === 0 ? 0 : WORTH_KEEPING)) {
      const parts = [...current.values()].map(({ buffer, byteOffset, length }) =>
        new Uint32Array(buffer, byteOffset, length)
      );
      keepParts(workspace.derived, NAME, stamp, [new TextEncoder().encode([...current.keys()].join("\n")), ...parts]);
    }
  }

  #recordsOf(file: IndexedFile): Int32Array {
    const { text, definitions } = versionIn(this.#workspace, this.#index, file);
    const groups = new Set(definitions.filter(({ kind }) => kind === "test").map(({ parent }) => parent));
    const compared = (one: Definition) => isFunction(one) || (one.kind === "test" && !groups.has(one.index));
    const records = new IntList(0);
    for (const definition of definitions.filter(compared)) {
      const print = printOf(text, definition, lexiconOf(file.language)!);
      if (print.tokens < MIN_TOKENS) continue;
      for (const value of [definition.index, print.tokens, ...keysOf(print)]) records.push(value);
    }
    return records.toArray();
  }

  /** The whole print of a function, made from its source. */
  print(symbol: number): Print {
    return remember(this.#prints, symbol, () => {
      const { file } = this.#index.symbol(symbol);
      const text = remember(this.#texts, file.number, () => this.#workspace.source(file).text);
      return printOf(text, this.#index.definition(symbol), lexiconOf(file.language)!);
    });
  }

  /** Whether two symbols can be merged at all: they can call each other, and neither holds the other. */
  comparable(a: number, b: number): boolean {
    const [first, second] = [this.#index.symbol(Math.min(a, b)), this.#index.symbol(Math.max(a, b))];
    if (lexiconOf(first.file.language) !== lexiconOf(second.file.language)) return false;
    return first.file.number !== second.file.number ||
      this.#index.definition(first.number).span.end <= this.#index.definition(second.number).span.start;
  }
}
