// Checks of constants and of the extents of arrays, where the code gives them as plain literals.

import { Flag } from "../../base/model.ts";
import { locationOf } from "../../graph/symbols.ts";
import type { Index, Sym } from "../../store/index.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { isProduct } from "../scope.ts";
import { type Claim, isCodeShaped } from "./claims.ts";
import type { Verdict } from "./verdict.ts";

type ValueClaim = Extract<Claim, { kind: "const" | "array" }>;

const LITERAL =
  /^(?:\s*:[^=\n]{1,60}|\s+[\w.]+(?=\s*=))?\s*(?::?=\s*)?\(?(-?(?:0x[\da-fA-F_]+|\d[\d_]*(?:\.\d+)?)|"[^"$\\\n]*"|'[^'\\\n]*'|[Tt]rue|[Ff]alse)(?:[uUlLfn]{1,3}|[iuf](?:\d+|size))?\)?(?: as const)?[ \t]*(?:[;,\r\n#]|\/[/*]|--|$)/;
const EXTENT = /^\s*(?:\[\s*(\w+)\s*\](?!\s*\[)|:\s*\[[^;\]]+;\s*(\w+)\s*\]|=\s*(?:new \w+)?\[(\w+)\](?=[\w;]))/;

/** Equal for the ways of writing one value. */
function canonical(literal: string): string | number {
  if (/^["']/.test(literal)) return `"${literal.slice(1, -1)}`;
  return /^[a-z]/i.test(literal) ? literal.toLowerCase() : Number(literal.replace(/[_,]/g, ""));
}

/** The definitions of a name that hold a value, each with the text that follows the name. */
function holders(workspace: Workspace, index: Index, name: string): { symbol: Sym; after: string }[] {
  return index.named(name).filter(({ kind, file, flags }) =>
    (kind === "var" || kind === "macro" || kind === "field") && isProduct(file) && !(flags & Flag.Test)
  ).map((symbol) => {
    const { text, lines } = workspace.source(symbol.file);
    const start = lines.start(symbol.line);
    return { symbol, after: new RegExp(`\\b${name}\\b([^]*)`).exec(text.slice(start, start + 400))?.[1] ?? "" };
  });
}

/** Whether a name is distinct enough that a document which writes it means this definition. */
function isMeant(claim: ValueClaim["kind"], { name, kind, flags }: Sym): boolean {
  if (claim === "array") return kind !== "field" || isCodeShaped(name);
  return /^[A-Z\d_]{3,}$/.test(name) || (isCodeShaped(name) && (flags & Flag.Constant) !== 0);
}

/** A claim holds if any definition of the name bears it out, and is unchecked if any one's value is computed. */
export function checkValue(workspace: Workspace, index: Index, { kind, name, value, setting }: ValueClaim): Verdict {
  const literalOf = (after: string) => LITERAL.exec(after)?.[1];
  const extentOf = (after: string) => {
    const extent = EXTENT.exec(after)?.slice(1).find((group) => group);
    return !extent || /^\d+$/.test(extent) ? extent : literalOf(holders(workspace, index, extent)[0]?.after ?? "");
  };
  const found = holders(workspace, index, name)
    .filter(({ symbol }) => isMeant(kind, symbol))
    .map(({ symbol, after }) => ({ symbol, actual: (kind === "const" ? literalOf : extentOf)(after) }));
  if (found.some(({ actual: got }) => got !== undefined && canonical(got) === canonical(value))) return "holds";
  if (
    found.length === 0 ||
    found.some(({ actual: got }) => got === undefined || typeof canonical(got) !== typeof canonical(value))
  ) {
    return "unchecked";
  }
  // `table[0]` is an element, as no array is declared that small.
  if (kind === "array" && Number(value) < 2) return "unchecked";
  const [{ actual: got, symbol }] = found;
  // The constant holds the name of a setting, whose value the document gives.
  if (canonical(got!) === `"${name}`) return "unchecked";
  const above = workspace.source(symbol.file).lines.text(Math.max(1, symbol.line - 3), symbol.line - 1);
  if (setting && /^\s*#\s*if/m.test(above)) return "unchecked";
  return { why: kind === "const" ? "const-value" : "array-extent", actual: got, seen_at: locationOf(symbol) };
}
