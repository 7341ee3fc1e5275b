// From what a user types to symbols: NAME, Type.member, FILE:NAME, FILE:LINE:NAME, path::scope::name, @FILE:LINE
// and METHOD /url.

import { Flag, isType } from "../base/model.ts";
import { nearest } from "../base/nearest.ts";
import { basename } from "../base/path.ts";
import { Refusal } from "../base/refusal.ts";
import type { Index, IndexedFile, Sym } from "../store/index.ts";
import { isUrl, routesAt, routesNear } from "./wiring/route_select.ts";

const MAX_SELECTOR = 2000;
const MAX_SPELLINGS = 12;

/** The files that a path, or a part of one, names: the exact path, else whole trailing segments, else any substring. */
export function filesMatching(index: Index, given: string): IndexedFile[] {
  const part = given.replaceAll("\\", "/").replace(/^(?:\.\/)+/, "");
  const exact = index.fileAt(part);
  if (exact) return [exact];
  const containing = index.files().filter(({ path }) => path.includes(part));
  const ending = containing.filter(({ path }) => path.endsWith(`/${part}`));
  if (ending.length > 0 || containing.length > 0 || !/^(?:\/|\w:\/)/.test(part)) {
    return ending.length > 0 ? ending : containing;
  }
  // An absolute path ends with the file's own.
  const within = index.files().filter(({ path }) => part.endsWith(`/${path}`));
  return within.sort((a, b) => b.path.length - a.path.length).slice(0, 1);
}

/** The one file that a path or a part of one names. */
export function selectFile(index: Index, given: string): IndexedFile {
  const files = filesMatching(index, given);
  if (files.length === 1) return files[0];
  if (files.length > 1) {
    const retry = files.slice(0, MAX_SPELLINGS).map(({ path }) => path);
    throw new Refusal("ambiguous", `${given} matches ${files.length} files`, { retry });
  }
  const skipped = index.skipped().find(({ path }) => path === given || path.endsWith(`/${given}`));
  if (skipped) throw new Refusal("not-found", `${skipped.path} is not indexed: ${skipped.why}`);
  const names = nearest(basename(given), index.files().map(({ path }) => basename(path)));
  const retry = names.flatMap((name) =>
    index.files().filter(({ path }) => basename(path) === name).map(({ path }) => path)
  );
  throw new Refusal("not-found", `no indexed file matches ${given}`, { retry: retry.slice(0, 5) });
}

/** The file and line of `FILE:LINE`, which must exist. A column after the line is ignored. */
export function selectLine(index: Index, location: string): { file: IndexedFile; line: number } {
  const parts = /^@?(.+?):(\d+)(?::\d+)?$/.exec(location);
  if (!parts) throw new Refusal("argument", `${location} is not a location: write FILE:LINE`);
  const file = selectFile(index, parts[1]);
  const line = Number(parts[2]);
  if (line < 1) throw new Refusal("argument", `${location} is not a location: lines count from 1`);
  if (line > file.lines) {
    throw new Refusal("not-found", `line ${line} is past the end of ${file.path}, which has ${file.lines}`);
  }
  return { file, line };
}

/** The definitions around a line, outermost first. Refuses a line in none, or in two that do not nest. */
export function enclosing(index: Index, file: IndexedFile, line: number): Sym[] {
  const all = index.symbolsIn(file.number).filter(({ kind }) => kind !== "module" && kind !== "package");
  const around = all.filter((sym) => sym.line <= line && line <= sym.endLine);
  if (around.length === 0) {
    const next = all.find((sym) => sym.line > line) ?? all.at(-1);
    const retry = next ? [`@${file.path}:${next.line}`] : [];
    throw new Refusal("not-found", `${file.path}:${line} is in no definition`, { retry });
  }
  const inner = around.filter((sym) => !around.some((other) => other.parent === sym.number));
  if (inner.length === 1) return around;
  // A field that a statement introduces does not compete with the function that holds the statement.
  const functions = inner.filter((sym) => sym.kind !== "field");
  if (functions.length === 1) return around.filter((sym) => sym === functions[0] || !inner.includes(sym));
  throw new Refusal("ambiguous", `${file.path}:${line} is shared by ${inner.length} definitions`, {
    retry: inner.map(({ id }) => id),
  });
}

function hasArity(index: Index, symbol: number, arity: number): boolean {
  const { parameters } = index.definition(symbol);
  return arity <= parameters.length && arity >= parameters.filter(({ optional }) => !optional).length;
}

/** The symbols that `name`, `Type.name`, `a::b::name`, `name/2` or `name#tag` can mean, in any file. */
function byQualifiedName(index: Index, text: string): Sym[] {
  const plain = index.named(text);
  if (plain.length > 0) return plain;
  const [, callee, arity] = /^(.+)\/(\d+)$/.exec(text) ?? [];
  if (callee) return byQualifiedName(index, callee).filter(({ number }) => hasArity(index, number, Number(arity)));
  const tagged = /^(.+)#([^#]+)$/.exec(text);
  const exact = tagged ? byQualifiedName(index, tagged[1]).filter(({ id }) => id.endsWith(`#${tagged[2]}`)) : [];
  if (exact.length > 0) return exact;
  for (const cut of [...text.matchAll(/::|\.|->|\\|#(?=\w)/g)].slice(-8).reverse()) {
    const qualifier = text.slice(0, cut.index).split(/::|\.|\\/).join("::");
    const qualified = (scope: string) => `::${scope.replaceAll(".", "::")}`.endsWith(`::${qualifier}`);
    const named = index.named(text.slice(cut.index + cut[0].length));
    const scoped = named.filter((sym) => qualified(sym.scope));
    // A package, a module's file or its folder can qualify a name too.
    const placed = scoped.length > 0 ? scoped : named.filter((sym) => {
      const module = sym.file.path.replace(/\.\w+$/, "").split("/");
      const places = [index.definition(sym.number).space, module.join("::"), module.slice(0, -1).join("::")];
      return places.some((place) => qualified(sym.scope ? `${place}::${sym.scope}` : place));
    });
    if (placed.length > 0) return placed;
  }
  return [];
}

function byId(index: Index, id: string): Sym[] {
  const file = index.fileAt(id.slice(0, id.indexOf("::")));
  const all = file ? index.symbolsIn(file.number) : [];
  const exact = all.filter((sym) => sym.id === id);
  return exact.length > 0 ? exact : all.filter((sym) => sym.id.startsWith(`${id}#`));
}

function inFile(index: Index, selector: string): Sym[] {
  const parts = /^((?:\w:[/\\])?[^:]+)(?::(\d+))?::?(.+)$/s.exec(selector);
  if (!parts) return [];
  const files = new Set(filesMatching(index, parts[1]));
  const named = byQualifiedName(index, parts[3]).filter((sym) => files.has(sym.file));
  if (!parts[2]) return named;
  const line = Number(parts[2]);
  const starting = named.filter((sym) => sym.line === line);
  return starting.length > 0 ? starting : named.filter((sym) => sym.line <= line && line <= sym.endLine);
}

/** Drops what only shares its name with code (keys, headings, impl blocks, constructors) where there is code. */
function preferCode(symbols: Sym[]): Sym[] {
  const types = new Set(symbols.filter((sym) => isType(sym.kind)).map((sym) => sym.number));
  const code = symbols.filter(({ kind, flags, parent }) =>
    kind !== "sec" && kind !== "ext" && kind !== "test" && kind !== "module" && kind !== "package" &&
    !(flags & Flag.Constructor && types.has(parent))
  );
  return code.length > 0 ? code : symbols;
}

function toDefinitions(index: Index, symbols: readonly Sym[]): Sym[] {
  const numbers = symbols.flatMap(({ number, flags }) => {
    const bodies = flags & Flag.Declaration ? index.edgesFrom(number).filter(({ role }) => role === "declares") : [];
    return bodies.length > 0 ? bodies.map(({ to }) => to) : number;
  });
  return [...new Set(numbers)].sort((a, b) => a - b).map((number) => index.symbol(number));
}

/** The files of this name, less its ending, that are themselves called: components. */
function calledFiles(index: Index, name: string): Sym[] {
  return index.files().filter(({ path }) => basename(path).replace(/\.\w+$/, "") === name)
    .filter(({ firstSymbol }) => index.edgesInto(firstSymbol).some(({ role }) => role === "call"))
    .map(({ firstSymbol }) => index.symbol(firstSymbol));
}

export interface SelectOptions {
  /** Keeps a declaration, where it would otherwise stand for its definition. */
  declarations?: boolean;
}

/** What a selector names, in order; none when it names nothing. A malformed location still refuses. */
export function trySelect(index: Index, given: string, options: SelectOptions = {}): Sym[] {
  const selector = given.trim().replace(/^\.\//, "");
  if (selector === "") throw new Refusal("argument", "the selector is empty");
  if (selector.length > MAX_SELECTOR) {
    throw new Refusal("argument", `a selector has at most ${MAX_SELECTOR} characters`);
  }
  let symbols = selector.includes("::") ? byId(index, selector) : [];
  if (symbols.length === 0) {
    symbols = routesAt(index, selector).flatMap(({ handlers }) => handlers.map((number) => index.symbol(number)));
  }
  if (symbols.length === 0) symbols = preferCode(byQualifiedName(index, selector));
  if (symbols.length === 0 && selector.startsWith("@")) {
    const { file, line } = selectLine(index, selector);
    symbols = enclosing(index, file, line).slice(-1);
  }
  if (symbols.length === 0) symbols = preferCode(inFile(index, selector));
  if (symbols.length === 0 && selector.endsWith("()")) return trySelect(index, selector.slice(0, -2) || "(", options);
  if (symbols.length === 0 && selector.includes(".prototype.")) {
    return trySelect(index, selector.replaceAll(".prototype.", "."), options);
  }
  if (symbols.length === 0) symbols = calledFiles(index, selector);
  const module = symbols.length === 0 ? index.fileAt(selector) : undefined;
  if (module) return [index.symbol(module.firstSymbol)];
  return options.declarations ? symbols : toDefinitions(index, symbols);
}

/** The shortest spelling that names this symbol alone among `others`. */
export function spelling(symbol: Sym, others: readonly Sym[]): string {
  const alone = !others.some((other) => other !== symbol && other.file === symbol.file);
  return alone && symbol.kind !== "module" ? `${symbol.file.path}:${symbol.name}` : symbol.id;
}

/** What a selector names. Refuses, with near names, when that is nothing. */
export function select(index: Index, selector: string, options: SelectOptions = {}): Sym[] {
  const symbols = trySelect(index, selector, options);
  if (symbols.length > 0) return symbols;
  if (isUrl(selector) && filesMatching(index, selector.split(":")[0]).length === 0 && index.routes().length > 0) {
    const [route] = routesAt(index, selector);
    if (!route) throw new Refusal("not-found", `no route matches ${selector}`, { retry: routesNear(index, selector) });
    const declared = `${index.file(route.file).path}:${route.line}`;
    throw new Refusal("not-found", `${selector} is declared at ${declared}, and its handler is not in the repository`);
  }
  // Answers print FILE:LINE, so it is often pasted back without its @.
  if (/^[^:]+:\d+$/.test(selector) && filesMatching(index, selector.split(":")[0]).length > 0) {
    throw new Refusal("not-found", `no symbol matches ${selector}`, { retry: [`@${selector}`] });
  }
  if (/^[^:]*\/[^:]*\.\w+$/.test(selector)) {
    throw new Refusal("not-found", `no symbol matches ${selector}`, { retry: [selectFile(index, selector).path] });
  }
  const name = selector.trim().split(/[:.#]/).at(-1) || selector;
  const elsewhere = toDefinitions(index, preferCode(index.named(name)));
  const retry = elsewhere.length > 0
    ? elsewhere.slice(0, MAX_SPELLINGS).map((sym) => spelling(sym, elsewhere))
    : nearest(name, index.names());
  throw new Refusal("not-found", `no symbol matches ${selector}`, { retry });
}

/** The one symbol that a selector names. Refuses several, with the spellings that tell them apart. */
export function selectOne(index: Index, selector: string, options: SelectOptions = {}): Sym {
  const symbols = select(index, selector, options);
  if (symbols.length === 1) return symbols[0];
  const retry = symbols.slice(0, MAX_SPELLINGS).map((sym) => spelling(sym, symbols));
  throw new Refusal("ambiguous", `${selector} names ${symbols.length} definitions`, { retry });
}
