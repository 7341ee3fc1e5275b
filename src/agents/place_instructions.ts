// A few lines in the agent's instruction file, which subagents read too. A sum in the opening marker tells whether the
// user has edited them since.

import { fnv1a64 } from "../base/hash.ts";
import { endOfLine, type TextEdit, withoutParagraph, withParagraph } from "./change.ts";

const BLOCK = /^<!-- ripwire:begin (\w*) -->$((?:(?!<!-- ripwire:begin )[^])*?)^<!-- ripwire:end -->/m;
/** VS Code applies an `.instructions.md` file only to the paths that it names. */
const APPLY_TO_ALL = '---\napplyTo: "**"\n---\n';

/** White space is left out, since formatters change it. */
function sumOf(body: string): string {
  return fnv1a64(body.replace(/\s+/g, "")).slice(0, 8);
}

function blockFor(command: string): string[] {
  const body = [
    "## Code search",
    "",
    `ripwire answers from this repository's call graph. Use its MCP tools, or run \`${command} . FLAG\`.`,
    "",
    '- Start a task with `find` (`--find="TASK"`), before you search or read files.',
    "- Before you change a definition, get its users with `uses` (`--uses=SYM`) or `impact` (`--impact=SYM`).",
    "- After your edits, `test_gate` (`--test-gate`) names the tests to run.",
  ];
  return [`<!-- ripwire:begin ${sumOf(body.join(""))} -->`, "", ...body, "", "<!-- ripwire:end -->"];
}

/** Whether a text holds our block. */
export function hasInstructions(text: string): boolean {
  return BLOCK.test(text);
}

/** Puts in the block for a user who starts ripwire with `command` or, without one, takes it out. */
export function instructionsEdit(path: string, command: string | undefined, force: boolean): TextEdit {
  const header = path.endsWith(".instructions.md") ? APPLY_TO_ALL : "";
  const edit = (text: string) => {
    const found = BLOCK.exec(text);
    if (!found) return command ? withParagraph(text || header, blockFor(command)) : text;
    if (found[1] !== sumOf(found[2]) && !force) return undefined;
    const [before, after] = [text.slice(0, found.index), text.slice(found.index + found[0].length)];
    if (command) return before + blockFor(command).join(endOfLine(text)) + after;
    const rest = withoutParagraph(before, after);
    return rest === header ? "" : rest;
  };
  return { path, edit };
}
