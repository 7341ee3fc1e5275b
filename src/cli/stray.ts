// Any word without dashes is taken for a root. When it is no folder, the user most often meant something else by it.

import { Refusal } from "../base/refusal.ts";
import { typedPath } from "../host/confine.ts";
import type { Host } from "../host/host.ts";
import { table } from "../verbs/ask.ts";
import { invocation } from "./help.ts";
import { verbFlag } from "./options.ts";
import type { Question } from "./parse.ts";

/** The flag that a stray word was probably meant as, or meant for. */
function meant({ name, args }: Question, word: string, isFile: boolean): string | undefined {
  const verb = table[name];
  if (verb.flag === "") {
    if (isFile) return "--outline=FILE lists a file's definitions, and --expand=FILE prints it";
    if (word === "help" || word === "version") return `write --${word}`;
    const named = Object.values(table).find(({ flag }) => flag === word.replaceAll("_", "-"));
    return named && `verbs are flags, as in ${invocation(named)}`;
  }
  const flag = verbFlag(verb);
  if (!flag || flag.takes === "nothing" || verb.subject === undefined) return undefined;
  if (args[verb.subject] === undefined) return `a value goes after "=", as in --${flag.flag}=${word}`;
  if (isFile) return "a root is a whole folder, and FILE:NAME picks a definition in one file";
  return flag.param?.value === "TASK" || flag.param?.value === "STR" ? "quote a value of several words" : undefined;
}

/** Adds the likely intent to the refusal of a root. Any other error is returned as it is. */
export function explainStray(host: Host, question: Question, error: unknown): unknown {
  if (!(error instanceof Refusal)) return error;
  const word = question.workspace.roots.find((root) => error.message.startsWith(`the root ${root} `));
  if (word === undefined) return error;
  const isFile = host.reader.stat(typedPath(host, word))?.kind === "file";
  // A near folder is the better guess for a word that names nothing.
  const hint = isFile || error.retry.length === 0 ? meant(question, word, isFile) : undefined;
  return hint ? new Refusal(error.kind, `${error.message}; ${hint}`) : error;
}
