// SQL: tables, views and routines with their columns, and the tables that statements name.

import { blank, words } from "../common/text.ts";
import { closing, rangeOf } from "../common/written.ts";
import type { Language } from "../language.ts";
import { declare, define, type Region, use } from "./declared.ts";

const NAME = String.raw`(?:["\x60[]?\w+["\x60\]]?\.)*["\x60[]?([A-Za-z_]\w*)["\x60\]]?`;
const CREATE = new RegExp(
  String
    .raw`\bcreate\s+(?:or\s+replace\s+)?(?:(?:unlogged|materialized|virtual)\s+)?(table|view|function|procedure)\s+(?:if\s+not\s+exists\s+)?${NAME}\s*`,
  "dgi",
);
const TABLE = new RegExp(
  String
    .raw`\b(?:(into|update|delete\s+from|(?:alter|truncate)\s+table)|from|join|references|index\s+\S+\s+on)\s+(?:only\s+|if\s+exists\s+)?${NAME}`,
  "dgi",
);
const NEXT_TABLE = new RegExp(String.raw`(\s+(?:as\s+)?\w+)?\s*,\s*${NAME}`, "diy");
const MOST_LISTED = 12;
/** Of one table in one file. */
const MOST_USES = 200;
const CONSTRAINTS = words("constraint primary foreign unique check key index fulltext spatial exclude like");
const STRING = /'[^']*'/;

export function withoutSqlComments(text: string): string {
  return text.replace(/'[^'\n]*'|--.*|\/\*[^]*?(?:\*\/|$)/g, blank);
}

function columns(region: Region, open: number, end: number): [name: string, start: number, at: number, end: number][] {
  const list = region.text.slice(open + 1, end - 1);
  return [...list.matchAll(/(?:\((?:[^()]|\([^()]*\))*\)|[^,])+/g)].flatMap(({ 0: column, index }) => {
    const [head, space, name] = /^(\s*)["`[]?(\w+)/.exec(column) ?? [];
    if (
      !head ||
      (CONSTRAINTS.has(name.toLowerCase()) && /\w/.test(head[space.length]) &&
        /^\s*(?:\(|key\b|\w+\s*(?:\(|on\b|[pfuc]\w+ ?(?:key|\()))/i.test(column.slice(head.length)))
    ) return [];
    const start = open + 1 + index;
    const raw = region.x.original.substr(start, column.length);
    const length = Math.max(column.trimEnd().length, /'\s*$/.test(raw) ? raw.trimEnd().length : 0);
    return [[name, start + space.length, start + head.length - name.length, start + length]];
  });
}

/** With `start`, the region's text is only the part of the file from there. */
export function scanSql(region: Region, start = 0): void {
  const { x, text } = region;
  let covered = 0;
  for (const { 0: all, 1: what, 2: name, index, indices } of text.matchAll(CREATE)) {
    if (index < covered) continue;
    const open = index + all.length;
    const isTable = /table/i.test(what) && text[open] === "(";
    const quoted = /function|procedure/i.test(what)
      ? /^[^;]*?(\$\w*\$)[^]*?\1/.exec(text.slice(open))?.[0].length ?? 0
      : 0;
    const end = covered = isTable ? closing(text, open, STRING) : text.indexOf(";", open + quoted) + 1 || text.length;
    const place = { start: start + index, name: start + rangeOf(indices, 2)[0], body: start + open, end: start + end };
    const def = declare(x, "table", define(region, /table|view/i.test(what) ? "struct" : "fn", name, place));
    // Columns in a string would be taken for members of the code around it.
    for (const [column, from, at, to] of isTable && !region.inside ? columns(region, start + open, start + end) : []) {
      define(region, "field", column, { start: from, name: at, end: to }, def);
    }
  }
  const seen = new Map<string, number>();
  for (const first of text.matchAll(TABLE)) {
    let more = /^from/i.test(first[0]) ? MOST_LISTED : 0;
    for (let match: RegExpExecArray | null = first; match; match = more-- > 0 ? NEXT_TABLE.exec(text) : null) {
      const name = match[2];
      NEXT_TABLE.lastIndex = match.index + match[0].length;
      // A dump names its table on every line.
      seen.set(name, (seen.get(name) ?? 0) + 1);
      if (seen.get(name)! > MOST_USES) continue;
      use(x, start + rangeOf(match.indices, 2)[0], "table", first[1] ? "write" : "read", name);
    }
  }
}

export const language: Language = { begin: (x) => scanSql({ x, text: withoutSqlComments(x.original) }) };
