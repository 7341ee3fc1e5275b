// The pinned floor: the measures of every definition, as lines of text. docs/quality.md describes the format.

import { hashText, hex32 } from "../../base/hash.ts";
import { Flag, KINDS } from "../../base/model.ts";
import { versionIn } from "../../impact/symbol_changes.ts";
import { lexiconOf } from "../../languages/profiles.ts";
import type { Index, IndexedFile } from "../../store/index.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { Catalog } from "../clones/catalog.ts";
import { cloneGroups } from "../clones/groups.ts";
import { measure } from "../measure.ts";
import { isFunction, isOwnCode, usersOf } from "../scope.ts";
import type { Earlier, Floor } from "./floor.ts";

/** The baseline's name in the root. */
export const BASELINE_FILE = ".ripwire_quality_baseline";
const FORMAT = "format ripwire-measures 1";
const NO_HEAD = "none";

/** The letters of a definition's marks that stand for flags. */
const FLAG_MARKS = { p: Flag.Public, d: Flag.Declaration, t: Flag.Test } as const;

interface Pinned extends Earlier {
  readonly used: boolean;
}

/** A baseline as it was read. */
export interface Baseline {
  readonly head: string | undefined;
  readonly files: ReadonlyMap<string, { readonly hash: string; readonly definitions: Pinned[] }>;
}

/** The same for any encoding and line endings, so that a baseline can be shared between checkouts. */
function contentHash(workspace: Workspace, file: IndexedFile): string {
  const text = workspace.source(file).text.replaceAll("\r\n", "\n");
  return hex32(hashText(text)) + hex32(text.length);
}

/** The text of a baseline of the work tree, and how many definitions it holds. */
export function writeBaseline(workspace: Workspace, index: Index, head: string | undefined): [string, number] {
  const cloned = new Set(cloneGroups(index, new Catalog(workspace, index)).flatMap(({ members }) => members));
  const lines = ["# The floor of ripwire --quality-delta. --quality-baseline writes it.", FORMAT];
  lines.push(`head ${head ?? NO_HEAD}`);
  let count = 0;
  for (const file of index.files().filter(isOwnCode)) {
    lines.push(`file ${contentHash(workspace, file)} ${JSON.stringify(file.path)}`);
    measure(versionIn(workspace, index, file), lexiconOf(file.language)!).forEach((one, at) => {
      const symbol = file.firstSymbol + at;
      const marks = Object.entries(FLAG_MARKS).map(([mark, flag]) => one.flags & flag ? mark : "").join("") +
        (isFunction(one) && usersOf(index, symbol).size > 0 ? "u" : "") + (cloned.has(symbol) ? "c" : "");
      const numbers = [one.ccx, one.loc, one.nest, one.params, one.masks, one.size].join(" ");
      const names = JSON.stringify([one.name, one.localId]);
      lines.push(`def ${one.kind} ${numbers} ${hex32(one.essence)} ${marks || "-"} ${names}`);
      count++;
    });
  }
  return [`${lines.join("\n")}\nend ${count}\n`, count];
}

const STRING = String.raw`"(?:[^"\\\x00-\x1f]|\\["\\/bfnrt]|\\u[\da-fA-F]{4})*"`;
const FILE_LINE = new RegExp(String.raw`^file ([\da-f]{16}) (${STRING})$`);
const DEF_LINE = new RegExp(String.raw`^def (\w+) ((?:\d+ ){6})([\da-f]{8}) (\S+) (\[${STRING},${STRING}\])$`);

function definitionOf(line: string, path: string): Pinned | undefined {
  const [, word, numbers, essence, marks, names] = DEF_LINE.exec(line) ?? [];
  const kind = KINDS.find((known) => known === word);
  if (!kind) return undefined;
  const [ccx, loc, nest, params, masks, size] = numbers.split(" ").map(Number);
  const [name, localId]: string[] = JSON.parse(names);
  const flags = Object.entries(FLAG_MARKS).reduce((all, [mark, flag]) => marks.includes(mark) ? all | flag : all, 0);
  const said = { used: marks.includes("u"), cloned: marks.includes("c"), essence: parseInt(essence, 16) | 0 };
  return { path, localId, name, kind, flags, ccx, loc, nest, params, masks, size, ...said };
}

/** A baseline, or why the text is none that can be used. Lines that start with an unknown word are passed over. */
export function readBaseline(text: string): Baseline | string {
  const lines = text.split(/\r\n?|\n/).map((line) => line.trim());
  if (!lines.includes(FORMAT)) {
    if (lines.some((line) => line.startsWith("format "))) return "is in a format that this version does not know";
    const foreign = lines.some((line) => /^(?:head|ccx|loc|body|api) [\da-f]+\b/.test(line));
    return foreign ? "was written by the C++ ripwire, whose hashes cannot be read" : "is no baseline";
  }
  const files = new Map<string, { hash: string; definitions: Pinned[] }>();
  let head: string | undefined;
  let path: string | undefined;
  let count = 0;
  for (const [i, line] of lines.entries()) {
    const damaged = `is damaged at line ${i + 1}`;
    if (line.startsWith("head ")) head = line.slice(5);
    else if (line.startsWith("end ")) {
      return line === `end ${count}` && head ? { head: head === NO_HEAD ? undefined : head, files } : damaged;
    } else if (line.startsWith("file ")) {
      const [, hash, quoted] = FILE_LINE.exec(line) ?? [];
      if (!hash) return damaged;
      files.set(path = JSON.parse(quoted) as string, { hash, definitions: [] });
    } else if (line.startsWith("def ")) {
      const definition = path === undefined ? undefined : definitionOf(line, path);
      if (!definition) return damaged;
      files.get(definition.path)!.definitions.push(definition);
      count++;
    }
  }
  return "is cut short";
}

/** The floor that a baseline makes. */
export function floorAtBaseline(workspace: Workspace, index: Index, { files }: Baseline): Floor {
  const code = index.files().filter(isOwnCode);
  const same = new Set(
    code.filter((file) => files.get(file.path)?.hash === contentHash(workspace, file)).map(({ path }) => path),
  );
  const users = new Int32Array(index.symbolCount);
  index.eachEdge((from, to) => from === to || users[to]++);
  const onceUsed = code.flatMap((file) => {
    const used = new Set(files.get(file.path)?.definitions.filter(({ used }) => used).map(({ name }) => name));
    const numbers = Array.from({ length: file.symbolCount }, (_, i) => file.firstSymbol + i);
    // A prototype's edge is no use, so one edge proves nothing.
    return numbers.filter((symbol) => users[symbol] < 2 && used.has(index.symbol(symbol).name));
  });
  return {
    label: "sidecar",
    changed: code.map(({ path }) => path).filter((path) => !same.has(path)),
    earlier: [...files].flatMap(([path, { definitions }]) => same.has(path) ? [] : definitions),
    onceUsed,
  };
}
