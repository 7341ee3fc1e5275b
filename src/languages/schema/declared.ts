// What the scanners of schemas share. A schema's name is used from any language, so its definition is offered under a
// key, and each use is a written call that the frameworks' rules settle.

import { Flag, type Kind, type Role } from "../../base/model.ts";
import type { DefinitionBuilder } from "../../facts/builders.ts";
import type { Extractor } from "../../facts/extractor.ts";
import { defineAt } from "../common/written.ts";
import { offer, type Schema } from "../template/context.ts";

/** The written call for a use. Its arguments are a Schema, a role, a name, and the members that follow it. */
export const USES = "uses schema";

/** A part of a file that holds a schema: all of it, or a string in its code. */
export interface Region {
  readonly x: Extractor;
  /** The file's text, with comments and all outside the region blanked. */
  readonly text: string;
  /** The definition whose code holds it. */
  readonly inside?: DefinitionBuilder;
}

export interface Place {
  readonly start: number;
  /** Where its name is. */
  readonly name: number;
  readonly end: number;
  /** Where its signature ends; by default at its end. */
  readonly body?: number;
}

/** Names that their language matches in any case are filed in lower case. */
export function filedName(schema: Schema, name: string): string {
  return schema === "table" || schema === "model" ? name.toLowerCase() : name;
}

/** Where the comment lines directly above an offset start. */
function docStart(original: string, start: number): number {
  const above = original.slice(Math.max(0, start - 2000), start).split("\n");
  if (above.pop()!.trim() !== "") return start;
  let at = original.lastIndexOf("\n", start - 1);
  let doc = start;
  for (let line; (line = above.pop()) !== undefined && /^\s*(?:\/\/|--|#)/.test(line); at -= line.length + 1) {
    doc = at - line.trimStart().length;
  }
  return doc;
}

export function define(
  region: Region,
  kind: Kind,
  name: string,
  place: Place,
  parent?: DefinitionBuilder,
): DefinitionBuilder {
  const { x, inside } = region;
  const { start, end, body = end } = place;
  return defineAt(x, {
    kind,
    name,
    span: { start, end },
    offsets: { name: place.name, body, doc: docStart(x.original, start) },
    parent: parent ?? inside ?? x.module,
    // The code around a string cannot name what the string defines.
    flags: inside ? Flag.Local | Flag.Entry : Flag.Public,
    unbound: inside !== undefined,
  });
}

export function declare(
  x: Extractor,
  schema: Schema,
  def: DefinitionBuilder,
  name: string = def.name,
): DefinitionBuilder {
  offer(x, schema, filedName(schema, name), () => x.exprs.defined(def));
  return def;
}

export function use(x: Extractor, offset: number, schema: Schema, role: Role, ...path: string[]): void {
  x.writtenCalls.push({ name: USES, offset, args: [schema, role, ...path] });
}
