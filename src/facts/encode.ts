// Turns a finished walk into the arrays that the store keeps.

import { append, IntList, remember } from "../base/collections.ts";
import { Flag, KINDS, ROLES } from "../base/model.ts";
import type { Lines } from "../base/text.ts";
import type { DefinitionBuilder } from "./builders.ts";
import { type Expr, Op, UNKNOWN } from "./expr.ts";
import { type Extent, extentOf } from "./extent.ts";
import type { Extractor } from "./extractor.ts";
import type { Reference } from "./collector.ts";
import { D, OUTLINE_HEADER, PASSING, RefBit } from "./unit.ts";
import { collectLiterals, type LiteralRequest } from "./literals/collect.ts";

/** Puts the definitions in source order, outer ones first, and numbers them. */
function order(x: Extractor): Extent[] {
  const placed = x.defs.map((def) => ({ def, extent: extentOf(x, def) }));
  placed.sort((a, b) => a.extent.start - b.extent.start || a.def.index - b.def.index);
  placed.forEach(({ def }, index) => x.defs[def.index = index] = def);
  return placed.map(({ extent }) => extent);
}

type Place = readonly [scope: string, space: string];

const TOP: Place = ["", ""];

function extend(outer: string, separator: string, name: string): string {
  return outer ? outer + separator + name : name;
}

/** The `scope` and `space` of a definition. `inside` memoizes them for each definition's children. */
function placeOf({ parent, kind, spec }: DefinitionBuilder, inside: Map<DefinitionBuilder, Place>): Place {
  const place = !parent?.parent ? TOP : remember(inside, parent, (): Place => {
    const [scope, space] = placeOf(parent, inside);
    return parent.kind === "package"
      ? [scope, extend(space, ".", parent.name)]
      : [extend(scope, "::", parent.name), space];
  });
  return spec.owner && kind !== "ext" ? [extend(place[0], "::", spec.owner.name), place[1]] : place;
}

/** Tags for the definitions that would otherwise share an id: the language's own, or else a count. */
function tagsOf(
  defs: readonly DefinitionBuilder[],
  places: Map<DefinitionBuilder, Place>,
): Map<DefinitionBuilder, string> {
  const groups = new Map<string, DefinitionBuilder[]>();
  for (const def of defs) {
    const [scope] = placeOf(def, places);
    append(groups, scope ? `${scope}::${def.name}` : def.name, def);
  }
  const tags = new Map<DefinitionBuilder, string>();
  for (const group of groups.values()) {
    if (group.length === 1) continue;
    const defined = new Set(group.filter(({ flags }) => !(flags & Flag.Declaration)).map(({ spec }) => spec.tag));
    // Prototypes and extensions are tagged as such, so that adding one never changes the id of the real thing.
    const roleOf = ({ kind, flags, spec }: DefinitionBuilder) =>
      kind === "ext" ? "ext" : flags & Flag.Declaration && defined.has(spec.tag) ? "decl" : "";
    const overloaded = group.filter((def) => !roleOf(def)).length > 1;
    const seen = new Map<string, number>();
    for (const def of group) {
      const own = overloaded || def.kind === "ext" ? def.spec.tag?.replaceAll(",", "+").replace(/\s+/g, "") : "";
      const tag = def.kind === "ext" ? own || "ext" : [roleOf(def), own].filter(Boolean).join("+");
      const count = (seen.get(tag) ?? 0) + 1;
      seen.set(tag, count);
      tags.set(def, count === 1 ? tag : `${tag && `${tag}~`}${count}`);
    }
  }
  return tags;
}

function definitionRows(x: Extractor, extents: readonly Extent[], lines: Lines): Int32Array {
  const { exprs, defs } = x;
  const places = new Map<DefinitionBuilder, Place>();
  const tags = tagsOf(defs, places);
  const rows = new Int32Array(defs.length * D.width);
  for (const def of defs) {
    const at = def.index * D.width;
    const extent = extents[def.index];
    const [scope, space] = placeOf(def, places);
    rows[at + D.name] = exprs.text(def.name);
    rows[at + D.kind] = KINDS.indexOf(def.kind);
    rows[at + D.flags] = def.flags;
    rows[at + D.parent] = def.parent?.index ?? -1;
    rows[at + D.scope] = exprs.text(scope);
    rows[at + D.space] = exprs.text(space);
    rows[at + D.tag] = exprs.text(tags.get(def) ?? "");
    rows[at + D.line] = lines.lineAt(extent.nameStart);
    rows[at + D.endLine] = lines.lineAt(Math.max(extent.start, extent.end - 1));
    rows[at + D.start] = extent.start;
    rows[at + D.end] = extent.end;
    rows[at + D.leadStart] = extent.leadStart;
    rows[at + D.bodyStart] = def.index === 0 ? 0 : extent.bodyStart;
    rows[at + D.docStart] = extent.doc.start;
    rows[at + D.docEnd] = extent.doc.end;
    rows[at + D.cx] = def.cx;
    rows[at + D.ccx] = def.ccx;
    rows[at + D.nest] = def.nest;
    rows[at + D.type] = x.value(def.type) || x.anyOf(def.values);
    rows[at + D.owner] = x.value(def.spec.owner?.type);
    rows[at + D.bases] = exprs.list(def.bases.map((base) => x.value(base)));
    rows[at + D.generics] = exprs.list(def.spec.generics?.map((name) => exprs.text(name)) ?? []);
    rows[at + D.parameters] = exprs.list(def.parameters.flatMap((parameter) => [
      exprs.text(parameter.name),
      PASSING.indexOf(parameter.passing) * 2 + Number(parameter.optional),
      x.value(parameter.type),
    ]));
  }
  return rows;
}

/** What a reference names; unknown for a plain use of a local variable, which is no edge. */
function targetOf(x: Extractor, { name, value, role }: Reference): Expr {
  const expr = value === name && role !== "call" ? x.unlessVariable(name) : x.value(value);
  const op = x.exprs.op(expr);
  const names = op === Op.Name || op === Op.Member || op === Op.Defined || op === Op.Module || op === Op.Custom;
  if (names || value !== name) return expr;
  // A variable that is called may hold a function, or an object that can be called.
  return role === "call" && (op === Op.Instance || op === Op.Call) ? x.exprs.held(expr) : UNKNOWN;
}

function referenceRows(x: Extractor, extents: readonly Extent[], lines: Lines): Int32Array<ArrayBuffer> {
  const { tree } = x;
  const rows = new IntList(x.references.length * 3);
  x.references.sort((a, b) => a.name - b.name);
  const lastLine = lines.count;
  let line = 1;
  let next = 0;
  for (const reference of x.references) {
    const { role, args } = reference;
    let expr = targetOf(x, reference);
    if (expr === UNKNOWN) continue;
    let info = ROLES.indexOf(role);
    const given = role === "call" && typeof args === "number" && args ? tree.children(args) : args;
    if (role === "call") expr = x.call(expr, given);
    if (role === "call" && given) {
      const { positional, keywords, spread } = x.shapeOf(given);
      const names = keywords.length > 0 ? x.exprs.text(keywords.join(" ")) : 0;
      // Arguments that do not fit the word are stored as a spread, which means that they are not known.
      const isOpen = spread || positional > RefBit.positional || names > RefBit.keywords;
      info |= RefBit.shaped | (isOpen ? RefBit.spread : 0) |
        (positional & RefBit.positional) << RefBit.positionalShift |
        (names > RefBit.keywords ? 0 : names << RefBit.keywordShift);
    }
    const offset = reference.offset ?? tree.start(reference.name);
    while (line < lastLine && lines.start(line + 1) <= offset) line++;
    while (next < extents.length && extents[next].start <= offset) next++;
    // A decorator is used by the definition below it, wherever the grammar puts it.
    const decorates = next < extents.length && extents[next].leadStart <= offset;
    rows.push(decorates ? next : reference.from.index);
    rows.push(expr);
    rows.push(offset);
    rows.push(line);
    rows.push(info);
  }
  return rows.toArray();
}

/** A file's outline, which `Unit` reads, and its references in order of offset. */
export function encodeFacts(
  x: Extractor,
  lines: Lines,
  wanted: LiteralRequest | undefined,
): Record<"outline" | "references", Int32Array<ArrayBuffer>> {
  const { exprs } = x;
  const extents = order(x);
  const definitions = definitionRows(x, extents, lines);
  const aliases = x.aliases.flatMap((
    { scope, name, value, flags },
  ) => [scope.index, exprs.text(name), x.value(value), flags]);
  const references = referenceRows(x, extents, lines);
  const literals = wanted && collectLiterals(x, wanted, lines, extents);
  const json = new TextEncoder().encode(literals?.rows.length ? JSON.stringify(literals) : "");
  const texts = new TextEncoder().encode(exprs.texts.map((text) => text.replaceAll("\0", " ")).join("\0"));
  const parts = [
    definitions,
    aliases,
    ...[exprs.rows, exprs.lists].map((list) => list.data.subarray(0, list.length)),
    x.keys,
  ];
  const words = parts.reduce((sum, part) => sum + part.length, OUTLINE_HEADER);
  const outline = new Int32Array(words + Math.ceil((texts.length + json.length) / 4));
  outline.set([...parts.map((part) => part.length), texts.length, json.length]);
  let at = OUTLINE_HEADER;
  for (const part of parts) {
    outline.set(part, at);
    at += part.length;
  }
  new Uint8Array(outline.buffer).set(texts, words * 4);
  new Uint8Array(outline.buffer).set(json, words * 4 + texts.length);
  return { outline, references };
}
