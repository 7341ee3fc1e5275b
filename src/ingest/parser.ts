// Parses text with a grammar, which is loaded when it is first met.

import { Language as WasmLanguage, Parser, type Tree as WasmTree } from "web-tree-sitter";
import { remember } from "../base/collections.ts";
import { fetchPackage, loadWasm } from "../host/assets.ts";
import { startWatchdog } from "../host/workers.ts";
import { Tree, type Vocabulary } from "../facts/tree.ts";
import type { LanguageEntry } from "../languages/registry.ts";
import { parsePatience, ParserFailed, parseSteps, TooComplex } from "./limits.ts";
import { columnsOf } from "./parse/columns.ts";
import { Driver } from "./parse/driver.ts";
import { flatten } from "./parse/flatten.ts";
import { guarded, guardGrammar, guardParser } from "./parse/guards.ts";
import { Lexer } from "./parse/lexer.ts";
import { openRuntime, type Runtime } from "./parse/runtime.ts";
import { driverSupports, Tables } from "./parse/tables.ts";

export { RUNTIME } from "./parse/runtime.ts";

type Grammar = NonNullable<LanguageEntry["grammar"]>;

interface Loaded {
  readonly runtime: Runtime;
  readonly wasm: WasmLanguage;
  readonly vocabulary: Vocabulary;
  readonly tables: Tables;
  /** Absent when the grammar's ABI is one that the driver was not checked against. */
  readonly driver: Driver | undefined;
  parser?: Parser;
}

const grammars = new Map<Grammar, Loaded>();

const addressOf = (object: WasmLanguage | Parser) => (object as unknown as readonly number[])[0];

function vocabularyOf(wasm: WasmLanguage): Vocabulary {
  const types = [...Array.from(wasm.types, (type) => type ?? ""), "ERROR"];
  types[0] = "";
  const isComment = (type: string) => /(?:^|_)comment$/.test(type);
  const named = Uint8Array.from(types, (type, id) => {
    if (id === types.length - 1) return 1;
    return type === "" || !wasm.nodeTypeIsNamed(id) ? 0 : isComment(type) ? 2 : 1;
  });
  const fieldNames = wasm.fields.map((name) => name ?? "");
  return { types, named, fieldNames, fields: new Map(fieldNames.map((name, id) => [name, id])) };
}

async function load(grammar: Grammar): Promise<Loaded> {
  const runtime = await openRuntime();
  if (!grammars.has(grammar)) await fetchPackage(grammar.package);
  return remember(grammars, grammar, () => {
    const wasm = WasmLanguage.loadSync(loadWasm(grammar.package, grammar.file));
    const tables = new Tables(runtime.memory, addressOf(wasm));
    const driver = driverSupports(wasm.abiVersion) ? new Driver(tables, new Lexer(runtime, tables)) : undefined;
    guardGrammar(runtime, tables);
    return { runtime, wasm, vocabulary: vocabularyOf(wasm), tables, driver };
  });
}

/** The grammar as web-tree-sitter has it, for compiling queries. */
export async function loadGrammar(grammar: Grammar): Promise<WasmLanguage> {
  return (await load(grammar)).wasm;
}

function newParser({ runtime, wasm }: Loaded): Parser {
  const parser = new Parser().setLanguage(wasm);
  guardParser(runtime, addressOf(parser));
  return parser;
}

/** Parses text and lends out web-tree-sitter's own tree. Throws TooComplex or ParserFailed. */
export async function withWasmTree<T>(grammar: Grammar, text: string, use: (tree: WasmTree) => T): Promise<T> {
  const loaded = await load(grammar);
  const parser = loaded.parser ?? newParser(loaded);
  // One that a scanner interrupts is not used again.
  loaded.parser = undefined;
  loaded.runtime.feed(text);
  let steps = parseSteps(text.length);
  const seconds = parsePatience(text.length);
  const isLate = startWatchdog(seconds * 1000);
  const progressCallback = () => --steps < 0 || isLate();
  const tree = guarded(loaded.runtime, text, () => parser.parse(text, null, { progressCallback }));
  loaded.parser = parser;
  if (!tree) {
    parser.reset();
    throw steps < 0 ? new TooComplex("it takes too much work to parse") : new ParserFailed(`no tree in ${seconds} s`);
  }
  try {
    return use(tree);
  } finally {
    tree.delete();
  }
}

/** The flat tree as tree-sitter's runtime parses it, recovering from errors. */
export async function parseInRuntime(grammar: Grammar, text: string): Promise<Tree> {
  const { runtime, tables, vocabulary } = await load(grammar);
  const errorType = vocabulary.types.length - 1;
  const columns = await withWasmTree(
    grammar,
    text,
    ({ rootNode }) => flatten(runtime.memory.buffer, tables, rootNode.id, errorType),
  );
  return new Tree(text, vocabulary, columns);
}

/** The same tree from our own driver; undefined where that gives up, as at any syntax error. */
export async function parseDirectly(grammar: Grammar, text: string): Promise<Tree | undefined> {
  const { runtime, driver, tables, vocabulary } = await load(grammar);
  if (!driver) return undefined;
  const finished = guarded(runtime, text, () => driver.parse(text));
  return finished === 0 ? undefined : new Tree(text, vocabulary, columnsOf(tables, driver.stacks, finished));
}

/** Parses text into a flat tree, with our driver where that is faster and otherwise with the runtime. */
export async function parseTree(grammar: Grammar, text: string): Promise<Tree> {
  if (grammar.runtimeOnly) return parseInRuntime(grammar, text);
  return await parseDirectly(grammar, text) ?? parseInRuntime(grammar, text);
}
