// Proof that a call cannot bind to the definition that it resolves to. A call may pass implicit arguments or mean
// another overload, so each valid explanation of a mismatch is ruled out first.

import { type CallShape, type Definition, Flag, isCallable, isType } from "../../base/model.ts";
import { profileOf } from "../../languages/profiles.ts";
import { languageById } from "../../languages/registry.ts";
import { takesAnyArguments } from "../statements.ts";
import type { Edge, Index, Sym } from "../../store/index.ts";
import { arityError, spell } from "./contract.ts";
import type { Corpus } from "../corpus.ts";
import { occurrences } from "../../history/lines.ts";
import type { Version } from "../symbol_changes.ts";

/** A definition in one version of its file. */
export interface Side {
  readonly version: Version;
  readonly definition: Definition;
}

/** What is called: its symbol, its definition now, and its definition at HEAD if it had one. */
export interface Callee {
  readonly symbol: Sym;
  readonly was: Side | undefined;
  readonly now: Side;
}

/** A call as it is written. */
interface CallSite {
  readonly call: CallShape;
  readonly target: Sym;
  /** It names its target, or the type that its target constructs, and not an alias. */
  readonly direct: boolean;
  /** The text just before the name that is called, and just after it. */
  readonly before: string;
  readonly after: string;
}

const CONTEXT_CHARS = 120;
/** A receiver that may be a type: `Box.`, `Box::`, `cls.`, `type(self).` or `(*Box).`. */
const TYPE_RECEIVER = /(?:::|(?:\b_*[A-Z]\w*(?:\[.*\])?|\bcls|\b__class__|\btype\(\w+\)|\(\*[\w.]+\))\s*\.\s*)$/;
const SELF_FIRST = /^\(\s*self\s*[,)]/;
const CALL_FIRST = /^\(\s*[\w.]+\(/;
const BLOCK_LAST = /^\s*\{|^\([^{}]*\) *\{/;
/** In the head of a function that may be called with or without its first argument. */
const EXTENDS_RECEIVER = /\(\s*this\s+\w/;
/** In the head of a type, once its parameters are taken out. */
const INHERITS = /\b(?:extends|implements)\b|:/;

/** The definitions whose parameters a call may bind to: its overloads, or a type's constructors. */
export function targetsOf({ version, definition }: Side): Definition[] {
  const { index, kind, name, scope } = definition;
  if (isType(kind)) {
    return version.definitions.filter(({ parent, flags }) => parent === index && flags & Flag.Constructor);
  }
  return isCallable(kind) ? version.definitions.filter((one) => one.name === name && one.scope === scope) : [];
}

/** The parameters of a function, or of a type's constructors, as text to compare. */
export function parametersOf(side: Side): string {
  return (isType(side.definition.kind) ? targetsOf(side) : [side.definition]).map((one) => spell(one.parameters)).join(
    ";",
  );
}

/** Why no overload accepts any of these interpretations of a call. */
function bindingError(shapes: readonly CallShape[], side: Side): string | undefined {
  const reasons = shapes.flatMap((call) => targetsOf(side).map(({ parameters }) => arityError(call, parameters)));
  return reasons.includes(undefined) ? undefined : reasons[0];
}

function callSiteOf(corpus: Corpus, edge: Edge, call: CallShape): CallSite {
  const { index } = corpus;
  const target = index.symbol(edge.to);
  const text = corpus.text(index.symbol(edge.from).file.path);
  const [, written, after] = /^([\p{L}\p{N}_$]*)(.*)/su.exec(text.slice(edge.offset, edge.offset + CONTEXT_CHARS))!;
  const direct = written === target.name.replace(/[?!]$/, "") ||
    (target.flags & Flag.Constructor ? written === index.symbol(target.parent).name : false);
  return { call, target, direct, before: text.slice(Math.max(0, edge.offset - CONTEXT_CHARS), edge.offset), after };
}

/** The call as it stands, and with a block that follows it as the last parameter. */
function plainShapes({ call, after }: CallSite, side: Side): CallShape[] {
  if (call.positional === 0 || !BLOCK_LAST.test(after)) return [call];
  const lasts = targetsOf(side).flatMap(({ parameters }) => parameters.slice(-1));
  const positional = call.positional - 1;
  return [call, ...lasts.map(({ name }) => ({ ...call, positional, keywords: [...call.keywords, name] }))];
}

/** The plain shapes, and the call without its first argument where that may be the receiver, as in `Box.open(box)`. */
function receiverShapes(site: CallSite, side: Side): CallShape[] {
  const { call, target, direct, before, after } = site;
  const bound = target.kind === "method" && !(target.flags & Flag.Static) && call.positional > 0;
  const explicit = bound && (!direct || TYPE_RECEIVER.test(before) || SELF_FIRST.test(after));
  return [...plainShapes(site, side), ...explicit ? [{ ...call, positional: call.positional - 1 }] : []];
}

/** Interpretations that only some languages allow: one call's results as all its arguments, or its keywords as one table. */
function looserShapes({ call, after }: CallSite, side: Side): CallShape[] {
  const { positional, keywords } = call;
  const parameters = targetsOf(side).flatMap((target) => target.parameters);
  const manyResults = positional === 1 && keywords.length === 0 && parameters.length > 1 && CALL_FIRST.test(after);
  const computedKeys = keywords.some((keyword) => /^["':]/.test(keyword));
  if (manyResults || computedKeys) return [{ positional: 0, keywords: [], spread: true }];
  const takesNames = parameters.some(({ passing }) => passing === "either" || passing === "keyword");
  return keywords.length > 0 && !takesNames ? [{ ...call, positional: positional + 1, keywords: [] }] : [];
}

/** Whether a definition's parameters may not be the ones that its callers see. */
function hasOpaqueSignature({ text, definitions }: Version, definition: Definition, language: string): boolean {
  const { name, kind, flags, parent, leadStart, span, doc, bodyStart } = definition;
  const lead = text.slice(leadStart, span.start).replace(text.slice(doc.start, doc.end), "");
  const isDecorated = lead.trim() !== "" && !profileOf(language)?.statements.inertAnnotations;
  if (isDecorated || kind === "macro" || flags & Flag.Property) return true;
  // A function that is a value is called by its holder's declared type, and may be replaced.
  const owner = definitions[parent];
  const head = text.slice(span.start, bodyStart);
  if (EXTENDS_RECEIVER.test(head)) return true;
  const [at = 0] = occurrences(head, name);
  const typed = isCallable(kind) && /^\s*\??:(?!:)/.test(head.slice(at + name.length));
  if (typed || /\b(?:let|var)\s+$/.test(head.slice(0, at)) || owner.kind === "var" || owner.kind === "field") {
    return true;
  }
  // One symbol may stand for several signatures without a body.
  return (flags & Flag.Declaration) !== 0 && occurrences(text.slice(owner.span.start, owner.span.end), name).length > 1;
}

/** Whether a call may mean an overload that is not among the targets: implicit, inherited or in an extension. */
async function mayMeanAnother(index: Index, call: CallShape, { symbol, now }: Callee): Promise<boolean> {
  const loaded = await languageById(symbol.file.language)?.load();
  if (!loaded?.language.rules?.overloads) return false;
  // The constructors that a compiler supplies take nothing, or something to copy.
  if (isType(symbol.kind) || symbol.flags & Flag.Constructor) return call.positional + call.keywords.length < 2;
  const { kind, span, bodyStart } = now.version.definitions[now.definition.parent];
  const head = now.version.text.slice(span.start, bodyStart).replace(/\(.*?\)/gs, "");
  return !isType(kind) || INHERITS.test(head) ||
    index.named(symbol.name).some(({ kind, file, number }) =>
      isCallable(kind) && file.language === symbol.file.language && number !== symbol.number &&
      arityError(call, index.definition(number).parameters) === undefined
    );
}

/** Why a call takes another number of results than its callee has come to return, in a language that forbids that. */
function resultError(corpus: Corpus, edge: Edge, { symbol, was, now }: Callee): string | undefined {
  const results = profileOf(symbol.file.language)?.statements.results;
  if (!results || !was || edge.split > 1 || !isCallable(symbol.kind)) return undefined;
  const [before, after] = [was, now].map(({ version, definition }) =>
    results.declared(version.text.slice(definition.span.start, definition.bodyStart))
  );
  if (before === after || after === undefined) return undefined;
  const taken = results.taken(corpus.text(corpus.index.symbol(edge.from).file.path), edge.offset);
  return typeof taken === "number" && taken !== after ? `takes ${taken} of ${after} results` : undefined;
}

/** A call's arguments. Those of a call from another language say nothing, since its binding adds and drops some. */
function argumentsOf(index: Index, edge: Edge): CallShape | undefined {
  const [from, to] = [edge.from, edge.to].map((end) => languageById(index.symbol(end).file.language));
  return from?.content || from?.family === to?.family ? index.callShape(edge) : undefined;
}

/** Whether a call shows all its arguments, and they bind as they stand. */
export function fits({ index }: Corpus, edge: Edge, { now }: Callee): boolean {
  const call = argumentsOf(index, edge);
  return call !== undefined && !call.spread && !bindingError([call], now);
}

/**
 * Why a call is provably wrong; undefined if it may be right. The best proof is that it fitted the old parameters.
 * Failing that, the signature must be fully known. For a member, the caller must also be `edited`, since
 * a committed call that seems not to fit is likelier to be misread than broken.
 */
export async function incompatibility(
  corpus: Corpus,
  edge: Edge,
  callee: Callee,
  edited: boolean,
): Promise<string | undefined> {
  const { symbol, was, now } = callee;
  const call = argumentsOf(corpus.index, edge);
  // Candidates in other files may take what this one does not.
  if (!call || edge.evidence === "name" || edge.split > targetsOf(now).length + 1) return undefined;
  if (!bindingError([call], now)) return resultError(corpus, edge, callee);
  const site = callSiteOf(corpus, edge, call);
  for (const shapesOf of [plainShapes, receiverShapes]) {
    if (was && !bindingError(shapesOf(site, was), was)) return bindingError(shapesOf(site, now), now);
  }

  const { version, definition } = now;
  if (takesAnyArguments(symbol.file.language)) return undefined;
  // An alias that no import made may have bound some arguments already.
  if (!site.direct && edge.evidence !== "import") return undefined;
  if ([definition, ...targetsOf(now)].some((one) => hasOpaqueSignature(version, one, symbol.file.language))) {
    return undefined;
  }
  const reason = bindingError([...receiverShapes(site, now), ...looserShapes(site, now)], now);
  if (!reason || (definition.kind === "fn" && definition.scope === "")) return reason;
  return edited && !await mayMeanAnother(corpus.index, call, callee) ? reason : undefined;
}
