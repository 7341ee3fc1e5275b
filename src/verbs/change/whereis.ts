// `--whereis`: finds a name on branches that are not checked out. They share most blobs, so each blob is read once.

import type { Answer } from "../../base/answer.ts";
import { remember } from "../../base/collections.ts";
import { isType } from "../../base/model.ts";
import { compareText } from "../../base/order.ts";
import { Refusal } from "../../base/refusal.ts";
import { decode, Lines } from "../../base/text.ts";
import { selectOne } from "../../graph/select.ts";
import { holderName } from "../../graph/symbols.ts";
import { occurrences } from "../../history/lines.ts";
import { type Branch, type Repository, requireHead, requireRepository, short } from "../../history/repository.ts";
import { languageOfPath } from "../../languages/registry.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { clip } from "../signature.ts";
import { branchesNamed } from "./branches.ts";

interface Line {
  path: string;
  line: number;
  kind: "def" | "ref";
  /** The line's text. */
  source: string;
}

/** The branches that hold a name. */
export interface WhereisResult {
  symbol_name: string;
  on_head: boolean;
  refs_scanned: number;
  hit_count: number;
  at: string;
  hits: ({ ref: string; tip: string; date: string } & Line)[];
}

const BLOBS_A_READ = 500;
const LINE_CHARS = 120;

/** The lines that hold a name in each blob, by id. A line that an earlier version of its file had is not parsed again. */
async function scan(repository: Repository, name: string, blobs: [oid: string, path: string][]) {
  const found = new Map<string, Line[]>();
  const kinds = new Map<string, Line["kind"]>();
  for (let at = 0; at < blobs.length; at += BLOBS_A_READ) {
    const batch = blobs.slice(at, at + BLOBS_A_READ);
    const contents = await repository.blobs(batch.map(([oid]) => oid));
    for (const [i, [oid, path]] of batch.entries()) {
      const text = (contents[i] && decode(contents[i], repository.workspace.options.encoding)?.text) ?? "";
      const offsets = occurrences(text, name);
      if (offsets.length === 0) continue;
      const lines = new Lines(text);
      const hits = [...new Set(offsets.map((offset) => lines.lineAt(offset)))].map((line) => ({
        line,
        whole: lines.text(line),
      }));
      const defined = new Set<number>();
      const unseen = hits.some(({ whole }) => !kinds.has(`${path}\0${whole}`));
      for (const one of unseen ? await repository.workspace.definitionsOf(path, text) : []) {
        if (one.name === name && one.parent >= 0 && one.kind !== "sec" && one.kind !== "test") defined.add(one.line);
      }
      found.set(
        oid,
        hits.map(({ line, whole }) => {
          const own = defined.has(line) ? "def" : "ref";
          const known = remember(kinds, `${path}\0${whole}`, () => own);
          return { path, line, kind: unseen ? own : known, source: clip(whole.trim(), LINE_CHARS) };
        }),
      );
    }
  }
  return found;
}

/** The member of `Type.member`, which no line of code need spell out. Any other text stays as it is. */
async function withoutType(workspace: Workspace, text: string): Promise<string> {
  const [, type, member] = /([^.]+)\.([^.]+)$/.exec(text) ?? [];
  if (member === undefined) return text;
  const index = await workspace.index();
  const isMember = index.named(type).some(({ kind }) => isType(kind)) ||
    index.named(member).some((one) => one.kind !== "sec" && holderName(one) === type);
  return isMember ? member : text;
}

/** The name in a selector, and the part of a path that narrows it. */
async function wanted(workspace: Workspace, selector: string): Promise<{ name: string; file: string }> {
  if (selector.startsWith("@")) return { name: selectOne(await workspace.index(), selector).name, file: "" };
  const parts = selector.trim().replace(/#\w+$/, "").split(/:+/);
  const name = await withoutType(workspace, parts.at(-1) ?? "");
  if (name === "") throw new Refusal("argument", `"${selector}" does not end in a name`);
  return { name, file: parts.length > 1 && (/[./]/.test(parts[0]) || !selector.includes("::")) ? parts[0] : "" };
}

/** The branches that hold a name. */
export async function run(
  workspace: Workspace,
  args: { symbol: string; kind?: string },
): Promise<Answer<WhereisResult>> {
  const repository = await requireRepository(workspace, "--whereis");
  const head = requireHead(repository, "--whereis");
  const { name, file } = await wanted(workspace, args.symbol);
  const others = await branchesNamed(repository, args.kind);
  const refs: Branch[] = [{ name: "HEAD", sha: head.sha }, ...others];
  const searched = (path: string | undefined): path is string =>
    path !== undefined && path.includes(file) && languageOfPath(path) !== undefined;

  const base = new Map(
    (await repository.tree(head.sha)).values().filter(({ path, kind }) => kind === "file" && searched(path))
      .map(({ path, oid }) => [path, oid]),
  );
  const diffs = await repository.changes(others.map(({ sha }) => ({ base: head.sha, commit: sha })));
  const overlays = [[], ...diffs].map((changes) =>
    new Map(changes.flatMap(({ path: inGit, after }) => {
      const path = repository.pathOf(inGit);
      return searched(path) ? [[path, after] as const] : [];
    }))
  );
  const blobs = new Map<string, string>();
  for (const files of [base, ...overlays]) {
    for (const [path, oid] of files) if (oid && !blobs.has(oid)) blobs.set(oid, path);
  }
  const found = await scan(repository, name, [...blobs]);
  if (repository.lacked > 0) repository.discloseLack("some versions of files were not searched");
  const linesIn = (files: Iterable<readonly [string, string | undefined]>) =>
    [...files].flatMap(([path, oid]) => (found.get(oid ?? "") ?? []).map((line) => ({ ...line, path })));

  const onHead = linesIn(base);
  const known = new Set(onHead.map(({ path, source }) => `${path}\0${source}`));
  const tips = await repository.commits(refs.map(({ sha }) => sha));
  const rows = refs.flatMap((ref, i) => {
    const all = [...onHead.filter(({ path }) => !overlays[i].has(path)), ...linesIn(overlays[i])]
      .sort((a, b) => compareText(a.path, b.path) || a.line - b.line);
    // A branch shows its definitions, and of its other lines only those that HEAD lacks.
    const news = all.filter(({ kind, path, source }) => i === 0 || kind === "def" || !known.has(`${path}\0${source}`));
    return (news.length > 0 ? news : all.slice(0, 1))
      .map((line) => ({ ref: ref.name, tip: short(ref.sha), date: tips[i].day, ...line }));
  });
  const hits = [...rows.filter(({ kind }) => kind === "def"), ...rows.filter(({ kind }) => kind === "ref")];
  const defines = ({ kind }: Line) => kind === "def";
  const data: WhereisResult = {
    symbol_name: name,
    on_head: rows.some(defines) ? onHead.some(defines) : onHead.length > 0,
    refs_scanned: others.length,
    hit_count: hits.length,
    at: short(head.sha),
    hits,
  };
  return { tag: "whereis", data };
}
