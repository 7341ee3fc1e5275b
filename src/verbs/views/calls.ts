// The proven calls within the product's own code, on which the views of its structure are drawn.

import { isCode, isTestCode } from "../../graph/symbols.ts";
import { FileFlag, type Index, type Sym } from "../../store/index.ts";

/** One definition calls another, at least once. */
export interface Call {
  from: Sym;
  to: Sym;
}

function isProduct(symbol: Sym): boolean {
  const { file } = symbol;
  return isCode(file) && !isTestCode(symbol) &&
    !(file.flags & (FileFlag.Vendored | FileFlag.Generated | FileFlag.Example));
}

/** In the order of their callers. */
export function productCalls(index: Index): Call[] {
  return index.files().flatMap(({ number }) => index.symbolsIn(number)).filter(isProduct).flatMap((from) => {
    const proven = index.edgesFrom(from.number).filter(({ role, evidence }) => role === "call" && evidence !== "name");
    const targets = [...new Set(proven.map(({ to }) => to))].filter((to) => to !== from.number);
    return targets.map((to) => index.symbol(to)).filter(isProduct).map((to) => ({ from, to }));
  });
}
