// An agent cannot see its edit land, so the file is parsed before and after, and the two are compared.

import { type Splice, splicedText } from "../base/encode.ts";
import { MASK } from "../base/mask.ts";
import { type Definition, isCallable, isType, type Span } from "../base/model.ts";
import type { Parsed } from "../ingest/parsed.ts";
import { lexiconOf } from "../languages/profiles.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { errorsIn } from "./doubt.ts";
import { isBalanced } from "./layout.ts";

/** What the caller knows of the splices. */
export interface Intent {
  /** The definition that is replaced. Another that shares its text, as in `a, b = 1, 2`, must survive. */
  replaces?: Definition;
  /** A name that the splices change, also where it is the scope of other definitions. */
  renames?: { from: string; to: string };
}

function key({ scope, name }: Definition): string {
  return scope ? `${scope}::${name}` : name;
}

function isCode({ kind }: Definition): boolean {
  return isCallable(kind) || isType(kind) || kind === "test";
}

const startsIn = ({ span }: Definition, { start, end }: Span) => span.start >= start && span.start < end;

/** Each splice, with the place of its text in the new file. */
function landings(splices: readonly Splice[]): [Splice, Span][] {
  let shift = 0;
  return splices.map((splice) => {
    const start = splice.start + shift;
    shift += splice.text.length - (splice.end - splice.start);
    return [splice, { start, end: start + splice.text.length }];
  });
}

/** In a file that has errors already, their total can fall while a splice adds one. */
function addsError(old: string, before: Parsed, after: Parsed, splice: Splice, landed: Span): boolean {
  const errors = errorsIn(after, landed);
  const lexicon = lexiconOf(after.language);
  return errors > errorsIn(before, splice) || (after.errors > 0 && lexicon !== undefined &&
    !isBalanced(splice.text, lexicon) && isBalanced(old.slice(splice.start, splice.end), lexicon));
}

/** Wrong indentation or an open comment can parse well and still swallow the neighbours. */
function lostNeighbour(before: Parsed, after: Parsed, splices: readonly Splice[], { replaces, renames }: Intent) {
  const plain = (definition: Definition) =>
    key(definition).replace(/[\p{L}\p{M}\p{N}_$#?!]+/gu, (word) => word === renames?.from ? renames.to : word);
  const left = Map.groupBy(after.definitions, plain);
  const sharesText = (other: Definition) =>
    replaces !== undefined && other.localId !== replaces.localId && other.parent === replaces.parent &&
    other.name !== replaces.name && other.span.start === replaces.span.start;
  return before.definitions.find((definition) => {
    const stays = isCode(definition) && !splices.some((splice) => startsIn(definition, splice));
    return (stays || sharesText(definition)) && !left.get(plain(definition))?.pop();
  });
}

function misindented(before: Parsed, after: Parsed, splice: Splice, landed: Span): string | undefined {
  const written = after.definitions.filter((definition) => isCode(definition) && startsIn(definition, landed));
  const [first] = written;
  const left = new Set(after.definitions.map(key));
  const moved = first && /^[ \t\r\n]/.test(splice.text) &&
    before.definitions.find((old) => isCode(old) && old.name === first.name && !left.has(key(old)));
  if (moved) return `would turn ${key(moved)} into ${key(first)} (check the indentation)`;
  // Where indentation makes the blocks, a grammar accepts a header with nothing under it.
  const hollow = written.find(({ span }) =>
    span.end <= landed.end && splice.text.slice(0, span.end - landed.start).trimEnd().endsWith(":")
  );
  return hollow && `leaves ${key(hollow)} without a body (indent its lines as they will stand in the file)`;
}

/** What splices of a file's text would break, if anything. They are in order, and do not overlap. */
export async function damageOf(
  workspace: Workspace,
  path: string,
  old: string,
  splices: readonly Splice[],
  intent: Intent = {},
): Promise<string | undefined> {
  const edited = splicedText(old, splices);
  // A body that was shown with its credentials masked must not be written back that way.
  if (edited.split(MASK).length > old.split(MASK).length) {
    return `holds ${MASK}, the mask of a credential (read the body with --no-redact)`;
  }
  const [before, after] = [await workspace.parse(path, old), await workspace.parse(path, edited)];
  if (!before) return undefined;
  if (!after) return "leaves a file that cannot be parsed";
  const placed = landings(splices);
  if (after.errors > before.errors || placed.some((pair) => addsError(old, before, after, ...pair))) {
    return "adds a syntax error";
  }
  const lost = lostNeighbour(before, after, splices, intent);
  if (lost && splices.some((splice) => startsIn(lost, splice))) {
    return `would remove ${key(lost)}, which is declared in the same statement`;
  }
  if (lost) return `would remove ${key(lost)} or move it to another scope (check the indentation)`;
  return placed.map((pair) => misindented(before, after, ...pair)).find(Boolean);
}
