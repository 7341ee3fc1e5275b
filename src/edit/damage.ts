// An agent cannot see its edit land, so the file is parsed before and after, and the two are compared.

import type { Splice } from "../base/encode.ts";
import { type Definition, isCallable, isType } from "../base/model.ts";
import type { Parsed } from "../ingest/parsed.ts";

function key({ scope, name }: Definition): string {
  return scope ? `${scope}::${name}` : name;
}

function isCode({ kind }: Definition): boolean {
  return isCallable(kind) || isType(kind);
}

/** What a splice would break, if anything. */
export function damageOf(before: Parsed, after: Parsed, splice: Splice): string | undefined {
  if (after.errors > before.errors) return "adds a syntax error";
  if (before.errors > 0) return undefined;
  // Wrong indentation or an open comment can parse well and still swallow the neighbours.
  const left = new Set(after.definitions.map(key));
  const gone = before.definitions.filter((definition) => isCode(definition) && !left.has(key(definition)));
  const lost = gone.find(({ span }) => span.end <= splice.start || span.start >= splice.end);
  if (lost) return `would remove ${key(lost)} or move it to another scope (check the indentation)`;

  const payloadEnd = splice.start + splice.text.length;
  const written = after.definitions.filter(({ span }) => span.start >= splice.start && span.start < payloadEnd)
    .filter(isCode);
  const [first] = written;
  const moved = first && /^[ \t\r\n]/.test(splice.text) && gone.find(({ name }) => name === first.name);
  if (moved) return `would turn ${key(moved)} into ${key(first)} (check the indentation)`;
  // Where indentation makes the blocks, a grammar accepts a header with nothing under it.
  const hollow = written.find(({ span }) => splice.text.slice(0, span.end - splice.start).trimEnd().endsWith(":"));
  return hollow && `leaves ${key(hollow)} without a body (indent its lines as they will stand in the file)`;
}
