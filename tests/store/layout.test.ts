import { EVIDENCE, KINDS, ROLES } from "../../src/base/model.ts";
import { assertFits, bitsFor } from "../../src/facts/bits.ts";
import { RefBit } from "../../src/facts/unit.ts";
import { EdgeBit, KIND_BITS } from "../../src/store/layout.ts";
import { assert } from "../support/assert.ts";

Deno.test("a field widens with its list, and one that outgrows its word is refused", () => {
  assert.deepEqual([1, 2, 8, 9, 16, 17].map((length) => bitsFor({ length })), [0, 1, 3, 4, 4, 5]);
  assert.throws(() => assertFits("a word", 32), /a word needs 32 bits/);
});

Deno.test("every role, evidence and kind fits its field, and the fields of a word do not overlap", () => {
  assert.ok(ROLES.length - 1 <= Math.min(EdgeBit.role, RefBit.role));
  assert.ok(EVIDENCE.length - 1 <= EdgeBit.evidence);
  assert.ok(KINDS.length <= 1 << KIND_BITS);
  const { role, shaped, spread, positional, positionalShift, keywords, keywordShift } = RefBit;
  const words = [
    [EdgeBit.role, EdgeBit.evidence << EdgeBit.evidenceShift, EdgeBit.exact, -1 << EdgeBit.splitShift],
    [role, shaped, spread, positional << positionalShift, keywords << keywordShift],
  ];
  // Masks add up to all ones only when each bit is in exactly one of them.
  assert.deepEqual(words.map((masks) => masks.reduce((sum, mask) => sum + mask)), [-1, -1]);
});
