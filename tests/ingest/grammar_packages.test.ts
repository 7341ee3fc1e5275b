import { LANGUAGES } from "../../grammars/manifest.ts";
import { GRAMMAR_PACKAGES } from "../../grammars/packages.ts";
import { assert } from "../support/assert.ts";

Deno.test("the packages that are locked and installed ahead are the manifest's", () => {
  const imported = GRAMMAR_PACKAGES.map((load) => /npm:(.+)\/package\.json/.exec(String(load))[1]);
  assert.deepEqual(new Set(imported), new Set(LANGUAGES.flatMap(({ grammar }) => grammar?.package ?? [])));
});
