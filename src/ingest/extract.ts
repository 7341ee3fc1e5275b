// From a file's text to its facts. They depend on nothing but the text and its language.

import { Lines, withLineFeeds } from "../base/text.ts";
import { encodeFacts } from "../facts/encode.ts";
import { reshape } from "../facts/reshape.ts";
import { Extractor } from "../facts/extractor.ts";
import { type ExtendedLanguage, withFrameworks } from "../frameworks/extend.ts";
import { loadFrameworks, signsIn } from "../frameworks/registry.ts";
import { Tree } from "../facts/tree.ts";
import { Unit } from "../facts/unit.ts";
import { languageById, type LanguageEntry } from "../languages/registry.ts";
import { MAX_DEPTH, TooComplex } from "./limits.ts";
import { mentionsOf } from "./mentions.ts";
import type { Occurrence, Parsed } from "./parsed.ts";

export interface Extracted extends Parsed {
  readonly unit: Unit;
  readonly outline: Int32Array<ArrayBuffer>;
  readonly references: Int32Array<ArrayBuffer>;
  /** None for prose, data and markup, which are searched as text. */
  mentions(): Int32Array<ArrayBuffer>;
}

const modules = new Map<LanguageEntry, ExtendedLanguage>();

async function load(entry: LanguageEntry): Promise<ExtendedLanguage> {
  if (!modules.has(entry)) {
    modules.set(entry, withFrameworks((await entry.load()).language, await loadFrameworks(entry)));
  }
  return modules.get(entry)!;
}

function checkDepth({ columns: { size, parents } }: Tree): void {
  if (size <= MAX_DEPTH) return;
  const depths = new Int32Array(size);
  for (let node = 1; node < size; node++) {
    depths[node] = depths[parents[node]] + 1;
    if (depths[node] > MAX_DEPTH) throw new TooComplex(`its syntax nests deeper than ${MAX_DEPTH} levels`);
  }
}

function occurrencesOf(x: Extractor): Occurrence[] {
  const { tree } = x;
  const declared = x.variables.map(({ node, name }) => ({
    node,
    name,
    role: "bind" as const,
    variable: node,
    member: false,
  }));
  const used = x.references.filter(({ offset }) => offset === undefined).map(({ name: node, role, value }) => {
    const name = tree.text(node);
    const { member, methodCall } = x.rule(tree.parent(node));
    const isMember = value !== node && Boolean(member || (methodCall && tree.child(tree.parent(node), methodCall[0])));
    const binding = isMember ? undefined : x.bindingOf(name, node);
    return { node, name, role, variable: binding && !binding.def ? binding.node : 0, member: isMember };
  });
  return [...declared, ...used].sort((a, b) => a.node - b.node);
}

let parser: typeof import("./parser.ts") | undefined;

/** Parses and extracts. Throws TooComplex or ParserFailed; syntax errors are only counted. */
export async function extract(path: string, claimed: LanguageEntry, saved: string): Promise<Extracted> {
  const text = withLineFeeds(saved);
  const entry = languageById((await load(claimed)).dialect?.(text) ?? "") ?? claimed;
  const language = await load(entry);
  const prepared = language.prepare?.(text) ?? text;
  const parsed = entry.grammar
    ? await (parser ??= await import("./parser.ts")).parseTree(entry.grammar, prepared)
    : Tree.bare(prepared);
  const tree = language.reshaping ? reshape(parsed, language.reshaping) : parsed;
  checkDepth(tree);
  const x = new Extractor(tree, language, text);
  const lines = new Lines(text);
  let facts: ReturnType<typeof encodeFacts>;
  try {
    x.walk();
    x.keys.push(...signsIn(entry, text));
    facts = encodeFacts(x, lines, language.wanted);
  } catch (error) {
    throw error instanceof RangeError ? new TooComplex("its syntax nests too deeply") : error;
  }
  const unit = new Unit({ number: -1, path, language: entry.id, firstSymbol: 0, flags: 0 }, facts.outline);
  return {
    ...facts,
    language: entry.id,
    tree,
    syntax: language.syntax ?? {},
    lines,
    errors: tree.columns.errors,
    unit,
    definitions: unit.defs(),
    nodes: x.defs.map((def) => def.spec.node),
    mentions: () => entry.content ? new Int32Array(0) : mentionsOf(x, facts.references, lines),
    occurrences: () => occurrencesOf(x),
  };
}
