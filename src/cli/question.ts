// Runs one verb for the command line: input from files, progress and notices on stderr, the answer on stdout.

import { Refusal } from "../base/refusal.ts";
import { decode, isLossy } from "../base/text.ts";
import { typedPath } from "../host/confine.ts";
import type { Host } from "../host/host.ts";
import { errorIsTerminal, readInput, writeError, writeOut } from "../host/stdio.ts";
import { serialize } from "../serialize/mod.ts";
import { printable } from "../serialize/printable.ts";
import { ARGUMENT_LIMITS } from "../verbs/arguments.ts";
import { askByName, table } from "../verbs/ask.ts";
import { openSession } from "../workspace/session.ts";
import type { Question } from "./parse.ts";

const QUIET_MS = 1000;
const REDRAW_MS = 100;
const CLEAR_LINE = "\r\x1b[K";
/** Edits whose payload lands before a line break. The one that ends a file or here-document would add a blank line. */
const ENDS_MID_LINE: readonly string[] = ["replace_symbol_body", "insert_after_symbol"];

async function readText(host: Host, file: string, exact: boolean): Promise<string> {
  const bytes = await readInput(ARGUMENT_LIMITS.input, file === "-" ? undefined : typedPath(host, file));
  if (!bytes) throw new Refusal("not-found", `there is no file ${file}`);
  const decoded = decode(bytes);
  const name = file === "-" ? "stdin" : file;
  if (!decoded) throw new Refusal("argument", `${name} is not text`);
  if (exact && isLossy(bytes, decoded)) {
    throw new Refusal("argument", `${name} is not valid ${decoded.encoding}; save what is to be written as UTF-8`);
  }
  return decoded.text;
}

/** The arguments, with the text of each file that they name. */
async function withInputs(host: Host, { name, args }: Question): Promise<Record<string, unknown>> {
  const filled = { ...args };
  for (const [key, param] of Object.entries(table[name].params)) {
    const value = args[key];
    if (typeof value === "string" && (param.type === "input" || (param.stdin && value === "-"))) {
      const text = await readText(host, value, table[name].effects?.includes("write") ?? false);
      filled[key] = ENDS_MID_LINE.includes(name) ? text.replace(/\r?\n$/, "") : text;
    }
  }
  return filled;
}

/** A line on a terminal's stderr, once an index has taken a second. */
function progressLine(host: Host): { update(done: number, total: number): void; clear(): void } {
  let due = host.now() + QUIET_MS;
  let drawn = false;
  return {
    update(done, total) {
      if (host.now() < due) return;
      due = host.now() + REDRAW_MS;
      if (!errorIsTerminal()) return;
      drawn = true;
      writeError(`${CLEAR_LINE}ripwire: indexing, ${Math.floor(done / total * 100)}%`);
    },
    clear() {
      if (drawn) writeError(CLEAR_LINE);
    },
  };
}

/** Asks one verb and prints its answer. Returns the exit status. */
export async function answerQuestion(host: Host, question: Question): Promise<number> {
  const session = openSession(host, question.workspace);
  const progress = progressLine(host);
  try {
    const args = await withInputs(host, question);
    const { result, notices } = await session.request(
      (workspace) => askByName(workspace, question.name, args, question),
      { onProgress: progress.update },
    ).finally(progress.clear);
    writeOut(serialize(result, question.format));
    for (const notice of new Set([...question.notices, ...notices, ...result.notices ?? []])) {
      writeError(`ripwire: ${printable(notice)}\n`);
    }
    return result.exit ?? 0;
  } finally {
    session.close();
  }
}
