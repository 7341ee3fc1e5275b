// The answer of `--find` as text that needs no legend: paths, numbered lines as grep prints them, and plain reasons.

import type { DecisionList } from "../../memory/join.ts";
import type { CallChain } from "./find_chain.ts";
import type { FindResult, FoundFile, RelatedFile, WordUses } from "./find_result.ts";

const count = (number: number, noun: string) => `${number} ${noun}${number === 1 ? "" : "s"}`;

function chainLines({ from, to, steps }: CallChain): string[] {
  if (steps.length === 0) return [`No chain of calls found from ${from} to ${to}. Dynamic calls are not seen.`];
  return [
    `${from} reaches ${to} in ${count(steps.length, "step")}:`,
    ...steps.map(({ path, line, callee, passed, guessed, text }) =>
      `${path}:${line}: ${text}  [${passed ? "only refers to" : "calls"} ${callee}${guessed ? ", by name only" : ""}]`
    ),
  ];
}

function fileLines({ path, line_count, reason, notes = [], ranges }: FoundFile): string[] {
  return [
    `${path} (${count(line_count, "line")})${reason ? `  [${reason}]` : ""}`,
    ...notes.map(({ symbol_name, on, changed, text }) =>
      `Note on ${symbol_name ?? on ?? "this file"}${changed ? " (changed since)" : ""}: ${text}`
    ),
    ...ranges.flatMap(({ start_line, continues_to, text }, i) => [
      ...text.split("\n").map((line, offset) => `${start_line + offset}:${line}`),
      ...continues_to ? [`… to ${continues_to}`] : i < ranges.length - 1 ? ["…"] : [],
    ]),
  ];
}

function relatedLine({ path, line, chance, definition, reason, text }: RelatedFile): string {
  const lead = chance === undefined ? "" : `${Math.round(chance * 100)}% `;
  const within = definition ? ` in ${definition.name} (${definition.start_line}-${definition.end_line})` : "";
  return `${lead}${path}${line ? `:${line}` : ""}${within}${text ? `: ${text}` : ""}${reason ? `  [${reason}]` : ""}`;
}

function wordLines({ word, file_count, complete, files }: WordUses): string[] {
  const heading = !complete
    ? `"${word}" is in ${file_count} files or more. Some other lines (--grep has all):`
    : files.length === 0
    ? `"${word}" is only in the lines above.`
    : `"${word}" is in ${count(file_count, "file")}. All its other lines:`;
  return [
    heading,
    ...files.map(({ path, lines, more, text }) =>
      `${path}:${lines}${more ? ` and ${more} more` : ""}${text ? `: ${text}` : ""}`
    ),
  ];
}

function briefWordLines(words: readonly WordUses[]): string[] {
  const nowhere = words.filter(({ files }) => files.length === 0).map(({ word }) => `"${word}"`);
  return [
    ...words.filter(({ files }) => files.length > 0).map(({ word, complete, files }) =>
      `"${word}" is also in ${files.map(({ path }) => path).join(" ")}${complete ? "" : " and more"}`
    ),
    ...nowhere.length > 0 ? [`No other source file has ${nowhere.join(", ")}`] : [],
  ];
}

function decisionLines({ rows, total = rows.length }: DecisionList): string[] {
  return [
    ...rows.map(({ id, status, text, why }) => `Decision ${id} (${status}): ${text}${why ? ` Why: ${why}` : ""}`),
    ...total > rows.length ? [`${count(total - rows.length, "more decision")} may apply; see --decisions.`] : [],
  ];
}

/** The text that the command line and MCP print. */
export function findText(result: FindResult): string {
  const { advice, absent, chain, files, related, less_likely, words, tests, decisions } = result;
  const heading = result.brief ? "Likely to change:" : "May change too, likeliest first:";
  const paragraphs = [
    [...advice ? [advice] : [], ...absent ? [`In no indexed file: ${absent.join(", ")}`] : []],
    chain ? chainLines(chain) : [],
    ...files.map(fileLines),
    related.length > 0 ? [heading, ...related.map(relatedLine)] : [],
    less_likely.length > 0 ? [`Other candidates, in order: ${less_likely.join(" ")}`] : [],
    ...result.brief ? [briefWordLines(words)] : words.map(wordLines),
    tests.length > 0 ? [`Nearest tests: ${tests.join(", ")}`] : [],
    decisions ? decisionLines(decisions) : [],
  ];
  return `${paragraphs.filter(({ length }) => length > 0).map((lines) => lines.join("\n")).join("\n\n")}\n`;
}
