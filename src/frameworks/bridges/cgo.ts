// cgo: Go names C's functions as `C.name`, and C calls those that Go marks with `//export`.

import { Flag } from "../../base/model.ts";
import { Op } from "../../facts/expr.ts";
import type { Framework, Wiring } from "../framework.ts";
import { mark } from "../helpers.ts";
import { cKey, exportFunctions } from "./c.ts";

const EXPORT = "cgo export";

function importFromC(wiring: Wiring): void {
  for (const use of wiring.references()) {
    const value = wiring.resolver.evaluate(wiring.unit, use.subject);
    if (value.is === "external" && value.of?.name === "C" && value.of.named) wiring.imports(cKey(value.name), use);
  }
}

/** A function that Go exports has at most a prototype in C. */
function importFromGo(wiring: Wiring): void {
  const { unit, resolver } = wiring;
  for (const use of wiring.references()) {
    const [op, name] = unit.operation(use.subject);
    if (op !== Op.Name || use.role === "type") continue;
    const value = resolver.evaluate(unit, use.subject);
    if (value.is === "external" || (value.is === "defs" && value.defs.every(({ flags }) => flags & Flag.Declaration))) {
      wiring.imports(`go ${unit.text(name)}`, use);
    }
  }
}

export const framework: Framework = {
  finish(x) {
    if (!x.original.includes("\n//export ")) return;
    mark(x, EXPORT);
    for (const { 1: name, index } of x.original.matchAll(/^\/\/export (\w+)/gm)) {
      x.writtenCalls.push({ name: EXPORT, offset: index, args: [name] });
    }
  },
  calls: {
    [EXPORT]({ args: [{ text }] }, wiring) {
      wiring.exports(`go ${text}`, wiring.unit.defs().filter(({ kind, name }) => kind === "fn" && name === text));
    },
  },
  file(wiring) {
    if (wiring.unit.file.language === "go") return importFromC(wiring);
    exportFunctions(wiring);
    if (wiring.marked(EXPORT).length > 0) importFromGo(wiring);
  },
};
