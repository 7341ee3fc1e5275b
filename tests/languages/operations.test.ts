import * as fc from "fast-check";
import { Exprs } from "../../src/facts/expr.ts";
import { OUTLINE_HEADER, Unit } from "../../src/facts/unit.ts";
import { defineOperations } from "../../src/languages/operations.ts";
import { assert } from "../support/assert.ts";

const { echo } = defineOperations("test", { echo: (_, [value]) => value });

/** A Unit that holds only these expressions' lists and texts. */
function unitOf({ lists, texts }) {
  const bytes = new TextEncoder().encode(texts.join("\0"));
  const outline = new Int32Array(OUTLINE_HEADER + lists.length + bytes.length);
  outline.set([0, 0, 0, lists.length, 0, bytes.length, 0, ...lists.toArray()]);
  new Uint8Array(outline.buffer).set(bytes, (OUTLINE_HEADER + lists.length) * 4);
  return new Unit({ path: "a" }, outline);
}

Deno.test("an operation's constants read back as they were given, spaces and signs included", () => {
  const constant = fc.oneof(fc.string(), fc.integer({ min: -1e6, max: 1e6 }), fc.boolean(), fc.array(fc.string()));
  fc.assert(
    fc.property(fc.array(constant), (constants) => {
      const exprs = new Exprs();
      exprs.custom(echo, [], ...constants);
      assert.deepEqual(unitOf(exprs).constants(exprs.rows.toArray().at(-1)), constants);
    }),
    { seed: 1 },
  );
});

Deno.test("two operations cannot share a name", () => {
  assert.throws(() => defineOperations("test", { echo: () => {} }), /test\.echo is declared twice/);
});
