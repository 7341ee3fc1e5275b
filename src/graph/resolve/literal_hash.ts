// Interface hashes of literals. They leave out offsets, so an edit elsewhere in a file invalidates no reader.

import { hashText, mix } from "../../base/hash.ts";
import type { LiteralId } from "../../facts/literals/model.ts";
import type { Unit } from "../../facts/unit.ts";

/** Hashes a literal by what it says. */
export function literalHasher(unit: Unit, hashExpr: (expr: number) => number): (id: LiteralId) => number {
  const hashes = new Map<LiteralId, number>([[0, 0]]);
  const idOf = (definition: number) => definition < 0 ? "" : unit.def(definition).localId;
  function hash(id: LiteralId): number {
    if (hashes.has(id)) return hashes.get(id)!;
    // A call's children and parent lead back to it.
    hashes.set(id, 0);
    const literal = unit.literals.rows[id - 1];
    let parts: readonly (string | LiteralId)[];
    if (literal.is === "text") parts = literal.symbol ? [":", ...literal.parts] : literal.parts;
    else if (literal.is === "collection") parts = [...literal.items, "", ...literal.entries.flat()];
    else if (literal.is === "function") {
      parts = [`${literal.ordinal} ${idOf(literal.definition)} ${idOf(literal.from)}`];
    } else if (literal.is === "name") {
      const { written, expr, owner = 0, value = 0, parameter: [of, position] = [0, 0] } = literal;
      parts = [
        `${written} ${hashExpr(expr)} ${position} ${literal.part}`,
        owner,
        value,
        of,
        literal.among ?? 0,
        ...literal.branches ?? [],
      ];
    } else {
      const exprs = [literal.callee, literal.expr, ...literal.typeArguments].map(hashExpr);
      const said = `${literal.name} ${literal.ordinal} ${exprs} ${idOf(literal.from)} ${literal.annotates}`;
      parts = [said, literal.receiver, literal.args, literal.parent, ...unit.callsIn(id)];
    }
    const result = parts.reduce<number>(
      (sum, part) => typeof part === "string" ? hashText(part, mix(sum, 1)) : mix(sum, hash(part)),
      hashText(literal.is),
    );
    hashes.set(id, result);
    return result;
  }
  return hash;
}
