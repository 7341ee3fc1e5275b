// Our parser driver must build the runtime's tree or give up. `Project` checks that on every fixture.

import { ParserFailed, TooComplex } from "../../src/ingest/limits.ts";
import { parseDirectly, parseInRuntime } from "../../src/ingest/parser.ts";
import { languageById, languageOfPath } from "../../src/languages/registry.ts";
import { assert } from "./assert.ts";

/** A flat tree as plain arrays. */
export function rowsOf({ columns: { size, errors, ...columns } }) {
  return {
    errors,
    ...Object.fromEntries(Object.entries(columns).map(([name, all]) => [name, [...all.slice(1, size)]])),
  };
}

/** Asserts that both parsers agree on a file. Returns false when it has no grammar or the driver gives up. */
export async function compareTrees(path, saved) {
  const claimed = languageOfPath(path);
  if (!claimed?.grammar) return false;
  const { grammar, load } = languageById((await claimed.load()).language.dialect?.(saved) ?? "") ?? claimed;
  const text = (await load()).language.prepare?.(saved) ?? saved;
  const direct = await parseDirectly(grammar, text).catch((error) => {
    if (!(error instanceof TooComplex || error instanceof ParserFailed)) throw error;
  });
  if (!direct) return false;
  assert.deepEqual(rowsOf(direct), rowsOf(await parseInRuntime(grammar, text)), `the driver's tree of ${path} differs`);
  return true;
}
