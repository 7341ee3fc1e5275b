// Changes one table of a TOML file line by line, since writing the parsed file back would drop the user's comments.

import { parse, TomlError } from "smol-toml";
import { Refusal } from "../base/refusal.ts";
import { endOfLine, withoutParagraph, withParagraph } from "./change.ts";

const STRING_OR_COMMENT = /"""[^]*?"""|'''[^]*?'''|"(?:\\.|[^"\\\n])*"|'[^'\n]*'|#[^\r\n]*/g;

/** Parses a TOML settings file. The parser's own message would quote it. */
export function parseToml(path: string, text: string): Record<string, unknown> {
  try {
    return parse(text, { integersAsBigInt: "asNeeded" });
  } catch (error) {
    throw new Refusal("failed", `${path}${error instanceof TomlError ? `:${error.line}` : ""} is not valid TOML`);
  }
}

/** A header, or a key with its value, over all of its lines but for the last line break. */
interface Statement {
  start: number;
  end: number;
  /** The dotted name of the table that it opens or stands in. */
  table: string;
  key?: string;
}

function statementsOf(text: string): Statement[] {
  // Of the same length, without comments, and with nothing in a string that could be taken for syntax.
  const masked = text.replace(
    STRING_OR_COMMENT,
    (found) => found[0] === "#" ? " ".repeat(found.length) : found.replace(/["']/g, " ").replace(/[^\w -]/g, "_"),
  );
  const statements: Statement[] = [];
  let table = "";
  let depth = 0;
  for (const { 0: line, index } of masked.matchAll(/[^\r\n]+/g)) {
    const bare = line.replace(/\s/g, "");
    const span = { start: index, end: index + line.length };
    if (depth > 0) statements[statements.length - 1].end = span.end;
    else if (bare.startsWith("[")) statements.push({ ...span, table: table = bare.slice(1, -1) });
    else if (bare !== "") statements.push({ ...span, table, key: bare.split("=")[0] });
    depth += bare.split(/[[{]/).length - bare.split(/[\]}]/).length;
  }
  return statements;
}

/** Replaces a statement by some lines. Its comments stay, on lines of their own. */
function replaced(text: string, { start, end, key }: Statement, lines: readonly string[]): string {
  const comments = text.slice(start, end).match(STRING_OR_COMMENT)?.filter((found) => found[0] === "#") ?? [];
  const [before, after, middle] = [text.slice(0, start), text.slice(end), [...comments, ...lines]];
  if (middle.length > 0) return before + middle.join(endOfLine(text)) + after;
  return key === undefined ? withoutParagraph(before, after) : before.replace(/\r?\n$/, "") + after;
}

/** Sets keys of a table to strings or lists of them, and adds the table if no header opens it. */
export function withTable(text: string, table: string, values: Readonly<Record<string, string | string[]>>): string {
  // A JSON string is also a TOML basic string.
  const lineOf = (key: string) => `${key} = ${JSON.stringify(values[key]).replaceAll('","', '", "')}`;
  const keys = Object.keys(values);
  if (!statementsOf(text).some((one) => one.table === table)) {
    return withParagraph(text, [`[${table}]`, ...keys.map(lineOf)]);
  }
  for (const key of keys) {
    const own = statementsOf(text).filter((one) => one.table === table);
    const [old, { end }] = [own.find((one) => one.key === key), own[own.length - 1]];
    text = old
      ? replaced(text, old, [lineOf(key)])
      : text.slice(0, end) + endOfLine(text) + lineOf(key) + text.slice(end);
  }
  return text;
}

/** Removes a table and those below it. */
export function withoutTable(text: string, table: string): string {
  const own = statementsOf(text).filter((one) => `${one.table}.`.startsWith(`${table}.`));
  return own.reduceRight((rest, statement) => replaced(rest, statement, []), text);
}
