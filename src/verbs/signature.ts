// Signatures and doc summaries, which describe a definition when its body is not shown.

import type { Kind } from "../base/model.ts";
import type { Index, Sym } from "../store/index.ts";
import type { Workspace } from "../workspace/workspace.ts";

/** The signature of these kinds includes their value, when the whole definition is at most BRIEF characters. */
const VALUED: readonly Kind[] = ["type", "var", "field"];
const BRIEF = 120;

/** Text cut to `most` characters, with a mark. A long word is not split, since half a credential would go unmasked. */
export function clip(text: string, most: number): string {
  if (text.length <= most) return text;
  return `${text.slice(0, most - 1).replace(/[\ud800-\udbff]$|(?<![\w+/=-])[\w+/=-]{8,}$/, "").trimEnd()}…`;
}

/** A line, or of a long one the part around a column, which like `clip` splits no long word. */
export function windowOf(text: string, column: number, width: number): string {
  if (text.trim().length <= width || column <= width / 2) return clip(text.trim(), width);
  const before = text.slice(column - width / 2, column).replace(/^[\udc00-\udfff]?[\w+/=-]*\s*/, "");
  return `…${clip((before + text.slice(column)).trimEnd(), width)}`;
}

/** Text on one line, without the blanks and trailing commas that only served its layout. */
export function oneLine(text: string): string {
  return text.replace(/\s+/g, " ").replace(/([([]) /g, "$1").replace(/,? ([)\]])/g, "$1").trim();
}

/** A definition up to its body, on one line. Empty for a module. */
export function signatureOf(workspace: Workspace, index: Index, symbol: Sym, most = 200): string {
  if (symbol.kind === "module") return "";
  const { span, bodyStart } = index.definition(symbol.number);
  const brief = VALUED.includes(symbol.kind) && span.end - span.start <= Math.min(most, BRIEF);
  const end = brief ? span.end : Math.min(bodyStart, span.start + most * 8);
  const head = workspace.excerpt(symbol.file, span.start, end);
  // A comment at the end of a parameter's line would swallow the rest.
  return clip(oneLine(head.replace(/\s(?:\/{2,3}|#) .*(?=\r?\n)/g, "")).replace(/ ?(?:=>|[{:;=])$/, ""), most);
}

/** The first sentence of a definition's doc comment, without comment marks. Undefined when it has none. */
export function docOf(workspace: Workspace, index: Index, symbol: Sym, most = 120): string | undefined {
  const { doc } = index.definition(symbol.number);
  if (doc.start === doc.end) return undefined;
  const prose = workspace.source(symbol.file).text.slice(doc.start, Math.min(doc.end, doc.start + 1500)).split(/\r?\n/)
    .map((line) =>
      line.trim().replace(/(?:\*+\/|"""|''')$/, "").replace(/^(?:\/\*+!?|\/\/[/!]?|\*+|#+|--+|[rRuU]?(?:"""|'''))/, "")
        .replace(/<\/?summary>/g, "").trim()
    ).join("\n").trim();
  const paragraph = prose.split(/\n(?:\n|@)/, 1)[0].replace(/\s+/g, " ");
  return clip(paragraph.split(/(?<=[a-z`)]{2}\.) (?=[A-Z])/, 1)[0], most) || undefined;
}
