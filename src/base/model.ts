// The vocabulary that every stage shares: kinds of symbol, roles of a reference, and evidence for an edge.

/** Kinds of symbol. The store holds positions in this list. */
export const KINDS = [
  "module", // a file's top level: the first symbol of every file
  "fn",
  "method",
  "cls",
  "struct",
  "iface", // also traits and protocols
  "enum",
  "type", // an alias
  "var",
  "field",
  "macro",
  "ns", // a module or namespace with one body
  "package", // a namespace that many files add to; it is no part of an id
  "ext", // members added to a type that is defined elsewhere: impl blocks, extensions, categories
  "test", // a test case or group with a title in place of a name
  "sec", // a section of a document, or a key of a data file
] as const;
export type Kind = typeof KINDS[number];

export function isCallable(kind: Kind): boolean {
  return kind === "fn" || kind === "method" || kind === "macro";
}

export function isType(kind: Kind): boolean {
  return kind === "cls" || kind === "struct" || kind === "iface" || kind === "enum" || kind === "type";
}

/** Bits of a symbol's `flags`. */
export enum Flag {
  /** Part of the file's public surface: exported, `pub`, `public`, or not marked private where that is the default. */
  Public = 1,
  /** Cannot be named from another file. */
  Private = 2,
  Static = 4,
  /** A prototype or abstract member: it has no body. */
  Declaration = 8,
  /** Test code by its own marking, or inside something so marked. */
  Test = 16,
  /** A test that a runner can select. */
  TestCase = 32,
  /** A fixture or set-up hook: it runs for the tests around it, or for those that ask for it. */
  Fixture = 64,
  /** Defined inside a function. */
  Local = 128,
  Constructor = 256,
  /** A method that is read like a field. */
  Property = 512,
  Constant = 1024,
  /** Called from outside the code: `main`, a registered handler. */
  Entry = 2048,
  /** Says that it overrides or implements something, which may lie outside the repository. */
  Override = 4096,
  /** A name that the language lets users write in place of a call: operators, `__len__`, destructors. */
  Implicit = 8192,
}

/** Bits of a file's `flags`. */
export enum FileFlag {
  /** Its path or name marks it as a test, a fixture or a test helper. */
  Test = 1,
  Generated = 2,
  Vendored = 4,
  /** Examples, samples and benchmarks. */
  Example = 8,
  /** Prose: Markdown, reStructuredText, plain text. */
  Doc = 16,
  /** JSON, TOML, YAML, manifests, and text that no language claims. */
  Data = 32,
  /** Text that no language claims. Only its words are indexed. */
  Other = 64,
}

/**
 * What a reference does with its target. `overrides` and `declares` join two definitions. `link` names one through a
 * framework without running it, as a route's declaration or a link to its URL does.
 */
export const ROLES = ["call", "read", "write", "import", "extends", "type", "overrides", "declares", "link"] as const;
export type Role = typeof ROLES[number];

/** How an edge is known, strongest first. */
export const EVIDENCE = ["scip", "scope", "import", "type", "framework", "name"] as const;
export type Evidence = typeof EVIDENCE[number];

/** A parameter as callers see it: a receiver such as `self` is not one. */
export interface Parameter {
  name: string;
  /** It has a default, or may be left out. */
  optional: boolean;
  /** `rest` takes any further positional arguments and `keywords` any further named ones. */
  passing: "either" | "position" | "keyword" | "rest" | "keywords";
}

/** The arguments at one call site. */
export interface CallShape {
  positional: number;
  keywords: string[];
  /** A spread or splat hides how many arguments there are. */
  spread: boolean;
}

/** A range of a file's decoded text, in UTF-16 units. It is empty when `start === end`. */
export interface Span {
  start: number;
  end: number;
}

/** What one file says about one of its definitions. */
export interface Definition {
  /** Its position among the file's definitions, which are in source order. */
  readonly index: number;
  readonly name: string;
  readonly kind: Kind;
  readonly flags: number;
  /** The `index` of the definition around it; -1 for the module. */
  readonly parent: number;
  /** The types and functions that it belongs to, joined by `::`. */
  readonly scope: string;
  /** The package that it belongs to, joined by dots. */
  readonly space: string;
  /** The canonical id without its path: `scope::name`, plus `#tag` where a file holds several. */
  readonly localId: string;
  /** The line of its name. */
  readonly line: number;
  readonly endLine: number;
  /** From its first token (`export` included; decorators, annotations and attributes not) to its end. */
  readonly span: Span;
  /** Where the doc comment and decorators above it start; `span.start` when it has none. */
  readonly leadStart: number;
  /** Where its signature ends; `span.end` when it has no body. */
  readonly bodyStart: number;
  readonly doc: Span;
  readonly parameters: readonly Parameter[];
  /** Cyclomatic complexity. */
  readonly cx: number;
  /** Cognitive complexity. */
  readonly ccx: number;
  /** The deepest nesting of control flow. */
  readonly nest: number;
}
