// `--recall`: documents packed into a budget, whole where they fit and by their best sections where they do not.

import type { Answer } from "../../base/answer.ts";
import { estimateTokens } from "../../base/tokens.ts";
import { decisionFolders } from "../../memory/join.ts";
import { FileFlag, type Index } from "../../store/index.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { rankDocuments, type RankedDocument } from "./documents.ts";

const DEFAULT = { documents: 8, budget: 8000 } as const;
/** What the header and a document's title line cost at most, beside its path. */
const FRAME = { header: 45, title: 25 } as const;
/** Fewer tokens than this hold nothing worth reading. */
const LEAST_EXCERPT = 40;

/** A document, whole or by its best sections. */
export interface DocumentRow {
  path: string;
  /** The ranges of lines that are shown, when that is not all. */
  lines?: string[];
  total_lines?: number;
  text: string;
}

/** The documents about a task, best first. */
export interface RecallResult {
  total: number;
  shown: number;
  capped: boolean;
  max_tokens: number;
  est_tokens: number;
  /** The answer was over `token_budget`, and no document is given. */
  withheld?: boolean;
  documents: DocumentRow[];
}

interface Args {
  task: string;
  top_k?: number;
  budget_tokens?: number;
  token_budget?: number;
}

/** The sections that match best, in the document's order. Of one that is too long, its start. */
function excerpt(workspace: Workspace, index: Index, { file, sections }: RankedDocument, budget: number): DocumentRow {
  const { lines } = workspace.source(file);
  const symbols = index.symbolsIn(file.number);
  const ranges: [first: number, last: number][] = [];
  const best = [...sections].sort((a, b) => b[1] - a[1] || a[0] - b[0]);
  let left = budget;
  for (const [number] of best.filter(([, score]) => score >= best[0][1] / 2)) {
    const at = number - file.firstSymbol;
    const first = at === 0 ? 1 : symbols[at].line;
    const end = (symbols[at + 1]?.line ?? lines.count + 1) - 1;
    let [last, cost] = [first - 1, 8];
    for (; last < end; last++) {
      const more = estimateTokens(`${lines.text(last + 1)}\n`);
      if (cost + more > left) break;
      cost += more;
    }
    if (last < first || (last < end && ranges.length > 0)) continue;
    ranges.push([first, last]);
    left -= cost;
  }
  const runs: typeof ranges = [];
  for (const range of ranges.sort((a, b) => a[0] - b[0])) {
    if (runs.at(-1)?.[1] === range[0] - 1) runs[runs.length - 1][1] = range[1];
    else runs.push(range);
  }
  return {
    path: file.path,
    lines: runs.map((range) => range.join("-")),
    total_lines: lines.count,
    text: runs.map(([first, last]) => lines.text(first, last).trimEnd()).join("\n\n[…]\n\n"),
  };
}

function printed({ documents, ...counts }: RecallResult): string {
  const header = Object.entries(counts).map(([key, value]) => `${key}=${Number(value)}`).join(" ");
  const advice = counts.total === 0 ? ["No document has these words; --grep searches code as well."] : [];
  const parts = documents.map(({ path, lines, total_lines, text }) =>
    `== ${path}${lines ? ` (lines ${lines.join(", ")} of ${total_lines})` : ""} ==\n${text}`
  );
  return `${[`recall ${header}`, ...advice, ...parts].join("\n\n")}\n`;
}

/** What the repository's documents say about a task. */
export async function run(workspace: Workspace, args: Args): Promise<Answer<RecallResult>> {
  const { top_k: most = DEFAULT.documents, budget_tokens: budget = DEFAULT.budget, token_budget: gate } = args;
  const index = await workspace.index();
  const hidden = await decisionFolders(workspace);
  const files = index.files().filter(({ flags, path }) =>
    flags & FileFlag.Doc && !hidden.some((prefix) => path.startsWith(prefix))
  );
  const ranked = rankDocuments(index, files, args.task);
  const documents: DocumentRow[] = [];
  let left = budget - FRAME.header;
  for (const [at, document] of ranked.slice(0, most).entries()) {
    const { path } = document.file;
    const { lines } = workspace.source(document.file);
    const text = lines.text(1, lines.count).trimEnd();
    const room = left - FRAME.title - estimateTokens(path);
    // One long document must not crowd out those after it.
    const share = at === Math.min(most, ranked.length) - 1 ? room : Math.max(room * 0.6, Math.min(room, 400));
    const whole = estimateTokens(text) <= share;
    if (!whole && share < LEAST_EXCERPT) continue;
    const row = whole ? { path, text } : excerpt(workspace, index, document, share);
    if (row.text === "") continue;
    documents.push(row);
    left = room - estimateTokens(row.text) - (row.lines?.length ?? 0) * 5;
  }
  const capped = documents.length < ranked.length || documents.some(({ lines }) => lines);
  const data: RecallResult = {
    total: ranked.length,
    shown: documents.length,
    capped,
    max_tokens: budget,
    est_tokens: budget,
    documents,
  };
  data.est_tokens = estimateTokens(printed(data));
  if (gate === undefined || data.est_tokens <= gate) return { tag: "recall", data, document: printed(data) };
  const withheld = {
    ...data,
    shown: 0,
    capped: true,
    withheld_est_tokens: data.est_tokens,
    budget: gate,
    withheld: true,
    documents: [],
  };
  const notices = [`the documents are about ${data.est_tokens} tokens; --max-tokens=${gate} trims them to fit`];
  return { tag: "r", data: withheld, exit: 3, notices };
}
