import * as fc from "fast-check";
import { lexiconOf } from "../../src/languages/profiles.ts";
import { LANGUAGES } from "../../src/languages/registry.ts";
import { ask } from "../../src/verbs/ask.ts";
import { openSession } from "../../src/workspace/session.ts";
import { assert } from "../support/assert.ts";
import { Project } from "../support/project.ts";
import { SAMPLES } from "./samples.ts";

const RUNS = Number(Deno.env.get("RIPWIRE_EDIT_RUNS") ?? 25);

function withoutBracket(text, pick) {
  const all = [...text.matchAll(/[()[\]{}`]|"""|\b(?:end|fi)\b/g)];
  const { 0: bracket, index } = all[pick % all.length];
  return { text: text.slice(0, index) + text.slice(index + bracket.length), at: index };
}

/** Both sides hold the same few lines, or one side has none of them. */
function withConflict(text, pick, length, both) {
  const lines = text.split(/(?<=\n)/);
  const first = pick % lines.length;
  const [head, side, tail] = [lines.slice(0, first), lines.slice(first, first + length), lines.slice(first + length)];
  const marked = [...head, "<<<<<<< HEAD\n", ...side, "=======\n", ...both ? side : [], ">>>>>>> topic\n", ...tail];
  return { text: marked.join(""), at: head.join("").length };
}

const count = (text, word) => text.split(new RegExp(`\\b${word}\\b`)).length - 1;

Deno.test("every programming language has a sample", () => {
  // No verb edits a notebook.
  const programming = LANGUAGES.filter(({ id, content, cells }) => !content && !cells && lexiconOf(id)).map(({ id }) =>
    id
  );
  assert.deepEqual(programming.filter((id) => !SAMPLES[id]), []);
});

for (const [language, [path, whole]] of Object.entries(SAMPLES)) {
  Deno.test(`no edit of a damaged ${language} file loses another definition`, async () => {
    using project = new Project();
    const session = openSession(await project.host(), { roots: [project.root], cache: false });
    const request = async (action) => (await session.request(action)).result;
    const parsed = await request((workspace) => workspace.parse(path, whole));
    assert.equal(parsed.errors, 0);
    const functions = parsed.definitions.filter(({ name }) => /^f\d/.test(name));
    assert.ok(functions.length >= 3);
    let applied = 0;

    const damage = fc.oneof(
      { weight: 2, arbitrary: fc.nat().map((pick) => withoutBracket(whole, pick)) },
      { weight: 1, arbitrary: fc.tuple(fc.nat(), fc.nat(7), fc.boolean()).map((how) => withConflict(whole, ...how)) },
    );
    const verb = fc.constantFrom(
      ...Array(4).fill("replace_symbol_body"),
      "insert_after_symbol",
      "insert_before_symbol",
    );
    const edit = async ({ text, at }, verb, offset, force) => {
      // Most edits aim at the damaged function, since that is where code gets lost.
      const damaged = Math.max(0, functions.findLastIndex(({ span }) => span.start <= at));
      const target = functions.at((damaged + offset) % functions.length);
      const own = whole.slice(target.span.start, target.span.end);
      const mark = `70${target.name[1]}`;
      const args = verb === "replace_symbol_body"
        ? { new_body: own.replace(mark, "999") }
        : { text: /[ ]*$/.exec(whole.slice(0, target.span.start))[0] + own.replace(/f\d|70\d/g, (w) => w[0] + 99) };
      project.write({ [path]: text });
      const refused = await request((workspace) => ask(workspace, verb, { symbol: target.name, force, ...args }))
        .then(() => false, (error) => error.name === "Refusal" || assert.fail(error));
      const now = project.read(path);
      if (refused) return assert.equal(now, text);
      applied++;
      const others = functions.filter((other) => other !== target || verb !== "replace_symbol_body");
      for (const word of ["Box", ...others.flatMap(({ name }) => [name.slice(0, 2), `70${name[1]}`])]) {
        assert.equal(count(now, word), count(text, word), `${word} is lost from\n${text}\nin\n${now}`);
      }
      const markers = ["<<<<<<<", "=======", ">>>>>>>"].map((marker) => now.includes(marker));
      assert.equal(new Set(markers).size, 1, `part of a conflict is left in\n${now}`);
    };
    try {
      const property = fc.asyncProperty(damage, verb, fc.constantFrom(0, 0, 0, -1, 1), fc.boolean(), edit);
      await fc.assert(property, { seed: 15, numRuns: RUNS, endOnFailure: true });
    } finally {
      session.close();
    }
    assert.ok(applied > 0, "every edit was refused");
  });
}
