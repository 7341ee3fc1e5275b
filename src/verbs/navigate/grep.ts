// `--grep`, and the search that `--regex` shares. Each hit names its definition, and the product's code comes first.

import type { Answer } from "../../base/answer.ts";
import { Refusal } from "../../base/refusal.ts";
import { Lines } from "../../base/text.ts";
import { isCode, qualified } from "../../graph/symbols.ts";
import { symbolAt } from "../../graph/walk.ts";
import { holdsSecrets } from "../../languages/other.ts";
import { FileFlag, type Index, type IndexedFile } from "../../store/index.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { page, type PageArgs, type PageInfo } from "../page.ts";
import { isCredentialFile, redactFile } from "../redact.ts";
import { windowOf } from "../signature.ts";
import type { Peers } from "../verb.ts";

const DEFAULT_ROWS = 100;
const WIDTH = 200;
/** The largest file outside the index that is searched. */
const MOST_BYTES = 1 << 20;

/** A line that holds the pattern, and the definition around it. */
export interface Hit {
  line: number;
  enclosing?: string;
  before?: { text: string };
  match: { text: string };
  after?: { text: string };
}

/** The lines that hold some text, by file. */
export interface GrepResult extends PageInfo {
  pattern: string;
  file_count: number;
  hit_count: number;
  /** Hits in comments, documents and data, when only code was asked for. */
  suppressed?: number;
  /** Text files that were not searched. */
  unsearched?: number;
  /** Why a pattern that looks like a regular expression found nothing. */
  hint?: string;
  files: { path: string; hits: Hit[] }[];
}

/** The product's code, then tests and examples, then prose and data, then generated, vendored and unparsed files. */
function tierOf(file: IndexedFile | undefined): number {
  if (!file || file.flags & (FileFlag.Generated | FileFlag.Vendored | FileFlag.Other)) return 3;
  if (!isCode(file)) return 2;
  return file.flags & (FileFlag.Test | FileFlag.Example) ? 1 : 0;
}

/** The text of a file outside the index: empty for a binary or a link, undefined when it is not to be searched. */
function otherText(workspace: Workspace, path: string): string | undefined {
  try {
    const stat = workspace.host.reader.stat(workspace.locate(path));
    if ((holdsSecrets(path) && !isCredentialFile(path)) || (stat?.size ?? 0) > MOST_BYTES) return undefined;
    return workspace.readText(path)?.text ?? "";
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}

function offsetsOf(text: string, pattern: string): number[] {
  const sought = pattern.includes("\n") && text.includes("\r\n") ? pattern.replace(/\r?\n/g, "\r\n") : pattern;
  const offsets: number[] = [];
  for (let at = text.indexOf(sought); at >= 0; at = text.indexOf(sought, at + sought.length)) offsets.push(at);
  return offsets;
}

/** The offsets that lie outside comments and documentation. */
async function inCode(workspace: Workspace, file: IndexedFile | undefined, offsets: number[]): Promise<number[]> {
  if (!file || !isCode(file)) return [];
  const { text } = workspace.source(file);
  const parsed = await workspace.parse(file.path, text);
  if (!parsed) return offsets;
  const { tree, definitions } = parsed;
  const prose = new Uint8Array(text.length);
  for (const { doc } of definitions) prose.fill(1, doc.start, doc.end);
  for (let node = 1; node < tree.columns.size; node++) {
    if (tree.isComment(node)) prose.fill(1, tree.start(node), tree.end(node));
  }
  return offsets.filter((offset) => !prose[offset]);
}

interface MatchedLine {
  path: string;
  line: number;
  offset: number;
  column: number;
  text: string;
}

function hitLines(path: string, text: string, offsets: readonly number[]): MatchedLine[] {
  const lines = new Lines(text);
  return Array.from(Map.groupBy(offsets, (offset) => lines.lineAt(offset)), ([line, [offset]]) => ({
    path,
    line,
    offset,
    column: offset - lines.start(line),
    text: lines.text(line),
  }));
}

/** What a search of text takes. */
export interface GrepArgs extends PageArgs {
  pattern: string;
  in?: "code" | "any";
  context?: number;
  before?: number;
  after?: number;
  and?: readonly string[];
  not?: readonly string[];
  scope?: "line" | "file";
}

/** The rows of one file's hits. Masked lines read as they do when all of the file is masked. */
function hitsIn(
  workspace: Workspace,
  index: Index,
  found: readonly MatchedLine[],
  args: GrepArgs,
  redacts: boolean,
): Hit[] {
  const { context = 0, before = context, after = context } = args;
  const { path } = found[0];
  const file = index.fileAt(path);
  const whole = file ? workspace.source(file).text : otherText(workspace, path) ?? "";
  const lines = new Lines(redacts ? redactFile(path, whole) : whole);
  const excerpt = (first: number, last: number) => {
    const shown = Array.from({ length: last - first + 1 }, (_, i) => windowOf(lines.text(first + i), 0, WIDTH));
    return shown.length > 0 ? { text: shown.join("\n") } : undefined;
  };
  return found.map(({ line, offset, column }) => {
    const around = file && symbolAt(index, file, offset);
    const titled = around?.kind === "test" || around?.kind === "sec";
    const text = lines.text(line);
    return {
      line,
      enclosing: !around || around.kind === "module" ? undefined : titled ? around.name : qualified(around),
      before: excerpt(Math.max(1, line - before), line - 1),
      match: { text: windowOf(text, Math.min(column, text.length), WIDTH) },
      after: excerpt(line + 1, Math.min(lines.count, line + after)),
    };
  });
}

/** The hits whose line, or file, has every `and` and no `not`. */
function narrowed(hits: MatchedLine[], file: string, { and = [], not = [], scope }: GrepArgs): MatchedLine[] {
  const passes = (text: string) => and.every((term) => text.includes(term)) && !not.some((term) => text.includes(term));
  return scope === "file" ? passes(file) ? hits : [] : hits.filter(({ text }) => passes(text));
}

/** The lines at which `find` gives offsets, in every file that is not ignored. */
export async function search(
  workspace: Workspace,
  args: GrepArgs,
  { redacts }: Peers,
  find: (text: string) => number[],
): Promise<Answer<GrepResult>> {
  const index = await workspace.index();
  const skipped = new Map(index.skipped().map(({ path, why }) => [path, why]));
  const tiers: MatchedLine[][][] = [[], [], [], []];
  let suppressed = 0;
  let unsearched = 0;
  for (const path of index.paths()) {
    const file = index.fileAt(path);
    const text = file ? workspace.source(file).text : skipped.has(path) ? undefined : otherText(workspace, path);
    if (text === undefined && skipped.get(path) !== "binary") unsearched++;
    const offsets = text ? find(text) : [];
    if (!text || offsets.length === 0) continue;
    const linesAt = (some: readonly number[]) => narrowed(hitLines(path, text, some), text, args);
    const all = linesAt(offsets);
    const kept = args.in === "code" ? linesAt(await inCode(workspace, file, offsets)) : all;
    suppressed += all.length - kept.length;
    if (kept.length > 0) tiers[tierOf(file)].push(kept);
  }
  const files = tiers.flat();
  const found = files.flat();
  const { rows, info } = page(found, args, DEFAULT_ROWS);
  const groups = Array.from(
    Map.groupBy(rows, ({ path }) => path),
    ([path, hits]) => ({
      path,
      hits: hitsIn(workspace, index, hits, args, redacts),
    }),
  );
  const leftOut = { suppressed: suppressed || undefined, unsearched: unsearched || undefined };
  return {
    tag: "grep",
    data: {
      pattern: args.pattern,
      file_count: files.length,
      hit_count: found.length,
      ...leftOut,
      ...info,
      files: groups,
    },
  };
}

/** What people write in a regular expression, and seldom search for. */
const REGEX_SYNTAX = /\||\.[*+]|\\[bdsw.(]|\[[^\]]+-[^\]]+\]|^\^|\$$|^\(\?i\)/;

/** Finds literal text. */
export async function run(
  workspace: Workspace,
  { regex, ...args }: GrepArgs & { regex?: boolean },
  peers: Peers,
): Promise<Answer<GrepResult>> {
  if (regex) return await peers.ask("regex", { ...args }) as Answer<GrepResult>;
  const answer = await search(workspace, args, peers, (text) => offsetsOf(text, args.pattern));
  const syntax = answer.data.hit_count === 0 && !args.and && !args.not && REGEX_SYNTAX.exec(args.pattern)?.[0];
  if (!syntax) return answer;
  const hint = `the search is literal, so ${syntax} matched only itself; use --regex, or regex: true over MCP`;
  return { ...answer, data: { ...answer.data, hint } };
}
