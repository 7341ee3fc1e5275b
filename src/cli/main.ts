// The command line from start to exit status. What a question does not need is imported only on demand.

import { messageOf, Refusal } from "../base/refusal.ts";
import { VERSION } from "../base/version.ts";
import { keepOnly } from "../host/permissions.ts";
import { commandLine, exit, writeError, writeOut } from "../host/stdio.ts";
import { system } from "../host/system.ts";
import { describeRefusal } from "../serialize/mod.ts";
import { printable } from "../serialize/printable.ts";
import { needsOf } from "./needs.ts";
import { type Command, parseCommand } from "./parse.ts";
import { answerQuestion } from "./question.ts";

async function perform(command: Command): Promise<number> {
  keepOnly(needsOf(command));
  if (command.kind === "ask") {
    return await answerQuestion(system, command).catch(async (error) => {
      throw (await import("./stray.ts")).explainStray(system, command, error);
    });
  }
  if (command.kind === "version") writeOut(`ripwire ${VERSION}\n`);
  if (command.kind === "help") writeOut((await import("./help.ts")).help(command.topic));
  if (command.kind === "completions") writeOut((await import("./completions.ts")).completionScript(command.shell));
  if (command.kind === "serve") await (await import("./service.ts")).serve(system, command);
  return 0;
}

function report(error: unknown): number {
  if (error instanceof Refusal) {
    writeError(`ripwire: ${describeRefusal(error)}\n`);
    return error.exit;
  }
  const traced = error instanceof Error && system.env("RIPWIRE_DEBUG") ? error.stack : undefined;
  writeError(`ripwire: internal error: ${printable(traced ?? `${messageOf(error)} (RIPWIRE_DEBUG=1 shows where)`)}\n`);
  return 1;
}

/** Runs the command line, with `extra` words before the user's, and ends the process. */
export async function main(extra: readonly string[] = []): Promise<never> {
  try {
    return exit(await perform(parseCommand([...extra, ...commandLine()])));
  } catch (error) {
    return exit(report(error));
  }
}
