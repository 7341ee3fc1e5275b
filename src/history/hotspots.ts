// Where bugs are likeliest: in files that are both hard to follow and often changed.

import { compareText } from "../base/order.ts";
import { FileFlag, type Index } from "../store/index.ts";
import type { History, Window } from "./history.ts";

/** A file, and its most complex definition as `top`. */
export interface Hotspot {
  path: string;
  churn: number;
  cognitive_complexity: number;
  score: number;
  top: string;
  top_complexity: number;
  top_line: number;
}

/** The project's own code files with both churn and complexity, by their product. */
export function hotspotsOf(index: Index, histories: readonly History[], windows: readonly Window[] = []): Hotspot[] {
  const column = index.column("ccx");
  return index.files().filter(({ flags }) => !(flags & (FileFlag.Generated | FileFlag.Vendored))).flatMap((file) => {
    const own = column.subarray(file.firstSymbol, file.firstSymbol + file.symbolCount);
    const ccx = own.reduce((sum, one) => sum + one, 0);
    const churn = ccx === 0 ? 0 : histories.reduce((sum, history, i) => sum + history.churn(file.path, windows[i]), 0);
    if (churn === 0) return [];
    const worst = own.reduce((best, one, i) => one > own[best] ? i : best, 0);
    const { name, line } = index.symbol(file.firstSymbol + worst);
    return {
      path: file.path,
      churn,
      cognitive_complexity: ccx,
      score: churn * ccx,
      top: name,
      top_complexity: own[worst],
      top_line: line,
    };
  }).sort((a, b) => b.score - a.score || compareText(a.path, b.path));
}
